//! The description of a grid that shared code draws.

pub(crate) mod axis;
pub(crate) mod clue;
mod drawing;
mod marks;

use std::fmt;

use bitvec::vec::BitVec;
pub use drawing::{Drawing, Gantt, Graph, Vertex};
pub use marks::{Ink, Place, Ruling, Shape};

/// A place on a [`Board`], counted from 0 at the top left. It displays as `r1c1`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: usize,
    column: usize,
}

impl Cell {
    /// The cell in this row and column.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The row, from 0 at the top.
    pub const fn row(self) -> usize {
        self.row
    }

    /// The column, from 0 at the left.
    pub const fn column(self) -> usize {
        self.column
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row + 1, self.column + 1)
    }
}

/// A rectangle of cells, each open or blocked, with givens, regions and marks.
///
/// Every method that takes a cell panics if it is off the board.
///
/// ```
/// use quandary_puzzle::{Board, Cell};
///
/// let mut board = Board::new(2, 3);
/// board.block(Cell::new(0, 0));
/// board.give(Cell::new(1, 2), 7);
/// assert_eq!(board.open_cells().count(), 5);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rows: usize,
    columns: usize,
    blocked: BitVec,
    omitted: BitVec,
    givens: Vec<Option<i64>>,
    regions: Vec<usize>,
    corners: indexmap::IndexMap<Cell, String>,
    /// One for each cell, or none.
    names: Vec<String>,
    pub(crate) marks: marks::Marks,
}

impl Board {
    /// A board of open, empty cells, all in region 0.
    pub fn new(rows: usize, columns: usize) -> Self {
        let size = rows * columns;
        Self {
            rows,
            columns,
            blocked: BitVec::repeat(false, size),
            omitted: BitVec::repeat(false, size),
            givens: vec![None; size],
            regions: vec![0; size],
            corners: indexmap::IndexMap::new(),
            names: Vec::new(),
            marks: marks::Marks::default(),
        }
    }

    /// A board for a problem that is no grid: one column, with a cell for each of these variables.
    pub fn of_variables(names: impl IntoIterator<Item = String>) -> Self {
        let names = Vec::from_iter(names);
        let board = Self::new(names.len(), 1);
        Self { names, ..board }
    }

    /// What a search's steps call a cell: its variable's name, or else its place, such as `r1c3`.
    pub fn name(&self, cell: Cell) -> String {
        self.names.get(self.index(cell)).cloned().unwrap_or_else(|| cell.to_string())
    }

    /// Whether it is a [list of variables](Self::of_variables).
    pub fn has_names(&self) -> bool {
        !self.names.is_empty()
    }

    /// Makes a cell a block, which has no value in an answer.
    pub fn block(&mut self, cell: Cell) {
        let index = self.index(cell);
        self.blocked.set(index, true);
    }

    /// Makes a cell a block that is no part of the grid, and is not drawn.
    pub fn omit(&mut self, cell: Cell) {
        let index = self.index(cell);
        self.blocked.set(index, true);
        self.omitted.set(index, true);
    }

    pub(crate) fn is_omitted(&self, cell: Cell) -> bool {
        self.omitted[self.index(cell)]
    }

    /// Gives a cell its value.
    pub fn give(&mut self, cell: Cell, value: i64) {
        let index = self.index(cell);
        self.givens[index] = Some(value);
    }

    /// Puts a cell in a region, such as a box or a cage. Borders are drawn between regions.
    pub fn set_region(&mut self, cell: Cell, region: usize) {
        let index = self.index(cell);
        self.regions[index] = region;
    }

    /// Writes a small text in a cell's corner, such as a cage's sum or a slot's number.
    pub fn set_corner_text(&mut self, cell: Cell, text: impl Into<String>) {
        self.index(cell);
        self.corners.insert(cell, text.into());
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// All cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |row| (0..columns).map(move |column| Cell::new(row, column)))
    }

    /// The cells that are not blocked, in reading order: the order of an answer's values.
    pub fn open_cells(&self) -> impl Iterator<Item = Cell> {
        self.cells().filter(|&cell| !self.is_blocked(cell))
    }

    /// Whether a cell is a block.
    pub fn is_blocked(&self, cell: Cell) -> bool {
        self.blocked[self.index(cell)]
    }

    /// A cell's given value.
    pub fn given(&self, cell: Cell) -> Option<i64> {
        self.givens[self.index(cell)]
    }

    /// A cell's region.
    pub fn region(&self, cell: Cell) -> usize {
        self.regions[self.index(cell)]
    }

    /// The text in a cell's corner.
    pub fn corner_text(&self, cell: Cell) -> Option<&str> {
        self.index(cell);
        self.corners.get(&cell).map(String::as_str)
    }

    pub(crate) fn index(&self, cell: Cell) -> usize {
        assert!(cell.row < self.rows && cell.column < self.columns, "{cell} is off the board");
        cell.row * self.columns + cell.column
    }

    /// Appends an answer's symbols, with these texts for a block, between cells and between rows.
    pub(crate) fn write_rows(
        &self,
        answer: &[i64],
        symbol: impl Fn(i64) -> String,
        [block, gap, between]: [&str; 3],
        out: &mut String,
    ) {
        let mut values = answer.iter();
        for cell in self.cells() {
            match (cell.row, cell.column) {
                (0, 0) => {}
                (_, 0) => out.push_str(between),
                _ => out.push_str(gap),
            }
            if self.is_blocked(cell) {
                out.push_str(block);
            } else if let Some(&value) = values.next() {
                out.push_str(&symbol(value));
            }
        }
    }
}
