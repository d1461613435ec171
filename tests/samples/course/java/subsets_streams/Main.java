import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

public class Main {
    static <T> List<T> cons(T head, List<T> tail) {
        return Stream.concat(Stream.of(head), tail.stream()).collect(Collectors.toList());
    }

    static <T> Stream<List<T>> subsets(List<T> items) {
        if (items.isEmpty()) {
            return Stream.of(List.of());
        }
        return Main.<T>subsets(items.subList(1, items.size()))
                .flatMap(rest -> Stream.of(rest, cons(items.get(0), rest)));
    }

    static Optional<List<Integer>> pay(int amount, List<Integer> coins) {
        if (amount == 0) {
            return Optional.of(List.of());
        }
        if (amount < 0 || coins.isEmpty()) {
            return Optional.empty();
        }
        int coin = coins.get(0);
        return pay(amount - coin, coins)
                .map(rest -> cons(coin, rest))
                .or(() -> pay(amount, coins.subList(1, coins.size())));
    }

    public static void main(String[] args) {
        subsets(List.of('a', 'b', 'c', 'd')).filter(s -> s.size() == 2).forEach(System.out::println);
        Stream.of(43, 44, 61)
                .map(n -> n + ": " + pay(n, List.of(20, 9, 6)).map(Object::toString).orElse("none"))
                .forEach(System.out::println);
    }
}
