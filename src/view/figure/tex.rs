//! Text in LaTeX.

/// Text as it must stand in LaTeX to print as itself, in any font encoding and any engine.
pub(crate) fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '#' | '%' | '&' => escaped.extend(['\\', character]),
            // The default text font has other glyphs in these places; the typewriter font has them all.
            '\\' | '{' | '}' | '$' | '_' | '^' | '~' | '<' | '>' | '|' | '"' => {
                escaped += &format!(r"\texttt{{\char{}}}", u32::from(character));
            }
            '\'' => escaped += r"\textquotesingle{}",
            '`' => escaped += r"\textasciigrave{}",
            // Keeps `--` and `,,` from merging into one glyph, and a second space from vanishing.
            '-' | ',' | ' ' if escaped.ends_with(character) => {
                escaped.extend(['{', '}', character])
            }
            '→' => escaped += r"\ensuremath{\rightarrow}",
            '▢' => escaped += r"\fbox{\phantom{\rule{0.1em}{0.1em}}}",
            '●' => escaped += r"\ensuremath{\bullet}",
            '×' => escaped += r"\ensuremath{\times}",
            '²' => escaped += r"\textsuperscript{2}",
            '³' => escaped += r"\textsuperscript{3}",
            'ⁿ' => escaped += r"\textsuperscript{n}",
            '−' => escaped += r"\ensuremath{-}",
            _ => escaped.push(character),
        }
    }
    escaped
}

/// Advice, if the LaTeX source holds a character that pdflatex cannot set by itself.
pub(crate) fn engine_hint(source: &str) -> Option<String> {
    let foreign = source.chars().find(|&character| !pdflatex_sets(character))?;
    Some(format!(
        "pdflatex cannot set '{foreign}'; compile with lualatex or xelatex, and a font that has it"
    ))
}

/// Latin letters and common marks, less those that the default font encoding lacks.
fn pdflatex_sets(character: char) -> bool {
    (character < '\u{17f}' && !"«»ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų".contains(character))
        || "–—‘’“”…€←↑→↓".contains(character)
}
