import java.math.BigInteger;

public class Fact {
    static BigInteger fact(int n) {
        return n < 2 ? BigInteger.ONE : fact(n - 1).multiply(BigInteger.valueOf(n));
    }

    public static void main(String[] args) {
        System.out.println(fact(Integer.parseInt(args[0])).bitLength());
    }
}
