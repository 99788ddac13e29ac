//! A fish with a few places too many, its fins. What it would remove still goes, if that sees every fin.
//!
//! A sashimi fish, which would be too small without its fins, is the same argument and has the same name.

use super::alternating::linked_values;
use super::simplest::Simplest;
use crate::bits::{ones, size};
use crate::candidate::{Candidate, Set};
use crate::finding::{Finding, Finds, Flow, Reason, Role, Technique};
use crate::position::Position;
use crate::rating::Rating;
use crate::structure::Lattice;
use crate::wording::list;

const ABOUT: &str = "But for a few fins, a value's places in some lines lie in as many crossing lines. Look at what sees the fins.";

pub(super) static FINNED: [Technique; 3] = [
    Technique { name: "finned-x-wing", about: ABOUT, find: find::<2> },
    Technique { name: "finned-swordfish", about: ABOUT, find: find::<3> },
    Technique { name: "finned-jellyfish", about: ABOUT, find: find::<4> },
];

/// Its bases and covers are masks of the lattice's.
#[derive(Clone, Copy)]
struct Fish<'a> {
    lattice: &'a Lattice,
    value: usize,
    bases: u64,
    covers: u64,
}

fn find<const N: usize>(position: &Position, finds: &mut Finds<'_>) -> Flow {
    let (structure, mut found) = (&*position.structure, Simplest::new());
    for lattice in &structure.lattices {
        for value in linked_values(position).take_while(|_| !finds.is_stopped()) {
            let places = Vec::from_iter(lattice.bases.iter().map(|&base| position.places(base, value)));
            for (line, cover) in
                (0..places.len()).flat_map(|line| ones(places[line]).map(move |at| (line, at)))
            {
                // If this candidate were true, N lines would have only N - 1 covers left between them.
                let target = structure.groups[lattice.bases[line]].cells[cover];
                let left = |other: usize| {
                    let cells = &structure.groups[lattice.bases[other]].cells;
                    let unseen = ones(places[other]).filter(|&at| !structure.sees(target, cells[at]));
                    (other, unseen.fold(0, |mask, at| mask | 1 << at))
                };
                let lines = (0..places.len()).filter(|&other| other != line && size(places[other]) > 1);
                let lines = Vec::from_iter(lines.map(left).filter(|own| (1..N).contains(&size(own.1))));
                choose(&lines, (0, 0), N, &mut |bases, others| {
                    let fish = Fish { lattice, value, bases, covers: others | 1 << cover };
                    let fins = Vec::from_iter(fish.fins(position).map(|fin| fin.cell));
                    if !fins.is_empty() && ones(bases).any(|base| places[base] >> cover & 1 == 1) {
                        let rest =
                            fish.covers().flat_map(|cover| position.at_places(cover, !bases, 1 << value));
                        let seen = rest.filter(|own| fins.iter().all(|&fin| structure.sees(fin, own.cell)));
                        found.offer(seen, fins.len(), || fish);
                    }
                });
            }
        }
    }
    found.visit(|removal, fish| {
        let set = |group| Set::Places { group, value: fish.value };
        let finding = Finding::removing(&FINNED[N - 2], Rating([46, 55, 60][N - 2]), removal);
        finds.add(finding.between(fish.bases().map(set), fish.covers().map(set)), || fish.reason(position))
    })
}

/// Visits each choice of `count` lines whose masks have one member fewer between them.
fn choose(
    lines: &[(usize, u64)],
    (chosen, union): (u64, u64),
    count: usize,
    visit: &mut impl FnMut(u64, u64),
) {
    for (at, &(line, mask)) in lines.iter().enumerate() {
        let (chosen, union) = (chosen | 1 << line, union | mask);
        if size(chosen) < count && size(union) < count {
            choose(&lines[at + 1..], (chosen, union), count, visit);
        } else if size(union) == count - 1 {
            visit(chosen, union);
        }
    }
}

impl Fish<'_> {
    fn bases(self) -> impl Iterator<Item = usize> {
        ones(self.bases).map(|at| self.lattice.bases[at])
    }

    fn covers(self) -> impl Iterator<Item = usize> {
        ones(self.covers).map(|at| self.lattice.covers[at])
    }

    fn fins(self, position: &Position) -> impl Iterator<Item = Candidate> {
        self.bases().flat_map(move |base| position.at_places(base, !self.covers, 1 << self.value))
    }

    fn reason(self, position: &Position) -> Reason {
        let structure = &*position.structure;
        let text = format!(
            "Unless {} is {symbol}, in {} {symbol} can only be in {}",
            list(self.fins(position).map(|fin| structure.cells[fin.cell].to_string()), "or"),
            structure.labels(self.bases()),
            structure.labels(self.covers()),
            symbol = structure.symbol(self.value),
        );
        let body = self.bases().flat_map(|base| position.at_places(base, self.covers, 1 << self.value));
        Reason::new(text)
            .in_groups(position, self.bases().chain(self.covers()))
            .marking(Role::Pattern, body)
            .marking(Role::Exception, self.fins(position))
    }
}
