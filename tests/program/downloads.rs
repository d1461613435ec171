//! Every file of a download belongs to one student. All the students' names are made up.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};

use crate::classes::{SOLVER, USES_SOLVER, class_of, right, verdicts, zipped};
use crate::marking::results;
use crate::source::Source;
use crate::support::{outcome, refusal};

type Files = Vec<(String, Vec<u8>)>;

const NAMES: [&str; 6] = ["Ann Lee", "Zoë O'Neil", "李 明", "Bo-Jo 2nd", "=Cy (Si)", "van der Di"];
const WRAPPERS: [&str; 5] =
    ["Week 3", "src", "download", "lab_3_1001_all", "2026-27 - CS1 - Fall 2026"];
const STRAYS: [&str; 4] = ["marks.csv", "index.html", ".DS_Store", "__MACOSX/._x.py"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Layout {
    Folders,
    Archives,
    MoodleFolders,
    MoodleFiles,
    Canvas,
    Blackboard,
    Brightspace,
    Gradescope,
}

#[derive(Clone, Copy, Debug)]
enum Work {
    Right,
    InTwoFiles,
    WrongInTwoFiles,
    /// It would be right if it saw a classmate's file.
    LacksAFile,
    NoProgram,
}

#[derive(Clone, Debug)]
struct Download {
    layout: Layout,
    class: Vec<Work>,
    wrappers: Vec<&'static str>,
    /// Each lies beside the outermost wrapper, and beside the students if a system has named them.
    strays: Vec<&'static str>,
    is_zipped: bool,
}

impl Work {
    fn files(self) -> Vec<(&'static str, String)> {
        let main = ("main.py", USES_SOLVER.to_string());
        match self {
            Work::Right => vec![("main.py", right())],
            Work::InTwoFiles => vec![main, ("solver.py", SOLVER.into())],
            Work::WrongInTwoFiles => {
                vec![main, ("solver.py", SOLVER.replace("b, c, a)", "b, a, c)"))]
            }
            Work::LacksAFile => vec![main],
            Work::NoProgram => vec![("answer.pdf", "%PDF".into())],
        }
    }

    fn verdict(self) -> &'static str {
        match self {
            Work::Right | Work::InTwoFiles => "optimal",
            Work::WrongInTwoFiles => "illegal",
            Work::LacksAFile | Work::NoProgram => "unreadable",
        }
    }
}

impl Layout {
    fn names_the_students(self) -> bool {
        !matches!(self, Layout::Folders | Layout::Archives)
    }

    /// The `student`, `id` and `late` that the report should have.
    fn identity(self, index: usize) -> Value {
        let (name, id) = (NAMES[index], format!("10{index}"));
        let user = name.to_lowercase().replace(' ', "");
        match self {
            Layout::Folders => json!([name, null, false]),
            Layout::Archives => json!([format!("{name}.zip"), null, false]),
            Layout::Canvas => json!([user, id, index % 2 == 1]),
            Layout::Blackboard => json!([user, user, false]),
            _ => json!([name, id, false]),
        }
    }

    fn files(self, index: usize, work: Work) -> Files {
        let identity = self.identity(index);
        let name = identity[0].as_str().unwrap();
        let late = if identity[2] == true { "_LATE" } else { "" };
        let files = work.files();
        let start = match self {
            Layout::Archives => {
                let files: Vec<_> = files.iter().map(|(name, it)| (*name, it.as_bytes())).collect();
                return vec![(name.into(), zipped(&files))];
            }
            Layout::Folders => format!("{name}/"),
            Layout::MoodleFolders => format!("{name}_10{index}_assignsubmission_file/"),
            Layout::MoodleFiles => format!("{name}_10{index}_assignsubmission_file_"),
            Layout::Canvas => format!("{name}{late}_10{index}_NUMBER_"),
            Layout::Blackboard => format!("Week 3_{name}_attempt_2026-03-01-12-00-00_"),
            Layout::Brightspace => format!("10{index}-55 - {name} - Sep 24, 2026 926 PM - "),
            Layout::Gradescope => format!("submission_{index}/"),
        };
        let named = |(place, (file, text)): (usize, (&str, String))| {
            (start.replace("NUMBER", &format!("7{place}{index}")) + file, text.into())
        };
        files.into_iter().enumerate().map(named).collect()
    }
}

