package hanoitrace;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.RandomAccessFile;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** Starts the copy of a program, and logs its calls as docs/recorders.md describes. */
public final class Recorder {
    private static final List<String> CHOSEN = Arrays.asList(System.getenv("HANOI_TRACE_FUNCTIONS").split(" "));
    private static final boolean HAS_CHOICE = !CHOSEN.get(0).isEmpty();
    private static final boolean ONLY_COUNTS = System.getenv("HANOI_TRACE_MODE").equals("count");
    private static final String[] LIMITS = System.getenv("HANOI_TRACE_LIMITS").split(" ");
    private static final int MOST_CALLS = Integer.parseInt(LIMITS[0]);
    private static final int MOST_DEPTH = Integer.parseInt(LIMITS[1]);
    private static final int MOST_HELPER_CALLS = Integer.parseInt(LIMITS[2]);

    private static final ThreadLocal<Calls> THIS_THREAD = new ThreadLocal<>();
    private static final List<Calls> THREADS = new ArrayList<>();
    private static Function[] functions = new Function[0];
    private static long wantedCalls;
    private static long otherCalls;
    private static ByteBuffer log;
    private static RandomAccessFile output;

    private Recorder() {}

    /** Takes the main class, and then the program's own arguments. */
    public static void main(String[] arguments) throws Throwable {
        File logFile = new File(System.getenv("HANOI_TRACE_LOG"));
        try (RandomAccessFile file = new RandomAccessFile(logFile, "rw")) {
            log = file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, file.length());
        }
        output = new RandomAccessFile(new File(logFile.getParent(), "output"), "r");
        write(0, "start");
        System.setOut(new PrintStream(new Output(), true, StandardCharsets.UTF_8));
        Runtime.getRuntime().addShutdownHook(new TallyWriter());
        try {
            start(arguments[0], Arrays.copyOfRange(arguments, 1, arguments.length));
        } catch (InvocationTargetException | ExceptionInInitializerError wrapped) {
            Throwable error = wrapped.getCause();
            int line = 0;
            for (StackTraceElement frame : error.getStackTrace()) {
                line = line <= 0 && frame.getModuleName() == null ? frame.getLineNumber() : line;
            }
            write(0, "fail\t" + Values.ofException(error) + "\t" + line);
            throw withoutOurFrames(wrapped instanceof Error ? wrapped : error);
        }
    }

    private static void start(String className, String[] arguments) throws ReflectiveOperationException {
        Class<?> program = Class.forName(className);
        String expression = System.getenv("HANOI_TRACE_EVAL_NUMBER");
        Method start = null;
        for (Method method : program.getDeclaredMethods()) {
            List<Class<?>> types = Arrays.asList(method.getParameterTypes());
            boolean isMain = method.getName().equals("main") && (types.equals(List.of(String[].class)) || start == null && types.isEmpty());
            start = (expression.isEmpty() ? isMain : method.getName().equals("$evaluate")) ? method : start;
        }
        if (start == null) {
            write(0, "refuse\tits main method takes no String[]; mend it, or name a call with -e");
            System.exit(2);
        }
        Object receiver = null;
        if (!Modifier.isStatic(start.getModifiers())) {
            Constructor<?> constructor = program.getDeclaredConstructor();
            constructor.setAccessible(true);
            receiver = constructor.newInstance();
        }
        start.setAccessible(true);
        Object argument = expression.isEmpty() ? arguments : Integer.valueOf(expression);
        start.invoke(receiver, Arrays.copyOf(new Object[] {argument}, start.getParameterCount()));
    }

    private static Throwable withoutOurFrames(Throwable error) {
        StackTraceElement[] frames = error.getStackTrace();
        int length = frames.length;
        while (length > 0 && frames[length - 1].getClassName().matches("(hanoitrace|jdk\\.internal|java\\.lang)\\..*")) {
            length--;
        }
        error.setStackTrace(Arrays.copyOf(frames, length));
        return error;
    }

    /** An expression that has a value. */
    public interface Expression { Object value() throws Throwable; }
    /** An expression that has none. */
    public interface Effect { void happen() throws Throwable; }

    public static void evaluate(Expression expression) throws Throwable { expression.value(); }
    public static void evaluate(Effect effect) throws Throwable { effect.happen(); }

    private static synchronized void write(int thread, String record) {
        long printed;
        try {
            printed = output.length();
        } catch (IOException unreadable) {
            printed = 0;
        }
        byte[] bytes = (thread + "\t" + printed + "\t" + record + "\n").getBytes(StandardCharsets.UTF_8);
        if (bytes.length > log.remaining()) {
            Runtime.getRuntime().halt(1);
        }
        log.put(bytes);
    }

    /** Standard output, which tells the log the line that prints. */
    private static final class Output extends FileOutputStream {
        Output() { super(FileDescriptor.out); }

        @Override public void write(byte[] bytes, int start, int length) throws IOException {
            Calls calls = THIS_THREAD.get();
            if (calls != null && !ONLY_COUNTS && (log.position() != calls.printedAt || calls.line() != calls.printedLine)) {
                calls.printedLine = calls.line();
                Recorder.write(calls.thread, "print\t" + calls.printedLine);
                calls.printedAt = log.position();
            }
            super.write(bytes, start, length);
        }
    }

    private static final class Function {
        int number;
        boolean isMethod, isWanted, isQuiet;
        long starts;
        int running;
    }

    /** One thread's stack. */
    private static final class Calls {
        int thread, depth, printedAt, printedLine;
        Frame top;
        final Tally root = new Tally();
        Tally tally = root;

        int line() { return top == null ? 0 : top.line; }
    }

    /** All the calls that have the same functions on the stack. */
    private static final class Tally {
        Tally caller, callees, sibling;
        Function function;
        long calls;

        Tally callee(Function wanted) {
            Tally found = callees;
            while (found != null && found.function != wanted) {
                found = found.sibling;
            }
            if (found == null) {
                found = new Tally();
                found.caller = this;
                found.function = wanted;
                found.sibling = callees;
                callees = found;
            }
            return found;
        }
    }

    private static final class TallyWriter extends Thread {
        TallyWriter() { super("hanoi-trace"); }

        @Override public void run() {
            for (Calls calls : THREADS.toArray(new Calls[0])) {
                for (Tally at = calls.root; at.callees != null || at != calls.root;) {
                    Tally next = at.callees;
                    write(calls.thread, next == null ? "return\t0" : "tally\t" + next.function.number + "\t" + next.calls);
                    at.callees = next == null ? null : next.sibling;
                    at = next == null ? at.caller : next;
                }
            }
        }
    }

    /** A live call. The copy keeps its line up to date. */
    public static final class Frame {
        public int line;
        private Calls calls;
        private Function function;
        private Frame caller;
        private boolean isLogged;
        private String ending;

        private Frame() {}

        public void returns(int returnLine) { ending = isLogged ? "return\t" + returnLine : null; }
        public void returns(int returnLine, Object result) { ending = isLogged ? "return\t" + returnLine + "\t" + Values.of(result) : null; }
        public void raise(Throwable error) { ending = isLogged ? "raise\t" + line + "\t" + Values.ofException(error) : null; }

        public void leave(int lastLine) {
            function.running--;
            if (ONLY_COUNTS) {
                calls.tally = calls.tally.caller;
            } else if (isLogged) {
                calls.top = caller;
                calls.depth--;
                write(calls.thread, ending == null ? "return\t" + lastLine : ending);
            }
        }
    }

    public static Frame enter(int number, String definition, Object[] values) {
        Frame frame = new Frame();
        Calls calls = frame.calls = THIS_THREAD.get() == null ? startThread() : THIS_THREAD.get();
        Function[] known = functions;
        Function function = frame.function = number < known.length && known[number] != null ? known[number] : define(number, definition);
        if (ONLY_COUNTS) {
            calls.tally = calls.tally.callee(function);
            calls.tally.calls++;
        } else if (admits(function, calls)) {
            StringBuilder record = new StringBuilder("call\t").append(number).append('\t').append(calls.line());
            if (function.isMethod) {
                record.append('\t').append(System.identityHashCode(values[0]));
            }
            for (Object value : values) {
                record.append('\t').append(Values.of(value));
            }
            write(calls.thread, record.toString());
            frame.isLogged = true;
            frame.caller = calls.top;
            calls.top = frame;
            calls.depth++;
        }
        function.running++;
        return frame;
    }

    private static synchronized Calls startThread() {
        Calls calls = new Calls();
        calls.thread = THREADS.size();
        THREADS.add(calls);
        THIS_THREAD.set(calls);
        return calls;
    }

    private static synchronized Function define(int number, String definition) {
        Function function = new Function();
        function.number = number;
        function.isMethod = definition.startsWith("method");
        function.isWanted = CHOSEN.contains(definition.split("\t")[1]);
        function.isQuiet = HAS_CHOICE && !function.isWanted;
        write(0, "define\t" + number + "\t" + definition);
        functions = Arrays.copyOf(functions, Math.max(functions.length, number + 1));
        return functions[number] = function;
    }

    /** A helper that is called very often goes quiet, since it will not be shown. */
    private static boolean admits(Function function, Calls calls) {
        if (function.running > 0 && !HAS_CHOICE) {
            function.isWanted = true;
            function.isQuiet = false;
        }
        function.starts++;
        if (function.isWanted && (++wantedCalls > MOST_CALLS || calls.depth > MOST_DEPTH)) {
            Runtime.getRuntime().halt(1);
        } else if (!function.isWanted && !function.isQuiet) {
            boolean mayBeShown = ++otherCalls <= MOST_CALLS && wantedCalls == 0;
            function.isQuiet = function.starts > MOST_HELPER_CALLS && !mayBeShown;
            if (function.isQuiet) {
                write(calls.thread, "quiet\t" + function.number);
            }
        }
        return !function.isQuiet;
    }
}
