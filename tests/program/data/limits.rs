//! Data that is large, deep or endless.

use serde_json::Value;

use super::Saved;
use crate::languages::FILES;
use crate::source::Source;

/// Each walks three nodes into a ring of 10,000, and then makes 2,100 more calls.
const RINGS: [&str; 4] = [
    "
    class Node: pass
    first = last = Node()
    for key in range(10000):
        last.key, last.next = key, Node() if key < 9999 else first
        last = last.next
    def walk(node, n): return n and walk(node.next, n - 1)
    def leaf(n): return n and leaf(n - 1)
    def main(ring):
        walk(ring, 3)
        for _ in range(1050): leaf(1)
    ring = [first]
    del first, last
    main(globals().pop('ring').pop())",
    "
    class Main {
        int key; Main next;
        static int walk(Main node, int n) { return n == 0 ? 0 : walk(node.next, n - 1); }
        static int leaf(int n) { return n == 0 ? 0 : leaf(n - 1); }
        static Main ring() {
            Main first = new Main(), last = first;
            for (int key = 0; key < 10000; key++) { last.key = key; last = last.next = key < 9999 ? new Main() : first; }
            return first;
        }
        public static void main(String[] a) { walk(ring(), 3); for (int i = 0; i < 1050; i++) leaf(1); }
    }",
    RING_IN_C,
    RING_IN_C,
];
const RING_IN_C: &str = "
    #include <stdlib.h>
    struct node { int key; struct node *next; };
    int walk(struct node *node, int n) { return n ? walk(node->next, n - 1) : 0; }
    int leaf(int n) { return n ? leaf(n - 1) : 0; }
    struct node *made(void) { return (struct node *)malloc(sizeof(struct node)); }
    struct node *ring(void) {
        struct node *first = made(), *last = first;
        for (int key = 0; key < 10000; key++) { last->key = key; last = last->next = key < 9999 ? made() : first; }
        return first;
    }
    int main(void) { walk(ring(), 3); for (int i = 0; i < 1050; i++) leaf(1); }";

#[test]
#[ignore = "needs Python, a JDK, cc and c++"]
fn past_either_limit_the_view_says_so() {
    for (file, text) in FILES.into_iter().zip(RINGS) {
        let saved = Saved::of(Source::new(file, text));
        let stack = saved.stack("--at-call 4");
        let (mut node, mut keys) =
            (super::object(&stack["frames"][3]["variables"]["node"], &stack), Vec::new());
        while node["cut"].is_null() {
            keys.push(node["fields"]["key"].as_str().unwrap().parse::<u32>().unwrap());
            node = super::object(&node["fields"]["next"], &stack);
        }
        assert_eq!(keys, (3..1003).collect::<Vec<_>>(), "{file}");
        assert!(
            saved.0.run("stack run.jsonl --at-call 4").stdout.contains("only the part nearest")
        );

        assert_eq!(saved.stack("--at-return 2047")["frames"][0]["variables"]["n"], "1", "{file}");
        let late = saved.stack("--at-call 2104");
        assert_eq!(
            (&late["frames"][1]["variables"], &late["frames"][1]["args"]["n"]),
            (&Value::Null, &"0".into())
        );
        assert!(
            saved
                .0
                .run("stack run.jsonl --at-call 2104")
                .stdout
                .contains("Variables are not recorded")
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn python_helpers_do_not_use_up_the_room_for_data() {
    let saved = Saved::python(
        "
        big = list(range(1_000_000))
        def helper(n): return n
        def down(xs, n): return n and down(xs, n - 1)
        for n in range(20_000): helper(n)
        down(big, 1)",
    );
    let list = &saved.stack("--at-call 2")["objects"]["1"];
    assert_eq!((&list["length"], &list["cut"]), (&1_000_000.into(), &true.into()));
    assert_eq!(list["items"].as_array().unwrap().len(), 2_000);
}

#[test]
#[ignore = "needs Python"]
fn python_time_spent_on_data_does_not_count_toward_the_timeout() {
    let source = Source::python(
        "
        class Node:
            def __init__(self, next): self.key, self.next = 1.5, next
        chain = None
        for _ in range(1000): chain = Node(chain)
        def length(node): return 0 if node is None else 1 + length(node.next)
        for _ in range(500): chain = chain.next
        for _ in range(2): print(length(chain))",
    );
    let run = source.run("FILE --timeout 2");
    assert_eq!(run.status, 0, "{}", run.stdout);
}
