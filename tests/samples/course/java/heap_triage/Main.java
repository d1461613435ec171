import edu.cs2.adt.MinHeap;
import edu.cs2.model.Patient;
import java.util.Comparator;

public class Main {
    public static void main(String[] args) {
        MinHeap<Patient> waiting = new MinHeap<>(
                Comparator.comparingInt(Patient::getLevel).thenComparing(Patient::getTicket));
        for (int level : new int[] {3, 5, 1, 4, 2, 3, 1, 5, 2}) {
            waiting.insert(new Patient(level));
        }
        do {
            System.out.println("Next: " + waiting.removeMin());
        } while (!waiting.isEmpty());
    }
}
