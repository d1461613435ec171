//! No command loses a user's file or prose, or publishes source that it does not show.

use std::fs;

use crate::docs::between;
use crate::source::{Source, files_in};
use crate::support::{PROGRAM, outcome, refusal, run, succeed};

const RECORDING: &str = include_str!("recordings/fib.jsonl");
const COUNTDOWN: &str = "def down(n): return down(n - 1) if n else 0\n";

#[track_caller]
fn is_refused_harmlessly(source: &Source, arguments: &str, words: &str) {
    let before = files_in(source.folder());
    let message = refusal(&mut source.command(arguments));
    assert!(message.contains(words), "{arguments}: {message}");
    assert!(before == files_in(source.folder()), "{arguments}");
}

#[test]
fn a_recording_is_not_replaced_by_any_way_of_naming_it() {
    let source = Source::new("run.jsonl", RECORDING);
    let path = source.folder().join("run.jsonl");
    fs::hard_link(&path, source.folder().join("link.jsonl")).unwrap();
    for output in ["./run.jsonl", "link.jsonl"] {
        is_refused_harmlessly(&source, &format!("FILE --max-depth 1 -o {output}"), "would be lost");
    }
    let mut redirected = std::process::Command::new(PROGRAM);
    redirected
        .args(["-", "--max-depth", "1", "-o"])
        .arg(&path)
        .stdin(fs::File::open(&path).unwrap());
    assert_eq!(redirected.output().unwrap().status.code(), Some(2));
    assert_eq!(fs::read_to_string(path).unwrap(), RECORDING);
}

#[test]
fn a_marker_does_not_write_what_another_reads() {
    let [reads, writes] = ["run.jsonl", "whole.jsonl --max-depth 1 -o run.jsonl"]
        .map(|arguments| format!("<!-- hanoi-trace {arguments} -->\n<!-- hanoi-trace end -->\n\n"));
    // The marker first makes the file, since any other file is refused for not being its own.
    let source = Source::new("notes.md", &writes).with("whole.jsonl", RECORDING);
    succeed(&mut source.command("embed FILE"));
    let writes = source.text().replace("--max-depth 1", "--max-depth 2");
    for notes in [format!("{reads}{writes}"), format!("{writes}\n{reads}")] {
        fs::write(source.folder().join("notes.md"), notes).unwrap();
        is_refused_harmlessly(&source, "embed FILE", "'run.jsonl' is read by this command");
    }
}

#[test]
#[ignore = "needs Python"]
fn python_programs_keep_the_files_that_they_are_given() {
    let source =
        Source::python(&format!("import helper\n{COUNTDOWN}down(len(open('fixed.txt').read()))"))
            .with("helper.py", "pass")
            .with("fixed.txt", "a")
            .with("given.txt", "b")
            .with(
                "notes.md",
                "<!-- hanoi-trace main.py -o fixed.txt -->\n<!-- hanoi-trace end -->",
            );
    let mut commands = vec![
        "FILE -o given.txt -- given.txt",
        "FILE -o given.txt -- --from=./given.txt",
        "growth FILE -e 'down({n})' -o given.txt -- given.txt",
    ];
    if cfg!(target_os = "linux") {
        commands.extend(["FILE -o fixed.txt", "FILE -f text -o helper.py"]);
    }
    commands.iter().for_each(|command| is_refused_harmlessly(&source, command, "would be lost"));
    is_refused_harmlessly(&source, "embed --run notes.md", "may be your own");
    succeed(&mut source.command("FILE -o given.txt"));
}

#[test]
fn check_keeps_whatever_its_report_replaces() {
    let moves = run("moves 2");
    let source = Source::new("a.txt", &moves).with("b.txt", &moves);
    is_refused_harmlessly(&source, "check 2 -o a.txt b.txt", "may be a student's work");
    for extension in ["txt", "csv", "json"] {
        let path = |name: &str| source.folder().join(format!("{name}.{extension}"));
        let check = || source.run(&format!("check 2 -o report.{extension} a.txt b.txt")).stderr;
        assert_eq!([check(), check()], ["", ""]);
        let report = fs::read_to_string(path("report")).unwrap();
        for copy in ["report.1", "report.2"] {
            let edited = format!("{report}A remark for {copy}.");
            fs::write(path("report"), &edited).unwrap();
            assert!(check().contains(&format!("kept as '{copy}.{extension}'")));
            assert_eq!(fs::read_to_string(path(copy)).unwrap(), edited);
            assert_eq!(fs::read_to_string(path("report")).unwrap(), report);
        }
    }
}

#[test]
fn reports_in_the_classs_folder_are_no_students() {
    let source = Source::new("class/ann.pdf", "").with("class/marks.txt", "My own marks.");
    for _ in 0..3 {
        source.run("check 2 --run class --no-sandbox -o class/marks.txt");
    }
    let files = files_in(&source.folder().join("class"));
    assert_eq!(files.len(), 3);
    let report = fs::read_to_string(source.folder().join("class/marks.txt")).unwrap();
    assert!(report.contains("ann.pdf") && !report.contains("marks."), "{report}");
}

