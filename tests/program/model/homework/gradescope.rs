//! Gradescope's results, its folder layout, and the sandbox of a root without Landlock.

use serde_json::{Value, json};

use super::{FACTORIAL, FACTORIAL_TASK, Homework, NEEDS_A_MODULE, WRONG_FROM_FOUR, assert_says};

fn results_of(keys: &str, student: &str) -> Value {
    let run =
        Homework::saved("main.py", FACTORIAL, keys, &[student]).run("--run class -f gradescope");
    serde_json::from_str(&run.stdout).expect(&run.stderr)
}

fn of_each_test(results: &Value, key: &str) -> Value {
    results["tests"].as_array().unwrap().iter().map(|test| test[key].clone()).collect()
}

#[test]
fn python_hidden_tests_are_shown_only_after_publishing() {
    let results = results_of(&FACTORIAL_TASK.replace("points = 4", "points = 6"), WRONG_FROM_FOUR);
    assert_eq!(results["score"], 4.0);
    assert_eq!(of_each_test(&results, "score"), json!([2.0, 2.0, 0.0]));
    assert_eq!(of_each_test(&results, "status"), json!(["passed", "passed", "failed"]));
    assert_eq!(
        of_each_test(&results, "visibility"),
        json!(["visible", "visible", "after_published"])
    );
    assert_eq!(of_each_test(&results, "output").as_array().unwrap()[..2], ["", ""]);
    assert_says(&results["tests"][2]["output"], "`fact(4)` returned 25");
}

#[test]
fn python_visible_scores_do_not_tell_whether_the_hidden_tests_pass() {
    let keys = format!("{FACTORIAL_TASK}\npartial = false");
    let [right, wrong] = [FACTORIAL, WRONG_FROM_FOUR].map(|student| results_of(&keys, student));
    assert_eq!([&right["score"], &wrong["score"]], [4.0, 0.0]);
    assert_eq!(right["tests"].as_array().unwrap()[..2], wrong["tests"].as_array().unwrap()[..2]);
}

#[test]
fn python_work_that_cannot_be_marked_has_no_final_score() {
    let results = results_of(FACTORIAL_TASK, NEEDS_A_MODULE);
    assert_says(&results["output"], "This score is not final");
    assert_eq!(of_each_test(&results, "score"), json!([null, null, null]));
}

#[test]
fn gradescope_takes_one_submission() {
    let homework =
        Homework::of_factorial(&[("ann/main.py", FACTORIAL), ("ben/main.py", FACTORIAL)]);
    let run = homework.run("--run class -f gradescope");
    assert!(run.status == 2 && run.stderr.contains("--one-student"), "{}", run.stderr);
}

#[cfg(target_os = "linux")]
mod as_root {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::path::Path;

    use assert_cmd::Command;

    use super::*;
    use crate::docs::root;
    use crate::model::homework::handouts::IN_FOUR_LANGUAGES;
    use crate::source::{Source, files_in};
    use crate::support::{PROGRAM, outcome, refusal, succeed, tool};

    fn set_mode(path: &Path, mode: u32) {
        fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
    }

    /// Another user cannot reach the tools and libraries in root's own folders.
    fn with_system_tools(mut command: Command, landlock: &str) -> Command {
        command.env_clear().env("PATH", "/usr/bin:/bin").env("HANOI_TRACE_LANDLOCK", landlock);
        command
    }

    /// Every user may enter it, as they may on Gradescope. `TOP` in the student's text stands for it.
    fn autograder(file: &str, model: &str, student: &str) -> Source {
        let keys = format!("model = '{file}'\n{FACTORIAL_TASK}");
        let top = Source::new("source/homework.toml", &keys.replace("\n    ", "\n"));
        let student = student.replace("TOP", &top.folder().display().to_string());
        let top = top
            .with(&format!("source/{file}"), model)
            .with(&format!("submission/{file}"), &student);
        set_mode(top.folder(), 0o755);
        symlink(PROGRAM, top.folder().join("source/hanoi-trace")).unwrap();
        top
    }

