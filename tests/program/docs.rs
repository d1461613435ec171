//! The README and the pages under `docs/` stay true.

use std::fs;
use std::path::{Path, PathBuf};

use crate::source::Source;
use crate::support::{PROGRAM, outcome, program, run, run_in, succeed, tool};

pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub(crate) fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(root().join(path)).unwrap()
}

/// The files in a folder, at any depth, whose names end in `ending`.
pub(crate) fn files(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let found = entries.flat_map(|path| if path.is_dir() { files(&path, "") } else { vec![path] });
    found.filter(|path| path.to_string_lossy().ends_with(ending)).collect()
}

fn pages() -> Vec<PathBuf> {
    [files(&root().join("docs"), ".md"), vec![root().join("README.md")]].concat()
}

/// What stands between each `open` and the next `close`.
pub(crate) fn between<'a>(text: &'a str, open: &str, close: &str) -> Vec<&'a str> {
    text.split(open).skip(1).map(|rest| rest.split_once(close).unwrap().0).collect()
}

#[test]
fn every_sample_and_figure_is_fresh() {
    let mut embed = program("embed --check docs/examples/lesson.tex docs/examples/lesson.typ");
    let checked = outcome(embed.args(pages()).current_dir(root()));
    assert_eq!(checked.stdout, "");
    // Programs' blocks need Python, so another test checks those.
    let (blocks, last) = checked.stderr.trim_end().rsplit_once('\n').unwrap();
    assert!(blocks.lines().all(|hint| hint.contains("only --run")), "{blocks}");
    assert!(last.ends_with("add --run"), "{last}");
}

#[test]
fn the_command_shown_with_a_sample_is_the_one_in_its_marker() {
    let is_manual =
        |page: &PathBuf| !page.ends_with("lesson.md") && !page.ends_with("course-notes.md");
    for text in pages().into_iter().filter(is_manual).map(read) {
        for command in between(&text, "\n<!-- ", " -->") {
            let is_example = text.contains(&format!("```markdown\n<!-- {command}"));
            let is_shown = is_example || text.matches(command).count() > 1;
            assert!(is_shown || command == "hanoi-trace end", "{command}");
        }
    }
}

/// A marker cannot run `check`.
#[test]
fn the_sample_report_is_real() {
    let report = outcome(program("check 3 examples/student.txt").current_dir(root().join("docs")));
    assert_eq!(between(&read("docs/checking.md"), "```text\n", "```")[0], report.stdout);
}

#[test]
fn every_link_leads_somewhere() {
    let anchor_of = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|character: char| !character.is_alphanumeric() && character != '-', "")
    };
    for page in pages() {
        for link in between(&read(&page), "](", ")") {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            // The package leaves out the hidden folders.
            if file.starts_with("../.") && !root().join(".ci").exists() {
                continue;
            }
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let target = String::from_utf8_lossy(&fs::read(target).expect(link)).into_owned();
            let mut headings = target.lines().filter(|line| line.starts_with('#'));
            assert!(anchor.is_empty() || headings.any(|line| anchor_of(line) == anchor), "{link}");
        }
    }
}

#[test]
fn the_reference_names_every_command_and_option() {
    let (reference, help) = (read("docs/commands.md"), run("--help"));
    let commands = between(&help, "Commands:\n", "\n  help")[0];
    for command in commands.lines().filter_map(|line| line.split_whitespace().next()) {
        assert!(reference.contains(&format!("| `{command}")), "{command}");
        let help = run(&format!("{command} --help"));
        for option in help.split([' ', '\n', ',', ';']).filter(|word| word.starts_with("--")) {
            assert!(option == "-->" || reference.contains(option), "{command} {option}");
        }
    }
}

/// Runs the `sh` blocks of a page, in order, in one folder.
fn run_recipes(page: &str, folder: &Path) {
    let script = between(&read(page), "```sh\n", "```").concat();
    let own_folder = Path::new(PROGRAM).parent().unwrap().display();
    let path = format!("{own_folder}:{}", std::env::var("PATH").unwrap());
    succeed(tool("bash -eo pipefail -c").arg(script).env("PATH", path).current_dir(folder));
}

fn text_of_pdf(folder: &Path, name: &str) -> String {
    succeed(tool(&format!("pdftotext {name} -")).current_dir(folder))
}

#[test]
#[ignore = "needs poppler, Graphviz and ImageMagick"]
fn the_recipes_work_as_written() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    run_recipes("docs/figures.md", folder);
    run_recipes("docs/worksheets.md", folder);
    run_recipes("docs/lecturing.md", folder);
    let identify =
        |arguments: &str| succeed(tool(&format!("identify {arguments}")).current_dir(folder));
    assert_eq!(identify("-format %m%w, tree.png calls.png frames/page-007.png")[..8], *"PNG1920,");
    assert_eq!(identify("hanoi.gif").lines().count(), 8);
    assert!(text_of_pdf(folder, "sheet.pdf").contains("Fill in the moves"));
    assert!(text_of_pdf(folder, "tree.pdf").contains("never more than 4"));
    assert!(text_of_pdf(folder, "deck.pdf").contains("move 7 of 7"));
}

