//! A crossword: its grid, its letters and its words.

use crate::Slot;
use crate::alphabet::Alphabet;
use crate::details::Details;
use crate::grid::Grid;
use crate::listing::words_by_length;
use crate::wording::{CODES, TIES};
use crate::words::Supply;

/// A crossword: each slot takes a word, and crossing slots agree. A fill-in uses up its own list of words exactly,
/// and a fill takes words from a dictionary, none twice. A codeword is a fill whose numbers stand for letters.
///
/// It is read, solved and written through [`Puzzle`], in the forms `drawn`, `slots`, `line`, `ipuz` and `puz`. Its
/// options are the command's flags, such as the files `words` and `dictionary`. An answer's values are numbers for the puzzle's own letters; [`symbol`](Self::symbol) and
/// [`entry`](Self::entry) turn them into text.
///
/// [`Puzzle`]: quandary_puzzle::Puzzle
#[derive(Clone, Debug)]
pub struct Crossword {
    pub(crate) grid: Grid,
    pub(crate) alphabet: Alphabet,
    pub(crate) supply: Supply,
    /// What the `plain` form writes for a block.
    pub(crate) block: char,
    pub(crate) details: Details,
    pub(crate) warnings: Vec<String>,
}

impl Crossword {
    /// The slots in order of their numbers, across before down.
    pub fn slots(&self) -> &[Slot] {
        &self.grid.slots
    }

    /// A fill-in's words, the shortest first, each as often as it is listed. A fill has none.
    pub fn words(&self) -> Vec<String> {
        words_by_length(self).into_iter().flat_map(|(_, words)| words).collect()
    }

    /// The title as plain text, which is empty if the file has none.
    pub fn title(&self) -> String {
        self.details.plain(&self.details.title)
    }

    /// The author, likewise.
    pub fn author(&self) -> String {
        self.details.plain(&self.details.author)
    }

    /// A slot's clue as plain text, if it has one.
    pub fn clue(&self, slot: Slot) -> Option<String> {
        Some(self.details.plain(self.details.clues.get(&(slot.cells().next()?, slot.direction()))?))
    }

    /// Whether its squares have numbers that stand for letters.
    pub fn is_codeword(&self) -> bool {
        self.grid.ties.is_codeword()
    }

    /// The word that an answer puts in a slot, or `None` if either belongs to some other puzzle, or the
    /// slot has a cell that is left out.
    pub fn entry(&self, slot: Slot, answer: &[i64]) -> Option<String> {
        slot.cells().map(|cell| self.alphabet.symbol(*answer.get(self.grid.place(cell)?)?)).collect()
    }

    /// In words, what its squares have beyond a letter each, if anything: a rebus, ties, or a codeword's numbers.
    pub fn special_squares(&self) -> Option<&'static str> {
        let Grid { rebuses, ties, .. } = &self.grid;
        let kinds =
            [(!rebuses.is_empty(), "a rebus"), (!ties.groups.is_empty(), TIES), (ties.is_codeword(), CODES)];
        kinds.into_iter().find_map(|(is_there, name)| is_there.then_some(name))
    }

    /// Whether it has no words to draw on, but a whole solution, as a crossword with clues has.
    pub(crate) fn has_key(&self) -> bool {
        let Self { grid, details, supply, .. } = self;
        supply.is_none() && grid.open_cells().all(|(cell, _)| details.solution.contains_key(&cell))
    }

    /// That solution.
    pub(crate) fn key(&self) -> Option<Vec<i64>> {
        let letter = |(cell, place): (_, usize)| match self.grid.givens[place] {
            Some(rebus) if self.grid.rebuses.contains_key(&place) => rebus,
            _ => self.alphabet.value(&self.details.solution[&cell]),
        };
        self.has_key().then(|| self.grid.open_cells().map(letter).collect())
    }

    pub(crate) fn write_rows(&self, answer: &[i64], block: char, between: char, out: &mut String) {
        for (cell, place) in self.grid.cells() {
            if cell.column() == 0 && cell.row() > 0 {
                out.push(between);
            }
            match place {
                Some(place) => {
                    out.push_str(&answer.get(place).map_or("?".into(), |&value| self.alphabet.in_row(value)))
                }
                None if self.grid.is_left_out(cell) => out.push('?'),
                None => out.push(block),
            }
        }
    }
}