    fn run_the_scripts(top: &Source, landlock: &str) -> Value {
        for script in ["setup.sh", "run_autograder"] {
            let mut command = with_system_tools(tool("bash"), landlock);
            command.arg(root().join("docs/examples/gradescope").join(script));
            succeed(command.env("AUTOGRADER", top.folder()));
        }
        serde_json::from_slice(&fs::read(top.folder().join("results/results.json")).unwrap())
            .unwrap()
    }

    #[test]
    #[ignore = "needs root, Python, a JDK, cc and c++"]
    fn the_example_scripts_mark_each_language_with_and_without_landlock() {
        for (file, model, student) in IN_FOUR_LANGUAGES {
            for landlock in ["", "0"] {
                let results = run_the_scripts(&autograder(file, model, student), landlock);
                let expected = json!(["passed", "passed", "failed"]);
                assert_eq!(of_each_test(&results, "status"), expected, "{results:#}");
                assert_says(&results["tests"][2]["output"], "returned 25");
            }
        }
    }

    #[test]
    #[ignore = "needs root and Python"]
    fn a_user_of_its_own_reaches_neither_the_model_nor_the_results() {
        let student = format!(
            "import os, socket
def works(attempt):
    try: return attempt() or True
    except PermissionError: return False
assert os.getuid() != 0 and os.getgid() != 0 and not os.getgroups()
assert not works(lambda: open('TOP/source/main.py'))
assert not works(lambda: open('TOP/source/homework.toml'))
assert not works(lambda: open('TOP/results/results.json', 'w'))
assert not works(lambda: os.setuid(0))
assert not works(socket.socket)
assert works(lambda: open('own.txt', 'w'))
{FACTORIAL}"
        );
        let results = run_the_scripts(&autograder("main.py", FACTORIAL, &student), "0");
        assert_eq!(results["score"], 4.0, "{results:#}");
    }

    #[test]
    #[ignore = "needs root and Python"]
    fn a_user_of_its_own_finds_no_classmates_copy() {
        let searcher = format!(
            "import os
scratch = os.getcwd()
while not os.path.basename(scratch).startswith('hanoi'): scratch = os.path.dirname(scratch)
assert not os.access(scratch, os.R_OK) and not os.access('TOP/class/00/main.py', os.R_OK)
{FACTORIAL}"
        );
        let homework = Homework::new("main.py", FACTORIAL, FACTORIAL_TASK, &[FACTORIAL]);
        let searcher = searcher.replace("TOP", &homework.source.folder().display().to_string());
        let source = homework.with("class/01/main.py", &searcher).source;
        set_mode(source.folder(), 0o700);
        let run = outcome(&mut with_system_tools(source.command("check FILE --run class"), "0"));
        assert!(run.stdout.contains("2 students: 2 right"), "{}{}", run.stdout, run.stderr);
    }

    #[test]
    #[ignore = "needs root"]
    fn nobody_is_marked_while_that_user_can_reach_the_markers_files() {
        let top = autograder("main.py", FACTORIAL, FACTORIAL).with("results/.keep", "");
        let command = "check FILE --run submission -f gradescope -o results/results.json";
        let refused = || refusal(&mut with_system_tools(top.command(command), "0"));
        let message = refused();
        for part in ["chmod go-rwx", "source/main.py", "source/homework.toml", "submission"] {
            assert!(message.contains(part), "{part}: {message}");
        }

        set_mode(&top.folder().join("source"), 0o700);
        set_mode(&top.folder().join("submission"), 0o700);
        set_mode(&top.folder().join("results"), 0o777);
        assert!(refused().contains("can write the results"));
        assert_eq!(files_in(&top.folder().join("results")).len(), 1);
    }

    #[test]
    #[ignore = "needs root, Python and a JDK"]
    fn a_submission_gets_less_memory_than_the_container_has() {
        let python = "import time\ndef fact(n):\n    all = b'x' * (600 << 20)\n    time.sleep(1)";
        let java = "class Main { static long fact(int n) { return new byte[600 << 20].length; } }";
        let students = [(python, "512 MiB"), (java, "OutOfMemoryError")];
        for ((file, model, _), (student, cause)) in IN_FOUR_LANGUAGES.iter().zip(students) {
            let results = run_the_scripts(&autograder(file, model, student), "0");
            assert_says(&results["tests"][0]["output"], cause);
        }
    }
}
