//! A crossword as any form gives it, and the numbering of its letters.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};

use quandary_puzzle::Cell;

use super::list::{Entries, Word};
use crate::alphabet::{Alphabet, Case, fold, graphemes, is_letter, unaccented};
use crate::details::Details;
use crate::grid::Grid;
use crate::ties::Ties;
use crate::words::{Supply, Words};
use crate::{Crossword, Slot};

/// A crossword as written, before its letters and slots are numbered.
#[derive(Default)]
pub(crate) struct Draft<'a> {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) slots: Vec<Slot>,
    /// Folded letters, of which a rebus has several.
    pub(crate) givens: Vec<(Cell, Cow<'a, str>)>,
    /// The cells marked `?`, in reading order.
    pub(crate) left_out: Vec<Cell>,
    /// The mark for a block, if that is not `#`.
    pub(crate) block: Option<char>,
    pub(crate) ties: Ties,
    pub(crate) list: Entries<'a>,
    pub(crate) details: Details,
}

impl Draft<'_> {
    /// The letters of the slots whose letters are all given.
    pub(super) fn complete_entries(&self) -> Vec<Vec<&str>> {
        let givens: HashMap<Cell, &str> =
            self.givens.iter().map(|(cell, letter)| (*cell, &**letter)).collect();
        self.slots
            .iter()
            .filter_map(move |slot| {
                slot.cells().map(|cell| givens.get(&cell).copied()).collect::<Option<Vec<_>>>()
            })
            .map(|squares| squares.into_iter().flat_map(graphemes).collect())
            .collect()
    }

    pub(super) fn given_letters(&self) -> impl Iterator<Item = &str> {
        self.givens.iter().flat_map(|(_, letters)| graphemes(letters))
    }

    pub(super) fn into_fill_in(self, folds_accents: bool) -> Crossword {
        let key = self.details.solution.values().filter(|_| self.list.words.is_empty());
        let letters = self.given_letters().chain(key.flat_map(|letters| graphemes(letters)));
        let alphabet = alphabet_of(&self.list.words, letters, folds_accents);
        let mut words = Words::default();
        self.list.words.iter().for_each(|word| words.add(word.numbered(&alphabet)));
        self.into_crossword(alphabet, Supply::Exact(words))
    }

    pub(super) fn into_crossword(self, mut alphabet: Alphabet, supply: Supply) -> Crossword {
        let Self { rows, columns, slots, givens, left_out, block, ties, list, mut details } = self;
        details.has_comments = list.has_comments;
        if details.title.is_empty() && !list.title.is_empty() {
            details.title = details.in_own_markup(list.title);
        } else if !list.title.is_empty() {
            details.notes =
                format!("{}\n{}", details.notes, details.in_own_markup(list.title)).trim().to_owned();
        }
        let values: Vec<_> = givens.iter().map(|(cell, letters)| (*cell, alphabet.admit(letters))).collect();
        let mut grid = Grid::new(rows, columns, slots, &values, left_out);
        let rebuses = givens.iter().zip(values).filter(|(_, (_, value))| *value >= alphabet.len() as i64);
        grid.rebuses = rebuses
            .filter_map(|((cell, text), _)| Some((grid.place(*cell)?, alphabet.values(text))))
            .collect();
        grid.ties = ties;
        grid.ties.codes = std::mem::take(&mut grid.ties.codes)
            .into_iter()
            .filter(|&(cell, _)| grid.place(cell).is_some())
            .collect();
        Crossword { grid, alphabet, supply, block: block.unwrap_or('#'), details, warnings: list.warnings }
    }
}

/// The alphabet of some words and further folded letters.
pub(super) fn alphabet_of<'a>(
    words: &[Word<'_>],
    more: impl Iterator<Item = &'a str>,
    folds_accents: bool,
) -> Alphabet {
    let is_lower = !words.is_empty() && !words.iter().any(|word| word.text.contains(char::is_uppercase));
    let mut letters: BTreeSet<String> = more.map(str::to_owned).collect();
    for word in words {
        for letter in graphemes(&fold(word.text)) {
            if is_letter(letter) && !letters.contains(letter) {
                letters.insert(letter.to_owned());
            }
        }
    }
    if folds_accents {
        letters = letters.iter().map(|letter| unaccented(letter).into_owned()).collect();
    }
    Alphabet::of(letters.iter().map(String::as_str), if is_lower { Case::Lower } else { Case::Upper })
}
