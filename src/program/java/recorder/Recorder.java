package hanoitrace;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What the copy of a program calls. It logs the calls as docs/recorders.md describes.
 *
 * <p>The frames are kept here and not in a local variable, which would shift the numbers of the
 * program's own variables in the message of a NullPointerException.
 */
public final class Recorder {
    private static final List<String> CHOSEN = Arrays.asList(System.getenv("HANOI_TRACE_FUNCTIONS").split(" "));
    private static final boolean HAS_CHOICE = !CHOSEN.get(0).isEmpty();
    private static final boolean ONLY_COUNTS = !System.getenv("HANOI_TRACE_MODE").equals("record");
    private static final String TESTED = System.getenv("HANOI_TRACE_TESTED");
    private static final String[] LIMITS = System.getenv("HANOI_TRACE_LIMITS").split(" ");
    private static final int MOST_CALLS = Integer.parseInt(LIMITS[0]);
    private static final int MOST_DEPTH = Integer.parseInt(LIMITS[1]);
    private static final int MOST_HELPER_CALLS = Integer.parseInt(LIMITS[2]);
    private static final Log LOG = new Log(Long.parseLong(LIMITS[3]));
    private static final String[] DATA_LIMITS = System.getenv("HANOI_TRACE_DATA").split(" ");
    private static final int MOST_DATA_CALLS = Integer.parseInt(DATA_LIMITS[0]);
    private static final int MOST_HELPER_DATA_CALLS = Integer.parseInt(DATA_LIMITS[1]);
    private static final Variables VARIABLES = new Variables(LOG, Integer.parseInt(DATA_LIMITS[3]));
    /** For prints and exceptions, of which one call may have any number. */
    private static int spareSteps = Integer.parseInt(DATA_LIMITS[2]);
    private static final String LINES = System.getenv("HANOI_TRACE_LINES");
    private static final LineRoom LINE_ROOM = LINES.isEmpty() ? null : new LineRoom(LINES.split(" "));

    private static final ThreadLocal<Calls> THIS_THREAD = new ThreadLocal<>();
    /** Only those whose tallies are still to be written. */
    private static final List<Calls> COUNTED_THREADS = new ArrayList<>();
    private static final Thread MAIN_THREAD = Thread.currentThread();
    private static final Calls MAIN_CALLS = startThread();
    private static int threads;
    private static Function[] functions = new Function[0];
    private static long recursiveCalls;
    private static long otherCalls;
    /** Those of the last call that a test has made of the tested function. */
    private static Object[] testedArguments;

    static {
        LOG.write(0, "start");
        System.setOut(new PrintStream(new Output(), true, StandardCharsets.UTF_8));
        if (ONLY_COUNTS) {
            Runtime.getRuntime().addShutdownHook(new TallyWriter());
        }
    }

    private Recorder() {}

    /** The first call of any method here starts the recorder. This one does nothing else. */
    public static void start() {}

    public static void isInitialised(Class<?> type) {
        if (MOST_DATA_CALLS > 0) {
            VARIABLES.addStaticsOf(type);
        }
    }

    /** The values are those of the receiver, if there is one, and of the parameters. */
    public static void enter(int number, String definition, String names, Object[] values) {
        guard();
        Calls calls = calls();
        Function[] known = functions;
        Function function = number < known.length && known[number] != null ? known[number] : define(number, definition, names);
        Frame frame = new Frame(function, calls.top);
        if (calls.top == null && calls == MAIN_CALLS && function.name.equals(TESTED)) {
            testedArguments = values;
            Answers.log(LOG, "before", values);
            if ((function.parameters + " ").startsWith("this ")) {
                Answers.log(LOG, "method", Frame.NO_VALUES);
            }
        }
        if (ONLY_COUNTS) {
            calls.tally = calls.tally.count(number);
        } else if (isLogged(frame, calls)) {
            calls.logWork();
            StringBuilder record = new StringBuilder("call\t").append(number).append('\t').append(calls.line());
            frame.lastLogged = frame;
            frame.depth = ++calls.depth;
            frame.names = function.parameters;
            frame.values = values;
            frame.hasData = frame.hasLines || function.starts <= (function.mayBeShown() ? MOST_DATA_CALLS : MOST_HELPER_DATA_CALLS);
            if (frame.hasData) {
                calls.report(frame);
            }
            if (function.isMethod) {
                record.append('\t').append(Identities.of(values[0]).number);
            }
            for (Object value : values) {
                record.append('\t').append(calls.describe(value));
            }
            LOG.write(calls.thread, record.toString());
        }
        function.running++;
        calls.top = frame;
    }

    /** Keeps the user's code from running to describe a value, as a view of their list would make it. */
    public static void guard() {
        if (calls().isDescribing) {
            throw new IllegalStateException("the value cannot be described");
        }
    }

