//! `embed` replaces what it wrote, and nothing that the author wrote.

use std::fs;

use crate::embed::{Course, blocks};
use crate::support::run;

const HOSTS: [&str; 7] = ["a.md", "a.mdx", "a.ipynb", "a.rst", "a.html", "a.tex", "a.typ"];

/// Notes with one block, in the language of the file `name`.
fn notes(name: &str, marker: &str, content: &str) -> String {
    let text = blocks(name, &[marker]).replacen('\n', &format!("\n{content}"), 1);
    if name.ends_with(".ipynb") {
        serde_json::json!({"cells": [{"cell_type": "markdown", "source": text}]}).to_string()
    } else {
        text
    }
}

fn change_marker(course: &Course, name: &str, from: &str, to: &str) {
    let [from, to] = [from, to].map(|marker| format!("hanoi-trace {marker}"));
    assert!(course.read(name).contains(&from));
    fs::write(course.path(name), course.read(name).replacen(&from, &to, 1)).unwrap();
}

#[track_caller]
fn assert_refused(course: &Course, name: &str, cause: &str) {
    let (before, refused) = (course.read(name), course.attempt(""));
    assert!(refused.status == 2 && refused.stderr.contains(cause), "{before}\n{}", refused.stderr);
    assert_eq!(course.read(name), before);
}

#[test]
fn a_block_of_the_authors_is_kept() {
    let markdown = [
        "```python\nprint(1)\n```\n",
        "```\nmy words\n```\n",
        "```text\nprint(\"mine\")\n```\n",
        "```json\n{\"mine\": 1}\n```\n",
        "~~~mermaid\nflowchart TD\n  a --> b\n~~~\n",
        "```latex\n\\alpha\n```\n",
        "<pre><code>mine</code></pre>\n",
        "![My photo](photo.png)\n",
        "[Read this.](https://example.org/a.html)\n",
    ];
    let rst = [
        "\n.. code-block:: python\n\n   print(1)\n\n",
        "\n.. code-block:: text\n\n   def f(n):\n       return n\n\n",
        "\n.. raw:: html\n\n   <b>Mine</b>\n\n",
        "\n.. literalinclude:: mine.py\n   :language: text\n\n",
    ];
    let html = [
        "<pre>\nmy words\n</pre>\n",
        "<pre class=\"text\">\nint f(int n) { return n &lt; 2; }\n</pre>\n",
        "<svg><circle r=\"1\"/></svg>\n",
        "<iframe srcdoc=\"Mine\"></iframe>\n",
    ];
    let latex = [
        "\\begin{verbatim}\nstatic int f(int[] a) { return a[0]; }\n\\end{verbatim}\n",
        "\\begingroup\n\\small Mine\n\\endgroup\n",
        "\\input{lecture.tex}\n",
    ];
    let typst = ["```c\nint n;\n```\n", "`mine`\n", "#raw(\"mine\")\n", "#image(\"photo.png\")\n"];
    let contents: [&[&str]; 7] = [&markdown, &markdown, &markdown, &rst, &html, &latex, &typst];
    for (name, contents) in HOSTS.into_iter().zip(contents) {
        for content in contents {
            assert_refused(&Course::new(name, notes(name, "2", content)), name, "did not write");
        }
    }
}

#[test]
fn a_marker_may_change_from_any_output_to_another() {
    for name in HOSTS {
        let mut markers = vec!["2", "1 -f json", "1 -f jsonl", "growth 2 -f csv", "2 -f dot"];
        markers.extend(["stack 2", "timeline 2", "growth 2", "moves 2"]);
        markers.extend(["1 -o 'é a.png' --width 16", "2 -o 'é a.png' --width 16"]);
        markers.extend(["1 -o a.pdf", "2 -o a.pdf"]);
        markers.extend(match name {
            "a.tex" => &["1 -f tikz", "1 -o b.tex", "2 -o b.tex"][..],
            "a.html" => &["1 -f svg", "1 -f mermaid", "slides 1 --inline"],
            "a.md" | "a.mdx" => &["1 -f tikz", "1 -f mermaid", "slides 1 --inline"],
            "a.rst" => &["slides 1 --inline"],
            _ => &[],
        });
        if name != "a.tex" {
            markers.extend(["1 -o b.txt", "2 -o b.txt", "1 -o b.svg", "2 -o ./b.svg"]);
            markers.extend(["slides 1 -o b.html", "slides 2 -o b.html"]);
        }
        markers.extend(["moves 2 --move-text 'go({disk})'", "moves 3 --move-text 'go({disk})'"]);
        let course = Course::new(name, notes(name, "1", ""));
        let mut previous = "1";
        for marker in markers {
            let before = course.read(name);
            change_marker(&course, name, previous, marker);
            let refreshed = course.attempt("");
            assert!(
                refreshed.status == 0 && refreshed.stdout.starts_with("wrote "),
                "{marker}\n{before:.600}\n{}",
                refreshed.stderr
            );
            previous = marker;
        }
    }
}

#[test]
fn a_file_of_the_authors_is_kept() {
    for name in HOSTS {
        let file = if name == "a.tex" { "mine.tex" } else { "mine.txt" };
        let course = Course::new(name, notes(name, &format!("2 -o {file}"), ""));
        fs::write(course.path(file), "Mine").unwrap();
        assert_refused(&course, name, "choose another name");

        change_marker(&course, name, &format!("2 -o {file}"), "2 -o t.png --width 16");
        course.embed();
        fs::write(course.path("t.png"), "Drawn again").unwrap();
        assert_refused(&course, name, "'t.png' was not made by hanoi-trace");

        change_marker(&course, name, "2 -o t.png --width 16", &format!("2 -o {file}"));
        assert_refused(&course, name, "choose another name");
        assert_eq!([course.read(file), course.read("t.png")], ["Mine", "Drawn again"]);
    }
}

#[test]
fn two_notes_share_a_figure_only_if_they_agree() {
    let course = Course::new("a.md", blocks("a.md", &["2 -o t.svg"]));
    fs::write(course.path("t.svg"), run("3 -f svg")).unwrap();
    assert_refused(&course, "a.md", "no block includes it yet");
    fs::write(course.path("t.svg"), run("2 -f svg")).unwrap();
    course.embed();

    fs::create_dir(course.path("week")).unwrap();
    fs::write(course.path("week/b.typ"), blocks("b.typ", &["3 -o ../t.svg"])).unwrap();
    change_marker(&course, "a.md", "2", "3");
    assert_eq!(course.attempt("week").status, 0);
    assert_eq!(course.read("t.svg"), run("3 -f svg"));
}
