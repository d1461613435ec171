package hanoitrace;

/** All the calls that have the same functions on the stack. Counting needs no more than these. */
final class Tally {
    final Tally caller;
    private final int function;
    private Tally firstCallee;
    private Tally nextSibling;
    private long calls;
    long work;

    Tally(Tally caller, int function) {
        this.caller = caller;
        this.function = function;
    }

    /** Counts a call that is made from here, and gives its tally. */
    Tally count(int callee) {
        Tally found = firstCallee;
        while (found != null && found.function != callee) {
            found = found.nextSibling;
        }
        if (found == null) {
            found = new Tally(this, callee);
            found.nextSibling = firstCallee;
            firstCallee = found;
        }
        found.calls++;
        return found;
    }

    /** Logs all those below this one, and takes them apart. They may be too deep for recursion. */
    void write(Log log, int thread) {
        Tally current = this;
        while (current != this || firstCallee != null) {
            Tally callee = current.firstCallee;
            if (callee == null) {
                log.write(thread, "return\t0");
                current = current.caller;
            } else {
                log.write(thread, "tally\t" + callee.function + "\t" + callee.calls + "\t" + callee.work);
                current.firstCallee = callee.nextSibling;
                current = callee;
            }
        }
    }
}
