package hanoitrace;

import java.io.FileInputStream;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** The generated values of the case that is running. docs/recorders.md describes their file. */
public final class Cases {
    /** The number of its expression comes first. */
    private static String[] fields;

    private Cases() {}

    static String[] readFrom(String path) throws IOException {
        try (FileInputStream file = new FileInputStream(path)) {
            return new String(file.readAllBytes(), StandardCharsets.UTF_8).split("\0");
        }
    }

    /** Gives the number of its expression. */
    static int start(String entry) {
        fields = entry.split("\t", -1);
        return Integer.parseInt(fields[0]);
    }

    public static long integer(int slot) {
        return Long.parseLong(fields[slot + 1]);
    }

    /** It is interned as a literal is, since a program may compare it with ==. */
    public static String text(int slot) {
        return fields[slot + 1].intern();
    }

    public static <T> List<T> list(int slot, Class<T> type) {
        List<T> items = new ArrayList<>();
        for (String item : itemsOf(slot)) {
            items.add(type.cast(number(item, type)));
        }
        return items;
    }

    public static Object array(int slot, Class<?> type) {
        String[] items = itemsOf(slot);
        Object array = Array.newInstance(type, items.length);
        for (int index = 0; index < items.length; index++) {
            Array.set(array, index, number(items[index], type));
        }
        return array;
    }

    private static String[] itemsOf(int slot) {
        return fields[slot + 1].isEmpty() ? new String[0] : fields[slot + 1].split(" ");
    }

    private static Object number(String text, Class<?> type) {
        if (type == long.class || type == Long.class) {
            return Long.valueOf(text);
        } else if (type == double.class || type == Double.class) {
            return Double.valueOf(text);
        }
        return Integer.valueOf(text);
    }
}
