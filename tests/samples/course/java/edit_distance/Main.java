/*
 * Programming exercise 9
 * Edit distance, top-down, checked against the answers on the sheet.
 * The exit status is the number of answers that differ (the sheet has one misprint).
 */
import java.util.Arrays;

public class Main {
    private String from, to;
    private int[][] table;

    public Main(String from, String to) {
        this.from = from;
        this.to = to;
        table = new int[from.length() + 1][to.length() + 1];
        for (int[] row : table) Arrays.fill(row, -1);
    }

    static int min(int... values) {
        if (values.length == 1) return values[0];
        return Math.min(values[0], min(Arrays.copyOfRange(values, 1, values.length)));
    }

    int distance(int i, int j) {
        int result;
        if (table[i][j] != -1) {
            result = table[i][j];
        }
        else if (i == 0 || j == 0) {
            result = i + j;
        }
        else {
            int cost = (from.charAt(i - 1) == to.charAt(j - 1)) ? 0 : 1;
            result = min(distance(i - 1, j) + 1,         // delete
                         distance(i, j - 1) + 1,         // insert
                         distance(i - 1, j - 1) + cost); // replace
        }
        return table[i][j] = result;
    }

    public static void main(String[] args) {
        String[][] sheet = {{"stack", "track", "2"}, {"queue", "deque", "4"}, {"heap", "cheaper", "3"}};
        int wrong = 0;
        for (String[] q : sheet) {
            int d = new Main(q[0], q[1]).distance(q[0].length(), q[1].length());
            System.out.format("%-6s %-8s %d%n", q[0], q[1], d);
            if (d != Integer.parseInt(q[2])) {
                System.err.println("the sheet says " + q[2]);
                wrong++;
            }
        }
        System.exit(wrong);
    }
}
