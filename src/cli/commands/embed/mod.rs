//! `embed`: refreshes the marked blocks in course notes.

mod changes;
mod marker;
mod search;
mod target;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};

use crate::cli::Status;
use crate::cli::files::{input, output, read_files};
use crate::limit::Limit;
use crate::notes::{self, Block, BlockError, Content, Document, OldOutput};
use crate::text::{count, list};
use changes::FileChanges;
use marker::Marker;
pub(super) use marker::Parser;
use target::Targets;

const NOTES_LIMIT: u64 = 16 << 20;
const BLOCKS_LIMIT: Limit = Limit { output: "one run", most: 2_000, unit: "block" };
const OUTPUT_LIMIT: Limit = Limit { output: "one run", most: 64 << 20, unit: "byte" };

#[derive(clap::Args)]
#[command(before_help = "Examples:
  hanoi-trace embed notes.md              fill or refresh its blocks
  hanoi-trace embed --check --run notes/  in CI: fail if any block is stale")]
#[command(after_help = "A block lies between two comments, each alone on its line:

  <!-- hanoi-trace 3 --base-case 0 -->     Markdown and HTML
  <!-- hanoi-trace end -->

In LaTeX the comments start with %, in Typst with //, and in reStructuredText
with two dots; in MDX they are {/* ... */}. The first holds the arguments of
trace, moves, stack, timeline, growth or slides.")]
pub(in crate::cli) struct Args {
    /// Notes in Markdown, MDX, Jupyter, reStructuredText, HTML, LaTeX or Typst; or a folder of them
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Write nothing; show what is stale, and exit with 1 if anything is
    #[arg(long)]
    check: bool,
    /// Run the programs that markers name, with your rights
    #[arg(long)]
    run: bool,
}

impl Args {
    /// `parse` reads a marker's arguments as the command line's are read.
    pub(super) fn run(&self, parse: Parser) -> anyhow::Result<Status> {
        let (mut paths, mut hints) = (Vec::new(), Vec::new());
        for path in &self.files {
            paths.extend(if path.is_dir() {
                search::notes_in(path, &mut hints)?
            } else {
                vec![path.clone()]
            });
        }
        let mut all_notes = Vec::new();
        let mut real_paths = BTreeSet::new();
        for path in &paths {
            let notes = Notes::read(path)?;
            if real_paths.insert(fs::canonicalize(path)?) {
                all_notes.push(notes);
            }
        }
        let block_count =
            all_notes.iter().map(|notes| notes.document.blocks().count() as u128).sum();
        BLOCKS_LIMIT
            .check(block_count)
            .map_err(|error| anyhow!("{error}; name fewer files at a time"))?;

        let mut run = Refresh {
            parse,
            targets: Targets::new(real_paths)?,
            changes: FileChanges::default(),
            bytes: 0,
            hints,
            runs_programs: self.run,
            has_left_a_program: false,
        };
        all_notes.iter().try_for_each(|notes| run.survey(notes))?;
        all_notes.iter().try_for_each(|notes| run.refresh(notes))?;
        run.targets.check_none_is_read()?;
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
        } else if self.check && run.has_left_a_program {
            run.hints
                .push("the check fails, since a program's block may be stale; add --run".into());
        } else if !self.check {
            output::print(&changes.apply()?, false)?;
        }
        run.hints.iter().for_each(|hint| crate::cli::hint(hint));
        Ok(if is_fresh && !run.has_left_a_program || !self.check {
            Status::Success
        } else {
            Status::Fault
        })
    }
}

struct Notes<'a> {
    path: &'a Path,
    document: Document,
}

