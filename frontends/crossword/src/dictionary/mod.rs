//! A scored list of words, of which a fill uses some, each at most once.

mod load;
mod shelf;
mod stock;

use std::collections::BTreeMap;
use std::sync::Arc;

use load::Letter;
pub(crate) use load::{Loader, parse_score};
pub(crate) use shelf::Shelf;
pub(crate) use stock::Stock;

/// The score of a word that is listed without one.
const USUAL_SCORE: i32 = 50;

/// The least score that is used, unless the user says otherwise. Lists ban a word by scoring it 0.
pub(crate) const USUAL_MIN_SCORE: i32 = 1;

#[derive(Debug)]
pub(crate) struct Dictionary {
    /// One for each length that the grid has, and no others.
    shelves: BTreeMap<usize, Arc<Shelf>>,
    /// Whether the best total score is wanted, and not just any fill.
    pub(crate) optimises: bool,
}

impl Dictionary {
    /// The words as long as one of the grid's slots.
    pub(crate) fn shelf(&self, length: usize) -> &Shelf {
        &self.shelves[&length]
    }

    /// Each length, and how many words have it.
    pub(crate) fn counts(&self) -> impl Iterator<Item = (usize, usize)> {
        self.shelves.iter().map(|(&length, shelf)| (length, shelf.len()))
    }
}
