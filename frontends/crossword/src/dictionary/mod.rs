//! A scored list of words, of which a fill uses some, each at most once.

mod inflection;
mod load;
mod shelf;
mod stock;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use inflection::Inflections;
pub(crate) use load::{Letter, Loader, parse_score};
use quandary_puzzle::Options;
pub(crate) use shelf::Shelf;
pub(crate) use stock::Stock;

/// The score of a word that is listed without one.
const USUAL_SCORE: i32 = 50;

/// The least score that is used, unless the user says otherwise. Lists ban a word by scoring it 0.
pub(crate) const USUAL_MIN_SCORE: i32 = 1;

/// Which entries may stand in one fill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Allowed {
    /// None that is another, or an inflection of it.
    Unlike,
    Similar,
    Repeats,
}

/// A dictionary's words for one grid.
pub(crate) type Shelves = BTreeMap<usize, Arc<Shelf>>;

#[derive(Debug)]
pub(crate) struct Dictionary {
    /// One for each length that the grid has, and no others.
    pub(crate) shelves: Shelves,
    /// Whether the best total score is wanted, and not just a good fill.
    pub(crate) optimises: bool,
    pub(crate) allowed: Allowed,
    /// The flags that it came from, which give the words for another grid too.
    pub(crate) options: Options,
}

impl Dictionary {
    /// The words as long as one of the grid's slots.
    pub(crate) fn shelf(&self, length: usize) -> &Shelf {
        &self.shelves[&length]
    }

    /// Whether its words have different scores.
    pub(crate) fn is_scored(&self) -> bool {
        let mut scores = self.shelves.values().flat_map(|shelf| shelf.scores());
        scores.next().is_some_and(|first| scores.any(|score| score != first))
    }

    /// An entry that scores less is weak. That is the usual score, unless the list is on a lower scale.
    pub(crate) fn sound_score(&self) -> i32 {
        let mut scores = Vec::from_iter(self.shelves.values().flat_map(|shelf| shelf.scores()).copied());
        let middle = scores.len() / 2;
        match scores.iter().all(|&score| score < USUAL_SCORE) && !scores.is_empty() {
            true => *scores.select_nth_unstable(middle).1,
            false => USUAL_SCORE,
        }
    }

    /// Each length, and how many words have it.
    pub(crate) fn counts(&self) -> impl Iterator<Item = (usize, usize)> {
        self.shelves.iter().map(|(&length, shelf)| (length, shelf.len()))
    }
}
