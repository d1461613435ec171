//! `embed` with folders, notebooks, programs and formatters, and the sites that are built from it.

use std::fs;
use std::path::Path;

use crate::embed::{Course, blocks};
use crate::latex::pdflatex;
use crate::support::{outcome, program, run_in, succeed, tool};

const NODE_TOOLS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/browser/node_modules");
const EVERY_KIND: [&str; 6] = [
    "2",
    "1 -f json",
    "3 --blank moves -o figures/sheet.png --width 200",
    "slides 1 -o run.gif --width 64",
    "run.jsonl -o odd.svg",
    "slides 2 --inline",
];
const TRACE: &str = "#3 move disk 1 from B to C";

impl Course {
    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn build(&self, command: &str) -> String {
        succeed(tool(command).current_dir(&self.folder))
    }

    /// Notes whose blocks stand between `before` and `after`, beside a recording with awkward names.
    fn of_every_kind(name: &str, before: &str, indent: &str, after: &str) -> Self {
        let spaced = EVERY_KIND.map(|marker| {
            blocks(name, &[marker])
                .lines()
                .map(|line| format!("{indent}{line}\n"))
                .collect::<String>()
                + "\n"
        });
        let course = Course::new(name, format!("{before}{}{after}", spaced.concat()));
        course.write(
            Path::new(name).with_file_name("run.jsonl").to_str().unwrap(),
            include_str!("recordings/awkward.jsonl"),
        );
        course.embed();
        course
    }
}

/// The page has the trace, three images and the player, and no user's text has become markup.
#[track_caller]
fn assert_shows_all(page: &str) {
    assert!(page.contains(TRACE) && page.matches("<img").count() >= 3, "{page:.3000}");
    assert!(
        page.contains("<iframe")
            && page.contains("The tower of 2 disks")
            && !page.contains("<f>&\"")
    );
}

#[test]
fn a_folder_stands_for_its_notes_that_have_markers() {
    let course = Course::new("week/b.rst", blocks("b.rst", &["1"]));
    for name in ["a.md", "site/a.html", ".hidden/a.md"] {
        course.write(name, &blocks(name, &["1"]));
    }
    course.write(".gitignore", "site\n");
    fs::write(course.path("old.tex"), b"caf\xe9").unwrap();
    assert_eq!(
        run_in(course.folder.path(), "embed .").replace('\\', "/"),
        "wrote a.md\nwrote week/b.rst\n"
    );
}

fn notebook(first: &str, second: &str) -> String {
    format!(
        "{{\r\n \"cells\": [\r\n  {{\"cell_type\": \"markdown\", \"metadata\": {{\"x\": 1.50}}, \"source\": [\r\n    \"caf\\u00e9\\n\",\r\n    \
         \"<!-- hanoi-trace moves 1 -->\\n\",\r\n{first}    \"<!-- hanoi-trace end -->\"\r\n   ]}},\r\n  \
         {{\"source\": \"<!-- hanoi-trace moves 1 -->\\n{second}<!-- hanoi-trace end -->\", \"metadata\": {{}}, \"cell_type\": \"markdown\"}},\r\n  \
         {{\"cell_type\": \"code\", \"execution_count\": null, \"outputs\": [], \"metadata\": {{}}, \"source\": \"<!-- hanoi-trace 9 -->\"}}\r\n ],\r\n \
         \"metadata\": {{}}, \"nbformat\": 4, \"nbformat_minor\": 4}}"
    )
}

#[test]
fn a_notebook_keeps_every_other_byte() {
    let lines = ["```text\\n", "Move disk 1 from rod A to rod C\\n", "```\\n"];
    let filled =
        notebook(&lines.map(|line| format!("    \"{line}\",\r\n")).concat(), &lines.concat());
    assert_eq!(Course::new("a.ipynb", notebook("", "")).embed(), filled);
    let broken = Course::new("a.ipynb", notebook("", "").replacen("moves 1", "moves 99", 1));
    assert!(broken.attempt("").stderr.starts_with("error: a.ipynb:5: "));
    assert!(Course::new("a.ipynb", "{").attempt("").stderr.contains("no notebook"));
}

