//! LaTeX.

use std::fs;
use std::path::Path;

use anyhow::bail;

use crate::notes::authorship::OldOutput;
use crate::notes::content::{Content, indented};
use crate::notes::host::{Host, Place};
use crate::notes::quoted::{COMMENTED_OUT, QuotedParts, Token, listing, through};
use crate::view::Format::{self, Gif, Html, Mermaid, Pdf, Png, Svg, Tikz};
use crate::view::figure::tex;

/// How many folders above a chapter its main file is looked for.
const MOST_LEVELS: usize = 4;
const VERBATIM_ENVIRONMENTS: [&str; 10] = [
    "verbatim",
    "Verbatim",
    "BVerbatim",
    "semiverbatim",
    "alltt",
    "lstlisting",
    "minted",
    "tcblisting",
    "comment",
    "filecontents",
];

pub(super) struct Latex;

impl Host for Latex {
    fn name(&self) -> &'static str {
        "LaTeX"
    }

    fn comment(&self) -> (&'static str, &'static str) {
        ("%", "")
    }

    fn layout(&self, text: &str) -> Result<QuotedParts, String> {
        Ok(QuotedParts::by_scanning(text, token_at))
    }

    fn old_output(&self, text: &str) -> Option<OldOutput> {
        let inside = |start: &str, end: &str| {
            let (_, rest) = text.split_once(start)?;
            rest.strip_suffix(end).filter(|inside| !inside.contains(end))
        };
        // A figure starts with its description, and with the package that it needs.
        match text.lines().map(str::trim).take(3).collect::<Vec<_>>()[..] {
            [r"\begin{verbatim}", ..] => {
                OldOutput::listing("text", inside(r"\begin{verbatim}", r"\end{verbatim}")?)
            }
            [comment, command] => {
                OldOutput::described_file(included_path(command)?, comment.strip_prefix('%')?)
            }
            [comment, package, ..] if comment.starts_with('%') => {
                inside(r"\begingroup", r"\endgroup").and(OldOutput::signed(Tikz, package))
            }
            _ => None,
        }
    }

    fn fill(&self, content: &Content, place: &Place, notes: &Path) -> anyhow::Result<String> {
        let format = content.format;
        if content.is_deck && matches!(format, Html | Gif | Pdf) {
            bail!("LaTeX cannot show the player or a deck; use 'stack' or 'trace' with -f tikz");
        } else if matches!(format, Svg | Mermaid) {
            bail!(
                "LaTeX cannot draw {format}; use -f tikz, or -o with a name that ends in .tex or .pdf"
            );
        }
        match (content.path()?, format) {
            (Some(path), Tikz | Png | Pdf) => {
                let (words, command) = (&content.description, inclusion(format, &path, notes));
                Ok(indented(&format!("% {words}\n{command}"), &place.indent))
            }
            (Some(_), _) => bail!(
                "LaTeX cannot include a {format} file; drop -o, and the block will hold the text"
            ),
            (None, Tikz) => Ok(indented(&content.text(), &place.indent)),
            (None, _) => verbatim(&content.text()),
        }
    }

    fn needs_ascii(&self) -> bool {
        true
    }

    /// A figure brings its own hint.
    fn hint(&self, content: &Content) -> Option<String> {
        let is_listing = content.file.is_none() && content.format != Tikz;
        is_listing.then(|| tex::engine_hint(&content.text()))?
    }
}

/// The environment is not indented, since an indent would become part of its text.
fn verbatim(text: &str) -> anyhow::Result<String> {
    match [r"\end{verbatim}", r"\end{frame}"].into_iter().find(|ending| text.contains(ending)) {
        Some(ending) => bail!(
            "the output holds {ending}, which would end its verbatim block; choose other words"
        ),
        None => Ok(format!("\\begin{{verbatim}}\n{text}\\end{{verbatim}}\n")),
    }
}

/// LaTeX looks for a file from the main file's folder, not from the chapter's.
fn inclusion(format: Format, path: &str, notes: &Path) -> String {
    let include = |path: &str| match format {
        Tikz => format!(r"\input{{{path}}}"),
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

/// The last path in an inclusion is the one from the notes' folder.
fn included_path(command: &str) -> Option<&str> {
    let command = command.trim_start_matches(r"\par");
    let starts = [r"\input{", r"\noindent\includegraphics", r"\IfFileExists{"];
    let (path, rest) = command.rsplit_once('{')?.1.split_once('}')?;
    let ends_there = rest.trim_start_matches(r"\par").trim_start_matches('}').is_empty();
    (ends_there && starts.iter().any(|start| command.starts_with(start))).then_some(path)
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
            .filter(|file| Tikz.suits(file) && file.is_file())
            .filter_map(|file| fs::read(file).ok());
        let is_main = |source: Vec<u8>| {
            let source = String::from_utf8_lossy(&source);
            source.contains(r"\documentclass")
                && ["{", "{./"].iter().any(|start| source.contains(&format!("{start}{name}/")))
        };
        sources.any(is_main).then(|| way_down.clone())
    })
}

fn token_at(_: &str, rest: &str) -> Option<Token> {
    if rest.starts_with('%') {
        return Some(Token::Inert(through(rest, 1, "\n")));
    }
    let command = rest.strip_prefix('\\')?;
    if let Some(name) = command.strip_prefix("begin{") {
        let is_named = |known: &&str| {
            name.strip_prefix(known).is_some_and(|after| after.starts_with(['}', '*']))
        };
        let known = VERBATIM_ENVIRONMENTS.into_iter().find(is_named)?;
        let end = format!("\\end{{{known}");
        let is_comment = known == "comment";
        return Some(if is_comment {
            Token::Quoted(through(rest, 1, &end), Some(COMMENTED_OUT))
        } else {
            listing(rest, 1, &end)
        });
    }
    // `\verb|\begin{verbatim}|` opens nothing. No block can start in what is left of its line.
    let is_inline_code =
        ["verb", "lstinline", "mintinline"].iter().any(|name| command.starts_with(name));
    Some(if is_inline_code { Token::Quoted(through(rest, 1, "\n"), None) } else { Token::Inert(2) })
}
