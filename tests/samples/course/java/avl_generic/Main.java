import structures.AvlTree;

public class Main {
    public static void main(String[] args) {
        AvlTree<String> months = new AvlTree<>();
        for (String m : "jan feb mar apr may jun jul aug sep oct nov dec".split(" ")) {
            months.add(m);
        }
        months.inOrder(m -> System.out.print(m + " "));
        System.out.println("\nheight " + months.height());

        var numbers = new AvlTree<Integer>();
        for (int i = 1; i <= 100; i++) {
            numbers.add(i);
        }
        System.out.println("height " + numbers.height());
    }
}
