//! What variables and objects hold.

use super::Saved;
use crate::source::Source;

#[test]
#[ignore = "needs Python"]
fn python_frames_share_a_list_and_siblings_do_not() {
    let program = "
        LIMIT, unused, calls = 3, [9], [0]
        def count(): calls[0] += 1
        def split(whole, part):
            count()
            if len(part) < LIMIT: return part
            size = len(split(whole, part[1:])) + len(split(whole, part[1:]))
            later = size
            return [later]
        split([0], [1, 2, 3])";
    for ending in ["", "\n        class Watched:\n            def __del__(self): pass"] {
        let saved = Saved::python(&format!("{program}{ending}"));
        let [first, second] =
            [2, 3].map(|call| saved.stack(&format!("--at-call {call}"))["frames"].clone());
        assert_eq!(first[0]["variables"], second[0]["variables"]);
        assert_eq!(first[0]["variables"]["whole"], first[1]["variables"]["whole"]);
        assert_ne!(first[1]["variables"]["part"], second[1]["variables"]["part"]);
        assert_eq!(
            saved.state("--at-return 1"),
            "later=4 part=[1, 2, 3] size=4 whole=[0] LIMIT=3 calls=[3]"
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn python_containers_closures_and_objects_of_libraries() {
    let saved = Saved::python(
        "
        import collections, random
        Point = collections.namedtuple('Point', 'x y')
        class Ring:
            made = 0
            def __init__(self): self.next = self
            def __eq__(self, other): raise SystemExit('our code ran')
        def outer():
            memo = collections.OrderedDict(a=1, b=2)
            def go(n, ring, dice, parts):
                memo.move_to_end('a')
                Ring.made += 1
                return n and go(0, ring, dice, parts)
            go(1, Ring(), random.Random(), ({3, 1}, collections.deque([Point(1, 2)])))
        outer()",
    );
    assert_eq!(
        saved.state("--at-call 2"),
        "dice=Random#1 n=0 parts=[[1, 3], [Point(x=1, y=2)]] ring=Ring(next=^) Ring.made=1 memo=['b': 2, 'a': 1]"
    );
}

#[test]
#[ignore = "needs Python with numpy"]
fn numpy_arrays_have_rows() {
    let saved = Saved::python(
        "
        import numpy
        def fill(grid, n):
            grid[n, 1] = 7
            return n and fill(grid, n - 1)
        fill(numpy.zeros((2, 2), dtype=int), 1)",
    );
    assert_eq!(saved.state("--at-call 2"), "grid=[[0, 0], [0, 7]] n=0");
}

#[test]
#[ignore = "needs a JDK"]
fn java_variables_appear_once_they_have_a_value() {
    let saved = Saved::of(Source::new(
        "Main.java",
        r#"
        import java.util.*;
        class Tally { static int calls, idle; }
        class Lazy { static { System.out.println("loaded"); } static int never = 1; }
        class Main {
            Main next = this;
            Optional<String> name = Optional.of("a");
            void walk(int n, List<Integer> path) {
                int early, late;
                Tally.calls++;
                if (n > 0) early = 1; else early = 2;
                for (int i = 0; i < n; i++) { path.add(i); walk(n - 1, path); }
                late = 5;
            }
            public static void main(String[] a) { new Main().walk(1, new ArrayList<>()); }
        }"#,
    ));
    assert_eq!(
        saved.stack("--at-call 2")["frames"][0]["variables"].to_string(),
        r#"{"early":"1","i":"0","n":"1","path":{"ref":2},"this":{"ref":1}}"#
    );
    assert_eq!(
        saved.state("--at-return 1"),
        r#"early=1 late=5 n=1 path=[0] this=Main(name=["a"], next=^) calls=2"#
    );
    assert_eq!(saved.json("run.jsonl")["output"], "");
}

#[test]
#[ignore = "needs cc"]
fn c_labels_say_nothing_false() {
    Source::new(
        "main.c",
        "
        typedef struct { int cell[2]; union { int whole; unsigned bits; }; int flag : 2; } Board;
        enum color { RED, BLUE = 4 };
        int twice(int n) { return 2 * n; }
        __int128 wide(Board b, const char *letters, float f, double d, enum color c, int (*op)(int)) {
            return c == RED ? wide(b, letters + 1, f + 1, d + 4e-16, BLUE, op) * 21 : 2432902008176640000;
        }
        int main(void) { char letters[2] = {'a', 'b'}; wide((Board){{1, 2}, {3}, 1}, letters, 16777214.f, 1, RED, twice); }",
    )
    .shows(
        r#"
        wide(b=Board(cell=[1, 2], whole=3, bits=3, flag=1), c=RED, d=1, f=16777214, letters="ab", op=twice) returned 51090942171709440000
          wide(b=Board(cell=[1, 2], whole=3, bits=3, flag=1), c=BLUE, d=1.0000000000000004, f=16777215, letters="b", op=twice) returned 2432902008176640000"#,
    );
}

#[test]
#[ignore = "needs c++"]
fn cpp_classes_smart_pointers_and_captures() {
    let saved = Saved::of(Source::new(
        "main.cpp",
        r#"
        #include <functional>
        #include <memory>
        #include <optional>
        #include <string>
        #include <vector>
        enum class Side { Left, Right };
        struct Keyed { int key = 1; };
        class Tree : Keyed {
            static inline int visits = 0;
          public:
            std::unique_ptr<Tree> left; std::shared_ptr<std::string> name; std::optional<Side> side;
            int depth(int &seen) const { visits++; seen++; return left ? 1 + left->depth(seen) : 0; }
        };
        int main(int count, char **) {
            Tree root; root.left = std::make_unique<Tree>(); root.side = Side::Right;
            root.name = std::make_shared<std::string>("top");
            int seen = 0, row[count + 1]; row[0] = row[1] = 6;
            root.depth(seen);
            std::vector<bool> taken(2);
            std::function<void(int *)> fill = [&](int *p) { taken[0] = true; if (p == row) fill(p + 1); };
            fill(row);
        }"#,
    ).with_variable("CXXFLAGS", "-std=c++17"));
    let leaf = "Tree(key=1, left=nullptr, name=nullptr, side=nullopt)";
    assert_eq!(
        saved.state("--at-return 1"),
        format!(r#"seen=2 this=Tree(key=1, left={leaf}, name=["top"], side=Right) visits=2"#)
    );
    assert_eq!(saved.stack("--at-return 2")["frames"][0]["variables"]["seen"], "1");
    assert_eq!(saved.state("--at-call 4"), "p=[6, 6]+1 row=[6, 6] taken=[true, false] visits=2");
}

#[test]
#[ignore = "needs Python"]
fn python_defaults_of_fields_are_no_shared_variables() {
    let saved = Saved::python(
        "
        from dataclasses import dataclass
        @dataclass
        class Node:
            STEP = 2
            key: int = 0
            rest: 'Node' = None
        def total(node): return node.key * node.STEP + total(node.rest) if node else 0
        total(Node(1, Node(2)))",
    );
    let stack = saved.text("stack run.jsonl");
    assert!(stack.contains("Node.STEP = 2"), "{stack}");
    assert!(!stack.contains("Node.rest") && !stack.contains("Node.key"), "{stack}");
}
