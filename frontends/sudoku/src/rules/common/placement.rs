//! Where marks stand: on an edge, or outside the grid at the end of a row, a column or a diagonal.

use quandary_puzzle::Place;

use super::mark::Mark;
use crate::geometry::Geometry;

/// The steps (down, right) to a cell's later neighbours.
pub(crate) const ORTHOGONAL: &[(usize, isize)] = &[(0, 1), (1, 0)];

fn coordinates(index: usize, geometry: &Geometry) -> (isize, isize) {
    let cell = geometry.cell(index);
    (cell.row() as isize, cell.column() as isize)
}

/// The step (down, right) from each cell to the next, if it is always the same.
fn common_step(mark: &Mark, geometry: &Geometry) -> Option<(isize, isize)> {
    let mut steps = mark.cells.windows(2).map(|pair| {
        let (from, to) = (coordinates(pair[0], geometry), coordinates(pair[1], geometry));
        (to.0 - from.0, to.1 - from.1)
    });
    steps.next().filter(|&first| steps.all(|step| step == first))
}

fn is_orthogonal(mark: &Mark, geometry: &Geometry) -> bool {
    common_step(mark, geometry).is_some_and(|(down, right)| down.abs() + right.abs() == 1)
}

pub(crate) fn on_an_edge(mark: &Mark, geometry: &Geometry) -> Result<(), &'static str> {
    (mark.cells.len() == 2 && is_orthogonal(mark, geometry)).then_some(()).ok_or("two cells side by side")
}

pub(crate) fn along_a_row_or_column(mark: &Mark, geometry: &Geometry) -> Result<(), &'static str> {
    let is_whole = mark.cells.len() == geometry.side() && is_orthogonal(mark, geometry);
    is_whole.then_some(()).ok_or("a whole row or column")
}

pub(crate) fn along_a_diagonal(mark: &Mark, geometry: &Geometry) -> Result<(), &'static str> {
    let (side, first) = (geometry.side(), geometry.cell(mark.cells[0]));
    let falling = side - first.row().abs_diff(first.column());
    let rising = side - (first.row() + first.column()).abs_diff(side - 1);
    let length = match common_step(mark, geometry) {
        Some((1, 1) | (-1, -1)) => falling,
        Some((1, -1) | (-1, 1)) => rising,
        None if mark.cells.len() == 1 => falling.min(rising),
        _ => 0,
    };
    (mark.cells.len() == length).then_some(()).ok_or("a whole diagonal, from edge to edge")
}

/// The edge between a mark's two cells.
pub(crate) fn edge(mark: &Mark, geometry: &Geometry) -> Place {
    Place::between(geometry.cell(mark.cells[0]), geometry.cell(mark.cells[1]))
}

/// For a clue outside the grid: the step (down, right) that leads in from it.
pub(crate) fn inward_step(mark: &Mark, geometry: &Geometry) -> (isize, isize) {
    let (row, column) = coordinates(mark.cells[0], geometry);
    // A diagonal of one cell is in a corner, and cuts it off.
    common_step(mark, geometry).unwrap_or(if (row == 0) == (column == 0) { (1, -1) } else { (1, 1) })
}

/// For a clue outside the grid: its row and column.
pub(crate) fn outside(mark: &Mark, geometry: &Geometry) -> (isize, isize) {
    let ((row, column), (down, right)) = (coordinates(mark.cells[0], geometry), inward_step(mark, geometry));
    (row - down, column - right)
}
