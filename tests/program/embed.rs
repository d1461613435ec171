//! What `embed` puts into notes. `embed_safety` has what it must never do.

use std::fs;
use std::path::PathBuf;

use crate::support::{Outcome, outcome, program, run, run_in, snapshot};

/// A scratch folder with one file of notes.
pub(crate) struct Course {
    pub(crate) folder: tempfile::TempDir,
    name: String,
}

impl Course {
    pub(crate) fn new(name: &str, notes: impl AsRef<[u8]>) -> Self {
        let course = Self { folder: tempfile::tempdir().unwrap(), name: name.into() };
        fs::create_dir_all(course.path(name).parent().unwrap()).unwrap();
        fs::write(course.path(name), notes).unwrap();
        course
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn attempt(&self, more: &str) -> Outcome {
        outcome(program(&format!("embed {} {more}", self.name)).current_dir(&self.folder))
    }

    /// The filled notes, which must then pass the check.
    #[track_caller]
    pub(crate) fn embed(&self) -> String {
        run_in(self.folder.path(), &format!("embed {}", self.name));
        assert_eq!(run_in(self.folder.path(), &format!("embed --check {}", self.name)), "");
        self.read(&self.name)
    }
}

/// Empty blocks, in the language of the file `name`.
pub(crate) fn blocks(name: &str, markers: &[&str]) -> String {
    let comment = |text: &str| match name.rsplit('.').next() {
        Some("tex") => format!("% hanoi-trace {text}\n"),
        Some("typ") => format!("// hanoi-trace {text}\n"),
        Some("rst") => format!(".. hanoi-trace {text}\n"),
        Some("mdx") => format!("{{/* hanoi-trace {text} */}}\n"),
        _ => format!("<!-- hanoi-trace {text} -->\n"),
    };
    markers.iter().map(|arguments| comment(arguments) + &comment("end")).collect()
}

fn filled(name: &str, markers: &[&str]) -> String {
    Course::new(name, blocks(name, markers)).embed()
}

/// Users' notes hold these markers, so each must keep working.
#[test]
fn the_content_suits_its_host() {
    let files =
        ["2 -o figures/tree.svg", "slides 2 -o 'the player.html'", "growth 2 -o growth.csv"];
    snapshot(
        "embed-markdown",
        &filled("a.md", &[&["2", "1 -f mermaid", "moves 1 -f json"], &files[..]].concat()),
    );
    snapshot("embed-html", &filled("a.html", &[&["1 --rods '<b>,&,C'"], &files[..]].concat()));
    for host in ["rst", "mdx"] {
        snapshot(
            &format!("embed-{host}"),
            &filled(&format!("a.{host}"), &[&["1"], &files[..]].concat()),
        );
    }
    snapshot("embed-typst", &filled("a.typ", &[&["stack 2"], &files[..]].concat()));
    snapshot("embed-latex", &filled("a.tex", &["2", "timeline 2", "stack 2 -o figures/stack.tex"]));
    assert!(filled("a.tex", &["2 -f tikz"]).contains(&run("2 -f tikz")));
    assert!(filled("a.html", &["2 -f svg"]).contains(&run("2 -f svg")));
    assert!(filled("a.qmd", &["2 -f mermaid"]).contains("```{mermaid}\n"));
    assert!(filled("a.Rmd", &["2"]).contains(&run("2")));
}

#[test]
fn a_file_is_written_from_the_folder_of_the_notes() {
    let course = Course::new(
        "week1/a.md",
        blocks("a.md", &["3 -o new/deep/tree.svg", "3 -o ../tree.svg", "3 -o ../tree.svg"]),
    );
    course.embed();
    assert_eq!(
        [course.read("week1/new/deep/tree.svg"), course.read("tree.svg")],
        [run("3 -f svg"), run("3 -f svg")]
    );
}

#[test]
fn a_block_stays_in_its_list_or_quotation() {
    for (before, indent) in [
        ("1. Item\n\n", "   "),
        ("- One\n  - Two\n", "    "),
        ("- Tab\n", "\t"),
        ("> Quoted\n", "> "),
    ] {
        let [open, end] =
            ["stack 1", "end"].map(|text| format!("{indent}<!-- hanoi-trace {text} -->\n"));
        let notes = Course::new("a.md", format!("{before}{open}{end}")).embed();
        let lines: Vec<&str> = notes.strip_prefix(before).unwrap().lines().collect();
        assert!(
            lines.len() > 5
                && lines.iter().all(|line| line.starts_with(indent) || *line == indent.trim_end()),
            "{notes}"
        );
    }
}

#[test]
fn a_fence_after_an_html_tag_gets_the_blank_line_that_it_needs() {
    let block = blocks("a.md", &["moves 1"]);
    let course = Course::new("a.md", format!("<details><summary>Answer</summary>\n{block}{block}"));
    let notes = course.embed();
    let gaps = notes.split("moves 1 -->\n").skip(1).map(|content| content.starts_with("\n```"));
    assert_eq!(gaps.collect::<Vec<_>>(), [true, false], "{notes}");
    assert_eq!(course.attempt("--check").status, 0);
}

#[test]
fn check_shows_what_is_stale_and_writes_nothing() {
    let course = Course::new(
        "a.md",
        blocks("a.md", &["moves 2", "moves 1 -o one.txt", "moves 1 -o two.txt"]),
    );
    let stale = course.embed().replace("moves 2", "moves 2 --to B");
    fs::write(course.path("a.md"), &stale).unwrap();
    fs::write(course.path("one.txt"), "edited\x1b[2J\n").unwrap();
    fs::remove_file(course.path("two.txt")).unwrap();

    let checked = course.attempt("--check");
    assert_eq!(
        (checked.status, course.read("a.md"), course.path("two.txt").exists()),
        (1, stale, false)
    );
    snapshot("embed-check", &(checked.stdout + &checked.stderr));
}

#[test]
fn a_second_run_touches_nothing() {
    let course = Course::new("a.md", blocks("a.md", &["3", "3 -o tree.svg"]));
    course.embed();
    fs::write(course.path("tree.svg"), course.read("tree.svg").replace('\n', "\r\n")).unwrap();
    let long_ago = std::time::UNIX_EPOCH + std::time::Duration::from_secs(1_000_000);
    for name in ["a.md", "tree.svg"] {
        fs::File::options()
            .write(true)
            .open(course.path(name))
            .unwrap()
            .set_modified(long_ago)
            .unwrap();
    }
    assert_eq!(course.attempt("./a.md").stdout, "");
    for name in ["a.md", "tree.svg"] {
        assert_eq!(fs::metadata(course.path(name)).unwrap().modified().unwrap(), long_ago);
    }
}

#[test]
fn markers_that_are_only_shown_are_left_alone() {
    for (name, before, after) in [
        ("a.md", "```\n", "```\n"),
        ("a.md", "````md\n```\n", "```\n````\n"),
        ("a.md", "~~~\n", "~~~\n"),
        ("a.md", "<pre>\n\n", "</pre>\n\n"),
        ("a.html", "<PRE class=x>\n", "</PRE>\n"),
        ("a.tex", "\\begin{verbatim}\n", "\\end{verbatim}\n"),
        ("a.tex", "50\\% \\begin{lstlisting}[language=TeX]\n", "\\end{lstlisting}\n"),
        ("a.typ", "See https://example.org ```typ\n", "```\n"),
        ("a.typ", "/*\n", "*/\n"),
    ] {
        let example = format!("{before}{}{after}", blocks(name, &["bad arguments"]));
        let notes = Course::new(name, example.clone() + &blocks(name, &["moves 1"])).embed();
        assert_eq!(notes, example + &filled(name, &["moves 1"]));
    }
    let indented = "Text\n\n    <!-- hanoi-trace 3 -->\n    <!-- hanoi-trace end -->\n";
    assert_eq!(Course::new("a.md", indented).embed(), indented);
}

#[test]
fn what_only_looks_like_the_start_of_a_listing_hides_no_block() {
    for (name, before) in [
        ("a.md", "Write ``` or `<pre>` for code.\n"),
        ("a.html", "<!-- <pre> --> <preview>\n"),
        ("a.tex", "% \\begin{verbatim}\nWrite \\verb|\\begin{verbatim}|.\n"),
        ("a.typ", "// ```\n\\` #let x = \"`/*\" `` `a`\n"),
    ] {
        let notes = Course::new(name, before.to_string() + &blocks(name, &["moves 1"])).embed();
        assert_eq!(notes, before.to_string() + &filled(name, &["moves 1"]));
    }
}

#[test]
fn every_byte_outside_the_blocks_is_kept() {
    for line_end in ["\n", "\r\n", "\r"] {
        let head = "\u{feff}<!--hanoi-trace\tmoves 1-->  \n";
        let tail = " <!-- hanoi-trace end -->\t\ntrailing  \n\n```\n<!-- hanoi-trace end -->\n```\nno final newline";
        let with = |content: &str| format!("{head}{content}{tail}").replace('\n', line_end);
        assert_eq!(
            Course::new("a.md", with("```text\nold\n```\n")).embed(),
            with("```text\nMove disk 1 from rod A to rod C\n```\n")
        );
    }
}
