//! A label shows what sets its call apart.

use super::Saved;
use crate::source::Source;
use crate::support::svg_texts;

pub(super) const SORT: &str = "
    def sort(a, lo, hi):
        if hi - lo > 1:
            mid = (lo + hi) // 2
            sort(a, lo, mid)
            sort(a, mid, hi)
            a[lo:hi] = sorted(a[lo:hi])
    ";

#[test]
#[ignore = "needs Python"]
fn python_ranges_are_shown_before_and_after() {
    let saved = Saved::python(&format!("{SORT}sort([7, 3, 1, 9], 0, 4)"));
    let expected = [
        "a = [7, 3, 1, 9]",
        "sort(a, 0, 4)  [7 3 1 9] becomes [1 3 7 9]",
        "sort(a, 0, 2)  [7 3] becomes [3 7]",
        "sort(a, 0, 1)  [7]",
        "sort(a, 1, 2)  [3]",
        "sort(a, 2, 4)  [1 9]",
    ];
    assert_eq!(saved.lines("")[..6], expected);
    assert_eq!(saved.lines("--root 2")[1], expected[2]);
    assert!(saved.text("run.jsonl -f dot").contains(r"7  3\n3  7"));
    let long = Saved::python(&format!("{SORT}sort(list(range(999, 899, -1)), 0, 100)"));
    assert!(long.text("run.jsonl").lines().all(|line| line.chars().count() <= 100));
}

