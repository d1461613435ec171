//! When two calls are the same.

use super::Saved;
use crate::source::Source;

fn merged_nodes(saved: &Saved) -> usize {
    saved.0.run("run.jsonl --merged -f dot").stdout.matches('×').count()
}

#[test]
fn python_containers_count_by_all_their_contents_and_objects_by_identity() {
    let calls_of = |arguments: &str| {
        let saved = Saved::fixture(&format!("python/same_{arguments}"));
        (saved.summary().split(", ").nth(1).unwrap().to_string(), merged_nodes(&saved))
    };
    let different = |count: usize| (format!("{count} of them different"), count);
    assert_eq!(calls_of("nested_lists"), different(4));
    assert_eq!(calls_of("long_strings"), different(4));
    assert_eq!(calls_of("equal_objects"), different(4));
    assert_eq!(calls_of("changed_object"), different(4));
    assert_eq!(calls_of("frozen_pairs"), different(4));
    assert_eq!(calls_of("library_object"), ("stack depth 2".into(), 4));
    assert_eq!(calls_of("huge_lists"), ("stack depth 2".into(), 4));
}

#[test]
fn what_an_argument_points_to_must_not_have_changed() {
    for name in ["c/jar", "java/jar"] {
        let saved = Saved::fixture(name);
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
fn the_merged_graph_names_changing_data_and_says_why_calls_are_apart() {
    let saved = Saved::fixture("python/fill_row");
    let graph = saved.0.run("run.jsonl --merged -f dot").stdout;
    assert!(graph.contains("fill(row, 0) → 3") && graph.contains("fill(row, 0) → 0"), "{graph}");
    assert!(graph.contains("only if row has not changed") && !graph.contains("end differently"));
    let graph = saved.0.run("run.jsonl --merged --hide row -f dot").stdout;
    assert!(!graph.contains("×2") && graph.contains("may end differently"), "{graph}");

    // Here only the data tells the calls apart.
    let saved = Saved::fixture("python/drain");
    assert!(saved.0.run("run.jsonl --merged -f dot").stdout.contains("drain([])"));
}

#[test]
fn a_call_is_never_the_same_as_one_around_it_that_returns() {
    let saved = Saved::fixture("python/visits_a_graph");
    assert_eq!((&*saved.summary(), merged_nodes(&saved)), ("9 calls, stack depth 5", 9));
}

#[test]
fn iterators_are_told_apart_by_where_they_point() {
    let lines = Saved::fixture("cpp/iterators").lines("");
    let numbers =
        |line: &String| line.split('#').skip(1).map(|after| &after[..1]).collect::<String>();
    assert_eq!(lines[..5].iter().map(numbers).collect::<Vec<_>>(), ["12", "13", "32", "34", "42"]);
}