#[test]
fn prose_in_a_block_is_never_deleted() {
    for (file, open, close, marker) in [
        ("n.md", "<!--", " -->", "1"),
        ("n.md", "<!--", " -->", "1 -o old.svg"),
        ("n.mdx", "{/*", " */}", "slides 1 --inline"),
        ("n.html", "<!--", " -->", "1"),
        ("n.tex", "%", "", "1 -o old.tex"),
        ("n.tex", "%", "", "1 -f tikz"),
        ("n.typ", "//", "", "1 -o old.svg"),
        ("n.rst", "..", "", "1"),
    ] {
        let [start, end] =
            [marker, "end"].map(|words| format!("{open} hanoi-trace {words}{close}"));
        let source = Source::new(file, &format!("{start}\n\n{end}"));
        succeed(&mut source.command("embed FILE"));
        let written = source.text();
        let ours = between(&written, &start, &end)[0].trim();
        let write_notes = |content: &str| {
            fs::write(source.folder().join(file), format!("{start}\n\n{content}\n\n{end}\n"))
                .unwrap();
        };
        write_notes(ours);
        succeed(&mut source.command("embed FILE"));
        let prose = "My own words.";
        for content in [
            prose.into(),
            format!("{prose}\n\n{ours}"),
            format!("{ours}\n\n{prose}"),
            format!("{ours}\n\n{prose}\n\n{ours}"),
        ] {
            write_notes(&content);
            is_refused_harmlessly(&source, "embed FILE", "did not write");
        }
    }
}

#[test]
#[ignore = "needs Python, a JDK, cc and c++"]
fn a_page_holds_only_the_functions_that_it_shows() {
    let in_c = "int puts(const char *);\nint secret(void) {\n  return 42424242;\n}\n\
        int down(int n) {\n  if (n) return down(n - 1);\n  return 0;\n  /* never_reached */\n}\nint main(void) {\n  down(1);\n  puts(\"marked\");\n}";
    let in_cpp = format!("extern \"C\" {in_c}");
    for (file, text) in [
        (
            "main.py",
            "key = 42424242\ndef down(n):\n    if n >= 0: return down(n - 1)\n    return 0\n    never_reached\ndown(1)\nprint('marked')",
        ),
        (
            "Main.java",
            "class Main {\nint secret() {\n return 42424242; }\nstatic int down(int n) {\n if (n > 0) return down(n - 1);\n return 0;\n // never_reached\n}\npublic static void main(String[] a) {\n down(1);\n System.out.println(\"marked\");\n} }",
        ),
        ("main.c", in_c),
        ("main.cpp", &in_cpp),
    ] {
        let source = Source::new(file, text);
        succeed(&mut source.command("FILE -o run.jsonl"));
        for subject in ["FILE", "run.jsonl"] {
            for format in ["html", "beamer"] {
                let page = source.run(&format!("slides {subject} -f {format}")).stdout;
                assert!(
                    page.contains("reached") && !page.contains("42424242"),
                    "{file} as {format}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn python_recordings_keep_only_the_files_that_their_events_point_to() {
    let source = Source::python(&format!(
        "import answer, settings\n{COUNTDOWN}down(settings.size()); answer.up(1)"
    ))
    .with("settings.py", "password = 'swordfish'\ndef size(): return 1")
    .with("answer.py", "def up(n): return n and up(n - 1)  # solution");
    let whole = source.run("FILE -f jsonl").stdout;
    assert!(whole.contains("solution") && !whole.contains("swordfish"));
    for format in ["trace - -f jsonl", "slides - -f html"] {
        let narrowed =
            outcome(source.command(&format!("{format} --function down")).write_stdin(&*whole));
        assert!(narrowed.stdout.contains(" down(n)") && !narrowed.stdout.contains("# solution"));
    }
}

#[cfg(target_os = "linux")]
mod signals {
    use std::path::Path;
    use std::process::{Child, Command, Stdio};
    use std::time::Duration;

    use super::*;
    use crate::support::tool;

    fn wait_until(holds: impl Fn() -> bool) {
        let nap = || std::thread::sleep(Duration::from_millis(20));
        assert!((0..3000).any(|_| holds() || (nap(), false).1), "it never happened");
    }

    /// Our process, and the number of the endless program that it has started.
    fn start(arguments: &[&str]) -> (Source, Child, String) {
        let endless = "import os\ndown(1)\nopen('new', 'w').write(str(os.getpid()))\nos.rename('new', 'pid')\nwhile True: pass";
        let source = Source::python(&format!("{COUNTDOWN}{endless}"))
            .with("old.html", "good")
            .with("scratch/.keep", "");
        // A test run in the background ignores interrupts, and its children would too.
        let mut command = Command::new("env");
        command.args(["--default-signal=INT", PROGRAM]);
        command.args(arguments).args(["--timeout", "100"]).current_dir(source.folder());
        command
            .env("TMPDIR", source.folder().join("scratch"))
            .stdin(Stdio::null())
            .stdout(Stdio::piped());
        let (child, pid) = (command.spawn().unwrap(), source.folder().join("pid"));
        wait_until(|| pid.exists());
        let pid = fs::read_to_string(pid).unwrap();
        (source, child, pid)
    }

    #[test]
    #[ignore = "needs Python"]
    fn an_interrupted_run_is_shown_but_replaces_no_file() {
        let interrupted = |arguments: &[&str]| {
            let (source, child, _) = start(arguments);
            succeed(&mut tool(&format!("sh -c 'kill -INT {}'", child.id())));
            let output = child.wait_with_output().unwrap();
            assert_eq!(fs::read_to_string(source.folder().join("old.html")).unwrap(), "good\n");
            String::from_utf8(output.stdout).unwrap()
        };
        assert_eq!(interrupted(&["slides", "main.py", "-o", "old.html"]), "");
        assert!(interrupted(&["main.py"]).contains("it was interrupted"));
    }

    #[test]
    #[ignore = "needs Python"]
    fn the_program_and_its_scratch_files_go_when_we_are_killed() {
        let (source, mut child, pid) = start(&["main.py"]);
        child.kill().unwrap();
        child.wait().unwrap();
        wait_until(|| !Path::new("/proc").join(&pid).join("cwd").exists());
        wait_until(|| fs::read_dir(source.folder().join("scratch")).unwrap().count() == 1);
    }
}