impl Download {
    fn path(&self) -> &'static str {
        if self.is_zipped { "download.zip" } else { "download" }
    }

    /// Its files, and the paths that the report should list as ignored.
    fn files(&self) -> (Files, Vec<String>) {
        let inner: String = self.wrappers.iter().map(|it| format!("{it}/")).collect();
        let class = self.class.iter().enumerate();
        let own = class.flat_map(|(index, work)| self.layout.files(index, *work));
        let mut files: Files = own.map(|(name, text)| (format!("{inner}{name}"), text)).collect();
        let mut strays = Vec::new();
        if !inner.is_empty() {
            strays.extend(self.strays.iter().map(|it| (it.to_string(), String::new())));
        }
        if self.layout.names_the_students() {
            strays.extend(self.strays.iter().map(|it| (format!("{inner}{it}"), String::new())));
        }
        if self.layout == Layout::Gradescope {
            let entry = |(index, name)| {
                format!(
                    "submission_{index}:\n  :submitters:\n  - :name: {name}\n    :sid: '10{index}'\n"
                )
            };
            let metadata = NAMES.iter().enumerate().map(entry).collect();
            strays.push((format!("{inner}submission_metadata.yml"), metadata));
        }
        let listed = |name: &str| format!("{}/{}", self.path(), name.trim_end_matches("/._x.py"));
        let ignored = strays.iter().map(|(name, _)| listed(name)).collect();
        files.extend(strays.into_iter().map(|(name, text)| (name, text.into())));
        (files, ignored)
    }

    fn on_disk(&self) -> Source {
        let (source, (files, _)) = (Source::new("empty", ""), self.files());
        let place = source.folder().join(self.path());
        if self.is_zipped {
            let files: Vec<_> = files.iter().map(|(name, it)| (&**name, &it[..])).collect();
            fs::write(&place, zipped(&files)).unwrap();
            return source;
        }
        for (name, content) in files {
            fs::create_dir_all(place.join(&name).parent().unwrap()).unwrap();
            fs::write(place.join(name), content).unwrap();
        }
        source
    }

    /// Checks that each student has one row, and that the rest is listed. Gives the rows in order.
    fn rows(&self, source: &Source, options: &str) -> Vec<Value> {
        let report = report(source, &format!("3 --run {} {options}", self.path()));
        let rows = report["results"].as_array().unwrap();
        assert_eq!(rows.len(), self.class.len(), "{report:#}");
        let (mut listed, mut strays) = (ignored(&report), self.files().1);
        listed.sort();
        strays.sort();
        assert_eq!(listed, strays);
        let row_of = |index| {
            let is_own = |row: &&Value| identity(row) == self.layout.identity(index);
            rows.iter().find(is_own).unwrap_or_else(|| panic!("{index}: {report:#}")).clone()
        };
        (0..self.class.len()).map(row_of).collect()
    }
}

