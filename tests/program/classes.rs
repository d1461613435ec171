//! A class as a learning system exports it. All the students' names are made up.

use std::fs;
use std::io::{Cursor, Write};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::Value;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::marking::results;
use crate::source::{Source, files_in};
use crate::support::{refusal, run, succeed};

pub(crate) const SOLVER: &str = "def solve(n, a, c, b):\n    if n:\n        solve(n - 1, a, b, c)\n        print(a, 'to', c)\n        solve(n - 1, b, c, a)\n";
const START: &str = "solve(int(input()), 'A', 'C', 'B')\n";
pub(crate) const USES_SOLVER: &str = "from solver import solve\nsolve(3, 'A', 'C', 'B')\n";

pub(crate) fn right() -> String {
    format!("{SOLVER}{START}")
}

pub(crate) fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        match name.split_once(" -> ") {
            Some((link, target)) => {
                archive.add_symlink(link, target, SimpleFileOptions::default()).unwrap()
            }
            None => archive
                .start_file(name, SimpleFileOptions::default())
                .map(|()| archive.write_all(content).unwrap())
                .unwrap(),
        }
    }
    archive.finish().unwrap().into_inner()
}

pub(crate) fn class_of(files: &[(&str, &[u8])]) -> Source {
    let class = Source::new("class/.DS_Store", "");
    for (name, content) in files {
        let path = class.folder().join("class").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    class
}

pub(crate) fn verdicts(rows: &[Value]) -> Vec<String> {
    rows.iter()
        .map(|row| {
            format!("{}: {}", row["student"].as_str().unwrap(), row["verdict"].as_str().unwrap())
        })
        .collect()
}

/// The same files give the same rows as a folder, as a zip file, and as a zip file of the folder.
/// A row's file name picks that student out of the zip file.
#[track_caller]
fn is_marked(files: &[(&str, &[u8])], expected: &[&str]) -> Vec<Value> {
    let class = class_of(files);
    fs::write(class.folder().join("download.zip"), zipped(files)).unwrap();
    let names: Vec<String> = files.iter().map(|(name, _)| format!("class/{name}")).collect();
    let in_folder: Vec<_> =
        names.iter().zip(files).map(|(name, (_, content))| (&**name, *content)).collect();
    fs::write(class.folder().join("class.zip"), zipped(&in_folder)).unwrap();
    let before = files_in(class.folder());
    let [_, _, rows] = ["download.zip", "class.zip", "class"].map(|download| {
        let (_, rows) = results(&class, &format!("--run {download}"));
        assert_eq!(verdicts(&rows), expected, "{download}: {rows:#?}");
        rows
    });
    let (_, in_the_zip) = results(&class, "--run class.zip");
    for row in in_the_zip.iter().filter(|row| row["verdict"] != "unreadable") {
        let file = shlex::try_quote(row["file"].as_str().unwrap()).unwrap();
        let (_, alone) = results(&class, &format!("--run {file}"));
        assert!(alone.contains(row) && alone.iter().all(|it| it["student"] == row["student"]));
    }
    assert!(before == files_in(class.folder()));
    rows
}

#[test]
#[ignore = "needs Python"]
fn a_download_from_moodle() {
    let (right, demo) =
        (right(), format!("{SOLVER}if __name__ == '__main__': solve(1, 'A', 'C', 'B')"));
    let archive = zipped(&[
        ("work/tower.py", right.as_bytes()),
        ("__MACOSX/work/._tower.py", b"\0"),
        ("work/venv/pyvenv.cfg", b""),
        ("work/venv/bin/python -> /usr/bin/python3", b""),
    ]);
    let rows = is_marked(
        &[
            ("Ann Lee_1_assignsubmission_file/main.py", USES_SOLVER.as_bytes()),
            ("Ann Lee_1_assignsubmission_file/solver.py", demo.as_bytes()),
            ("Ann Lee_1_assignsubmission_file/build/lib/copy.py", b"1 / 0"),
            ("Ann Lee_1_assignsubmission_onlinetext/onlinetext.html", b"Done!"),
            ("Ann Lee_2_assignsubmission_file_/work.zip", &archive),
            ("Bo Öz_3_assignsubmission_file/answer.pdf", b"%PDF"),
            ("Cy_4_assignsubmission_file_test_tower.py", b"import tower\ntower.check()"),
            ("Cy_4_assignsubmission_file_tower.py", right.as_bytes()),
            ("Di_5_assignsubmission_file/one.py", right.as_bytes()),
            ("Di_5_assignsubmission_file/two.py", b"print('A to C')\n1 / 0"),
        ],
        &[
            "Ann Lee: optimal",
            "Ann Lee: optimal",
            "Bo Öz: unreadable",
            "Cy: optimal",
            "Di: optimal",
            "Di: failed",
        ],
    );
    assert_eq!(rows[1]["file"], "class/Ann Lee_2_assignsubmission_file_/work.zip/work/tower.py");
    assert!(rows[2]["message"].as_str().unwrap().contains("answer.pdf"));
}

#[test]
#[ignore = "needs Python"]
fn downloads_from_canvas_and_blackboard() {
    let right = right();
    is_marked(
        &[
            ("leeann_11_501_main-2.py", USES_SOLVER.as_bytes()),
            ("leeann_11_502_solver-1.py", SOLVER.as_bytes()),
            ("ozbo_LATE_12_503_tower.zip", &zipped(&[("tower.py", right.as_bytes())])),
            ("wucy_13_text.html", b"<p>A to C</p>"),
        ],
        &["leeann: optimal", "ozbo: optimal", "wucy: unreadable"],
    );
    is_marked(
        &[
            (
                "Week 3_a_lee_attempt_2026-03-01-12-00-00.txt",
                b"Name: Ann Lee (a_lee)\r\nAssignment: Week 3",
            ),
            ("Week 3_a_lee_attempt_2026-03-01-12-00-00_main.py", USES_SOLVER.as_bytes()),
            ("Week 3_a_lee_attempt_2026-03-01-12-00-00_solver.py", SOLVER.as_bytes()),
            ("Week 3_boz_attempt_2026-03-02-09-30-00.txt", b"Name: Bo Oz (boz)"),
        ],
        &["a_lee: optimal", "boz: unreadable"],
    );
}

#[test]
fn an_archive_that_cannot_be_trusted_gives_one_unreadable_row() {
    let plain = zipped(&[("a.py", b"print('some text to damage')")]);
    let patched = |offset: usize, bytes: &[u8]| {
        let (mut archive, listing) =
            (plain.clone(), plain.windows(4).position(|it| it == b"PK\x01\x02").unwrap());
        archive[listing + offset..][..bytes.len()].copy_from_slice(bytes);
        archive
    };
    let inside = |archive: &[u8]| zipped(&[("inner.zip", archive)]);
    let cases = [
        (zipped(&[("../escaped.py", b"")]), "leads outside"),
        (zipped(&[("..\\escaped.py", b"")]), "leads outside"),
        (zipped(&[("/escaped.py", b"")]), "leads outside"),
        (zipped(&[("a.py -> ../../other.py", b"")]), "leads outside"),
        (zipped(&[("up -> ..", b""), ("up/escaped.py", b"")]), "damaged"),
        (plain[..plain.len() / 2].to_vec(), "damaged"),
        (patched(16, b"sum!"), "damaged"),
        (patched(24, &[1, 0, 0, 0]), "damaged"),
        (patched(24, &(3u32 << 29).to_le_bytes()), "more than 1 GiB"),
        (patched(8, &[1]), "password"),
        (inside(&inside(&plain)), "inside two other archives"),
        (inside(&zipped(&[("a.docx", b"")])), "a.docx"),
    ];
    let names: Vec<String> = (0..cases.len()).map(|index| format!("{index:02}.zip")).collect();
    let files: Vec<_> =
        names.iter().zip(&cases).map(|(name, (bytes, _))| (&**name, &bytes[..])).collect();
    let class = class_of(&files);
    let (status, rows) = results(&class, "--run class --no-sandbox");
    assert_eq!((status, rows.len()), (2, cases.len()));
    for (row, (_, words)) in rows.iter().zip(cases) {
        assert!(
            row["verdict"] == "unreadable" && row["message"].as_str().unwrap().contains(words),
            "{words}: {row}"
        );
    }
    assert!(
        refusal(&mut class.command("check 3 --run class/05.zip --no-sandbox")).contains("damaged")
    );
}

#[test]
#[ignore = "needs Python, a JDK and cc"]
fn loose_files_see_each_other_only_if_they_are_one_students() {
    let moves = format!("{:?}", run("moves 3"));
    let class = class_of(&[
        ("a.py", USES_SOLVER.as_bytes()),
        ("solver.py", SOLVER.as_bytes()),
        ("b.java", b"class b { public static void main(String[] a) { Moves.show(); } }"),
        (
            "Moves.java",
            format!("class Moves {{ static void show() {{ System.out.print({moves}); }} }}")
                .as_bytes(),
        ),
        ("c.c", b"void show(void);\nint main(void) { show(); }"),
        (
            "moves.c",
            format!("#include <stdio.h>\nvoid show(void) {{ fputs({moves}, stdout); }}").as_bytes(),
        ),
        ("d.py", b"print(open('moves.txt').read())"),
        ("moves.txt", run("moves 3").as_bytes()),
    ]);
    let (_, together) = results(&class, "--run class");
    let (_, named) = results(&class, "--run class/a.py class/solver.py");
    assert_eq!(together.len(), 8);
    assert_eq!(named[0]["verdict"], "unreadable");
    for (file, helper) in
        [("a.py", "solver.py"), ("b.java", "Moves.java"), ("c.c", "moves.c"), ("d.py", "moves.txt")]
    {
        let row = together.iter().find(|row| row["student"] == file).unwrap();
        assert!(
            row["message"].as_str().unwrap().starts_with(&format!("it needs {helper}")),
            "{row}"
        );
        assert_eq!(results(&class, &format!("--run class/{file}")).1, std::slice::from_ref(row));
        let (status, rows) =
            results(&class, &format!("--run --one-student class/{file} class/{helper}"));
        assert_eq!((status, rows.len()), (0, 1), "{rows:?}");
    }
}

#[test]
#[ignore = "needs Python"]
fn classmates_never_change_a_students_row() {
    let right = right();
    let shares_a_file = format!(
        "import os\nassert not os.path.exists('../mark') and not os.path.exists('mark')\nopen('mark', 'w')\n{right}"
    );
    let uses_the_library =
        format!("import queue, random\nqueue.Queue(random.randint(1, 1))\n{right}");
    let students: Vec<(&str, &str)> = vec![
        ("queue.py", &right),
        ("random.py", "print('A to B')"),
        ("library.py", &uses_the_library),
        ("first.py", &shares_a_file),
        ("second.py", &shares_a_file),
        ("lost.py", "open(__file__ + '.missing')"),
        ("sitecustomize.py", "print('B to C')"),
        ("ann/main.py", &right),
        ("leeann_1_2_main.py", "import queue\n1 / 0"),
    ];
    let rows_of = |students: &[(&str, &str)]| {
        let files: Vec<_> = students.iter().map(|(name, text)| (*name, text.as_bytes())).collect();
        let is_named = students.len().is_multiple_of(2)
            && students.iter().all(|(name, _)| !name.contains('/'));
        let names: Vec<String> = students.iter().map(|(name, _)| format!("class/{name}")).collect();
        results(
            &class_of(&files),
            &format!("--run {}", if is_named { names.join(" ") } else { "class".into() }),
        )
        .1
    };
    let alone: Vec<Value> = students.iter().flat_map(|student| rows_of(&[*student])).collect();
    let config = Config {
        cases: 8,
        rng_seed: RngSeed::Fixed(20),
        failure_persistence: None,
        ..Config::default()
    };
    let classes = prop::sample::subsequence(Vec::from_iter(0..students.len()), 2..=students.len())
        .prop_shuffle();
    let checked = TestRunner::new(config).run(&classes, |class| {
        let rows = rows_of(&class.iter().map(|&index| students[index]).collect::<Vec<_>>());
        prop_assert_eq!(rows.len(), class.len());
        prop_assert_eq!(rows.iter().find(|row| !alone.contains(row)), None);
        Ok(())
    });
    checked.unwrap();
}

#[test]
#[ignore = "needs Python and cc"]
fn the_recorders_limits_decide_no_verdict() {
    let deep = format!(
        "import sys\nsys.setrecursionlimit(99_999)\ndef down(n): n and down(n - 1)\ndown(20_000)\n{}",
        right()
    );
    let many = format!("def fork(n): n and (fork(n - 1), fork(n - 1))\nfork(18)\n{}", right());
    let in_c = format!(
        "#include <stdio.h>\nint down(int n) {{ return n ? down(n - 1) : 0; }}\nint main(void) {{ fputs({:?}, stdout); return down(20000); }}",
        run("moves 3")
    );
    let class = class_of(&[
        ("deep.py", deep.as_bytes()),
        ("many.py", many.as_bytes()),
        ("deep.c", in_c.as_bytes()),
    ]);
    let (status, rows) = results(&class, "--run class");
    assert!(
        status == 0 && rows.iter().all(|row| row["calls"].is_null() && row["max_depth"].is_null()),
        "{rows:?}"
    );
    assert_eq!(
        results(&class, r#"--run class/many.py -e 'fork(18), solve(3, "A", "C", "B")'"#).0,
        0
    );
}

#[test]
#[ignore = "needs Python and cc"]
fn a_program_that_meets_the_end_of_its_input_and_then_fails_wanted_more() {
    let right = right();
    let class = class_of(&[
        ("asks.c", b"#include <stdio.h>\nint main(void) { while (getchar() != 'q') {} }"),
        ("crashes.py", format!("{right}1 / 0").as_bytes()),
        ("loops.py", format!("{right}while True: pass").as_bytes()),
        ("own_error.py", format!("{right}raise EOFError").as_bytes()),
        ("reads_all.py", format!("{right}import sys; sys.stdin.read()").as_bytes()),
        (
            "retries.py",
            format!("{right}while True:\n    try: input('Again?')\n    except EOFError: pass")
                .as_bytes(),
        ),
        ("sleeps.py", format!("{right}import time; time.sleep(600)").as_bytes()),
    ]);
    let expected = [
        "asks.c: unreadable",
        "crashes.py: failed",
        "loops.py: failed",
        "own_error.py: failed",
        "reads_all.py: optimal",
        "retries.py: unreadable",
        "sleeps.py: failed",
    ];
    assert_eq!(verdicts(&results(&class, "--run class --timeout 1").1), expected);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Python"]
fn a_busy_machine_decides_no_verdict() {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    let works =
        format!("import time\nwhile time.process_time() < 0.6: sum(range(10_000))\n{}", right());
    let (class, is_over) = (class_of(&[("works.py", works.as_bytes())]), AtomicBool::new(false));
    let checked = std::thread::scope(|scope| {
        for _ in 0..4 * std::thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while !is_over.load(Relaxed) {
                    std::hint::spin_loop()
                }
            });
        }
        let checked = class.run("check 3 --run class --timeout 1");
        is_over.store(true, Relaxed);
        checked
    });
    assert_eq!(checked.status, 0, "{}", checked.stdout);
}

