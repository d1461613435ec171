public abstract class Entry {
    protected final String name;

    protected Entry(String name) {
        this.name = name;
    }

    /** Returns the number of bytes in this entry and everything below it. */
    public abstract long size();

    public void print(String indent) {
        System.out.println(indent + this);
    }

    @Override
    public String toString() {
        return name + " [" + size() + "]";
    }
}
