//! The user's files, copied into the scratch folder with the recording calls in them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use tree_sitter::{Parser, Tree};

use super::Dialect;
use super::edits::Edits;
use super::instrument::Instrumenter;
use super::syntax::{Definitions, children, descendants};
use crate::program::language::Build;

const MOST_FILES: usize = 200;

pub(super) struct Copies {
    files: Vec<File>,
    /// On the functions that are not traced.
    pub(super) notes: Vec<String>,
    /// Each traced function's file, first line and name.
    functions: Vec<(PathBuf, usize, String)>,
}

struct File {
    path: PathBuf,
    /// From the program's folder.
    name: PathBuf,
    text: Vec<u8>,
    tree: Tree,
    copy: PathBuf,
    /// Whether it is compiled, and not included.
    is_unit: bool,
}

impl Copies {
    /// Takes the headers that the program includes from its folder, and the source file of each.
    pub(super) fn write(build: &Build, dialect: Dialect) -> anyhow::Result<Self> {
        let mut parser = Parser::new();
        parser.set_language(
            &if dialect == Dialect::C {
                tree_sitter_c::LANGUAGE
            } else {
                tree_sitter_cpp::LANGUAGE
            }
            .into(),
        )?;
        let mut copies = Self { files: Vec::new(), notes: Vec::new(), functions: Vec::new() };
        let mut load = |files: &mut Vec<File>, name: PathBuf| -> anyhow::Result<usize> {
            let path = build.program.path.with_file_name(&name);
            let real = |path: &Path| fs::canonicalize(path).ok();
            if let Some(known) = files.iter().position(|file| real(&file.path) == real(&path)) {
                return Ok(known);
            }
            anyhow::ensure!(
                files.len() < MOST_FILES,
                "it includes more than {MOST_FILES} files; trace a smaller program"
            );
            let text =
                fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
            let text = with_line_feeds(text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text));
            let mut tree = parser.parse(&text, None).context("the parser gave up")?;
            let typed = with_implicit_ints(&text, &tree);
            if typed != text {
                tree = parser.parse(&typed, None).context("the parser gave up")?;
            }
            let text = typed;
            let copy = build
                .scratch
                .join(format!("copy{}", files.len()))
                .with_extension(if dialect == Dialect::C { "c" } else { "cpp" });
            files.push(File { path, name, text, tree, copy, is_unit: true });
            Ok(files.len() - 1)
        };
        let files = &mut copies.files;
        load(files, build.program.file_name().into())?;
        let mut all_edits = Vec::new();
        while let Some(file) = files.get(all_edits.len()) {
            let mut edits = Edits::default();
            for (span, name) in file.includes() {
                let header = load(files, name.clone())?;
                files[header].is_unit = header == 0;
                edits.replace(span, format!("\"{}\"", files[header].copy.display()));
                let source =
                    name.with_extension(build.program.path.extension().unwrap_or_default());
                if build.program.path.with_file_name(&source).is_file() {
                    load(files, source)?;
                }
            }
            all_edits.push(edits);
        }
        copies.instrument(all_edits, build, dialect)?;
        Ok(copies)
    }

    fn instrument(
        &mut self,
        all_edits: Vec<Edits>,
        build: &Build,
        dialect: Dialect,
    ) -> anyhow::Result<()> {
        let definitions = Definitions::declared_in(
            self.files.iter().map(|file| (file.tree.root_node(), &file.text[..])),
        );
        let needs = [
            ("HT_USES_COUT", &["iostream", "stdc++.h"][..]),
            ("HT_USES_EXCEPTIONS", &["throw", "catch", ".at("]),
        ];
        let defines: String = needs
            .iter()
            .filter(|(_, words)| self.mention(words))
            .map(|(name, _)| format!("#define {name}\n"))
            .collect();
        let header = if dialect == Dialect::C { "recorder.h" } else { "recorder.hpp" };
        let catches = self.mention(&["catch"]);
        for (index, (file, edits)) in self.files.iter_mut().zip(all_edits).enumerate() {
            let name = file.name.to_string_lossy();
            let mut instrumenter =
                Instrumenter::new(dialect, &name, &file.text, &definitions, edits);
            (instrumenter.catches, instrumenter.drops_main) =
                (catches, index > 0 || !build.expressions.is_empty());
            instrumenter.visit_all(file.tree.root_node());
            let prelude = if file.is_unit {
                format!("{defines}#include \"{header}\"\n")
            } else {
                String::new()
            };
            let start = format!("{prelude}#line 1 {:?}\n", file.path.to_string_lossy());
            let end = if index == 0 { main_for(build.expressions) } else { String::new() };
            fs::write(
                &file.copy,
                [start.as_bytes(), &instrumenter.edits.applied(&file.text), end.as_bytes()]
                    .concat(),
            )?;
            self.notes.append(&mut instrumenter.notes);
            self.functions.extend(
                instrumenter
                    .functions
                    .into_iter()
                    .map(|(line, name)| (file.path.clone(), line, name)),
            );
        }
        Ok(())
    }

    pub(super) fn mention(&self, words: &[&str]) -> bool {
        let mut texts = self.files.iter().map(|file| String::from_utf8_lossy(&file.text));
        texts.any(|text| words.iter().any(|word| text.contains(word)))
    }

    pub(super) fn units(&self) -> Vec<PathBuf> {
        self.files.iter().filter(|file| file.is_unit).map(|file| file.copy.clone()).collect()
    }

    pub(super) fn originals(&self) -> Vec<PathBuf> {
        self.files.iter().filter(|file| file.is_unit).map(|file| file.path.clone()).collect()
    }

    /// The function at the first place that a compiler's message names.
    pub(super) fn function_in(&self, message: &str) -> Option<&str> {
        message.lines().find_map(|line| {
            let holds_it = |(path, first, _): &&(PathBuf, usize, String)| {
                let rest = line.strip_prefix(&format!("{}:", path.display()));
                rest.and_then(|rest| rest.split(':').next()?.parse().ok())
                    .is_some_and(|number: usize| *first <= number)
            };
            self.functions.iter().rfind(holds_it).map(|(.., name)| name.as_str())
        })
    }
}

