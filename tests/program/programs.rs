//! What is said of a program before anything is run.

use crate::source::Source;
use crate::support::{refusal, run, snapshot};

#[test]
fn options_that_cannot_apply_are_refused() {
    let source = Source::python("raise SystemExit('it ran')").with("run.jsonl", "");
    let entry = |arguments: &str| {
        format!("$ hanoi-trace {arguments}\n{}", refusal(&mut source.command(arguments)))
    };
    let refusals = [
        "missing.py",
        "3 -e 'f(1)'",
        "3 -- 4",
        "run.jsonl --timeout 5",
        "FILE --timeout 0",
        "FILE -e ' '",
        "FILE -e 'f(1)' -e 'f(2)'",
        "FILE -f text -o FILE",
        "FILE --rods A,B,C",
        "step FILE",
        "growth FILE",
        "growth FILE -e 'f(3)'",
        "growth FILE -e 'f({n})' --sizes 5..1",
        "growth FILE -e 'f({n})' --sizes 1..2000",
        "growth FILE -e 'f({n})' --measure",
        "growth 3 --sizes 1..3",
        "growth run.jsonl",
    ];
    snapshot("program_refusals", &refusals.map(entry).join("\n"));
}

#[test]
fn a_missing_tool_gets_one_sentence() {
    let source = Source::python("pass");
    assert_eq!(
        refusal(source.command("FILE").env("PATH", source.folder()).env_remove("PYTHON")),
        "error: main.py: there is no python3 or python on the path; \
         install Python 3.8 or later, or set PYTHON to where it is\n"
    );
    assert!(
        refusal(source.command("FILE").env("PYTHON", "nowhere")).contains("PYTHON names 'nowhere'")
    );
}

#[test]
fn a_missing_compiler_gets_one_sentence() {
    for (file, advice) in
        [("A.java", "install a JDK"), ("a.c", "install gcc or clang"), ("a.cc", "install g++")]
    {
        let source = Source::new(file, "");
        let mut command = source.command("FILE");
        let message = refusal(
            command.env("PATH", source.folder()).env("JAVA_HOME", "").env("CC", "").env("CXX", ""),
        );
        assert!(message.contains(advice) && message.lines().count() == 1, "{message}");
    }
}

#[test]
fn two_dashes_may_still_come_before_the_subject() {
    assert_eq!(run("trace -- 3"), run("3"));
}