fn for_downloads(cases: u32, check: impl Fn(&Download)) {
    use Layout::*;
    use Work::*;
    use prop::sample::{select, subsequence};

    let layouts = [
        Folders,
        Archives,
        MoodleFolders,
        MoodleFiles,
        Canvas,
        Blackboard,
        Brightspace,
        Gradescope,
    ];
    for (seed, layout) in (0..).zip(layouts) {
        let work = select(vec![Right, InTwoFiles, WrongInTwoFiles, LacksAFile, NoProgram]);
        let parts = (
            prop::collection::vec(work, 2..=NAMES.len()),
            prop::collection::vec(select(&WRAPPERS[..]), 0..3),
            subsequence(&STRAYS[..], 0..=STRAYS.len()),
            any::<bool>(),
        );
        let rng_seed = RngSeed::Fixed(seed);
        let config = Config { cases, rng_seed, failure_persistence: None, ..Config::default() };
        let checked =
            TestRunner::new(config).run(&parts, |(class, wrappers, strays, is_zipped)| {
                check(&Download { layout, class, wrappers, strays, is_zipped });
                Ok(())
            });
        checked.unwrap_or_else(|error| panic!("{layout:?}: {error}"));
    }
}

fn report(source: &Source, arguments: &str) -> Value {
    let checked = source.run(&format!("check {arguments} -f json"));
    serde_json::from_str(&checked.stdout).expect(&checked.stderr)
}

fn identity(row: &Value) -> Value {
    json!([row["student"], row["id"], row["late"]])
}

fn ignored(report: &Value) -> Vec<String> {
    let entries = report["ignored"].as_array().unwrap().iter();
    entries.map(|it| it["file"].as_str().unwrap().into()).collect()
}

/// Nothing is run, but each row still names its student and its file.
fn without_python(source: Source) -> Source {
    source.with_variable("PYTHON", "no-such-python")
}

fn class_with(files: &[(&str, &str)]) -> Source {
    class_of(&files.iter().map(|(name, text)| (*name, text.as_bytes())).collect::<Vec<_>>())
}

#[track_caller]
fn students(files: &[&str]) -> Vec<String> {
    let text = |name: &str| if name.ends_with("solver.py") { SOLVER } else { USES_SOLVER };
    let class = class_with(&files.iter().map(|name| (*name, text(name))).collect::<Vec<_>>());
    let (_, rows) = results(&without_python(class), "--run class --no-sandbox");
    rows.iter().map(|row| row["student"].as_str().unwrap().replace('\\', "/")).collect()
}

#[test]
fn every_file_goes_to_its_student_or_is_listed() {
    for_downloads(24, |download| {
        let rows = download.rows(&without_python(download.on_disk()), "--no-sandbox");
        for (index, (row, work)) in rows.iter().zip(&download.class).enumerate() {
            let (first_file, _) = &download.layout.files(index, *work)[0];
            let start = first_file.split('/').next().unwrap();
            assert!(row["file"].as_str().unwrap().contains(start), "{row}");
        }
    });
}

#[test]
#[ignore = "needs Python"]
fn each_student_gets_the_verdict_that_they_get_alone() {
    for_downloads(1, |download| {
        let source = download.on_disk();
        for (row, work) in download.rows(&source, "").iter().zip(&download.class) {
            assert_eq!(row["verdict"], work.verdict(), "{row}");
            let files = work.files();
            let own =
                class_with(&files.iter().map(|(name, it)| (*name, &**it)).collect::<Vec<_>>());
            let (_, alone) = results(&own, "--run class --one-student");
            assert_eq!((alone.len(), &alone[0]["verdict"]), (1, &row["verdict"]));
            if download.is_zipped || download.layout.names_the_students() {
                let file = shlex::try_quote(row["file"].as_str().unwrap()).unwrap();
                assert_eq!(results(&source, &format!("--run {file}")).1, std::slice::from_ref(row));
            }
        }
    });
}

