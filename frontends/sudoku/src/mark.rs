//! The rules that are drawn on certain cells: cages, lines, dots and clues outside the grid.

use quandary_puzzle::Cell;

use crate::geometry::Geometry;

/// No number of a mark is greater: the sum of a whole 100×100 grid is less.
const MAX_NUMBER: i64 = 1_000_000;
/// The most cells that can spell the number in an arrow's circle.
const MAX_CIRCLE: i64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Kind {
    /// The cells differ, and add up to the number if there is one.
    Cage,
    /// The cells differ.
    ExtraRegion,
    Odd,
    Even,
    /// The values rise from the first cell.
    Thermometer,
    /// The first cells, as many as the number, spell the sum of the others.
    Arrow,
    Palindrome,
    /// The values are a run of consecutive ones, in any order.
    Renban,
    /// Neighbours on the line differ by the number or more.
    Whispers,
    /// A white dot: two cells differ by the number.
    Difference,
    /// A black dot: one cell is the number times the other.
    Ratio,
    /// Two cells add up to the number, 10 or 5.
    Xv,
    /// The cells of a diagonal add up to the number.
    LittleKiller,
    /// In a row or column, the cells between the least and the greatest value add up to the number.
    Sandwich,
}

impl Kind {
    pub(crate) const ALL: [Self; 14] = [
        Self::Cage,
        Self::ExtraRegion,
        Self::Odd,
        Self::Even,
        Self::Thermometer,
        Self::Arrow,
        Self::Palindrome,
        Self::Renban,
        Self::Whispers,
        Self::Difference,
        Self::Ratio,
        Self::Xv,
        Self::LittleKiller,
        Self::Sandwich,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Cage => "cage",
            Self::ExtraRegion => "extra-region",
            Self::Odd => "odd",
            Self::Even => "even",
            Self::Thermometer => "thermometer",
            Self::Arrow => "arrow",
            Self::Palindrome => "palindrome",
            Self::Renban => "renban",
            Self::Whispers => "whispers",
            Self::Difference => "difference",
            Self::Ratio => "ratio",
            Self::Xv => "xv",
            Self::LittleKiller => "little-killer",
            Self::Sandwich => "sandwich",
        }
    }

    pub(crate) fn fpuzzles_key(self) -> &'static str {
        match self {
            Self::Cage => "killercage",
            Self::ExtraRegion => "extraregion",
            Self::LittleKiller => "littlekillersum",
            Self::Sandwich => "sandwichsum",
            _ => self.name(),
        }
    }

    /// The number of a mark that states none.
    pub(crate) fn usual_number(self, side: usize) -> Option<i64> {
        match self {
            Self::Arrow | Self::Difference => Some(1),
            Self::Ratio => Some(2),
            Self::Whispers => Some(side.div_ceil(2) as i64),
            _ => None,
        }
    }

    /// Whether the mark stands between two cells.
    fn is_on_an_edge(self) -> bool {
        matches!(self, Self::Difference | Self::Ratio | Self::Xv)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mark {
    pub(crate) kind: Kind,
    pub(crate) number: Option<i64>,
    /// By index; never empty.
    pub(crate) cells: Vec<usize>,
}

impl Mark {
    /// A mark, or what is wrong with it.
    pub(crate) fn new(
        kind: Kind,
        number: Option<i64>,
        mut cells: Vec<usize>,
        geometry: &Geometry,
    ) -> Result<Self, String> {
        let (name, side) = (kind.name(), geometry.side());
        let number = number.or(kind.usual_number(side));
        let takes_a_number = kind == Kind::Cage || kind.usual_number(side).is_some();
        let needs_a_number = matches!(kind, Kind::Xv | Kind::LittleKiller | Kind::Sandwich);
        if matches!(kind, Kind::Cage | Kind::ExtraRegion | Kind::Odd | Kind::Even) {
            cells.sort_unstable();
        }
        let places: Vec<Cell> = cells.iter().map(|&index| geometry.cell(index)).collect();
        let step = |pair: &[Cell]| {
            let difference = |of: fn(Cell) -> usize| of(pair[1]) as isize - of(pair[0]) as isize;
            (difference(Cell::row), difference(Cell::column))
        };
        let steps: Vec<(isize, isize)> = places.windows(2).map(step).collect();
        let is_straight = |is_wanted: fn(isize, isize) -> bool| {
            steps.iter().all(|&step| step == steps[0] && is_wanted(step.0.abs(), step.1.abs()))
        };
        let is_orthogonal = is_straight(|down, right| down + right == 1);
        let diagonal_length = || {
            let (row, column) = (places[0].row(), places[0].column());
            let (falling, rising) = (side - row.abs_diff(column), side - (row + column).abs_diff(side - 1));
            steps
                .first()
                .map_or(falling.min(rising), |(down, right)| if down == right { falling } else { rising })
        };
        let expected = match (kind, number) {
            _ if geometry.is_blocked() => "a grid with no blocked boxes",
            _ if cells.is_empty() => "at least one cell",
            _ if cells.len() > geometry.size() => "no more cells than the grid has",
            _ if steps.contains(&(0, 0)) => "no cell twice",
            (_, None) if needs_a_number => "a number",
            (_, Some(_)) if !takes_a_number && !needs_a_number => "no number",
            (_, Some(..0 | MAX_NUMBER..)) => "a number from 0 to 999999",
            (Kind::Xv, Some(number)) if number != 5 && number != 10 => "the number 5 or 10",
            (Kind::Arrow, Some(circle)) if !(1..=MAX_CIRCLE).contains(&circle) => "a circle of 1 to 4 cells",
            (Kind::Arrow, Some(circle)) if cells.len() as i64 <= circle => "cells after the circle",
            _ if kind.is_on_an_edge() && (cells.len() != 2 || !is_orthogonal) => "two cells side by side",
            (Kind::LittleKiller, _)
                if !is_straight(|down, right| down == 1 && right == 1)
                    || cells.len() != diagonal_length() =>
            {
                "a whole diagonal, from edge to edge"
            }
            (Kind::Sandwich, _) if cells.len() != side || !is_orthogonal => "a whole row or column",
            _ => return Ok(Self { kind, number, cells }),
        };
        Err(format!("`{name}` needs {expected}"))
    }

    /// The number of a kind that always has one.
    pub(crate) fn value(&self) -> i64 {
        self.number.unwrap_or_default()
    }

    /// The cells, each once: a line may close a loop or cross itself.
    pub(crate) fn distinct_cells(&self) -> Vec<usize> {
        let mut cells = self.cells.clone();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// For a clue outside the grid: its row and column, and the step (down, right) that leads in from there.
    pub(crate) fn entrance(&self, geometry: &Geometry) -> [(isize, isize); 2] {
        let at = |index| (geometry.cell(index).row() as isize, geometry.cell(index).column() as isize);
        let (row, column) = at(self.cells[0]);
        // A diagonal of one cell is in a corner, and cuts it off.
        let corner = if (row == 0) == (column == 0) { (1, -1) } else { (1, 1) };
        let (down, right) = self.cells.get(1).map_or(corner, |&next| (at(next).0 - row, at(next).1 - column));
        [(row - down, column - right), (down, right)]
    }

    /// As in "cage 12 at r1c1".
    pub(crate) fn label(&self, geometry: &Geometry) -> String {
        format!("{} at {}", self.heading(geometry), geometry.cell(self.cells[0]))
    }

    /// The name, and the number unless it is the usual one.
    pub(crate) fn heading(&self, geometry: &Geometry) -> String {
        match self.number.filter(|_| self.number != self.kind.usual_number(geometry.side())) {
            Some(number) => format!("{} {number}", self.kind.name()),
            None => self.kind.name().to_owned(),
        }
    }
}
