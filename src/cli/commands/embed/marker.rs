//! Running the command in a marker. The notes may be a stranger's, so it gets no shell, and limits.

use std::ffi::OsString;
use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, bail, ensure};

use super::target::Targets;
use crate::cli::Status;
use crate::cli::commands::OutputCommand;
use crate::cli::files::read_files;
use crate::cli::options::source::SubjectArgument;
use crate::cli::options::style::Destination;
use crate::interrupt;
use crate::notes::{Content, Host};
use crate::view::Format;

const MOST_BLOCK_MEBIBYTES: usize = 1;
pub(super) const MOST_FILE_MEBIBYTES: usize = 8;

/// Gives the command that some arguments name, if it is one that shows something.
pub(in crate::cli) type Parser = fn(Vec<OsString>) -> anyhow::Result<Option<OutputCommand>>;

/// A marker's command, once it is known to be allowed.
pub(super) struct Marker {
    command: OutputCommand,
    /// The program that it would run, as the marker names it.
    program: Option<String>,
}

impl Marker {
    pub(super) fn new(
        parse: Parser,
        arguments: &str,
        notes: &Path,
        targets: &Targets,
    ) -> anyhow::Result<Self> {
        let mut command = parse(split(arguments)?)?
            .context("a marker can hold only trace, moves, stack, timeline, growth or slides")?;
        match &command {
            OutputCommand::Trace(args) if args.no_limit => bail!(NO_LIMIT),
            OutputCommand::Moves(args) if args.no_limit => bail!(NO_LIMIT),
            OutputCommand::Growth(args) if args.measure => bail!(
                "--measure differs from build to build, so the notes would never stay fresh; drop it"
            ),
            _ => {}
        }
        let source = command.source_mut();
        let program = source
            .as_deref()
            .filter(|it| matches!(it, SubjectArgument::Program(_)))
            .map(SubjectArgument::to_string);
        if let Some(path) =
            source.map(|source| source.move_into(notes.with_file_name(""))).transpose()?.flatten()
        {
            targets.check_readable(path)?;
            read_files::note(path);
        }
        Ok(Self { command, program })
    }

    /// From the notes' folder.
    pub(super) fn output(&self) -> Option<&Path> {
        self.command.output()
    }

    pub(super) fn program(&self) -> Option<&str> {
        self.program.as_deref()
    }

    /// The output, and hints for the user.
    pub(super) fn render(&self, host: &dyn Host) -> anyhow::Result<(Content, Vec<String>)> {
        let job = self.command.job(Destination {
            takes_color: false,
            needs_ascii: host.needs_ascii(),
            is_notes: true,
        });
        ensure!(!interrupt::has_happened(), "interrupted; nothing is written");
        let mut job = job?;
        ensure!(!job.style.color, "notes cannot show a terminal's colours; drop --color");
        ensure!(
            !job.style.standalone,
            "a whole document cannot go inside notes; drop --standalone"
        );
        ensure!(
            job.format != Format::Beamer,
            "a Beamer deck is a document of its own; make it with 'hanoi-trace slides', outside the notes"
        );

        let mebibytes =
            if job.output.is_some() { MOST_FILE_MEBIBYTES } else { MOST_BLOCK_MEBIBYTES };
        let (description, mut hints) =
            (job.printout.description.clone(), std::mem::take(&mut job.printout.hints));
        // This cannot grow, so it stops the solver as soon as it is full.
        let mut buffer = Cursor::new(vec![0; mebibytes << 20].into_boxed_slice());
        ensure!(
            job.printout.write(&mut buffer).is_ok(),
            "the output is over the limit of {mebibytes} MiB; show a part with --max-depth or --moves"
        );
        hints.extend(
            (job.status != Status::Success).then(|| {
                "the program does not finish, so the block shows an unfinished run".into()
            }),
        );
        let deck = if let OutputCommand::Slides(args) = &self.command { Some(args) } else { None };
        let content = Content {
            format: job.format,
            file: job.output,
            bytes: buffer.get_ref()[..buffer.position() as usize].into(),
            is_deck: deck.is_some(),
            is_inline: deck.is_some_and(|deck| deck.inline),
            description,
        };
        hints.extend(host.hint(&content));
        Ok((content, hints))
    }
}

const NO_LIMIT: &str =
    "--no-limit is not allowed in notes; show a part with --max-depth or --moves";

/// Splits as a shell would, but says so where a shell would drop something without a word.
fn split(arguments: &str) -> anyhow::Result<Vec<OsString>> {
    const SENTINEL: &str = "end";
    let mut words = shlex::split(&format!("{arguments} {SENTINEL}"))
        .context("a quote in the arguments is not closed; close it")?;
    ensure!(
        words.pop_if(|last| last == SENTINEL).is_some(),
        "an unquoted # or a final \\ cuts the arguments short; put it in single quotes"
    );
    let kept_backslash = words.iter().any(|word| word.contains(['\\', '"', '\'']));
    ensure!(
        kept_backslash || !arguments.contains('\\'),
        "an unquoted \\ would be dropped; put text in single quotes, and write paths with /"
    );
    Ok(words.into_iter().map(OsString::from).collect())
}
