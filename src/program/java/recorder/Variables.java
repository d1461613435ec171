package hanoitrace;

import java.lang.reflect.Field;
import java.util.*;

/** Logs the variables of each frame, and the static fields. */
final class Variables {
    private final Log log;
    private final Heap heap;
    /** The static fields of the classes that have been initialised. Reading any other would initialise its class. */
    private final Map<String, Field> statics = new LinkedHashMap<>();
    private String sharedRecord = "";

    Variables(Log log, int mostItems) {
        this.log = log;
        heap = new Heap(log, mostItems);
    }

    synchronized void addStaticsOf(Class<?> type) {
        for (Field field : Kinds.declaredBy(type, true)) {
            Field namesake = statics.putIfAbsent(field.getName(), field);
            if (namesake != null) {
                statics.put(type.getSimpleName() + "." + field.getName(), field);
            }
        }
    }

    /** Logs the data for the next step of the thread whose running frame this is. */
    synchronized void report(int thread, Frame top) {
        Deque<Frame> changed = new ArrayDeque<>();
        for (Frame frame = top; frame != null && !frame.isReported; frame = frame.loggedCaller()) {
            changed.push(frame);
        }
        for (Frame frame : changed) {
            reportFrame(thread, frame);
            frame.isReported = frame != top;
        }
        List<Object> nearest = new ArrayList<>(top.held);
        List<Object> others = new ArrayList<>();
        reportShared(thread, top.function.names, nearest, others);

        heap.startStep();
        boolean isWhole = heap.walkFrom(thread, nearest);
        for (Frame frame = top.nextHolder; isWhole && frame != null; frame = frame.nextHolder) {
            isWhole = heap.walkFrom(thread, frame.held);
        }
        heap.endStep(thread, isWhole && heap.walkFrom(thread, others));
    }

    private void reportFrame(int thread, Frame frame) {
        StringBuilder record = new StringBuilder("variables\t").append(frame.depth);
        String[] names = frame.names.split(" ");
        frame.held = new ArrayList<>();
        for (int index = 0; index < frame.values.length; index++) {
            heap.addCell(record.append('\t').append(names[index]), frame.values[index], frame.held);
            if (names[index].equals("this")) {
                addOuterObjects(record, frame.values[index], frame);
            }
        }
        log.write(thread, record.toString());
        // A caller that holds only what this frame does adds nothing to a walk.
        Frame caller = frame.loggedCaller();
        frame.nextHolder = caller == null || !holdsAll(frame.held, caller.held) ? caller : caller.nextHolder;
    }

    /** Adds {@code Outer.this} if the function names one of its fields. */
    private void addOuterObjects(StringBuilder record, Object inner, Frame frame) {
        for (Object outer = Kinds.outerOf(inner); outer != null; outer = Kinds.outerOf(outer)) {
            for (Field field : Kinds.fieldsOf(outer)) {
                if (frame.function.names.contains(field.getName())) {
                    heap.addCell(record.append('\t').append(Kinds.nameOf(outer)).append(".this"), outer, frame.held);
                    break;
                }
            }
        }
    }

    private static boolean holdsAll(List<Object> held, List<Object> others) {
        Set<Object> identities = Collections.newSetFromMap(new IdentityHashMap<>());
        identities.addAll(held);
        return identities.containsAll(others);
    }

    private void reportShared(int thread, List<String> names, List<Object> named, List<Object> others) {
        StringBuilder record = new StringBuilder("shared");
        for (Map.Entry<String, Field> variable : statics.entrySet()) {
            Field field = variable.getValue();
            heap.addCell(record.append('\t').append(variable.getKey()), Kinds.read(field, null), names.contains(field.getName()) ? named : others);
        }
        if (!sharedRecord.contentEquals(record)) {
            sharedRecord = record.toString();
            log.write(thread, sharedRecord);
        }
    }
}
