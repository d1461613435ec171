//! PNG, PDF and GIF; titles and themes; and SVG in viewers that read no style sheet.

use std::fs;
use std::path::Path;

use crate::support::{outcome, program, refusal, run, run_in, sample, succeed, svg_texts, tool};

/// The width and height, and each pixel's red, green and blue.
fn decoded(png: &[u8]) -> ((u32, u32), Vec<[u8; 3]>) {
    let mut reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    let pixels = bytes.chunks(frame.color_type.samples()).map(|it| [it[0], it[1], it[2]]);
    ((frame.width, frame.height), pixels.collect())
}

fn png(arguments: &str) -> ((u32, u32), Vec<[u8; 3]>) {
    decoded(&program(&format!("{arguments} -f png")).assert().success().get_output().stdout)
}

fn in_folder(folder: &Path, command: &str) -> String {
    succeed(tool(command).current_dir(folder))
}

#[test]
fn a_png_fills_a_slide_unless_its_width_is_given() {
    assert_eq!(png("4 --at 11").0.0, 1920);
    assert!(png("stack 30").0.1 >= 1080);
    assert_eq!(png("growth 5 --width 333").0.0, 333);
}

#[test]
fn each_theme_has_its_paper_and_print_has_no_colour() {
    let fib = sample("recordings/fib.jsonl");
    for figure in
        ["3 --at 5", "stack 3", "timeline 3 --at 2", "growth 3", &format!("{fib} --merged")]
    {
        let [light, dark, print] = ["light", "dark", "print"]
            .map(|theme| png(&format!("{figure} --width 200 --theme {theme}")).1);
        let is_grey = |&[red, green, blue]: &[u8; 3]| red == green && green == blue;
        assert_eq!([light[0], dark[0], print[0]], [[255; 3], [18, 22, 28], [255; 3]], "{figure}");
        assert!(print.iter().all(is_grey) && !light.iter().all(is_grey), "{figure}");
    }
    for format in ["dot", "mermaid", "tikz", "svg"] {
        let source = run(&format!("3 --at 5 --theme dark -f {format}"));
        assert!(source.contains("eef1f5") && !source.contains("1a1f26"), "{source}");
    }
}

#[test]
fn a_title_replaces_the_heading_and_an_empty_one_drops_it() {
    for format in ["svg", "tikz", "dot", "mermaid"] {
        let [own, none] =
            ["Week3", "''"].map(|title| run(&format!("3 -f {format} --title {title}")));
        assert!(own.contains("Week3") && !(own + &none).contains("never more"), "{format}");
    }
    assert_eq!(svg_texts(&run("stack 3 -f svg --title '<a> & b'"))[0], "<a> & b");
    assert!(png("3 --title '' --width 300").0.1 < png("3 --width 300").0.1);
    assert!(run("slides 2 --title Week3 --theme dark").contains("<title>Week3</title>"));
}

#[test]
fn a_letter_that_no_font_has_is_named() {
    let drawn = outcome(&mut program("2 -f pdf --rods A,\u{10fffd},é"));
    assert!(
        drawn.stdout.starts_with("%PDF") && drawn.stderr.contains("(U+10FFFD), so"),
        "{}",
        drawn.stderr
    );
}

#[test]
fn png_pages_replace_only_our_own() {
    let folder = tempfile::tempdir().unwrap();
    let names = || fs::read_dir(folder.path()).unwrap().count();
    run_in(folder.path(), "slides 2 -f png --width 64 -o .");
    fs::write(folder.path().join("page-009.png"), "mine").unwrap();
    assert_eq!(names(), 5);
    run_in(folder.path(), "slides 1 -f png --width 64 -o .");
    assert_eq!(names(), 3);
    assert_eq!(decoded(&fs::read(folder.path().join("page-001.png")).unwrap()).0, (64, 36));
}

