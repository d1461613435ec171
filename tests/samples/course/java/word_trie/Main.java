import java.io.File;
import java.io.FileNotFoundException;
import java.util.Scanner;

public class Main {
    public static void main(String[] args) throws FileNotFoundException {
        Lexicon lexicon = new TrieLexicon();
        try (Scanner file = new Scanner(new File("data/words.txt"))) {
            while (file.hasNext()) {
                lexicon.add(file.next());
            }
        }
        for (String pattern : new String[] {"c?t", "??re", "car?", "z??"}) {
            System.out.println(pattern + " matches " + lexicon.match(pattern));
        }
    }
}
