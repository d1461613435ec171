package hanoitrace;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** Changes to a file, made all at once so that positions stay valid meanwhile. */
final class Edits {
    private final TreeMap<Integer, String> insertions = new TreeMap<>();
    private final Map<Integer, Integer> deletions = new HashMap<>();

    /** Insertions at one position keep the order in which they were made. */
    void insert(int at, String code) {
        insertions.put(at, insertions.getOrDefault(at, "") + code);
    }

    void replace(int at, int length, String code) {
        insert(at, code);
        deletions.put(at, length);
    }

    String appliedTo(String text) {
        StringBuilder copy = new StringBuilder();
        int copied = 0;
        for (Map.Entry<Integer, String> edit : insertions.entrySet()) {
            copy.append(text, copied, edit.getKey()).append(edit.getValue());
            copied = edit.getKey() + deletions.getOrDefault(edit.getKey(), 0);
        }
        return copy.append(text, copied, text.length()).toString();
    }
}
