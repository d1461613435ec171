//! The pages as a whole Beamer deck.

use super::page::WIDTH;
use super::pages::Pages;
use crate::error::Error;
use crate::figure::tikz;
use crate::limit::Limit;

/// pdflatex draws a few hundred calls a second, so this many take a minute or two.
pub(crate) const LIMIT: Limit =
    Limit { output: "a Beamer deck", most: 1 << 14, unit: "drawn call" };
/// A 16:9 Beamer page is 455 pt wide, and a frame's content must stay a little inside it.
const PICTURE_POINTS: f64 = 440.0;

const PREAMBLE: &str = r"\documentclass[aspectratio=169]{beamer}
\usepackage{tikz}
\setbeamertemplate{navigation symbols}{}
\setbeamersize{text margin left=0pt, text margin right=0pt}
\begin{document}
";

/// A frame for each page. Overlays would have pdflatex read every page's source for each page.
pub(crate) fn deck(pages: Pages) -> Result<String, Error> {
    let mut deck = format!("% {}\n{PREAMBLE}", pages.description);
    for page in pages.figures() {
        let picture = tikz::picture(&page.drawing, PICTURE_POINTS / WIDTH);
        tikz::check_size(&page.drawing, &picture)?;
        deck += &format!("\\begin{{frame}}[plain]\n\\centering\n{picture}\\end{{frame}}\n");
    }
    Ok(deck + "\\end{document}\n")
}
