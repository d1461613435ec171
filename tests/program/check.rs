//! Verdicts and explanations. `check_reading` has the shapes that a list may come in.

use std::fs;

use serde_json::Value;

use crate::support::{Outcome, outcome, program, refusal, run, snapshot};

pub(crate) fn check(arguments: &str, input: impl Into<Vec<u8>>) -> Outcome {
    outcome(program(&format!("check {arguments} -")).write_stdin(input))
}

pub(crate) fn result(arguments: &str, input: impl Into<Vec<u8>>) -> Value {
    let outcome = check(&format!("{arguments} -f json"), input);
    serde_json::from_str::<Value>(&outcome.stdout).unwrap_or_else(|_| panic!("{}", outcome.stderr))
        ["results"][0]
        .take()
}

/// `illegal 4 2`: the verdict, the first illegal move and the first difference.
pub(crate) fn gist(result: &Value) -> String {
    format!("{} {} {}", result["verdict"], result["first_illegal"], result["first_difference"])
        .replace('"', "")
        .replace("null", "-")
}

/// A disk and two rods, numbered from 0.
pub(crate) type Step = (u32, usize, usize);

/// A student's function. The orders say which of `(from, to, aux)` each call passes.
#[derive(Clone, Copy)]
pub(crate) struct Student {
    /// `1` and `2` are the calls, and `m` is the move.
    pub(crate) body: &'static str,
    pub(crate) first: [usize; 3],
    pub(crate) second: [usize; 3],
    pub(crate) base: Option<[usize; 3]>,
}

impl Student {
    pub(crate) const RIGHT: Self =
        Self { body: "1m2", first: [0, 2, 1], second: [2, 1, 0], base: Some([0, 1, 2]) };

    /// Everyone with exactly one mistake, and the words that must describe it.
    pub(crate) fn mistaken() -> Vec<(Self, &'static str)> {
        let right = Self::RIGHT;
        let mut students = vec![(Self { base: None, ..right }, "prints nothing")];
        let bodies = [
            ("m12", "before both"),
            ("12m", "after both"),
            ("2m1", "change places"),
            ("m2", "first call is missing"),
            ("1m", "second call is missing"),
        ];
        students.extend(bodies.map(|(body, words)| (Self { body, ..right }, words)));
        for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
            students.extend(
                (order != right.first)
                    .then_some((Self { first: order, ..right }, "the first call")),
            );
            students.extend(
                (order != right.second)
                    .then_some((Self { second: order, ..right }, "the second call")),
            );
            students.extend(
                (Some(order) != right.base)
                    .then_some((Self { base: Some(order), ..right }, "the base case prints (")),
            );
        }
        students
    }

    pub(crate) fn moves(self, n: u32, rods: [usize; 3]) -> Vec<Step> {
        if n == 1 {
            return self
                .base
                .map(|order| (1, rods[order[0]], rods[order[1]]))
                .into_iter()
                .collect();
        }
        let statement = |letter| match letter {
            '1' => self.moves(n - 1, self.first.map(|index| rods[index])),
            '2' => self.moves(n - 1, self.second.map(|index| rods[index])),
            _ => vec![(n, rods[0], rods[1])],
        };
        self.body.chars().flat_map(statement).collect()
    }
}

/// The gist that some moves deserve, from rods kept as plain lists.
pub(crate) fn deserved(disks: u32, moves: &[Step]) -> String {
    let mut rods = [(1..=disks).rev().collect::<Vec<_>>(), Vec::new(), Vec::new()];
    let illegal = moves.iter().position(|&(_, from, to)| match rods[from].pop() {
        Some(disk) if from != to && rods[to].last().is_none_or(|&below| below > disk) => {
            rods[to].push(disk);
            false
        }
        _ => true,
    });
    let right = Student::RIGHT.moves(disks, [0, 2, 1]);
    let route = |moves: &[Step], index: usize| moves.get(index).map(|&(_, from, to)| (from, to));
    let difference = (0..moves.len().max(right.len()))
        .find(|&index| route(moves, index) != route(&right, index));
    let verdict = match (illegal, difference) {
        (Some(_), _) => "illegal",
        (_, None) => "optimal",
        _ if rods[2].len() == disks as usize => "solved",
        _ => "unsolved",
    };
    let number = |index: Option<usize>| index.map_or("-".into(), |index| (index + 1).to_string());
    format!("{verdict} {} {}", number(illegal), number(difference))
}

