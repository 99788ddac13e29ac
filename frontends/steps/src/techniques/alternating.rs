//! Chains whose links are strong and weak in turn, so that the first candidate or the last is true.

use bitvec::vec::BitVec;

use super::simplest::Removal;
use crate::bits::{first, is_pair};
use crate::candidate::{Candidate, Set};
use crate::finding::{Finding, Link, Reason, Role, Technique};
use crate::position::Position;
use crate::rating::Rating;
use crate::wording::list;

/// Two candidates that are all that is left of a set, so that one of them is true.
#[derive(Clone, Copy)]
pub(super) struct Strong {
    pub from: Candidate,
    pub to: Candidate,
    pub set: Set,
}

impl Strong {
    /// Those from a candidate to the only other place of its value in a group.
    pub fn in_groups(position: &Position, from: Candidate) -> impl Iterator<Item = Strong> {
        let (structure, value) = (&*position.structure, from.value);
        structure.groups_of[from.cell].iter().filter_map(move |own| {
            let (group, places) = (&structure.groups[own.group], position.places(own.group, value));
            (group.is_full && is_pair(places) && places >> own.at & 1 == 1).then(|| Strong {
                from,
                to: Candidate { cell: group.cells[first(places & !(1 << own.at))], value },
                set: Set::Places { group: own.group, value },
            })
        })
    }

    /// All of those for one value, each in both directions.
    pub fn of_value(position: &Position, value: usize) -> Vec<Strong> {
        let from = |cell| Strong::in_groups(position, Candidate { cell, value });
        position.empty_cells().flat_map(from).collect()
    }

    /// That from a candidate to the only other value of its cell.
    pub fn in_cell(position: &Position, from @ Candidate { cell, value }: Candidate) -> Option<Strong> {
        (is_pair(position.mask(cell)) && position.has(from)).then(|| Strong {
            from,
            to: Candidate { cell, value: first(position.mask(cell) & !(1 << value)) },
            set: Set::Cell(cell),
        })
    }

    pub fn group(self) -> Option<usize> {
        if let Set::Places { group, .. } = self.set { Some(group) } else { None }
    }
}

/// The values that can be in chains: all of them, unless there are no groups.
pub(super) fn linked_values(position: &Position) -> std::ops::Range<usize> {
    0..if position.structure.groups.is_empty() { 0 } else { position.structure.values.len() }
}

/// Strong links, each of which starts at a candidate that the end of the one before excludes.
pub(super) struct Chain(pub Vec<Strong>);

/// The chains from one candidate, as far as a breadth-first search has come: each link, and the one before it.
pub(super) struct Reached<'a>(&'a [(Strong, Option<usize>)]);

impl Reached<'_> {
    fn backwards(&self) -> impl Iterator<Item = Strong> {
        std::iter::successors(self.0.last(), |(_, before)| Some(&self.0[(*before)?])).map(|own| own.0)
    }

    pub fn end(&self) -> Candidate {
        self.0[self.0.len() - 1].0.to
    }

    pub fn links(&self) -> usize {
        self.backwards().count()
    }

    pub fn chain(&self) -> Chain {
        let mut links = Vec::from_iter(self.backwards());
        links.reverse();
        Chain(links)
    }
}

/// Visits a shortest chain of two links or more to each candidate of another cell that is true if `start` is false.
pub(super) fn search<I: IntoIterator<Item = Strong>>(
    position: &Position,
    start: Candidate,
    links_from: impl Fn(Candidate) -> I,
    mut visit: impl FnMut(Reached<'_>),
) {
    let mut tree = Vec::from_iter(links_from(start).into_iter().map(|link| (link, None)));
    if tree.is_empty() {
        return;
    }
    let (structure, values) = (&*position.structure, position.structure.values.len());
    let mut is_reached: BitVec = BitVec::repeat(false, structure.cells.len() * values);
    let mut next = 0;
    while let Some(&(Strong { from, to, .. }, _)) = tree.get(next) {
        let peers = structure.peers[to.cell].iter().filter(|&&cell| cell != start.cell && cell != from.cell);
        for link in peers.flat_map(|&cell| links_from(Candidate { cell, ..to })) {
            let is_back = link.to.cell == start.cell || link.to.cell == to.cell;
            if !is_back && !is_reached.replace(link.to.cell * values + link.to.value, true) {
                tree.push((link, Some(next)));
                visit(Reached(&tree));
            }
        }
        next += 1;
    }
}

impl Chain {
    fn candidates(&self) -> impl Iterator<Item = Candidate> + Clone {
        self.0.iter().flat_map(|link| [link.from, link.to])
    }

    /// The statements from "the candidate to remove is true" to its denial.
    pub fn length(&self) -> usize {
        2 * self.0.len() + 2
    }

    pub fn finding(&self, technique: &'static Technique, rating: Rating, removal: Removal) -> Finding {
        let finding = Finding::removing(technique, rating, removal);
        Finding { chain: self.candidates().collect(), length: self.length(), ..finding }
            .between(self.0.iter().map(|link| link.set), [])
    }

    /// Follows the chain from end to end.
    pub fn reason(&self, position: &Position) -> Reason {
        let structure = &*position.structure;
        let (start, end) = (self.0[0].from, self.0[self.0.len() - 1].to);
        let follows = |link: &Strong| match link.group() {
            Some(group) => format!(
                "{}'s {} is in {}",
                structure.groups[group].label,
                structure.symbol(link.to.value),
                structure.cells[link.to.cell]
            ),
            None => structure.statement(link.to, true),
        };
        self.picture(
            position,
            format!(
                "If {}, then in turn {}: {} or {} is {}",
                structure.statement(start, false),
                list(self.0.iter().map(follows), "and"),
                structure.cells[start.cell],
                structure.cells[end.cell],
                structure.symbol(end.value)
            ),
        )
    }

    /// The marks and links, with words of the technique's own.
    pub fn picture(&self, position: &Position, text: String) -> Reason {
        let steps = self.candidates().zip(self.candidates().skip(1)).enumerate();
        let links = steps.map(|(at, (from, to))| Link { from, to, is_strong: at % 2 == 0 }).collect();
        Reason { links, ..Reason::new(text) }
            .at(self.candidates().map(|own| own.cell))
            .in_groups(position, self.0.iter().filter_map(|link| link.group()))
            .marking(Role::Exception, self.0.iter().map(|link| link.from))
            .marking(Role::Pattern, self.0.iter().map(|link| link.to))
    }
}