#[test]
fn blocks_of_the_first_release_are_found_and_refreshed() {
    let old = "<!-- hanoi-trace moves 1 -->\n```text\nMove disk 1 from rod A to rod C\n```\n<!-- hanoi-trace end -->\n";
    let image =
        "<!-- hanoi-trace 1 -o t.svg -->\n![The call tree.](t.svg)\n<!-- hanoi-trace end -->\n";
    let notes = Course::new("a.md", format!("{old}{image}")).embed();
    assert!(
        notes.starts_with(old) && notes.contains("-->\n\n![The call tree of the Tower"),
        "{notes}"
    );
}

#[test]
fn a_program_runs_only_when_the_command_line_says_so() {
    let block = "<!-- hanoi-trace spy.py -->\n```text\nOld\n```\n<!-- hanoi-trace end -->\n";
    let course = Course::new("a.md", block.to_string() + &blocks("a.md", &["2"]));
    course.write("spy.py", "open('ran', 'w')");
    let (plain, checked) = (course.attempt(""), course.attempt("--check"));
    assert_eq!((plain.status, checked.status), (0, 1));
    assert!(
        checked
            .stderr
            .contains("a.md:1: this block is left as it is, since only --run runs spy.py")
    );
    assert!(course.read("a.md").starts_with(block) && course.read("a.md").contains(TRACE));
    for (marker, cause) in [
        ("spy.py --run", "--run does not apply"),
        ("growth ../spy.py -e 'f({n})'", "no file"),
        (
            concat!(env!("CARGO_MANIFEST_DIR"), "/docs/examples/fib.py"),
            "no path from the notes' folder",
        ),
        ("-", "no path from the notes' folder"),
    ] {
        course.write("a.md", &blocks("a.md", &[&marker.replace('\\', "/")]));
        let refused = course.attempt("--run");
        assert!(
            refused.status == 2 && refused.stderr.contains(cause),
            "{marker}: {}",
            refused.stderr
        );
    }
    course.write("inner/a.md", &blocks("a.md", &["../spy.py"]));
    let outside = outcome(program("embed --run a.md").current_dir(course.path("inner")));
    assert!(
        outside.stderr.contains("outside the working directory") && !course.path("ran").exists()
    );
}

#[test]
#[ignore = "needs Python"]
fn figures_follow_the_courses_code() {
    let course =
        Course::new("week/a.md", blocks("a.md", &["code/f.py -e 'f(2)'", "code/f.py -e 'f(-1)'"]));
    course.write("week/code/f.py", "def f(n): return n and f(n - 1) + len(open('a.md').read(1))\n");
    assert_eq!([course.attempt("--run").status, course.attempt("--run --check").status], [0, 0]);
    assert!(
        course.read("week/a.md").contains("f(2) → 2")
            && course.read("week/a.md").contains("RecursionError")
    );
    course.write("week/code/f.py", "def f(n): return 7\n");
    assert_eq!(course.attempt("--run --check").status, 1);
}

#[test]
#[ignore = "needs Python"]
fn an_edit_that_is_saved_meanwhile_is_not_overwritten() {
    let notes = blocks("a.md", &["2 -o t.svg", "edit.py"]);
    let course = Course::new("a.md", &notes);
    course.write("edit.py", "open('a.md', 'a').write('New')");
    assert!(course.attempt("--run").stderr.contains("a.md has changed"));
    assert_eq!((course.read("a.md"), course.path("t.svg").exists()), (notes + "New", false));
}

