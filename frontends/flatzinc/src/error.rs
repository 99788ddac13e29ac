//! Why a model could not be solved.

use std::io;

/// Why a model could not be solved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is malformed, or uses what the engine lacks.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Input {
        /// The line, counting from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
    /// The engine refuses the model or the options, for this reason.
    #[error("{0}")]
    Refused(String),
    /// The answer could not be written.
    #[error("cannot write the answer: {0}")]
    Write(#[from] io::Error),
}

impl Error {
    pub(crate) fn at(line: usize, cause: impl Into<String>) -> Error {
        Error::Input { line, cause: cause.into() }
    }
}
