//! Ratings in a word.

use std::fmt;

use crate::rating::Rating;

/// A band of [ratings](Rating).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grade {
    /// Below 2.0.
    Easy,
    /// Below 3.0.
    Medium,
    /// Below 5.0.
    Hard,
    /// Below 7.5.
    Expert,
    /// From 7.5.
    Extreme,
}

impl Grade {
    pub(crate) const ALL: [Self; 5] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];

    /// The word, in lower case.
    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert", "extreme"][self as usize]
    }

    pub(crate) fn least(self) -> Rating {
        Rating([0, 20, 30, 50, 75][self as usize])
    }
}

impl Rating {
    /// The band that it is in.
    pub fn grade(self) -> Grade {
        Grade::ALL.into_iter().rfind(|grade| grade.least() <= self).unwrap_or(Grade::Easy)
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}
