//! Including a file in LaTeX, which looks for it from the main file's folder, not the chapter's.

use std::fs;
use std::path::Path;

use crate::view::Format;

const MOST_LEVELS: usize = 4;

pub(super) fn inclusion(format: Format, path: &str, notes: &Path) -> String {
    let include = |path: &str| match format {
        Format::Tikz => format!(r"\input{{{path}}}"),
        _ => format!(
            r"\par\noindent\includegraphics[width=\linewidth,height=0.8\textheight,keepaspectratio]{{{path}}}\par"
        ),
    };
    match folder_from_main(notes) {
        // The second path is for a chapter that is built alone.
        Some(folder) => {
            let whole = format!("{folder}{path}");
            format!("\\IfFileExists{{{whole}}}{{{}}}{{{}}}", include(&whole), include(path))
        }
        None => include(path),
    }
}

/// `ch/`, if a document in a folder above the notes reads files from there.
fn folder_from_main(notes: &Path) -> Option<String> {
    let notes = fs::canonicalize(notes).ok()?;
    let mut way_down = String::new();
    notes.ancestors().skip(1).take(MOST_LEVELS).find_map(|folder| {
        let name = folder.file_name()?.to_str()?;
        way_down = format!("{name}/{way_down}");
        let files = fs::read_dir(folder.parent()?).ok()?.flatten().map(|entry| entry.path());
        let mut sources = files
            .filter(|file| Format::Tikz.suits(file) && file.is_file())
            .filter_map(|file| fs::read(file).ok());
        let is_main = |source: Vec<u8>| {
            let source = String::from_utf8_lossy(&source);
            source.contains(r"\documentclass")
                && ["{", "{./"].iter().any(|start| source.contains(&format!("{start}{name}/")))
        };
        sources.any(is_main).then(|| way_down.clone())
    })
}