    /** Says whether the variables are wanted too. */
    public static boolean at(int line) {
        Frame frame = calls().top;
        frame.line = line;
        frame.isReported = false;
        if (!frame.hasData) {
            frame.values = Frame.NO_VALUES;
        }
        return frame.hasData;
    }

    public static void work() {
        Calls calls = calls();
        if (ONLY_COUNTS) {
            calls.tally.work++;
        } else {
            calls.work++;
        }
    }

    /** Always true, so that it can stand in a condition. */
    public static boolean see(String names, Object[] values) {
        Frame frame = calls().top;
        frame.names = names;
        frame.values = values;
        return true;
    }

    /** A statement or a test is about to run. Always true, so that it can stand in a condition. */
    public static boolean step(int line, int column, String names, Object[] values) {
        Calls calls = calls();
        Frame frame = calls.top;
        frame.isReported = false;
        frame.stepLine = line;
        frame.stepColumn = column;
        if (frame.hasLines && LINE_ROOM.take(frame, LOG, calls.thread)) {
            see(names, values);
            calls.report(frame);
            LOG.write(calls.thread, "line\t" + line + "\t" + column);
        }
        return true;
    }

    /** A loop with no test starts a turn. The first turn has had the step of the loop itself. */
    public static boolean turn(int line, int column, String names, Object[] values) {
        Frame frame = calls().top;
        return frame.stepLine == line && frame.stepColumn == column || step(line, column, names, values);
    }

    public static void returns(int line) {
        Frame frame = calls().top;
        frame.ending = frame.isLogged() ? "return\t" + line : null;
    }

    public static void returns(int line, Object result) {
        Calls calls = calls();
        calls.top.result = result;
        calls.top.ending = calls.top.isLogged() ? "return\t" + line + "\t" + calls.describe(result) : null;
    }

    /** An exception has reached the running frame. It is new, unless a callee has let it out. */
    public static void passes(Throwable error) {
        Calls calls = calls();
        if (calls.inFlight != error && calls.top.isLogged()) {
            calls.inFlight = error;
            calls.tell("throw", calls.top.line, error);
        }
    }

    public static void catches(int line, Throwable error) {
        passes(error);
        Calls calls = calls();
        if (calls.inFlight == error) {
            calls.inFlight = null;
            calls.tell("catch", line, error);
        }
    }

    public static void raises(Throwable error) {
        passes(error);
        Calls calls = calls();
        Frame frame = calls.top;
        frame.result = null;
        frame.ending = frame.isLogged() ? "raise\t" + frame.line + "\t" + calls.describeException(error) : null;
        if (frame.caller == null && calls == MAIN_CALLS) {
            fail(error);
        }
    }

    /** The expression of a test has come to this result, or to none. */
    static void answer(Object[] result) {
        if (testedArguments != null) {
            Answers.log(LOG, "after", testedArguments);
        }
        if (!TESTED.isEmpty()) {
            Answers.log(LOG, "result", result);
        }
    }

    /** One of several cases has finished, and the next is counted from nothing. */
    static void endCase() {
        testedArguments = null;
        MAIN_CALLS.root.write(LOG, MAIN_CALLS.thread);
        System.out.flush();
        LOG.write(0, "case");
    }

    /** Says why the program is about to fail. */
    static void fail(Throwable error) {
        // The stack can run out on any line, so that line says nothing of the fault.
        int line = error instanceof StackOverflowError ? 0 : usersLine(error);
        LOG.write(0, "fail\t" + calls().describeException(error) + "\t" + line);
        if (error instanceof StackOverflowError) {
            LOG.write(0, "overflow");
            // Nobody reads the counts of a run that fails, and these would take seconds to write.
            COUNTED_THREADS.clear();
        } else if (error instanceof AccessDeniedException || error instanceof AtomicMoveNotSupportedException) {
            LOG.write(0, "doubt\t" + error.getClass().getSimpleName() + ", which may come from the sandbox; mark it by hand");
        }
    }

    private static int usersLine(Throwable error) {
        for (StackTraceElement frame : error.getStackTrace()) {
            if (!Evaluator.isOurs(frame) && frame.getLineNumber() > 0) {
                return frame.getLineNumber();
            }
        }
        return 0;
    }

    public static void leave(int lastLine) {
        Calls calls = calls();
        Frame frame = calls.top;
        calls.top = frame.caller;
        frame.function.running--;
        if (ONLY_COUNTS) {
            calls.tally = calls.tally.caller;
        } else if (frame.isLogged()) {
            calls.logWork();
            if (frame.hasData) {
                frame.addResultToVariables();
                calls.report(frame);
            }
            if (frame.loggedCaller() != null) {
                frame.loggedCaller().isReported = false;
            }
            calls.depth--;
            LOG.write(calls.thread, frame.ending == null ? "return\t" + lastLine : frame.ending);
        }
    }

    private static Calls calls() {
        if (Thread.currentThread() == MAIN_THREAD) {
            return MAIN_CALLS;
        }
        Calls calls = THIS_THREAD.get();
        return calls == null ? startThread() : calls;
    }

