//! Levels of local consistency.

/// How much a constraint deduces: what [`all_different_with`](crate::all_different_with) is asked for, and what a
/// [`TestKit`](crate::TestKit) checks. Each level includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Consistency {
    /// It only rejects each full assignment that violates it.
    #[default]
    Checking,
    /// When one variable is open, each of its values that is left satisfies the constraint.
    Forward,
    /// Each variable's least and greatest value is part of a solution, if gaps in the others' domains are ignored.
    Bounds,
    /// Each value that is left is part of a solution.
    Domain,
}
