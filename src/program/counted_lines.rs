//! The lines of `--work`. A line counts once each time that its first statement starts.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, bail};

use super::file::{Program, read_source};
use crate::source::{Construct, Language, Node, ParseCache, Syntax};
use crate::text::list;

/// `12` or `Sorts.java:12`, as it is typed.
#[derive(Clone)]
pub(crate) struct WorkLine {
    pub(crate) file: Option<PathBuf>,
    pub(crate) line: usize,
}

/// The first statement on such a line.
#[derive(Clone, PartialEq)]
pub(super) struct Counted {
    /// Without links, so that it can be compared.
    pub(super) file: PathBuf,
    pub(super) line: usize,
    last_line: usize,
    is_a_while_loop: bool,
}

impl FromStr for WorkLine {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (file, line) = text
            .trim()
            .rsplit_once(':')
            .map_or((None, text), |(file, line)| (Some(file.into()), line));
        let line =
            line.trim().parse().map_err(|_| "give a line's number, as in 12 or Sorts.java:12")?;
        Ok(Self { file, line })
    }
}

impl fmt::Display for Counted {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "line {} of {}", self.line, name_of(&self.file))
    }
}

impl Counted {
    pub(super) fn is_in(&self, file: &Path) -> bool {
        std::fs::canonicalize(file).is_ok_and(|file| file == self.file)
    }

    /// As `docs/recorders.md` describes it.
    pub(super) fn for_recorder(&self) -> String {
        let Self { file, line, last_line, is_a_while_loop } = self;
        format!("{line}\t{last_line}\t{}\t{}\n", u8::from(*is_a_while_loop), file.display())
    }

    pub(super) fn cannot_be_counted(&self) -> anyhow::Error {
        anyhow::anyhow!(
            "--work: {self} cannot be counted, since it is not in a traced function's own statements; name another line"
        )
    }
}

/// A line that names no file is in the program's own.
pub(super) fn find(
    lines: &[WorkLine],
    program: &Program,
    cache: &ParseCache,
) -> anyhow::Result<Vec<Counted>> {
    let mut found: Vec<Counted> = Vec::new();
    for WorkLine { file, line } in lines {
        let beside = file
            .as_ref()
            .map_or(program.path.clone(), |file| program.path.with_file_name("").join(file));
        let path = file.clone().filter(|_| !beside.exists()).unwrap_or(beside);
        let counted = statement_on(&path, *line, cache).with_context(|| {
            file.as_ref().map_or("--work".into(), |_| format!("--work: {}", name_of(&path)))
        })?;
        if !found.contains(&counted) {
            found.push(counted);
        }
    }
    Ok(found)
}

fn statement_on(path: &Path, line: usize, cache: &ParseCache) -> anyhow::Result<Counted> {
    let language = Language::of_file_or_header(path)
        .context("it is no source file; name one of the program's files")?;
    statement_in(&cache.parse(language, &read_source(path)?), std::fs::canonicalize(path)?, line)
}

/// What Python's recorder is told of a line in a notebook's cell, which is no file.
pub(crate) fn work_in_a_cell(name: &str, text: &str, line: &str) -> anyhow::Result<String> {
    let WorkLine { line, .. } = line.parse().map_err(anyhow::Error::msg)?;
    let syntax = Syntax::parse(Language::Python, text.as_bytes());
    Ok(statement_in(&syntax, name.into(), line)?.for_recorder())
}

fn statement_in(syntax: &Syntax, file: PathBuf, line: usize) -> anyhow::Result<Counted> {
    let mut firsts: BTreeMap<usize, Node> = BTreeMap::new();
    for statement in syntax.root().descendants().filter(|&node| is_a_statement(node)) {
        firsts.entry(statement.line()).or_insert(statement);
    }
    let Some(&statement) = firsts.get(&line) else {
        let nearest = [firsts.range(..line).next_back(), firsts.range(line..).next()];
        let nearest: Vec<String> =
            nearest.into_iter().flatten().map(|(line, _)| format!("line {line}")).collect();
        if nearest.is_empty() {
            bail!("none of its functions has a statement; name a line of another file");
        }
        bail!("no statement of a function starts on line {line}; try {}", list(nearest, "or"));
    };
    let is_a_while_loop = statement.is(Construct::While);
    Ok(Counted { file, line, last_line: statement.last_line(), is_a_while_loop })
}

fn is_a_statement(node: Node) -> bool {
    let is_in_a_heading =
        || node.is(Construct::Declaration) && node.parent().is_some_and(|it| it.is(Construct::For));
    node.construct().is_executable()
        && !node.is_docstring()
        && !is_in_a_heading()
        && node.ancestors().any(|it| it.construct().is_function())
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}
