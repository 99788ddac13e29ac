//! Any other grid: an oblong one, overlapping ones, one with spare digits or unknown regions, or with extra variables.
//!
//! Extra variables are cells too. Each layer of them lies under the grid, after an empty row, so that hints, candidates
//! and answers treat them as they do any cell.

use std::ops::{Range, RangeInclusive};

use quandary_puzzle::Cell;

use super::MAX_SIDE;

/// The layer that numbers each cell's region, where the solver must find them.
pub(crate) const REGION_LAYER: &str = "region";
/// The model of unknown regions has a variable for each two cells that could share one.
const MOST_CELLS_OF_UNKNOWN_REGIONS: usize = 256;
const MOST_PLACES: usize = 2 * MAX_SIDE * MAX_SIDE;

/// A grid, as a file states it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    pub(crate) height: usize,
    pub(crate) width: usize,
    /// They start at 0 or 1.
    pub(crate) digits: RangeInclusive<i64>,
    pub(crate) subgrids: Subgrids,
    pub(crate) regions: Regions,
    pub(crate) layers: Vec<Layer>,
}

/// The parts of a grid in whose rows and columns no digit repeats.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Subgrids {
    Whole,
    None,
    /// The top left corners of squares as large as there are digits. A cell in none of them is left out.
    At(Vec<Cell>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Regions {
    None,
    Boxes {
        height: usize,
        width: usize,
    },
    /// Each place's region, numbered in the order of their first cells.
    Map(Vec<Option<u8>>),
    /// Connected ones of this size, which the solver must find.
    Unknown(usize),
}

/// Extra variables, in rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layer {
    /// In small letters.
    pub(crate) name: String,
    pub(crate) count: usize,
    /// Without this they are known by their numbers, and laid out as wide as the grid.
    pub(crate) width: Option<usize>,
    pub(crate) digits: RangeInclusive<i64>,
}

/// A plan that has been checked, and its cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub(crate) plan: Plan,
    /// That of the regions, if they are unknown, and then the plan's. Each has the indices of its cells.
    pub(super) layers: Vec<(Layer, Range<usize>)>,
    pub(super) cells: Vec<Cell>,
    /// For each place of the board, in rows.
    pub(super) indices: Vec<Vec<Option<usize>>>,
}

impl Plan {
    /// With as many digits as the longer side has cells, and no regions.
    pub(crate) fn new(height: usize, width: usize) -> Self {
        let digits = 1..=height.max(width) as i64;
        Self { height, width, digits, subgrids: Subgrids::Whole, regions: Regions::None, layers: Vec::new() }
    }

