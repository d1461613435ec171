//! Reading the report that `Builder.java` writes.

use std::path::{Path, PathBuf};

use anyhow::bail;

use crate::program::compile_error::CompileError;
use crate::program::file::Program;
use crate::program::toolchain::TracingGaps;

const END_OF_RECORD: char = '\u{1e}';
const END_OF_FIELD: char = '\u{1f}';

/// On a program that has been built.
#[derive(Default)]
pub(super) struct BuildReport {
    pub(super) main_class: String,
    /// The folder in which its outermost package lies.
    pub(super) root: PathBuf,
    pub(super) sources: Vec<PathBuf>,
    pub(super) gaps: TracingGaps,
    /// The files and lines at which the copy counts work.
    pub(super) counted: Vec<(PathBuf, usize)>,
}

impl BuildReport {
    pub(super) fn read(text: &str, program: &Program) -> anyhow::Result<Self> {
        let (mut report, mut errors, mut ambiguity) = (Self::default(), Vec::new(), None);
        let folder = std::path::absolute(program.working_directory())?;
        for record in text.split_terminator(END_OF_RECORD) {
            match record.split(END_OF_FIELD).collect::<Vec<_>>()[..] {
                ["main", name, root] => {
                    (report.main_class, report.root) = (name.into(), root.into())
                }
                ["used", file] => report.sources.push(file.into()),
                ["counted", file, line] => report.counted.push((file.into(), line.parse()?)),
                ["note", note] => report.gaps.notes.push(note.into()),
                ["untraced", note] => report.gaps.add_untraced(note.into()),
                ["misses-calls"] => report.gaps.misses_calls = true,
                ["error", file, line, message, whole] => {
                    errors.push(compile_error(file, line, message, whole, &folder))
                }
                ["ambiguous", class, one, other] => {
                    ambiguity = Some(format!(
                        "both {one} and {other} declare {class}; move one to another folder"
                    ))
                }
                // It is no compile error, since it may well compile on its author's system.
                ["undecodable", message] => bail!(
                    "javac cannot decode it: {message}; open the file in an editor, and save \
                     it in that encoding"
                ),
                ["expression", message] => {
                    bail!(CompileError::in_expression(&on_one_line(message)))
                }
                ["no-receiver", class] => bail!(CompileError::in_expression(&format!(
                    "it calls a method that is not static, and every constructor of {class} takes \
                     arguments; make the object in the expression, with 'new {class}(…)'"
                ))),
                ["no-main"] => bail!(CompileError::without_place(
                    "it has no main method that this JDK starts; add \
                     'public static void main(String[] args)', or name a call with -e"
                        .into()
                )),
                _ => bail!(
                    "it compiles, but our copy does not, which is a fault of hanoi-trace: {record}"
                ),
            }
        }
        let all: Vec<String> = errors.iter().map(ToString::to_string).chain(ambiguity).collect();
        match errors.into_iter().next() {
            Some(first) => bail!(CompileError {
                report: format!("it does not compile:\n{}", all.join("\n")),
                ..first
            }),
            None => Ok(report),
        }
    }
}

/// The file is named from the working directory, as javac would name it.
fn compile_error(
    file: &str,
    line: &str,
    message: &str,
    whole: &str,
    folder: &Path,
) -> CompileError {
    let path = Path::new(file);
    let name = path.strip_prefix(folder).unwrap_or(path).display().to_string();
    CompileError {
        message: on_one_line(message),
        line: line.parse().ok(),
        is_in_expression: false,
        report: whole.replacen(file, &name, 1),
        file: Some(name).filter(|name| !name.is_empty()),
    }
}

fn on_one_line(message: &str) -> String {
    message.split_whitespace().collect::<Vec<_>>().join(" ")
}
