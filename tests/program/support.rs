//! Running the program and outside tools, and keeping snapshots.

use std::path::Path;
use std::time::Duration;

use assert_cmd::Command;

pub(crate) const PROGRAM: &str = env!("CARGO_BIN_EXE_hanoi-trace");

/// Rod names that mean something in one output language or another.
pub(crate) const AWKWARD_RODS: [[&str; 3]; 3] = [
    [r#"a"\N&lt;"#, "<b>$x_%#", r"end\"],
    ["</script>", "`a` $$x$$ *b*", "fa:fa-car"],
    ["{~^|}", "--x--> [A]", "it's #35;"],
];

pub(crate) struct Outcome {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

/// The program, with arguments split as a shell would split them.
pub(crate) fn program(arguments: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(shlex::split(arguments).unwrap()).timeout(Duration::from_secs(120));
    command.env_remove("NO_COLOR").env_remove("CLICOLOR").env_remove("CLICOLOR_FORCE");
    command
}

pub(crate) fn outcome(command: &mut Command) -> Outcome {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
    Outcome {
        status: output.status.code().unwrap_or(-1),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

/// The standard output of a command that must succeed.
#[track_caller]
pub(crate) fn succeed(command: &mut Command) -> String {
    let outcome = outcome(command);
    assert_eq!(outcome.status, 0, "{command:?}\n{}\n{}", outcome.stdout, outcome.stderr);
    outcome.stdout
}

#[track_caller]
pub(crate) fn run(arguments: &str) -> String {
    succeed(&mut program(arguments))
}

#[track_caller]
pub(crate) fn run_in(folder: &Path, arguments: &str) -> String {
    succeed(program(arguments).current_dir(folder))
}

#[track_caller]
pub(crate) fn json(arguments: &str) -> serde_json::Value {
    serde_json::from_str(&run(arguments)).unwrap()
}

/// The message of a command that must end with status 2 and no output.
#[track_caller]
pub(crate) fn refusal(command: &mut Command) -> String {
    let outcome = outcome(command);
    assert_eq!(
        (outcome.status, outcome.stdout.as_str()),
        (2, ""),
        "{command:?}\n{}",
        outcome.stderr
    );
    assert!(outcome.stderr.starts_with("error: "), "{}", outcome.stderr);
    outcome.stderr
}

/// An outside tool.
pub(crate) fn tool(command_line: &str) -> Command {
    let words = shlex::split(command_line).unwrap();
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).timeout(Duration::from_secs(900));
    command
}

/// A file of `tests/program`, quoted as an argument.
pub(crate) fn sample(name: &str) -> String {
    let path = format!("{}/tests/program/{name}", env!("CARGO_MANIFEST_DIR"));
    shlex::try_quote(&path).unwrap().into()
}

/// Runs a command whose subject is `-`, on this recording.
pub(crate) fn view(recording: impl Into<Vec<u8>>, arguments: &str) -> Outcome {
    outcome(program(arguments).write_stdin(recording))
}

pub(crate) fn rods_option(names: [&str; 3]) -> String {
    format!("--rods {}", shlex::try_quote(&names.join(",")).unwrap())
}

/// The content of each `<text>` element.
pub(crate) fn svg_texts(svg: &str) -> Vec<String> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(svg, options).unwrap();
    let content = |node: roxmltree::Node| {
        node.descendants().filter(|n| n.is_text()).filter_map(|n| n.text()).collect()
    };
    document.descendants().filter(|node| node.has_tag_name("text")).map(content).collect()
}

#[track_caller]
pub(crate) fn snapshot(name: &str, text: &str) {
    // insta overlooks these three.
    assert!(
        text.ends_with('\n') && !text.contains('\r') && !text.contains(" \n"),
        "untidy line ends in {name}"
    );
    insta::with_settings!({snapshot_path => "../../snapshots", prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!(name, text.replace('\x1b', "␛"));
    });
}

/// Snapshots the output of each `(name, arguments)`.
pub(crate) fn snapshots(cases: &[(&str, &str)]) {
    for (name, arguments) in cases {
        snapshot(name, &run(arguments));
    }
}

/// Snapshots the messages for several refused commands together.
pub(crate) fn snapshot_refusals(name: &str, commands: &[&str]) {
    let entry = |arguments: &&str| {
        format!("$ hanoi-trace {}\n{}", arguments.escape_debug(), refusal(&mut program(arguments)))
    };
    snapshot(
        name,
        &commands
            .iter()
            .map(entry)
            .collect::<Vec<_>>()
            .join("\n")
            .replace("\\'", "'")
            .replace(" \n", "\n"),
    );
}

/// The variables under which Python finds the package in this checkout, and the package finds the program.
pub(crate) fn for_the_package() -> [(&'static str, String); 3] {
    let path = format!(
        "{}:{}",
        Path::new(PROGRAM).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let package = concat!(env!("CARGO_MANIFEST_DIR"), "/src/python");
    [("PATH", path), ("PYTHONPATH", package.into()), ("PYTHONDONTWRITEBYTECODE", "1".into())]
}
