//! A list is read rightly, or refused with a cause. It is never misread.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::check::{Step, Student, arrows, check, deserved, gist, result};
use crate::support::{AWKWARD_RODS, outcome, program, rods_option, run, snapshot};

const LETTERS: [&str; 3] = ["A", "B", "C"];
const DIGITS: [&str; 3] = ["1", "2", "3"];

/// The text before the moves, one move, the text between two moves, and the text after the last.
type Shape = [&'static str; 4];

fn print([head, item, between, tail]: Shape, names: [&str; 3], moves: &[Step]) -> String {
    let fill = |(index, &(disk, from, to)): (usize, &Step)| {
        let spare = names[(6 - from - to) % 3];
        let item = item.replace("$k", &(index + 1).to_string()).replace("$d", &disk.to_string());
        item.replace("$f", names[from]).replace("$t", names[to]).replace("$s", spare)
    };
    format!("{head}{}{tail}", moves.iter().enumerate().map(fill).collect::<Vec<_>>().join(between))
}

/// The right list, every known mistake, and a few slips.
fn lists(disks: u32) -> Vec<Vec<Step>> {
    let right = Student::RIGHT.moves(disks, [0, 2, 1]);
    let mut lists = vec![
        right.clone(),
        Student::RIGHT.moves(disks, [0, 1, 2]),
        right[..right.len() - 1].to_vec(),
        right[1..].to_vec(),
    ];
    lists.push([&right[..], &[(1, 2, 0)]].concat());
    lists.push([&right[..3], &[(disks, 1, 1)], &right[4..]].concat());
    lists.extend(Student::mistaken().iter().map(|(student, _)| student.moves(disks, [0, 2, 1])));
    lists
}

/// The indices of the lists that are refused; 0 is the right one. The others must be read rightly.
#[track_caller]
fn refusals(shape: Shape, names: [&str; 3], options: &str) -> Vec<usize> {
    // A list that is written backwards, and also moves backwards, cannot be told from any other.
    let writes_backwards =
        options.is_empty() && !shape[1].contains('"') && shape[1].find("$t") < shape[1].find("$f");
    let mut refused = Vec::new();
    for disks in [3, 4] {
        let folder = tempfile::tempdir().unwrap();
        let lists = lists(disks);
        let paths: Vec<_> =
            (0..lists.len()).map(|index| folder.path().join(index.to_string())).collect();
        paths
            .iter()
            .zip(&lists)
            .for_each(|(path, moves)| std::fs::write(path, print(shape, names, moves)).unwrap());
        let report = outcome(
            program(&format!("check {disks} -f json {} {options}", rods_option(names)))
                .args(&paths),
        )
        .stdout;
        let report: serde_json::Value = serde_json::from_str(&report).unwrap();
        for (index, (moves, result)) in
            lists.iter().zip(report["results"].as_array().unwrap()).enumerate()
        {
            if result["verdict"] == "unreadable" {
                refused.push(index);
            } else if !(writes_backwards && moves[0].2 == 0) {
                assert_eq!(
                    gist(result),
                    deserved(disks, moves),
                    "misread:\n{}",
                    print(shape, names, moves)
                );
            }
        }
    }
    refused
}

const PLAIN_SHAPES: [Shape; 21] = [
    ["", "$f $t", "\n", "\n"],
    ["15\n", "$f\t$t", "\n\n", ""],
    ["", "Take ring $d off $f, put it on $t.", "\n", "\nThat took 15 moves\n"],
    ["Rings? ", "ring $d goes $f ==> $t", "\n", "\n"],
    ["== Hanoi ==\nHow many rings?\n4\n", "  $k) $f-$t", "\n", "\nDone in 0.002 s\n"],
    ["", "[$k] Déplacer le disque $d de $f vers $t", "\n", "\n"],
    ["请输入层数：", "第$k步：把$d号盘从$f移到$t", "\n", "\n"],
    ["", "$d번 원반을 $f에서 $t로", "\n", "\n"],
    ["", "Диск $d: $f → $t", "\n", "\nГотово\n"],
    ["disk,from,to\n", "$d,$f,$t", "\n", "\n"],
    ["| step | from | to |\n|---|---|---|\n", "| $k | $f | $t |", "\n", "\n"],
    ["", "\x1b[1mdisk $d\x1b[0m \x1b[32m$f\x1b[0m > \x1b[31m$t\x1b[0m", "\n", "\n"],
    ["", "move $f to $t", "\ncount is now high\n", "\n"],
    ["[", "('$f', '$t')", ", ", "]\n"],
    ["[", "('$f', '$t')", ",\n ", "]\n"],
    ["Result: ", "$f->$t", " ", " (15 moves)\n"],
    ["", "Move $d from $f to $t", "; ", ""],
    ["[\n", "  [\n    \"$f\",\n    \"$t\"\n  ]", ",\n", "\n]\n"],
    ["[", r#"{"to": "$t", "from": "$f"}"#, ", ", "]"],
    ["{\"moves\": [\n", "{\n\"disk\": $d,\n\"from\": \"$f\",\n\"to\": \"$t\"\n}", ",\n", "]}"],
    ["", "Move{disk = $d, from = $f, to = $t}", ",", "\n"],
];

#[test]
fn plain_shapes_are_read_with_any_mistake_in_them() {
    for shape in PLAIN_SHAPES {
        for names in [LETTERS, ["left peg", "mid peg", "right peg"]] {
            // Only a list whose first move ends on the start may be taken for one written backwards.
            assert!(
                refusals(shape, names, "")
                    .iter()
                    .all(|&index| lists(3)[index][0].2 == 0 || lists(4)[index][0].2 == 0),
                "{shape:?}"
            );
        }
    }
}

#[test]
fn rods_that_are_numbers_are_told_from_other_numbers() {
    for shape in PLAIN_SHAPES {
        for names in [DIGITS, ["0", "1", "2"]] {
            let refused = refusals(shape, names, "");
            assert!(
                refused.len() <= 8 && !refused.contains(&0),
                "{shape:?} {names:?}: {refused:?}"
            );
        }
    }
}

#[test]
fn tricky_shapes_are_never_misread_and_a_stated_wording_settles_them() {
    for (shape, wording) in [
        (["", "onto $t, off $f", "\n", "\n"], "onto {to}, off {from}"),
        (["", "$t <- $f", "\n", "\n"], "{to} <- {from}"),
        (["", "go $f to $t using $s", "\n", "\n"], "go {from} to {to}"),
        (["31\n", "$f $t", "\n", "\n"], "{from} {to}"),
        (["", "$f,$t (disk $d)", "\n", "\n"], "{from},{to} (disk {number})"),
        (["", "$d$f$t", " ", "\n"], "{number}{from}{to}"),
        (["", "next is $t, after $f\nshift $f to $t", "\n", "\n"], "shift {from} to {to}"),
        (["n? ", "$f $t", " ", "\n"], "{from} {to}"),
        (["", r#"{"to": "$t", "from": "$f"}"#, "\n", "\n"], r#""to": "{to}", "from": "{from}""#),
    ] {
        for names in [LETTERS, DIGITS] {
            refusals(shape, names, "");
            assert_eq!(
                refusals(shape, names, &format!("--move-text '{wording}'")),
                [0; 0],
                "{shape:?}"
            );
        }
    }
}

#[test]
fn moves_that_run_into_other_text_are_never_lost() {
    for (shape, wording) in [
        (["", "$f->$t", "", ""], "{from}->{to}"),
        (["", "$f $t", "", ""], "{from} {to}"),
        (["", "$f$t", "\n", "\n"], "{from}{to}"),
        (["", "Go from $f to $t", "", ""], "from {from} to {to}"),
        (["", "Go from rod$f to rod$t", "\n", "\n"], "from rod {from} to rod {to}"),
        (["How many disks", "$f -> $t", "\n", "\n"], "{from} -> {to}"),
    ] {
        for names in [LETTERS, DIGITS] {
            refusals(shape, names, "");
            let refused = refusals(shape, names, &format!("--move-text '{wording}'"));
            assert!(!refused.contains(&0), "{shape:?} {names:?}");
        }
    }
    let with_total = ["", "Go from $f to $t", "\n", "Total: 7\n"];
    assert!(refusals(with_total, LETTERS, "").contains(&0));
    assert!(!refusals(with_total, LETTERS, "--move-text 'from {from} to {to}'").contains(&0));
    assert_eq!(gist(&result("2", "AB\nAC\nBC\n")), "optimal - -");
}

#[test]
fn other_lines_that_have_the_stated_wording_are_not_moves() {
    let wording = "--move-text 'from {from} to {to}'";
    let (title, footer) = ("Solving from A to C\n", "\nAll moved from A to C, at last\n");
    for [head, tail] in [[title, "\n"], ["", footer], [title, footer]] {
        let shape = [head, "Disk $d from $f to $t", "\n", tail];
        let right = print(shape, LETTERS, &lists(3)[0]);
        assert_eq!(gist(&result(&format!("3 {wording}"), right)), "optimal - -");
    }
    // A line that names the very move that a list lacks is that move, so these name others.
    refusals(["Not from C to A\n", "Disk $d from $f to $t", "\n", "\n"], LETTERS, wording);
    refusals(["", "Disk $d from $f to $t", "\n", "\nNone from B to A\n"], LETTERS, wording);
    let narrated = ["", "I need to get from $f to $t\nDisk $d from $f to $t", "\n", "\n"];
    assert!(refusals(narrated, LETTERS, wording).contains(&0));
}

#[test]
fn a_move_of_a_negative_disk_is_a_move() {
    let list = run("moves 3") + "Move disk -1 from rod A to rod C\n";
    assert_eq!(gist(&result("3", list)), "illegal 8 8");
}

#[test]
fn a_skipped_line_that_names_two_rods_is_shown() {
    let report = check("3", run("moves 3") + "And the last one from A to C\n").stdout;
    let shown = "Line 8 names two rods, but was not read as a move:\n  > And the last one";
    assert!(report.contains(shown), "{report}");
}

#[test]
fn titles_and_states_that_name_rods_are_not_moves() {
    for shape in [
        ["Moving the tower from A to C\n", "$f => $t", "\n", "\nAll of A is now on C\n"],
        ["A to C, with B to spare\n", "$f to $t", "\nA: [..] B: [..] C: [..]\n", "\n"],
        ["Task: get from A to C\n", "from $f to $t", "\n", "\n"],
    ] {
        let [right, wrong] = [[0, 2, 1], [0, 1, 2]]
            .map(|rods| print(shape, LETTERS, &Student::RIGHT.moves(3, rods)));
        assert_eq!(
            [gist(&result("3", right.clone())), gist(&result("3", wrong))],
            ["optimal - -", "unsolved - 1"],
            "{right}"
        );
    }
    assert_eq!(
        gist(&result(
            "3 --move-text 'from {from} to {to}'",
            "Get from A to C\n".to_string() + &run("moves 3 --move-text 'from {from} to {to}'")
        )),
        "optimal - -"
    );
    assert_eq!(
        gist(&result(
            "3 --rods a,b,c",
            run("moves 3 --rods a,b,c --move-text 'Lift a disk off {from} onto {to}'")
        )),
        "optimal - -"
    );
}

#[test]
fn what_is_ambiguous_is_unreadable_with_its_cause() {
    let three = run("moves 3");
    let numbered = run("moves 3 --rods 1,2,3");
    let cases = [
        ("empty", "3", " \n\n".to_string()),
        ("binary", "3", "\x7fELF\0\0 A C".into()),
        ("destination first", "3", run("moves 3 --move-text '{to} gets it from {from}'")),
        ("the same run twice", "3", three.repeat(2)),
        ("two wrong runs", "2", arrows("AC AC BC") + "Again\n" + &arrows("AB AB CB")),
        ("runs of growing size", "3", run("moves 1") + &run("moves 2") + &three),
        (
            "one line in other words",
            "3",
            three.replace("Move disk 3 from rod A to rod C", "Now the big one: A, C"),
        ),
        ("the last line in other words", "3", run("moves 3 --moves ..6") + "Finally A to C\n"),
        ("more words after a wrong first move", "2", "A -> C first\nA -> B\nC -> B\n".into()),
        ("more words after a wrong last move", "2", "A -> C\nA -> B\nC -> B Done\n".into()),
        (
            "an extra move in other words",
            "3",
            three.replace("disk 3 from rod A to rod C\n", "disk 3 from rod A to rod C\nB -> A\n"),
        ),
        (
            "two shapes against the stated one",
            "3 --move-text 'Move disk {disk} from rod {from} to rod {to}'",
            three.replace("disk 2", "a disk"),
        ),
        ("a space is missing", "3", "rod A to rod B\nrodA to rodC\nrod B to rod C\n".into()),
        ("no line ends", "2 --rods 1,2,3", "1 21 32 3".into()),
        (
            "calls, and moves on two lines",
            "2",
            "h(A, C)\nh(A, B)\nlift A\ndrop B\nlift A\ndrop C\nh(B, C)\nlift B\ndrop C\n".into(),
        ),
        (
            "another wording than stated",
            "3 --move-text 'Move {disk} from {from} to {to}'",
            three.clone(),
        ),
        ("other names", "3", run("moves 3 --rods X,Y,Z")),
        ("one other name", "3", run("moves 3 --rods A,T,C")),
        ("one other name, stated wording", "3 --move-text '{from} -> {to}'", arrows("AC AT CT")),
        ("another letter case", "3", three.to_lowercase()),
        ("one name in another case", "2", arrows("AB AC Bc")),
        (
            "a fourth rod",
            "3 --rods 1,2,3",
            numbered.replace("2 from rod 2 to rod 3", "2 from rod 2 to rod 4"),
        ),
        ("numbered from 0", "3 --rods 1,2,3", run("moves 3 --rods 0,1,2")),
        (
            "no source",
            "3 --rods 1,2,3",
            run("moves 3 --rods 1,2,3 --move-text 'disk {disk} to {to}'"),
        ),
        ("other names in JSON", "3", run("moves 3 --rods X,Y,Z -f json")),
        ("JSON with a stray comma", "1", "[{\n\"from\": \"A\",\n\"to\": \"C\",\n}]".into()),
        ("JSON with other keys", "1", "{\"steps\": [{\n\"from\": \"A\",\n\"to\": \"C\"}]}".into()),
        (
            "JSON that states the task",
            "2",
            "{\"from\": \"A\",\n\"to\": \"C\", \"steps\": []}".into(),
        ),
        ("a broken list on one line", "3", "A->C, A->B, C->B, A->None, B->A, B->C, A->C".into()),
    ];
    let entry = |(name, arguments, input): (&str, &str, String)| {
        let outcome = check(arguments, input);
        assert_eq!(outcome.status, 2, "{name}: {}", outcome.stdout);
        format!("{name}\n{}\n", outcome.stdout)
    };
    snapshot("check-unreadable", &cases.map(entry).concat());
}

#[test]
fn a_file_as_people_save_it_gives_the_same_result() {
    let clean = "n: ".to_string() + &arrows("AC AB CA BA");
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{clean}").replace('\n', "\r\n").encode_utf16().flat_map(unit).collect()
    };
    let saved: [Vec<u8>; 7] = [
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        format!("\u{feff}{clean}").into(),
        clean.replace(' ', "\t").replace('\n', " \u{a0}\n").into(),
        clean.trim_end().into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for bytes in saved {
        assert_eq!(result("3", bytes), result("3", clean.clone()));
    }
    let latin1: Vec<u8> = run("moves 3 --move-text 'DÉPLACE {from} à {to}'")
        .chars()
        .map(|letter| letter as u8)
        .collect();
    assert_eq!(gist(&result("3", latin1)), "optimal - -");
    let shift_jis = check("1", b"A\x82\xa9\x82\xe7C\x82\xd6\n".to_vec()).stdout;
    assert!(shift_jis.contains("the file is not UTF-8"), "{shift_jis}");
}

#[test]
fn all_that_moves_prints_reads_back() {
    let names = [
        LETTERS,
        DIGITS,
        ["3", "1", "2"],
        ["rod", "to", "disk"],
        ["A", "A A", "A1"],
        ["左", "中", "右"],
        ["-", "+", "10"],
    ];
    for names in names.into_iter().chain(AWKWARD_RODS) {
        for disks in [1, 2, 3, 4, 7] {
            let puzzle = format!("{disks} {}", rods_option(names));
            for options in ["", "--total", "--color always", "-f json"] {
                assert_eq!(
                    gist(&result(&puzzle, run(&format!("moves {puzzle} {options}")))),
                    "optimal - -",
                    "{puzzle} {options}"
                );
            }
        }
    }
}

/// A wording with the source before the destination, and words that are no rods' names.
fn wordings() -> impl Strategy<Value = String> {
    let words = || "( [a-zé移]{2,6}){0,2}[:,>=]? ";
    (any::<[bool; 2]>(), [words(), words(), words(), words()], "[.;!]?").prop_map(
        |([number, disk], [a, b, c, d], end)| {
            let field = |given: bool, name: &'static str| if given { name } else { "" };
            format!(
                "{a}{}{b}{}{c}{{from}}{d}{{to}}{end}",
                field(number, "{number}"),
                field(disk, "{disk}")
            )
        },
    )
}

fn puzzles() -> impl Strategy<Value = (u32, [&'static str; 3])> {
    (1..=6u32, prop::sample::select(&[LETTERS, DIGITS, ["0", "1", "2"], ["Src", "Tmp", "Dst"]][..]))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1883), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_clear_wording_checks_as_optimal((disks, names) in puzzles(), wording in wordings()) {
        let (puzzle, stated) = (format!("{disks} {}", rods_option(names)), format!("--move-text '{wording}'"));
        let list = run(&format!("moves {puzzle} {stated}"));
        prop_assert_eq!(gist(&result(&puzzle, list.clone())), "optimal - -");
        prop_assert_eq!(gist(&result(&format!("{puzzle} {stated}"), list)), "optimal - -");
    }

    #[test]
    fn one_changed_move_is_never_optimal((disks, names) in puzzles(), shape in prop::sample::select(&PLAIN_SHAPES[..]), place: prop::sample::Index, shift in 1..9usize) {
        let mut moves = Student::RIGHT.moves(disks, [0, 2, 1]);
        let (_, from, to) = place.get_mut(&mut moves);
        (*from, *to) = ((*from + shift / 3) % 3, (*to + shift) % 3);
        let found = gist(&result(&format!("{disks} {}", rods_option(names)), print(shape, names, &moves)));
        prop_assert!(found == deserved(disks, &moves) || found.starts_with("unreadable"), "{found}");
    }

    #[test]
    fn no_input_makes_it_panic(
        input in prop_oneof![any::<Vec<u8>>(), r#"([ABC0-3] ?|[-, \n\[\]{}":é柱]|from|\r|\x1b){0,120}"#.prop_map(String::into_bytes)],
        options in prop::sample::select(&["", "--rods 1,2,3", "--rods 柱,é,0", "--move-text {disk}{from}{to}"][..]),
        disks in 1..5u32,
    ) {
        let outcome = check(&format!("{disks} {options}"), input);
        prop_assert!((0..=2).contains(&outcome.status) && outcome.stderr.is_empty(), "{}", outcome.stderr);
    }
}

#[test]
fn a_long_run_is_not_taken_for_two() {
    assert_eq!(gist(&result("2", arrows("AB AC BC CA AB BC"))), "solved - 4");
    assert_eq!(gist(&result("2", run("moves 4"))), "illegal 4 4");
}

#[test]
fn a_line_with_all_the_words_of_a_move_is_not_taken_for_a_title() {
    let moves = print(["", "Move disk $d from $f to $t", "\n", "\n"], LETTERS, &lists(3)[0]);
    let verdicts = |line: &str| {
        let texts = [format!("{line}\n{moves}"), format!("{moves}{line}\n")];
        texts.map(|text| result("3", text)["verdict"].as_str().unwrap().to_string())
    };
    assert_eq!(verdicts("Now move the last disk from A to C"), ["unreadable"; 2]);
    assert_eq!(verdicts("Move 3 disks from A to C"), ["optimal"; 2]);
}

#[test]
fn a_list_that_is_worded_backwards_is_not_read_forwards() {
    let verdict = |item| {
        let text = print(["", item, "\n", "\n"], LETTERS, &lists(3)[0]);
        result("3", text)["verdict"].as_str().unwrap().to_string()
    };
    let backwards =
        ["Move disk $d to $f from $t", "to rod $f from rod $t", "To $f From $t", "$f <- $t"];
    assert_eq!(backwards.map(verdict), ["unreadable"; 4]);
    assert_eq!(["from <$f> to <$t>", "$f <-> $t"].map(verdict), ["optimal"; 2]);
}
