import com.sun.source.tree.*;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import javax.lang.model.element.Modifier;
import javax.tools.*;

/**
 * Compiles a copy of a program in which each method reports to the recorder. Every line keeps its
 * number. It prints the main class and any notes, or else what is wrong.
 */
public final class Instrumenter {
    private static final String RECORDER = "hanoitrace.Recorder";
    private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
    private static final PrintStream OUT = new PrintStream(System.out, true, StandardCharsets.UTF_8);

    private static final List<Source> SOURCES = new ArrayList<>();
    private static final Set<String> DECLARED = new HashSet<>();
    private static final List<String> NOTES = new ArrayList<>();
    private static StandardJavaFileManager files;
    private static Path classes;
    private static int methods;

    private Instrumenter() {}

    /** Takes the program, the file of expressions, the folder for classes, and the recorder's files. */
    public static void main(String[] arguments) throws IOException {
        files = COMPILER.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        classes = Path.of(arguments[2]);
        Source main = new Source(Path.of(arguments[0]));
        for (int next = 0; next < SOURCES.size(); next++) {
            SOURCES.get(next).loadWhatItNames();
        }
        String expressions = read(Path.of(arguments[1]));
        String mainClass = main.prepareToStart(expressions);

        List<JavaFileObject> copies = new ArrayList<>();
        for (String file : Arrays.copyOfRange(arguments, 3, arguments.length)) {
            copies.add(new Text(Path.of(file), read(Path.of(file)), null));
        }
        for (Source source : SOURCES) {
            copies.add(new Text(source.path, source.edited(), source));
        }
        List<Diagnostic<? extends JavaFileObject>> errors = compile(copies);
        if (!errors.isEmpty()) {
            fail(explain(errors.get(0)));
        } else if (mainClass == null) {
            fail("it has no main method; add one, or name a call with -e");
        }
        OUT.println(mainClass);
        for (String note : NOTES) {
            OUT.println(note);
        }
    }

    private static void fail(String problem) {
        OUT.println(problem);
        System.exit(1);
    }

    private static String read(Path path) throws IOException {
        String text = new String(Files.readAllBytes(path), StandardCharsets.UTF_8);
        return text.startsWith("\ufeff") ? text.substring(1) : text;
    }

