//! A value whose places in so many rows lie in as many columns, or the other way round.

use crate::bits::{locked_sets, ones};
use crate::candidate::Set;
use crate::finding::{Finding, Finds, Flow, GO_ON, Reason, Role, Technique};
use crate::position::Position;
use crate::rating::Rating;
use crate::structure::Lattice;

const ABOUT: &str =
    "A value's places in some lines all lie in as many crossing lines, which have it nowhere else.";

pub(super) static FISH: [Technique; 3] = [
    Technique { name: "x-wing", about: ABOUT, find: find::<2> },
    Technique { name: "swordfish", about: ABOUT, find: find::<3> },
    Technique { name: "jellyfish", about: ABOUT, find: find::<4> },
];

pub(crate) fn find<const N: usize>(position: &Position, finds: &mut Finds<'_>) -> Flow {
    let structure = &*position.structure;
    for Lattice { bases, covers } in &structure.lattices {
        for value in 0..structure.values.len() {
            let lines = u64::MAX >> (64 - bases.len());
            locked_sets(
                (lines, N),
                |line| position.places(bases[line], value),
                |chosen, crossed| {
                    let (bases, covers) =
                        (ones(chosen).map(|at| bases[at]), ones(crossed).map(|at| covers[at]));
                    if covers.clone().all(|cover| position.places(cover, value) & !chosen == 0) {
                        return GO_ON;
                    }
                    let rest =
                        covers.clone().flat_map(|cover| position.at_places(cover, !chosen, 1 << value));
                    let set = |group| Set::Places { group, value };
                    let finding = Finding::removing(&FISH[N - 2], Rating([32, 38, 52][N - 2]), rest);
                    finds.add(finding.between(bases.clone().map(set), covers.clone().map(set)), || {
                        let (own, others) =
                            (structure.labels(bases.clone()), structure.labels(covers.clone()));
                        Reason::new(format!("In {own}, {} can only be in {others}", structure.symbol(value)))
                            .in_groups(position, bases.clone().chain(covers))
                            .marking(Role::Pattern, bases.flat_map(|base| position.members(set(base))))
                    })
                },
            )?;
        }
    }
    GO_ON
}
