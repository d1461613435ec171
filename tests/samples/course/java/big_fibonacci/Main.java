import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;

public final class Main {
    private static final Map<Integer, BigInteger> MEMO = new HashMap<>();

    static {
        MEMO.put(0, ZERO);
        MEMO.put(1, ONE);
    }

    // Computed while the class loads, before main starts.
    private static final BigInteger FIB_20 = fib(20);

    private static final IntFunction<BigInteger> FACTORIAL =
            n -> n == 0 ? ONE : Main.FACTORIAL.apply(n - 1).multiply(BigInteger.valueOf(n));

    private Main() {}

    static synchronized BigInteger fib(Integer n) {
        BigInteger known = MEMO.get(n);
        if (known == null) {
            MEMO.put(n, known = fib(n - 1).add(fib(n - 2)));
        }
        return known;
    }

    public static void main(String[] args) {
        System.out.printf("fib(20)  = %s%n", FIB_20);
        System.out.printf("fib(300) = %s%n", fib(300));
        System.out.printf("30!      = %s%n", FACTORIAL.apply(30));
        System.out.printf("%d values remembered%n", MEMO.size());
    }
}
