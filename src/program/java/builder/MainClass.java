package hanoitrace;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** The class that is started, and the code that it gains for that. */
final class MainClass {
    private static final String EXPRESSIONS_START = "void $evaluate(";
    private static final String EXPRESSIONS_END = "/* $evaluate */";
    /** From this version on, main need not be public or static, or take arguments. */
    private static final boolean MAIN_IS_FLEXIBLE = Runtime.version().feature() >= 25;

    /** Whether the expressions stand in an instance method. */
    boolean hasReceiver;
    private final Source source;
    private ClassTree type;
    private String name;
    private MethodTree main;

    /** The class that is named as the file is comes first, and then the first with a main method. */
    MainClass(Source source, List<String> expressions) throws IOException {
        this.source = source;
        for (ClassTree topLevel : source.topLevelClasses()) {
            search(topLevel, topLevel.getSimpleName().toString());
        }
        if (type != null && !isCompact() && !expressions.isEmpty()) {
            Set<String> callees = source.expressions(expressions).plainCallees();
            for (ClassTree topLevel : source.topLevelClasses()) {
                searchForCallee(topLevel, topLevel.getSimpleName().toString(), callees);
            }
        }
        if (type != null) {
            hasReceiver = isCompact() || main != null && !main.getModifiers().getFlags().contains(Modifier.STATIC);
        }
    }

    private void search(ClassTree candidate, String binaryName) {
        MethodTree found = mainOf(candidate);
        boolean isBetter = found == null ? main == null : main == null || source.path.endsWith(binaryName + ".java");
        if (type == null || isBetter && (found != null || source.path.endsWith(binaryName + ".java"))) {
            type = candidate;
            name = binaryName;
            main = found;
        }
        for (Tree member : candidate.getMembers()) {
            if (member instanceof ClassTree) {
                search((ClassTree) member, binaryName + "$" + ((ClassTree) member).getSimpleName());
            }
        }
    }

    /** The main method that this class can be started with, which it may inherit. Null if there is none. */
    private MethodTree mainOf(ClassTree candidate) {
        Set<ClassTree> seen = new HashSet<>();
        for (ClassTree owner = candidate; owner != null && seen.add(owner); owner = superclassOf(owner)) {
            for (Tree member : owner.getMembers()) {
                if (member instanceof MethodTree && isMain((MethodTree) member, owner) && canBeCalled((MethodTree) member, candidate)) {
                    return (MethodTree) member;
                }
            }
        }
        return null;
    }

    /** Null unless it is in the same file. */
    private ClassTree superclassOf(ClassTree subclass) {
        Tree parent = subclass.getExtendsClause();
        parent = parent instanceof ParameterizedTypeTree ? ((ParameterizedTypeTree) parent).getType() : parent;
        for (ClassTree other : source.topLevelClasses()) {
            if (parent != null && other.getSimpleName().contentEquals(parent.toString())) {
                return other;
            }
        }
        return null;
    }

    /** An instance method needs an object of the class. */
    private static boolean canBeCalled(MethodTree method, ClassTree owner) {
        boolean isAbstract = owner.getKind() == Tree.Kind.INTERFACE || owner.getModifiers().getFlags().contains(Modifier.ABSTRACT);
        return !isAbstract || method.getModifiers().getFlags().contains(Modifier.STATIC);
    }

    /** The expressions stand in the first class that declares a method which they call. */
    private void searchForCallee(ClassTree candidate, String binaryName, Set<String> callees) {
        if (!declaresACallee(type, callees) && declaresACallee(candidate, callees)) {
            type = candidate;
            name = binaryName;
            main = null;
        }
        for (Tree member : candidate.getMembers()) {
            if (member instanceof ClassTree && ((ClassTree) member).getModifiers().getFlags().contains(Modifier.STATIC)) {
                searchForCallee((ClassTree) member, binaryName + "$" + ((ClassTree) member).getSimpleName(), callees);
            }
        }
    }

