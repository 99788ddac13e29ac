//! A crossword: its grid, its letters and its words.

use crate::Slot;
use crate::alphabet::Alphabet;
use crate::details::Details;
use crate::grid::Grid;
use crate::listing::words_by_length;
use crate::words::Supply;

/// A crossword: each slot takes a word, and crossing slots agree. A fill-in uses up its own list of words exactly,
/// and a fill takes words from a dictionary, none twice.
///
/// It is read, solved and written through [`Puzzle`], in the forms `drawn`, `slots`, `line`, `ipuz` and `puz`. Its
/// options are the files `words`, `dictionary` and `exclude-file`, the values `min-score`, `exclude` and `block`, and
/// the switch `optimise`. An answer's values are numbers for the puzzle's own letters; [`symbol`](Self::symbol) and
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

    /// The word that an answer puts in a slot, or `None` if either belongs to some other puzzle, or the
    /// slot has a cell that is left out.
    pub fn entry(&self, slot: Slot, answer: &[i64]) -> Option<String> {
        slot.cells().map(|cell| self.alphabet.symbol(*answer.get(self.grid.place(cell)?)?)).collect()
    }

    pub(crate) fn write_rows(&self, answer: &[i64], block: char, between: char, out: &mut String) {
        for (cell, place) in self.grid.cells() {
            if cell.column() == 0 && cell.row() > 0 {
                out.push(between);
            }
            match place {
                Some(place) => {
                    out.push_str(answer.get(place).map_or("?", |&value| self.alphabet.show(value)))
                }
                None if self.grid.is_left_out(cell) => out.push('?'),
                None => out.push(block),
            }
        }
    }
}
