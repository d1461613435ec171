//! Each frame and each label shows what its own call has.

use super::Saved;

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part} in\n{text}");
    }
}

#[test]
fn a_frame_has_its_own_values_and_a_waiting_calls_picture_says_whose_it_is() {
    let saved = Saved::fixture("python/own_values");
    let frames = ["xs = [3, 1, 2], seen = set(), pair = (7,), rest = [1, 2]", "xs = [2], seen"];
    assert_has(&saved.text("stack run.jsonl --at-call 3"), &frames);
    assert_has(&saved.picture("--at-call 3"), &["xs  2\n", "xs (depth 2)  1  2"]);
}

#[test]
fn an_object_is_given_once_with_its_enums_and_its_empty_lists() {
    let lines = Saved::fixture("python/own_values").lines("");
    let inputs: Vec<_> = lines.iter().filter(|line| !line.contains("pour(")).collect();
    assert_eq!(
        inputs[3..5],
        ["source = Pile(items=[Mark.FREE, Mark.TAKEN])", "target = Pile(items=[])"]
    );
    assert_eq!(lines.concat().matches("Mark.FREE, Mark.TAKEN").count(), 1);
}

#[test]
fn java_shows_the_outer_object_and_fills_in_a_character() {
    let saved = Saved::fixture("java/outer_fields");
    assert_has(&saved.picture("--at-call 3"), &["marks  7  7* 0", "visits = 2"]);
    assert_has(&saved.text("run.jsonl"), &["Hand(cards=[])"]);
    assert_eq!(saved.pending("--at-call 2")[0], "return ('a' == '#' ? 1 : 0) + ▢;");
}

#[test]
fn c_takes_the_type_of_a_block_from_its_owner() {
    let saved = Saved::fixture("c/untyped_memory");
    assert_eq!(saved.lines("")[1], "twice(&9, 0) → 0");
    let stack = saved.text("stack run.jsonl --at-call 5");
    assert_has(&stack, &["middle = &array[1]", "array  100  200  300", "▲base"]);
}

#[test]
fn a_struct_with_a_flexible_array_is_one_object_and_an_ifdef_keeps_its_lines() {
    let saved = Saved::fixture("c/untyped_memory");
    assert_has(&saved.text("stack run.jsonl --at-call 8"), &["stack = stack(size=0, top=0, …)"]);
    assert_eq!(saved.pending("--at-call 8")[0], "return 1 + ▢;");
}

#[test]
fn a_parser_in_c_shows_the_rest_of_its_text() {
    assert_has(&Saved::fixture("c/untyped_memory").text("run.jsonl"), &["with cursor = \"(x\""]);
}

#[test]
fn a_type_inside_a_template_has_its_own_name() {
    assert_eq!(Saved::fixture("cpp/nested_type").lines("")[0], "length(Node(key=5)) → 1");
}

#[test]
fn a_printed_space_is_not_an_empty_line() {
    let lines = Saved::fixture("c/pointer_and_length").lines("");
    assert!(lines.contains(&"prints: \" \"".into()), "{lines:?}");
}

#[test]
#[ignore = "needs Python"]
fn a_comprehensions_variable_stands_beside_the_functions_own() {
    let saved = Saved::python(
        "def f(n):\n    return sum([f(n) for n in range(n)]) + sum(f(k) for k in range(n))\nf(2)",
    );
    let variables = |moment: &str| saved.stack(moment)["frames"][0]["variables"].clone();
    let both = serde_json::json!({"n": "2", "n (in the comprehension)": "1"});
    assert_eq!(variables("--at-call 3"), both);
    assert_eq!(variables("--at-call 6"), serde_json::json!({"n": "2", "k": "0"}));
    assert_eq!(variables("--at-call 3 --hide n"), serde_json::json!({}));
}

#[test]
#[ignore = "needs cc"]
fn calls_whose_arguments_are_not_recorded_are_not_counted_as_one() {
    let program = "void g(n) { if (n) g(n - 1); }\nint main(void) { g(3); }";
    let source = crate::source::Source::new("main.c", program).with_variable("CFLAGS", "-std=c89");
    assert_eq!(Saved::of(source).summary(), "4 calls, stack depth 4");
}
