//! Candidates, and the sets of them that techniques speak of.

/// A value in a cell, each by its index in the [`Structure`](crate::structure::Structure).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Candidate {
    pub cell: usize,
    pub value: usize,
}

/// Candidates of which at most one is true. Unless its group is not full, one must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Set {
    /// The values of a cell.
    Cell(usize),
    /// The places of a value in a group.
    Places { group: usize, value: usize },
}