#[test]
fn a_wrapper_is_told_from_a_students_own_folders() {
    for (files, expected) in [
        (&["all/ann.py", "all/bob.py"][..], &["ann.py", "bob.py"][..]),
        (&["all/ann/a.py", "all/bob/a.py", "late.py"], &["ann", "bob", "late.py"]),
        (
            &["A/ann/a.py", "A/bob/a.py", "B/cy/a.py", "B/di/a.py"],
            &["A/ann", "A/bob", "B/cy", "B/di"],
        ),
        (&["all/Ann_1_assignsubmission_file/a.py", "bob/a.py"], &["Ann", "bob"]),
        (&["ann/main.py", "ann/solver.py"], &["ann"]),
        (&["ann/src/main.py", "ann/docs/a.pdf"], &["ann"]),
        (&["ann/main.py", "ann/solver/solver.py"], &["ann"]),
        (&["ann/one.py", "ann/two.py", "bob/a.py"], &["ann", "ann", "bob"]),
        (&["ann/lab_3_1_a.py", "bob/submission_1/a.py"], &["ann", "bob"]),
        (&["ann/a.py", "ann/pyvenv.cfg", "venv/pyvenv.cfg", "venv/bin/a.py"], &["ann"]),
    ] {
        assert_eq!(students(files), expected, "{files:?}");
    }
}

#[test]
fn names_that_only_look_like_a_systems_merge_nobody() {
    assert_eq!(students(&["lab_3_1_a.py", "lab_3_2_a.py"]), ["lab_3_1_a.py", "lab_3_2_a.py"]);
    assert_eq!(students(&["lab_3_1_a.py", "lab_3_1_b.py"]), ["lab_3_1_a.py", "lab_3_1_b.py"]);
    assert_eq!(students(&["lab_3_1_x/a.py", "lab_3_2_y/a.py"]), ["lab_3_1_x", "lab_3_2_y"]);
    assert_eq!(students(&["Participant_7_assignsubmission_file/a.py"]), ["Participant 7"]);
}

#[track_caller]
fn started_files(files: &[(&str, &str)], options: &str) -> Vec<String> {
    let class = without_python(class_with(files));
    let (_, rows) = results(&class, &format!("--run class --no-sandbox {options}"));
    let name =
        |row: &Value| row["file"].as_str().unwrap().rsplit(['/', '\\']).next().unwrap().into();
    rows.iter().map(name).collect()
}

#[test]
fn a_file_that_stores_its_functions_result_is_a_program() {
    let work = format!("{SOLVER}moves = solve(3, 'A', 'C', 'B')\n");
    let files = [
        ("ann/hanoi.py", &*work),
        ("ann/scratch.py", "print(1)"),
        ("ann/settings.py", "rods = list('ABC')"),
        ("bo/main.py", &*work),
    ];
    assert_eq!(started_files(&files, ""), ["hanoi.py", "scratch.py", "main.py"]);
}

#[test]
fn a_file_that_is_named_like_a_test_may_be_the_work() {
    let call = "-e 'solve({n}, 1, 3, 2)'";
    let with_a_stub = [("ann/solve_test.py", SOLVER), ("ann/starter.py", "def solve(*_): pass")];
    assert_eq!(started_files(&with_a_stub, call), ["solve_test.py", "starter.py"]);
    let test = format!("import solver\n{SOLVER}");
    let with_a_test = [("ann/solve_test.py", &*test), ("ann/solver.py", SOLVER)];
    assert_eq!(started_files(&with_a_test, call), ["solver.py"]);
    for name in ["ann/test.py", "ann/test_it.py", "ann/solver_test.py"] {
        let with_a_pasted_copy = [(name, SOLVER), ("ann/solver.py", SOLVER)];
        assert_eq!(started_files(&with_a_pasted_copy, call), ["solver.py"]);
    }
}

#[test]
fn archives_from_dropbox_and_from_japanese_windows_keep_their_students() {
    let mut archive = zipped(&[("/", b""), ("@\\a/main.py", b""), ("@\\b/main.py", b"")]);
    // With the backslash, this byte makes one character of Shift-JIS.
    for start in 0..archive.len() {
        if archive[start..].starts_with(b"@\\") {
            archive[start] = 0x94;
        }
    }
    let class = without_python(class_of(&[("all.zip", &archive)]));
    let (_, rows) = results(&class, "--run class/all.zip --no-sandbox");
    assert!(rows.len() == 2 && rows[0]["student"] != rows[1]["student"], "{rows:?}");
}