#[test]
#[ignore = "needs pandoc, pdflatex, Typst, rsvg-convert and poppler"]
fn the_lessons_build() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    for lesson in ["lesson.md", "lesson.tex", "lesson.typ"] {
        fs::copy(root().join("docs/examples").join(lesson), folder.join(lesson)).unwrap();
    }
    run_recipes("docs/course-notes.md", folder);
    assert_eq!(run_in(folder, "embed --check lesson.md lesson.tex lesson.typ"), "");
    for pdf in ["markdown.pdf", "lesson.pdf", "typst.pdf"] {
        let text = text_of_pdf(folder, pdf);
        for expected in ["#7 move disk 1 from A to C", "never more than 3", "1.1 minutes"] {
            assert!(text.contains(expected), "{pdf} lacks '{expected}':\n{text}");
        }
        assert!(!text.contains("hanoi-trace"), "a marker shows in {pdf}");
    }
}

#[test]
#[ignore = "needs Python, a JDK and cc"]
fn the_samples_of_programs_are_fresh() {
    assert_eq!(succeed(program("embed --check --run").args(pages()).current_dir(root())), "");
}

#[test]
#[ignore = "needs Python, a JDK, cc and c++"]
fn each_example_of_the_week_makes_a_readable_figure() {
    let (page, folder) = (read("docs/programs.md"), root().join("docs/examples"));
    let commands = between(&page, "| `hanoi-trace ", "`");
    assert_eq!(commands.len(), 17);
    for command in commands {
        let figure = outcome(
            program(&format!("{} -f svg", command.replace(" -f svg", ""))).current_dir(&folder),
        );
        assert_eq!(
            (figure.status, figure.stderr.as_str()),
            (command.contains("missing").into(), "")
        );
        assert!(figure.stdout.ends_with("</svg>\n"));
    }
}

#[test]
#[ignore = "needs Python and poppler"]
fn the_guide_works_as_written() {
    let (scratch, docs) = (tempfile::tempdir().unwrap(), root().join("docs"));
    let folder = scratch.path();
    for file in files(&docs.join("examples"), "") {
        let copy = folder.join(file.strip_prefix(&docs).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).and_then(|()| fs::copy(file, copy)).unwrap();
    }
    run_recipes("docs/guide.md", folder);
    assert!(
        text_of_pdf(folder, "sheet.pdf").contains("Name:")
            && text_of_pdf(folder, "key.pdf").contains("Answer key")
    );
}

#[test]
#[ignore = "needs Python"]
fn the_sample_homework_gives_the_reports_that_are_shown() {
    let homework = Source::copied_from(&root().join("docs/examples/homework"), "homework.toml");
    succeed(&mut homework.command("check FILE --handout homework-tests.json"));
    let pages = read("docs/assignments.md") + &read("docs/handing-back.md");
    let samples = between(&pages, "```console\n$ hanoi-trace ", "```");
    assert_eq!(samples.len(), 3);
    for (command, report) in samples.iter().filter_map(|it| it.split_once('\n')) {
        assert_eq!(homework.run(command).stdout, report);
    }
}

#[test]
fn the_readmes_animation_is_fresh() {
    let scratch = tempfile::tempdir().unwrap();
    run_in(
        scratch.path(),
        &format!("slides{}", between(&read("README.md"), "`hanoi-trace slides", "`")[0]),
    );
    let gifs = [scratch.path(), &root().join("docs/figures")]
        .map(|it| fs::read(it.join("hanoi.gif")).unwrap());
    assert!(gifs[0] == gifs[1], "the README's picture is stale");
}

#[test]
fn the_manual_names_every_format_and_language() {
    let reference = read("docs/commands.md");
    for command in ["trace", "moves", "stack", "timeline", "growth", "slides", "check"] {
        let help = run(&format!("{command} -h")).split_whitespace().collect::<Vec<_>>().join(" ");
        let row = between(&reference, &format!("\n| `{command} "), "\n")[0];
        assert!(
            row.ends_with(&format!("| {} |", between(&help, "[possible values: ", "]")[0])),
            "{row}"
        );
    }
    let (manual, message) = (read("docs/programs.md"), outcome(&mut program("3 -e f")).stderr);
    let extensions: Vec<_> =
        message.split([' ', ',']).filter(|word| word.starts_with('.')).collect();
    assert!(
        extensions.len() >= 4 && extensions.iter().all(|it| manual.contains(&format!("| `{it}`"))),
        "{message}"
    );
}
