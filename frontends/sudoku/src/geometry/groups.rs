//! The rows, columns and regions of a grid, in which no digit repeats.

use quandary_puzzle::Cell;

use super::{Geometry, Regions, Subgrids};

/// Cells that all differ, by index.
pub(crate) struct Group {
    pub(crate) noun: &'static str,
    /// From 1, unless it is the only one of its kind.
    pub(crate) number: Option<usize>,
    /// Which of several overlapping grids it is in.
    pub(crate) grid: Option<usize>,
    pub(crate) cells: Vec<usize>,
}

impl Group {
    pub(crate) fn new(noun: &'static str, cells: Vec<usize>) -> Self {
        Self { noun, number: None, grid: None, cells }
    }

    pub(crate) fn label(&self) -> String {
        match (self.noun, self.number, self.grid) {
            (noun, Some(number), Some(grid)) => format!("{noun} {number} of grid {grid}"),
            (noun, Some(number), None) => format!("{noun} {number}"),
            (noun, None, _) => noun.to_owned(),
        }
    }
}

impl Geometry {
    /// The number of a cell's box or region, from 0 in reading order.
    pub(crate) fn region(&self, cell: Cell) -> Option<usize> {
        let (row, column) = (cell.row(), cell.column());
        match self {
            Self::Boxes { height, width } => Some(row / height * height + column / width),
            Self::Jigsaw(regions) => regions[row * self.side() + column].map(usize::from),
            Self::Blocked(_) => Some(row / 3 * 4 + column / 3),
            Self::Free(_) if row >= self.height() || column >= self.side() => None,
            Self::Free(layout) => match &layout.plan.regions {
                Regions::Boxes { height, width } => {
                    Some(row / height * (self.side() / width) + column / width)
                }
                Regions::Map(regions) => regions[row * self.side() + column].map(usize::from),
                Regions::None | Regions::Unknown(_) => None,
            },
        }
    }

    /// Whether it has no boxes and no regions, known or not.
    pub(crate) fn is_latin(&self) -> bool {
        match self {
            Self::Free(layout) => layout.plan.regions == Regions::None,
            _ => matches!(self, Self::Boxes { height: 1, .. } | Self::Boxes { width: 1, .. }),
        }
    }

    pub(crate) fn is_jigsaw(&self) -> bool {
        match self {
            Self::Free(layout) => matches!(layout.plan.regions, Regions::Map(_)),
            _ => matches!(self, Self::Jigsaw(_)),
        }
    }

    /// The size of the regions, if the solver must find them.
    pub(crate) fn unknown_regions(&self) -> Option<usize> {
        let Self::Free(layout) = self else { return None };
        if let Regions::Unknown(size) = layout.plan.regions { Some(size) } else { None }
    }

    /// Whether it is one grid, in whose whole rows and columns no digit repeats.
    pub(crate) fn has_whole_lines(&self) -> bool {
        !matches!(self, Self::Free(layout) if layout.plan.subgrids != Subgrids::Whole)
    }

    pub(crate) fn rows(&self) -> Vec<Group> {
        self.lines("row", Cell::row)
    }

    pub(crate) fn columns(&self) -> Vec<Group> {
        self.lines("column", Cell::column)
    }

    fn lines(&self, name: &'static str, line_of: fn(Cell) -> usize) -> Vec<Group> {
        match self {
            Self::Free(layout) if !self.has_whole_lines() => {
                let mut all = Vec::new();
                for (number, (rows, columns)) in (1..).zip(layout.plan.rectangles()) {
                    let is_inside =
                        |cell: &Cell| rows.contains(&cell.row()) && columns.contains(&cell.column());
                    let lines = self.grouped(name, |cell| Some(cell).filter(is_inside).map(line_of));
                    all.extend(lines.into_iter().map(|line| Group { grid: Some(number), ..line }));
                }
                all
            }
            _ => self.grouped(name, |cell| Some(line_of(cell))),
        }
    }

    /// The boxes or the known regions.
    pub(crate) fn regions(&self) -> Vec<Group> {
        let name = if self.is_jigsaw() { "region" } else { "box" };
        self.grouped(name, |cell| self.region(cell).filter(|_| !self.is_latin()))
    }

    /// Some cells, in the areas that are joined along edges. Each area is sorted, and so are their first cells.
    pub(crate) fn areas(&self, cells: impl IntoIterator<Item = usize>) -> Vec<Vec<usize>> {
        self.areas_where(cells, &|_, _| true)
    }

    /// The same, across only those edges where the two cells `are_joined`.
    pub(crate) fn areas_where(
        &self,
        cells: impl IntoIterator<Item = usize>,
        are_joined: &dyn Fn(usize, usize) -> bool,
    ) -> Vec<Vec<usize>> {
        let (mut left, mut areas) = (crate::set_of(cells), Vec::new());
        while let Some(first) = left.pop_first() {
            let (mut area, mut next) = (vec![first], 0);
            while let Some(&cell) = area.get(next) {
                area.extend(
                    self.neighbours(cell).filter(|&other| are_joined(cell, other) && left.remove(&other)),
                );
                next += 1;
            }
            area.sort_unstable();
            areas.push(area);
        }
        areas
    }

    /// The grid's open cells, in the groups that `number` puts them in.
    pub(crate) fn grouped(&self, name: &'static str, number: impl Fn(Cell) -> Option<usize>) -> Vec<Group> {
        let mut groups: Vec<Group> = Vec::with_capacity(self.values());
        for index in 0..self.grid_size() {
            let Some(number) = number(self.cell(index)) else { continue };
            while groups.len() <= number {
                let cells = Vec::with_capacity(self.values());
                groups.push(Group { number: Some(groups.len() + 1), ..Group::new(name, cells) });
            }
            groups[number].cells.push(index);
        }
        groups.retain(|group| !group.cells.is_empty());
        groups
    }
}
