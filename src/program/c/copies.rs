//! The user's files, copied into the scratch folder with the recording calls in them.

use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use super::definitions::Definitions;
use super::describer::Describer;
use super::detail::{Details, FunctionPlace};
use super::diagnostics::{Diagnostic, Severity, diagnostics};
use super::expressions;
use super::instrument::instrument;
use super::namespaces;
use super::project::Project;
use super::references::References;
use super::syntax::escaped;
use super::types::{Types, variable_for};
use crate::program::counted_lines::Counted;
use crate::program::toolchain::{Build, TracingGaps};
use crate::source::Language;

const NOTHING_TRACED: &str =
    "No function can be traced, since our copy of the program does not compile";

#[derive(Default)]
pub(super) struct Copies {
    /// Those to compile.
    pub(super) units: Vec<PathBuf>,
    gaps: TracingGaps,
    /// A statement whose work the copies do not count, though they should.
    uncounted: Option<Counted>,
    /// Each traced function with its file and its lines, the outer ones first.
    functions: Vec<(FunctionPlace, PathBuf, RangeInclusive<usize>)>,
}

impl Copies {
    pub(super) fn write(
        project: &Project,
        details: &Details,
        build: &Build,
        recorder: &Path,
    ) -> anyhow::Result<Self> {
        let language = build.program.language;
        let copy_of = |index: usize| {
            build
                .scratch
                .join(format!("copy{index}"))
                .with_extension(language.table().extensions[0])
        };
        let header =
            recorder.join(if language == Language::C { "recorder.h" } else { "recorder.hpp" });
        let definitions =
            Definitions::declared_in(project.files.iter().map(|file| &*file.parsed.syntax));
        let mut types = Types::default();
        for (index, file) in project.files.iter().enumerate() {
            types.add(index, file.root());
        }
        let (mut copies, mut counted) = (Self::default(), Vec::new());
        for (index, file) in project.files.iter().enumerate() {
            let describer =
                Describer { language, file_index: index, definitions: &definitions, types: &types };
            let work: Vec<&Counted> =
                build.work.iter().filter(|it| it.is_in(&file.location)).collect();
            let lines: Vec<usize> = work.iter().map(|it| it.line).collect();
            let mut traced = instrument(file, describer, details, &lines, build.has_lines);
            counted.extend(work.into_iter().filter(|it| traced.counted.contains(&it.line)));
            for (span, included) in &file.includes {
                traced.edits.replace(span.clone(), format!("\"{}\"", copy_of(*included).display()));
            }
            let (mut start, mut end) = (String::new(), String::new());
            if file.is_unit {
                start += &format!("#include \"{}\"\n", header.display());
                start.extend((!details.traces_nothing()).then(|| prelude(&describer)));
                copies.units.push(copy_of(index));
            }
            if file.is_unit && !build.expressions.is_empty() {
                start += &format!("#define main htrace_main_{index}\n");
                if index == 0 {
                    end = namespaces::directives_for(build.expressions, project);
                    end += &expressions::main_for(
                        build,
                        &References::declared_in(project, &definitions),
                    );
                }
            }
            start +=
                &format!("#line 1 \"{}\"\n", escaped(file.path.as_os_str().as_encoded_bytes()));
            let text = traced.edits.applied(&file.parsed.text);
            fs::write(copy_of(index), [start.as_bytes(), &text, end.as_bytes()].concat())?;
            copies.gaps.notes.append(&mut traced.gaps.notes);
            copies.gaps.misses_calls |= traced.gaps.misses_calls;
            copies.gaps.has_untraced_function |= traced.gaps.has_untraced_function;
            let functions = traced.functions.into_iter();
            copies
                .functions
                .extend(functions.map(|(place, lines)| (place, file.path.clone(), lines)));
        }
        copies.uncounted = build.work.iter().find(|it| !counted.contains(it)).cloned();
        if details.traces_nothing() {
            copies.gaps.add_untraced(NOTHING_TRACED.into());
        } else if !details.has_fields {
            copies
                .gaps
                .notes
                .push("The fields of structs and the globals cannot be recorded".into());
        }
        Ok(copies)
    }

    /// For the copies that have been built.
    pub(super) fn into_gaps(self) -> anyhow::Result<TracingGaps> {
        self.uncounted.map_or(Ok(self.gaps), |statement| Err(statement.cannot_be_counted()))
    }

    /// The traced functions that hold the compiler's errors, or else those that its notes point to.
    pub(super) fn functions_blamed_in(&self, said: &str) -> Vec<FunctionPlace> {
        let holder = |Diagnostic { file, line, .. }: Diagnostic| {
            let mut innermost_first = self.functions.iter().rev();
            innermost_first
                .find(|(_, path, lines)| {
                    path == Path::new(file) && lines.contains(&(line as usize))
                })
                .map(|(place, ..)| *place)
        };
        let holders = |severity: Severity| -> Vec<FunctionPlace> {
            diagnostics(said).filter(|it| it.severity == severity).filter_map(holder).collect()
        };
        Some(holders(Severity::Error))
            .filter(|blamed| !blamed.is_empty())
            .unwrap_or_else(|| holders(Severity::Note))
    }
}

/// It sends the program's allocations through the recorder, unless the program has its own.
fn prelude(describer: &Describer) -> String {
    let prefix = if cfg!(target_os = "macos") { "_" } else { "" };
    let own = &describer.definitions.globals;
    let has_own_heap = ["malloc", "free"].iter().any(|name| own.contains_key(*name));
    let functions = ["malloc", "calloc", "realloc", "strdup", "free"].into_iter();
    let renamed = functions.filter(|name| !has_own_heap && !own.contains_key(*name));
    let pragmas =
        renamed.map(|name| format!("#pragma redefine_extname {name} {prefix}htrace_{name}\n"));
    let places = describer.types.places.iter().filter(|_| describer.is_c());
    pragmas
        .chain(places.map(|&place| format!("HTRACE_NAMED_TYPE({})\n", variable_for(place))))
        .collect()
}
