//! How much of a step a hint gives away.

/// A hint is revealed in three stages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Where to look.
    Where,
    /// Where to look, and for which technique.
    Technique,
    /// The whole step.
    #[default]
    Step,
}
