//! A scene as data, for a program that draws a board of its own.

use quandary_puzzle::Cell;

use super::{Part, Scene};
use crate::candidate::Candidate;
use crate::step::Mark;

/// What the picture of a step shows on the puzzle's board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Overlay {
    /// The values that are known before the step, the givens included.
    pub placed: Vec<Mark>,
    /// The cells to look at.
    pub tinted: Vec<Cell>,
    /// The candidates to draw.
    pub candidates: Vec<(Mark, Part)>,
    /// Arrows from one candidate to another, each with whether its link is strong.
    pub links: Vec<(Mark, Mark, bool)>,
}

impl Scene<'_> {
    pub(super) fn to_overlay(&self) -> Overlay {
        let structure = &*self.position.structure;
        let mark = |cell, value| Mark::of(structure, Candidate { cell, value });
        let placed = self.position.placed.iter().enumerate();
        let marks = self.marks.iter().enumerate();
        Overlay {
            placed: placed.filter_map(|(cell, value)| Some(mark(cell, (*value)?))).collect(),
            tinted: structure
                .cells
                .iter()
                .zip(&self.is_tinted)
                .filter(|own| *own.1)
                .map(|own| *own.0)
                .collect(),
            candidates: marks
                .flat_map(|(cell, marks)| marks.iter().map(move |&(value, part)| (mark(cell, value), part)))
                .collect(),
            links: (self.links.iter())
                .map(|link| (Mark::of(structure, link.from), Mark::of(structure, link.to), link.is_strong))
                .collect(),
        }
    }
}
