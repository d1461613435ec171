package hanoitrace;

import com.sun.source.tree.*;
import com.sun.source.util.TreeScanner;
import java.util.*;
import javax.lang.model.element.Modifier;

/**
 * Rewrites one file so that each method reports to the recorder. Every line keeps its number.
 *
 * <pre>
 * static int fact(int n) {           static int fact(int n) { Recorder.enter(0, "...", new Object[] {n}); try {
 *     if (n == 0)                        Recorder.at(2); if (n == 0)
 *         return 1;                          { Recorder.at(3); { int $result = 1; Recorder.returns(3, $result); return $result; } }
 *     return n * fact(n - 1);            Recorder.at(4); { int $result = n * fact(n - 1); Recorder.returns(4, $result); return $result; }
 * }                                  } catch (Throwable $error) { Recorder.raises($error); throw $error; } finally { Recorder.leave(5); } }
 * </pre>
 *
 * <p>The scanner's argument is the traced method that a tree is directly in.
 */
final class Instrumenter extends TreeScanner<Void, MethodTree> {
    static final String RECORDER = "hanoitrace.Recorder";
    private static int methods;

    final List<String> notes = new ArrayList<>();
    private final Source source;
    private final Edits edits;
    private final Deque<String> outerClasses = new ArrayDeque<>();

    Instrumenter(Source source, Edits edits) {
        this.source = source;
        this.edits = edits;
    }

    private int start(Tree tree) { return source.start(tree); }
    private int end(Tree tree) { return source.end(tree); }
    private long line(int position) { return source.line(position); }
    private void insert(int at, String code) { edits.insert(at, code); }

    @Override public Void visitClass(ClassTree tree, MethodTree method) {
        outerClasses.addLast(tree.getSimpleName().toString());
        super.visitClass(tree, null);
        outerClasses.removeLast();
        return null;
    }

    @Override public Void visitLambdaExpression(LambdaExpressionTree tree, MethodTree method) {
        if (tree.getBody() instanceof BlockTree) {
            insert(start(tree.getBody()) + 1, RECORDER + ".guard();");
        }
        return super.visitLambdaExpression(tree, null);
    }

    @Override public Void visitAssignment(AssignmentTree tree, MethodTree method) {
        noteIfRecursive(tree.getVariable().toString(), tree.getExpression());
        return super.visitAssignment(tree, method);
    }

    @Override public Void visitVariable(VariableTree tree, MethodTree method) {
        noteIfRecursive(tree.getName().toString(), tree.getInitializer());
        return super.visitVariable(tree, method);
    }

    private void noteIfRecursive(String variable, Tree value) {
        if (value instanceof LambdaExpressionTree && value.toString().contains(variable + ".")) {
            notes.add("The lambda " + variable + " cannot be traced; make it a method");
        }
    }

    @Override public Void visitMethod(MethodTree tree, MethodTree outer) {
        BlockTree body = tree.getBody();
        if (body == null) {
            return null;
        }
        String name = tree.getReturnType() == null ? outerClasses.getLast() : tree.getName().toString();
        // Nothing may enclose a constructor's `this(...)` or `super(...)`.
        List<? extends StatementTree> statements = body.getStatements();
        int first = statementsThroughDelegation(statements);
        if (source.leftAlone.contains(tree)) {
            notes.add(name + " cannot be traced, since our copy of it does not compile");
            return null;
        } else if (first > 0 && statements.get(first - 1).toString().matches("(?s).*\\bnew \\Q" + name + "\\E[(<].*")) {
            notes.add(name + " cannot be traced, since it calls itself inside this(...) or super(...)");
            return scan(statements, null);
        }
        scan(statements.subList(0, first), null);
        insert(first == 0 ? start(body) + 1 : end(statements.get(first - 1)), opening(tree, name));
        scanStatements(statements.subList(first, statements.size()), tree);
        String leaving = RECORDER + ".leave(" + line(end(body) - 1) + ");";
        insert(end(body) - 1, "} catch (java.lang.Throwable $error) { " + RECORDER + ".raises($error); throw $error; } finally { " + leaving + " }");
        return null;
    }

