//! Telling an earlier report from a student's work. In `check 3 -o class/*.txt` the report's name
//! is forgotten, and the shell puts the first student's file in its place.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::ensure;
use regex::Regex;

const TELLING_BYTES: u64 = 4096;

/// Fails if the file exists, and is neither empty nor a report.
pub(super) fn check_is_free(path: &Path) -> anyhow::Result<()> {
    if !path.is_file() {
        return Ok(());
    }
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(TELLING_BYTES).read_to_end(&mut start));
    ensure!(
        read.is_ok() && (start.is_empty() || is_report(&encoding_rs::UTF_8.decode(&start).0)),
        "'{}' exists and is no report of check, so it may be a student's work; \
         give the report's name after -o, or delete that file",
        path.display()
    );
    Ok(())
}

fn is_report(start: &str) -> bool {
    const TEXT: &str = r".+: (optimal|solved|unsolved|illegal|failed|unreadable): ";
    // A spreadsheet may have saved it again.
    const CSV: &str = r#""?file"?[,;\t]"?verdict"?[,;\t]"#;
    const JSON: &str = r#"\{(?s:.*)"results": *\[(?s:.*)"verdict""#;
    static FORMS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(&format!("^({TEXT}|{CSV}|{JSON})")).expect("the pattern is valid")
    });
    FORMS.is_match(&anstream::adapter::strip_str(start).to_string())
}
