//! A program, or an expression of `-e`, that its own compiler refuses.

#[derive(Debug, thiserror::Error)]
#[error("{report}")]
pub(crate) struct CompileError {
    /// The first error, in one line and without its place.
    pub(crate) message: String,
    /// As the compiler was given it. An error of the linker, or in an expression, has none.
    pub(crate) file: Option<String>,
    pub(crate) line: Option<u32>,
    /// Whether the program itself compiles, and an expression does not compile with it.
    pub(crate) is_in_expression: bool,
    /// All that there is to say.
    pub(super) report: String,
}

impl CompileError {
    pub(super) fn without_place(message: String) -> Self {
        Self { report: message.clone(), message, file: None, line: None, is_in_expression: false }
    }

    pub(super) fn in_expression(message: &str) -> Self {
        let report = format!(
            "-e does not compile: {message}\n-e cannot use the variables of main. \
             If the call needs set-up, write those statements before it, with a semicolon after each."
        );
        // The short form goes to students, who know the expression as a test.
        Self {
            report,
            is_in_expression: true,
            ..Self::without_place(format!("the test does not compile with it: {message}"))
        }
    }
}
