package hanoitrace;

import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import javax.tools.*;

/**
 * Compiles a program as `javac` would, or else as `java X.java` would, with the recording calls in it.
 *
 * <p>It writes its report to a file, since the JVM prints its own warnings on standard output.
 * java/report.rs reads that report.
 */
public final class Builder {
    private final DiagnosticCollector<JavaFileObject> decodingErrors = new DiagnosticCollector<>();
    private final StandardJavaFileManager files = ToolProvider.getSystemJavaCompiler().getStandardFileManager(decodingErrors, null, null);
    private final Map<Path, Source> sources = new HashMap<>();
    private final Map<String, String> notes = new LinkedHashMap<>();
    private final StringBuilder report = new StringBuilder();
    private final Path program;
    private final Path root;
    private final List<Path> classPath = new ArrayList<>();
    private final List<String> expressions;
    /** Each statement to count, as docs/recorders.md describes it. */
    private final List<String> work;
    private final MainClass mainClass;
    private final boolean traces;
    private final boolean hasLines;
    /** Whether the copies have code that could recurse with no record of it. */
    private boolean missesCalls;

    /** Takes the program, the scratch folder, the class path, and `plain`, `traced` or `lines`. */
    public static void main(String[] arguments) throws IOException {
        Builder builder = new Builder(arguments);
        builder.build();
        Files.write(Path.of(arguments[1], "report"), builder.report.toString().getBytes(StandardCharsets.UTF_8));
    }

