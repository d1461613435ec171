//! Reading what gcc, clang and their linkers say, in the C locale.

use std::sync::LazyLock;

use regex::Regex;

use crate::program::compile_error::CompileError;

/// A line such as `tree.c:4:12: error: expected ';'`.
pub(super) struct Diagnostic<'a> {
    pub(super) file: &'a str,
    pub(super) line: u32,
    pub(super) severity: Severity,
    message: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Severity {
    Error,
    Warning,
    /// It explains an error, as by saying where a template was used.
    Note,
}

pub(super) fn diagnostics(said: &str) -> impl Iterator<Item = Diagnostic<'_>> {
    static FORM: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^([^ ].*?):([0-9]+):(?:[0-9]+:)? +(?:fatal )?(error: |warning: )?(.*)")
            .expect("the pattern is valid")
    });
    said.lines().filter_map(|line| {
        let parts = FORM.captures(line)?;
        let part = |number: usize| parts.get(number).map_or("", |part| part.as_str());
        let severity = match part(3) {
            "error: " => Severity::Error,
            "warning: " => Severity::Warning,
            _ => Severity::Note,
        };
        Some(Diagnostic { file: part(1), line: part(2).parse().ok()?, severity, message: part(4) })
    })
}

pub(super) fn compile_error(said: &str) -> CompileError {
    let report = format!("it does not compile:\n{said}");
    match diagnostics(said).find(|it| it.severity == Severity::Error) {
        Some(Diagnostic { file, line, message, .. }) => CompileError {
            message: message.into(),
            file: Some(file.into()),
            line: Some(line),
            is_in_expression: false,
            report,
        },
        None => CompileError { report, ..CompileError::without_place(linker_error(said).into()) },
    }
}

/// Without the names of temporary files, which differ in each run.
fn linker_error(said: &str) -> &str {
    static CAUSE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new("([Uu]ndefined (reference|symbol)|multiple definition|duplicate symbol)[^;\n]*")
            .expect("the pattern is valid")
    });
    CAUSE.find(said).map(|cause| cause.as_str()).or(said.lines().next()).unwrap_or_default()
}