impl File {
    /// Each `"name"` that is a file beside this one: its place, and its path from the program.
    fn includes(&self) -> Vec<(std::ops::Range<usize>, PathBuf)> {
        let includes =
            descendants(self.tree.root_node()).filter(|node| node.kind() == "preproc_include");
        let named = includes.filter_map(|include| {
            let path = include.child_by_field_name("path")?;
            let name = path.utf8_text(&self.text).ok()?.strip_prefix('"')?.strip_suffix('"')?;
            self.path
                .with_file_name(name)
                .is_file()
                .then(|| (path.byte_range(), self.name.with_file_name(name)))
        });
        named.collect()
    }
}

/// Old textbooks leave out the `int` of `main()`, which compilers still take and the parser does not.
fn with_implicit_ints(text: &[u8], tree: &Tree) -> Vec<u8> {
    let mut edits = Edits::default();
    for item in children(tree.root_node()) {
        let rest = &text[item.start_byte()..];
        let name =
            rest.iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_').count();
        let Some(end) = rest.iter().position(|byte| b"{;".contains(byte)) else { continue };
        let heading = rest[name.min(end)..end].trim_ascii();
        let is_one_list =
            heading.starts_with(b"(") && closing_bracket(heading) == Some(heading.len() - 1);
        let is_macro = !rest[..name].iter().any(u8::is_ascii_lowercase);
        if rest[end] == b'{' && is_one_list && !is_macro {
            edits.replace(item.start_byte()..item.start_byte(), "int ".into());
        }
    }
    edits.applied(text)
}

fn closing_bracket(text: &[u8]) -> Option<usize> {
    let mut depth = 0;
    text.iter().position(|&byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    })
}

/// Compilers take a lone CR for a line's end, and the parser does not.
fn with_line_feeds(text: &[u8]) -> Vec<u8> {
    let is_lone = |index: usize| text[index] == b'\r' && text.get(index + 1) != Some(&b'\n');
    (0..text.len()).map(|index| if is_lone(index) { b'\n' } else { text[index] }).collect()
}

/// `signed` is for the programs that define `int` as something longer.
fn main_for(expressions: &[String]) -> String {
    let case = |(number, expression): (usize, &String)| {
        format!(
            "case {number}:\n#line 1 \"-e\"\n(void)({}\n); break;\n",
            expression.trim_end_matches(';')
        )
    };
    let cases: String = expressions.iter().enumerate().map(case).collect();
    if cases.is_empty() {
        cases
    } else {
        format!("\n\nsigned main(void) {{ switch (ht_expression()) {{\n{cases}}} return 0; }}\n")
    }
}