    private Builder(String[] arguments) throws IOException {
        program = Path.of(arguments[0]).toAbsolutePath().normalize();
        String given = Files.readString(Path.of(arguments[1], "expressions"));
        expressions = given.isEmpty() ? List.of() : List.of(given.split("\0"));
        for (String entry : arguments[2].split(File.pathSeparator)) {
            classPath.add(Path.of(entry));
        }
        work = Files.readAllLines(Path.of(arguments[1], "work"));
        traces = !arguments[3].equals("plain");
        hasLines = arguments[3].equals("lines");
        files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(Path.of(arguments[1], "classes")));
        root = source(program).root();
        mainClass = new MainClass(source(program), expressions);
    }

    private void build() throws IOException {
        Compilation refused = null;
        for (boolean seesNeighbours : new boolean[] {true, false}) {
            setPaths(seesNeighbours);
            List<Path> named = new ArrayList<>(List.of(program));
            Compilation copies = compileCopies(named);
            while (seesNeighbours && named.addAll(filesThatDeclare(missingClasses(copies), copies))) {
                copies = compileCopies(named);
            }
            boolean isDecoded = Source.errorsAmong(decodingErrors).isEmpty();
            Compilation originals = copies.errors.isEmpty() && isDecoded ? copies : new Compilation(files, named, file -> source(file).text);
            // A compact file with no main method is whole only with the one that -e brings.
            originals.errors.removeIf(error -> !expressions.isEmpty() && error.getCode().contains("does.not.have.main.method"));
            if (originals.errors.isEmpty() && isDecoded) {
                finish(named, copies);
                return;
            }
            refused = refused == null ? originals : refused;
        }
        reportRefusal(refused);
    }

    private void setPaths(boolean seesNeighbours) throws IOException {
        List<Path> forClasses = new ArrayList<>(classPath);
        List<Path> forSources = new ArrayList<>();
        if (seesNeighbours) {
            forClasses.add(1, root);
            forSources.addAll(forClasses);
            forSources.removeIf(entry -> !Files.isDirectory(entry));
        }
        files.setLocationFromPaths(StandardLocation.CLASS_PATH, forClasses);
        files.setLocationFromPaths(StandardLocation.SOURCE_PATH, forSources);
    }

    private Source source(Path path) throws IOException {
        if (!sources.containsKey(path)) {
            String name = path.getRoot().equals(program.getRoot()) ? program.getParent().relativize(path).toString() : path.toString();
            sources.put(path, new Source(path, name, files.getJavaFileObjects(path).iterator().next(), files));
            sources.get(path).hasLines = hasLines;
            for (String statement : work) {
                String[] fields = statement.split("\t", 4);
                if (Files.isSameFile(path, Path.of(fields[3]))) {
                    sources.get(path).workLines.add(Long.valueOf(fields[0]));
                }
            }
        }
        return sources.get(path);
    }

    private Compilation compileCopies(List<Path> named) {
        notes.clear();
        missesCalls = false;
        return new Compilation(files, named, new Compilation.Copier() {
            @Override public String copy(Path file) throws IOException { return copyOf(source(file)); }
        });
    }

    private String copyOf(Source source) {
        Edits edits = new Edits();
        boolean isMain = source.path.equals(program);
        source.countedLines.clear();
        if (source.isLeftAlone) {
            notes.put(source.name + " cannot be traced, since our copy of it does not compile", Instrumenter.UNTRACED);
        } else if (traces && source.parses && source.path.startsWith(root)) {
            if (isMain) {
                mainClass.startRecorderFirst(edits);
            }
            Instrumenter instrumenter = new Instrumenter(source, edits);
            instrumenter.scan(source.unit, null);
            notes.putAll(instrumenter.notes);
            missesCalls |= instrumenter.missesCalls;
        }
        if (isMain && source.parses) {
            mainClass.addExpressions(expressions, edits);
        }
        return edits.appliedTo(source.text);
    }

    /** The names that the compiler could not find, or found only as class files that were left about. */
    private Set<String> missingClasses(Compilation compilation) throws IOException {
        Set<String> names = new TreeSet<>();
        for (Diagnostic<? extends JavaFileObject> error : compilation.errors) {
            String text = compilation.texts.get(Compilation.fileOf(error));
            if (text != null && error.getCode().matches("compiler\\.err\\.(cant\\.resolve|doesnt\\.exist).*")) {
                names.addAll(List.of(text.substring((int) error.getStartPosition(), (int) error.getEndPosition()).split("\\P{javaJavaIdentifierPart}+")));
            }
        }
        Set<Path> classFiles = neighbours(compilation, ".class");
        Set<String> used = classFiles.isEmpty() ? Set.of() : namesIn(compilation);
        for (Path classFile : classFiles) {
            String name = classFile.getFileName().toString().replace(".class", "");
            if (used.contains(name)) {
                names.add(name);
            }
        }
        for (Path file : compilation.texts.keySet()) {
            Source source = source(file);
            for (String name : List.copyOf(names)) {
                if (source.declares(name)) {
                    names.remove(name);
                }
            }
        }
        return names;
    }

    private Set<String> namesIn(Compilation compilation) throws IOException {
        Set<String> names = Source.namesIn(source(program).expressions(expressions).unit);
        for (Path file : compilation.texts.keySet()) {
            names.addAll(Source.namesIn(source(file).unit));
        }
        return names;
    }

    /** `javac *.java` finds a class in a file of another name. A name that two files declare is ambiguous. */
    private Set<Path> filesThatDeclare(Set<String> names, Compilation compilation) throws IOException {
        Set<Path> found = new TreeSet<>();
        for (String name : names) {
            List<Path> declaring = new ArrayList<>();
            for (Path file : neighbours(compilation, ".java")) {
                // A file without these letters is not parsed, so its being undecodable does no harm.
                boolean mayDeclare = new String(Files.readAllBytes(file), Charset.defaultCharset()).contains(name);
                if (mayDeclare && !compilation.texts.containsKey(file) && source(file).declares(name)) {
                    declaring.add(file);
                }
            }
            if (declaring.size() == 1) {
                found.addAll(declaring);
            } else if (declaring.size() > 1) {
                line("ambiguous", name, source(declaring.get(0)).name, source(declaring.get(1)).name);
            }
        }
        return found;
    }

    /** The files with this ending in the folders of those that were compiled. */
    private Set<Path> neighbours(Compilation compilation, String ending) throws IOException {
        Set<Path> folders = new HashSet<>();
        for (Path file : compilation.texts.keySet()) {
            folders.add(file.startsWith(root) ? file.getParent() : root);
        }
        Set<Path> found = new TreeSet<>();
        for (Path folder : folders) {
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
                for (Path entry : entries) {
                    if (entry.toString().endsWith(ending) && Files.isRegularFile(entry)) {
                        found.add(entry);
                    }
                }
            }
        }
        return found;
    }

    /** The originals compile, so an error that is left lies in an expression or in our own code. */
    private void finish(List<Path> named, Compilation firstCopies) throws IOException {
        Compilation copies = firstCopies;
        while (!copies.errors.isEmpty()) {
            Diagnostic<? extends JavaFileObject> error = copies.errors.get(0);
            Path file = Compilation.fileOf(error);
            boolean isInExpressions = program.equals(file) && MainClass.isInExpressions(copies.texts.get(file), error.getPosition());
            if (isInExpressions && !mainClass.hasReceiver && error.getCode().contains("non-static")) {
                if (!mainClass.hasPlainConstructor()) {
                    line("no-receiver", mainClass.binaryName());
                    return;
                }
                mainClass.hasReceiver = true;
            } else if (isInExpressions || file == null || !source(file).leaveAlone(error.getLineNumber())) {
                line(expressions.isEmpty() ? "fault" : "expression", error.getMessage(Locale.ROOT));
                return;
            }
            copies = compileCopies(named);
        }
        if (expressions.isEmpty() ? !mainClass.hasMain() : !mainClass.exists()) {
            line("no-main");
            return;
        }
        line("main", mainClass.binaryName(), root.toString());
        for (Path file : copies.texts.keySet()) {
            line("used", file.toString());
            for (long counted : source(file).countedLines) {
                line("counted", file.toString(), Long.toString(counted));
            }
        }
        for (Map.Entry<String, String> note : notes.entrySet()) {
            line(note.getValue(), note.getKey());
        }
        if (missesCalls) {
            line("misses-calls");
        }
    }

    private void reportRefusal(Compilation compilation) {
        List<Diagnostic<? extends JavaFileObject>> errors = Source.errorsAmong(decodingErrors);
        if (!errors.isEmpty()) {
            line("undecodable", errors.get(0).getMessage(Locale.ROOT));
            return;
        }
        for (Diagnostic<? extends JavaFileObject> error : compilation.errors) {
            Path file = Compilation.fileOf(error);
            line("error", file == null ? "" : file.toString(), Long.toString(error.getLineNumber()), error.getMessage(Locale.ROOT), error.toString());
        }
    }

    /** A record of the report. Its fields may hold line ends, so other characters separate them. */
    private void line(String... fields) {
        report.append(String.join("\u001f", fields)).append('\u001e');
    }
}
