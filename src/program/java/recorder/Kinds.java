package hanoitrace;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.util.*;
import java.util.concurrent.atomic.*;

/** Looking into values. Methods are called only on the JDK's own classes, and the recorder stops those at the user's code. */
final class Kinds {
    private static final Class<?> IMMUTABLES = Set.of().getClass().getNestHost();
    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override protected List<Field> computeValue(Class<?> type) {
            List<Field> fields = new ArrayList<>();
            for (Class<?> owner = type; isUsers(owner); owner = owner.getSuperclass()) {
                fields.addAll(0, declaredBy(owner, false));
            }
            return fields;
        }
    };

    private static final ClassValue<Optional<Field>> OUTER_FIELD = new ClassValue<>() {
        @Override protected Optional<Field> computeValue(Class<?> type) {
            for (Field field : type.getDeclaredFields()) {
                if (field.isSynthetic() && field.getName().startsWith("this$") && field.trySetAccessible()) {
                    return Optional.of(field);
                }
            }
            return Optional.empty();
        }
    };

    private Kinds() {}

    static boolean isUsers(Class<?> type) { return type.getClassLoader() != null && !type.isSynthetic() && !type.isArray(); }

    static boolean isRecord(Class<?> type) { return type.getSuperclass() != null && type.getSuperclass().getName().equals("java.lang.Record"); }

    static boolean isScalar(Object value) {
        boolean isSimple = value instanceof Number || value instanceof Boolean || value instanceof Character || value instanceof CharSequence;
        return value instanceof Enum || isSimple && value.getClass().getClassLoader() == null;
    }

    static boolean isFractional(Object number) {
        return number instanceof Double || number instanceof Float || number instanceof BigDecimal || number instanceof DoubleAdder;
    }

    static boolean isEntry(Object value) { return value instanceof Map.Entry && value.getClass().getClassLoader() == null; }

    static String nameOf(Object value) {
        String name = value.getClass().isSynthetic() ? "lambda" : value.getClass().getSimpleName();
        return name.isEmpty() ? "Object" : name;
    }

    /** How many items it has, or -1 if it is no container. */
    static int lengthOf(Object value) {
        if (value.getClass().isArray()) {
            return Array.getLength(value);
        } else if (value.getClass().getClassLoader() != null) {
            return -1;
        } else if (value instanceof Optional) {
            return ((Optional<?>) value).isPresent() ? 1 : 0;
        } else if (value instanceof AtomicReference) {
            return 1;
        }
        return value instanceof Collection ? ((Collection<?>) value).size() : value instanceof Map ? ((Map<?, ?>) value).size() : -1;
    }

    /** The first items of a container. Those of a map are its entries. */
    static List<Object> itemsOf(Object value, int most) {
        List<Object> items = new ArrayList<>();
        int length = Math.min(most, lengthOf(value));
        if (value.getClass().isArray()) {
            for (int index = 0; index < length; index++) {
                items.add(Array.get(value, index));
            }
        } else if (length > 0 && value instanceof Optional) {
            items.add(((Optional<?>) value).get());
        } else if (length > 0 && value instanceof AtomicReference) {
            items.add(((AtomicReference<?>) value).get());
        } else if (length > 0) {
            Iterator<?> all = (value instanceof Map ? ((Map<?, ?>) value).entrySet() : (Collection<?>) value).iterator();
            while (items.size() < length && all.hasNext()) {
                items.add(all.next());
            }
        }
        return items;
    }

    /** Whether the order of its items follows addresses, or is shuffled anew in each run. */
    static boolean isUnordered(Object container, List<Object> items) {
        // The views of a map, such as its keys, are classes inside the map's own.
        Class<?> family = container.getClass().getNestHost();
        boolean isHashed = family == HashMap.class || family == HashSet.class || family == Hashtable.class;
        Object first = items.isEmpty() ? "" : keyOf(items.get(0));
        return family == IMMUTABLES && !(container instanceof List) || isHashed && (!isScalar(first) || first instanceof Enum);
    }

    static Object keyOf(Object item) { return isEntry(item) ? ((Map.Entry<?, ?>) item).getKey() : item; }

    /** This includes the fields that it inherits from the user's classes. */
    static List<Field> fieldsOf(Object value) { return FIELDS.get(value.getClass()); }

    /** The object around one of an inner class, or null. */
    static Object outerOf(Object value) {
        Field field = value != null && isUsers(value.getClass()) ? OUTER_FIELD.get(value.getClass()).orElse(null) : null;
        return field == null ? null : read(field, value);
    }

    static List<Field> declaredBy(Class<?> type, boolean areStatic) {
        List<Field> fields = new ArrayList<>();
        for (Field field : type.getDeclaredFields()) {
            boolean isWritten = !field.isSynthetic() && !field.isEnumConstant();
            if (isWritten && Modifier.isStatic(field.getModifiers()) == areStatic && field.trySetAccessible()) {
                fields.add(field);
            }
        }
        return fields;
    }

    static Object read(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException hidden) {
            throw new IllegalStateException(hidden);
        }
    }
}
