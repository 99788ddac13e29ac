//! Adding blocks to a grid by the usual rules: in symmetric pairs, with no short entry, and in one piece.

use std::collections::BTreeMap;

use quandary_puzzle::{Cell, Options};

use crate::Crossword;
use crate::details::Details;
use crate::fault::Fault;
use crate::outline::Outline;
use crate::read::{self, Draft};
use crate::slot::count_letters;

/// The fewest letters that an entry usually has.
pub(crate) const SHORTEST: usize = 3;

/// The most entries that editors take. That is 78 for 15 × 15, and 140 for 21 × 21.
pub(crate) fn most_words(rows: usize, columns: usize) -> usize {
    (rows * columns * 245 + (rows + columns) * 760 + 500) / 1000
}

impl Outline {
    pub(crate) fn is_symmetric(&self) -> bool {
        self.open_cells().all(|cell| self.is_open(self.opposite(cell)))
    }

    /// The grid with blocks in these cells, in their opposites if `is_symmetric`, and in all the runs that this makes
    /// too short. There is none if a block would fall on a cell that `is_kept`, or part the grid.
    pub(crate) fn with_blocks(
        &self,
        cells: &[Cell],
        is_symmetric: bool,
        is_kept: &dyn Fn(Cell) -> bool,
    ) -> Option<Self> {
        let (mut outline, mut waiting) = (self.clone(), cells.to_vec());
        while !waiting.is_empty() {
            for cell in waiting
                .drain(..)
                .flat_map(|cell| [cell, if is_symmetric { self.opposite(cell) } else { cell }])
            {
                outline.open.set(cell.row() * self.columns + cell.column(), false);
                (!is_kept(cell)).then_some(())?;
            }
            let short = outline.runs().filter(|run| run.length() < SHORTEST);
            let new = short.filter(|&run| self.run_from(run.start(), run.direction()) != Some(run));
            waiting.extend(new.flat_map(|run| run.cells()));
        }
        (outline.pieces() == self.pieces()).then_some(outline)
    }

    /// The grid with these folded letters in it, to be filled from the options' dictionary.
    pub(crate) fn to_fill<'a>(
        &self,
        letters: &BTreeMap<Cell, String>,
        details: Details,
        options: &'a Options,
    ) -> Result<Crossword, Fault<'a>> {
        let givens = Vec::from_iter(letters.iter().map(|(&cell, letters)| (cell, letters.into())));
        let mut slots = self.slots();
        count_letters(&mut slots, &givens);
        read::fill(
            Draft { rows: self.rows, columns: self.columns, slots, givens, details, ..Draft::default() },
            options,
        )
    }
}
