/** A formula of propositional logic. */
public interface Formula {
    interface Visitor<R> {
        R atom(char name);

        R not(Formula f);

        R and(Formula f, Formula g);
    }

    <R> R accept(Visitor<R> v);

    static Formula atom(char name) {
        return new Formula() {
            public <R> R accept(Visitor<R> v) { return v.atom(name); }
        };
    }

    default Formula not() {
        Formula self = this;
        return new Formula() {
            public <R> R accept(Visitor<R> v) { return v.not(self); }
        };
    }

    default Formula and(Formula other) {
        Formula self = this;
        return new Formula() {
            public <R> R accept(Visitor<R> v) { return v.and(self, other); }
        };
    }

    default Formula implies(Formula other) {
        return and(other.not()).not();
    }
}
