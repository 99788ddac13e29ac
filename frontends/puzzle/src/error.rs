//! What can go wrong, and how a place in the input is shown.

use std::ops::Range;
use std::{fmt, io};

use quandary_engine::{ModelError, Refusal, StopCause};
use unicode_width::UnicodeWidthStr;

use crate::Violation;
use crate::text::printable;

/// Why a puzzle could not be read or solved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a puzzle.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The input could not be read.
    #[error("cannot read {}: {cause}", printable(file))]
    #[non_exhaustive]
    Read {
        /// The input's name.
        file: String,
        /// The system's reason.
        cause: io::Error,
    },
    /// The results could not be written.
    #[error("cannot write the results: {0}")]
    Write(io::Error),
    /// An option is unknown, has a bad value, or does not go with the others.
    #[error("{}", printable(.0))]
    Usage(String),
    /// An output form cannot hold all of the puzzle.
    #[error("writing this as `{form}` would lose {}", printable(lost))]
    #[non_exhaustive]
    Loss {
        /// The form's name.
        form: &'static str,
        /// The rules or clues that it cannot hold.
        lost: String,
    },
    /// A limit was reached before a puzzle was made.
    #[error("{}", stop_words(*.0))]
    Stopped(StopCause),
    /// The settings cannot serve the puzzle's model.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The puzzle's model does not compile.
    #[error(transparent)]
    Model(#[from] ModelError),
    /// The model and [`Puzzle::verify`](crate::Puzzle::verify) disagree: a fault of the puzzle type.
    #[error("the model does not fit the puzzle: {0}")]
    Unsound(Violation),
}

/// Bad input: its file, line, column and cause. [`Record::error`](crate::Record::error) makes one.
///
/// It displays as `file:line:column: message`, with control characters made visible.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    file: String,
    line: u64,
    column: usize,
    message: String,
    /// The line at fault, cut down to a readable length: before, in and after the place.
    shown: [String; 3],
}

impl InputError {
    /// An error at `span` of `text`, which starts at `first_line` of `file`.
    pub(crate) fn new(file: &str, first_line: u64, text: &str, span: Range<usize>, message: String) -> Self {
        let (above, rest) = text.split_at(span.start);
        let before = above.rsplit('\n').next().unwrap_or_default();
        let rest = rest.split('\n').next().unwrap_or_default();
        let (place, after) = rest.split_at(span.len().min(rest.len()));
        Self(Box::new(Details {
            file: file.to_owned(),
            line: first_line + above.matches('\n').count() as u64,
            column: before.chars().count() + 1,
            message,
            shown: [last_of(before, 90), first_of(place, 90), first_of(after, 90)],
        }))
    }

    /// Moves the place to the right, for a text that starts in the middle of its line.
    pub(crate) fn indented(mut self, characters: usize) -> Self {
        self.0.column += characters;
        self
    }

    /// The name of the input.
    pub fn file(&self) -> &str {
        &self.0.file
    }

    /// The line, from 1.
    pub fn line(&self) -> u64 {
        self.0.line
    }

    /// The column, in characters from 1.
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// What was expected, and what was found.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Two lines of text that show the place: the line at fault, and carets under it.
    pub fn excerpt(&self) -> String {
        let [before, place, after] = &self.0.shown;
        let number = self.0.line.to_string();
        let (margin, indent) = (" ".repeat(number.len()), " ".repeat(before.width()));
        let carets = "^".repeat(place.width().max(1));
        format!(" {number} | {before}{place}{after}\n {margin} | {indent}{carets}")
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { file, line, column, message, .. } = &*self.0;
        write!(f, "{}:{line}:{column}: {}", printable(file), first_of(message, 500))
    }
}

impl std::error::Error for InputError {}

pub(crate) fn stop_words(cause: StopCause) -> &'static str {
    match cause {
        StopCause::Timeout => "time ran out",
        StopCause::Decisions => "the limit on decisions was reached",
        _ => "the search was stopped",
    }
}

fn first_of(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((cut, _)) => printable(&text[..cut]) + "…",
        None => printable(text),
    }
}

fn last_of(text: &str, length: usize) -> String {
    match text.char_indices().nth_back(length) {
        Some((cut, _)) => format!("…{}", printable(&text[cut..])),
        None => printable(text),
    }
}