    private static synchronized Calls startThread() {
        Calls calls = new Calls(threads++);
        if (ONLY_COUNTS) {
            COUNTED_THREADS.add(calls);
        }
        THIS_THREAD.set(calls);
        return calls;
    }

    private static synchronized Function define(int number, String definition, String names) {
        if (number < functions.length && functions[number] != null) {
            return functions[number];
        }
        Function function = new Function(number, definition, names, CHOSEN);
        LOG.write(0, "define\t" + number + "\t" + definition);
        LOG.write(0, "names\t" + number + "\t" + names.replace(' ', '\t'));
        Function[] known = Arrays.copyOf(functions, Math.max(functions.length, number + 1));
        known[number] = function;
        functions = known;
        return function;
    }

    private static boolean isLogged(Frame frame, Calls calls) {
        boolean isAdmitted = admits(frame.function, calls);
        frame.hasLines = LINE_ROOM != null && LINE_ROOM.hasRoomFor(frame);
        return isAdmitted || frame.hasLines;
    }

    /** Whether to log this call. docs/recorders.md gives the rule. */
    private static boolean admits(Function function, Calls calls) {
        boolean isCandidate = function.isChosen || !HAS_CHOICE;
        if (!function.recurses && function.running != 0 && isCandidate && calls.isInside(function)) {
            function.recurses = true;
            function.isQuiet = false;
        }
        function.starts++;
        if (function.recurses && ++recursiveCalls > MOST_CALLS) {
            LOG.stop("calls");
        } else if (function.recurses && calls.depth > MOST_DEPTH) {
            LOG.stop("depth");
        } else if (!function.recurses && !function.isQuiet) {
            otherCalls++;
            boolean hasRoom = (function.isChosen || recursiveCalls == 0) && otherCalls <= MOST_CALLS;
            if (function.starts > MOST_HELPER_CALLS && !hasRoom || LOG.isHalfFull()) {
                function.isQuiet = true;
                LOG.write(calls.thread, "quiet\t" + function.number);
            }
        }
        return !function.isQuiet;
    }

    /** One thread's stack. */
    private static final class Calls {
        final int thread;
        final Tally root = new Tally(null, 0);
        Tally tally = root;
        Frame top;
        int depth;
        /** Since the last call or return that was logged. */
        long work;
        int printedAt;
        int printedLine;
        boolean isDescribing;
        /** The exception that has been logged, and is not yet caught. */
        Throwable inFlight;

        Calls(int thread) { this.thread = thread; }

        int line() { return top == null || top.lastLogged == null ? 0 : top.lastLogged.line; }

        void logWork() {
            if (work > 0) {
                LOG.write(thread, "work\t" + work);
                work = 0;
            }
        }

        boolean isInside(Function function) {
            Frame frame = top;
            while (frame != null && frame.function != function) {
                frame = frame.caller;
            }
            return frame != null;
        }

        /** Logs the data for the next step. */
        void report(Frame running) {
            isDescribing = true;
            try {
                if (!LOG.isAQuarterFull()) {
                    VARIABLES.report(thread, running);
                }
            } catch (RuntimeException | LinkageError indescribable) {
                // The step goes without data.
            } finally {
                isDescribing = false;
            }
        }

        void reportIfSpare() {
            Frame frame = top == null ? null : top.lastLogged;
            if (frame != null && (frame.hasData || !frame.function.recurses) && spareSteps > 0) {
                spareSteps--;
                report(frame);
            }
        }

        void tell(String kind, int line, Throwable error) {
            reportIfSpare();
            LOG.write(thread, kind + "\t" + top.function.number + "\t" + line + "\t" + describeException(error));
        }

        String describe(Object value) {
            isDescribing = true;
            try {
                return Values.of(value);
            } finally {
                isDescribing = false;
            }
        }

        String describeException(Throwable error) {
            isDescribing = true;
            try {
                return Values.ofException(error);
            } finally {
                isDescribing = false;
            }
        }
    }

    /** Standard output, which tells the log the line that prints. */
    private static final class Output extends FileOutputStream {
        Output() { super(FileDescriptor.out); }

        @Override public void write(byte[] bytes, int start, int length) throws IOException {
            Calls calls = calls();
            if (!ONLY_COUNTS && (LOG.position() != calls.printedAt || calls.line() != calls.printedLine)) {
                calls.printedLine = calls.line();
                calls.reportIfSpare();
                LOG.write(calls.thread, "print\t" + calls.printedLine);
                calls.printedAt = LOG.position();
            }
            super.write(bytes, start, length);
        }
    }

    private static final class TallyWriter extends Thread {
        TallyWriter() { super("hanoi-trace"); }

        @Override public void run() {
            for (Calls calls : COUNTED_THREADS.toArray(new Calls[0])) {
                calls.root.write(LOG, calls.thread);
            }
        }
    }
}
