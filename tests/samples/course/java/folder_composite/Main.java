public class Main {
    public static void main(String[] args) {
        Entry home = new Folder("home",
                new Document("todo.txt", 120),
                new Folder("labs",
                        new Folder("week1", new Document("Hello.java", 310)),
                        new Folder("week2"),
                        new Document("marks.csv", 95)),
                new Document("photo.png", 20480));
        home.print("");
    }
}
