public class Document extends Entry {
    private final int bytes;

    public Document(String name, int bytes) {
        super(name);
        this.bytes = bytes;
    }

    @Override
    public long size() {
        return bytes;
    }
}