#[test]
fn a_legal_move_in_other_words_after_the_last_is_not_skipped() {
    for (rods, last_line, verdict) in [
        ("A,B,C", "Finally C goes over to B", "unreadable"),
        ("1,2,3", "Finally disk 1 goes from 3 over to 2", "unreadable"),
        ("A,B,C", "The tower went from A to C", "optimal"),
        ("A,B,C", "C has it all, and A and B are empty", "optimal"),
        ("1,2,3", "7 moves for 3 disks in 1 second", "optimal"),
    ] {
        let source = Source::new("a.txt", &(run(&format!("moves 3 --rods {rods}")) + last_line));
        assert_eq!(
            results(&source, &format!("FILE --rods {rods}")).1[0]["verdict"],
            verdict,
            "{last_line}"
        );
    }
}

#[test]
fn the_gradebook_opens_in_a_spreadsheet_with_its_accents_and_no_formula() {
    let source = Source::new("Zoë;=1+1\t@x; -2.txt", &run("moves 3"));
    succeed(&mut source.command("check 3 FILE -o marks.csv"));
    let (saved, printed) = (
        fs::read_to_string(source.folder().join("marks.csv")).unwrap(),
        source.run("check 3 FILE -f csv").stdout,
    );
    assert_eq!(saved, format!("\u{feff}{printed}"));
    assert!(printed.lines().next().unwrap().ends_with(",notes,student,id,late"));
    let mut cells =
        printed.split([',', ';', '\t', '\n']).map(|cell| cell.trim_start_matches(['"', ' ']));
    assert!(!cells.any(|cell| cell.starts_with(['=', '+', '-', '@'])), "{printed}");
}
