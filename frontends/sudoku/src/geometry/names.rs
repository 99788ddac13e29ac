//! The names of cells: `r1c2` in the grid, and `shade.r1c2` or `count.3` among extra variables.

use super::Geometry;

/// Reads a cell's name, such as `r1c2` or `R1C2`, as its row and column from 1.
pub(crate) fn row_and_column(name: &str) -> Option<(usize, usize)> {
    let (row, column) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    Some((row.parse().ok()?, column.parse().ok()?))
}

impl Geometry {
    pub(crate) fn name(&self, index: usize) -> String {
        let Some((layer, cells)) = self.layer_of(index) else { return self.cell(index).to_string() };
        let at = index - cells.start;
        match layer.width {
            Some(width) => format!("{}.r{}c{}", layer.name, at / width + 1, at % width + 1),
            None => format!("{}.{}", layer.name, at + 1),
        }
    }

    /// The index of the cell of this name, or what was expected.
    pub(crate) fn named(&self, name: &str) -> Result<usize, String> {
        let from_0 = |name| {
            row_and_column(name).and_then(|(row, column)| row.checked_sub(1).zip(column.checked_sub(1)))
        };
        let Some((prefix, own)) = name.split_once('.').filter(|_| !self.layers().is_empty()) else {
            let index = from_0(name).and_then(|(row, column)| self.in_grid(row, column));
            let (height, width) = (self.height(), self.side());
            return index
                .ok_or_else(|| format!("expected a cell from r1c1 to r{height}c{width}, found `{name}`"));
        };
        let Some((layer, cells)) =
            self.layers().iter().find(|(layer, _)| layer.name.eq_ignore_ascii_case(prefix))
        else {
            return Err(format!("expected a name that `variables` has given, found `{prefix}`"));
        };
        let in_rows = from_0(own).zip(layer.width).filter(|&((_, column), width)| column < width);
        let at = match in_rows {
            Some(((row, column), width)) => Some(row.saturating_mul(width).saturating_add(column)),
            None => own.parse::<usize>().ok().and_then(|number| number.checked_sub(1)),
        };
        at.and_then(|at| cells.clone().nth(at)).ok_or_else(|| {
            format!(
                "expected a variable from {} to {}, found `{name}`",
                self.name(cells.start),
                self.name(cells.end - 1)
            )
        })
    }
}
