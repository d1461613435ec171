import java.util.List;

public class Folder extends Entry {
    private final List<Entry> contents;

    public Folder(String name, Entry... contents) {
        super(name + "/");
        this.contents = List.of(contents);
    }

    @Override
    public long size() {
        return contents.stream().mapToLong(Entry::size).sum();
    }

    @Override
    public void print(String indent) {
        super.print(indent);
        contents.forEach(e -> e.print(indent + "  "));
    }
}
