//! The report on a class, and the file that it goes to.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{bail, ensure};
use regex::Regex;

use crate::cli::Status;
use crate::marking::{hanoi, solution};
use crate::view::Printout;

const TELLING_BYTES: u64 = 4096;

pub(super) struct ClassReport {
    pub(super) printout: Printout,
    /// The lines that sum up the class.
    pub(super) tally: String,
    pub(super) status: Status,
}

/// Excel reads a file as UTF-8 only if it starts with a byte-order mark.
pub(super) fn for_excel(table: Printout) -> Printout {
    Printout::new(String::new(), |out| {
        out.write_all("\u{feff}".as_bytes())?;
        table.write(out)
    })
}

/// Fails if the file exists, and is neither empty nor a report. In `check 3 -o class/*.txt` the report's
/// name is forgotten, and the shell puts the first student's file in its place.
pub(super) fn check_is_free(path: &Path) -> anyhow::Result<()> {
    if !path.is_file() {
        return Ok(());
    }
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(TELLING_BYTES).read_to_end(&mut start));
    let start = encoding_rs::UTF_8.decode(&start).0;
    ensure!(
        read.is_ok() && (start.is_empty() || is_report(&start)),
        "'{}' exists and is no report of check, so it may be a student's work; \
         give the report's name after -o, or delete that file",
        path.display()
    );
    if let Some(column) = added_column(&start) {
        bail!(
            "'{}' has a column '{column}' that would be lost; choose another name, or delete that file",
            path.display()
        );
    }
    Ok(())
}

/// A marker often adds marks of their own to a report.
fn added_column(report: &str) -> Option<&str> {
    let mut columns = report.lines().next()?.split([',', ';', '\t']).map(|it| it.trim_matches('"'));
    let is_ours = |column: &str| {
        [hanoi::csv::HEADINGS, solution::report::HEADINGS]
            .iter()
            .any(|all| all.split(',').any(|it| it == column))
    };
    columns.next().filter(|&first| first == "file").and_then(|_| columns.find(|it| !is_ours(it)))
}

fn is_report(start: &str) -> bool {
    const TEXT: &str = r".+: (right|wrong|optimal|solved|unsolved|illegal|failed|unreadable): ";
    // A spreadsheet may have saved it again.
    const CSV: &str = r#""?file"?[,;\t]"?verdict"?[,;\t]"#;
    const JSON: &str = r#"\{(?s:.*)"results": *\[(?s:.*)"verdict""#;
    static FORMS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(&format!("^({TEXT}|{CSV}|{JSON})")).expect("the pattern is valid")
    });
    FORMS.is_match(&anstream::adapter::strip_str(start).to_string())
}