#[test]
fn a_classs_archive_may_have_any_name() {
    let archive = zipped(&[("ann/a.py", b"1 / 0"), ("bob/a.py", b"1 / 0")]);
    let class = without_python(class_of(&[("cs1_2026_10_all.zip", &archive)]));
    for path in ["class", "class/cs1_2026_10_all.zip"] {
        let (_, rows) = results(&class, &format!("--run {path} --no-sandbox"));
        assert_eq!(verdicts(&rows), ["ann: unreadable", "bob: unreadable"]);
    }
}

#[test]
fn loose_files_that_share_a_name_go_by_their_paths() {
    let files = ["ann/main.py", "ben/main.py", "cal/other.py"].map(|name| (name, "print(1)"));
    let class = without_python(class_with(&files));
    let (_, rows) = results(&class, "--run --no-sandbox class/ann class/ben class/cal");
    let names = rows.iter().map(|row| row["student"].as_str().unwrap().replace('\\', "/"));
    assert_eq!(names.collect::<Vec<_>>(), ["class/ann/main.py", "class/ben/main.py", "other.py"]);
}

#[test]
fn two_files_never_get_one_name() {
    let class = without_python(class_with(&[("a/main.py", ""), ("b/main.py", "")]));
    let (_, rows) =
        results(&class, "--run --no-sandbox --one-student class/a/main.py class/b/main.py");
    assert!(rows[0]["message"].as_str().unwrap().contains("have the same name"), "{rows:?}");
}

#[test]
fn what_is_ignored_is_listed_in_every_format() {
    let class = without_python(class_with(&[("ann_LATE_1_2_a.py", ""), ("notes.txt", "")]));
    let line = "notes.txt: ignored: it is no program";
    assert!(class.run("check 3 --run class --no-sandbox").stdout.contains(line));
    let table = class.run("check 3 --run class --no-sandbox -f csv");
    assert!(table.stderr.contains(line) && table.stdout.ends_with(",ann,1,true\n"));
}

#[test]
fn gradescopes_names_are_read_or_the_reason_is_given() {
    let with_metadata = |text: &str| {
        without_python(class_with(&[("submission_1/a.py", ""), ("submission_metadata.yml", text)]))
    };
    let group = "\u{feff}---\r\nsubmission_1:\r\n  :submitters:\r\n  - :name: \"Zo\\xEB\"\r\n    :sid: 7\r\n  - :name: Bo\r\n    :sid: '08'\r\n";
    let (_, rows) = results(&with_metadata(group), "--run class --no-sandbox");
    assert_eq!(identity(&rows[0]), json!(["Zoë, Bo", "7, 08", false]));
    let message = refusal(&mut with_metadata("a: [").command("check 3 --run class --no-sandbox"));
    assert!(message.contains("submission_metadata.yml"), "{message}");
}

#[test]
#[ignore = "needs Python"]
fn later_uploads_and_drivers_are_run() {
    let uuid = "0a1b2c3d-0000-4000-8000-0123456789ab";
    let upload = |day: u32, file: &str| format!("1-2 - Bo - Sep {day}, 2026 926 PM - {file}");
    let class = class_with(&[
        (&upload(1, "main.py"), USES_SOLVER),
        (&upload(1, "solver.py"), "1 / 0"),
        (&upload(2, "solver.py"), SOLVER),
        (&format!("ann_1_2_main-{uuid}.py"), USES_SOLVER),
        (&format!("ann_1_3_solver-{uuid}.py"), SOLVER),
        ("cy/solver.py", SOLVER),
        ("cy/test.py", USES_SOLVER),
        ("di_4_5_main.py", &format!("# It is saved as \"solver-1.py\".\n{USES_SOLVER}")),
        ("di_4_6_solver-1.py", SOLVER),
    ]);
    let expected = ["Bo: failed", "Bo: optimal", "ann: optimal", "cy: optimal", "di: optimal"];
    assert_eq!(verdicts(&results(&class, "--run class").1), expected);
}

