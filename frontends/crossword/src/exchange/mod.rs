//! The files of construction programs, ipuz and Across Lite's `.puz`, and what they have in common.
//!
//! Both hold a solution grid. While it has gaps it is a setter's work in progress, and its letters are given.
//! A complete one is an answer: it is kept for writing, and solving ignores it.

pub(crate) mod ipuz;
pub(crate) mod puz;

use std::collections::BTreeMap;

use quandary_puzzle::Cell;

use crate::alphabet::{capital, fold, graphemes, is_letter};
use crate::details::Details;
use crate::limits::{LONG_REBUS, LONGEST_REBUS};
use crate::listing::word_lines;
use crate::outline::Outline;
use crate::slot::number_slots;
use crate::wording::{LEFT_OUT, quoted};
use crate::{Crossword, Direction, Slot};

/// Neither form has a place for a fill-in's words, so they end the notes, where a player sees them too.
pub(crate) const WORDS_HEADING: &str = "Words to fill in:";

/// A crossword as these files hold it.
pub(crate) struct Sheet {
    pub(crate) outline: Outline,
    /// A codeword's numbers.
    pub(crate) codes: BTreeMap<Cell, u32>,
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
    fn new(outline: Outline) -> Self {
        let mut slots = outline.slots();
        number_slots(&mut slots);
        let (codes, shown, solution, withholds_solution, details) = Default::default();
        Self { outline, codes, slots, shown, solution, withholds_solution, details }
    }

    /// Each cell in reading order, and whether it is open.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (Cell, bool)> {
        let Outline { open, columns, .. } = &self.outline;
        open.iter().enumerate().map(move |(at, open)| (Cell::new(at / columns, at % columns), *open))
    }

    /// Whether a cell is a run of one letter in this direction.
    fn is_single(&self, cell: Cell, direction: Direction) -> bool {
        self.outline.run_from(cell, direction).is_some_and(|run| run.length() == 1)
    }

    /// A crossword, solved if there is an answer; or what these files would lose of it.
    pub(crate) fn of(crossword: &Crossword, answer: Option<&[i64]>) -> Result<Self, String> {
        let Crossword { grid, alphabet, details, .. } = crossword;
        grid.check_drawable()?;
        if answer.is_none() && !grid.left_out.is_empty() {
            return Err(LEFT_OUT.to_owned());
        }
        let mut outline = grid.outline();
        details
            .unused
            .iter()
            .for_each(|cell| outline.open.set(cell.row() * grid.columns + cell.column(), true));
        let mut sheet = Self { codes: grid.ties.codes.clone(), ..Self::new(outline.barred_for(&grid.slots)) };
        let words = word_lines(crossword);
        let has_starters = !words.is_empty() || grid.ties.is_codeword();
        for (cell, place) in grid.open_cells() {
            let letter = |value| capital(&fold(alphabet.show(value)));
            let given = grid.givens[place].map(letter);
            let solved = match answer {
                Some(answer) => answer.get(place).copied().map(letter),
                None => given.clone().or_else(|| details.solution.get(&cell).map(|letter| capital(letter))),
            };
            let is_shown = has_starters || details.shown.contains(&cell);
            sheet.shown.extend(given.filter(|_| is_shown).map(|letter| (cell, letter)));
            sheet.solution.extend(solved.map(|letter| (cell, letter)));
        }
        let is_to_play = details.withholds_solution || has_starters || !details.clues.is_empty();
        let is_known = sheet.solution.len() > sheet.shown.len() || sheet.solution.len() == grid.givens.len();
        sheet.withholds_solution = is_to_play && !is_known;
        sheet.details = details.clone();
        if answer.is_some() {
            sheet.details.ipuz.forget_checksum();
        }
        if let Some(sentence) = grid.ties.sentence() {
            sheet.details.notes = format!("{} {sentence}", details.notes).trim_start().to_owned();
        }
        if !words.is_empty() {
            let gap = if sheet.details.notes.is_empty() { "" } else { "\n\n" };
            sheet.details.notes += &format!("{gap}{WORDS_HEADING}\n{}", words.trim_end());
        }
        Ok(sheet)
    }
}

/// The folded letter or rebus that a file has in a cell, or `None` for the marks that programs use for a gap.
fn letter(text: &str, cell: Cell) -> Result<Option<String>, String> {
    match fold(text.trim()) {
        folded if ["", "-", "_", "?", "."].contains(&&*folded) => Ok(None),
        folded if graphemes(&folded).nth(LONGEST_REBUS).is_some() => Err(format!("{cell} {LONG_REBUS}")),
        folded if graphemes(&folded).all(is_letter) => Ok(Some(folded.into_owned())),
        _ => Err(format!("expected a letter or digit in {cell}, found {}", quoted(text))),
    }
}