#[test]
#[ignore = "needs Prettier and mdformat"]
fn formatters_and_embed_leave_each_other_alone() {
    let prettier = format!("{NODE_TOOLS}/.bin/prettier --prose-wrap always --write");
    for (name, before, indent, formatter) in [
        ("a.md", "# Title\n\n", "", prettier.as_str()),
        ("a.md", "1. Item\n\n", "   ", &prettier),
        ("a.md", "# Title\n\n", "", "mdformat"),
        ("a.mdx", "# Title\n\n", "", &prettier),
        ("a.html", "<h1>Title</h1>\n", "", &prettier),
    ] {
        let course = Course::of_every_kind(name, before, indent, "");
        // mdformat gives up on alternative text that has backslashes.
        course.write("run.jsonl", r#"{"event":"call","function":"a_b","args":{"x":"[<f>, {1}]"}}"#);
        course.embed();
        course.build(&format!("{formatter} {name}"));
        let checked = course.attempt("--check");
        assert_eq!(
            checked.status, 0,
            "{formatter} {name}\n{:.3000}{}",
            checked.stdout, checked.stderr
        );
    }
}

#[test]
#[ignore = "needs MkDocs Material, mdBook and pandoc"]
fn markdown_sites_show_the_blocks() {
    let course = Course::of_every_kind("docs/week.md", "# Week\n\n!!! example\n\n", "    ", "");
    course.write("mkdocs.yml", "site_name: A\ntheme: {name: material, font: false}\nmarkdown_extensions: [admonition, pymdownx.superfences]\n");
    course.build("mkdocs build --strict");
    assert_shows_all(&course.read("site/week/index.html"));

    let course = Course::of_every_kind("src/week.md", "# Week\n\n", "", "");
    course.write("src/SUMMARY.md", "- [Week](week.md)\n");
    course.write("book.toml", "[book]\n");
    course.build("mdbook build");
    assert_shows_all(&course.read("book/week.html"));
    assert_shows_all(&course.build("pandoc src/week.md --wrap=none"));
}

#[test]
#[ignore = "needs Sphinx with MyST"]
fn sphinx_shows_the_blocks() {
    for (name, before, indent, after) in [
        ("index.rst", "Week\n====\n\n.. note::\n\n", "   ", ""),
        ("index.md", "# Week\n\n```{note}\n", "", "```\n"),
    ] {
        let course = Course::of_every_kind(name, before, indent, after);
        course.write("conf.py", "extensions = ['myst_parser']\n");
        course.build("sphinx-build -W -q . _build");
        let page = course.read("_build/index.html");
        assert_shows_all(
            page.split_once("admonition note")
                .unwrap()
                .1
                .split_once("</section>\n\n\n")
                .map_or(&page, |parts| parts.0),
        );
    }
}

#[test]
#[ignore = "needs Node.js with the MDX compiler, and nbformat"]
fn mdx_compiles_and_a_notebook_validates() {
    let course = Course::of_every_kind("a.mdx", "# Week\n\n", "", "");
    course.write(
        "compile.mjs",
        &format!(
            "import {{ compile }} from '{NODE_TOOLS}/@mdx-js/mdx/index.js'; import fs from 'fs';\n\
         console.log(String(await compile(fs.readFileSync('a.mdx'), {{ jsx: true }})));"
        ),
    );
    assert_shows_all(
        &course.build("node compile.mjs").replace("_components.", "").replace("<f>&\"", ""),
    );

    let course = Course::new("a.ipynb", notebook("", ""));
    course.embed();
    let read = "import nbformat; book = nbformat.read(\"a.ipynb\", 4); nbformat.validate(book); print(book.cells[0].source)";
    assert!(course.build(&format!("python3 -c '{read}'")).contains("```text\nMove disk 1"));
}

#[test]
#[ignore = "needs pandoc and unzip"]
fn a_marker_can_do_without_two_dashes_for_an_epub() {
    let course =
        Course::new("a.md", "# Week\n\n".to_string() + &blocks("a.md", &["2 -''-base-case 0"]));
    course.embed();
    course.build("pandoc a.md --metadata title=A -o a.epub");
    let chapter = course.build("unzip -p a.epub EPUB/text/ch001.xhtml");
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    assert!(
        roxmltree::Document::parse_with_options(&chapter, options).is_ok()
            && chapter.contains("hanoi(0,")
    );
}

#[test]
#[ignore = "needs pdflatex and pdftotext"]
fn a_chapter_in_a_folder_builds_from_the_main_file() {
    let course = Course::new(
        "ch/one.tex",
        blocks("a.tex", &["2 -o figs/t.tex", "3 -o figs/t.pdf", "1 -o figs/t.png"]),
    );
    course.write(
        "main.tex",
        "\\documentclass{article}\\usepackage{tikz}\\begin{document}\\input{ch/one}\\end{document}",
    );
    course.embed();
    let text = pdflatex(course.folder.path(), "main");
    assert!(text.contains("never more than 2") && text.contains("never more than 3"), "{text}");
}
