//! A board with values filled in, ready to be drawn.

use std::collections::BTreeMap;

use crate::puzzle::parts::HasParts;
use crate::text::printable;
use crate::{Board, Cell, Entry, Place, Puzzle, Role, Ruling};

pub(crate) struct Picture<'a> {
    pub(crate) board: Board,
    /// One for each cell in reading order, blocks included.
    values: Vec<Option<i64>>,
    symbol: Box<dyn Fn(i64) -> String + 'a>,
    pub(crate) is_solved: bool,
    /// During a search, why each cell has its value; otherwise empty.
    roles: Vec<Option<Role>>,
    /// What a terminal shows in some cells in place of their values, and how wide that is.
    pub(crate) faces: BTreeMap<Cell, (String, usize)>,
}

impl<'a> Picture<'a> {
    /// The puzzle with an answer, or with its givens alone.
    pub(crate) fn new(puzzle: &'a impl Puzzle, answer: Option<&[i64]>) -> Self {
        let mut picture = Self::partial(puzzle, answer.into_iter().flatten().copied().map(Some));
        picture.is_solved = answer.is_some();
        picture
    }

    /// The puzzle with entries in some of its open cells, and its givens in the others.
    pub(crate) fn partial(puzzle: &'a impl Puzzle, mut entries: impl Iterator<Item = Option<i64>>) -> Self {
        let board = puzzle.board();
        let value =
            |cell| if board.is_blocked(cell) { None } else { entries.next().flatten().or(board.given(cell)) };
        let values = board.cells().map(value).collect();
        Self {
            board,
            values,
            symbol: Box::new(|value| puzzle.symbol(value)),
            is_solved: false,
            roles: Vec::new(),
            faces: BTreeMap::new(),
        }
    }

    /// A board that the puzzle has drawn itself.
    pub(crate) fn own(puzzle: &'a impl Puzzle, board: Board, is_solved: bool) -> Self {
        Self::bare(board, Box::new(|value| puzzle.symbol(value)), is_solved)
    }

    /// A board with its givens alone.
    pub(crate) fn bare(board: Board, symbol: Box<dyn Fn(i64) -> String + 'a>, is_solved: bool) -> Self {
        let values = board.cells().map(|cell| board.given(cell)).collect();
        Self { board, values, symbol, is_solved, roles: Vec::new(), faces: BTreeMap::new() }
    }

    /// A moment of a search, with an entry or none for each cell, blocks included.
    pub(crate) fn in_progress(
        board: Board,
        entries: Vec<Option<Entry>>,
        symbol: impl Fn(i64) -> String + 'a,
    ) -> Self {
        let (values, roles) =
            entries.into_iter().map(|entry| entry.map(|entry| (entry.value, entry.role)).unzip()).unzip();
        Self { board, values, symbol: Box::new(symbol), is_solved: true, roles, faces: BTreeMap::new() }
    }

    pub(crate) fn role(&self, cell: Cell) -> Option<Role> {
        *self.roles.get(self.board.index(cell))?
    }

    pub(crate) fn value(&self, cell: Cell) -> Option<i64> {
        self.values[self.board.index(cell)]
    }

    pub(crate) fn glyph(&self, value: i64) -> String {
        let glyph = self.board.marks.glyphs.iter().rfind(|(drawn, _)| *drawn == value);
        printable(&glyph.map_or_else(|| (self.symbol)(value), |(_, glyph)| glyph.clone()))
    }

    /// The small text in each cell's corner: its own mark, and the labels of the cages that start there.
    pub(crate) fn corners(&self) -> BTreeMap<Cell, String> {
        let own = self.board.cells().filter_map(|cell| Some((cell, self.board.corner_text(cell)?)));
        let cages =
            self.board.marks.cages.iter().filter_map(|(cells, label)| Some((*cells.first()?, &**label)));
        let mut corners: BTreeMap<Cell, String> = BTreeMap::new();
        for (cell, text) in own.chain(cages).filter(|(_, text)| !text.is_empty()) {
            let corner = corners.entry(cell).or_default();
            *corner += if corner.is_empty() { "" } else { " " };
            *corner += &printable(text);
        }
        corners
    }

    /// The top left and the bottom right of the grid and the text around it.
    pub(crate) fn extent(&self) -> (Place, Place) {
        let far = Place { y: 2 * self.board.rows() as isize, x: 2 * self.board.columns() as isize };
        let places = self.board.marks.texts.iter().map(|(place, _)| place);
        places.fold((Place { y: 0, x: 0 }, far), |(near, far), &Place { y, x }| {
            (Place { y: near.y.min(y), x: near.x.min(x) }, Place { y: far.y.max(y), x: far.x.max(x) })
        })
    }

    /// The cell whose centre is here.
    pub(crate) fn cell_at(&self, y: isize, x: isize) -> Option<Cell> {
        let (row, column) = (y as usize / 2, x as usize / 2);
        let is_inside = y % 2 == 1 && x % 2 == 1 && row < self.board.rows() && column < self.board.columns();
        is_inside.then_some(Cell::new(row, column))
    }

    /// Whether this is the middle of an edge between two regions, or of the grid's outline.
    pub(crate) fn is_border(&self, y: isize, x: isize) -> bool {
        let outside = (self.board.marks.ruling != Ruling::Lines).then_some(0);
        let present = |y, x| self.cell_at(y, x).filter(|&cell| !self.board.is_omitted(cell));
        let region = |y, x| present(y, x).map(|cell| self.board.region(cell)).or(outside);
        region(y - 1, x) != region(y + 1, x)
            || region(y, x - 1) != region(y, x + 1)
            || self.board.marks.bars.contains(&Place { y, x })
    }

    /// Whether a cell is a block that is printed as one.
    pub(crate) fn is_dark(&self, cell: Cell) -> bool {
        self.board.is_blocked(cell) && !self.board.is_omitted(cell) && !self.board.marks.has_white_blocks
    }

    /// Whether this is the centre of a cell that is printed with lines round it.
    pub(crate) fn is_ruled(&self, y: isize, x: isize) -> bool {
        self.cell_at(y, x).is_some_and(|cell| !self.board.is_blocked(cell) || self.is_dark(cell))
    }

    /// The white blocks that open cells shut in on all four sides, and that would pass for open cells.
    pub(crate) fn holes(&self) -> Vec<Cell> {
        let is_shut_in = |&cell: &Cell| {
            let Place { y, x } = cell.into();
            !self.is_ruled(y, x)
                && [(y - 2, x), (y + 2, x), (y, x - 2), (y, x + 2)].iter().all(|&(y, x)| self.is_ruled(y, x))
        };
        self.board.cells().filter(|_| self.board.marks.has_white_blocks).filter(is_shut_in).collect()
    }
}