#[test]
fn what_is_too_large_or_does_not_apply_is_refused() {
    for (arguments, cause) in [
        ("12 -f png", "the limit is 2,047"),
        ("12 -f pdf", "the limit is 2,047"),
        ("slides 8 -f pdf", "the limit is 16,384"),
        ("slides 6 -f gif --width 9000", "lower --width"),
        ("1 -f png --width 16384", "at most"),
        ("3 -f png --width 0", "from 16 to"),
        ("3 -f svg --width 500", "-f png"),
        ("3 --theme dark", "does not apply to text"),
        ("3 -f svg --title a\u{7}", "control character"),
        ("slides 3 -f gif --delay 0", "0.02 to 600"),
        ("slides 3 --delay 1", "-f gif"),
        ("slides 3 --fragment", "-f beamer"),
        ("slides 3 --theme print", "light or dark"),
        ("slides 3 -o one.png", "name a folder"),
    ] {
        let message = refusal(&mut program(arguments));
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
#[ignore = "needs ImageMagick, pngcheck, poppler, qpdf and a font for Chinese"]
fn other_tools_open_every_format() {
    let scratch = tempfile::tempdir().unwrap();
    let (folder, awkward) = (scratch.path(), sample("recordings/awkward.jsonl"));
    for arguments in [
        "3 --rods 柱,β,C -o a.png",
        "3 --rods 柱,β,C -o a.pdf",
        "slides 3 -o deck.pdf",
        "slides 2 --delay 0.25 -o a.gif",
    ] {
        let made = outcome(program(arguments).current_dir(folder));
        assert_eq!((made.status, made.stderr.as_str()), (0, ""));
    }
    outcome(program(&format!("{awkward} -o b.pdf")).current_dir(folder));
    in_folder(folder, "pngcheck a.png");
    assert_eq!(
        in_folder(folder, "identify -format '%m %wx%h %T,' a.gif"),
        "GIF 1280x720 25,".repeat(4)
    );
    assert!(in_folder(folder, "identify -verbose a.gif[0]").contains("Iterations: 0"));
    for (pdf, pages, text) in
        [("a", 1, "hanoi(3, 柱, C, β)"), ("b", 1, "</script>"), ("deck", 8, "move 7 of 7")]
    {
        in_folder(folder, &format!("qpdf --check {pdf}.pdf"));
        assert_eq!(
            in_folder(folder, &format!("qpdf --show-npages {pdf}.pdf")),
            format!("{pages}\n")
        );
        assert!(in_folder(folder, &format!("pdftotext -raw {pdf}.pdf -")).contains(text), "{pdf}");
        assert_eq!(in_folder(folder, &format!("pdfimages -list {pdf}.pdf")).lines().count(), 2);
    }
}

#[test]
#[ignore = "needs librsvg, LibreOffice, PyMuPDF, poppler and ImageMagick"]
fn every_viewer_draws_what_librsvg_draws() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    let figures = ["3 --at 5", "stack 4 --at 11 --theme dark", "timeline 3", "growth 5"];
    for (index, figure) in figures.iter().enumerate() {
        run_in(folder, &format!("{figure} -o {index}.svg"));
    }
    let profile = format!("-env:UserInstallation=file://{}/profile", folder.display());
    in_folder(
        folder,
        &format!("soffice --headless {profile} --convert-to pdf 0.svg 1.svg 2.svg 3.svg"),
    );
    for (index, figure) in figures.iter().enumerate() {
        in_folder(folder, &format!("rsvg-convert {index}.svg -o rsvg.png"));
        in_folder(folder, &format!("pdftoppm -png -singlefile {index}.pdf office"));
        in_folder(
            folder,
            &format!(
                "python3 -c 'import pymupdf; pymupdf.open(\"{index}.svg\")[0].get_pixmap().save(\"mupdf.png\")'"
            ),
        );
        run_in(folder, &format!("{figure} -o ours.png"));
        // Blurred, so that fonts may differ but places and colours may not.
        let coarse = |name: &str| {
            in_folder(folder, &format!("convert {name}.png -resize 48x24! PNG24:coarse.png"));
            decoded(&fs::read(folder.join("coarse.png")).unwrap()).1.concat()
        };
        let expected = coarse("rsvg");
        for (viewer, tolerance) in [("ours", 3.0), ("office", 5.0), ("mupdf", 8.0)] {
            let apart = expected
                .iter()
                .zip(coarse(viewer))
                .map(|(one, other)| f64::from(one.abs_diff(other)));
            let mean = apart.sum::<f64>() / expected.len() as f64;
            assert!(mean < tolerance, "{figure} in {viewer}: {mean}");
        }
    }
}
