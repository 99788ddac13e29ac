//! Unique rectangles and loops: cells that all have two values, with two of them in each of their groups.

use smallvec::SmallVec;

use super::{choices, subsets_with};
use crate::bits::{first, is_pair, is_single, ones, size};
use crate::candidate::Candidate;
use crate::finding::{Finding, Finds, Flow, GO_ON, Reason, Role, Technique};
use crate::position::Position;
use crate::rating::Rating;

pub(in crate::techniques) static LOOPS: [Technique; 2] = [
    Technique {
        name: "unique-rectangle",
        about: "Four cells cannot be left with two values that could be swapped, as there is one solution.",
        find,
    },
    Technique { name: "unique-loop", about: "A unique rectangle of six cells or more.", find },
];

const MOST_CELLS: usize = 14;
/// The largest subset that is looked for beside a loop.
const MOST_IN_SUBSET: usize = 4;

pub(crate) fn find(position: &Position, finds: &mut Finds<'_>) -> Flow {
    let structure = &*position.structure;
    if finds.solution.is_none() {
        return GO_ON;
    }
    finds.easiest_of(|finds| {
        let mut sides = vec![[false; 2]; structure.groups.len()];
        for start in position.empty_cells().filter(|&cell| is_pair(position.mask(cell))) {
            if structure.is_plain[start] && !structure.groups_of[start].is_empty() {
                let (pair, cells) = (position.mask(start), SmallVec::new());
                Loop { position, pair, cells }.grow((start, 0), &mut sides, finds)?;
            }
        }
        GO_ON
    })
}

struct Loop<'a> {
    position: &'a Position,
    pair: u64,
    /// The first is the earliest that has no other value.
    cells: SmallVec<[usize; MOST_CELLS]>,
}

