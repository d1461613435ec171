package hanoitrace;

import com.sun.source.tree.*;
import com.sun.source.util.TreeScanner;
import java.util.*;

/**
 * The variables that may be read at some place in a method. Java refuses to read one that is not
 * definitely assigned, so this follows the plain cases of that rule, and leaves out the rest.
 */
final class Locals {
    private final List<String> declared = new ArrayList<>();
    private final Set<String> assigned = new HashSet<>();

    /** For a block inside this one. */
    Locals inner() {
        Locals inner = new Locals();
        inner.declared.addAll(declared);
        inner.assigned.addAll(assigned);
        return inner;
    }

    Locals with(CharSequence name) {
        if (name.length() > 0 && !"_".contentEquals(name)) {
            declared.add(name.toString());
            assigned.add(name.toString());
        }
        return this;
    }

    /** Moves on to the place after a statement. */
    void pass(Tree statement) {
        if (statement instanceof VariableTree) {
            VariableTree variable = (VariableTree) statement;
            with(variable.getName());
            if (variable.getInitializer() == null) {
                assigned.remove(variable.getName().toString());
            }
        } else {
            assigned.addAll(assignedBy(statement));
        }
    }

    /** As the arguments of Recorder.see. Those that change on the way to a call in the code are left out. */
    String asArguments(Tree code) {
        List<String> names = new ArrayList<>(declared);
        names.retainAll(assigned);
        names.removeAll(changedInside(code));
        return "\"" + String.join(" ", names) + "\", new java.lang.Object[] {" + String.join(", ", names) + "}";
    }

    private Set<String> assignedBy(Tree statement) {
        Set<String> names = new HashSet<>();
        if (statement instanceof ExpressionStatementTree) {
            for (Tree value = ((ExpressionStatementTree) statement).getExpression(); value instanceof AssignmentTree; value = ((AssignmentTree) value).getExpression()) {
                names.add(((AssignmentTree) value).getVariable().toString());
            }
        } else if (statement instanceof BlockTree || statement instanceof ForLoopTree) {
            for (Tree inner : statement instanceof BlockTree ? ((BlockTree) statement).getStatements() : ((ForLoopTree) statement).getInitializer()) {
                names.addAll(assignedBy(inner));
            }
        } else if (statement instanceof IfTree) {
            names.addAll(assignedBy(((IfTree) statement).getThenStatement()));
            names.retainAll(assignedBy(((IfTree) statement).getElseStatement()));
        } else if (statement instanceof TryTree) {
            names.addAll(assignedBy(((TryTree) statement).getBlock()));
            for (CatchTree handler : ((TryTree) statement).getCatches()) {
                names.retainAll(assignedBy(handler.getBlock()));
            }
        } else if (statement instanceof ReturnTree || statement instanceof ThrowTree || statement instanceof BreakTree || statement instanceof ContinueTree) {
            // The place after it is never reached from it.
            names.addAll(declared);
        }
        return names;
    }

    /** An assignment that is the whole statement comes after its calls. Inner statements report for themselves. */
    private static Set<String> changedInside(Tree code) {
        Set<String> names = new HashSet<>();
        Tree whole = code instanceof ExpressionStatementTree ? ((ExpressionStatementTree) code).getExpression() : null;
        new TreeScanner<Void, Void>() {
            @Override public Void scan(Tree tree, Void nothing) {
                Tree target = tree instanceof AssignmentTree ? ((AssignmentTree) tree).getVariable()
                        : tree instanceof CompoundAssignmentTree ? ((CompoundAssignmentTree) tree).getVariable()
                        : tree instanceof UnaryTree && tree.getKind().name().endsWith("CREMENT") ? ((UnaryTree) tree).getExpression() : null;
                if (target instanceof IdentifierTree && tree != whole) {
                    names.add(target.toString());
                }
                return tree != code && tree instanceof StatementTree ? null : super.scan(tree, nothing);
            }
        }.scan(code, null);
        return names;
    }
}
