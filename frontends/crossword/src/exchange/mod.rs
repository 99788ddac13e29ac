//! The files of construction programs, ipuz and Across Lite's `.puz`, and what they have in common.
//!
//! Both hold a solution grid. While it has gaps it is a setter's work in progress, and its letters are given.
//! A complete one is an answer: it is kept for writing, and solving ignores it.

pub(crate) mod ipuz;
pub(crate) mod puz;

use std::collections::BTreeMap;

use bitvec::vec::BitVec;
use quandary_puzzle::Cell;

use crate::alphabet::{capital, fold, graphemes, is_letter};
use crate::details::Details;
use crate::listing::word_lines;
use crate::slot::{number_slots, runs};
use crate::wording::{LEFT_OUT, quoted, unsupported};
use crate::{Crossword, Direction, Slot};

/// Neither form has a place for a fill-in's words, so they end the notes, where a player sees them too.
pub(crate) const WORDS_HEADING: &str = "Words to fill in:";

/// A crossword as these files hold it.
pub(crate) struct Sheet {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    /// For each cell in reading order, whether it is not a block.
    open: BitVec,
    pub(crate) slots: Vec<Slot>,
    /// The letters that a player starts with.
    pub(crate) shown: BTreeMap<Cell, String>,
    /// As much of the solution as is known.
    pub(crate) solution: BTreeMap<Cell, String>,
    /// Whether this is a puzzle to play that comes without its solution, and not a grid that is yet to be filled.
    pub(crate) withholds_solution: bool,
    pub(crate) details: Details,
}

impl Sheet {
    fn new(rows: usize, columns: usize, open: BitVec) -> Self {
        let mut slots = runs(&open, rows, columns);
        number_slots(&mut slots);
        let (shown, solution, withholds_solution, details) = Default::default();
        Self { rows, columns, open, slots, shown, solution, withholds_solution, details }
    }

    /// Each cell in reading order, and whether it is open.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (Cell, bool)> {
        self.open
            .iter()
            .enumerate()
            .map(|(at, open)| (Cell::new(at / self.columns, at % self.columns), *open))
    }

    /// Whether a cell is a run of one letter in this direction.
    fn is_single(&self, cell: Cell, direction: Direction) -> bool {
        let is_open =
            |row, column| row < self.rows && column < self.columns && self.open[row * self.columns + column];
        let (row, column) = (cell.row(), cell.column());
        let (down, across) = if direction == Direction::Across { (0, 1) } else { (1, 0) };
        is_open(row, column)
            && !is_open(row + down, column + across)
            && !is_open(row.wrapping_sub(down), column.wrapping_sub(across))
    }

    /// A crossword, solved if there is an answer; or what these files would lose of it.
    pub(crate) fn of(crossword: &Crossword, answer: Option<&[i64]>) -> Result<Self, String> {
        let Crossword { grid, alphabet, details, .. } = crossword;
        grid.check_drawable()?;
        if answer.is_none() && !grid.left_out.is_empty() {
            return Err(LEFT_OUT.to_owned());
        }
        let mut open = grid.drawn_cells();
        details.unused.iter().for_each(|cell| open.set(cell.row() * grid.columns + cell.column(), true));
        let mut sheet = Self::new(grid.rows, grid.columns, open);
        let words = word_lines(crossword);
        for (cell, place) in grid.cells().filter_map(|(cell, place)| Some((cell, place?))) {
            let letter = |value| capital(&fold(alphabet.show(value)));
            let given = grid.givens[place].map(letter);
            let solved = match answer {
                Some(answer) => answer.get(place).copied().map(letter),
                None => given.clone().or_else(|| details.solution.get(&cell).map(|letter| capital(letter))),
            };
            let is_shown = !words.is_empty() || details.shown.contains(&cell);
            sheet.shown.extend(given.filter(|_| is_shown).map(|letter| (cell, letter)));
            sheet.solution.extend(solved.map(|letter| (cell, letter)));
        }
        let is_to_play = details.withholds_solution || !words.is_empty() || !details.clues.is_empty();
        let is_known = sheet.solution.len() > sheet.shown.len() || sheet.solution.len() == grid.givens.len();
        sheet.withholds_solution = is_to_play && !is_known;
        sheet.details = details.clone();
        if answer.is_some() {
            sheet.details.ipuz.forget_checksum();
        }
        if !words.is_empty() {
            let gap = if details.notes.is_empty() { "" } else { "\n\n" };
            sheet.details.notes += &format!("{gap}{WORDS_HEADING}\n{}", words.trim_end());
        }
        Ok(sheet)
    }
}

/// The folded letter that a file has in a cell, or `None` for the marks that programs use for a gap.
fn letter(text: &str, cell: Cell) -> Result<Option<String>, String> {
    let folded = fold(text.trim());
    match graphemes(&folded).count() {
        _ if ["", "-", "_", "?", "."].contains(&&*folded) => Ok(None),
        1 if is_letter(&folded) => Ok(Some(folded.into_owned())),
        1 => Err(format!("expected a letter or digit in {cell}, found {}", quoted(text))),
        _ => Err(unsupported(&format!("a rebus ({} in {cell})", quoted(text)))),
    }
}
