//! The limit on a puzzle's marks. A few bytes can name a whole row, so the size of the text is no bound.

use crate::Sudoku;
use crate::mark::{Kind, Mark};

/// Twenty marks on each cell of the largest grid.
pub(super) const MAX_MARKED: usize = 200_000;

/// Counts the cells of the marks that are added.
#[derive(Default)]
pub(super) struct Room(usize);

impl Room {
    pub(super) fn take(&mut self, cells: usize) -> Result<(), String> {
        self.0 += cells;
        if self.0 > MAX_MARKED {
            Err("expected at most 200,000 cells in all of a puzzle's marks".to_owned())
        } else {
            Ok(())
        }
    }

    /// Adds a mark, or says what is wrong with it.
    pub(super) fn add(
        &mut self,
        puzzle: &mut Sudoku,
        kind: Kind,
        number: Option<i64>,
        cells: Vec<usize>,
    ) -> Result<(), String> {
        self.take(cells.len())?;
        puzzle.marks.push(Mark::new(kind, number, cells, &puzzle.geometry)?);
        Ok(())
    }
}
