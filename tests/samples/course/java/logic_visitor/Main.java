import java.util.Set;

public class Main {
    static class Evaluator implements Formula.Visitor<Boolean> {
        private final Set<Character> trueOnes;

        Evaluator(Set<Character> trueOnes) { this.trueOnes = trueOnes; }

        public Boolean atom(char name) { return trueOnes.contains(name); }

        public Boolean not(Formula f) { return !f.accept(this); }

        public Boolean and(Formula f, Formula g) { return f.accept(this) && g.accept(this); }
    }

    public static void main(String[] args) {
        Formula rule = Formula.atom('p').implies(Formula.atom('q').and(Formula.atom('r')));
        System.out.println(rule.accept(new Formula.Visitor<String>() {
            public String atom(char name) { return String.valueOf(name); }

            public String not(Formula f) { return "~" + f.accept(this); }

            public String and(Formula f, Formula g) {
                return "(" + f.accept(this) + " & " + g.accept(this) + ")";
            }
        }));
        System.out.println(rule.accept(new Evaluator(Set.of())));
        System.out.println(rule.accept(new Evaluator(Set.of('p', 'q'))));
        System.out.println(rule.accept(new Evaluator(Set.of('p', 'q', 'r'))));
    }
}
