//! A mark: a rule that is drawn on certain cells, such as a cage, a line, a dot or a clue outside the grid.

use std::fmt;
use std::ops::RangeInclusive;

use quandary_engine::{Constraint, Var};
use quandary_puzzle::{Board, Cell};
use serde_json::Value;

use super::encoder::Encoder;
use super::wording::Wording;
use crate::geometry::{Geometry, Group};
use crate::text::Fault;
use crate::text::json::Json;

/// No number of a mark is greater: the sum of a whole 100×100 grid is less.
const MAX_NUMBER: i64 = 1_000_000;

/// The constraints of a mark, given the variables of its cells.
type Constraints = fn(&Mark, &[Var], &mut Encoder<'_>) -> Vec<Constraint>;
/// Says how the values in a mark's cells break it, given also the greatest value. It uses plain arithmetic, and
/// shares nothing with the constraints.
type Verify = fn(&Mark, &[i64], i64) -> Result<(), String>;
type Draw = fn(&Mark, &Geometry, &mut Board);

/// All that is known about one kind of mark. [`MarkKind::new`] gives the defaults.
pub(crate) struct MarkKind {
    /// Its heading in the `variant` form, and its name in messages.
    pub(crate) name: &'static str,
    /// How many numbers it has, such as a sum or a quadruple's digits. By default none.
    pub(crate) numbers: RangeInclusive<usize>,
    /// The number of a mark that states none, given the grid's side.
    pub(crate) usual_number: fn(usize) -> Option<i64>,
    /// How many groups its cells come in. By default one.
    pub(crate) groups: RangeInclusive<usize>,
    /// The order of its cells means nothing, so they are kept sorted.
    pub(crate) is_unordered: bool,
    /// Says what a malformed mark needs, as in "two cells side by side".
    pub(crate) check: fn(&Mark, &Geometry) -> Result<(), &'static str>,
    pub(crate) constraints: Constraints,
    /// Posts redundant constraints that follow from all such marks together with the grid's groups.
    pub(crate) post_implied: fn(&[&Mark], &[Group], &mut Encoder<'_>),
    pub(crate) verify: Verify,
    pub(crate) draw: Draw,
    /// A terminal shows all of its drawing. By default it does not, and the mark is listed under the grid.
    pub(crate) shows_in_terminal: bool,
    /// Whether it means the same once the grid is mirrored or turned. By default it does.
    pub(crate) survives_mirroring: fn(&Mark) -> bool,
    /// Whether it means the same once the values are permuted. By default it does not.
    pub(crate) survives_relabelling: fn(&Mark) -> bool,
    /// Without this, conversion to f-puzzles is refused.
    pub(crate) fpuzzles: Option<Fpuzzles>,
    pub(crate) wording: &'static [Wording],
}

/// How f-puzzles holds a kind of mark. [`fpuzzles`](super::fpuzzles) has the usual layouts.
pub(crate) struct Fpuzzles {
    /// The key of the list of entries.
    pub(crate) key: &'static str,
    /// The marks of one entry.
    pub(crate) read: for<'a> fn(Json<'a>, &Geometry) -> Result<Vec<Draft>, Fault<'a>>,
    /// The entries of one mark, or the part of it that would be lost.
    pub(crate) write: fn(&Mark, &Geometry) -> Result<Vec<Value>, String>,
    /// For a line that SudokuPad does not know, and shows only as a drawing.
    pub(crate) stroke: Option<Stroke>,
}

pub(crate) struct Stroke {
    /// The name by which the editor's scripts know the line for their own.
    pub(crate) name: &'static str,
    pub(crate) colour: &'static str,
    pub(crate) width: f64,
}

impl MarkKind {
    pub(crate) const fn new(
        name: &'static str,
        constraints: Constraints,
        verify: Verify,
        draw: Draw,
    ) -> Self {
        Self {
            name,
            numbers: 0..=0,
            usual_number: |_| None,
            groups: 1..=1,
            is_unordered: false,
            check: |_, _| Ok(()),
            constraints,
            post_implied: |_, _, _| {},
            verify,
            draw,
            shows_in_terminal: false,
            survives_mirroring: |_| true,
            survives_relabelling: |_| false,
            fpuzzles: None,
            wording: &[],
        }
    }
}

impl PartialEq for MarkKind {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for MarkKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// A mark as a file states it, before it is checked.
pub(crate) struct Draft {
    pub(crate) numbers: Vec<i64>,
    pub(crate) groups: Vec<Vec<usize>>,
}

impl Draft {
    /// The usual mark: one group of cells, and at most one number.
    pub(crate) fn new(number: Option<i64>, cells: Vec<usize>) -> Self {
        Self { numbers: number.into_iter().collect(), groups: vec![cells] }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mark {
    pub(crate) kind: &'static MarkKind,
    pub(crate) numbers: Vec<i64>,
    /// By index, group after group; never empty.
    pub(crate) cells: Vec<usize>,
    group_lengths: Vec<usize>,
}

impl Mark {
    /// A mark, or what is wrong with it.
    pub(crate) fn new(kind: &'static MarkKind, draft: Draft, geometry: &Geometry) -> Result<Self, String> {
        let Draft { mut numbers, groups } = draft;
        if numbers.is_empty() {
            numbers.extend((kind.usual_number)(geometry.side()));
        }
        let group_lengths = groups.iter().map(Vec::len).collect();
        let mut mark = Self { kind, numbers, cells: groups.concat(), group_lengths };
        mark.sort_if_unordered();
        match mark.check(geometry) {
            Ok(()) => Ok(mark),
            Err(needs) => Err(format!("`{}` needs {needs}", kind.name)),
        }
    }

    fn check(&self, geometry: &Geometry) -> Result<(), String> {
        let kind = self.kind;
        let repeats_a_cell = |cells: &[usize]| cells.windows(2).any(|pair| pair[0] == pair[1]);
        let needs = match () {
            _ if geometry.is_blocked() => "a grid with no blocked boxes",
            _ if self.cells.is_empty() || self.group_lengths.contains(&0) => "at least one cell",
            _ if self.cells.len() > geometry.size() => "no more cells than the grid has",
            _ if self.groups().any(repeats_a_cell) => "no cell twice",
            _ if kind.groups == (1..=1) && self.group_lengths.len() > 1 => "one group of cells",
            _ if !kind.groups.contains(&self.group_lengths.len()) => {
                &format!("{} of cells", how_many(&kind.groups, "group"))
            }
            _ if !kind.numbers.contains(&self.numbers.len()) => &how_many(&kind.numbers, "number"),
            _ if self.numbers.iter().any(|number| !(0..MAX_NUMBER).contains(number)) => {
                "a number from 0 to 999999"
            }
            _ => return Ok((kind.check)(self, geometry)?),
        };
        Err(needs.to_owned())
    }

    /// Moves each cell to the place that `targets` has for it.
    pub(crate) fn move_cells(&mut self, targets: &[usize]) {
        self.cells.iter_mut().for_each(|cell| *cell = targets[*cell]);
        self.sort_if_unordered();
    }

    fn sort_if_unordered(&mut self) {
        let mut rest = &mut self.cells[..];
        for &length in self.group_lengths.iter().filter(|_| self.kind.is_unordered) {
            rest.split_off_mut(..length).unwrap_or_default().sort_unstable();
        }
    }

    /// The first number, if there is any.
    pub(crate) fn number(&self) -> Option<i64> {
        self.numbers.first().copied()
    }

    /// The number of a kind that always has one.
    pub(crate) fn value(&self) -> i64 {
        self.number().unwrap_or_default()
    }

    /// Whether its numbers go without saying.
    pub(crate) fn is_usual(&self, geometry: &Geometry) -> bool {
        self.numbers == (self.kind.usual_number)(geometry.side()).as_slice()
    }

    pub(crate) fn groups(&self) -> impl Iterator<Item = &[usize]> {
        let mut rest = &self.cells[..];
        self.group_lengths.iter().filter_map(move |&length| rest.split_off(..length))
    }

    /// The cells, each once: a line may close a loop or cross itself.
    pub(crate) fn distinct_cells(&self) -> Vec<usize> {
        let mut cells = self.cells.clone();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Where the cells are on the board.
    pub(crate) fn places(&self, geometry: &Geometry) -> Vec<Cell> {
        self.cells.iter().map(|&index| geometry.cell(index)).collect()
    }

    /// As in "cage 12 at r1c1".
    pub(crate) fn label(&self, geometry: &Geometry) -> String {
        format!("{} at {}", self.heading(geometry), geometry.cell(self.cells[0]))
    }

    /// As in "cage 12: r1c1 r1c2", which is its line in the `variant` form.
    pub(crate) fn describe(&self, geometry: &Geometry) -> String {
        let name = |&index: &usize| geometry.cell(index).to_string();
        let groups = self.groups().map(|cells| cells.iter().map(name).collect::<Vec<_>>().join(" "));
        format!("{}: {}", self.heading(geometry), groups.collect::<Vec<_>>().join(" / "))
    }

    /// The name, and the numbers unless they are the usual ones.
    fn heading(&self, geometry: &Geometry) -> String {
        let numbers = self.numbers.iter().filter(|_| !self.is_usual(geometry));
        numbers.fold(self.kind.name.to_owned(), |heading, number| format!("{heading} {number}"))
    }
}

/// As in "no number", "a number" or "1 to 4 numbers".
fn how_many(count: &RangeInclusive<usize>, noun: &str) -> String {
    match (*count.start(), *count.end()) {
        (_, 0) => format!("no {noun}"),
        (0, 1) => format!("at most one {noun}"),
        (1, 1) => format!("a {noun}"),
        (least, most) if least == most => format!("{most} {noun}s"),
        (least, most) => format!("{least} to {most} {noun}s"),
    }
}
