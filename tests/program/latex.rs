//! TikZ, compiled for real.

use std::fs;
use std::path::Path;

use crate::support::{AWKWARD_RODS, outcome, program, rods_option, run, succeed, tool};

/// Compiles `name.tex`, and gives the text of the PDF. Nothing may overflow or go missing.
#[track_caller]
pub(crate) fn pdflatex(folder: &Path, name: &str) -> String {
    let compiled = outcome(
        tool("pdflatex -halt-on-error -interaction=nonstopmode").arg(name).current_dir(folder),
    );
    let log = String::from_utf8_lossy(&fs::read(folder.join(format!("{name}.log"))).unwrap())
        .into_owned();
    assert!(
        compiled.status == 0 && !log.contains("Overfull") && !log.contains("Missing character"),
        "{}",
        &log[log.find("\n!").or(log.find("Overfull")).unwrap_or(0)..]
    );
    succeed(tool(&format!("pdftotext -raw {name}.pdf -")).current_dir(folder))
}

pub(crate) fn compile(source: String) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("test.tex"), source).unwrap();
    pdflatex(folder.path(), "test")
}

fn in_article(fragments: &str) -> String {
    compile(format!(
        "\\documentclass{{article}}\\usepackage{{tikz}}\\begin{{document}}Text.\n{fragments}\\end{{document}}"
    ))
}

fn in_beamer(fragments: &[String]) -> String {
    let frames: String = fragments
        .iter()
        .map(|tikz| format!("\\begin{{frame}}{{Title}}\n{tikz}\\end{{frame}}\n"))
        .collect();
    compile(format!(
        "\\documentclass{{beamer}}\\usepackage{{tikz}}\\begin{{document}}\n{frames}\\end{{document}}"
    ))
}

#[test]
#[ignore = "needs pdflatex and pdftotext"]
fn every_figure_fits_an_article_and_a_beamer_frame() {
    let figures = [
        "1",
        "4 --at 11",
        "5 --direction right",
        "64 --merged",
        "stack 64 --at 99",
        "timeline 4 --at 3",
        "growth 64 --measure",
    ];
    let fragments = figures.map(|figure| run(&format!("{figure} -f tikz")));
    for text in [in_article(&fragments.concat()), in_beamer(&fragments)] {
        assert!(
            text.contains("15 calls, but never more than 4 on the stack")
                && text.contains("Logarithmic scale")
        );
    }
}

#[test]
#[ignore = "needs pdflatex and pdftotext"]
fn any_name_prints_as_itself() {
    // The apostrophe and the backtick come from a bitmap font, which pdftotext cannot always read.
    let comparable = |text: &str| text.replace([' ', '\n', '`', '\''], "");
    for names @ [from, aux, to] in AWKWARD_RODS {
        let text = compile(run(&format!("2 -f tikz --standalone {}", rods_option(names))));
        assert!(
            comparable(&text).contains(&comparable(&format!("hanoi(2, {from}, {to}, {aux})"))),
            "{text}"
        );
    }
}

#[test]
#[ignore = "needs pdflatex and pdftotext"]
fn the_largest_figures_compile() {
    // Accents and coloured names cost the most memory, so take as many of each as the limits allow.
    let most = |options: &dyn Fn(usize) -> String| {
        let attempt = |count| {
            outcome(&mut program(&format!("9 --compact --at 1 -f tikz {}", options(count))))
        };
        (1..).map(attempt).take_while(|outcome| outcome.status == 0).last().unwrap().stdout
    };
    let fragments = [
        most(&|count| format!("--rods Ä,Ö,Ü --call-text {}", "{to}".repeat(count))),
        most(&|count| format!("--rods Ä,Ö,Ü --call-text {{to}}{{to}}{}", "Ä".repeat(count))),
        run(&format!("8 -f tikz {}", rods_option(AWKWARD_RODS[0]))),
        run("timeline 9 --at 1 -f tikz"),
    ];
    assert_eq!(in_beamer(&fragments).matches('\x0c').count(), 4);
    assert!(compile(run("9 --direction right -f tikz --standalone")).contains("511 calls"));
}

#[test]
#[ignore = "needs pdflatex with babel's Czech, Slovak and Turkish, and pdftotext"]
fn figures_and_frames_compile_where_babel_makes_punctuation_active() {
    let folder = tempfile::tempdir().unwrap();
    let tree = run("2 --at 1 -f tikz --rods 'a-b,c=d,e!' --blank moves --blank-share 0.5");
    fs::write(folder.path().join("tree.tex"), &tree).unwrap();
    fs::write(
        folder.path().join("frames.tex"),
        run("slides 1 -f beamer --fragment --title 'Week #3'"),
    )
    .unwrap();
    for language in ["czech", "slovak", "turkish"] {
        // A frame has read its `=` before any line of ours can act.
        let inline = if language == "turkish" { "" } else { &tree };
        let deck = format!(
            "\\documentclass{{beamer}}\\usetheme{{Madrid}}\\usepackage[T1]{{fontenc}}\\usepackage{{lmodern}}\
             \\usepackage[{language}]{{babel}}\\usepackage{{tikz}}\\begin{{document}}\n\
             \\begin{{frame}}\\input{{tree}}\\end{{frame}}\\input{{frames}}\\begin{{frame}}Own.\n{inline}\\end{{frame}}\\end{{document}}"
        );
        fs::write(folder.path().join("deck.tex"), deck).unwrap();
        let text = pdflatex(folder.path(), "deck");
        assert!(text.contains("a-b") && text.matches("Week #3").count() == 2, "{language}: {text}");
    }
}
