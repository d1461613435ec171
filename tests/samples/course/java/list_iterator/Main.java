import java.util.Iterator;
import java.util.NoSuchElementException;

class Chain<T> implements Iterable<T> {
    private static class Cell<T> {
        T data;
        Cell<T> next;

        Cell(T data) { this.data = data; }

        Cell(Cell<T> other) {
            this(other.data);
            next = other.next == null ? null : new Cell<T>(other.next);
        }

        T get(int index) { return index == 0 ? data : next.get(index - 1); }
    }

    private Cell<T> head;

    void append(T data) { head = append(head, data); }

    private static <U> Cell<U> append(Cell<U> cell, U data) {
        if (cell == null) return new Cell<>(data);
        cell.next = append(cell.next, data);
        return cell;
    }

    Chain<T> reversed() {
        Chain<T> copy = new Chain<>();
        if (head != null) copy.head = reverse(new Cell<T>(head));
        return copy;
    }

    private Cell<T> reverse(Cell<T> cell) {
        if (cell.next == null) return cell;
        Cell<T> last = reverse(cell.next);
        cell.next.next = cell;
        cell.next = null;
        return last;
    }

    T get(int index) { return head.get(index); }

    @Override
    public Iterator<T> iterator() {
        return new Iterator<T>() {
            private Cell<T> at = head;

            @Override public boolean hasNext() { return at != null; }

            @Override public T next() {
                if (!hasNext()) throw new NoSuchElementException();
                T data = at.data;
                at = at.next;
                return data;
            }
        };
    }
}

public class Main {
    public static void main(String[] args) {
        Chain<String> days = new Chain<>();
        for (String d : new String[] {"Mon", "Tue", "Wed", "Thu", "Fri"}) days.append(d);
        System.out.println(String.join(" ", days.reversed()));
        System.out.println(String.join(" ", days) + ", third is " + days.get(2));
        try {
            days.get(9);
        } catch (NullPointerException e) {
            System.out.println("ran off the end of the list");
        }
    }
}
