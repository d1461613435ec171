//! What a worksheet asks for, and what it keeps back.

use super::in_each_language;
use crate::docs::between;
use crate::saved::Saved;

#[test]
fn the_key_of_a_sort_has_each_range_as_its_call_leaves_it() {
    for saved in in_each_language("quicksort") {
        let key = saved.lines("--blank data --answers");
        assert_eq!(key[1], "sort(items, 0, 4)  work 4  items[0..4] = [10 20 50 70 90]");
        assert_eq!(key[2], "sort(items, 0, 1)  work 1  items[0..1] = [10 20         ]");
        let sheet = saved.text("run.jsonl --blank data");
        assert!(sheet.contains("[70, 20, 90, 10, 50]") && !sheet.contains("10 20"), "{sheet}");
    }
}

#[test]
fn a_new_link_is_asked_for_at_the_call_that_sets_it() {
    for saved in in_each_language("tree") {
        let key = saved.lines("--blank data --answers");
        assert_eq!(key[5], "insert(Node(key=50), 40) → [Node(key=50)]");
        assert_eq!(
            key[6],
            "insert(Node(key=30), 40) → [Node(key=30)]  node.right = [Node(key=40)]"
        );
        assert!(!saved.text("run.jsonl --blank data").contains("key=40"));
    }
}

#[test]
fn printed_lines_are_the_moves_of_a_program() {
    for saved in in_each_language("ping_pong") {
        let printed = |options: &str| -> Vec<String> {
            let lines = saved.lines(options);
            lines.iter().filter_map(|it| it.strip_prefix("prints: ")).map(Into::into).collect()
        };
        assert_eq!(printed("--blank moves"), ["______"; 5]);
        assert_eq!(
            printed("--blank moves --answers"),
            ["[ping]", "[pong]", "[ping]", "[pong]", "[ping]"]
        );
    }
}

#[test]
fn a_shared_counter_is_given_as_it_starts_and_then_asked_for() {
    for saved in in_each_language("ping_pong") {
        let sheet = saved.text("run.jsonl --blank data");
        let counts = ["hits = 0", "hits = ___", "hits = "].map(|it| sheet.matches(it).count());
        assert_eq!(counts, [1, 3, 4], "{sheet}");
    }
}

#[test]
fn the_key_of_a_stack_has_what_each_frame_will_return() {
    for saved in in_each_language("list") {
        let command = "stack run.jsonl --at-call 3 --blank results";
        let (sheet, key) = (saved.text(command), saved.text(&format!("{command} --answers")));
        for (value, result) in [(10, 60), (20, 50), (30, 30)] {
            assert!(key.contains(&format!("total(Node(value={value})) → [{result}  ]")), "{key}");
        }
        assert!(["60", "50", "▢"].iter().all(|it| !sheet.contains(it)), "{sheet}");
    }
}

#[test]
fn a_sheet_does_not_tell_which_calls_a_cache_answers_or_an_exception_ends() {
    for (name, word) in [
        ("python/lru_cache", "cached"),
        ("python/falling", "raises"),
        ("java/exceptions", "raises"),
        ("cpp/caught", "raises"),
    ] {
        let saved = Saved::fixture(name);
        let sheet = saved.text("run.jsonl --blank results");
        assert!(!sheet.contains(word), "{sheet}");
        assert!(saved.text("run.jsonl --blank results --answers").contains(word), "{name}");
        let widths: Vec<usize> =
            sheet.lines().map(|it| it.matches('_').count()).filter(|it| *it > 0).collect();
        assert!(widths.len() > 1 && widths.iter().all(|it| *it == widths[0]), "{sheet}");
    }
}

#[test]
fn the_failure_of_a_run_is_told_to_the_teacher_alone() {
    let run = Saved::fixture("c/null_pointer").0.run("run.jsonl --blank calls");
    assert!(run.stderr.starts_with("hint: The run failed: a segmentation fault"), "{}", run.stderr);
    assert!(run.stdout.contains("sum(&1)") && !run.stdout.contains("failed"), "{}", run.stdout);
}

#[test]
fn a_range_whose_end_is_left_out_is_asked_for_by_its_last_index() {
    let key = Saved::example("MergeSort.java").lines("--blank data --answers");
    assert_eq!(key[1], "sort(items, 0, 4)  items[0..3] = [1 3 7 9]");
}

#[test]
fn a_sheet_and_its_key_are_one_page_of_the_paper_that_was_asked_for() {
    for saved in in_each_language("stairs") {
        for (paper, expected) in [("a4", [595.0, 842.0]), ("letter", [612.0, 792.0])] {
            let [sheet, key] = ["", "--answers"].map(|option| {
                let pdf = saved.text(&format!(
                    "run.jsonl --blank results,data --paper {paper} {option} -f pdf"
                ));
                let pages = between(&pdf, "/MediaBox[0 0 ", "]");
                assert_eq!(pages.len(), 1);
                pages[0]
                    .split(' ')
                    .map(|side| side.parse::<f64>().unwrap().floor())
                    .collect::<Vec<_>>()
            });
            assert_eq!(sheet, key);
            assert!(sheet == expected || sheet.iter().rev().eq(&expected), "{paper}: {sheet:?}");
        }
    }
}

#[test]
fn an_input_is_given_again_where_the_program_has_changed_it() {
    let saved = Saved::fixture("python/inputs_between_roots");
    let given = |options: &str| -> Vec<String> {
        saved.lines(options).into_iter().filter(|line| line.contains(" = ")).collect()
    };
    let [odd, even] = ["items = [11, 13, 15, 17, 19]", "items = [20, 22, 24, 26, 28]"];
    let changed = "items = [11, 13, 15, 17, 99]";
    assert_eq!(given(""), [odd, even, odd, changed]);
    assert_eq!(given("--blank results"), [odd, "weight = 2", even, odd, changed, "weight = 3"]);
}

#[test]
fn an_input_that_holds_answers_is_not_given_again() {
    let saved = Saved::fixture("python/fills_between_roots");
    assert!(saved.text("run.jsonl --blank data --answers").contains("102"));
    assert!(!saved.text("run.jsonl --blank data").contains("102"));
    let lines = Saved::fixture("python/reverses_two_lists").lines("--blank data");
    let given: Vec<&String> = lines.iter().filter(|line| line.starts_with("a = ")).collect();
    assert_eq!(given, ["a = [1, 2, 3]", "a = [7, 8, 9]", "a = [4, 5, 6]"]);
}

#[test]
fn a_stack_does_not_tell_which_call_raises() {
    let saved = Saved::fixture("python/raises_at_the_bottom");
    let tells = |stack: String| ["raise", "catch"].map(|word| stack.contains(word));
    assert_eq!(tells(saved.text("stack run.jsonl")), [true, true]);
    assert_eq!(tells(saved.text("stack run.jsonl --blank results")), [false, false]);
}
