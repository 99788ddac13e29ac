//! Almost locked sets: cells of a group with one value more than their number. If one value goes, all the rest occur.

use indexmap::IndexMap;

use super::simplest::Simplest;
use crate::bits::{first, is_single, ones, size};
use crate::candidate::{Candidate, Set};
use crate::finding::{Finding, Finds, Flow, Link, Reason, Role, Technique};
use crate::position::Position;
use crate::rating::Rating;
use crate::structure::Group;

pub(super) static ALS_XZ: Technique = Technique {
    name: "als-xz",
    about: "Two sets of cells have one spare value each, and cannot both hold X, so one of them holds Z.",
    find: pairs,
};
pub(super) static ALS_XY_WING: Technique = Technique {
    name: "als-xy-wing",
    about: "A set of cells with one spare value takes X from one such set or Y from another, so one of those holds Z.",
    find: wings,
};

/// Only so many of the smallest sets are used. A 9×9 grid has fewer.
const MOST_SETS: usize = 1000;

struct Almost {
    group: usize,
    cells: Vec<usize>,
    values: u64,
    /// The candidates of other cells that see every place of their value in the set, in order.
    seen: Vec<Candidate>,
}

impl Almost {
    /// From the smallest.
    fn all(position: &Position) -> Vec<Almost> {
        let mut sets = IndexMap::new();
        for (index, group) in position.structure.groups.iter().enumerate() {
            let empty = position.empty[index];
            let most = if size(empty) <= 9 { 8 } else { 4 };
            extend(position, group, (0, 0), (empty, most), &mut |places, values| {
                sets.entry(Vec::from_iter(group.cells_at(places))).or_insert((index, values));
            });
        }
        sets.sort_by(|a, _, b, _| a.len().cmp(&b.len()));
        let complete = |(cells, (group, values))| {
            let mut set = Almost { group, cells, values, seen: Vec::new() };
            for value in ones(values) {
                let holders = Vec::from_iter(set.candidates(position, 1 << value).map(|own| own.cell));
                set.seen.extend(position.seen_by_all(&holders, value));
            }
            set.seen.sort_unstable();
            set
        };
        sets.into_iter().take(MOST_SETS).map(complete).collect()
    }

    fn candidates(&self, position: &Position, values: u64) -> impl Iterator<Item = Candidate> {
        self.cells.iter().flat_map(move |&cell| position.in_cell(cell, values))
    }

    fn sees(&self, candidate: Candidate) -> bool {
        self.seen.binary_search(&candidate).is_ok()
    }

    fn seen_among(&self, values: u64) -> impl Iterator<Item = Candidate> {
        self.seen.iter().copied().filter(move |own| values >> own.value & 1 == 1)
    }

    /// The values of both that at most one of the two can hold.
    fn restricted(&self, position: &Position, other: &Almost) -> u64 {
        let is_seen = |&value: &usize| other.candidates(position, 1 << value).all(|own| self.sees(own));
        ones(self.values & other.values).filter(is_seen).fold(0, |mask, value| mask | 1 << value)
    }

    /// What goes if one of the two holds each of these values.
    fn seen_with(&self, other: &Almost, values: u64) -> impl Iterator<Item = Candidate> {
        self.seen_among(values & other.values).filter(|&own| other.sees(own))
    }

    fn describe(&self, position: &Position) -> String {
        let (structure, verb) = (&*position.structure, if self.cells.len() == 1 { "holds" } else { "hold" });
        let cells = structure.cell_names(self.cells.iter().copied());
        format!("{cells} {verb} all but one of {}", structure.symbols(self.values, "and"))
    }
}

/// Visits each almost locked set of at most `most` cells that adds some of `rest` to `places`.
fn extend(
    position: &Position,
    group: &Group,
    (places, values): (u64, u64),
    (mut rest, most): (u64, usize),
    visit: &mut impl FnMut(u64, u64),
) {
    for at in ones(rest) {
        rest &= rest - 1;
        let (places, values) = (places | 1 << at, values | position.mask(group.cells[at]));
        if size(values) == size(places) + 1 && size(places) <= most {
            visit(places, values);
        }
        if size(values) <= most + 1 && size(places) < most {
            extend(position, group, (places, values), (rest, most), visit);
        }
    }
}

/// Visits each two sets that have a restricted value, with all such values.
fn linked(position: &Position, sets: &[Almost], finds: &Finds<'_>, mut visit: impl FnMut([usize; 2], u64)) {
    for (b, other) in sets.iter().enumerate().take_while(|_| !finds.is_stopped()) {
        for (a, own) in sets[..b].iter().enumerate() {
            match own.restricted(position, other) {
                0 => {}
                values => visit([a, b], values),
            }
        }
    }
}

