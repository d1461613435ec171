use crate::support::{run, run_in, snapshot, succeed, tool};

const COMMANDS: [&str; 6] = ["trace", "moves", "stack", "timeline", "growth", "slides"];

#[test]
fn help() {
    snapshot("help", &run("--help"));
    for command in COMMANDS.into_iter().chain(["step", "embed", "check"]) {
        snapshot(&format!("help-{command}"), &run(&format!("{command} --help")));
    }
    snapshot("help-trace-brief", &run("trace -h"));
}

#[test]
fn brief_help_starts_with_a_use_fits_a_screen_and_names_every_option() {
    for command in COMMANDS.into_iter().chain(["step", "embed", "check", ""]) {
        let (brief, full) = (run(&format!("{command} -h")), run(&format!("{command} --help")));
        assert!(brief.lines().nth(3).unwrap().starts_with("  hanoi-trace "), "{brief}");
        assert!(brief.lines().count() <= 33, "{brief}");
        let options =
            full.lines().filter_map(|line| line.split([' ', ',']).find(|it| !it.is_empty()));
        for option in options.filter(|word| word.starts_with('-')) {
            assert!(brief.split([' ', ',', '\n']).any(|word| word == option), "{option}\n{brief}");
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn the_examples_in_the_help_run() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("fib.py"), include_str!("../../docs/examples/fib.py"))
        .unwrap();
    for command in [""].into_iter().chain(COMMANDS) {
        let help = run(&format!("{command} --help"));
        let examples = help
            .split_once("Examples:")
            .unwrap()
            .1
            .lines()
            .skip(1)
            .take_while(|line| !line.is_empty())
            .filter_map(|line| line.strip_prefix("  hanoi-trace "));
        for example in examples {
            run_in(folder.path(), example.split("  ").next().unwrap());
        }
    }
}

#[test]
fn the_command_may_be_left_out_or_come_late() {
    assert_eq!(run("3"), run("trace 3"));
    assert_eq!(run("-f json 3"), run("trace 3 -f json"));
    assert_eq!(run("--color never moves 2"), run("moves 2"));
    assert!(run("1 --rods stack,moves,man --to moves").contains("from stack to moves"));
}

#[test]
fn every_shell_gets_completions() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = run(&format!("completions {shell}"));
        assert!(script.contains("max-depth") && !script.contains('\x1b'), "{shell}");
    }
}

#[test]
#[ignore = "needs bash and groff"]
fn bash_completes_and_groff_sets_the_manual() {
    let script = run("completions bash")
        + "COMP_WORDS=(hanoi-trace moves --to); COMP_CWORD=2; $(complete -p hanoi-trace | grep -o '_hanoi[^ ]*') hanoi-trace --to moves; echo ${COMPREPLY[@]}";
    assert_eq!(succeed(tool("bash").write_stdin(script)), "--to --total\n");

    let manual = succeed(tool("groff -man -Tascii -P-cbou").write_stdin(run("man")));
    for expected in ["STACK", "--base-case", "{n} {from}", "hanoi-trace moves 64 --moves 2^64-3.."]
    {
        assert!(manual.contains(expected), "{expected}\n{manual}");
    }
}