/// A line for each of `AC AB …`.
pub(crate) fn arrows(moves: &str) -> String {
    moves.split(' ').map(|pair| format!("{} -> {}\n", &pair[..1], &pair[1..])).collect()
}

fn printed(moves: &[Step]) -> String {
    moves
        .iter()
        .map(|&(disk, from, to)| {
            format!("Disk {disk}: {} to {}\n", &"ABC"[from..=from], &"ABC"[to..=to])
        })
        .collect()
}

#[test]
fn explanations() {
    let unchanged = printed(&Student { first: [0, 1, 2], ..Student::RIGHT }.moves(3, [0, 2, 1]));
    for (name, arguments, input, status) in [
        ("optimal", "3", "How many?\n".to_string() + &run("moves 3 --total"), 0),
        ("known-mistake", "3", unchanged, 1),
        ("illegal-after-difference", "3 --ascii", arrows("AC AB CA BA"), 1),
        ("solved", "2", arrows("AC CB AC BC"), 1),
        ("other-rod", "3", run("moves 3 --to B"), 1),
        ("too-short", "3", run("moves 3 --moves ..5"), 1),
        ("too-long", "2", arrows("AB AC BC CA"), 1),
        ("fewer-disks", "5", run("moves 3"), 1),
        ("other-start", "2", run("moves 2 --from C --to A"), 1),
        ("disk-note", "2", run("moves 2").replace("disk 2", "disk 1"), 0),
        (
            "wrong-disk",
            "2 --move-text 'disk {disk} from rod {from} to rod {to}'",
            run("moves 2").replace("disk 2", "disk 1"),
            1,
        ),
    ] {
        let outcome = check(arguments, input);
        assert_eq!((outcome.status, outcome.stderr.as_str()), (status, ""), "{name}");
        snapshot(&format!("check-{name}"), &outcome.stdout);
    }
}

#[test]
fn every_known_mistake_is_named_from_3_disks_on() {
    for (student, words) in Student::mistaken() {
        for disks in 3..=5 {
            let moves = student.moves(disks, [0, 2, 1]);
            let result = result(&disks.to_string(), printed(&moves));
            assert_eq!(gist(&result), deserved(disks, &moves));
            assert!(result["mistakes"].to_string().contains(words), "{words}: {result}");
        }
        assert_eq!(
            result("2", printed(&student.moves(2, [0, 2, 1])))["mistakes"],
            serde_json::json!([])
        );
    }
}

#[test]
fn a_mistake_is_named_only_if_the_whole_output_is_its_own() {
    let moves = Student { body: "m12", ..Student::RIGHT }.moves(3, [0, 2, 1]);
    for other in
        [&moves[..6], &[&moves[..], &moves[..1]].concat(), &Student::RIGHT.moves(3, [0, 2, 1])]
    {
        assert_eq!(result("3", printed(other))["mistakes"], serde_json::json!([]));
    }
}

#[test]
fn a_known_mistake_explains_its_disk_numbers_too() {
    let second_call_unchanged = "1 A C\n2 A B\n1 A B\n3 A C\n1 A B\n2 A C\n1 A C\n";
    let move_first = "3 A C\n2 A B\n1 A C\n1 C B\n2 B C\n1 B A\n1 A C\n";
    for output in [second_call_unchanged, move_first] {
        let report = check("3", output).stdout;
        assert!(report.contains("exactly what you get"), "{report}");
        assert!(!report.contains("names a disk"), "{report}");
    }
    let unknown_mistake = format!("{move_first}1 C A\n");
    assert!(check("3", unknown_mistake).stdout.contains("the 3 on line 1 names a disk"));
}

