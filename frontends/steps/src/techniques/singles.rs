//! A value with one place left, and a cell with one value left.

use crate::bits::{first, is_single};
use crate::candidate::{Candidate, Set};
use crate::finding::{Finding, Finds, Flow, GO_ON, Reason, Technique};
use crate::position::Position;
use crate::rating::Rating;
use crate::structure::Shape;

pub(crate) static HIDDEN: Technique =
    Technique { name: "hidden-single", about: "A value has only one place left in a group.", find: hidden };
pub(crate) static NAKED: Technique =
    Technique { name: "naked-single", about: "A cell has only one value left.", find: naked };

/// A group's last cell is the easiest to see, and a block is easier than a line.
pub(crate) fn hidden(position: &Position, finds: &mut Finds<'_>) -> Flow {
    let structure = &*position.structure;
    for is_last in [true, false] {
        for (index, group) in structure.groups.iter().enumerate() {
            let empty = position.empty[index];
            if !group.is_full || empty == 0 || is_single(empty) != is_last {
                continue;
            }
            for (value, &places) in position.places_in(index).iter().enumerate() {
                if !is_single(places) {
                    continue;
                }
                let rating = match group.shape {
                    _ if is_last => 10,
                    Shape::Block => 12,
                    _ => 15,
                };
                let candidate = Candidate { cell: group.cells[first(places)], value };
                let finding = Finding::placing(&HIDDEN, Rating(rating), candidate);
                finds.add(finding.between([Set::Places { group: index, value }], []), || {
                    let (label, symbol) = (&group.label, structure.symbol(value));
                    let text = match is_last {
                        true => format!("Only {symbol} is missing from {label}"),
                        false => format!("In {label}, {symbol} has only one place"),
                    };
                    Reason::new(text).in_groups(position, [index])
                })?;
            }
        }
    }
    GO_ON
}

pub(crate) fn naked(position: &Position, finds: &mut Finds<'_>) -> Flow {
    let structure = &*position.structure;
    let lone = position.empty_cells().filter(|&cell| position.count(cell) == 1);
    for candidate @ Candidate { cell, .. } in lone.flat_map(|cell| position.members(Set::Cell(cell))) {
        finds.add(Finding::placing(&NAKED, Rating(23), candidate).between([Set::Cell(cell)], []), || {
            let groups = structure.groups_of[cell].iter().map(|own| own.group);
            Reason::new(format!("Every other value is ruled out of {}", structure.cells[cell]))
                .at([cell])
                .in_groups(position, groups.filter(|&group| structure.groups[group].cells.len() > 2))
        })?;
    }
    GO_ON
}
