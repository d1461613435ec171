package hanoitrace;

import java.math.BigDecimal;
import java.util.*;

/** Logs whole values, so that a test's outcome can be set beside the model's. It shortens nothing, and says what each number equals. */
final class Answers extends Heap {
    private Answers(Log log) { super(log, Integer.MAX_VALUE); }

    /** docs/recorders.md describes the record. */
    static void log(Log log, String section, Object[] values) {
        Answers answers = new Answers(log);
        answers.startStep();
        StringBuilder record = new StringBuilder("answer\t\t\2").append(section);
        Deque<Object> pending = new ArrayDeque<>();
        for (Object value : values) {
            answers.addCell(record, value, pending);
        }
        Set<Object> visited = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Object value = pending.poll(); value != null; value = pending.poll()) {
            if (visited.add(value)) {
                record.append("\t\4\t").append(Identities.of(value).number).append('\t').append(answers.contentsOf(value, pending));
            }
        }
        log.write(0, record.append("\t\2end").toString());
    }

    @Override String describe(Object value) {
        if (value != null && !Kinds.isScalar(value)) {
            boolean isNoData = value.getClass().isSynthetic() || value instanceof java.util.stream.BaseStream || value instanceof Iterator;
            return isNoData ? "o" + Kinds.nameOf(value) : "v" + Kinds.nameOf(value) + Values.LEFT_OUT;
        } else if (value instanceof CharSequence) {
            return Values.escaped(new StringBuilder("s\""), (CharSequence) value, '"', Integer.MAX_VALUE).append('"').toString();
        } else if (value instanceof Character) {
            return exact(Values.of(value), BigDecimal.valueOf((char) value));
        } else if (value instanceof BigDecimal) {
            return exact("f" + value, (BigDecimal) value);
        } else if (value instanceof Number) {
            return Values.letterOf(value) + value.toString() + (value instanceof Float ? "\bsingle" : "");
        }
        return Values.of(value);
    }

    private static String exact(String described, BigDecimal value) {
        return String.join("\b", described, "exact", value.stripTrailingZeros().toPlainString(), String.valueOf(value.doubleValue()));
    }

    /** A test compares a container by its items, even if its class is the user's own. */
    @Override String kindOf(Object value) {
        if (addsFieldsToACollection(value)) {
            return "instance";
        } else if (value instanceof Collection) {
            return value instanceof Set || value instanceof PriorityQueue ? "set" : "sequence";
        }
        return value instanceof Map ? "map" : Kinds.isEntry(value) ? "tuple" : super.kindOf(value);
    }

    /** As in `class Path extends ArrayList<Integer> { int cost; }`. The fields of a collection that the user has written are its own affair. */
    private static boolean addsFieldsToACollection(Object value) {
        Class<?> base = value.getClass();
        while (Kinds.isUsers(base)) {
            base = base.getSuperclass();
        }
        boolean isWhole = Collection.class.isAssignableFrom(base) && !java.lang.reflect.Modifier.isAbstract(base.getModifiers());
        return isWhole && base != value.getClass() && !Kinds.fieldsOf(value).isEmpty();
    }

    @Override Object itemsBesideFields(Object value) {
        if (!addsFieldsToACollection(value)) {
            return null;
        }
        return value instanceof Set ? new java.util.HashSet<>((Set<?>) value) : new ArrayList<>((Collection<?>) value);
    }

    @Override List<Object> itemsOf(Object container) {
        if (container instanceof Map) {
            return new ArrayList<>(((Map<?, ?>) container).entrySet());
        } else if (container instanceof Collection) {
            return new ArrayList<>((Collection<?>) container);
        } else if (Kinds.isEntry(container)) {
            return Arrays.asList(Kinds.keyOf(container), ((Map.Entry<?, ?>) container).getValue());
        }
        return super.itemsOf(container);
    }
}
