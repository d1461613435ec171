package hanoitrace;

import java.util.Arrays;
import java.util.List;

/** A call that has not ended. */
final class Frame {
    static final Object[] NO_VALUES = {};

    final Function function;
    final Frame caller;
    /** This frame, or else the nearest below it that is logged. */
    Frame lastLogged;
    /** Among the logged frames. */
    int depth;
    int line;
    /** The record that is written once any finally block has run. */
    String ending;
    /** What it is about to return. */
    Object result;

    boolean hasLines;
    /** Whether it, or a frame below it, is of a function that may be shown. */
    boolean isInsideShown;
    /** The line and the column of its last step. */
    int stepLine;
    int stepColumn;

    /** Whether its start and its end are steps with data. */
    boolean hasData;
    /** Its variables as its last statement began. The names have spaces between them. */
    String names = "";
    Object[] values = NO_VALUES;
    /** Whether those are logged, and it has waited ever since. */
    boolean isReported;
    /** The objects among them, and the next frame below that holds others. */
    List<Object> held = List.of();
    Frame nextHolder;

    Frame(Function function, Frame caller) {
        this.function = function;
        this.caller = caller;
        lastLogged = loggedCaller();
    }

    void addResultToVariables() {
        if (result != null) {
            String[] given = Arrays.copyOf(names.split(" "), values.length + 1);
            given[values.length] = "return";
            names = String.join(" ", given);
            values = Arrays.copyOf(values, given.length);
            values[given.length - 1] = result;
        }
    }

    boolean isLogged() { return lastLogged == this; }

    Frame loggedCaller() { return caller == null ? null : caller.lastLogged; }
}
