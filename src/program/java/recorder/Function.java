package hanoitrace;

import java.util.Arrays;
import java.util.List;

/** A method or a constructor of the user's. */
final class Function {
    final int number;
    final String name;
    final boolean isMethod;
    final boolean isChosen;
    /** Those of its receiver and its parameters, with spaces between them. */
    final String parameters;
    /** The words in its body that may name static fields. */
    final List<String> names;
    final boolean namesItself;
    boolean recurses;
    boolean isQuiet;
    long starts;
    /** Those that have been counted toward the number of the root. */
    long numberedStarts;
    /** Its frames, in all threads. */
    int running;

    /** The definition is the fields of its record, as docs/recorders.md lists them. */
    Function(int number, String definition, String names, List<String> chosen) {
        List<String> fields = Arrays.asList(definition.split("\t"));
        this.number = number;
        this.names = Arrays.asList(names.split(" "));
        name = fields.get(1);
        isMethod = fields.get(0).equals("method");
        isChosen = chosen.contains(name);
        isQuiet = !chosen.get(0).isEmpty() && !isChosen;
        namesItself = this.names.contains(name);
        parameters = String.join(" ", fields.subList(4, fields.size()));
    }

    boolean mayBeShown() { return recurses || isChosen || namesItself; }
}
