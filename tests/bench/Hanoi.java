public class Hanoi {
    static void hanoi(int n, char from, char to, char spare) {
        if (n > 0) {
            hanoi(n - 1, from, spare, to);
            System.out.println(from + " -> " + to);
            hanoi(n - 1, spare, to, from);
        }
    }

    public static void main(String[] args) {
        hanoi(3, 'A', 'C', 'B');
    }
}
