//! The kinds of question, and the status that each gives to what was found.

use crate::Status;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verb {
    Solve,
    /// Solve, for up to this many solutions.
    List(u64),
    Check,
    /// Check a person's answer.
    Answer,
    /// Count, up to this many.
    Count(u64),
    Convert,
    /// Make this many puzzles, or as many as the generator likes.
    Generate(Option<u64>),
}

impl Verb {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Solve | Self::List(_) => "solve",
            Self::Check => "check",
            Self::Answer => "check --answer",
            Self::Count(_) => "count",
            Self::Convert => "convert",
            Self::Generate(_) => "generate",
        }
    }

    /// Whether the results are about solutions, and not puzzles themselves.
    #[inline]
    pub(crate) fn solves(self) -> bool {
        !matches!(self, Self::Convert | Self::Generate(_))
    }

    /// Whether one puzzle's search may be split, since the order of its solutions cannot show.
    pub(crate) fn is_divisible(self) -> bool {
        matches!(self, Self::Count(_) | Self::List(u64::MAX))
    }

    /// The number of solutions at which the search stops.
    #[inline]
    pub(crate) fn wanted(self) -> u64 {
        match self {
            Self::Convert | Self::Generate(_) => 0,
            Self::Solve | Self::Answer => 1,
            Self::Check => 2,
            Self::List(limit) | Self::Count(limit) => limit,
        }
    }

    /// The status of a search that found this many solutions, and was perhaps stopped by a limit.
    #[inline]
    pub(crate) fn status(self, found: u64, stopped: bool) -> Status {
        match (self, found) {
            _ if stopped => Status::Unknown,
            (Self::Count(_), _) => Status::Counted,
            (Self::Convert | Self::Generate(_), _) => Status::Written,
            (_, 0) => Status::None,
            (Self::Check, 1) => Status::Unique,
            (Self::Check, _) => Status::Multiple,
            _ => Status::Solved,
        }
    }
}