fn pairs(position: &Position, finds: &mut Finds<'_>) -> Flow {
    let (structure, sets, mut found) = (&*position.structure, Almost::all(position), Simplest::new());
    linked(position, &sets, finds, |pair, shared| {
        let [a, b] = pair.map(|at| &sets[at]);
        let size = a.cells.len() + b.cells.len();
        if is_single(shared) {
            found.offer(a.seen_with(b, !shared), size, || (a, b, shared));
        } else {
            // With two such values each set holds just one of them, and so all of its others.
            let locked = a.seen_among(!shared).chain(b.seen_among(!shared));
            found.offer(a.seen_with(b, shared).chain(locked), size, || (a, b, shared));
        }
    });
    found.visit(|removal, (a, b, shared)| {
        let removed = removal.iter().fold(0, |mask, own| mask | 1 << own.value);
        let cells = a.cells.iter().chain(&b.cells).copied().map(Set::Cell);
        finds.add(Finding::removing(&ALS_XZ, Rating(75), removal).between(cells, []), || {
            let outcome = match is_single(shared) {
                true => format!("one of them holds {}", structure.symbols(removed, "and")),
                false => "each holds one of those, and all of its other values".to_owned(),
            };
            let [one, other] = [a, b].map(|set| set.describe(position));
            let symbols = structure.symbols(shared, "or");
            let text = format!("{one}; {other}; the two sets cannot both hold {symbols}: {outcome}");
            reason(position, text, &[a, b], &[shared])
        })
    })
}

fn wings(position: &Position, finds: &mut Finds<'_>) -> Flow {
    let (structure, sets, mut found) = (&*position.structure, Almost::all(position), Simplest::new());
    let mut wings = vec![Vec::new(); sets.len()];
    linked(position, &sets, finds, |[a, b], shared| {
        wings[a].extend(ones(shared).map(|value| (&sets[b], 1_u64 << value)));
        wings[b].extend(ones(shared).map(|value| (&sets[a], 1_u64 << value)));
    });
    for (pivot, wings) in sets.iter().zip(&wings).take_while(|_| !finds.is_stopped()) {
        for (at, &(b, y)) in wings.iter().enumerate() {
            for &(a, x) in wings[..at].iter().filter(|&&(a, x)| x != y && !std::ptr::eq(a, b)) {
                let size = a.cells.len() + pivot.cells.len() + b.cells.len();
                if a.values & b.values & !(x | y) != 0 {
                    found.offer(a.seen_with(b, !(x | y)), size, || ([a, pivot, b], [x, y]));
                }
            }
        }
    }
    found.visit(|removal, (sets, shared)| {
        let removed = removal.iter().fold(0, |mask, own| mask | 1 << own.value);
        let cells = sets.iter().flat_map(|set| &set.cells).copied().map(Set::Cell);
        finds.add(Finding::removing(&ALS_XY_WING, Rating(80), removal).between(cells, []), || {
            let ([a, pivot, b], [x, y]) =
                (sets.map(|set| set.describe(position)), shared.map(|mask| structure.symbol(first(mask))));
            let text = format!(
                "{a}; {pivot}; {b}; the second set takes {x} from the first or {y} from the third: one of those holds {}",
                structure.symbols(removed, "and")
            );
            reason(position, text, &sets, &shared)
        })
    })
}

/// Each set has the restricted values in `shared` with the next.
fn reason(position: &Position, text: String, sets: &[&Almost], shared: &[u64]) -> Reason {
    let mut reason = Reason::new(text).at(sets.iter().flat_map(|set| &set.cells).copied());
    for (pair, &values) in sets.windows(2).zip(shared) {
        for value in ones(values) {
            let ends = pair[0].candidates(position, 1 << value).zip(pair[1].candidates(position, 1 << value));
            reason.links.extend(ends.take(1).map(|(from, to)| Link { from, to, is_strong: false }));
        }
    }
    let linking = shared.iter().fold(0, |all, values| all | values);
    reason
        .in_groups(position, sets.iter().filter(|set| set.cells.len() > 1).map(|set| set.group))
        .marking(Role::Pattern, sets.iter().flat_map(|set| set.candidates(position, !linking)))
        .marking(Role::Exception, sets.iter().flat_map(|set| set.candidates(position, linking)))
}
