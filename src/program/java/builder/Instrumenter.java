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
 * <p>Each {@code at} also hands over the variables, where the recorder asks for them. The scanner's argument is the traced method that a tree is directly in.
 */
final class Instrumenter extends TreeScanner<Void, MethodTree> {
    static final String RECORDER = "hanoitrace.Recorder";
    static final String UNTRACED = "untraced";
    private static int methods;

    /** Each note, with the kind of record under which the report has it. */
    final Map<String, String> notes = new LinkedHashMap<>();
    /** Whether the file has code that could recurse with no record of it. */
    boolean missesCalls;
    private final Source source;
    private final Edits edits;
    private int lastMarked = -1;
    private Locals locals = new Locals();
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
        if (method == null && hasStaticFields(tree) && !source.hidesStatics) {
            insert(end(tree) - 1, "; static { " + RECORDER + ".isInitialised(" + tree.getSimpleName() + ".class); } ");
        }
        return null;
    }

    /** Only a class that is written out, and is no inner one, can have a static initializer everywhere. */
    private boolean hasStaticFields(ClassTree tree) {
        boolean isStatic = outerClasses.isEmpty() || tree.getModifiers().getFlags().contains(Modifier.STATIC) || tree.getKind() != Tree.Kind.CLASS;
        boolean hasThem = false;
        for (Tree member : tree.getMembers()) {
            hasThem |= member instanceof VariableTree && ((VariableTree) member).getModifiers().getFlags().contains(Modifier.STATIC);
        }
        boolean isInterface = tree.getKind() == Tree.Kind.INTERFACE || tree.getKind() == Tree.Kind.ANNOTATION_TYPE;
        return isStatic && hasThem && !isInterface && tree.getSimpleName().length() > 0 && !source.isImplicit(tree);
    }

    @Override public Void visitLambdaExpression(LambdaExpressionTree tree, MethodTree method) {
        if (tree.getBody() instanceof BlockTree) {
            insert(start(tree.getBody()) + 1, RECORDER + ".guard();");
        }
        // A lambda is not traced, and any method that it calls may lead back to it.
        missesCalls |= Source.has(MethodInvocationTree.class, tree);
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
        Set<String> spellings = new HashSet<>(List.of(variable, "this." + variable));
        for (String owner : outerClasses) {
            spellings.add(owner + "." + variable);
        }
        for (MemberSelectTree member : Source.all(MemberSelectTree.class, value instanceof LambdaExpressionTree ? value : null)) {
            if (spellings.contains(member.getExpression().toString())) {
                notes.put("The lambda " + variable + " cannot be traced; make it a method", UNTRACED);
            }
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
            notes.put(name + " cannot be traced, since our copy of it does not compile", UNTRACED);
            return null;
        } else if (statements.subList(0, first).stream().anyMatch(statement -> constructs(statement, name))) {
            notes.put(name + " cannot be traced, since it calls itself before or inside this(...) or super(...)", UNTRACED);
            return scan(statements, null);
        }
        if (source.hidesVariables.contains(tree)) {
            notes.put("The local variables of " + name + " cannot be recorded", "note");
        }
        scan(statements.subList(0, first), null);
        Locals outside = locals;
        locals = new Locals();
        insert(first == 0 ? start(body) + 1 : end(statements.get(first - 1)), opening(tree, name));
        scanBody(statements.subList(first, statements.size()), tree);
        locals = outside;
        String leaving = RECORDER + ".leave(" + line(end(body) - 1) + ");";
        insert(end(body) - 1, "} catch (java.lang.Throwable $error) { " + RECORDER + ".raises($error); throw $error; } finally { " + leaving + " }");
        return null;
    }

    private static boolean constructs(Tree code, String className) {
        for (NewClassTree creation : Source.all(NewClassTree.class, code)) {
            Tree type = creation.getIdentifier();
            if (Source.lastName(type instanceof ParameterizedTypeTree ? ((ParameterizedTypeTree) type).getType() : type).equals(className)) {
                return true;
            }
        }
        return false;
    }

    /** How many statements there are up to and including a call of another constructor. */
    private static int statementsThroughDelegation(List<? extends StatementTree> statements) {
        for (int index = 0; index < statements.size(); index++) {
            Tree statement = statements.get(index);
            Tree call = statement instanceof ExpressionStatementTree ? ((ExpressionStatementTree) statement).getExpression() : null;
            Tree callee = call instanceof MethodInvocationTree ? ((MethodInvocationTree) call).getMethodSelect() : null;
            if (List.of("this", "super").contains(Source.lastName(callee))) {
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
            locals.with("this");
        }
        for (VariableTree parameter : tree.getParameters()) {
            definition.add(parameter.getName());
            values.add(parameter.getName());
            locals.with(parameter.getName());
        }
        return " " + RECORDER + ".enter(" + methods++ + ", \"" + definition + "\", \"" + String.join(" ", Source.namesIn(tree.getBody())) + "\", new java.lang.Object[] {" + values + "}); try {";
    }

    /** An expression that says which line is running, and hands over the variables as they are before this code. */
    private String mark(int position, Tree code, MethodTree method) {
        return RECORDER + ".at(" + line(position) + ") && " + RECORDER + ".see(" + variables(code, method) + ")";
    }

    /** An expression that logs a step, followed by {@code &&}. It is empty unless lines are followed. */
    private String step(String kind, Tree code, MethodTree method) {
        String place = line(start(code)) + ", " + source.column(start(code));
        return source.hasLines ? RECORDER + "." + kind + "(" + place + ", " + variables(null, method) + ") && " : "";
    }

    private String variables(Tree code, MethodTree method) {
        return source.hidesVariables.contains(method) ? new Locals().asArguments(null) : locals.asArguments(code);
    }

    /** A method that falls off its end hands over its variables once more. The {@code if} makes that place reachable. */
    private void scanBody(List<? extends StatementTree> statements, MethodTree method) {
        boolean isVoid = method.getReturnType() == null || method.getReturnType().toString().equals("void");
        for (StatementTree statement : statements) {
            boolean isLast = isVoid && statement == statements.get(statements.size() - 1);
            boolean isDeclaration = statement instanceof VariableTree || statement instanceof ClassTree;
            insert(start(statement), isLast && !isDeclaration ? "if (true) { " : "");
            scanStatement(statement, method);
            if (isLast) {
                insert(end(statement), (isDeclaration ? "" : " }") + " if (" + mark(end(statement) - 1, null, method) + ") {} ");
            }
        }
    }

    private void scanStatement(StatementTree statement, MethodTree method) {
        countIfWork(statement);
        // The parts of `int a = 1, b = 2;` all start at its type.
        if (method != null && start(statement) != lastMarked) {
            lastMarked = start(statement);
            Tree stepped = withoutLabel(statement);
            String step = Loops.startsWithAStep(stepped) ? step("step", stepped, method) : "";
            insert(lastMarked, "if (" + step + mark(lastMarked, statement, method) + ") {} ");
        }
        scan(statement, method);
        locals.pass(statement);
    }

    private static Tree withoutLabel(StatementTree statement) {
        return statement instanceof LabeledStatementTree ? ((LabeledStatementTree) statement).getStatement() : statement;
    }

    /** Only the first statement on a line counts. */
    private void countIfWork(StatementTree statement) {
        Tree counted = withoutLabel(statement);
        long line = line(start(counted));
        if (!(counted instanceof BlockTree) && source.workLines.contains(line) && source.countedLines.add(line)) {
            insert(start(statement), RECORDER + ".work(); ");
        }
    }

    private void scanStatements(List<? extends StatementTree> statements, MethodTree method) {
        Locals outside = locals;
        locals = outside.inner();
        for (StatementTree statement : statements) {
            scanStatement(statement, method);
        }
        locals = outside;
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

    /** An exception is noticed before a finally block runs, and as a handler starts. */
    @Override public Void visitTry(TryTree tree, MethodTree method) {
        if (method == null) {
            return super.visitTry(tree, null);
        }
        scan(tree.getResources(), method);
        scan(tree.getBlock(), method);
        Tree last = tree.getBlock();
        boolean catchesAll = false;
        for (CatchTree handler : tree.getCatches()) {
            String name = handler.getParameter().getName().toString();
            if (!name.isEmpty() && !name.equals("_")) {
                insert(start(handler.getBlock()) + 1, " " + RECORDER + ".catches(" + line(start(handler)) + ", " + name + "); ");
            }
            Locals outside = locals;
            locals = outside.inner().with(name);
            scan(handler.getBlock(), method);
            locals = outside;
            catchesAll |= Source.lastName(handler.getParameter().getType()).equals("Throwable");
            last = handler;
        }
        if (tree.getFinallyBlock() != null && !catchesAll) {
            insert(end(last), " catch (java.lang.Throwable $passing) { " + RECORDER + ".passes($passing); throw $passing; }");
        }
        return scan(tree.getFinallyBlock(), method);
    }

    @Override public Void visitIf(IfTree tree, MethodTree method) {
        scan(tree.getCondition(), method);
        scanBranch(tree.getThenStatement(), method);
        scanBranch(tree.getElseStatement(), method);
        return null;
    }

    @Override public Void visitForLoop(ForLoopTree tree, MethodTree method) {
        Locals outside = locals;
        locals = outside.inner();
        for (StatementTree initializer : tree.getInitializer()) {
            scan(initializer, method);
            locals.pass(initializer);
        }
        scanLoopCondition(tree, method);
        scan(tree.getUpdate(), method);
        scanLoopBody(tree.getStatement(), turnOf(tree, method), method);
        locals = outside;
        return null;
    }

    @Override public Void visitEnhancedForLoop(EnhancedForLoopTree tree, MethodTree method) {
        scan(tree.getExpression(), method);
        String turn = turnOf(tree, method);
        Locals outside = locals;
        locals = outside.inner().with(tree.getVariable().getName());
        scanLoopBody(tree.getStatement(), turn, method);
        locals = outside;
        return null;
    }

    @Override public Void visitWhileLoop(WhileLoopTree tree, MethodTree method) {
        scanLoopCondition(tree, method);
        scanLoopBody(tree.getStatement(), turnOf(tree, method), method);
        return null;
    }

    @Override public Void visitDoWhileLoop(DoWhileLoopTree tree, MethodTree method) {
        scanLoopBody(tree.getStatement(), turnOf(tree, method), method);
        scanLoopCondition(tree, method);
        return null;
    }

    /** One that makes calls is marked each time. One that gives a variable its value must stay as it is. */
    private void scanLoopCondition(Tree loop, MethodTree method) {
        ExpressionTree condition = Loops.conditionOf(loop);
        boolean makesCalls = Source.has(MethodInvocationTree.class, condition) || Source.has(NewClassTree.class, condition);
        boolean bindsAVariable = Source.has(AssignmentTree.class, condition) || Source.has(InstanceOfTree.class, condition);
        boolean hasStep = source.hasLines && Loops.hasStepInCondition(loop);
        boolean isMarked = method != null && (hasStep || makesCalls && !bindsAVariable);
        if (isMarked) {
            insert(start(condition), "(" + step("step", condition, method) + mark(start(condition), condition, method) + " || true) && (");
        }
        scan(condition, method);
        if (isMarked) {
            insert(end(condition), ")");
        }
    }

    /** The statement with which each turn of the loop starts. It is empty if the loop needs none. */
    private String turnOf(Tree loop, MethodTree method) {
        boolean isNeeded = method != null && source.hasLines && !Loops.hasStepInCondition(loop);
        return isNeeded ? "if (" + step("turn", loop, method) + "true) {} " : "";
    }

    private void scanLoopBody(StatementTree body, String turn, MethodTree method) {
        insert(start(body), turn.isEmpty() ? "" : "{ " + turn);
        scanBranch(body, method);
        insert(end(body), turn.isEmpty() ? "" : " }");
    }

    private Void scanBranch(StatementTree branch, MethodTree method) {
        if (branch == null || method == null && source.workLines.isEmpty() || branch instanceof BlockTree) {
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
