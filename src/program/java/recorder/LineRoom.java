package hanoitrace;

/** How many more lines may be logged, in all threads. docs/recorders.md gives the rules. */
final class LineRoom {
    private static final int LAST_ROOT = -1;

    private final int most;
    private final long root;
    /** Outside the functions that may be shown, and inside them. Each is -1 once the log has said that it is used up. */
    private final int[] left;
    private long numberedCalls;

    LineRoom(String[] settings) {
        most = Integer.parseInt(settings[0]);
        root = Long.parseLong(settings[1]);
        left = new int[] {most, most};
    }

    /** Takes each call as it starts. */
    synchronized boolean hasRoomFor(Frame frame) {
        Function function = frame.function;
        long earlier = numberedCalls;
        if (function.recurses || function.isChosen) {
            numberedCalls += function.starts - function.numberedStarts;
            function.numberedStarts = function.starts;
        }
        boolean mayBeLast = root == LAST_ROOT && function.running == 0 && function.mayBeShown();
        if (mayBeLast || earlier < root && root <= numberedCalls) {
            left[1] = most;
        }
        frame.isInsideShown = function.mayBeShown() || frame.caller != null && frame.caller.isInsideShown;
        return left[indexFor(frame)] >= 0 && (frame.isInsideShown || !function.name.equals("main"));
    }

    /** Says whether one more line may be logged. The first time that none may, it logs that. */
    synchronized boolean take(Frame frame, Log log, int thread) {
        int index = indexFor(frame);
        if (left[index] > 0 && !log.isAQuarterFull()) {
            left[index]--;
            return true;
        }
        if (left[index] >= 0) {
            left[index] = -1;
            log.write(thread, "line\t0");
        }
        return false;
    }

    private static int indexFor(Frame frame) { return frame.isInsideShown ? 1 : 0; }
}
