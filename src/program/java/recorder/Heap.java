package hanoitrace;

import hanoitrace.Identities.Identity;
import java.lang.reflect.Field;
import java.util.*;

/** Logs the objects that variables reach, where they are new or have changed. */
final class Heap {
    private final Log log;
    private final int mostItems;
    private int step;
    private int lastCutStep;
    private int room;
    private final StringBuilder visited = new StringBuilder();

    Heap(Log log, int mostItems) {
        this.log = log;
        this.mostItems = mostItems;
    }

    /** Adds a value as text, or a reference. What it refers to is added to {@code found}. */
    static void addCell(StringBuilder record, Object value, Collection<Object> found) {
        record.append('\t');
        if (value instanceof Integer) {
            record.append(((Integer) value).intValue());
        } else if (value == null || Kinds.isScalar(value) || !isLookedInto(value)) {
            record.append(Values.of(value));
        } else {
            record.append('\5').append(Kinds.nameOf(value)).append('\5').append(Identities.of(value).number);
            found.add(value);
        }
    }

    private static boolean isLookedInto(Object value) {
        boolean isContainer = value.getClass().getClassLoader() == null && (value instanceof Collection || value instanceof Map);
        return Kinds.isUsers(value.getClass()) || isContainer || Kinds.isEntry(value) || Kinds.lengthOf(value) >= 0;
    }

    void startStep() {
        step++;
        room = mostItems;
        visited.setLength(0);
    }

    /** Whether all that they reach has had room. */
    boolean walkFrom(int thread, Collection<Object> roots) {
        Deque<Object> pending = new ArrayDeque<>(roots);
        while (!pending.isEmpty()) {
            Object value = pending.remove();
            Identity identity = Identities.of(value);
            if (identity.step != step && room <= 0) {
                return false;
            } else if (identity.step != step) {
                visit(thread, value, identity, pending);
            }
        }
        return true;
    }

    void endStep(int thread, boolean isWhole) {
        lastCutStep = isWhole ? lastCutStep : step;
        log.write(thread, isWhole ? "data" : "data\tcut" + visited);
    }

    private void visit(int thread, Object value, Identity identity, Deque<Object> pending) {
        String record;
        try {
            record = Kinds.isUsers(value.getClass()) || Kinds.isEntry(value) ? ofFields(value, pending) : ofItems(value, pending);
        } catch (RuntimeException unreadable) {
            // Another thread has changed it, or it would run the user's code.
            record = "fields\t" + Kinds.nameOf(value) + "\t1";
        }
        if (!record.equals(identity.record) || identity.step < lastCutStep) {
            log.write(thread, "object\t" + identity.number + "\t" + record);
        }
        identity.record = record;
        identity.step = step;
        visited.append('\t').append(identity.number);
    }

    private String ofFields(Object value, Deque<Object> pending) {
        if (Kinds.isEntry(value)) {
            StringBuilder record = begin("record", value, 2);
            addCell(record.append("\tkey"), Kinds.keyOf(value), pending);
            addCell(record.append("\tvalue"), ((Map.Entry<?, ?>) value).getValue(), pending);
            return record.toString();
        }
        List<Field> fields = Kinds.fieldsOf(value);
        StringBuilder record = begin(Kinds.isRecord(value.getClass()) ? "record" : "fields", value, fields.size());
        for (Field field : fields) {
            addCell(record.append('\t').append(field.getName()), Kinds.read(field, value), pending);
        }
        return record.toString();
    }

    private String ofItems(Object value, Deque<Object> pending) {
        List<Object> items = Kinds.itemsOf(value, room);
        if (Kinds.isUnordered(value, items)) {
            items = Values.inOrderOfText(items, 0);
        }
        StringBuilder record = begin(value instanceof Map ? "entries" : "items", value, Kinds.lengthOf(value));
        for (Object item : items) {
            if (value instanceof Map) {
                addCell(record, ((Map.Entry<?, ?>) item).getKey(), pending);
            }
            addCell(record, value instanceof Map ? ((Map.Entry<?, ?>) item).getValue() : item, pending);
        }
        return record.toString();
    }

    private StringBuilder begin(String shape, Object value, int length) {
        room -= Math.max(1, length);
        return new StringBuilder(shape).append('\t').append(Kinds.nameOf(value)).append('\t').append(length);
    }
}