    /** Whether an expression calls one of its methods with no class or object before the name. */
    private static boolean declaresACallee(ClassTree candidate, Set<String> callees) {
        for (Tree member : candidate.getMembers()) {
            if (member instanceof MethodTree && canBeCalled((MethodTree) member, candidate) && callees.contains(((MethodTree) member).getName().toString())) {
                return true;
            }
        }
        return false;
    }

    /** Whether this version of `java` would start it. */
    private static boolean isMain(MethodTree method, ClassTree owner) {
        if (!method.getName().contentEquals("main") || !String.valueOf(method.getReturnType()).equals("void")) {
            return false;
        }
        Set<Modifier> flags = method.getModifiers().getFlags();
        List<? extends VariableTree> parameters = method.getParameters();
        boolean takesArguments = parameters.size() == 1 && parameters.get(0).getType().toString().matches("(java\\.lang\\.)?String(\\[]|\\.\\.\\.)");
        if (MAIN_IS_FLEXIBLE) {
            return !flags.contains(Modifier.PRIVATE) && (takesArguments || parameters.isEmpty());
        }
        boolean isPublic = flags.contains(Modifier.PUBLIC) || owner.getKind() == Tree.Kind.INTERFACE;
        return isPublic && flags.contains(Modifier.STATIC) && takesArguments;
    }

    /** A compact source file has members, but no class around them. */
    private boolean isCompact() {
        return source.isImplicit(type);
    }

    /** Whether an object of it can be made with no arguments. */
    boolean hasPlainConstructor() {
        boolean hasOthers = false;
        for (Tree member : type.getMembers()) {
            if (member instanceof MethodTree && ((MethodTree) member).getReturnType() == null) {
                if (((MethodTree) member).getParameters().isEmpty()) {
                    return true;
                }
                hasOthers = true;
            }
        }
        return !hasOthers;
    }

    boolean exists() { return type != null; }
    boolean hasMain() { return main != null; }

    String binaryName() {
        return source.unit.getPackageName() == null ? name : source.unit.getPackageName() + "." + name;
    }

    /** Static initialisers run before main does, and may print or replace System.out. */
    void startRecorderFirst(Edits edits) {
        if (type == null || type.getKind() != Tree.Kind.CLASS || isCompact()) {
            return;
        }
        for (Tree member : type.getMembers()) {
            if (runsAtLoading(member)) {
                edits.insert(source.start(type.getMembers().get(0)), "static { " + Instrumenter.RECORDER + ".start(); } ");
                return;
            }
        }
    }

    private static boolean runsAtLoading(Tree member) {
        if (member instanceof VariableTree) {
            VariableTree field = (VariableTree) member;
            boolean isComputed = field.getInitializer() != null && !(field.getInitializer() instanceof LiteralTree);
            return isComputed && field.getModifiers().getFlags().contains(Modifier.STATIC);
        }
        return member instanceof BlockTree && ((BlockTree) member).isStatic();
    }

    /** Adds the method that the evaluator calls. */
    void addExpressions(List<String> expressions, Edits edits) {
        if (type == null || expressions.isEmpty()) {
            return;
        }
        StringBuilder method = new StringBuilder(hasReceiver ? "" : "static ");
        method.append(EXPRESSIONS_START).append("int $number) throws java.lang.Throwable { switch ($number) {");
        for (int number = 0; number < expressions.size(); number++) {
            method.append(" case " + number + ": { " + expressions.get(number).replace('\n', ' ') + " } break;");
        }
        method.append(" } }").append(EXPRESSIONS_END);
        if (isCompact()) {
            edits.insert(source.text.length(), "\n" + method + (hasMain() ? "" : " void main() {}"));
        } else {
            edits.insert(source.end(type) - 1, "; " + method);
        }
    }

    /** Whether this position of the copy lies in one of the expressions. */
    static boolean isInExpressions(String copy, long position) {
        int start = copy.indexOf(EXPRESSIONS_START);
        return start >= 0 && start < position && position <= copy.indexOf(EXPRESSIONS_END);
    }
}
