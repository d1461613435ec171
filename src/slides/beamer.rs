//! The pages in Beamer: a whole deck, or frames for the lecturer's own.

use super::chosen_steps::Pages;
use super::page_layout::WIDTH;
use crate::error::Error;
use crate::view::Printout;
use crate::view::figure::tikz::{self, TikzPage};
use crate::view::figure::{Figure, tex};
use crate::view::palette::PAPER;

/// A 16:9 Beamer page is 455 pt wide, and a frame's content must stay a little inside it.
const PICTURE_POINTS: f64 = 440.0;

const PREAMBLE: &str = r"\documentclass[aspectratio=169]{beamer}
\usepackage{tikz}
\setbeamertemplate{navigation symbols}{}
\setbeamersize{text margin left=0pt, text margin right=0pt}
";

/// A frame for each page. Overlays would have pdflatex read every page's source for each page.
pub(crate) fn deck(pages: Pages) -> Result<Printout, Error> {
    let paper = PAPER.in_theme(pages.style.theme());
    let mut deck = format!("% {}\n{PREAMBLE}", pages.description);
    if paper.0 != 0xffffff {
        deck += &format!("\\definecolor{{paper}}{{HTML}}{{{:06X}}}\n", paper.0);
        deck += "\\setbeamercolor{background canvas}{bg=paper}\n";
    }
    deck += "\\begin{document}\n";
    for page in pages.figures() {
        let picture = picture(&page, TikzPage::Painted)?;
        deck += &format!("\\begin{{frame}}[plain]\n\\centering\n{picture}\\end{{frame}}\n");
    }
    Ok(Printout::of_latex(String::new(), deck + "\\end{document}\n"))
}

/// They take the deck's own background, heading and size.
pub(crate) fn frames(pages: Pages) -> Result<Printout, Error> {
    let (description, title) = (pages.description.clone(), tex::escape(&pages.title));
    let heading = if title.is_empty() { title } else { format!("\\frametitle{{{title}}}\n") };
    let mut frames = String::new();
    for page in pages.figures() {
        let fitted =
            tikz::fitted(&page.drawing, PICTURE_POINTS / WIDTH, &picture(&page, TikzPage::Bare)?);
        frames += &format!("\\begin{{frame}}\n{heading}\\centering\n{fitted}\\end{{frame}}\n");
    }
    Ok(Printout::of_latex(description.clone(), tikz::to_input(&description, &frames)))
}

fn picture(page: &Figure, paper: TikzPage) -> Result<String, Error> {
    let picture = tikz::picture(page, PICTURE_POINTS / WIDTH, paper);
    tikz::check_size(&page.drawing, &picture)?;
    Ok(picture)
}
