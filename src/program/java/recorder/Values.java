package hanoitrace;

import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.zip.CRC32C;

/** Values as text, with the letters and marks that docs/recorders.md describes. */
final class Values {
    private static final int ROOM = 400;
    private static final int MOST_NESTING = 16;
    /** Writing out a longer number takes far more time than computing it did. */
    private static final int MOST_BITS = 2_000;
    /** Sorting writes each item once more, so it would take too long at every level. */
    private static final int MOST_SORTED_NESTING = 3;
    static final String LEFT_OUT = "\1\3\1";
    private static final String CUT = "\u2026" + LEFT_OUT;

    private Values() {}

    /** Gives the letter for a value's kind, and then its text. Plain digits need no letter. */
    static String of(Object value) {
        if (value instanceof Integer) {
            return value.toString();
        }
        StringBuilder text = new StringBuilder().append(letterOf(value));
        return addSafely(text, value, 0).toString();
    }

    static char letterOf(Object value) {
        if (value == null) {
            return 'n';
        } else if (!Kinds.isScalar(value) || value instanceof Enum) {
            return 'v';
        } else if (value instanceof Number) {
            return Kinds.isFractional(value) ? 'f' : 'i';
        }
        return value instanceof Boolean ? 'b' : value instanceof Character ? 'c' : 's';
    }

    private static StringBuilder addSafely(StringBuilder text, Object value, int nesting) {
        try {
            add(text, value, nesting);
        } catch (RuntimeException | LinkageError indescribable) {
            // Another thread has changed it, or it would run the user's code.
            text.append(CUT);
        }
        return text;
    }

    static String ofException(Throwable error) {
        String message = null;
        try {
            message = Kinds.isUsers(error.getClass().getMethod("getMessage").getDeclaringClass()) ? null : error.getMessage();
        } catch (NoSuchMethodException | RuntimeException | LinkageError indescribable) {
            message = null;
        }
        StringBuilder text = new StringBuilder(error.getClass().getSimpleName());
        return message == null ? text.toString() : escaped(text.append(": "), message, '\0').toString();
    }

    /** Whether it is data, and not a link to other objects. A container is as its first item is. */
    private static boolean isPlain(Object value) {
        for (int level = 0; level < MOST_NESTING && value != null && !Kinds.isScalar(value); level++) {
            List<Object> items = Kinds.isEntry(value) ? Arrays.asList(((Map.Entry<?, ?>) value).getValue()) : Kinds.itemsOf(value, 1);
            value = items.isEmpty() ? null : items.get(0);
        }
        return Kinds.isScalar(value);
    }

    static List<Object> inOrderOfText(List<Object> items, int nesting) {
        TreeMap<String, Object> sorted = new TreeMap<>();
        for (Object item : items) {
            sorted.put(addSafely(new StringBuilder(), item, nesting) + "\0" + sorted.size(), item);
        }
        return new ArrayList<>(sorted.values());
    }

    /** A digest stands for what a text leaves out. */
    private static void addDigest(StringBuilder text, byte[] contents) {
        CRC32C check = new CRC32C();
        check.update(contents);
        text.append("\1\3").append(check.getValue()).append('-').append(Arrays.hashCode(contents)).append('\1');
    }

