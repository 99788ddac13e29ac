//! The hook for a verb that another crate supplies, such as `hint`.

use quandary_engine::StopCause;

use crate::{Budget, Error, Export, Format, PuzzleRef, Status};

/// A verb that has something of its own to say about each puzzle that has a solution.
///
/// A [`Run`](crate::Run) of [`Task::custom`](crate::Task::custom) reads the files, checks each puzzle, and prints the
/// replies in input order. A puzzle that is invalid, has no solution or may have unread rules gets its usual verdict.
pub trait CustomVerb: Send + Sync {
    /// The verb, for messages.
    fn name(&self) -> &'static str;

    /// The forms that it writes. `json` and `table` are completed by the run; the others are its own text.
    fn forms(&self) -> &[Export];

    /// The headings of the columns that it adds to [`Format::Table`].
    fn columns(&self) -> &'static [&'static str] {
        &[]
    }

    /// Whether JSON may give the solutions away.
    fn shows_solutions(&self) -> bool {
        true
    }

    /// Whether a puzzle with no solution gets a [`Diagnosis`](crate::Diagnosis).
    fn explains_none(&self) -> bool {
        false
    }

    /// What answers one thread's puzzles, which are all of one type. It may keep what it learns of them.
    fn responder(&self) -> Responder<'_>;
}

/// Replies about one puzzle, or with `None` leaves it the verdict of its check. [`Error::Stopped`] makes that `unknown`.
pub type Responder<'a> = Box<dyn FnMut(&Checked<'_>) -> Result<Option<Reply>, Error> + 'a>;

/// A puzzle that has a solution, and how the reply is wanted.
#[non_exhaustive]
pub struct Checked<'a> {
    /// The puzzle.
    pub puzzle: PuzzleRef<'a>,
    /// Its number in its file, from 1.
    pub index: u64,
    /// Its only solution, or two of them.
    pub solutions: &'a [Vec<i64>],
    /// One of the verb's [forms](CustomVerb::forms).
    pub format: Format,
    /// Whether a terminal's colours may be used.
    pub colour: bool,
    /// What the check has left of the limits.
    pub budget: &'a Budget,
    /// Prints whole lines at once, ahead of the reply's text, in any form but `json` and `table`. It returns whether
    /// more are wanted.
    pub stream: &'a dyn Fn(&str) -> bool,
}

/// What a [`CustomVerb`] says about one puzzle. Start from the default, and set what applies.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reply {
    /// In place of the check's status.
    pub status: Option<Status>,
    /// The limit that cut the reply short, which makes the status `unknown`.
    pub stopped: Option<StopCause>,
    /// Whole lines. For `json`, one object, whose members join the usual ones.
    pub text: String,
    /// For `table`, a field for each of the verb's [columns](CustomVerb::columns).
    pub fields: Vec<String>,
    /// A remark, for standard error and for JSON.
    pub note: Option<String>,
}
