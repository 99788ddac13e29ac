//! The shape of a grid.
//!
//! Throughout the crate, a cell's **index** is its place among the open cells, in reading order. A **value** runs
//! from 1, and a **digit** is the number that rules see: one less, where the digits start at 0.

mod groups;
mod layout;
mod names;

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use quandary_puzzle::Cell;

pub(crate) use groups::Group;
use layout::Layout;
pub(crate) use layout::{Layer, Plan, REGION_LAYER, Regions, Subgrids};
pub(crate) use names::row_and_column;

pub(crate) const MIN_SIDE: usize = 4;
pub(crate) const MAX_SIDE: usize = 100;
/// The fewest cells of a puzzle.
pub(crate) const SHORTEST_GRID: usize = MIN_SIDE * MIN_SIDE;
pub(crate) const BLOCKED_SIDE: usize = 12;
/// The steps (down, right) to the cells that share an edge with one, in reading order.
pub(crate) const SIDES: [(isize, isize); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Geometry {
    /// Boxes that are one cell tall or wide make a Latin square.
    Boxes { height: usize, width: usize },
    /// Each cell's region, numbered in the order of their first cells.
    Jigsaw(Arc<[Option<u8>]>),
    /// The 12×12 grid of 1-9, with the stack whose 3×3 box is blocked in each band.
    Blocked([usize; 4]),
    /// Any grid that is none of those.
    Free(Arc<Layout>),
}

/// Refuses a side that is out of bounds.
pub(crate) fn check_side(side: usize) -> Result<(), String> {
    match side {
        ..MIN_SIDE => Err(format!("expected a side of at least {MIN_SIDE} cells, found {side}")),
        MIN_SIDE..=MAX_SIDE => Ok(()),
        _ => Err(format!("expected a side of at most {MAX_SIDE} cells, found {side}")),
    }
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

    /// The grid of a plan, or what is wrong with that.
    pub(crate) fn of_plan(plan: Plan) -> Result<Self, String> {
        let layout = Layout::new(plan)?;
        let (plan, side) = (&layout.plan, layout.plan.width);
        let is_square =
            side >= MIN_SIDE && *plan == Plan { regions: plan.regions.clone(), ..Plan::new(side, side) };
        let usual = match &plan.regions {
            _ if !is_square => None,
            Regions::None => Some(Self::latin(side)),
            &Regions::Boxes { height, width } if height * width == side => {
                Some(Self::Boxes { height, width })
            }
            Regions::Map(regions) => Self::of_regions(regions).ok(),
            _ => None,
        };
        Ok(usual.unwrap_or_else(|| Self::Free(Arc::new(layout))))
    }

    /// Its plan. Blocked boxes have none.
    pub(crate) fn plan(&self) -> Option<Plan> {
        let regions = match *self {
            Self::Free(ref layout) => return Some(layout.plan.clone()),
            Self::Blocked(_) => return None,
            _ if self.is_latin() => Regions::None,
            Self::Boxes { height, width } => Regions::Boxes { height, width },
            Self::Jigsaw(ref regions) => Regions::Map(regions.to_vec()),
        };
        Some(Plan { regions, ..Plan::new(self.side(), self.side()) })
    }

    /// The number of cells in a row of the grid, blocked ones included.
    pub(crate) fn side(&self) -> usize {
        match self {
            Self::Boxes { height, width } => height * width,
            Self::Jigsaw(regions) => regions.len().isqrt(),
            Self::Blocked(_) => BLOCKED_SIDE,
            Self::Free(layout) => layout.plan.width,
        }
    }

    /// The number of the grid's rows.
    pub(crate) fn height(&self) -> usize {
        if let Self::Free(layout) = self { layout.plan.height } else { self.side() }
    }

    /// The rows and columns of the grid and the extra variables together.
    pub(crate) fn extent(&self) -> (usize, usize) {
        match self {
            Self::Free(layout) => (layout.indices.len(), layout.indices[0].len()),
            _ => (self.side(), self.side()),
        }
    }

    /// The height and the width of a box.
    pub(crate) fn box_shape(&self) -> Option<(usize, usize)> {
        match *self {
            Self::Boxes { height, width } => Some((height, width)),
            Self::Blocked(_) => Some((3, 3)),
            Self::Free(ref layout) => match layout.plan.regions {
                Regions::Boxes { height, width } => Some((height, width)),
                _ => None,
            },
            Self::Jigsaw(_) => None,
        }
    }

    /// The greatest value.
    pub(crate) fn values(&self) -> usize {
        match self {
            Self::Blocked(_) => 9,
            Self::Free(layout) => layout.plan.values(),
            _ => self.side(),
        }
    }

    pub(crate) fn digits(&self) -> RangeInclusive<i64> {
        if let Self::Free(layout) = self { layout.plan.digits.clone() } else { 1..=self.values() as i64 }
    }

    /// What is added to a value to give its digit.
    pub(crate) fn digit_offset(&self) -> i64 {
        self.digits().start() - 1
    }

    /// The digits that a cell or a variable can have.
    pub(crate) fn digits_of(&self, index: usize) -> RangeInclusive<i64> {
        self.layer_of(index).map_or_else(|| self.digits(), |(layer, _)| layer.digits.clone())
    }

    /// The number of open cells, extra variables included.
    pub(crate) fn size(&self) -> usize {
        if let Self::Free(layout) = self { layout.cells.len() } else { self.side() * self.values() }
    }

    /// The number of the grid's own open cells, which come first.
    pub(crate) fn grid_size(&self) -> usize {
        self.layers().first().map_or_else(|| self.size(), |(_, cells)| cells.start)
    }

    /// The extra variables, and their indices.
    pub(crate) fn layers(&self) -> &[(Layer, Range<usize>)] {
        if let Self::Free(layout) = self { &layout.layers } else { &[] }
    }

    pub(crate) fn layer_of(&self, index: usize) -> Option<&(Layer, Range<usize>)> {
        self.layers().iter().find(|(_, cells)| cells.contains(&index))
    }

    pub(crate) fn is_blocked(&self) -> bool {
        matches!(self, Self::Blocked(_))
    }

    pub(crate) fn is_free(&self) -> bool {
        matches!(self, Self::Free(_))
    }

    /// Where a cell is on the board.
    pub(crate) fn cell(&self, index: usize) -> Cell {
        if let Self::Free(layout) = self {
            return layout.cells[index];
        }
        let (row, column) = (index / self.values(), index % self.values());
        let is_past_block = matches!(self, Self::Blocked(stacks) if column >= stacks[row / 3] * 3);
        Cell::new(row, if is_past_block { column + 3 } else { column })
    }

    /// The index of the cell at a place, unless that is blocked or off the board.
    pub(crate) fn index(&self, row: usize, column: usize) -> Option<usize> {
        match self {
            Self::Free(layout) => *layout.indices.get(row)?.get(column)?,
            _ if row.max(column) >= self.side() => None,
            Self::Blocked(stacks) if column / 3 == stacks[row / 3] => None,
            Self::Blocked(stacks) if column / 3 > stacks[row / 3] => Some(row * 9 + column - 3),
            _ => Some(row * self.values() + column),
        }
    }

    /// The same, for the grid's own cells.
    pub(crate) fn in_grid(&self, row: usize, column: usize) -> Option<usize> {
        self.index(row, column).filter(|_| row < self.height())
    }

    /// The cell that is so far down and right of another, in the grid or among the same variables.
    pub(crate) fn step(&self, index: usize, (down, right): (isize, isize)) -> Option<usize> {
        let cell = self.cell(index);
        let other =
            self.index(cell.row().checked_add_signed(down)?, cell.column().checked_add_signed(right)?)?;
        (self.layer_of(index) == self.layer_of(other)).then_some(other)
    }

    /// The cells from this one on, by one step again and again.
    pub(crate) fn ray(&self, first: usize, step: (isize, isize)) -> Vec<usize> {
        std::iter::successors(Some(first), |&index| self.step(index, step).filter(|&next| next != index))
            .collect()
    }

    /// The cells that share an edge with one.
    pub(crate) fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> {
        SIDES.into_iter().filter_map(move |step| self.step(index, step))
    }

    /// The [`index`](Self::index) of every place of the grid, in reading order.
    pub(crate) fn places(&self) -> impl Iterator<Item = Option<usize>> {
        let side = self.side();
        (0..self.height()).flat_map(move |row| (0..side).map(move |column| self.index(row, column)))
    }

    /// Each pair of the grid's cells that is one of these steps (down, right) apart.
    pub(crate) fn pairs(&self, steps: &[(isize, isize)]) -> Vec<[usize; 2]> {
        let from =
            |index: usize| steps.iter().filter_map(move |&step| Some([index, self.step(index, step)?]));
        (0..self.grid_size()).flat_map(from).collect()
    }

    /// As in "2×3 boxes".
    pub(crate) fn describe(&self) -> String {
        match self {
            Self::Boxes { height, width } => format!("{height}×{width} boxes"),
            Self::Jigsaw(_) => "jigsaw regions".to_owned(),
            Self::Blocked(_) => "blocked boxes".to_owned(),
            Self::Free(layout) if !layout.plan.layers.is_empty() => "extra variables".to_owned(),
            Self::Free(_) if self.unknown_regions().is_some() => "unknown regions".to_owned(),
            Self::Free(layout) => {
                let Plan { height, width, digits, .. } = &layout.plan;
                format!("{height}×{width} layout of {} to {}", digits.start(), digits.end())
            }
        }
    }
}