    private static void add(StringBuilder text, Object value, int nesting) {
        if (value instanceof Enum) {
            text.append(((Enum<?>) value).name());
        } else if (value instanceof Character) {
            escaped(text.append('\''), value.toString(), '\'').append('\'');
        } else if (value instanceof CharSequence && Kinds.isScalar(value)) {
            escaped(text.append('"'), (CharSequence) value, '"').append('"');
            if (((CharSequence) value).length() > ROOM) {
                addDigest(text, value.toString().getBytes(StandardCharsets.UTF_8));
            }
        } else if (value instanceof Number && Kinds.isScalar(value) && bitsOf(value) > MOST_BITS) {
            long digits = Math.round(bitsOf(value) * Math.log10(2));
            text.append('<').append(value.getClass().getSimpleName()).append(" of about ").append(digits).append(" digits>");
            addDigest(text, (value instanceof BigDecimal ? ((BigDecimal) value).unscaledValue() : (BigInteger) value).toByteArray());
        } else if (value == null || Kinds.isScalar(value)) {
            text.append(value);
        } else if (nesting > MOST_NESTING) {
            text.append(CUT);
        } else if (Kinds.isEntry(value)) {
            add(text, ((Map.Entry<?, ?>) value).getKey(), nesting + 1);
            add(text.append('='), ((Map.Entry<?, ?>) value).getValue(), nesting + 1);
        } else if (Kinds.lengthOf(value) < 0) {
            addObject(text, value, nesting);
        } else {
            addItems(text, value, nesting);
        }
    }

    private static int bitsOf(Object number) {
        Object whole = number instanceof BigDecimal ? ((BigDecimal) number).unscaledValue() : number;
        return whole instanceof BigInteger ? ((BigInteger) whole).bitLength() : 0;
    }

    private static void addItems(StringBuilder text, Object container, int nesting) {
        List<Object> items = Kinds.itemsOf(container, ROOM / 3);
        if (Kinds.isUnordered(container, items) && nesting < MOST_SORTED_NESTING) {
            items = inOrderOfText(items, nesting + 1);
        }
        boolean isBox = !container.getClass().isArray() && !(container instanceof Collection || container instanceof Map);
        text.append(isBox ? Kinds.nameOf(container) : "").append(container instanceof Map ? '{' : '[');
        int shown = 0;
        for (; shown < items.size() && text.length() <= ROOM; shown++) {
            add(text.append(shown == 0 ? "" : ", "), items.get(shown), nesting + 1);
        }
        if (shown < Kinds.lengthOf(container)) {
            text.append(shown == 0 ? "" : ", ").append(CUT);
        }
        text.append(container instanceof Map ? '}' : ']');
    }

    private static void addObject(StringBuilder text, Object value, int nesting) {
        StringBuilder fields = new StringBuilder();
        boolean showsAll = true;
        boolean hasPlain = false;
        for (Field field : Kinds.fieldsOf(value)) {
            hasPlain = hasPlain || isPlain(Kinds.read(field, value));
        }
        for (Field field : Kinds.fieldsOf(value)) {
            Object content = Kinds.read(field, value);
            // An empty container may be meant for links, so it is shown only where nothing else is.
            boolean isShown = hasPlain ? isPlain(content) : content != null && Kinds.lengthOf(content) == 0;
            showsAll &= isShown;
            if (isShown) {
                add(fields.append(fields.length() == 0 ? "" : ", ").append(field.getName()).append('='), content, nesting + 1);
            }
        }
        String name = Kinds.nameOf(value);
        if (fields.length() == 0 || !Kinds.isRecord(value.getClass())) {
            text.append('\1').append(fields.length() == 0 ? name : "").append('\2').append(Identities.of(value).number).append('\1');
        } else if (!showsAll) {
            text.append(LEFT_OUT);
        }
        if (fields.length() > 0) {
            text.append(name).append('(').append(fields).append(')');
        }
    }

    private static StringBuilder escaped(StringBuilder text, CharSequence content, char quote) {
        return escaped(text, content, quote, ROOM);
    }

    static StringBuilder escaped(StringBuilder text, CharSequence content, char quote, int room) {
        for (int index = 0; index < Math.min(content.length(), room); index++) {
            char letter = content.charAt(index);
            if (letter == '\n') {
                text.append("\\n");
            } else if (letter == '\t') {
                text.append("\\t");
            } else if (letter == '\r') {
                text.append("\\r");
            } else if (letter < ' ') {
                text.append("\\u00").append(Character.forDigit(letter / 16, 16)).append(Character.forDigit(letter % 16, 16));
            } else {
                text.append(quote != '\0' && (letter == quote || letter == '\\') ? "\\" : "").append(letter);
            }
        }
        return text;
    }
}
