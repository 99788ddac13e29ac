//! The limit on a puzzle's marks. A few bytes can name a whole row, so the size of the text is no bound.

use crate::Sudoku;
use crate::rules::common::{Draft, Mark, MarkKind};

/// Twenty marks on each cell of the largest grid.
pub(crate) const MAX_MARKED: usize = 200_000;

/// Counts the cells of the marks that are added.
#[derive(Default)]
pub(crate) struct MarkLimit(usize);

impl MarkLimit {
    pub(crate) fn take(&mut self, cells: usize) -> Result<(), String> {
        self.0 += cells;
        if self.0 > MAX_MARKED {
            Err("expected at most 200,000 cells in all of a puzzle's marks".to_owned())
        } else {
            Ok(())
        }
    }

    /// Adds a mark, or says what is wrong with it.
    pub(crate) fn add(
        &mut self,
        puzzle: &mut Sudoku,
        kind: &'static MarkKind,
        draft: Draft,
    ) -> Result<(), String> {
        self.take(draft.groups.iter().map(Vec::len).sum())?;
        puzzle.marks.push(Mark::new(kind, draft, &puzzle.geometry)?);
        Ok(())
    }
}
