//! The shape of a grid, and the rows, columns and regions that must each hold every value once.
//!
//! Throughout the crate, a cell's **index** is its place among the open cells, in reading order.

use std::sync::Arc;

use quandary_puzzle::Cell;

pub(crate) const MIN_SIDE: usize = 4;
pub(crate) const MAX_SIDE: usize = 100;
/// The fewest cells of a puzzle.
pub(crate) const SHORTEST_GRID: usize = MIN_SIDE * MIN_SIDE;
pub(crate) const BLOCKED_SIDE: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Geometry {
    /// Boxes that are one cell tall or wide make a Latin square.
    Boxes { height: usize, width: usize },
    /// Each cell's region, numbered in the order of their first cells.
    Jigsaw(Arc<[Option<u8>]>),
    /// The 12×12 grid of 1-9, with the stack whose 3×3 box is blocked in each band.
    Blocked([usize; 4]),
}

/// Refuses a side that is out of bounds.
pub(crate) fn check_side(side: usize) -> Result<(), String> {
    match side {
        ..MIN_SIDE => Err(format!("expected a side of at least {MIN_SIDE} cells, found {side}")),
        MIN_SIDE..=MAX_SIDE => Ok(()),
        _ => Err(format!("expected a side of at most {MAX_SIDE} cells, found {side}")),
    }
}

/// Cells that all differ, by index.
pub(crate) struct Group {
    pub(crate) label: String,
    pub(crate) cells: Vec<usize>,
}

impl Geometry {
    /// The usual boxes for a side: as square as can be, and wider than tall. A prime side has none.
    pub(crate) fn usual(side: usize) -> Option<Self> {
        let height = (2..=side.isqrt()).rfind(|&height| side.is_multiple_of(height))?;
        Some(Self::Boxes { height, width: side / height })
    }

    pub(crate) fn latin(side: usize) -> Self {
        Self::Boxes { height: 1, width: side }
    }