#[test]
#[ignore = "needs Python"]
fn functions_in_separate_files_are_one_submission() {
    let (one, two) = ("def one(): return 1\n", "def two(): return 2\n");
    let class = class_with(&[("ann/one.py", one), ("ann/two.py", two)])
        .with("class/model.py", &format!("{one}{two}"));
    let report = report(&class, "class/model.py --run class -e 'one()' -e 'two()'");
    assert_eq!(verdicts(report["results"].as_array().unwrap()), ["ann: right"]);
    assert!(ignored(&report).contains(&"class/model.py".into()));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Python"]
fn no_copy_of_the_class_or_the_model_is_a_helper() {
    let model = "def seven(): return 7";
    let borrower = |module: &str| format!("import {module} as it\ndef seven(): return it.seven()");
    let class = [
        ("ann/work.py", "def seven(): return 3 + 4".into()),
        ("bob/work.py", borrower("unzipped.ann.work")),
        ("cy/work.py", borrower("answer")),
        ("di/work.py", "import course\ndef seven(): return course.SEVEN".into()),
    ];
    for folder in [".", "helpers"] {
        let mut source = Source::new("model.py", model)
            .with(&format!("{folder}/answer.py"), model)
            .with(&format!("{folder}/course.py"), "SEVEN = 7")
            .with_variable("PYTHONPATH", folder);
        for (name, text) in &class {
            source = source.with(&format!("{folder}/unzipped/{name}"), text);
        }
        let files = class.each_ref().map(|(name, text)| (*name, text.as_bytes()));
        fs::write(source.folder().join("class.zip"), zipped(&files)).unwrap();
        let right_ones = |arguments: &str| -> Vec<bool> {
            let report = report(&source, &format!("FILE -e 'seven()' --run {arguments}"));
            report["results"]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| it["verdict"] == "right")
                .collect()
        };
        assert_eq!(right_ones("class.zip"), [true, false, false, true], "{folder}");
        assert_eq!(right_ones("class.zip/bob/work.py"), [false], "{folder}");
        assert_eq!(right_ones(&format!("{folder}/unzipped/bob/work.py")), [false], "{folder}");
        assert_eq!(right_ones("class.zip --no-sandbox"), [true; 4], "{folder}");
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs a JDK"]
fn the_compiled_model_is_no_helper() {
    use crate::plain::java_tool;
    use crate::support::{succeed, tool};

    let source = Source::new("Model.java", "class Model { static int seven() { return 7; } }")
        .with("Ann.java", "class Ann { static int seven() { return Model.seven(); } }");
    let [javac, jar] = ["javac", "jar"].map(|name| java_tool(name).display().to_string());
    for command in [format!("{javac} -d out Model.java"), format!("{jar} cf all.jar -C out .")] {
        succeed(tool(&command).current_dir(source.folder()));
    }
    let check = || source.command("check FILE --run Ann.java -e 'seven()'");
    assert!(outcome(check().env("CLASSPATH", "out")).stdout.starts_with("Ann.java: failed"));
    assert!(refusal(check().env("CLASSPATH", "all.jar")).contains("holds the model"));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Python"]
fn nobody_is_marked_if_a_helper_cannot_be_read() {
    let class = class_with(&[("a.py", &right())])
        .with("elsewhere/course.py", "")
        .with("helpers/other.py", "")
        .with_variable("PYTHONPATH", "helpers");
    assert_eq!(outcome(&mut class.command("check 3 --run class")).status, 0);
    let link = class.folder().join("helpers/course.py");
    std::os::unix::fs::symlink("../elsewhere/course.py", link).unwrap();
    let message = refusal(&mut class.command("check 3 --run class"));
    assert!(message.contains("course.py' cannot be read") && message.contains("Nobody is marked"));
}
