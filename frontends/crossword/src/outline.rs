//! Which cells of a grid are open, where its bars are, and the slots that follow from that.

use std::collections::BTreeSet;

use bitvec::bitvec;
use bitvec::vec::BitVec;
use quandary_puzzle::Cell;

use crate::{Direction, Slot};

pub(crate) const DIRECTIONS: [Direction; 2] = [Direction::Across, Direction::Down];

/// The cells that have a bar after them, in each direction.
pub(crate) type Bars = BTreeSet<(Cell, Direction)>;

/// The cell after this one.
pub(crate) fn next(cell: Cell, direction: Direction) -> Cell {
    match direction {
        Direction::Across => Cell::new(cell.row(), cell.column() + 1),
        Direction::Down => Cell::new(cell.row() + 1, cell.column()),
    }
}

/// A grid's open cells, in reading order, and its bars.
#[derive(Clone, Debug)]
pub(crate) struct Outline {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) open: BitVec,
    pub(crate) bars: Bars,
}

impl Outline {
    pub(crate) fn new(rows: usize, columns: usize, open: BitVec) -> Self {
        Self { rows, columns, open, bars: Bars::new() }
    }

    /// Puts a bar wherever two open cells touch but are not in one of these slots.
    pub(crate) fn barred_for(mut self, slots: &[Slot]) -> Self {
        let mut is_joined = bitvec![0; 2 * self.open.len()];
        let edge =
            |cell: Cell, direction| 2 * (cell.row() * self.columns + cell.column()) + direction as usize;
        for slot in slots {
            slot.cells()
                .take(slot.length() - 1)
                .for_each(|cell| is_joined.set(edge(cell, slot.direction()), true));
        }
        let edges = self.open_cells().flat_map(|cell| DIRECTIONS.map(|direction| (cell, direction)));
        self.bars = edges
            .filter(|&(cell, way)| self.is_open(next(cell, way)) && !is_joined[edge(cell, way)])
            .collect();
        self
    }

    pub(crate) fn is_open(&self, cell: Cell) -> bool {
        cell.row() < self.rows
            && cell.column() < self.columns
            && self.open[cell.row() * self.columns + cell.column()]
    }

    pub(crate) fn open_cells(&self) -> impl Iterator<Item = Cell> {
        self.open.iter_ones().map(|index| Cell::new(index / self.columns, index % self.columns))
    }

    /// Whether a word that has this cell goes on to the next.
    fn goes_on(&self, cell: Cell, direction: Direction) -> bool {
        self.is_open(cell) && self.is_open(next(cell, direction)) && !self.bars.contains(&(cell, direction))
    }

    /// The run of open cells, however short, that starts at a cell.
    pub(crate) fn run_from(&self, start: Cell, direction: Direction) -> Option<Slot> {
        let before = match direction {
            Direction::Across => Cell::new(start.row(), start.column().wrapping_sub(1)),
            Direction::Down => Cell::new(start.row().wrapping_sub(1), start.column()),
        };
        let cells = std::iter::successors(Some(start), |&cell| {
            self.goes_on(cell, direction).then(|| next(cell, direction))
        });
        (self.is_open(start) && !self.goes_on(before, direction))
            .then(|| Slot::new(start, direction, cells.count()))
    }

    /// All runs, in reading order.
    pub(crate) fn runs(&self) -> impl Iterator<Item = Slot> {
        self.open_cells()
            .flat_map(|cell| DIRECTIONS.map(|direction| self.run_from(cell, direction)))
            .flatten()
    }

    /// The runs of two or more cells.
    pub(crate) fn slots(&self) -> Vec<Slot> {
        self.runs().filter(|run| run.length() > 1).collect()
    }

    /// The cell that half a turn takes this one to.
    pub(crate) fn opposite(&self, cell: Cell) -> Cell {
        Cell::new(self.rows - 1 - cell.row(), self.columns - 1 - cell.column())
    }

    /// How many pieces the open cells make, where words join them.
    pub(crate) fn pieces(&self) -> usize {
        let (mut unseen, mut pieces) = (self.open.clone(), 0);
        for start in self.open.iter_ones() {
            pieces += usize::from(unseen[start]);
            let mut waiting = vec![start];
            while let Some(at) = waiting.pop() {
                if unseen.replace(at, false) {
                    let cell = |at: usize| Cell::new(at / self.columns, at % self.columns);
                    for (step, direction) in [1, self.columns].into_iter().zip(DIRECTIONS) {
                        waiting.extend(self.goes_on(cell(at), direction).then_some(at + step));
                        waiting.extend(
                            at.checked_sub(step).filter(|&before| self.goes_on(cell(before), direction)),
                        );
                    }
                }
            }
        }
        pieces
    }
}
