import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** Evaluates prefix expressions. The last one divides by zero and nothing catches it. */
public class Main {
    enum Op {
        ADD("+") {
            @Override int apply(int a, int b) { return a + b; }
        },
        DIVIDE("/") {
            @Override int apply(int a, int b) { return a / b; }
        },
        POWER("^") {
            @Override int apply(int a, int b) { return b == 0 ? 1 : a * apply(a, b - 1); }
        };

        final String symbol;

        Op(String symbol) { this.symbol = symbol; }

        abstract int apply(int a, int b);
    }

    static class SyntaxException extends Exception {
        private static final long serialVersionUID = 1L;

        SyntaxException(String message) { super(message); }
    }

    static int eval(Deque<String> tokens) throws SyntaxException {
        String token = tokens.poll();
        if (token == null) throw new SyntaxException("missing operand");
        for (Op op : Op.values()) {
            if (op.symbol.equals(token)) return op.apply(eval(tokens), eval(tokens));
        }
        try {
            return Integer.parseInt(token);
        } catch (NumberFormatException e) {
            throw new SyntaxException("bad token " + token);
        }
    }

    public static void main(String... args) {
        String[] lines = {"+ 1 ^ 2 10", "/ ^ 3 4 + 4 5", "+ 1 + 2", "^ x 2", "+ 1 / 8 + 2 -2"};
        for (String line : lines) {
            try {
                int value = eval(new ArrayDeque<>(Arrays.asList(line.split(" "))));
                System.out.println(line + " => " + value);
            } catch (SyntaxException e) {
                System.out.println(line + " => " + e.getMessage());
            } finally {
                System.out.flush();
            }
        }
    }
}
