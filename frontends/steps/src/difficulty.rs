//! How hard a whole puzzle is.

use crate::finding::Technique;
use crate::rating::Rating;

/// What [`Coach::rate`](crate::Coach::rate) finds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difficulty {
    /// That of the hardest step that is needed, or 0.0 if the grid is full.
    pub rating: Rating,
    /// The technique of the first such step.
    pub hardest: Option<&'static Technique>,
    /// It grows with the time that people need. For a 9×9 Sudoku it is about their mean time in minutes.
    pub effort: f64,
}
