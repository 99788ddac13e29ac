//! What wakes a propagator, and how soon it then runs.

/// The change to a variable that wakes a propagator. Each kind includes those after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Event {
    /// Any value was removed.
    Domain,
    /// The minimum or the maximum moved.
    Bounds,
    /// One value is left.
    Fixed,
}

/// How soon a propagator runs, once woken. Cheaper ones go first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Priority {
    /// For constant work.
    High,
    /// For one pass over the scope.
    #[default]
    Normal,
    /// For anything dearer.
    Low,
}

/// Where a propagator waits.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Rank {
    Fixed(Priority),
    /// Between normal and low, by the size of a large variable: a table with fewer live rows runs sooner.
    BySize {
        size_slot: u32,
    },
}

pub(super) const RANKS: usize = 4;
pub(super) const BY_SIZE: usize = 2;

impl Rank {
    pub(super) fn index(self) -> usize {
        match self {
            Rank::Fixed(priority) => [0, 1, BY_SIZE + 1][priority as usize],
            Rank::BySize { .. } => BY_SIZE,
        }
    }
}

/// A variable, the event that wakes a propagator, and that propagator.
pub(crate) type Subscription = (u32, Event, u32);
