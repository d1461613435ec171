import java.util.LinkedList;
import java.util.List;

public class TrieLexicon implements Lexicon {
    private final TrieLexicon[] next = new TrieLexicon[26];
    private boolean end;

    public void add(String word) {
        if (word.isEmpty()) {
            end = true;
            return;
        }
        int slot = word.charAt(0) - 'a';
        if (next[slot] == null) next[slot] = new TrieLexicon();
        next[slot].add(word.substring(1));
    }

    public List<String> match(String pattern) {
        List<String> found = new LinkedList<String>();
        match(pattern, new StringBuilder(), found);
        return found;
    }

    // pre: path spells the route from the root to this node
    // post: path is unchanged
    private void match(CharSequence pattern, StringBuilder path, List<String> found) {
        int depth = path.length();
        if (depth == pattern.length()) {
            if (end) found.add(path.toString());
        } else for (char c = 'a'; c <= 'z'; c++) {
            char wanted = pattern.charAt(depth);
            if (next[c - 'a'] != null && (wanted == '?' || wanted == c)) {
                next[c - 'a'].match(pattern, path.append(c), found);
                path.setLength(depth);
            }
        }
    }
}
