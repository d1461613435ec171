package hanoitrace;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** Runs an expression of -e in place of the program's main method. */
public final class Evaluator {
    /** An expression that has a value. */
    public interface Expression { Object value() throws Throwable; }

    /** An expression that has none. */
    public interface Effect { void happen() throws Throwable; }

    private Evaluator() {}

    public static void evaluate(Expression expression) throws Throwable {
        Recorder.answer(new Object[] {expression.value()});
    }

    public static void evaluate(Effect effect) throws Throwable {
        effect.happen();
        Recorder.answer(Frame.NO_VALUES);
    }

    /** Takes the class that holds the expressions. */
    public static void main(String[] arguments) throws Throwable {
        Recorder.start();
        Class<?> program = Class.forName(arguments[0]);
        Method expressions = program.getDeclaredMethod("$evaluate", int.class);
        expressions.setAccessible(true);
        try {
            Object receiver = null;
            if (!Modifier.isStatic(expressions.getModifiers())) {
                Constructor<?> constructor = program.getDeclaredConstructor();
                constructor.setAccessible(true);
                receiver = constructor.newInstance();
            }
            String cases = System.getenv("HANOI_TRACE_CASES");
            if (cases == null) {
                expressions.invoke(receiver, Integer.valueOf(System.getenv("HANOI_TRACE_EVAL_NUMBER")));
                return;
            }
            for (String entry : Cases.readFrom(cases)) {
                expressions.invoke(receiver, Cases.start(entry));
                Recorder.endCase();
            }
        } catch (InvocationTargetException wrapped) {
            Recorder.fail(wrapped.getCause());
            throw withoutOurFrames(wrapped.getCause());
        }
    }

    private static Throwable withoutOurFrames(Throwable error) {
        StackTraceElement[] frames = error.getStackTrace();
        int length = frames.length;
        while (length > 0 && isOurs(frames[length - 1])) {
            length--;
        }
        error.setStackTrace(Arrays.copyOf(frames, length));
        return error;
    }

    /** Whether it belongs to the JDK, the recorder or the expression, and not to the program. */
    static boolean isOurs(StackTraceElement frame) {
        return frame.getModuleName() != null || frame.getClassName().startsWith("hanoitrace.") || frame.getMethodName().contains("$evaluate");
    }
}