impl<'a> Notes<'a> {
    fn read(path: &'a Path) -> anyhow::Result<Self> {
        let name = path.display();
        let host = notes::host_of(path).with_context(|| {
            let extensions =
                list(notes::EXTENSIONS.map(|(extension, _)| format!(".{extension}")), "or");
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
        let document =
            Document::read(host, text).map_err(|fault| anyhow!(located(path, &fault)))?;
        Ok(Self { path, document })
    }

    fn not_our_block(&self) -> String {
        format!(
            "this block holds text that hanoi-trace did not write, which would be lost; \
             add '{}' before that text, or delete the text",
            self.document.host.end_marker()
        )
    }
}

fn located(path: &Path, BlockError(line, problem): &BlockError) -> String {
    format!("{}:{line}: {problem}", path.display())
}

/// Everything is rendered into `changes` before anything is written.
struct Refresh {
    parse: Parser,
    targets: Targets,
    changes: FileChanges,
    bytes: u128,
    hints: Vec<String>,
    runs_programs: bool,
    /// Such a block may be stale.
    has_left_a_program: bool,
}

impl Refresh {
    /// Refuses a block that holds the author's own text, and learns what the markers read and write.
    fn survey(&mut self, notes: &Notes) -> anyhow::Result<()> {
        let Notes { path, document } = notes;
        for (block, old) in document.blocks() {
            let place = format!("{}:{}", path.display(), block.line);
            let old = document.old_output(block, old).with_context(|| notes.not_our_block());
            if let OldOutput::File(file) = old.with_context(|| place.clone())? {
                self.targets.note_included(&path.with_file_name(file));
            }
            let marker =
                Marker::new(self.parse, &block.arguments, path, &self.targets).context(place)?;
            if let Some(file) = marker.output() {
                read_files::plan_to_replace(path.with_file_name(file));
            }
        }
        Ok(())
    }

    fn refresh(&mut self, notes: &Notes) -> anyhow::Result<()> {
        let Notes { path, document } = notes;
        self.hints.extend(document.doubts.iter().map(|doubt| located(path, doubt)));
        let mut contents = Vec::new();
        for (block, old) in document.blocks() {
            let place = format!("{}:{}", path.display(), block.line);
            let new = self.fill(notes, block, old, &place).context(place)?;
            let new = new.map(|new| new.replace('\n', block.place.line_end));
            contents.push(
                new.filter(|new| !document.host.means_the_same(old, new, &block.place))
                    .unwrap_or_else(|| old.into()),
            );
        }
        let fresh = document.filled(&contents).map_err(|fault| anyhow!(located(path, &fault)))?;
        self.changes.add(path, path, Some(document.text.clone().into()), fresh.into());
        Ok(())
    }

    /// `None` leaves the block as it is.
    fn fill(
        &mut self,
        notes: &Notes,
        block: &Block,
        old: &str,
        place: &str,
    ) -> anyhow::Result<Option<String>> {
        let marker = Marker::new(self.parse, &block.arguments, notes.path, &self.targets)?;
        if let Some(program) = marker.program().filter(|_| !self.runs_programs) {
            self.hints.push(format!(
                "{place}: this block is left as it is, since only --run runs {program}"
            ));
            self.has_left_a_program = true;
            return Ok(None);
        }
        let host = notes.document.host;
        let (rendered, hints) = marker.render(host)?;
        let old = notes.document.old_output(block, old);
        ensure!(!old.is_some_and(|it| it.is_authors_code(&rendered.text())), notes.not_our_block());
        let content = host.fill(&rendered, &block.place, notes.path)?;
        ensure!(
            !notes::has_marker(host, &content),
            "a line of the output would be taken for a marker; choose other words"
        );
        self.bytes +=
            (content.len() + rendered.file.as_ref().map_or(0, |_| rendered.bytes.len())) as u128;
        OUTPUT_LIMIT
            .check(self.bytes)
            .map_err(|error| anyhow!("{error}; show less, or name fewer files at a time"))?;
        self.hints.extend(hints.iter().map(|hint| format!("{place}: {hint}")));
        self.add_file(notes, rendered, place)?;
        Ok(Some(content))
    }

    fn add_file(&mut self, notes: &Notes, rendered: Content, place: &str) -> anyhow::Result<()> {
        let Some(name) = rendered.file.as_ref().map(|file| notes.path.with_file_name(file)) else {
            return Ok(());
        };
        match self.targets.claim(&name, &rendered, place)? {
            Some(real) => {
                self.changes.add_figure(&name, &real, rendered, self.targets.is_included(&real))
            }
            None => Ok(()),
        }
    }
}
