//! Running the command in a marker. The notes may be a stranger's, so it gets no shell, and limits.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};

use crate::cli::commands::OutputCommand;
use crate::cli::options::style::Destination;
use crate::figure::tex;
use crate::limit::Limit;
use crate::notes::Host;
use crate::print::Format;

const MOST_BLOCK_MEBIBYTES: usize = 1;
pub(super) const MOST_FILE_MEBIBYTES: usize = 8;
/// Refuses at once what would fill memory long before it reached the limits in bytes.
const CALL_LIMIT: Limit = Limit { output: "notes", most: 1 << 16, unit: "call" };

/// Gives the command that some arguments name, if it is one that shows something.
pub(in crate::cli) type Parser = fn(Vec<OsString>) -> anyhow::Result<Option<OutputCommand>>;

/// The output of one marker.
pub(super) struct Rendered {
    pub(super) format: Format,
    /// Where `-o` says that it goes, from the notes' folder.
    pub(super) file: Option<PathBuf>,
    pub(super) text: String,
    pub(super) description: String,
    pub(super) hints: Vec<String>,
}

impl Rendered {
    pub(super) fn new(parse: Parser, arguments: &str, host: Host) -> anyhow::Result<Self> {
        let command = parse(split(arguments)?)?
            .context("a marker can hold only trace, moves, stack, timeline, growth or slides")?;
        match &command {
            OutputCommand::Trace(args) if args.no_limit => bail!(NO_LIMIT),
            OutputCommand::Moves(args) if args.no_limit => bail!(NO_LIMIT),
            OutputCommand::Growth(args) if args.measure => bail!(
                "--measure differs from build to build, so the notes would never stay fresh; drop it"
            ),
            _ => {}
        }
        let mut job = command.job(Destination {
            takes_color: false,
            needs_ascii: host == Host::Latex,
            call_limit: Some(CALL_LIMIT),
            takes_files: false,
        })?;
        ensure!(!job.style.color, "notes cannot show a terminal's colours; drop --color");
        ensure!(
            !job.style.standalone,
            "a whole document cannot go inside notes; drop --standalone"
        );

        let mebibytes =
            if job.output.is_some() { MOST_FILE_MEBIBYTES } else { MOST_BLOCK_MEBIBYTES };
        let (description, mut hints) =
            (job.printout.description.clone(), std::mem::take(&mut job.printout.hints));
        let mut buffer = Bounded { bytes: Vec::new(), most: mebibytes << 20 };
        ensure!(
            job.printout.write(&mut buffer).is_ok(),
            "the output is over the limit of {mebibytes} MiB; show a part with --max-depth or --moves"
        );
        let text = String::from_utf8(buffer.bytes)?;
        if host == Host::Latex && job.format != Format::Tikz {
            hints.extend(tex::engine_hint(&text));
        }
        Ok(Self { format: job.format, file: job.output, text, description, hints })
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

/// A buffer whose failure stops the solver as soon as it is full.
struct Bounded {
    bytes: Vec<u8>,
    most: usize,
}

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + bytes.len() > self.most {
            Err(io::ErrorKind::FileTooLarge.into())
        } else {
            self.bytes.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
