//! When two calls are the same.

use super::Saved;
use crate::source::Source;

fn merged_nodes(saved: &Saved) -> usize {
    saved.0.run("run.jsonl --merged -f dot").stdout.matches('×').count()
}

#[test]
#[ignore = "needs Python"]
fn python_containers_count_by_all_their_contents_and_objects_by_identity() {
    let calls_of = |arguments: &str| {
        let saved = Saved::python(&format!(
            "
            import dataclasses, random
            class Node:
                def __init__(self, value): self.value = value
            @dataclasses.dataclass(frozen=True)
            class Pair:
                value: int
                rest: object
            def changed(node): node.value.append([]); return node
            one, dice = Node([[]]), random.Random()
            def f(x, n=0):
                if n: f(x)
            f(0, 1)
            for make in {arguments}: f(make())"
        ));
        (saved.summary().split(", ").nth(1).unwrap().to_string(), merged_nodes(&saved))
    };
    let different = |count: usize| (format!("{count} of them different"), count);
    assert_eq!(calls_of("[lambda v=v: [[0] * 99, [v]] for v in (1, 2, 1)]"), different(4));
    assert_eq!(calls_of("[lambda v=v: 'a' * 500 + v for v in 'aba']"), different(4));
    assert_eq!(calls_of("[lambda: Node(1)] * 2"), different(4));
    assert_eq!(calls_of("lambda: one, lambda: one, lambda: changed(one)"), different(4));
    assert_eq!(calls_of("[lambda v=v: Pair(1, Pair(v, None)) for v in (1, 2, 1)]"), different(4));
    assert_eq!(calls_of("[lambda: dice] * 2"), ("stack depth 2".into(), 4));
    assert_eq!(calls_of("[lambda: [0] * 5000] * 2"), ("stack depth 2".into(), 4));
}

#[test]
#[ignore = "needs cc and a JDK"]
fn what_an_argument_points_to_must_not_have_changed() {
    let in_c = "
        struct jar { struct jar *self; int *sweets; };
        void eat(struct jar *j) { if (*j->sweets) { --*j->sweets; eat(j); } }
        int main(void) { int sweets = 3; struct jar j = {&j, &sweets}; eat(&j); eat(&j); }";
    let in_java = "
        class Main {
            Main self = this, inner; int sweets;
            static void eat(Main j) { if (j.inner.sweets > 0) { j.inner.sweets--; eat(j); } }
            public static void main(String[] a) { Main j = new Main(); j.inner = new Main(); j.inner.sweets = 3; eat(j); eat(j); }
        }";
    for (file, text) in [("main.c", in_c), ("Main.java", in_java)] {
        let saved = Saved::of(Source::new(file, text));
        assert_eq!(
            (&*saved.summary(), merged_nodes(&saved)),
            ("5 calls, 4 of them different, stack depth 4", 4)
        );
    }
}

#[test]
fn without_data_cut_texts_and_other_results_keep_calls_apart() {
    let recording = |calls: &[(&str, u32)]| {
        let call = |(text, value): &(&str, u32)| {
            format!(r#"{{"event":"call","function":"f","args":{{"x":"{text}"}}}}"#)
                + &format!("\n{{\"event\":\"return\",\"value\":{value}}}\n")
        };
        let saved = Saved(Source::new("run.jsonl", &calls.iter().map(call).collect::<String>()));
        (saved.summary(), merged_nodes(&saved))
    };
    assert_eq!(recording(&[("[1, …", 1), ("[1, …", 1)]), ("2 calls, stack depth 1".into(), 2));
    assert_eq!(
        recording(&[("[1, …", 1), ("[2, …", 1)]).0,
        "2 calls, 2 of them different, stack depth 1"
    );
    assert_eq!(
        recording(&[("a", 1), ("a", 2), ("a", 1)]),
        ("3 calls, 1 of them different, stack depth 1".into(), 2)
    );
}

#[test]
#[ignore = "needs Python"]
fn the_merged_graph_names_changing_data_and_says_why_calls_are_apart() {
    let saved = Saved::python(
        "
        def fill(row, i):
            if not 0 <= i < len(row) or row[i] != 'empty': return 0
            row[i] = 'full'
            return 1 + fill(row, i - 1) + fill(row, i + 1)
        fill(['empty'] * 3, 0)",
    );
    let graph = saved.0.run("run.jsonl --merged -f dot").stdout;
    assert!(graph.contains("fill(row, 0) → 3") && graph.contains("fill(row, 0) → 0"), "{graph}");
    assert!(graph.contains("only if row has not changed") && !graph.contains("end differently"));
    let graph = saved.0.run("run.jsonl --merged --hide row -f dot").stdout;
    assert!(graph.contains("5 of them different") && graph.contains("end differently"), "{graph}");

    // Here only the data tells the calls apart.
    let saved = Saved::python(
        "
        def drain(row):
            if row: row.pop(); drain(row)
        drain(['first', 'second', 'third'])",
    );
    assert!(saved.0.run("run.jsonl --merged -f dot").stdout.contains("drain([])"));
}