    /// Five 9×9 grids, of which the middle one shares a box with each of the others.
    pub(crate) fn samurai() -> Self {
        let corners =
            [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)].map(|(row, column)| Cell::new(row, column));
        let (subgrids, regions) = (Subgrids::At(corners.into()), Regions::Boxes { height: 3, width: 3 });
        Self { digits: 1..=9, subgrids, regions, ..Self::new(21, 21) }
    }

    pub(crate) fn values(&self) -> usize {
        self.digits.clone().count()
    }

    /// The squarest boxes of this size that tile the grid, wider than tall if they can be.
    pub(crate) fn boxes_of(&self, size: usize) -> Regions {
        let shorter_sides = (2..=size.isqrt()).rev().filter(|&side| size.is_multiple_of(side));
        let mut shapes = shorter_sides.flat_map(|side| [(side, size / side), (size / side, side)]);
        let tiles = |&(height, width): &(usize, usize)| self.is_tiled_by(height, width);
        shapes.find(tiles).map_or(Regions::None, |(height, width)| Regions::Boxes { height, width })
    }

    fn is_tiled_by(&self, height: usize, width: usize) -> bool {
        let fits = |(rows, columns): (Range<usize>, Range<usize>)| {
            [(rows.start, height), (rows.end, height), (columns.start, width), (columns.end, width)]
                .iter()
                .all(|&(line, side)| line.is_multiple_of(side))
        };
        self.rectangles().into_iter().chain([(0..self.height, 0..self.width)]).all(fits)
    }

    /// The rows and the columns of each subgrid.
    pub(super) fn rectangles(&self) -> Vec<(Range<usize>, Range<usize>)> {
        let from = |first: usize| first..first + self.values();
        match &self.subgrids {
            Subgrids::Whole => vec![(0..self.height, 0..self.width)],
            Subgrids::None => Vec::new(),
            Subgrids::At(corners) => corners.iter().map(|at| (from(at.row()), from(at.column()))).collect(),
        }
    }

    /// Says what is wrong with it, if anything.
    fn check(&self) -> Result<(), String> {
        let (values, longer, places) = (self.values(), self.height.max(self.width), self.height * self.width);
        let region_size = match &self.regions {
            Regions::None => 0,
            Regions::Boxes { height, width } => height * width,
            Regions::Unknown(size) => *size,
            Regions::Map(map) => {
                let sizes = map.iter().flatten().fold([0; 256], |mut sizes, &region| {
                    sizes[usize::from(region)] += 1;
                    sizes
                });
                sizes.into_iter().max().unwrap_or(0)
            }
        };
        let is_outside = |(rows, columns): &(Range<usize>, Range<usize>)| {
            rows.end > self.height || columns.end > self.width
        };
        let expected = match &self.regions {
            _ if self.subgrids == Subgrids::Whole && values < longer => {
                format!("at least {longer} digits for a row or column of {longer} cells, found {values}")
            }
            _ if self.rectangles().iter().any(is_outside) => {
                format!("each subgrid of {values}×{values} cells inside the grid")
            }
            _ if region_size > values => {
                format!("at most {values} cells in a box or region, found {region_size}")
            }
            &Regions::Boxes { height, width } if !self.is_tiled_by(height, width) => {
                format!("boxes that tile the grid, found {height}×{width}")
            }
            Regions::Map(map) if map.len() != places => {
                format!("a region for each of {places} cells, found {}", map.len())
            }
            Regions::Unknown(_)
                if places > MOST_CELLS_OF_UNKNOWN_REGIONS || matches!(self.subgrids, Subgrids::At(_)) =>
            {
                format!("one grid of at most {MOST_CELLS_OF_UNKNOWN_REGIONS} cells for unknown regions")
            }
            &Regions::Unknown(size) if size < 2 || !places.is_multiple_of(size) || places / size > values => {
                format!(
                    "a size of region that cuts {places} cells into at most {values} regions, found {size}"
                )
            }
            _ => return self.check_layers(),
        };
        Err(format!("expected {expected}"))
    }

    fn check_layers(&self) -> Result<(), String> {
        for (place, Layer { name, count, width, digits }) in self.layers.iter().enumerate() {
            let (least, greatest) = (self.digits.start(), self.digits.end());
            let expected = match () {
                _ if name.is_empty()
                    || name == REGION_LAYER
                    || !name.bytes().all(|byte| byte.is_ascii_lowercase()) =>
                {
                    format!("a name of letters, other than `{REGION_LAYER}`")
                }
                _ if place >= MAX_SIDE || self.layers[..place].iter().any(|other| other.name == *name) => {
                    format!("at most {MAX_SIDE} names, each once")
                }
                _ if !(1..=MOST_PLACES).contains(count) || width.is_some_and(|width| width > MAX_SIDE) => {
                    format!("1 to {MOST_PLACES} variables, in rows of at most {MAX_SIDE}")
                }
                _ if digits.is_empty() || digits.start() < least || digits.end() > greatest => {
                    format!("values among the grid's digits, {least} to {greatest}")
                }
                _ => continue,
            };
            return Err(format!("expected {expected}, for the variables `{name}`"));
        }
        Ok(())
    }
}

impl Layout {
    pub(super) fn new(plan: Plan) -> Result<Self, String> {
        let sides = 1..=MAX_SIDE;
        if !sides.contains(&plan.height) || !sides.contains(&plan.width) {
            return Err(format!("expected 1 to {MAX_SIDE} rows and columns"));
        }
        let (least, greatest) = plan.digits.clone().into_inner();
        if !(0..=1).contains(&least) || !(least + 1..least + MAX_SIDE as i64).contains(&greatest) {
            return Err(format!("expected 2 to {MAX_SIDE} digits, from 0 or from 1"));
        }
        plan.check()?;
        let rectangles = plan.rectangles();
        let is_open = |cell: &Cell| {
            let holds = |(rows, columns): &(Range<usize>, Range<usize>)| {
                rows.contains(&cell.row()) && columns.contains(&cell.column())
            };
            rectangles.is_empty() || rectangles.iter().any(holds)
        };
        let in_rows = |top: usize, width: usize, count: usize| {
            (0..count).map(move |at| Cell::new(top + at / width, at % width))
        };
        let mut cells = Vec::from_iter(in_rows(0, plan.width, plan.height * plan.width).filter(is_open));

        let of_regions = match plan.regions {
            Regions::Unknown(size) => Some(Layer {
                name: REGION_LAYER.to_owned(),
                count: cells.len(),
                width: Some(plan.width),
                digits: least..=least + (cells.len() / size) as i64 - 1,
            }),
            _ => None,
        };
        let (mut layers, mut height, mut width) = (Vec::new(), plan.height, plan.width);
        for layer in of_regions.into_iter().chain(plan.layers.iter().cloned()) {
            let (first, own_width) = (cells.len(), layer.width.unwrap_or(plan.width));
            cells.extend(in_rows(height + 1, own_width, layer.count));
            (height, width) = (height + 1 + layer.count.div_ceil(own_width), width.max(own_width));
            if height * width > MOST_PLACES {
                return Err(format!("expected at most {MOST_PLACES} cells and variables"));
            }
            layers.push((layer, first..cells.len()));
        }
        let mut indices = vec![vec![None; width]; height];
        cells.iter().enumerate().for_each(|(index, cell)| indices[cell.row()][cell.column()] = Some(index));
        Ok(Self { plan, layers, cells, indices })
    }
}
