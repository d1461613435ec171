//! The statement in which a frame waits.

use serde_json::json;

use super::Saved;
use crate::player::Player;
use crate::source::Source;
use crate::support::run;

#[test]
fn python_statements_have_what_is_known_filled_in() {
    let saved = Saved::fixture("python/statements");
    assert_eq!(saved.pending("--at-call 2"), ["return 3 * ▢", ""]);
    assert_eq!(saved.pending("--at-return 2"), ["return 3 * ▢", "return 2 * 1"]);
    assert_eq!(saved.pending("--at-return 4")[3], "return 1");
    assert_eq!(saved.pending("--at-call 6")[0], "return 3 + ▢");
    assert_eq!(saved.pending("--at-return 5"), ["return 3 + 10"]);
    assert_eq!(saved.pending("--at-call 9")[0], "return ▢ + 's'");
    assert_eq!(saved.pending("--at-return 8"), ["return 'pot' + 's'"]);
    assert_eq!(saved.pending("--at-return 13"), ["return 6"]);
    assert_eq!(saved.pending("--at-call 17")[0], "return 3 if 3 < 2 else (▢ + fib(3 - 2))");
    assert_eq!(saved.pending("--at-call 20")[0], "return 3 if 3 < 2 else (1 + ▢)");
    assert_eq!(saved.stack("--at-call 14")["frames"][0]["tail_call"], true);
    assert_eq!(saved.stack("--at-call 2")["frames"][0]["tail_call"], json!(null));
    assert!(saved.0.run("stack run.jsonl --at-call 14").stdout.contains("return ▢ (tail call)"));
    assert!(saved.0.run("stack run.jsonl --at-call 14 --ascii").stdout.is_ascii());
}

#[test]
fn python_lines_whose_calls_cannot_be_placed_stay_as_they_are_written() {
    let saved = Saved::fixture("python/unplaced_calls");
    let waiting = &saved.stack("--at-call 3")["frames"][0];
    assert_eq!(waiting["pending"], "return 1 + sum(size(child) for child in tree)");
    assert_eq!(waiting["results"], json!(["1"]));
    assert_eq!(
        saved.pending("--at-call 6")[0],
        "return pick(n - 1, left) if left else 1 + pick(n - 1, left)"
    );
    assert_eq!(saved.pending("--at-call 8")[0], "return stack[-1] + stack.pop() + ▢");
}

#[test]
fn java_declarations_and_conditions_are_filled_in() {
    let saved = Saved::fixture("java/statements");
    assert_eq!(saved.pending("--at-call 4"), ["int l = ▢;", "if (▢ > 0)", ""]);
    assert_eq!(saved.pending("--at-return 1"), ["return 4 + 4;"]);
}

#[test]
#[ignore = "needs cc"]
fn c_calls_are_placed_whatever_order_the_compiler_gives_them() {
    let saved = Saved::of(Source::new(
        "main.c",
        "
        struct node { int key; struct node *left, *right; };
        int minus(int a, int b) { return a - b; }
        int lean(struct node *t) {
            if (!t) return 1;
            return minus(lean(t->left), lean(t->right)) + t->key;
        }
        double half(double x, int n) { return n ? half(x, n - 1) / 2 : x / 2; }
        int main(void) { struct node leaf = {5}, root = {7, &leaf}; lean(&root); half(3, 0); half(2, 1); }",
    ));
    assert_eq!(saved.pending("--at-return 1"), ["return minus(5, 1) + 7;"]);
    let waiting: Vec<String> =
        (2..=5).map(|it| saved.pending(&format!("--at-call {it}")).concat()).collect();
    assert!(
        waiting.iter().all(|line| line.contains('▢') && !line.contains("t->key")),
        "{waiting:?}"
    );
    assert_eq!(saved.pending("--at-return 6"), ["return 0 ? half(3.0, 0 - 1) / 2 : 3.0 / 2;"]);
}

#[test]
#[ignore = "needs cc"]
fn a_c_result_that_is_truncated_is_not_said_to_equal_its_expression() {
    let saved = Saved::of(Source::new(
        "main.c",
        "
        int halve(int n) { if (n == 0) return 7; return halve(n - 1) / 2.0; }
        int twice(int n) { if (n == 0) return 7; return twice(n - 1) * 2; }
        int main(void) { halve(1); twice(1); }",
    ));
    let steps = Player::of(&saved, "").steps();
    let says = |start: &str| steps.iter().any(|it| it.happened.starts_with(start));
    assert!(says("halve(1) returns 3"));
    assert!(says("twice(1) returns 7 * 2 = 14"));
}

#[test]
fn hanoi_has_a_moment_for_each_return() {
    for (puzzle, calls) in [("3", 7), ("2 --base-case 0", 7)] {
        for number in 1..=calls {
            let [start, end] = ["call", "return"].map(|moment| {
                crate::support::json(&format!("stack {puzzle} --at-{moment} {number} -f json"))
            });
            let disks = |stack: &serde_json::Value| {
                let frames = stack["frames"].as_array().unwrap().iter();
                frames.map(|it| (it["n"].as_u64().unwrap(), it["from"].clone())).collect::<Vec<_>>()
            };
            assert_eq!((disks(&start), &end["call"]), (disks(&end), &json!(number)));
            let moves = |stack: &serde_json::Value| stack["move"]["number"].as_u64().unwrap_or(0);
            assert_eq!(moves(&end) - moves(&start), (1 << disks(&end).last().unwrap().0) - 1);
        }
    }
    assert!(run("stack 64 --at-return 1").starts_with("Call 1 of 18,446,744,073,709,551,615"));
    assert_eq!(run("3 --at-return 2").matches("now, at the return of call 2").count(), 1);
}
