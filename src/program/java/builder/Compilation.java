package hanoitrace;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.*;

/**
 * One run of the compiler. The compiler itself finds the files that a program needs, and is handed
 * our copy of each as it asks for it.
 */
final class Compilation extends ForwardingJavaFileManager<StandardJavaFileManager> {
    /** Gives the text to compile in place of a file's own. */
    interface Copier { String copy(Path file) throws IOException; }

    /** The text of each file that the compiler has read. */
    final Map<Path, String> texts = new LinkedHashMap<>();
    final List<Diagnostic<? extends JavaFileObject>> errors;
    private final Copier copier;

    /** The first of the files is the program's own. */
    Compilation(StandardJavaFileManager files, List<Path> named, Copier copier) {
        super(files);
        this.copier = copier;
        List<JavaFileObject> units = new ArrayList<>();
        for (JavaFileObject file : files.getJavaFileObjects(named.toArray(new Path[0]))) {
            units.add(new Copy(file, units.isEmpty()));
        }
        DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
        // Without the last option, the first joined string would cost a twentieth of a second.
        List<String> options = List.of("-proc:none", "-Xprefer:source", "-XDstringConcat=inline");
        ToolProvider.getSystemJavaCompiler().getTask(null, this, found, options, null, units).call();
        errors = Source.errorsAmong(found);
    }

    /** Null if the error is in no file. */
    static Path fileOf(Diagnostic<? extends JavaFileObject> error) {
        return error.getSource() == null ? null : Path.of(error.getSource().getName());
    }

    @Override public Iterable<JavaFileObject> list(Location location, String name, Set<JavaFileObject.Kind> kinds, boolean recurses) throws IOException {
        Iterable<JavaFileObject> files = super.list(location, name, kinds, recurses);
        if (location != StandardLocation.SOURCE_PATH) {
            return files;
        }
        List<JavaFileObject> copies = new ArrayList<>();
        for (JavaFileObject file : files) {
            copies.add(new Copy(file, false));
        }
        return copies;
    }

    @Override public String inferBinaryName(Location location, JavaFileObject file) {
        return super.inferBinaryName(location, file instanceof Copy ? ((Copy) file).original() : file);
    }

    @Override public boolean isSameFile(FileObject one, FileObject other) {
        return one.toUri().equals(other.toUri());
    }

    /** Editors add a module-info.java to new projects, in which the recorder could not be seen. */
    @Override public JavaFileObject getJavaFileForInput(Location location, String name, JavaFileObject.Kind kind) throws IOException {
        return location == StandardLocation.SOURCE_PATH ? null : super.getJavaFileForInput(location, name, kind);
    }

    private final class Copy extends ForwardingJavaFileObject<JavaFileObject> {
        private final boolean isMain;

        Copy(JavaFileObject original, boolean isMain) {
            super(original);
            this.isMain = isMain;
        }

        JavaFileObject original() { return fileObject; }

        @Override public CharSequence getCharContent(boolean ignoresErrors) throws IOException {
            Path path = fileManager.asPath(fileObject);
            if (!texts.containsKey(path)) {
                texts.put(path, copier.copy(path));
            }
            return texts.get(path);
        }

        /** The compiler would not take `MAIN.JAVA` from Windows for a source. */
        @Override public Kind getKind() { return isMain ? Kind.SOURCE : super.getKind(); }

        /** `java X.java` takes a public class of any name. */
        @Override public boolean isNameCompatible(String simpleName, Kind kind) {
            return isMain ? !simpleName.endsWith("-info") : super.isNameCompatible(simpleName, kind);
        }
    }
}
