//! How hard a step is.

use std::fmt;

/// A difficulty on Sudoku Explainer's scale, which runs in tenths from 1.0 to about 12.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(pub(crate) usize);

impl Rating {
    /// The rating of so many tenths: 72 is 7.2.
    pub const fn from_tenths(tenths: usize) -> Self {
        Self(tenths)
    }

    /// Ten times the rating.
    pub const fn tenths(self) -> usize {
        self.0
    }

    /// That of a chain with so many statements, where this is the rating of the shortest.
    pub(crate) fn for_length(self, length: usize) -> Self {
        Self(self.0 + (0..).take_while(|&added| length > longest(added)).count())
    }

    /// The most statements that such a chain may have, to be rated no more than `most`.
    pub(crate) fn longest_within(self, most: Self) -> usize {
        most.0.checked_sub(self.0).map_or(0, |added| longest(added.min(40)))
    }
}

/// Two more than 4, 6, 8, 12, 16, 24 and so on.
fn longest(added: usize) -> usize {
    2 + ([4, 6][added % 2] << (added / 2))
}

impl fmt::Display for Rating {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}.{}", self.0 / 10, self.0 % 10)
    }
}
