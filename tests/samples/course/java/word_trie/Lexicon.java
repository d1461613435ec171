import java.util.List;

public interface Lexicon {
    /** Adds a word of lower-case letters. */
    void add(String word);

    /** Lists the words that fit a pattern, in which '?' stands for any letter. */
    List<String> match(String pattern);
}