impl Loop<'_> {
    /// The cells that have other values too, and those values.
    fn extras(&self) -> (SmallVec<[usize; 4]>, u64) {
        let cells = self.cells.iter().copied().filter(|&cell| self.position.mask(cell) != self.pair);
        (
            cells.clone().collect(),
            cells.fold(0, |values, cell| values | self.position.mask(cell)) & !self.pair,
        )
    }

    /// Adds a cell on one side of the swap. For each group, `sides` says on which it has a cell.
    fn grow(&mut self, (cell, side): (usize, usize), sides: &mut [[bool; 2]], finds: &mut Finds<'_>) -> Flow {
        let groups = &self.position.structure.groups_of[cell];
        if groups.iter().any(|own| sides[own.group][side]) {
            return GO_ON;
        }
        groups.iter().for_each(|own| sides[own.group][side] = true);
        self.cells.push(cell);
        let (extras, values) = self.extras();
        if extras.len() <= 2 || is_single(values) {
            self.complete(sides, finds)?;
        }
        self.cells.pop();
        groups.iter().for_each(|own| sides[own.group][side] = false);
        GO_ON
    }

    /// Tries each partner in the group that has one cell of the loop, and the fewest to choose from.
    fn complete(&mut self, sides: &mut [[bool; 2]], finds: &mut Finds<'_>) -> Flow {
        let (position, pair, structure) = (self.position, self.pair, &*self.position.structure);
        let with_pair =
            |group| ones(pair).fold(u64::MAX, |places, value| places & position.places(group, value));
        let groups = self.cells.iter().flat_map(|&cell| &structure.groups_of[cell]).map(|own| own.group);
        let lopsided = groups.filter(|&group| sides[group][0] != sides[group][1]);
        let Some(group) = lopsided.min_by_key(|&group| size(with_pair(group))) else {
            return if self.cells.len() >= 4 { self.conclude(finds) } else { GO_ON };
        };
        for cell in structure.groups[group].cells_at(with_pair(group)) {
            let is_new = !self.cells.contains(&cell) && (cell > self.cells[0] || position.mask(cell) != pair);
            if is_new && structure.is_plain[cell] && self.cells.len() < MOST_CELLS {
                self.grow((cell, usize::from(sides[group][0])), sides, finds)?;
            }
        }
        GO_ON
    }

    /// One of the extra values must be true.
    fn conclude(&self, finds: &mut Finds<'_>) -> Flow {
        let (position, structure, (cells, extra)) = (self.position, &*self.position.structure, self.extras());
        let names = || structure.cell_names(cells.iter().copied());
        match cells[..] {
            [] => GO_ON,
            [cell] => {
                let text = || format!("{} must break the pattern", names());
                self.add(finds, (0, None), position.in_cell(cell, self.pair), text)
            }
            _ => {
                if is_single(extra) {
                    let text = || format!("one of {} is {}", names(), structure.symbol(first(extra)));
                    self.add(finds, (0, None), position.seen_by_all(&cells, first(extra)), text)?;
                }
                let mut shared = structure.groups_with(&cells).filter(|_| cells.len() == 2);
                shared.try_for_each(|group| self.conclude_in(group, &cells, extra, finds))
            }
        }
    }

    /// What follows in a group that holds both of the cells with extra values.
    fn conclude_in(&self, group: usize, cells: &[usize], extra: u64, finds: &mut Finds<'_>) -> Flow {
        let (position, structure, pair) = (self.position, &*self.position.structure, self.pair);
        let (own, empty) = (&structure.groups[group], size(position.empty[group]));
        let both =
            cells.iter().filter_map(|&cell| structure.place_in(group, cell)).fold(0, |all, at| all | 1 << at);
        let (label, names) = (&own.label, || structure.cell_names(cells.iter().copied()));
        for value in ones(pair).filter(|&value| own.is_full && position.places(group, value) == both) {
            let text = || format!("in {label} one of {} is {}", names(), structure.symbol(value));
            self.add(finds, (0, Some(group)), position.at_places(group, both, pair & !(1 << value)), text)?;
        }
        for count in (size(extra)..=MOST_IN_SUBSET.min(empty / 2)).filter(|_| !is_single(extra)) {
            subsets_with(position, (group, cells), (extra, count), |places, values| {
                self.add(
                    finds,
                    (count - 1, Some(group)),
                    position.at_places(group, !places & !both, values),
                    || {
                        let (others, symbols) =
                            (structure.cell_names(own.cells_at(places)), structure.symbols(values, "and"));
                        format!("one of {} must share {symbols} with {others}", names())
                    },
                )
            })?;
            let elsewhere = |value: usize| position.places(group, value) & !both;
            let others = ones(own.values & !pair & !extra).filter(|&value| elsewhere(value) != 0);
            let others = others.fold(0, |values, value| values | 1 << value);
            let start = (0, ones(pair).fold(0, |places, value| places | elsewhere(value)));
            choices(others, count - 2, start, &elsewhere, &mut |values, places| {
                if !own.is_full || 2 * count == empty || size(places) + 1 != count {
                    return GO_ON;
                }
                self.add(
                    finds,
                    (count - 2, Some(group)),
                    position.at_places(group, places, !values & !pair),
                    || {
                        let (others, symbols) = (
                            structure.cell_names(own.cells_at(places)),
                            structure.symbols(values | pair, "and"),
                        );
                        format!("in {label}, {symbols} need {others} as well as one of {}", names())
                    },
                )
            })?;
        }
        GO_ON
    }

    fn add(
        &self,
        finds: &mut Finds<'_>,
        (tenths, group): (usize, Option<usize>),
        removed: impl Iterator<Item = Candidate>,
        consequence: impl FnOnce() -> String,
    ) -> Flow {
        let (position, length) = (self.position, self.cells.len());
        let rating = Rating(tenths + if length < 10 { 43 + length / 2 } else { 50 });
        finds.add(Finding::removing(&LOOPS[usize::from(length > 4)], rating, removed), || {
            let mut cells = self.cells.clone();
            cells.sort_unstable();
            let (names, symbols) =
                (position.structure.cell_names(cells.clone()), position.structure.symbols(self.pair, "and"));
            let among = |values| cells.iter().flat_map(move |&cell| position.in_cell(cell, values));
            Reason::new(format!(
                "With only {symbols} in {names} there would be two solutions, and {}",
                consequence()
            ))
            .at(cells.clone())
            .in_groups(position, group)
            .marking(Role::Pattern, among(self.pair))
            .marking(Role::Exception, among(!self.pair))
        })
    }
}
