//! Java: `Instrumenter.java` compiles a copy of the source whose methods call `Recorder.java`.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, ensure};

use super::language::{Build, Built, Language};
use super::tools::{DoesNotCompile, find_tool};

pub(super) const JAVA: Language =
    Language { name: "java", extensions: &["java"], build, needs: NEEDS };

const NEEDS: &str = "install a JDK, 11 or later, or set JAVA_HOME to where it is";
/// The compiler runs for a second, which is too short to repay its own optimisation.
const QUICK_START: [&str; 6] = [
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    // Its classes are the JDK's and ours, so they need no verifying; the user's program runs apart.
    // That switch is a diagnostic one, which a later JDK may drop.
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",
];

fn build(build: &Build) -> anyhow::Result<Built> {
    let java = java()?;
    let [instrumenter, recorder, values, expressions, classes] =
        ["Instrumenter.java", "Recorder.java", "Values.java", "expressions", "classes"]
            .map(|name| build.scratch.join(name));
    fs::write(&instrumenter, include_str!("Instrumenter.java"))?;
    fs::write(&recorder, include_str!("Recorder.java"))?;
    fs::write(&values, include_str!("Values.java"))?;
    fs::write(&expressions, build.expressions.join("\0"))?;
    fs::create_dir(&classes)?;
    let mut command = Command::new(&java);
    command.args(QUICK_START).args([&instrumenter, &build.program.path, &expressions, &classes]);
    command.args([&recorder, &values]);
    let compiled = build.run_tool(&mut command)?;
    // Its first line names the main class, and each further one is a note.
    let mut lines = compiled.output.lines().map(String::from);
    ensure!(!compiled.output.starts_with("it compiles, but"), "{}", compiled.output);
    ensure!(
        compiled.succeeded || compiled.output.is_empty(),
        DoesNotCompile(compiled.output.clone())
    );
    let main_class = lines
        .next()
        .with_context(|| format!("the compiler did not start; {NEEDS}\n{}", compiled.errors))?;
    let mut class_path = vec![classes];
    class_path.extend(std::env::var_os("CLASSPATH").iter().flat_map(std::env::split_paths));
    let class_path = std::env::join_paths(class_path)?;
    let launch = move || {
        let mut command = Command::new(&java);
        // The stack has room for the deepest run that can be shown.
        command.args(["-Xss64m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-cp"]).arg(&class_path);
        command.args(["hanoitrace.Recorder", &main_class]);
        command
    };
    Ok(Built { launch: Box::new(launch), notes: lines.collect() })
}

fn java() -> anyhow::Result<PathBuf> {
    let Some(home) = std::env::var_os("JAVA_HOME").filter(|home| !home.is_empty()) else {
        return find_tool(&["java"], NEEDS);
    };
    which::which(PathBuf::from(&home).join("bin/java")).ok().with_context(|| {
        format!("JAVA_HOME names '{}', which has no bin/java; {NEEDS}", home.display())
    })
}