    /** How many statements there are up to and including a call of another constructor. */
    private static int statementsThroughDelegation(List<? extends StatementTree> statements) {
        for (int index = 0; index < statements.size(); index++) {
            Tree statement = statements.get(index);
            Tree call = statement instanceof ExpressionStatementTree ? ((ExpressionStatementTree) statement).getExpression() : null;
            Tree callee = call instanceof MethodInvocationTree ? ((MethodInvocationTree) call).getMethodSelect() : null;
            CharSequence name = callee instanceof IdentifierTree ? ((IdentifierTree) callee).getName()
                    : callee instanceof MemberSelectTree ? ((MemberSelectTree) callee).getIdentifier() : "";
            if ("this".contentEquals(name) || "super".contentEquals(name)) {
                return index + 1;
            }
        }
        return 0;
    }

    private String opening(MethodTree tree, String name) {
        boolean isConstructor = tree.getReturnType() == null;
        boolean isMain = name.equals("main");
        boolean hasReceiver = !isConstructor && !isMain && !tree.getModifiers().getFlags().contains(Modifier.STATIC);
        long line = line(isConstructor ? start(tree.getBody()) : start(tree.getReturnType()));
        String role = isMain ? "main" : hasReceiver ? "method" : "function";
        String file = source.name.replace('\\', '/').replace("\"", "\\\"");
        StringJoiner definition = new StringJoiner("\\t").add(role).add(name).add(file).add(Long.toString(line));
        StringJoiner values = new StringJoiner(", ");
        if (hasReceiver) {
            definition.add("this");
            values.add("this");
        }
        for (VariableTree parameter : tree.getParameters()) {
            definition.add(parameter.getName());
            values.add(parameter.getName());
        }
        return " " + RECORDER + ".enter(" + methods++ + ", \"" + definition + "\", new java.lang.Object[] {" + values + "}); try {";
    }

    /** Each says which line is running. */
    private void scanStatements(List<? extends StatementTree> statements, MethodTree method) {
        for (StatementTree statement : statements) {
            if (method != null) {
                insert(start(statement), RECORDER + ".at(" + line(start(statement)) + "); ");
            }
            scan(statement, method);
        }
    }

    @Override public Void visitBlock(BlockTree tree, MethodTree method) {
        scanStatements(tree.getStatements(), method);
        return null;
    }

    @Override public Void visitCase(CaseTree tree, MethodTree method) {
        if (tree.getStatements() == null) {
            return super.visitCase(tree, method);
        }
        scanStatements(tree.getStatements(), method);
        return null;
    }

    @Override public Void visitIf(IfTree tree, MethodTree method) {
        scan(tree.getCondition(), method);
        scanBranch(tree.getThenStatement(), method);
        scanBranch(tree.getElseStatement(), method);
        return null;
    }

    @Override public Void visitForLoop(ForLoopTree tree, MethodTree method) {
        scan(tree.getInitializer(), method);
        scan(tree.getCondition(), method);
        scan(tree.getUpdate(), method);
        return scanBranch(tree.getStatement(), method);
    }

    @Override public Void visitEnhancedForLoop(EnhancedForLoopTree tree, MethodTree method) {
        scan(tree.getVariable(), method);
        scan(tree.getExpression(), method);
        return scanBranch(tree.getStatement(), method);
    }

    @Override public Void visitWhileLoop(WhileLoopTree tree, MethodTree method) {
        scan(tree.getCondition(), method);
        return scanBranch(tree.getStatement(), method);
    }

    private Void scanBranch(StatementTree branch, MethodTree method) {
        if (branch == null || method == null || branch instanceof BlockTree) {
            return scan(branch, method);
        }
        insert(start(branch), "{ ");
        scanStatements(List.of(branch), method);
        insert(end(branch), " }");
        return null;
    }

    @Override public Void visitReturn(ReturnTree tree, MethodTree method) {
        if (method == null) {
            return super.visitReturn(tree, null);
        }
        String returns = " " + RECORDER + ".returns(" + line(start(tree));
        if (tree.getExpression() == null) {
            insert(start(tree), "{" + returns + "); ");
            insert(end(tree), " }");
        } else {
            String type = method.getReturnType() == null ? "void" : method.getReturnType().toString();
            edits.replace(start(tree), "return".length(), "{ " + type + " $result = ");
            scan(tree.getExpression(), method);
            insert(end(tree), returns + ", $result); return $result; }");
        }
        return null;
    }
}
