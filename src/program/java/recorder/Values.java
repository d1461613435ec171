package hanoitrace;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.*;

/** Values as text. Methods are called only on the JDK's own classes, and the recorder stops those at the user's code. */
final class Values {
    private static final int ROOM = 400;
    private static final int MOST_NESTING = 16;
    /** Writing out a longer number takes far more time than computing it did. */
    private static final int MOST_BITS = 2_000;

    private Values() {}

    static String of(Object value) {
        StringBuilder text = new StringBuilder();
        try {
            add(text, value, 0);
        } catch (RuntimeException | LinkageError indescribable) {
            // Another thread has changed it, or it would run the user's code.
            text.append('\u2026');
        }
        return text.toString();
    }

    static String ofException(Throwable error) {
        String message = null;
        try {
            message = isOurs(error.getClass().getMethod("getMessage").getDeclaringClass()) ? null : error.getMessage();
        } catch (NoSuchMethodException | RuntimeException | LinkageError indescribable) {
            message = null;
        }
        StringBuilder text = new StringBuilder(error.getClass().getSimpleName());
        return message == null ? text.toString() : escaped(text.append(": "), message, '\0').toString();
    }

    private static boolean isOurs(Class<?> type) { return type.getClassLoader() != null; }

    private static boolean isScalar(Object value) {
        boolean isSimple = value instanceof Number || value instanceof Boolean || value instanceof Character || value instanceof CharSequence;
        return value instanceof Enum || isSimple && !isOurs(value.getClass());
    }

    /** Whether it is data, and not a link to other objects. A container is as its first item is. */
    private static boolean isPlain(Object value) {
        for (int level = 0; level < MOST_NESTING && value != null && !isScalar(value); level++) {
            List<Object> items = items(value, 1);
            value = items == null || items.isEmpty() ? null : items.get(0);
        }
        return isScalar(value);
    }

    /** The first items, or null if it is no container. */
    private static List<Object> items(Object value, int most) {
        List<Object> items = new ArrayList<>();
        if (value.getClass().isArray()) {
            for (int index = 0; index < Math.min(most, Array.getLength(value)); index++) {
                items.add(Array.get(value, index));
            }
        } else if (isOurs(value.getClass())) {
            return null;
        } else if (value instanceof Map.Entry) {
            items.add(((Map.Entry<?, ?>) value).getValue());
        } else if (value instanceof Collection || value instanceof Map) {
            Iterator<?> all = (value instanceof Map ? ((Map<?, ?>) value).entrySet() : (Collection<?>) value).iterator();
            while (items.size() < most && all.hasNext()) {
                items.add(all.next());
            }
        } else {
            return null;
        }
        return items;
    }

    private static void add(StringBuilder text, Object value, int nesting) {
        if (value instanceof Enum) {
            text.append(((Enum<?>) value).name());
        } else if (value instanceof Character) {
            escaped(text.append('\''), value.toString(), '\'').append('\'');
        } else if (value instanceof CharSequence && isScalar(value)) {
            escaped(text.append('"'), (CharSequence) value, '"').append('"');
        } else if (value instanceof Number && isScalar(value) && bitsOf(value) > MOST_BITS) {
            long digits = Math.round(bitsOf(value) * Math.log10(2));
            text.append('<').append(value.getClass().getSimpleName()).append(" of about ").append(digits).append(" digits>");
        } else if (value == null || isScalar(value)) {
            text.append(value);
        } else if (nesting > MOST_NESTING) {
            text.append('\u2026');
        } else if (value instanceof Map.Entry && !isOurs(value.getClass())) {
            add(text, ((Map.Entry<?, ?>) value).getKey(), nesting + 1);
            add(text.append('='), ((Map.Entry<?, ?>) value).getValue(), nesting + 1);
        } else if (items(value, 0) == null) {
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
        List<Object> items = items(container, ROOM / 3);
        // The order of these follows addresses, or is shuffled anew in each run.
        String type = container.getClass().getName();
        Object first = items.isEmpty() ? "" : items.get(0) instanceof Map.Entry ? ((Map.Entry<?, ?>) items.get(0)).getKey() : items.get(0);
        boolean isUnordered = type.contains("Immutable") && !(container instanceof List) || type.startsWith("java.util.Hash") && (!isScalar(first) || first instanceof Enum);
        List<String> parts = new ArrayList<>();
        int length = text.length();
        for (int index = 0; index < items.size() && (isUnordered || length <= ROOM); index++) {
            StringBuilder part = new StringBuilder();
            add(part, items.get(index), nesting + 1);
            parts.add(part.toString());
            length += part.length() + 2;
        }
        if (isUnordered) {
            Collections.sort(parts);
        }
        String rest = parts.size() < items.size() ? ", \u2026" : "";
        text.append(container instanceof Map ? '{' : '[').append(String.join(", ", parts)).append(rest).append(container instanceof Map ? '}' : ']');
    }

    private static void addObject(StringBuilder text, Object value, int nesting) {
        String name = value.getClass().isSynthetic() ? "lambda" : value.getClass().getSimpleName();
        name = name.isEmpty() ? "Object" : name;
        String before = name + "(";
        for (Class<?> type = value.getClass(); isOurs(type) && !type.isSynthetic(); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                Object content = Modifier.isStatic(field.getModifiers()) || field.isSynthetic() ? null : read(field, value);
                if (isPlain(content)) {
                    add(text.append(before).append(field.getName()).append('='), content, nesting + 1);
                    before = ", ";
                }
            }
        }
        text.append(before.equals(", ") ? ")" : "\u0001" + name + "\u0002" + System.identityHashCode(value) + "\u0001");
    }

    private static Object read(Field field, Object owner) {
        try {
            return field.trySetAccessible() ? field.get(owner) : null;
        } catch (IllegalAccessException hidden) {
            return null;
        }
    }

    private static StringBuilder escaped(StringBuilder text, CharSequence content, char quote) {
        for (int index = 0; index < Math.min(content.length(), ROOM); index++) {
            char letter = content.charAt(index);
            int special = "\n\t\r".indexOf(letter);
            if (special >= 0) {
                text.append('\\').append("ntr".charAt(special));
            } else if (letter < ' ') {
                text.append("\\u00").append(Character.forDigit(letter / 16, 16)).append(Character.forDigit(letter % 16, 16));
            } else {
                text.append(quote != '\0' && (letter == quote || letter == '\\') ? "\\" : "").append(letter);
            }
        }
        return text;
    }
}
