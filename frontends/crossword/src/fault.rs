//! A mistake in the input, before its line and column are known.

use quandary_puzzle::{InputError, Options};

/// What is wrong, and the piece of the input that shows it.
pub(crate) struct Fault<'a> {
    pub(crate) piece: &'a str,
    pub(crate) message: String,
}

impl<'a> Fault<'a> {
    pub(crate) fn new(piece: &'a str, message: impl Into<String>) -> Self {
        Self { piece, message: message.into() }
    }

    /// A fault just past the last visible character of `text`.
    pub(crate) fn after(text: &'a str, message: impl Into<String>) -> Self {
        let end = text.trim_end().len();
        Self::new(&text[end..end], message)
    }

    /// The error, for a piece of one of the options' files.
    pub(crate) fn among(self, options: &Options) -> InputError {
        options.error(self.piece, self.message)
    }
}
