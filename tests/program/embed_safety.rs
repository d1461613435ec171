//! Broken notes, and notes from a stranger.

use std::fs;

use crate::embed::{Course, blocks};
use crate::support::{outcome, program, snapshot};

/// The message, once it is clear that nothing was written, not even for a good block before.
#[track_caller]
fn refusal(name: &str, notes: &str) -> String {
    let course = Course::new(name, notes);
    let good = blocks("good.md", &["2", "2 -o good/tree.svg"]);
    fs::write(course.path("good.md"), &good).unwrap();
    let outcome = outcome(program(&format!("embed good.md {name}")).current_dir(&course.folder));
    assert_eq!((outcome.status, outcome.stdout.as_str()), (2, ""), "{notes}");
    assert_eq!((course.read(name).as_str(), course.read("good.md")), (notes, good));
    assert_eq!(fs::read_dir(&course.folder).unwrap().count(), 2);
    outcome.stderr
}

fn marker_refusals(cases: &[(&str, &str)]) -> String {
    let entry = |(name, arguments): &(&str, &str)| {
        format!("{arguments}\n{}\n", refusal(name, &blocks(name, &[arguments])))
    };
    cases.iter().map(entry).collect()
}

#[test]
fn broken_markers() {
    let (open, end) = ("<!-- hanoi-trace 3 -->\n", "<!-- hanoi-trace end -->\n");
    let notes = [
        format!("Text\n{open}Text\n"),
        format!("Text\n\n{end}"),
        format!("{open}Text\n{open}{end}"),
        format!("{open}```\n{end}Precious\n{open}```\n{end}"),
        format!("{open}\nPrecious\n\n- {open}  {end}"),
        format!("<!-- hanoi-trace 3 --> Text\n{end}"),
        format!("<!-- hanoi-trace 3 --move-text '{{from}} --> {{to}}' -->\n{end}"),
    ];
    snapshot("error-embed-markers", &notes.map(|notes| refusal("a.md", &notes)).concat());
}

#[test]
fn bad_arguments() {
    let arguments = [
        "65",
        "3 --rods 'A,B",
        "3 # --to B",
        r"3 -o figures\tree.svg",
        "3 --no-limit",
        "moves 64 --no-limit",
        "growth 3 --measure",
        "3 --color always",
        "step 3",
        "embed a.md",
        "--help",
        "moves 20",
        "20 -o big.dot",
        "3 -o /tmp/tree.svg",
        "3 -o ../tree.svg",
        "3 -o missing/../../tree.svg",
        "3 -o 'a).svg'",
        "3 -f text -o run.sh",
        "3 -o good/tree.svg",
        "3 -o good/tree.svg/a.svg",
    ];
    snapshot(
        "error-embed-arguments",
        &marker_refusals(&arguments.map(|arguments| ("a.md", arguments))),
    );
}

#[test]
fn pairings_that_cannot_work() {
    let cases = [
        ("a.tex", "3 -o tree.svg"),
        ("a.tex", "3 -f mermaid"),
        ("a.tex", "3 -o trace.txt"),
        ("a.tex", "3 -f tikz --standalone"),
        ("a.tex", "3 -o a.tex"),
        ("a.tex", "slides 2 -o deck.tex"),
        ("a.tex", "slides 2 -o a.html"),
        ("a.typ", "3 -f tikz"),
        ("a.md", "3 -f svg"),
        ("a.md", "3 -o tree.tex"),
        ("a.md", "slides 2"),
        ("a.md", "slides 2 -o frames/"),
    ];
    snapshot("error-embed-pairings", &marker_refusals(&cases));
}

#[test]
fn wording_cannot_break_out_of_its_block() {
    for name in ["a.md", "a.typ"] {
        let notes = Course::new(name, blocks(name, &["moves 1 --move-text ````"])).embed();
        assert!(notes.contains("\n`````text\n````\n`````\n"), "{notes}");
    }
    let notes = Course::new(
        "a.html",
        blocks("a.html", &["moves 1 --move-text '</pre><!-- hanoi-trace end --''>'"]),
    )
    .embed();
    assert!(notes.contains("\n&lt;/pre&gt;&lt;!-- hanoi-trace end --&gt;\n</pre>"), "{notes}");

    for (name, wording, cause) in [
        ("a.md", "'<!-- hanoi-trace end --''>'", "taken for a marker"),
        ("a.typ", "' // hanoi-trace end'", "taken for a marker"),
        ("a.tex", "'see % hanoi-trace 3'", "taken for a marker"),
        ("a.tex", "'% hanoi-trace 3'", "taken for a marker"),
        ("a.tex", r"'\end{{verbatim}}'", "would end its verbatim block"),
    ] {
        assert!(
            refusal(name, &blocks(name, &[&format!("moves 1 --move-text {wording}")]))
                .contains(cause),
            "{wording}"
        );
    }
}

