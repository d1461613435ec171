import java.io.BufferedReader;
import java.io.FileReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Arrays;

public class Main {
    private static final int SIZE = 9;
    private static int guesses;

    static boolean fits(int[][] g, int row, int col, int digit) {
        for (int i = 0; i < SIZE; i++) {
            if (g[row][i] == digit || g[i][col] == digit
                    || g[row / 3 * 3 + i / 3][col / 3 * 3 + i % 3] == digit) {
                return false;
            }
        }
        return true;
    }

    static boolean solve(int[][] g) {
        int row, col = 0;
        search:
        for (row = 0; row < SIZE; row++) {
            for (col = 0; col < SIZE; col++) {
                if (g[row][col] == 0) break search;
            }
        }
        if (row == SIZE) return true;
        for (int digit = 1; digit <= SIZE; digit++) {
            if (!fits(g, row, col, digit)) continue;
            guesses++;
            g[row][col] = digit;
            if (solve(g)) return true;
            g[row][col] = 0;
        }
        return false;
    }

    public static void main(String[] args) throws IOException {
        int[][] grid = new int[SIZE][];
        try (BufferedReader in = new BufferedReader(new FileReader("puzzle.txt"))) {
            for (int r = 0; r < SIZE; r++) {
                grid[r] = in.readLine().chars().map(c -> c == '.' ? 0 : c - '0').toArray();
            }
        }
        System.out.println("Solved: " + solve(grid) + " (" + guesses + " guesses)");
        try (PrintWriter out = new PrintWriter("solution.txt")) {
            for (int[] row : grid) {
                out.println(Arrays.toString(row));
                System.out.println(Arrays.toString(row));
            }
        }
    }
}
