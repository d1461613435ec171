package hanoitrace;

import hanoitrace.Identities.Identity;
import java.lang.reflect.Field;
import java.util.*;

/** Logs the objects that variables reach, where they are new or have changed. A test's values are read by it too, with no limit on the items. */
class Heap {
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
    final void addCell(StringBuilder record, Object value, Collection<Object> found) {
        record.append('\t');
        if (value instanceof Integer) {
            record.append(((Integer) value).intValue());
        } else if (value == null || Kinds.isScalar(value) || !isLookedInto(value)) {
            record.append(describe(value));
        } else {
            record.append('\5').append(Kinds.nameOf(value)).append('\5').append(Identities.of(value).number);
            found.add(value);
        }
    }

    String describe(Object value) { return Values.of(value); }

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
        String record = contentsOf(value, pending);
        if (!record.equals(identity.record) || identity.step < lastCutStep) {
            log.write(thread, "object\t" + identity.number + "\t" + record);
        }
        identity.record = record;
        identity.step = step;
        visited.append('\t').append(identity.number);
    }

    /** Gives an object's kind, type, length and cells. What those refer to is added to {@code found}. */
    final String contentsOf(Object value, Collection<Object> found) {
        try {
            String kind = kindOf(value);
            return kind.equals("record") || kind.equals("instance") ? ofFields(kind, value, found) : ofItems(kind, value, found);
        } catch (RuntimeException unreadable) {
            // Another thread has changed it, or it would run the user's code.
            return "instance\t" + Kinds.nameOf(value) + "\t1";
        }
    }

    String kindOf(Object value) {
        if (Kinds.isUsers(value.getClass()) || Kinds.isEntry(value)) {
            return Kinds.isEntry(value) || Kinds.isRecord(value.getClass()) ? "record" : "instance";
        }
        return value instanceof Map ? "map" : value instanceof Set ? "set" : value.getClass().isArray() ? "array" : "sequence";
    }

    /** The items of a map are its entries. */
    List<Object> itemsOf(Object container) {
        List<Object> items = Kinds.itemsOf(container, room);
        return Kinds.isUnordered(container, items) ? Values.inOrderOfText(items, 0) : items;
    }

    /** Null unless the object has both fields and items to show. */
    Object itemsBesideFields(Object value) { return null; }

    private String ofFields(String kind, Object value, Collection<Object> found) {
        if (Kinds.isEntry(value)) {
            StringBuilder record = begin(kind, value, 2);
            addCell(record.append("\tkey"), Kinds.keyOf(value), found);
            addCell(record.append("\tvalue"), ((Map.Entry<?, ?>) value).getValue(), found);
            return record.toString();
        }
        List<Field> fields = Kinds.fieldsOf(value);
        Object items = itemsBesideFields(value);
        StringBuilder record = begin(kind, value, fields.size() + (items == null ? 0 : 1));
        for (Field field : fields) {
            addCell(record.append('\t').append(field.getName()), Kinds.read(field, value), found);
        }
        if (items != null) {
            addCell(record.append("\t[]"), items, found);
        }
        return record.toString();
    }

    private String ofItems(String kind, Object value, Collection<Object> found) {
        List<Object> items = itemsOf(value);
        StringBuilder record = begin(kind, value, Math.max(Kinds.lengthOf(value), items.size()));
        for (Object item : items) {
            if (value instanceof Map) {
                addCell(record, ((Map.Entry<?, ?>) item).getKey(), found);
            }
            addCell(record, value instanceof Map ? ((Map.Entry<?, ?>) item).getValue() : item, found);
        }
        return record.toString();
    }

    private StringBuilder begin(String kind, Object value, int length) {
        room -= Math.max(1, length);
        return new StringBuilder(kind).append('\t').append(Kinds.nameOf(value)).append('\t').append(length);
    }
}
