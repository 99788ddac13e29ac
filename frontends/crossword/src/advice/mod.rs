//! What to change in a crossword that has no solution. Each suggestion has been tried.

mod moves;
mod spelling;
mod typo;

use quandary_puzzle::{Budget, Diagnosis};

use crate::Crossword;
use crate::words::Supply;

/// Advice is a courtesy, so a limit that is reached on the way only ends it.
pub(crate) fn of(crossword: &Crossword, diagnosis: Option<&Diagnosis>, budget: &Budget) -> Vec<String> {
    match (&crossword.supply, diagnosis) {
        (Supply::Exact(words), _) => Vec::from_iter(typo::find(crossword, words, budget).ok().flatten()),
        (Supply::Dictionary(dictionary), Some(diagnosis)) if !crossword.grid.ties.is_codeword() => {
            moves::find(crossword, dictionary, diagnosis, budget)
        }
        _ => Vec::new(),
    }
}
