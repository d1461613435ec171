//! One way to call a program that has been built with some expressions.

/// Several cases can share one expression, and differ only in the values that it reads.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Case {
    /// The index of its expression.
    pub(crate) expression: usize,
    /// What a report shows. It is empty if the whole program runs.
    pub(crate) code: String,
    /// What the recorder reads, if the case has generated values.
    pub(crate) input: Option<String>,
}

impl Case {
    pub(crate) fn runs_the_whole_program(&self) -> bool {
        self.code.is_empty()
    }
}

/// `docs/recorders.md` describes this file.
pub(super) fn file_for(cases: &[Case]) -> Option<String> {
    let entry = |case: &Case| Some(format!("{}\t{}\0", case.expression, case.input.as_ref()?));
    cases.iter().map(entry).collect::<Option<String>>().filter(|file| !file.is_empty())
}
