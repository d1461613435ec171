package hanoitrace;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.ForwardingJavaFileObject;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** A file of the user's, parsed. */
final class Source {
    final Path path;
    /** Its path from the program's folder. */
    final String name;
    final String text;
    final CompilationUnitTree unit;
    /** A file that does not parse stays as it is, for the compiler to report. */
    final boolean parses;
    /** The methods whose copies do not compile. */
    final Set<MethodTree> leftAlone = new HashSet<>();
    /** What is tried before that: a method without its variables, and the file without its static fields. */
    final Set<MethodTree> hidesVariables = new HashSet<>();
    /** The lines whose work is to be counted, and those at which its copy does that. */
    final Set<Long> workLines = new HashSet<>();
    final Set<Long> countedLines = new HashSet<>();
    /** Whether its copy logs a step before each statement. */
    boolean hasLines;
    boolean hidesStatics;
    boolean isLeftAlone;
    private final SourcePositions positions;
    private final JavaFileManager files;

    /** The compiler's own file object decodes the bytes, as it would without us. */
    Source(Path path, String name, JavaFileObject file, JavaFileManager files) throws IOException {
        this.path = path;
        this.name = name;
        this.files = files;
        text = file.getCharContent(false).toString();
        DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
        JavaFileObject asSource = new ForwardingJavaFileObject<>(file) {
            @Override public Kind getKind() { return Kind.SOURCE; }
        };
        JavacTask task = (JavacTask) ToolProvider.getSystemJavaCompiler().getTask(null, files, found, List.of("-proc:none"), null, List.of(asSource));
        unit = task.parse().iterator().next();
        positions = Trees.instance(task).getSourcePositions();
        parses = errorsAmong(found).isEmpty();
    }

    static List<Diagnostic<? extends JavaFileObject>> errorsAmong(DiagnosticCollector<JavaFileObject> found) {
        List<Diagnostic<? extends JavaFileObject>> errors = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> diagnostic : found.getDiagnostics()) {
            if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                errors.add(diagnostic);
            }
        }
        return errors;
    }

    int start(Tree tree) { return (int) positions.getStartPosition(unit, tree); }
    int end(Tree tree) { return (int) positions.getEndPosition(unit, tree); }
    long line(int position) { return unit.getLineMap().getLineNumber(position); }

    /** The number of bytes before a position on its line, in UTF-8. */
    int column(int position) {
        int lineStart = (int) unit.getLineMap().getStartPosition(line(position));
        return text.substring(lineStart, position).getBytes(StandardCharsets.UTF_8).length;
    }

    List<ClassTree> topLevelClasses() {
        List<ClassTree> classes = new ArrayList<>();
        for (Tree type : unit.getTypeDecls()) {
            if (type instanceof ClassTree) {
                classes.add((ClassTree) type);
            }
        }
        return classes;
    }

    boolean declares(String className) {
        for (ClassTree type : topLevelClasses()) {
            if (type.getSimpleName().contentEquals(className)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the compiler has made up this class, to hold the methods of a compact file. */
    boolean isImplicit(ClassTree type) {
        List<? extends Tree> members = type.getMembers();
        return end(type) < 0 || start(type) < 0 || !members.isEmpty() && type.getKind() == Tree.Kind.CLASS && start(members.get(0)) <= start(type);
    }

    /** The trees of one kind in some code, the outer ones first. */
    static <T> List<T> all(Class<T> kind, Tree code) {
        List<T> found = new ArrayList<>();
        new TreeScanner<Void, Void>() {
            @Override public Void scan(Tree tree, Void nothing) {
                if (kind.isInstance(tree)) {
                    found.add(kind.cast(tree));
                }
                return super.scan(tree, nothing);
            }
        }.scan(code, null);
        return found;
    }

    static boolean has(Class<?> kind, Tree code) { return !all(kind, code).isEmpty(); }

    /** The last name in `a.b` or `b`. It is empty for any other code. */
    static String lastName(Tree code) {
        return code instanceof IdentifierTree ? ((IdentifierTree) code).getName().toString()
            : code instanceof MemberSelectTree ? ((MemberSelectTree) code).getIdentifier().toString() : "";
    }

    /** The names that some code uses, in alphabetical order. */
    static Set<String> namesIn(Tree code) {
        Set<String> names = new TreeSet<>();
        for (Tree tree : all(Tree.class, code)) {
            names.add(lastName(tree));
        }
        names.remove("");
        return names;
    }

    /** Parses the statements that run the expressions of -e, inside a class that is made up for them. */
    Source expressions(List<String> expressions) throws IOException {
        String code = "class $Test { void $test() { " + String.join("\n", expressions) + "\n} }";
        JavaFileObject test = new SimpleJavaFileObject(path.toUri(), JavaFileObject.Kind.SOURCE) {
            @Override public CharSequence getCharContent(boolean ignoresErrors) { return code; }
        };
        return new Source(path, name, test, files);
    }

    /** The methods that it calls with no class or object before the name. */
    Set<String> plainCallees() {
        Set<String> methods = new HashSet<>();
        for (MethodInvocationTree call : all(MethodInvocationTree.class, unit)) {
            if (call.getMethodSelect() instanceof IdentifierTree) {
                methods.add(call.getMethodSelect().toString());
            }
        }
        return methods;
    }

    /** The folder in which its outermost package lies. */
    Path root() {
        Path folder = path.getParent();
        if (unit.getPackageName() == null) {
            return folder;
        }
        Path packages = Path.of(unit.getPackageName().toString().replace('.', '/'));
        for (int level = folder.endsWith(packages) ? packages.getNameCount() : 0; level > 0; level--) {
            folder = folder.getParent();
        }
        return folder;
    }

    /** Records less of the method on this line, or else of the whole file. False if all is untraced already. */
    boolean leaveAlone(long line) {
        MethodTree innermost = null;
        for (MethodTree method : all(MethodTree.class, unit)) {
            if (line(start(method)) <= line && line <= line(end(method)) && !leftAlone.contains(method)) {
                innermost = method;
            }
        }
        if (innermost != null) {
            return hidesVariables.add(innermost) || leftAlone.add(innermost);
        } else if (!hidesStatics) {
            hidesStatics = true;
            return true;
        }
        boolean wasTraced = !isLeftAlone;
        isLeftAlone = true;
        return wasTraced;
    }
}