    /// Reads the value of `--box`.
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let numbers = text.split_once(['x', 'X', '×']).map(|(h, w)| (h.parse::<usize>(), w.parse::<usize>()));
        let Some((Ok(height), Ok(width))) = numbers else {
            return Err("expected a box's height and width, such as 2x3".to_owned());
        };
        if !(MIN_SIDE..=MAX_SIDE).contains(&height.saturating_mul(width)) {
            return Err(format!("expected a box of {MIN_SIDE} to {MAX_SIDE} cells"));
        }
        Ok(Self::Boxes { height, width })
    }

    /// The grid whose cells are in the regions of these names. The error has a cell of a region that
    /// has the wrong size.
    pub(crate) fn of_regions<T: PartialEq>(names: &[Option<T>]) -> Result<Self, (usize, String)> {
        let side = names.len().isqrt();
        let (mut known, mut regions) = (Vec::new(), Vec::new());
        for (index, name) in names.iter().enumerate() {
            if name.is_some() && !known.contains(&name) {
                let size = names.iter().filter(|&other| other == name).count();
                if size != side {
                    let first = Cell::new(index / side, index % side);
                    return Err((
                        index,
                        format!("expected {side} cells in the region of {first}, found {size}"),
                    ));
                }
                known.push(name);
            }
            regions.push(known.iter().position(|&other| other == name).map(|region| region as u8));
        }
        let mut boxes = (1..side)
            .filter(|&height| side.is_multiple_of(height))
            .map(|height| Self::Boxes { height, width: side / height });
        let is_same = |boxes: &Self| {
            (0..names.len()).all(|index| boxes.region(boxes.cell(index)) == regions[index].map(usize::from))
        };
        Ok(match boxes.find(is_same) {
            Some(boxes) => boxes,
            None if known.is_empty() => Self::latin(side),
            None => Self::Jigsaw(regions.into()),
        })
    }

    /// The blocked grid that has exactly these of its 144 cells blocked, if there is one.
    pub(crate) fn of_blocks(is_blocked: &[bool]) -> Option<Self> {
        let stack = |band: usize| (0..4).find(|stack| is_blocked.get(band * 36 + stack * 3) == Some(&true));
        let stacks = [stack(0)?, stack(1)?, stack(2)?, stack(3)?];
        let geometry = Self::Blocked(stacks);
        let matches = geometry.places().map(|index| index.is_none()).eq(is_blocked.iter().copied());
        (matches && (0..4).all(|stack| stacks.contains(&stack))).then_some(geometry)
    }

    /// The number of cells in a row, blocked ones included.
    pub(crate) fn side(&self) -> usize {
        match self {
            Self::Boxes { height, width } => height * width,
            Self::Jigsaw(regions) => regions.len().isqrt(),
            Self::Blocked(_) => BLOCKED_SIDE,
        }
    }

    /// The greatest value, which is the number of open cells in a row.
    pub(crate) fn values(&self) -> usize {
        if self.is_blocked() { 9 } else { self.side() }
    }

    /// The number of open cells.
    pub(crate) fn size(&self) -> usize {
        self.side() * self.values()
    }

    pub(crate) fn is_blocked(&self) -> bool {
        matches!(self, Self::Blocked(_))
    }

    pub(crate) fn cell(&self, index: usize) -> Cell {
        let (row, column) = (index / self.values(), index % self.values());
        let is_past_block = matches!(self, Self::Blocked(stacks) if column >= stacks[row / 3] * 3);
        Cell::new(row, if is_past_block { column + 3 } else { column })
    }

    /// The index of the cell at a place, unless that is blocked or off the grid.
    pub(crate) fn index(&self, row: usize, column: usize) -> Option<usize> {
        if row.max(column) >= self.side() {
            return None;
        }
        match self {
            Self::Blocked(stacks) if column / 3 == stacks[row / 3] => None,
            Self::Blocked(stacks) if column / 3 > stacks[row / 3] => Some(row * 9 + column - 3),
            _ => Some(row * self.values() + column),
        }
    }

    /// The [`index`](Self::index) of every place, in reading order.
    pub(crate) fn places(&self) -> impl Iterator<Item = Option<usize>> {
        let side = self.side();
        (0..side * side).map(move |place| self.index(place / side, place % side))
    }

    /// The number of a cell's box or region, from 0 in reading order.
    pub(crate) fn region(&self, cell: Cell) -> Option<usize> {
        match self {
            Self::Boxes { height, width } => Some(cell.row() / height * height + cell.column() / width),
            Self::Jigsaw(regions) => regions[cell.row() * self.side() + cell.column()].map(usize::from),
            Self::Blocked(_) => Some(cell.row() / 3 * 4 + cell.column() / 3),
        }
    }

    pub(crate) fn is_latin(&self) -> bool {
        matches!(self, Self::Boxes { height: 1, .. } | Self::Boxes { width: 1, .. })
    }

    pub(crate) fn rows(&self) -> Vec<Group> {
        self.grouped("row", |cell| Some(cell.row()))
    }

    pub(crate) fn columns(&self) -> Vec<Group> {
        self.grouped("column", |cell| Some(cell.column()))
    }

    /// The boxes or regions. A Latin square has none.
    pub(crate) fn regions(&self) -> Vec<Group> {
        let name = if matches!(self, Self::Jigsaw(_)) { "region" } else { "box" };
        self.grouped(name, |cell| self.region(cell).filter(|_| !self.is_latin()))
    }

    /// The open cells, in the groups that `number` puts them in.
    pub(crate) fn grouped(&self, name: &str, number: impl Fn(Cell) -> Option<usize>) -> Vec<Group> {
        let mut groups: Vec<Group> = Vec::new();
        for index in 0..self.size() {
            let Some(number) = number(self.cell(index)) else { continue };
            while groups.len() <= number {
                groups.push(Group { label: format!("{name} {}", groups.len() + 1), cells: Vec::new() });
            }
            groups[number].cells.push(index);
        }
        groups.retain(|group| !group.cells.is_empty());
        groups
    }

    /// Each pair of cells that is one of these steps (down, right) apart.
    pub(crate) fn pairs(&self, steps: &[(usize, isize)]) -> Vec<[usize; 2]> {
        let from = |index: usize| {
            let cell = self.cell(index);
            steps.iter().filter_map(move |&(down, right)| {
                Some([index, self.index(cell.row() + down, cell.column().checked_add_signed(right)?)?])
            })
        };
        (0..self.size()).flat_map(from).collect()
    }

    /// As in "2×3 boxes".
    pub(crate) fn describe(&self) -> String {
        match self {
            Self::Boxes { height, width } => format!("{height}×{width} boxes"),
            Self::Jigsaw(_) => "jigsaw regions".to_owned(),
            Self::Blocked(_) => "blocked boxes".to_owned(),
        }
    }
}
