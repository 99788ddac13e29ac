//! The limits on a puzzle's marks. A few bytes can name a whole row or a large table, so the size of the text is no bound.

use super::kind::MarkKind;
use super::mark::{Draft, Mark};
use crate::geometry::Geometry;

/// Twenty marks on each cell of the largest grid.
pub(crate) const MAX_MARKED: usize = 200_000;
/// The rows and terms of all marks' models. So many take about a gigabyte.
const MAX_WORK: usize = 20_000_000;

/// Counts the cells of the marks that are made, and the size of their models.
#[derive(Default)]
pub(crate) struct MarkLimit {
    cells: usize,
    work: usize,
}

impl MarkLimit {
    pub(crate) fn take(&mut self, cells: usize) -> Result<(), String> {
        self.cells += cells;
        if self.cells > MAX_MARKED {
            Err("expected at most 200,000 cells in all of a puzzle's marks".to_owned())
        } else {
            Ok(())
        }
    }

    pub(crate) fn take_work(&mut self, work: usize) -> Result<(), String> {
        self.work = self.work.saturating_add(work);
        if self.work > MAX_WORK {
            Err("expected at most 20 million rows in the tables of a puzzle's marks".to_owned())
        } else {
            Ok(())
        }
    }

    /// A mark, or what is wrong with it.
    pub(crate) fn mark(
        &mut self,
        kind: &'static MarkKind,
        draft: Draft,
        geometry: &Geometry,
    ) -> Result<Mark, String> {
        self.count(Mark::new(kind, draft, geometry)?, geometry)
    }

    pub(crate) fn count(&mut self, mark: Mark, geometry: &Geometry) -> Result<Mark, String> {
        self.take(mark.cells.len())?;
        self.take_work(mark.weight(geometry)).map(|()| mark)
    }
}
