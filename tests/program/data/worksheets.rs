//! Exercises on a program's data, and pages that are ready to print.

use super::Saved;
use crate::docs::between;
use crate::source::Source;
use crate::support::{succeed, tool};

/// Each result, and each value that it stores, is a number of nine digits.
const KEEPERS: [&str; 4] = [
    "python/keeps_results_in_memo",
    "python/keeps_results_in_list",
    "python/keeps_results_in_fields",
    "python/keeps_results_in_grid",
];

fn text_of_pdf(saved: &Saved, arguments: &str) -> String {
    saved.text(&format!("{arguments} -o sheet.pdf"));
    succeed(tool("pdftotext -layout sheet.pdf -").current_dir(saved.0.folder()))
}

/// `sheets_of` gives the texts of the sheets that a command makes.
fn assert_no_answer_is_in(sheets_of: impl Fn(&Saved, &str) -> Vec<String>) {
    for name in KEEPERS {
        let saved = Saved::fixture(name);
        let run = saved.json("run.jsonl");
        let answers: Vec<&str> = run["calls"]
            .as_array()
            .unwrap()
            .iter()
            .map(|call| call["value"].as_str().unwrap())
            .collect();
        for view in ["run.jsonl", "stack run.jsonl --at-return 2", "stack run.jsonl --at-return 1"]
        {
            for parts in ["results", "data", "results,data"] {
                let command = format!("{view} --blank {parts}");
                for sheet in sheets_of(&saved, &command) {
                    assert!(
                        !answers.iter().any(|answer| sheet.contains(answer)),
                        "{command}\n{sheet}"
                    );
                }
                let key = saved.text(&format!("{command} --answers"));
                assert!(answers.iter().any(|answer| key.contains(answer)), "{command}\n{key}");
            }
        }
    }
}

#[test]
fn no_sheet_holds_an_answer_in_any_format_of_text() {
    assert_no_answer_is_in(|saved, command| {
        let mut formats = vec!["text", "svg", "tikz"];
        if !command.starts_with("stack") {
            formats.extend(["dot", "mermaid"]);
        }
        formats.iter().map(|format| saved.text(&format!("{command} -f {format}"))).collect()
    });
}

#[test]
#[ignore = "needs poppler"]
fn no_printed_sheet_holds_an_answer() {
    assert_no_answer_is_in(|saved, command| {
        vec![text_of_pdf(saved, &format!("{command} --paper a4"))]
    });
}

#[test]
fn a_memo_is_given_once_and_then_named() {
    let saved = Saved::fixture("python/memo_with_an_entry");
    assert_eq!(
        saved.lines("--blank results")[..3],
        ["memo = {9: 9}", "f(1, memo) → ______", "f(0, memo) → ______"]
    );
    assert_eq!(
        saved.lines("--blank data --answers")[1..3],
        ["f(1, memo) → [10  ]  memo[1] = [10  ]", "f(0, memo) → [0   ]  memo[0] = [0   ]"]
    );
}

#[test]
fn a_generator_that_goes_on_gives_away_nothing() {
    let saved = Saved::fixture("python/counts_down");
    assert!(saved.text("run.jsonl --blank results --answers").contains("72000"));
    assert!(!saved.text("run.jsonl --blank results").contains("000"));
}

#[test]
fn a_blank_asks_for_the_value_as_the_call_returns() {
    let key = Saved::fixture("python/counts_moves").lines("--blank data --answers");
    assert_eq!(key[1..3], ["hanoi(2)  count = [3   ]", "hanoi(1)  count = [1   ]"]);
}

#[test]
fn a_row_is_asked_for_only_in_a_recursion_that_changes_it() {
    let sheet = Saved::fixture("python/sorts_then_sums").lines("--blank data");
    let asks = |name: &str| sheet.iter().any(|it| it.starts_with(name) && it.contains("___"));
    assert_eq!((asks("bubble"), asks("total")), (true, false), "{sheet:#?}");
}

#[test]
#[ignore = "needs Python and poppler"]
fn a_sheet_has_the_source_and_the_whole_input() {
    let numbers: Vec<String> = (1000..1150).map(|number: u32| number.to_string()).collect();
    let saved = Saved::of(Source::python(&format!(
        "def middle(lo, hi):\n    return (lo + hi) // 2\ndef next_week():\n    return 'secret'
def find(xs, x, lo, hi):\n    m = middle(lo, hi)\n    if xs[m] == x:\n        return m
    return find(xs, x, lo, m - 1) if x < xs[m] else find(xs, x, m + 1, hi)\nfind([{}], 1017, 0, 149)",
        numbers.join(", ")
    )));
    let sheet = text_of_pdf(&saved, "run.jsonl --blank results --paper letter");
    for expected in [
        "Fill in the gaps",
        "Name:",
        "def find(xs, x, lo, hi):",
        "return (lo + hi) // 2",
        "find(xs, 1017, 0, 149)",
    ] {
        assert!(sheet.contains(expected), "{expected}\n{sheet}");
    }
    assert!(
        numbers.iter().all(|number| sheet.contains(number))
            && !sheet.contains(['…'])
            && !sheet.contains("secret"),
        "{sheet}"
    );
}