#[test]
#[ignore = "needs Python"]
fn python_keys_and_counters_are_not_taken_for_the_end_of_a_range() {
    let searched = |parameters: &str, key: i32, items: &str| {
        let saved = Saved::python(&format!(
            "
            def search(a, {parameters}):
                middle = (lo + hi) // 2
                if a[middle] != key:
                    lo, hi = (lo, middle - 1) if key < a[middle] else (middle + 1, hi)
                    depth += 1
                    search(a, {parameters})
            search({items}, key={key}, lo=0, hi=4, depth=0)"
        ));
        let lines = saved.lines("");
        lines[1..4].iter().map(|it| it.rsplit("  ").next().unwrap().to_string()).collect::<Vec<_>>()
    };
    for parameters in ["key, lo, hi, depth", "depth, lo, hi, key", "depth, key, lo, hi"] {
        for key in [0, 4, 5] {
            let expected =
                [format!("[-1 {key} 6 8 10]"), format!("[-1 {key}]"), format!("[{key}]")];
            assert_eq!(searched(parameters, key, &format!("[-1, {key}, 6, 8, 10]")), expected);
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn python_pairs_that_break_a_rule_are_no_range() {
    for (body, call) in
        [("pass", "f(a, 0, 2)"), ("a[0] += 1", "f(a, 0, 3)"), ("hi += lo", "f(a, 0, 3)")]
    {
        let saved = Saved::python(&format!(
            "
            def f(a, lo, hi):
                {body}
                if lo < 3: f(a, lo + 1, hi)
            a = [5, 6, 7, 8]
            {call}"
        ));
        assert!(!saved.picture("--at-call 2").contains('▲'), "{body}");
    }
}

#[test]
#[ignore = "needs Python"]
fn python_choices_and_effects_are_told_apart() {
    let queens = Saved::python(
        "
        def place(board, row):
            for col in range(3 if row < 2 else 0):
                board[row][col] = 1
                place(board, row + 1)
                board[row][col] = 0
        place([[0] * 3 for _ in range(3)], 0)",
    );
    assert_eq!(
        queens.lines("")[2..5],
        [
            "place(board, 1)  (after board[0][0] = 1)",
            "place(board, 2)  (after board[1][0] = 1)",
            "place(board, 2)  (after board[1][1] = 1)"
        ]
    );
    let boxes = queens.text("run.jsonl -f svg");
    assert_eq!(
        [r#"class="changed""#, r#"class="filled""#].map(|it| boxes.matches(it).count()),
        [12, 9]
    );
    assert!(queens.text("run.jsonl -f dot").contains("board[1][2] = 1"));
    assert_eq!(
        Saved::example("maze.py").lines("")[3],
        "solve(maze, 0, 1) → False  (sets maze[0][1] = '*')"
    );

    let path = Saved::python(
        "
        def walk(path):
            for step in 'ab' * (len(path) < 2):
                path.append(step); walk(path); path.pop()
        walk([])",
    );
    assert_eq!(path.lines("")[..3], ["walk([])", "walk(['a'])", "walk(['a', 'a'])"]);
}

#[test]
#[ignore = "needs Python"]
fn python_hits_of_a_memo_are_seen_before() {
    let program = "
        def fib(n, memo=None):
            memo = {} if memo is None else memo
            if n > 1 and n not in memo: memo[n] = fib(n - 1, memo) + fib(n - 2, memo)
            return memo.get(n, n)
        fib(5)";
    for (saved, memo) in [(Saved::example("memo.py"), ""), (Saved::python(program), ", memo")] {
        let seen: Vec<String> =
            saved.lines("").into_iter().filter(|line| line.contains("seen")).collect();
        assert_eq!(
            seen,
            [format!("fib(2{memo}) → 1 (seen before)"), format!("fib(3{memo}) → 2 (seen before)")]
        );
    }
    assert!(!Saved::example("fib.py").text("run.jsonl").contains("seen"));
}

#[test]
#[ignore = "needs Python"]
fn python_values_keep_what_differs_and_floats_are_rounded_only_in_pictures() {
    let saved = Saved::python(
        "
        def f(xs, x):
            if xs[-1] < 2: f(xs[:-1] + [xs[-1] + 1], (x + 2 / x) / 2)
        f([100] * 30 + [0], 1.5)",
    );
    let texts = svg_texts(&saved.text("run.jsonl -f svg")).join(" ");
    assert!(
        texts.contains("[100, …, 1], 1.417…") && texts.contains("[100, …, 2], 1.414…"),
        "{texts}"
    );
    assert!(saved.text("run.jsonl").contains("1.4166666666666665"));
}

#[test]
#[ignore = "needs Python"]
fn python_nodes_go_by_their_links_where_they_look_alike() {
    let saved = Saved::python(
        "
        class Trie:
            def __init__(self): self.children = {}
        def add(node, word):
            if word: add(node.children.setdefault(word[0], Trie()), word[1:])
        add(Trie(), 'ab')",
    );
    assert!(
        saved.lines("").contains(&"add(node.children['b'], '')".into()),
        "{:?}",
        saved.lines("")
    );
}

#[test]
#[ignore = "needs a C compiler"]
fn c_effects_on_nodes_can_be_read_in_order() {
    let saved = Saved::example("reverse.c");
    assert!(
        saved.lines("")[0].ends_with("(sets head.next.next = head, head.next = NULL)"),
        "{:?}",
        saved.lines("")
    );
}

#[test]
#[ignore = "needs a C compiler"]
fn c_pointers_to_links_stand_for_their_nodes() {
    let saved = Saved::of(Source::new(
        "main.c",
        "#include <stdlib.h>
        typedef struct Node { int key; struct Node *next; } Node;
        void append(Node **link, int key) {
            if (*link) { append(&(*link)->next, key); return; }
            *link = calloc(1, sizeof(Node));
            (*link)->key = key;
        }
        int main(void) { Node *head = NULL; append(&head, 1); append(&head, 2); return 0; }",
    ));
    let lines = saved.lines("");
    assert!(lines[0].contains("(sets *link = Node(key=1))"), "{lines:?}");
    assert!(lines[2].ends_with("(sets Node(key=1).next = Node(key=2))"), "{lines:?}");
    let stack = saved.text("stack run.jsonl --at-return 3");
    assert!(stack.contains("link = &Node(key=2)") && stack.contains("*link"), "{stack}");
}

#[test]
#[ignore = "needs Python"]
fn python_helpers_show_the_range_that_they_are_handed() {
    let source = Source::python(
        "def merge(row, start, middle, end): row[start:end] = sorted(row[start:end])
def sort(a, lo, hi):
    if hi - lo > 1:
        mid = (lo + hi) // 2
        sort(a, lo, mid)
        sort(a, mid, hi)
        merge(a, lo, mid, hi)
sort([7, 3, 1, 9], 0, 4)",
    );
    let text = source.run("FILE --function sort,merge").stdout;
    assert!(text.contains("merge(row, 0, 2, 4)  [3 7 1 9] becomes [1 3 7 9]"), "{text}");
    assert_eq!(text.matches(" = [").count(), 1, "{text}");
}

#[test]
#[ignore = "needs Python"]
fn python_data_of_a_later_root_call_is_not_dated_to_the_start() {
    let source = Source::python(
        "def count(n, seen):
    seen[n] = seen.get(n, 0) + 1
    if n: count(n - 1, seen)
seen = {}
count(1, seen)
count(2, seen)",
    );
    let picture = source.run("FILE -f svg").stdout;
    assert!(picture.contains("At the start, seen = {}"), "{picture}");
    assert!(picture.contains("As count(2, seen) starts, seen = {1: 1, 0: 1}"), "{picture}");
    let stack = source.run("stack FILE --at-call 2").stdout;
    assert!(stack.contains("return (tail call)") && !stack.contains('▢'), "{stack}");
}
