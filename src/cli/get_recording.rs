//! Getting a recording, by running a program or by reading a file.

use std::path::Path;

use crate::cli::files::{input, read_files};
use crate::program::{Program, Session, Settings, WithHints, Workshop};
use crate::recording::jsonl;
use crate::recording::model::{MOST_BYTES, Recording};

pub(super) fn record(
    program: &Program,
    settings: Settings,
) -> anyhow::Result<WithHints<Recording>> {
    let workshop = Workshop::new()?;
    let session = Session::new(&workshop, program, settings)?;
    let mut recorded = session.record(0)?;
    session.add_sources(&mut recorded.result)?;
    session.compiled_files().iter().for_each(read_files::note);
    for file in &recorded.result.header.sources {
        read_files::note(program.path.with_file_name(&file.name));
    }
    Ok(recorded)
}

pub(super) fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

pub(super) fn read(path: &Path) -> anyhow::Result<(Recording, Vec<String>)> {
    let bytes = input::read_named(path, MOST_BYTES, "record a smaller run")?;
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    let (recording, mut hints) = jsonl::read(&text)?;
    hints.extend(is_damaged.then(|| {
        "some bytes are not UTF-8, and show as \u{fffd}; save it in that encoding".into()
    }));
    Ok((recording, hints.iter().map(|hint| format!("{}: {hint}", name_of(path))).collect()))
}