#[test]
fn disks_that_are_numbered_from_0_get_a_hint() {
    let report = check("1 --move-text '{disk}: {from} {to}'", "0: A C\n").stdout;
    assert!(report.contains("illegal") && report.contains("write {number} in place"), "{report}");
}

#[test]
fn many_files_get_a_line_each_and_the_worst_sets_the_status() {
    let folder = tempfile::tempdir().unwrap();
    for (name, moves) in
        [("good", "AB AC BC"), ("long", "AC CB AC BC"), ("bad", "AB AB"), ("odd", "ab ac bc")]
    {
        fs::write(folder.path().join(name), arrows(moves)).unwrap();
    }
    let attempt = |files: &str| outcome(program(&format!("check 2 {files}")).current_dir(&folder));
    assert_eq!(
        ["good good", "good long", "odd bad", "missing good", ". good"]
            .map(|files| attempt(files).status),
        [0, 1, 2, 2, 2]
    );
    assert!(attempt("missing good").stdout.ends_with("2 files: 1 optimal, 1 unreadable\n"));
    fs::write(folder.path().join("other"), arrows("AC AB CB")).unwrap();
    snapshot("check-many", &attempt("good odd long bad other").stdout);
    snapshot("check-json", &attempt("good odd bad -f json").stdout);
    assert!(
        refusal(program("check 2 good -f text -o good").current_dir(&folder))
            .contains("would be lost")
    );
}

#[test]
fn a_wording_must_name_both_rods() {
    assert!(
        refusal(&mut program("check 2 - --move-text '{disk} to {to}'")).contains("{from} and {to}")
    );
}

#[test]
fn control_characters_never_reach_the_terminal() {
    for input in [
        "A -> C \x07\u{9b}2J\u{202e}\x1b]0;title\x07\nA -> C \x07\u{9b}2J\u{202e}\n",
        "to C \x08 from A\n",
        "A -> C\nA -> \x07D\n",
    ] {
        for format in ["text", "json"] {
            let outcome = check(&format!("3 -f {format}"), input);
            assert!(
                !outcome
                    .stdout
                    .contains(|c: char| (c.is_control() && c != '\n') || c == '\u{202e}'),
                "{:?}",
                outcome.stdout
            );
        }
    }
}

#[test]
fn a_run_of_64_disks_is_checked_as_far_as_it_goes() {
    assert_eq!(gist(&result("64", run("moves 64 --moves ..1000"))), "unsolved - 1001");
}

#[cfg(unix)]
#[test]
fn endless_input_is_refused() {
    let endless = outcome(&mut program("check 3 /dev/zero"));
    assert!(
        endless.status == 2 && endless.stdout.contains("over the limit of 128 MiB"),
        "{}",
        endless.stdout
    );
    assert!(
        check("3", "A C\n".repeat((1 << 22) + 1))
            .stdout
            .contains("over the limit of 4,194,304 lines")
    );
}

#[test]
fn a_line_that_may_be_a_title_or_a_move_settles_no_verdict() {
    let moves = run("moves 3 --move-text '{from} -> {to}'");
    let cases = [
        (format!("{moves}Finally I move A to B\n"), 2),
        (format!("First, B goes onto C\n{moves}"), 2),
        (format!("A -> C\n{moves}"), 2),
        (format!("Moving 3 disks from A to C\n{moves}All have gone from A to C, by way of B\n"), 0),
    ];
    for (text, status) in cases {
        let checked = outcome(program("check 3 -").write_stdin(&*text));
        assert_eq!(checked.status, status, "{text}{}", checked.stdout);
    }
}
