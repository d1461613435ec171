//! The library's one error type.

use std::io;

/// Why a request could not be met. Its message names the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A puzzle, view, move number or template makes no sense.
    #[error("{0}")]
    Invalid(String),
    /// The result would be past the limit of its format. Nothing was written.
    #[error("{0}")]
    TooLarge(String),
    /// The writer failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Builds an [`Error::Invalid`] as `format!` builds a string.
macro_rules! invalid {
    ($($message:tt)*) => { $crate::error::Error::Invalid(format!($($message)*)) };
}
pub(crate) use invalid;
