//! Where marks stand: on an edge, or outside the grid at the end of a row, a column or a diagonal.

use quandary_puzzle::{Board, Place, Shape};

use super::mark::Mark;
use crate::geometry::Geometry;

/// The steps (down, right) to a cell's later neighbours.
pub(crate) const ORTHOGONAL: &[(isize, isize)] = &[(0, 1), (1, 0)];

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

/// Whether a straight line runs from one edge of the grid to another.
fn crosses_the_grid(mark: &Mark, geometry: &Geometry) -> bool {
    let ((down, right), first) = (inward_step(mark, geometry), mark.cells[0]);
    let is_from_the_edge = first < geometry.grid_size() && geometry.step(first, (-down, -right)).is_none();
    is_from_the_edge && geometry.ray(first, (down, right)) == mark.cells
}

pub(crate) fn along_a_row_or_column(mark: &Mark, geometry: &Geometry) -> Result<(), &'static str> {
    let is_whole =
        geometry.has_whole_lines() && is_orthogonal(mark, geometry) && crosses_the_grid(mark, geometry);
    is_whole.then_some(()).ok_or("a whole row or column")
}

pub(crate) fn along_a_diagonal(mark: &Mark, geometry: &Geometry) -> Result<(), &'static str> {
    let (down, right) = inward_step(mark, geometry);
    let is_whole = down.abs() == 1 && right.abs() == 1 && crosses_the_grid(mark, geometry);
    is_whole.then_some(()).ok_or("a whole diagonal, from edge to edge")
}

pub(crate) fn with_two_ends(mark: &Mark, _: &Geometry) -> Result<(), &'static str> {
    (mark.cells.len() > 1).then_some(()).ok_or("two ends")
}

/// For a kind that reads the grid's own rows, columns or regions.
pub(crate) fn in_the_grid(mark: &Mark, geometry: &Geometry) -> Result<(), &'static str> {
    mark.cells
        .iter()
        .all(|&index| index < geometry.grid_size())
        .then_some(())
        .ok_or("cells of the grid itself")
}

pub(crate) fn in_equal_groups(mark: &Mark, _: &Geometry) -> Result<(), &'static str> {
    let groups = mark.groups().count();
    mark.groups()
        .all(|cells| cells.len() * groups == mark.cells.len())
        .then_some(())
        .ok_or("groups of the same size")
}

pub(crate) fn has_a_head(mark: &Mark) -> Result<(), &'static str> {
    mark.groups().next().filter(|head| head.len() == 1).map(drop).ok_or("one cell before the first `/`")
}

/// A mark's cells, for a sentence.
pub(crate) fn in_words(mark: &Mark, geometry: &Geometry) -> String {
    let is_all = |cells: &std::ops::Range<usize>| mark.cells.iter().copied().eq(cells.clone());
    match geometry.layers().iter().find(|(_, cells)| is_all(cells)) {
        Some((layer, _)) => format!("the variables {}", layer.name),
        None if is_all(&(0..geometry.grid_size())) => "the grid's cells".to_owned(),
        None => mark.cell_names(geometry),
    }
}

/// Draws each group as a cage, with a sign and the mark's first cell, which tells it from other marks.
pub(crate) fn draw_sets(mark: &Mark, sign: &str, geometry: &Geometry, board: &mut Board) {
    for cells in mark.groups() {
        board.add_cage(
            cells.iter().map(|&index| geometry.cell(index)),
            format!("{sign}{}", geometry.name(mark.cells[0])),
        );
    }
}

/// The four cells round the corner at the bottom right of one, if there are four.
pub(crate) fn square_from(first: usize, geometry: &Geometry) -> Option<Vec<usize>> {
    [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().map(|step| geometry.step(first, step)).collect()
}

/// Writes a clue at the end of its row or column, in a shape that tells its kind.
pub(crate) fn draw_outside(
    mark: &Mark,
    text: String,
    shape: Option<Shape>,
    geometry: &Geometry,
    board: &mut Board,
) {
    let place = write_outside(mark, text, geometry, board);
    shape.into_iter().for_each(|shape| board.add_shape(place, shape));
}

/// Writes a clue at the nearest free place in line with its cells.
pub(crate) fn write_outside(mark: &Mark, text: String, geometry: &Geometry, board: &mut Board) -> Place {
    let ((row, column), (down, right)) = (outside(mark, geometry), inward_step(mark, geometry));
    board.add_outside_clue(Place::at(row, column), (-down, -right), text)
}

/// Draws a shape on each end of a line.
pub(crate) fn draw_ends(mark: &Mark, shape: Shape, geometry: &Geometry, board: &mut Board) {
    [0, mark.cells.len() - 1]
        .into_iter()
        .for_each(|end| board.add_shape(geometry.cell(mark.cells[end]), shape));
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
