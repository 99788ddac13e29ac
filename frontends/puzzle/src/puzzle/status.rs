//! The word that sums a puzzle up.

use std::fmt;

/// A puzzle's verdict. It displays as the word that the command prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// A solution was asked for, and found.
    Solved,
    /// There is exactly one solution.
    Unique,
    /// There are at least two solutions.
    Multiple,
    /// There is no solution.
    None,
    /// The solutions were counted, to the end or to the count's limit.
    Counted,
    /// The answer solves the puzzle.
    Correct,
    /// The answer has blanks, and can still be finished.
    Incomplete,
    /// The answer breaks a rule, or cannot be finished.
    Wrong,
    /// The puzzle was converted or generated.
    Written,
    /// A timeout, a limit on decisions or a cancellation came first; or a rule that was not read could change
    /// the verdict.
    Unknown,
    /// The text was not a puzzle.
    Invalid,
}

impl Status {
    pub(crate) const ALL: [Self; 11] = [
        Self::Solved,
        Self::Unique,
        Self::Multiple,
        Self::None,
        Self::Counted,
        Self::Correct,
        Self::Incomplete,
        Self::Wrong,
        Self::Written,
        Self::Unknown,
        Self::Invalid,
    ];

    #[inline]
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::None => "none",
            Self::Counted => "counted",
            Self::Correct => "correct",
            Self::Incomplete => "incomplete",
            Self::Wrong => "wrong",
            Self::Written => "written",
            Self::Unknown => "unknown",
            Self::Invalid => "invalid",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}
