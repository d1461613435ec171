//! A student's feedback as one HTML page, which needs no network. Only its players have scripts.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::player;
use super::words::{Feedback, ON_THE_MODEL, Section, TaskFeedback};
use crate::marking::Verdict;
use crate::source::SourceFile;
use crate::text::{printable, screen_line};
use crate::view::figure::svg::escape;

/// A long function is shown only so many lines before and after a marked one.
const MOST_LINES_AROUND: usize = 12;
const LINES_AROUND_OTHER_CODE: usize = 3;
const MOST_COLUMNS: usize = 300;

pub(super) fn html(Feedback { title, student, standing, tasks }: Feedback) -> String {
    let (title, student, standing) = (text(&title), text(&student), text(&standing));
    let has_a_fault = tasks.iter().any(|task| !task.sections.is_empty());
    let footer =
        if has_a_fault { format!("<footer>{ON_THE_MODEL}</footer>\n") } else { String::new() };
    let tasks: String = tasks.into_iter().map(task_section).collect();
    let style = include_str!("page.css");
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}: feedback for {student}</title>
<style>
{style}</style>
</head>
<body>
<header>
<h1>{title}</h1>
<p>Feedback for {student}</p>
<p class="standing">{standing}</p>
</header>
<main>
{tasks}</main>
{footer}</body>
</html>
"#
    )
}

fn task_section(task: TaskFeedback) -> String {
    let (class, sign) = match task.verdict {
        Verdict::Right => ("right", "✓"),
        Verdict::Unreadable => ("unmarked", "?"),
        _ => ("wrong", "✗"),
    };
    let (name, standing) = (text(&task.name), text(&task.standing));
    let mut html = format!(
        "<section class=\"{class}\">\n<h2><span><span class=\"sign\" aria-hidden=\"true\">{sign}</span> {name}</span> <small>{standing}</small></h2>\n"
    );
    html.extend(task.sections.iter().map(section));
    html.extend(task.marked_lines.and_then(|(file, lines)| listing(&file, &lines)));
    if let Some((case, page)) =
        task.run.and_then(|(case, run)| Some((text(&case), player::page(run)?)))
    {
        html += &format!(
            "<h3>Step through it</h3>\n<p>This is your own program, as it ran <code>{case}</code>. Press <b>Step ›</b> to go on, and watch what each call returns.</p>\n\
             <iframe title=\"Your program, step by step\" sandbox=\"allow-scripts allow-forms\" srcdoc=\"{}\"></iframe>\n",
            escape(&page)
        );
    }
    html + "</section>\n"
}

fn section(Section { heading, code, sentences }: &Section) -> String {
    let heading = heading.iter().map(|it| format!("<h3>{}</h3>\n", text(it)));
    let code = (!code.is_empty())
        .then(|| format!("<pre>{}</pre>\n", code.iter().map(|it| text(it)).join("\n")));
    let paragraph =
        (!sentences.is_empty()).then(|| format!("<p>{}</p>\n", text(&sentences.join(" "))));
    heading.chain(code).chain(paragraph).collect()
}

fn listing(file: &SourceFile, marked: &BTreeSet<u32>) -> Option<String> {
    let shown: BTreeSet<usize> =
        marked.iter().flat_map(|&line| lines_around(file, line as usize)).collect();
    let row = |(number, line): (usize, &str)| {
        let element = if marked.contains(&(number as u32)) { "mark" } else { "span" };
        let line = text(&screen_line(line, MOST_COLUMNS, "…"));
        format!("<{element} data-number=\"{number}\">{line}</{element}>")
    };
    let rows = (1..)
        .zip(file.text.lines())
        .filter(|(number, _)| shown.contains(number))
        .map(row)
        .join("\n");
    let heading = format!("<h3>Your code, in {}</h3>", text(&file.name));
    (!rows.is_empty()).then(|| {
        format!("{heading}\n<pre class=\"listing\" tabindex=\"0\"><code>{rows}</code></pre>\n")
    })
}

fn lines_around(file: &SourceFile, line: usize) -> impl Iterator<Item = usize> {
    let function = file.functions().map(|it| it.lines()).find(|lines| lines.contains(&line));
    let reach = if function.is_some() { MOST_LINES_AROUND } else { LINES_AROUND_OTHER_CODE };
    (line.saturating_sub(reach)..=line + reach)
        .filter(move |number| function.as_ref().is_none_or(|lines| lines.contains(number)))
}

fn text(outside: &str) -> String {
    escape(&printable(outside)).into()
}
