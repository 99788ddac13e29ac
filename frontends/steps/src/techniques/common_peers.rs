//! Pointing, round corners: wherever a value goes in a group, or whatever a cell holds, one candidate is excluded.

use smallvec::SmallVec;

use super::simplest::Simplest;
use crate::bits::ones;
use crate::candidate::{Candidate, Set};
use crate::finding::{Finding, Finds, Flow, GO_ON, Link, Reason, Role, Technique};
use crate::position::Position;
use crate::rating::Rating;
use crate::wording::list;

pub(super) static COMMON_PEER: Technique = Technique {
    name: "common-peer",
    about: "Every place of a value in a group, or every value of a cell, rules out the same candidate elsewhere.",
    find,
};

/// It finds nothing where that would only be pointing or claiming, as in a plain Sudoku.
pub(crate) fn find(position: &Position, finds: &mut Finds<'_>) -> Flow {
    let (structure, mut found) = (&*position.structure, Simplest::new());
    if !structure.has_corners && structure.exclusions.is_empty() {
        return GO_ON;
    }
    let full = structure.groups.iter().enumerate().filter(|(_, own)| own.is_full);
    let places =
        full.flat_map(|(group, own)| ones(own.values).map(move |value| Set::Places { group, value }));
    let cells = position.empty_cells().filter(|_| !structure.exclusions.is_empty()).map(Set::Cell);
    let excludes = |a: Candidate, b: Candidate| {
        a.value == b.value && structure.sees(a.cell, b.cell) || structure.excluded_by(a).contains(&b)
    };
    for set in places.chain(cells) {
        let members: SmallVec<[Candidate; 8]> = position.members(set).collect();
        let [first, _, ..] = members[..] else { continue };
        let peers = structure.peers[first.cell].iter().map(|&cell| Candidate { cell, ..first });
        let excluded = peers.chain(structure.excluded_by(first).iter().copied());
        let by_all = |&own: &Candidate| position.has(own) && members[1..].iter().all(|&by| excludes(by, own));
        found.offer(excluded.filter(by_all), members.len(), || set);
    }
    found.visit(|removal, set| {
        let finding = Finding::removing(&COMMON_PEER, Rating(29), removal.clone());
        finds.add(finding.between([set], []), || reason(position, set, &removal))
    })
}

fn reason(position: &Position, set: Set, removal: &[Candidate]) -> Reason {
    let structure = &*position.structure;
    let reason = match set {
        Set::Cell(cell) => {
            let symbols = list(position.values(cell).map(|value| structure.symbol(value)), "or");
            Reason::new(format!(
                "{} is {symbols}, and each of those has the same effect",
                structure.cells[cell]
            ))
            .at([cell])
        }
        Set::Places { group, value } => Reason::new(format!(
            "In {}, {} is in {}, and each of those has the same effect",
            structure.groups[group].label,
            structure.symbol(value),
            list(position.members(set).map(|own| structure.cells[own.cell].to_string()), "or"),
        ))
        .in_groups(position, [group]),
    };
    let links = position.members(set).map(|from| Link { from, to: removal[0], is_strong: false }).collect();
    let joints = position.members(set).filter(|own| own.value == removal[0].value);
    let joints = joints.filter_map(|own| structure.groups_with(&[own.cell, removal[0].cell]).next());
    Reason { links, ..reason }.in_groups(position, joints).marking(Role::Pattern, position.members(set))
}