    private static List<Diagnostic<? extends JavaFileObject>> compile(List<JavaFileObject> units) {
        DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
        // Without the last option, the first joined string would cost a twentieth of a second.
        List<String> options = List.of("-d", classes.toString(), "-sourcepath", classes.toString(), "-proc:none", "-XDstringConcat=inline");
        COMPILER.getTask(null, files, found, options, null, units).call();
        List<Diagnostic<? extends JavaFileObject>> errors = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> diagnostic : found.getDiagnostics()) {
            if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                errors.add(diagnostic);
            }
        }
        return errors;
    }

    /** The error of the copy counts only if the original has none. */
    private static String explain(Diagnostic<? extends JavaFileObject> error) {
        List<JavaFileObject> originals = new ArrayList<>();
        for (Source source : SOURCES) {
            originals.add(new Text(source.path, source.text, source));
        }
        StringBuilder report = new StringBuilder();
        for (Diagnostic<? extends JavaFileObject> own : compile(originals)) {
            report.append('\n').append(own);
        }
        if (report.length() > 0) {
            return "it does not compile:" + report;
        }
        Source source = error.getSource() instanceof Text ? ((Text) error.getSource()).source : null;
        String place = source == null ? "the recorder" : source.placeOf(error);
        String message = error.getMessage(null);
        return place.equals("-e")
                ? "-e does not compile: " + message
                : "it compiles, but our copy of " + place + " does not, which is a fault of hanoi-trace: " + message;
    }

    private static final class Text extends SimpleJavaFileObject {
        final Source source;
        private final String content;
        private final String name;

        Text(Path path, String content, Source source) {
            super(path.toUri(), Kind.SOURCE);
            this.content = content;
            this.source = source;
            this.name = path.toString();
        }

        @Override public CharSequence getCharContent(boolean ignoresErrors) { return content; }
        @Override public String getName() { return name; }
        @Override public boolean isNameCompatible(String simpleName, Kind kind) { return !simpleName.endsWith("-info"); }
    }

    /** A file of the user's. The scanner's argument is the method that a tree is directly in. */
    private static final class Source extends TreeScanner<Void, MethodTree> {
        final Path path;
        final String text;
        private final CompilationUnitTree unit;
        private final SourcePositions positions;
        private final Set<String> names = new TreeSet<>();
        private final TreeMap<Integer, String> insertions = new TreeMap<>();
        private final Map<Integer, Integer> deletions = new HashMap<>();
        private final TreeMap<Long, String> methodsByLine = new TreeMap<>();
        private final Deque<String> outerClasses = new ArrayDeque<>();
        private ClassTree mainClass;
        private String mainName;

        Source(Path path) throws IOException {
            this.path = path;
            text = read(path);
            DiagnosticCollector<JavaFileObject> errors = new DiagnosticCollector<>();
            JavacTask task = (JavacTask) COMPILER.getTask(null, files, errors, List.of("-proc:none"), null, List.of(new Text(path, text, this)));
            unit = task.parse().iterator().next();
            positions = Trees.instance(task).getSourcePositions();
            SOURCES.add(this);
            // A file that does not parse stays as it is, for the compiler to report.
            if (errors.getDiagnostics().stream().noneMatch(it -> it.getKind() == Diagnostic.Kind.ERROR)) {
                scan(unit, null);
            }
        }

        /** Looks beside this file, and in the folders of the packages that it imports. */
        void loadWhatItNames() throws IOException {
            Path folder = path.resolveSibling(""), root = folder;
            if (unit.getPackageName() != null) {
                for (String part : unit.getPackageName().toString().split("\\.")) {
                    root = part.isEmpty() ? root : root.resolve("..");
                }
            }
            Set<Path> folders = new LinkedHashSet<>(List.of(folder));
            for (ImportTree line : unit.getImports()) {
                String name = line.getQualifiedIdentifier().toString().replaceAll("\\.[A-Z*].*", "");
                folders.add(root.resolve(name.replace('.', '/')).normalize());
            }
            for (Path place : folders) {
                for (String name : names) {
                    Path file = place.resolve(name + ".java");
                    boolean isLoaded = DECLARED.contains(name) || file.equals(SOURCES.get(0).path);
                    // Some systems would find Node.java for `node`.
                    if (!isLoaded && Files.isRegularFile(file) && file.toRealPath().endsWith(name + ".java")) {
                        DECLARED.add(name);
                        new Source(file);
                    }
                }
            }
        }

        /** Gives the class to start, and adds a method for the expressions to it. */
        String prepareToStart(String expressions) {
            for (Tree type : unit.getTypeDecls()) {
                if (mainClass == null && !expressions.isEmpty() && type instanceof ClassTree) {
                    mainClass = (ClassTree) type;
                    mainName = mainClass.getSimpleName().toString();
                }
            }
            if (mainClass != null && !expressions.isEmpty()) {
                int end = end(mainClass);
                boolean isImplicit = end < 0 || !text.substring(start(mainClass), end).matches("(?s)[^{]*\\b(class|enum|record|interface)\\s.*");
                StringBuilder method = new StringBuilder(isImplicit ? "\n" : "; static ");
                method.append("void $evaluate(int $number) throws Throwable { switch ($number) {");
                int number = 0;
                for (String expression : expressions.split("\0")) {
                    method.append(" case " + number++ + ": " + RECORDER + ".evaluate(() -> " + expression.replace('\n', ' ').replaceAll(";$", "") + "); break;");
                }
                insert(isImplicit ? text.length() : end - 1, method + " } }");
            }
            return mainName == null || unit.getPackageName() == null ? mainName : unit.getPackageName() + "." + mainName;
        }

        String edited() {
            StringBuilder copy = new StringBuilder();
            int copied = 0;
            for (Map.Entry<Integer, String> edit : insertions.entrySet()) {
                copy.append(text, copied, edit.getKey()).append(edit.getValue());
                copied = edit.getKey() + deletions.getOrDefault(edit.getKey(), 0);
            }
            return copy.append(text, copied, text.length()).toString();
        }

        String placeOf(Diagnostic<? extends JavaFileObject> error) {
            int expressions = edited().indexOf("void $evaluate(");
            if (expressions >= 0 && expressions < error.getPosition() && error.getPosition() < edited().indexOf("break; } }", expressions)) {
                return "-e";
            }
            Map.Entry<Long, String> method = methodsByLine.floorEntry(error.getLineNumber());
            return method == null ? path.toString() : method.getValue();
        }

        private int start(Tree tree) { return (int) positions.getStartPosition(unit, tree); }
        private int end(Tree tree) { return (int) positions.getEndPosition(unit, tree); }
        private long line(int position) { return unit.getLineMap().getLineNumber(position); }
        private void insert(int at, String code) { insertions.put(at, insertions.getOrDefault(at, "") + code); }

        @Override public Void visitIdentifier(IdentifierTree tree, MethodTree method) {
            names.add(tree.getName().toString());
            return null;
        }

        @Override public Void visitMemberSelect(MemberSelectTree tree, MethodTree method) {
            names.add(tree.getIdentifier().toString());
            return super.visitMemberSelect(tree, method);
        }

        @Override public Void visitClass(ClassTree tree, MethodTree method) {
            DECLARED.add(tree.getSimpleName().toString());
            outerClasses.addLast(tree.getSimpleName().toString());
            for (Tree member : tree.getMembers()) {
                boolean isMain = member instanceof MethodTree && ((MethodTree) member).getName().contentEquals("main");
                if (isMain && (mainClass == null || path.endsWith(outerClasses.getLast() + ".java"))) {
                    mainClass = tree;
                    mainName = String.join("$", outerClasses);
                }
            }
            super.visitClass(tree, null);
            outerClasses.removeLast();
            return null;
        }

        @Override public Void visitLambdaExpression(LambdaExpressionTree tree, MethodTree method) {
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
                NOTES.add("The lambda " + variable + " cannot be traced; make it a method");
            }
        }

        @Override public Void visitMethod(MethodTree tree, MethodTree outer) {
            BlockTree body = tree.getBody();
            scan(tree.getParameters(), null);
            scan(tree.getReturnType(), null);
            scan(tree.getThrows(), null);
            if (body == null) {
                return null;
            }
            // Nothing may enclose a constructor's `this(…)` or `super(…)`.
            List<? extends StatementTree> statements = body.getStatements();
            int first = 0;
            for (int index = 0; index < statements.size() && tree.getReturnType() == null; index++) {
                first = statements.get(index).toString().matches("(?s)([\\w.]+\\.)?(this|super)\\(.*") ? index + 1 : first;
            }
            scan(statements.subList(0, first), null);
            insert(first == 0 ? start(body) + 1 : end(statements.get(first - 1)), opening(tree));
            scanStatements(statements.subList(first, statements.size()), tree);
            insert(end(body) - 1, "} catch (Throwable $error) { $frame.raise($error); throw $error; } finally { $frame.leave(" + line(end(body) - 1) + "); }");
            return null;
        }

        private String opening(MethodTree tree) {
            boolean isConstructor = tree.getReturnType() == null;
            boolean isMain = tree.getName().contentEquals("main");
            boolean hasReceiver = !isConstructor && !isMain && !tree.getModifiers().getFlags().contains(Modifier.STATIC);
            String name = isConstructor ? outerClasses.getLast() : tree.getName().toString();
            Path folder = SOURCES.get(0).path.toAbsolutePath().normalize().getParent();
            String file = folder.relativize(path.toAbsolutePath().normalize()).toString().replace('\\', '/').replace("\"", "\\\"");
            long line = line(isConstructor ? start(tree.getBody()) : start(tree.getReturnType()));
            methodsByLine.put(line, name);
            String role = isMain ? "main" : hasReceiver ? "method" : "function";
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
            return " final " + RECORDER + ".Frame $frame = " + RECORDER + ".enter(" + methods++ + ", \"" + definition + "\", new java.lang.Object[] {" + values + "}); try {";
        }

        /** Each says which line is running. */
        private void scanStatements(List<? extends StatementTree> statements, MethodTree method) {
            for (StatementTree statement : statements) {
                if (method != null) {
                    insert(start(statement), "$frame.line = " + line(start(statement)) + "; ");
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
            boolean hasValue = tree.getExpression() != null;
            insert(start(tree), hasValue ? "{ " + method.getReturnType() + " $result = " : "{ ");
            deletions.put(start(tree), "return".length());
            scan(tree.getExpression(), method);
            String line = Long.toString(line(start(tree)));
            insert(end(tree), hasValue ? " $frame.returns(" + line + ", $result); return $result; }" : " $frame.returns(" + line + "); return; }");
            return null;
        }
    }
}
