//! A value whose places in one group all lie in another: pointing and claiming.

use crate::bits::{first, is_single};
use crate::candidate::{Candidate, Set};
use crate::finding::{Finding, Finds, Flow, GO_ON, Reason, Role, Technique};
use crate::position::Position;
use crate::rating::Rating;
use crate::structure::{Crossing, Shape};

pub(super) static POINTING: Technique = Technique {
    name: "pointing",
    about: "A value's places in a box all lie in one line, so the rest of the line cannot have it.",
    find,
};
pub(super) static CLAIMING: Technique = Technique {
    name: "claiming",
    about: "A value's places in a line all lie in one box, so the rest of the box cannot have it.",
    find,
};

/// Visits each value that is locked in a crossing, and is still a candidate in the rest of the cover.
fn locked(position: &Position, mut visit: impl FnMut(&Crossing, usize) -> Flow) -> Flow {
    for crossing in &position.structure.crossings {
        let places = position.places_in(crossing.base).iter().zip(position.places_in(crossing.cover));
        for (value, (&base, &cover)) in places.enumerate() {
            let are_several = base & base.wrapping_sub(1) != 0;
            if (base & !crossing.in_base == 0) & (cover & !crossing.in_cover != 0) & are_several {
                visit(crossing, value)?;
            }
        }
    }
    GO_ON
}

fn removal(
    position: &Position,
    crossing: &Crossing,
    value: usize,
    [pointing, claiming]: [usize; 2],
) -> Finding {
    let (technique, rating) = match position.structure.groups[crossing.base].shape {
        Shape::Block => (&POINTING, pointing),
        _ => (&CLAIMING, claiming),
    };
    let rest = position.at_places(crossing.cover, !crossing.in_cover, 1 << value);
    let [base, cover] = [crossing.base, crossing.cover].map(|group| [Set::Places { group, value }]);
    Finding::removing(technique, Rating(rating), rest).between(base, cover)
}

fn reason(position: &Position, &Crossing { base, cover, .. }: &Crossing, value: usize) -> Reason {
    let structure = &*position.structure;
    let [own, other] = [base, cover].map(|group| &structure.groups[group].label);
    Reason::new(format!("In {own}, {} can only be in {other}", structure.symbol(value)))
        .in_groups(position, [base, cover])
        .marking(Role::Pattern, position.members(Set::Places { group: base, value }))
}

pub(crate) fn find(position: &Position, finds: &mut Finds<'_>) -> Flow {
    locked(position, |crossing, value| {
        finds.add(removal(position, crossing, value, [26, 28]), || reason(position, crossing, value))
    })
}

/// Those that leave the value one place in another group like the base, which needs no pencil marks.
pub(crate) fn direct(position: &Position, finds: &mut Finds<'_>) -> Flow {
    let structure = &*position.structure;
    locked(position, |crossing, value| {
        let shape = structure.groups[crossing.base].shape;
        for other in structure.crossings.iter().filter(|other| other.cover == crossing.cover) {
            let (group, places) = (&structure.groups[other.base], position.places(other.base, value));
            let (left, is_apart) = (places & !other.in_base, other.in_cover & crossing.in_cover == 0);
            if group.shape != shape || !is_apart || !is_single(left) || left == places {
                continue;
            }
            let place = [Candidate { cell: group.cells[first(left)], value }].into();
            let finding = removal(position, crossing, value, [17, 19]);
            finds.add(Finding { place, remove: Default::default(), ..finding }, || {
                let mut reason = reason(position, crossing, value).in_groups(position, [other.base]);
                reason.text += &format!(", which leaves it one place in {}", group.label);
                reason.marking(Role::Exception, position.at_places(other.base, other.in_base, 1 << value))
            })?;
        }
        GO_ON
    })
}