#[test]
fn no_shell_reads_the_arguments() {
    let course = Course::new(
        "a.md",
        blocks("a.md", &["moves 1 --move-text \"$(touch x) `touch y` $HOME\""]),
    );
    assert!(course.embed().contains("\n$(touch x) `touch y` $HOME\n"));
    assert_eq!(fs::read_dir(&course.folder).unwrap().count(), 1);
}

#[test]
fn files_that_are_not_notes() {
    let utf16: Vec<u8> = blocks("a.md", &["3"]).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [b"caf\xe9\n".to_vec(), [b"\xff\xfe", &utf16[..]].concat(), utf16] {
        let course = Course::new("a.md", &bytes);
        assert!(course.attempt("").stderr.contains("a.md: the file is not UTF-8"));
        assert_eq!(fs::read(course.path("a.md")).unwrap(), bytes);
    }
    assert!(refusal("a.docx", "").contains(".md, .markdown"));
    assert!(refusal("a.md", &"x".repeat((16 << 20) + 1)).contains("over the limit of 16 MiB"));
    assert!(refusal("a.md", &blocks("a.md", &["1"; 1999])).contains("2,001 blocks are too many"));
    assert!(
        refusal("a.md", &blocks("a.md", &["moves 15"; 70]).replace("15", "15 --moves ..32000"))
            .contains("bytes are too many")
    );
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn links_and_permissions_survive() {
        let course = Course::new("a.md", "");
        fs::write(course.path("real.md"), blocks("a.md", &["1"])).unwrap();
        fs::set_permissions(course.path("real.md"), fs::Permissions::from_mode(0o750)).unwrap();
        fs::remove_file(course.path("a.md")).unwrap();
        symlink("real.md", course.path("a.md")).unwrap();
        assert!(course.embed().contains("hanoi(1") && course.path("a.md").is_symlink());
        assert_eq!(
            fs::metadata(course.path("real.md")).unwrap().permissions().mode() & 0o777,
            0o750
        );
    }

    #[test]
    fn no_link_leads_a_figure_astray() {
        let outside = tempfile::tempdir().unwrap();
        for (link, target, file, cause) in [
            (
                "figures",
                outside.path().to_path_buf(),
                "figures/new/a.svg",
                "outside the working directory",
            ),
            (
                "figures",
                outside.path().join("missing"),
                "figures/a.svg",
                "outside the working directory",
            ),
            ("a.svg", outside.path().join("a.svg"), "a.svg", "outside the working directory"),
            ("a.svg", "a.md".into(), "a.svg", "one of the notes"),
            ("a.svg", "Makefile".into(), "a.svg", "must be a .svg file"),
            ("a.svg", "a.svg".into(), "a.svg", "cannot follow"),
        ] {
            let course = Course::new("a.md", blocks("a.md", &[&format!("2 -o {file}")]));
            symlink(target, course.path(link)).unwrap();
            let outcome = course.attempt("");
            assert!(
                outcome.status == 2 && outcome.stderr.contains(cause),
                "{file}: {}",
                outcome.stderr
            );
        }
        assert_eq!(fs::read_dir(&outside).unwrap().count(), 0);
    }

    #[test]
    fn one_file_that_cannot_be_written_keeps_all_as_they_were() {
        let notes = blocks("a.md", &["2 -o new/tree.svg"]);
        let course = Course::new("a.md", &notes);
        fs::write(course.path("locked.md"), &notes).unwrap();
        fs::set_permissions(course.path("locked.md"), fs::Permissions::from_mode(0o444)).unwrap();
        assert!(course.attempt("locked.md").stderr.contains("read-only"));
        assert_eq!(
            (course.read("a.md"), fs::read_dir(&course.folder).unwrap().count()),
            (notes, 2)
        );
    }
}
