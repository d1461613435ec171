package hanoitrace;

import com.sun.source.tree.*;

/** Where a loop gets its steps: before each test, or else at the start of each turn. */
final class Loops {
    private Loops() {}

    /** Gives the condition without its brackets, or null if the statement has none. */
    static ExpressionTree conditionOf(Tree loop) {
        if (loop instanceof ForLoopTree) {
            return ((ForLoopTree) loop).getCondition();
        }
        ExpressionTree inBrackets = loop instanceof WhileLoopTree ? ((WhileLoopTree) loop).getCondition()
                : loop instanceof DoWhileLoopTree ? ((DoWhileLoopTree) loop).getCondition() : null;
        return inBrackets == null ? null : ((ParenthesizedTree) inBrackets).getExpression();
    }

    /** With a step in it, {@code true} would be no constant, and a pattern's variable would have another scope. */
    static boolean hasStepInCondition(Tree loop) {
        ExpressionTree condition = conditionOf(loop);
        return condition != null && !(condition instanceof LiteralTree) && !Source.has(InstanceOfTree.class, condition);
    }

    /** Whether a statement gets a step as it starts. A loop that starts with its test gets only that one. */
    static boolean startsWithAStep(Tree statement) {
        boolean initialises = statement instanceof ForLoopTree && !((ForLoopTree) statement).getInitializer().isEmpty();
        boolean doesNothing = statement instanceof BlockTree || statement instanceof ClassTree || statement instanceof EmptyStatementTree;
        return initialises || !doesNothing && !hasStepInCondition(statement);
    }
}