#[test]
#[ignore = "needs poppler"]
fn a_sheet_and_its_key_fit_the_paper_alike_with_no_text_under_nine_points() {
    let cases = [
        ("fib.py", "run.jsonl --blank results"),
        ("MergeSort.java", "run.jsonl --blank data"),
        ("fib.py", "3 --blank moves"),
        ("fib.py", "stack 4 --blank calls"),
    ];
    for (example, command) in cases {
        let saved = Saved::example(example);
        let [sheet, key] = ["", "--answers"].map(|option| {
            saved.text(&format!("{command} --paper a4 {option} -o sheet.pdf"));
            succeed(tool("pdftohtml -xml -zoom 10 -stdout sheet.pdf").current_dir(saved.0.folder()))
        });
        let page = |xml: &str| between(xml, "<page ", ">").join("|");
        assert_eq!(page(&sheet), page(&key));
        let sides: Vec<f64> = ["height=\"", "width=\""]
            .iter()
            .map(|side| between(&page(&sheet), side, "\"")[0].parse().unwrap())
            .collect();
        let zoom = sides[0].max(sides[1]) / 842.0;
        assert!((sides[0].min(sides[1]) / zoom - 595.0).abs() < 1.0, "{sides:?}");
        let mut sizes =
            between(&key, " size=\"", "\"").into_iter().map(|size| size.parse::<f64>().unwrap());
        assert!(sizes.all(|size| (size + 0.5) / zoom >= 9.0), "{command}\n{key}");
        let heading = |xml: &str| {
            between(xml, "<text ", "</text>")
                .into_iter()
                .find(|it| it.contains("depth") || it.contains("frames"))
                .map(|it| between(it, "top=", " width")[0].to_string())
        };
        assert_eq!(heading(&sheet).unwrap(), heading(&key).unwrap());
    }
}

#[test]
fn a_sheet_that_cannot_fit_is_refused_with_what_helps() {
    let saved = Saved(Source::python(""));
    let refused = saved.0.run("6 --paper a4 --blank moves -o sheet.pdf");
    assert_eq!(refused.status, 2);
    assert!(
        refused.stderr.contains("does not fit on one page")
            && refused.stderr.contains("--max-depth 3"),
        "{}",
        refused.stderr
    );
    assert!(refused.stderr.contains("--compact"));
    let folded = saved
        .0
        .run(&format!("6 --paper a4 --max-depth 3 --call-text {} -o sheet.pdf", "W".repeat(60)));
    assert!(
        folded.stderr.contains("--max-depth 2") && !folded.stderr.contains("--max-depth 3"),
        "{}",
        folded.stderr
    );
    let compact = saved.0.run("8 --paper a4 --blank moves --compact -o sheet.pdf");
    assert!(compact.stderr.contains("does not fit") && !compact.stderr.contains("--compact"));
    assert_eq!(saved.0.run("6 --paper a4 --blank moves --max-depth 3 -o sheet.pdf").status, 0);
}

#[test]
fn a_blank_range_does_not_tell_the_arguments_of_a_blank_call() {
    let saved = Saved::fixture("python/merge_in_place");
    assert!(saved.text("run.jsonl --blank data").contains("a[2..3] = ___"));
    let sheet = saved.text("run.jsonl --blank calls,data");
    assert!(sheet.contains("its part of a = ___") && !sheet.contains(".."), "{sheet}");
}

#[test]
#[ignore = "needs Python and Poppler"]
fn long_calls_are_made_brief_before_a_sheet_is_refused() {
    let saved = Saved::python(
        "def count_the_subsets_of(numbers, index, remaining):
    if index == len(numbers): return int(remaining == 0)
    taken = count_the_subsets_of(numbers, index + 1, remaining - numbers[index])
    return taken + count_the_subsets_of(numbers, index + 1, remaining)
count_the_subsets_of([20, 30, 50], 0, 50)",
    );
    let sheet = text_of_pdf(&saved, "run.jsonl --blank results --paper a4");
    assert!(sheet.contains("shows index and remaining") && sheet.contains("3, -50"), "{sheet}");
}

#[test]
#[ignore = "needs a JDK and Poppler"]
fn a_sheet_lists_a_constructor_only_if_it_is_called() {
    let saved = Saved(Source::new(
        "Chain.java",
        "public class Chain {
    static class Node {
        Node next;
        Node(Node rest) { next = rest; }
    }
    static Node make(int n) { return n == 0 ? null : new Node(make(n - 1)); }
    static int size(Node head) { return head == null ? 0 : 1 + size(head.next); }
    public static void main(String[] args) { size(make(2)); }
}",
    ));
    let sheet = |name: &str| text_of_pdf(&saved, &format!("FILE --function {name} --paper a4"));
    assert!(sheet("make").contains("next = rest") && !sheet("size").contains("next = rest"));
}

