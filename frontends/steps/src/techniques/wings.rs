//! A pivot cell, whose values each make one of two wing cells take a third value.

use crate::bits::{first, is_pair, is_single, size};
use crate::candidate::{Candidate, Set};
use crate::finding::{Finding, Finds, Flow, GO_ON, Link, Reason, Role, Technique};
use crate::position::Position;
use crate::rating::Rating;

pub(super) static WINGS: [Technique; 2] = [
    Technique {
        name: "xy-wing",
        about: "A cell with X or Y sees one with X or Z and one with Y or Z, so one of those two is Z.",
        find: find::<2>,
    },
    Technique {
        name: "xyz-wing",
        about: "A cell with X, Y or Z sees one with X or Z and one with Y or Z, so one of the three is Z.",
        find: find::<3>,
    },
];

/// The pivot has `N` values.
pub(crate) fn find<const N: usize>(position: &Position, finds: &mut Finds<'_>) -> Flow {
    for pivot in position.empty_cells().filter(|&cell| size(position.mask(cell)) == N) {
        let own = position.mask(pivot);
        let is_wing =
            |&cell: &usize| is_pair(position.mask(cell)) && size(position.mask(cell) & own) == N - 1;
        let wings: smallvec::SmallVec<[usize; 8]> =
            position.structure.peers[pivot].iter().copied().filter(is_wing).collect();
        for (at, &a) in wings.iter().enumerate() {
            for &b in &wings[..at] {
                let shared = position.mask(a) & position.mask(b);
                if !is_single(shared) || position.mask(a) | position.mask(b) != own | shared {
                    continue;
                }
                let (cells, value) = ([b, a, pivot], first(shared));
                let seen = position.seen_by_all(&cells[..N], value);
                let finding = Finding::removing(&WINGS[N - 2], Rating([42, 44][N - 2]), seen);
                finds.add(finding.between(cells.map(Set::Cell), []), || reason(position, cells, value))?;
            }
        }
    }
    GO_ON
}

fn reason(position: &Position, cells @ [a, b, pivot]: [usize; 3], value: usize) -> Reason {
    let structure = &*position.structure;
    let other = |cell| Candidate { cell, value: first(position.mask(cell) & !(1 << value)) };
    let cause = |wing| Candidate { cell: pivot, ..other(wing) };
    let [one, two] = [a, b].map(|cell| {
        let then = structure.statement(Candidate { cell, value }, true);
        format!("if it is {} then {then}", structure.symbol(other(cell).value))
    });
    let symbols = structure.symbols(position.mask(pivot), "or");
    let groups = [a, b].map(|wing| structure.groups_with(&[pivot, wing]).next());
    let links = [a, b].map(|wing| Link { from: cause(wing), to: other(wing), is_strong: false }).into();
    Reason { links, ..Reason::new(format!("{} is {symbols}: {one}, and {two}", structure.cells[pivot])) }
        .at(cells)
        .in_groups(position, groups.into_iter().flatten())
        .marking(Role::Pattern, cells.into_iter().flat_map(|cell| position.in_cell(cell, 1 << value)))
        .marking(Role::Exception, cells.into_iter().flat_map(|cell| position.in_cell(cell, !(1 << value))))
}
