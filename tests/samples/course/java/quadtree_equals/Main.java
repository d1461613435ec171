import java.util.HashSet;
import java.util.Objects;
import java.util.Set;

public class Main {
    public static void main(String[] args) {
        String[] picture = {
            "####....", "####....", "####..##", "####..##",
            "..#.####", "...#####", "##..####", "##..####",
        };
        Quad tree = new Quad(picture, 0, 0, 8);
        System.out.println(tree);
        Set<Quad> distinct = new HashSet<>();
        tree.collect(distinct);
        System.out.println(distinct.size() + " distinct blocks");
        System.out.println("same again: " + tree.equals(new Quad(picture, 0, 0, 8)));
        System.out.println("hashCode was called " + Quad.hashes + " times");
    }
}

class Quad {
    static int hashes;
    private char colour = '?';
    private Quad[] parts = {};

    Quad(String[] rows, int r, int c, int size) {
        if (size == 1) {
            colour = rows[r].charAt(c);
            return;
        }
        int h = size / 2;
        parts = new Quad[] {
            new Quad(rows, r, c, h), new Quad(rows, r, c + h, h),
            new Quad(rows, r + h, c, h), new Quad(rows, r + h, c + h, h),
        };
        for (Quad q : parts) {
            if (q.colour == '?' || q.colour != parts[0].colour) return;
        }
        colour = parts[0].colour;
        parts = new Quad[0];
    }

    void collect(Set<Quad> into) {
        if (into.add(this)) {
            for (Quad q : parts) q.collect(into);
        }
    }

    @Override
    public boolean equals(Object o) {
        if (!(o instanceof Quad) || ((Quad) o).colour != colour) return false;
        for (int i = 0; i < parts.length; i++) {
            if (!parts[i].equals(((Quad) o).parts[i])) return false;
        }
        return true;
    }

    @Override
    public int hashCode() {
        hashes++;
        return 31 * colour + Objects.hash((Object[]) parts);
    }

    @Override
    public String toString() {
        if (parts.length == 0) return "" + colour;
        StringBuilder sb = new StringBuilder("(");
        for (Quad q : parts) sb.append(q);
        return sb.append(')').toString();
    }
}
