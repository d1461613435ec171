package hanoitrace;

import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.util.*;

/** Logs whole values, so that a test's outcome can be set beside the model's. It goes breadth first, since a linked list may be too long for recursion. */
final class Answers {
    /** An object keeps its identity from one section to the next. */
    private static final Map<Object, Integer> IDENTITIES = new IdentityHashMap<>();

    private final StringBuilder record = new StringBuilder("answer\t");
    private final List<Object> objects = new ArrayList<>();
    private final Map<Object, Integer> numbers = new IdentityHashMap<>();

    private Answers() {}

    /** docs/recorders.md describes the record. */
    static void log(Log log, String section, Object[] values) {
        Answers answers = new Answers();
        answers.record.append("\t\2").append(section);
        for (Object value : values) {
            answers.addCell(value);
        }
        for (int number = 0; number < answers.objects.size(); number++) {
            answers.addContents(answers.objects.get(number));
        }
        log.write(0, answers.record.append("\t\2end").toString());
    }

    private void addCell(Object value) {
        record.append('\t');
        if (value instanceof CharSequence && Kinds.isScalar(value)) {
            Values.escaped(record.append('"'), (CharSequence) value, '"', Integer.MAX_VALUE).append('"');
        } else if (value instanceof Float) {
            record.append("\bsingle\b").append(value);
        } else if (value instanceof Character) {
            addExact(Values.of(value), BigDecimal.valueOf((char) value));
        } else if (value instanceof BigDecimal && Kinds.isScalar(value)) {
            addExact(value.toString(), (BigDecimal) value);
        } else if (value instanceof Number && Kinds.isScalar(value)) {
            record.append(value);
        } else if (value == null || Kinds.isScalar(value)) {
            record.append(Values.of(value));
        } else if (Kinds.isUsers(value.getClass()) || Kinds.isEntry(value) || Kinds.lengthOf(value) >= 0) {
            if (numbers.putIfAbsent(value, objects.size()) == null) {
                objects.add(value);
            }
            record.append('\5').append(numbers.get(value));
        } else {
            boolean isNoData = value.getClass().isSynthetic() || value instanceof java.util.stream.BaseStream || value instanceof Iterator;
            record.append(isNoData ? '\7' : '\3').append(Kinds.nameOf(value));
        }
    }

    private void addExact(String text, BigDecimal value) {
        String digits = value.stripTrailingZeros().toPlainString();
        record.append(String.join("\b", "", "exact", text, digits, String.valueOf(value.doubleValue())));
    }

    private void addContents(Object value) {
        if (value instanceof Map) {
            begin("entries", value);
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                addCell(entry.getKey());
                addCell(entry.getValue());
            }
        } else if (value instanceof Collection) {
            begin(value instanceof Set || value instanceof PriorityQueue ? "set" : "items", value);
            for (Object item : (Collection<?>) value) {
                addCell(item);
            }
        } else if (Kinds.isEntry(value)) {
            begin("tuple", value);
            addCell(((Map.Entry<?, ?>) value).getKey());
            addCell(((Map.Entry<?, ?>) value).getValue());
        } else if (Kinds.isUsers(value.getClass())) {
            begin("fields", value);
            for (Field field : Kinds.fieldsOf(value)) {
                record.append('\t').append(field.getName());
                addCell(Kinds.read(field, value));
            }
        } else {
            begin("items", value);
            for (Object item : Kinds.itemsOf(value, Integer.MAX_VALUE)) {
                addCell(item);
            }
        }
    }

    private void begin(String shape, Object value) {
        IDENTITIES.putIfAbsent(value, IDENTITIES.size());
        record.append("\t\4").append(shape).append(' ').append(IDENTITIES.get(value)).append(' ').append(Kinds.nameOf(value));
    }
}
