//! A student's feedback as comments in their own source. Every line keeps its number.

use super::words::{Feedback, ON_THE_MODEL};
use crate::source::{Construct, Language, SourceFile};
use crate::text::{printable, wrapped};

const COLUMNS: usize = 96;
/// So many lines are tried for the remark that leads to the feedback.
const FIRST_LINES: usize = 10;

/// Without a source, it is the comments alone.
pub(super) fn added_to(
    source: Option<&SourceFile>,
    feedback: &Feedback,
    language: Language,
) -> String {
    let sign = language.table().line_comment;
    let mut text = source.map(|file| with_marks(file, feedback, sign) + "\n\n").unwrap_or_default();
    for line in lines_of(feedback) {
        text += format!("{sign} {}", harmless(&line, language)).trim_end();
        text += "\n";
    }
    text
}

fn with_marks(file: &SourceFile, feedback: &Feedback, sign: &str) -> String {
    let mut lines: Vec<String> = file.text.trim_end().lines().map(String::from).collect();
    for task in &feedback.tasks {
        let marked = task.marked_lines.iter().filter(|(its, _)| its.name == file.name);
        for &line in marked.flat_map(|(_, lines)| lines) {
            let remark = format!("  {sign} <-- Look at this line. The feedback is at the end.");
            add_remark(&mut lines, line as usize, &remark, &file.name);
        }
    }
    let remark = format!("  {sign} Your feedback is at the end of this file.");
    (1..=FIRST_LINES).any(|line| add_remark(&mut lines, line, &remark, &file.name));
    lines.join("\n")
}

/// Adds it at the end of a line, unless it would then be something other than a comment of its own,
/// as inside a long string. Says whether it has.
fn add_remark(lines: &mut [String], number: usize, remark: &str, file_name: &str) -> bool {
    let index = number.wrapping_sub(1);
    let Some(line) = lines.get_mut(index).filter(|it| !it.ends_with('\\')) else { return false };
    let length = line.len();
    line.push_str(remark);
    let changed = SourceFile::new(file_name, lines.join("\n") + "\n");
    let is_a_comment = changed
        .nodes()
        .any(|it| it.is(Construct::Comment) && it.line() == number && it.text() == remark.trim());
    if !is_a_comment {
        lines[index].truncate(length);
    }
    is_a_comment
}

fn lines_of(feedback: &Feedback) -> Vec<String> {
    let mut lines = vec![format!("Feedback on {}: {}", feedback.title, feedback.standing)];
    for task in &feedback.tasks {
        lines.extend([String::new(), format!("{}: {}", task.name, task.standing)]);
        for section in &task.sections {
            lines.extend(section.heading.iter().map(|heading| format!("  {heading}:")));
            lines.extend(section.code.iter().map(|code| format!("      {code}")));
            let paragraph = section.sentences.join(" ");
            lines.extend(
                wrapped(paragraph.split(' '), COLUMNS)
                    .into_iter()
                    .map(|line| format!("    {line}")),
            );
        }
    }
    if feedback.tasks.iter().any(|task| !task.sections.is_empty()) {
        lines.extend([String::new(), ON_THE_MODEL.into()]);
    }
    lines
}

/// Java reads `\u000a` as the end of a line, even in a comment, unless its backslash is the second of a pair.
fn harmless(line: &str, language: Language) -> String {
    let line = printable(line);
    if language == Language::Java { line.replace('\\', "\\\\") } else { line }
}
