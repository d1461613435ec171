//! `embed`: refreshes the marked blocks in course notes.

mod changes;
mod content;
mod marker;
mod target;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};

use crate::cli::Status;
use crate::cli::files::{input, output};
use crate::limit::Limit;
use crate::notes::{self, Block, Fault, Host};
use crate::text::{count, list};
use changes::Changes;
pub(super) use marker::Parser;
use marker::Rendered;
use target::Targets;

const NOTES_LIMIT: u64 = 16 << 20;
const BLOCKS_LIMIT: Limit = Limit { output: "one run", most: 2_000, unit: "block" };
const OUTPUT_LIMIT: Limit = Limit { output: "one run", most: 64 << 20, unit: "byte" };

#[derive(clap::Args)]
#[command(after_help = "A block lies between two comments, each alone on its line:

  <!-- hanoi-trace 3 --base-case 0 -->     Markdown and HTML
  <!-- hanoi-trace end -->

In LaTeX the comments start with %, and in Typst with //. The first holds the
arguments of trace, moves, stack, timeline, growth or slides.

Example:
  hanoi-trace embed --check notes.md slides.tex")]
pub(in crate::cli) struct Args {
    /// Notes in Markdown, HTML, LaTeX or Typst
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Write nothing; show what is stale, and exit with 1 if anything is
    #[arg(long)]
    check: bool,
}

impl Args {
    /// `parse` reads a marker's arguments as the command line's are read.
    pub(super) fn run(&self, parse: Parser) -> anyhow::Result<Status> {
        let mut all_notes = Vec::new();
        let mut real_paths = BTreeSet::new();
        for path in &self.files {
            let notes = Notes::read(path)?;
            if real_paths.insert(fs::canonicalize(path)?) {
                all_notes.push(notes);
            }
        }
        let block_count = all_notes.iter().map(|notes| notes.blocks.len() as u128).sum();
        BLOCKS_LIMIT
            .check(block_count)
            .map_err(|error| anyhow!("{error}; name fewer files at a time"))?;

        let mut run = Run {
            parse,
            targets: Targets::new(real_paths)?,
            changes: Changes::default(),
            bytes: 0,
            hints: Vec::new(),
        };
        all_notes.iter().try_for_each(|notes| run.refresh(notes))?;
        if block_count == 0 {
            run.hints.push(
                "there are no blocks to fill; 'hanoi-trace embed --help' shows the markers".into(),
            );
        }
        let (changes, is_fresh) = (&run.changes, run.changes.count() == 0);
        if self.check && !is_fresh {
            output::print(&changes.diff(), false)?;
            run.hints.push(format!(
                "{} out of date; run this again without --check",
                count(changes.count() as u64, "file")
            ));
        } else if !self.check {
            output::print(&changes.apply()?, false)?;
        }
        run.hints.iter().for_each(|hint| crate::cli::hint(hint));
        Ok(if is_fresh || !self.check { Status::Success } else { Status::Fault })
    }
}

struct Notes<'a> {
    path: &'a Path,
    host: Host,
    text: String,
    blocks: Vec<Block>,
}

impl<'a> Notes<'a> {
    fn read(path: &'a Path) -> anyhow::Result<Self> {
        let name = path.display();
        let host = Host::of(path).with_context(|| {
            let extensions =
                list(Host::EXTENSIONS.map(|(extension, _)| format!(".{extension}")), "or");
            format!("{name}: the extension tells the notes' language, so it must be {extensions}")
        })?;
        ensure!(path.is_file(), "{name}: there is no such file; check the name and the folder");
        let bytes = input::read_file(path, NOTES_LIMIT, "split the notes")
            .with_context(|| name.to_string())?;
        let text = String::from_utf8(bytes)
            .map_err(|_| anyhow!("{name}: the file is not UTF-8; save it in that encoding"))?;
        // UTF-16 without its mark would pass for UTF-8, but for its zero bytes.
        ensure!(
            !text.contains('\0'),
            "{name}: the file is not UTF-8 text, as it has zero bytes; save it in that encoding, without them"
        );
        let blocks = notes::blocks(host, &text)
            .map_err(|Fault(line, problem)| anyhow!("{name}:{line}: {problem}"))?;
        Ok(Self { path, host, text, blocks })
    }
}

/// Everything is rendered into `changes` before anything is written.
struct Run {
    parse: Parser,
    targets: Targets,
    changes: Changes,
    bytes: u128,
    hints: Vec<String>,
}

impl Run {
    fn refresh(&mut self, notes: &Notes) -> anyhow::Result<()> {
        let (mut fresh, mut copied) = (String::new(), 0);
        for block in &notes.blocks {
            let place = format!("{}:{}", notes.path.display(), block.line);
            let content = self.fill(notes, block, &place).context(place)?;
            fresh += &notes.text[copied..block.content.start];
            fresh += &content.replace('\n', block.line_end);
            copied = block.content.end;
        }
        fresh += &notes.text[copied..];
        self.changes.add(notes.path, notes.path, Some(notes.text.clone()), fresh);
        Ok(())
    }

    fn fill(&mut self, notes: &Notes, block: &Block, place: &str) -> anyhow::Result<String> {
        let rendered = Rendered::new(self.parse, &block.arguments, notes.host)?;
        let gap = notes::indented(if block.follows_html { "\n" } else { "" }, &block.indent);
        let content = gap + &content::of(&rendered, notes, &block.indent)?;
        ensure!(
            !notes.host.has_marker(&content),
            "a line of the output would be taken for a marker; choose other words"
        );
        self.bytes +=
            (content.len() + rendered.file.as_ref().map_or(0, |_| rendered.text.len())) as u128;
        OUTPUT_LIMIT
            .check(self.bytes)
            .map_err(|error| anyhow!("{error}; show less, or name fewer files at a time"))?;
        self.hints.extend(rendered.hints.iter().map(|hint| format!("{place}: {hint}")));
        if let Some(file) = &rendered.file {
            let name = notes.path.with_file_name(file);
            if let Some(real) = self.targets.claim(&name, &rendered, place)? {
                self.changes.add_figure(&name, &real, rendered.text)?;
            }
        }
        Ok(content)
    }
}
