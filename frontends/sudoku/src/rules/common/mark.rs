//! A mark: a rule that is drawn on certain cells, such as a cage, a line, a dot or a clue outside the grid.

use std::ops::RangeInclusive;
use std::sync::Arc;

use quandary_puzzle::Cell;

use super::kind::{MANY, MarkKind};
use crate::geometry::Geometry;
use crate::rules::own::Own;

/// No number of a mark is greater: the sum of a whole 100×100 grid is less.
const MAX_NUMBER: i64 = 1_000_000;
/// How much of a setter's own rule is quoted in a label.
const QUOTED: usize = 40;

/// A mark as a file states it, before it is checked.
pub(crate) struct Draft {
    pub(crate) numbers: Vec<i64>,
    pub(crate) groups: Vec<Vec<usize>>,
    pub(crate) own: Option<Arc<Own>>,
}

impl Draft {
    /// The usual mark: one group of cells, and at most one number.
    pub(crate) fn new(number: Option<i64>, cells: Vec<usize>) -> Self {
        Self::of_groups(number.into_iter().collect(), vec![cells])
    }

    pub(crate) fn of_groups(numbers: Vec<i64>, groups: Vec<Vec<usize>>) -> Self {
        Self { numbers, groups, own: None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mark {
    pub(crate) kind: &'static MarkKind,
    pub(crate) numbers: Vec<i64>,
    /// By index, group after group; never empty.
    pub(crate) cells: Vec<usize>,
    group_lengths: Vec<usize>,
    /// The words of a setter's own rule, and what they mean.
    pub(crate) own: Option<Arc<Own>>,
}

impl Mark {
    /// A mark, or what is wrong with it.
    pub(crate) fn new(kind: &'static MarkKind, draft: Draft, geometry: &Geometry) -> Result<Self, String> {
        let Draft { mut numbers, groups, own } = draft;
        if numbers.is_empty() {
            numbers.extend((kind.usual_number)(geometry.values()));
        }
        let group_lengths = groups.iter().map(Vec::len).collect();
        let mut mark = Self { kind, numbers, cells: groups.concat(), group_lengths, own };
        mark.sort_if_unordered();
        match mark.check(geometry) {
            Ok(()) => Ok(mark),
            Err(needs) => Err(format!("`{}` needs {needs}", kind.name)),
        }
    }

    fn check(&self, geometry: &Geometry) -> Result<(), String> {
        let kind = self.kind;
        let repeats_a_cell = |cells: &[usize]| cells.windows(2).any(|pair| pair[0] == pair[1]);
        // A machine may read a cell twice, or nothing between two gaps.
        let is_plain = self.own.is_none();
        let needs = match () {
            _ if geometry.is_blocked() => "a grid with no blocked boxes",
            _ if self.cells.is_empty() || is_plain && self.group_lengths.contains(&0) => "at least one cell",
            _ if is_plain && self.groups().any(|cells| cells.len() > geometry.size()) => {
                "no more cells than the grid has"
            }
            _ if is_plain && !kind.may_repeat && self.groups().any(repeats_a_cell) => "no cell twice",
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
        self.numbers == (self.kind.usual_number)(geometry.values()).as_slice()
    }

    pub(crate) fn groups(&self) -> impl Iterator<Item = &[usize]> {
        self.in_groups(&self.cells)
    }

    /// Cuts a list with an item for each cell into the mark's groups.
    pub(crate) fn in_groups<'a, T>(&'a self, mut items: &'a [T]) -> impl Iterator<Item = &'a [T]> {
        self.group_lengths.iter().filter_map(move |&length| items.split_off(..length))
    }

    /// About how many rows or terms its model has.
    pub(crate) fn weight(&self, geometry: &Geometry) -> usize {
        self.cells.len().saturating_mul((self.kind.weight)(self, geometry.values()))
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
        let (heading, first) = (self.heading(geometry), geometry.name(self.cells[0]));
        match heading.char_indices().nth(QUOTED) {
            Some((cut, _)) => format!("{}… at {first}", &heading[..cut]),
            None => format!("{heading} at {first}"),
        }
    }

    /// As in "cage 12: r1c1 r1c2", which is its line in the `variant` form.
    pub(crate) fn describe(&self, geometry: &Geometry) -> String {
        if let Some(own) = self.own.as_ref().filter(|own| own.names_its_cells()) {
            return format!("{}: {}", self.kind.name, own.text);
        }
        format!("{}: {}", self.heading(geometry), self.cell_names(geometry))
    }

    pub(crate) fn cell_names(&self, geometry: &Geometry) -> String {
        let groups = self
            .groups()
            .map(|cells| Vec::from_iter(cells.iter().map(|&index| geometry.name(index))).join(" "));
        Vec::from_iter(groups).join(" / ")
    }

    /// The name, and then a setter's own words, or the numbers unless they are the usual ones.
    pub(crate) fn heading(&self, geometry: &Geometry) -> String {
        let numbers = self.numbers.iter().filter(|_| !self.is_usual(geometry)).map(i64::to_string);
        let words = numbers.chain(self.own.iter().map(|own| own.text.clone()));
        words.fold(self.kind.name.to_owned(), |heading, word| format!("{heading} {word}"))
    }
}

/// As in "no number", "a number" or "1 to 4 numbers".
fn how_many(count: &RangeInclusive<usize>, noun: &str) -> String {
    match (*count.start(), *count.end()) {
        (_, 0) => format!("no {noun}"),
        (0, 1) => format!("at most one {noun}"),
        (1, 1) => format!("a {noun}"),
        (least, MANY) => format!("{least} or more {noun}s"),
        (least, most) if least == most => format!("{most} {noun}s"),
        (least, most) => format!("{least} to {most} {noun}s"),
    }
}