#[test]
#[ignore = "needs Python and poppler"]
fn a_sheet_draws_a_grid_unless_that_would_shorten_it() {
    let sheet = |corner: &str| {
        let saved = Saved::python(&format!(
            "
            def diagonal(grid, i):
                return grid[i][i] + diagonal(grid, i + 1) if i < 3 else 0
            diagonal([[11, 12, {corner}], [21, 22, 23], [31, 32, 33]], 0)"
        ));
        text_of_pdf(&saved, "run.jsonl --blank results --paper a4")
    };
    let drawn = sheet("13");
    let cells = ["11", "12", "13", "21", "22", "23", "31", "32", "33"];
    assert!(!drawn.contains("[[") && cells.iter().all(|it| drawn.contains(it)), "{drawn}");
    let long = "1234567890".repeat(3);
    assert!(sheet(&long).contains(&long));
}

#[test]
fn a_change_under_a_key_that_is_not_ascii_is_asked_for() {
    let key = Saved::fixture("python/values").text("run.jsonl --blank data --answers");
    assert!(key.contains(r#"ages['a#…"z'] = [2 "#), "{key}");
}

#[test]
fn a_printed_line_gives_no_blank_away() {
    let saved = Saved::fixture("python/prints_results");
    let printed = |options: &str| -> Vec<String> {
        let lines = saved.lines(options);
        let printed = lines.iter().filter_map(|line| line.strip_prefix("prints: "));
        printed.map(|line| line.replace('_', "")).collect()
    };
    let sheet = printed("--blank results");
    // The results of the two inner calls equal their arguments.
    assert_eq!(sheet[..6], ["enter 2", "enter 1", "enter 0", "", "", "total(2) is "]);
    assert_eq!(sheet[6..], ["now", "done", "", "done", "", "done"]);
    assert_eq!(printed("--blank calls")[3..6], [" is 0", " is 1", "total(2) is 3"]);
    assert!(saved.text("run.jsonl --blank results --answers").contains("[now 8 7 "));
}

#[test]
fn a_printed_memo_gives_no_result_away() {
    let sheet = Saved::fixture("python/prints_its_memo").text("run.jsonl --blank results");
    assert_eq!((sheet.matches("prints: enter").count(), sheet.matches("known").count()), (5, 0));
}

#[test]
fn a_result_is_blank_wherever_it_stands_or_nowhere() {
    let saved = Saved::example("memo.py");
    for seed in 0..12 {
        let lines = saved.lines(&format!("--blank results,data --blank-share 0.5 --seed {seed}"));
        for n in 1..=5 {
            let of_this_call = lines.iter().filter(|line| line.starts_with(&format!("fib({n})")));
            let places = of_this_call.flat_map(|line| line.split(['→', '=']).skip(1));
            let are_blank: Vec<bool> = places.map(|it| it.starts_with(" _")).collect();
            assert!(are_blank.len() > 1, "{lines:#?}");
            assert!(are_blank.iter().all(|it| *it == are_blank[0]), "{lines:#?}");
        }
    }
}

#[test]
fn a_key_has_a_long_answer_whole_or_says_that_it_cannot() {
    let saved = Saved::fixture("python/long_answers");
    let key =
        |root: u32| saved.0.run(&format!("run.jsonl --root {root} --blank results --answers"));
    let numbers: Vec<String> = (1..=5).map(|n| format!("1{n:050}")).collect();
    let (list, text) = (key(1), key(7));
    assert!(list.stdout.contains(&format!("[{}]", numbers.join(", "))), "{}", list.stdout);
    assert_eq!(list.stderr, "");
    assert!(text.stderr.contains("An answer of call 7 is too long"), "{}", text.stderr);
}

#[test]
fn a_change_before_a_call_is_not_worded_as_its_own() {
    let lines = Saved::fixture("python/drain").lines("--blank data");
    let changes: Vec<&String> = lines.iter().filter(|line| line.contains("remov")).collect();
    assert!(!changes.is_empty(), "{lines:#?}");
    assert!(changes.iter().all(|line| line.contains("  after removing ___")), "{lines:#?}");
}

#[test]
#[ignore = "needs cc and pdftotext"]
fn a_sheet_has_the_constants_that_its_source_names() {
    let saved = Saved::fixture("c/constants");
    assert_eq!(saved.0.run("FILE --blank results --paper a4 -o sheet.pdf").status, 0);
    let sheet = succeed(tool("pdftotext -layout sheet.pdf -").current_dir(saved.0.folder()));
    let has =
        ["#define TWO 2", "enum { BONUS = 10 };", "UNUSED", "90"].map(|it| sheet.contains(it));
    assert_eq!(has, [true, true, false, false], "{sheet}");
}

#[test]
#[ignore = "needs pdftotext"]
fn a_sheet_draws_the_tree_that_each_root_call_gets() {
    let saved = Saved::fixture("python/two_trees");
    let sheet = text_of_pdf(&saved, "run.jsonl --blank calls --paper a4");
    let words: Vec<&str> = sheet.split_whitespace().collect();
    assert!(words.contains(&"8") && words.contains(&"9"), "{sheet}");
}
