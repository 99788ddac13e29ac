//! So many cells of a group with as many values between them (naked), or so many values with as many places (hidden).

use crate::bits::{first, is_single, locked_sets, ones, size};
use crate::candidate::{Candidate, Set};
use crate::finding::{Finding, Finds, Flow, GO_ON, Reason, Role, Technique};
use crate::position::Position;
use crate::rating::Rating;

const NAKED_ABOUT: &str =
    "Some cells of a group have only as many values between them, so no other cell has those.";
const HIDDEN_ABOUT: &str =
    "Some values have only as many places in a group, so those cells have no other value.";

pub(super) static NAKED: [Technique; 3] = [
    Technique { name: "naked-pair", about: NAKED_ABOUT, find: naked::<2> },
    Technique { name: "naked-triple", about: NAKED_ABOUT, find: naked::<3> },
    Technique { name: "naked-quad", about: NAKED_ABOUT, find: naked::<4> },
];
pub(super) static HIDDEN: [Technique; 3] = [
    Technique { name: "hidden-pair", about: HIDDEN_ABOUT, find: hidden::<2> },
    Technique { name: "hidden-triple", about: HIDDEN_ABOUT, find: hidden::<3> },
    Technique { name: "hidden-quad", about: HIDDEN_ABOUT, find: hidden::<4> },
];

pub(crate) fn naked<const N: usize>(position: &Position, finds: &mut Finds<'_>) -> Flow {
    let structure = &*position.structure;
    for (index, group) in structure.groups.iter().enumerate() {
        let empty = position.empty[index];
        if size(empty) <= N {
            continue;
        }
        locked_sets(
            (empty, N),
            |at| position.mask(group.cells[at]),
            |places, values| {
                if ones(values).all(|value| position.places(index, value) & !places == 0) {
                    return GO_ON;
                }
                let rest = position.at_places(index, !places, values);
                let finding = Finding::removing(&NAKED[N - 2], Rating([30, 36, 50][N - 2]), rest);
                let covers = ones(values).map(|value| Set::Places { group: index, value });
                finds.add(finding.between(group.cells_at(places).map(Set::Cell), covers), || {
                    let (cells, symbols) =
                        (structure.cell_names(group.cells_at(places)), structure.symbols(values, "and"));
                    Reason::new(format!("In {}, {cells} must hold {symbols} between them", group.label))
                        .in_groups(position, [index])
                        .marking(Role::Pattern, position.at_places(index, places, values))
                })
            },
        )?;
    }
    GO_ON
}

/// So many values of a group, and their places.
#[derive(Clone, Copy)]
struct Hidden {
    group: usize,
    values: u64,
    places: u64,
}

impl Hidden {
    fn visit_all(position: &Position, count: usize, mut visit: impl FnMut(Hidden) -> Flow) -> Flow {
        for (group, own) in position.structure.groups.iter().enumerate() {
            if own.is_full && size(position.empty[group]) > count {
                let places = position.places_in(group);
                let visit = |values, places| visit(Hidden { group, values, places });
                locked_sets((own.values, count), |value| places[value], visit)?;
            }
        }
        GO_ON
    }

    fn reason(self, position: &Position) -> Reason {
        let (structure, Hidden { group, values, places }) = (&*position.structure, self);
        let (own, symbols) = (&structure.groups[group], structure.symbols(values, "and"));
        let cells = structure.cell_names(own.cells_at(places));
        Reason::new(format!("In {}, {symbols} can only be in {cells}", own.label))
            .in_groups(position, [group])
            .marking(Role::Pattern, position.at_places(group, places, values))
    }
}

pub(crate) fn hidden<const N: usize>(position: &Position, finds: &mut Finds<'_>) -> Flow {
    Hidden::visit_all(position, N, |subset @ Hidden { group, values, places }| {
        let others = position.at_places(group, places, !values);
        let finding = Finding::removing(&HIDDEN[N - 2], Rating([34, 40, 54][N - 2]), others);
        let bases = ones(values).map(|value| Set::Places { group, value });
        let covers = position.structure.groups[group].cells_at(places).map(Set::Cell);
        finds.add(finding.between(bases, covers), || subset.reason(position))
    })
}

/// Those that leave another value one place in the group, which needs no pencil marks.
pub(crate) fn direct<const N: usize>(position: &Position, finds: &mut Finds<'_>) -> Flow {
    Hidden::visit_all(position, N, |subset @ Hidden { group, places, .. }| {
        for (value, &own) in position.places_in(group).iter().enumerate() {
            if own & places == 0 || !is_single(own & !places) {
                continue;
            }
            let cell = position.structure.groups[group].cells[first(own & !places)];
            let finding =
                Finding::placing(&HIDDEN[N - 2], Rating([20, 25][N - 2]), Candidate { cell, value });
            finds.add(finding, || {
                let mut reason = subset.reason(position);
                reason.text += &format!(", which leaves one place for {}", position.structure.symbol(value));
                reason.marking(Role::Exception, position.at_places(group, places, 1 << value))
            })?;
        }
        GO_ON
    })
}
