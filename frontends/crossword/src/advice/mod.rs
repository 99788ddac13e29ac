//! What to change in a crossword that has no solution. Each suggestion has been tried.

mod moves;
mod spelling;
mod typo;

use quandary_puzzle::{Advice, Budget, Diagnosis};

use crate::Crossword;
use crate::words::Supply;

/// Advice is a courtesy, so a limit that is reached on the way only ends it.
pub(crate) fn of(crossword: &Crossword, diagnosis: Option<&Diagnosis>, budget: &Budget) -> Advice {
    match (&crossword.supply, diagnosis) {
        (Supply::Exact(words), _) => typo::find(crossword, words, budget).unwrap_or_default(),
        (Supply::Dictionary(dictionary), Some(diagnosis)) if !crossword.grid.ties.is_codeword() => {
            moves::find(crossword, dictionary, diagnosis, budget)
        }
        _ => Advice::default(),
    }
}
