//! The shortest chains of one value: two groups with two places each, or one such and a block.

use super::alternating::{Chain, Strong, linked_values};
use super::simplest::Simplest;
use crate::candidate::{Candidate, Set};
use crate::finding::{Finding, Finds, Flow, Link, Reason, Role, Technique};
use crate::position::Position;
use crate::rating::Rating;
use crate::structure::{Crossing, Shape};

pub(super) static SKYSCRAPER: Technique = Technique {
    name: "skyscraper",
    about: "Two parallel lines have two places each for a value, and one of each is level, so one of the others has it.",
    find: |position, finds| {
        find(position, finds, (&SKYSCRAPER, 45), |[a, joint, b]| {
            a == b && a != Shape::Block && joint != Shape::Block
        })
    },
};
pub(super) static KITE: Technique = Technique {
    name: "two-string-kite",
    about: "A row and a column have two places each for a value, and meet in a box, so one of the far ends has it.",
    find: |position, finds| {
        find(position, finds, (&KITE, 45), |shapes| shapes == [Shape::Row, Shape::Block, Shape::Column])
    },
};
pub(super) static TURBOT_FISH: Technique = Technique {
    name: "turbot-fish",
    about: "Two groups have two places each for a value, and one of each see each other, so one of the others has it.",
    find: |position, finds| find(position, finds, (&TURBOT_FISH, 47), |_| true),
};
pub(super) static EMPTY_RECTANGLE: Technique = Technique {
    name: "empty-rectangle",
    about: "A value's places in a box lie in one row and one column, and a group with two places for it looks along one.",
    find: empty_rectangles,
};

/// `fits` is given the shapes of the first link's group, of one that joins the links, and of the second link's.
fn find(
    position: &Position,
    finds: &mut Finds<'_>,
    (technique, rating): (&'static Technique, usize),
    fits: fn([Shape; 3]) -> bool,
) -> Flow {
    let (structure, mut found) = (&*position.structure, Simplest::new());
    for value in linked_values(position) {
        let links = Strong::of_value(position, value);
        for (&a, &b) in links.iter().flat_map(|a| links.iter().map(move |b| (a, b))) {
            let (near, ends) = ([a.to.cell, b.from.cell], [a.from.cell, b.to.cell]);
            let are_apart = ends[0] != ends[1] && ends[0] != near[1] && ends[1] != near[0];
            if !are_apart || !structure.sees(near[0], near[1]) {
                continue;
            }
            let Some((one, other)) = a.group().zip(b.group()) else { continue };
            let mut all = structure.groups_with(&near).map(|joint| [one, joint, other]);
            if let Some(groups) = all.find(|groups| fits(groups.map(|group| structure.groups[group].shape))) {
                found.offer(position.seen_by_all(&ends, value), 0, || (a, b, groups));
            }
        }
    }
    found.visit(|removal, (a, b, [one, joint, other])| {
        let chain = Chain(vec![a, b]);
        finds.add(chain.finding(technique, Rating(rating), removal), || {
            let text = format!(
                "{} has two places each in {}, and {} share {}: {} or {} has it",
                structure.symbol(a.to.value),
                structure.labels([one, other]),
                structure.cell_names([a.to.cell, b.from.cell]),
                structure.groups[joint].label,
                structure.cells[a.from.cell],
                structure.cells[b.to.cell],
            );
            chain.picture(position, text).in_groups(position, [joint])
        })
    })
}

fn empty_rectangles(position: &Position, finds: &mut Finds<'_>) -> Flow {
    let (structure, mut found) = (&*position.structure, Simplest::new());
    for value in linked_values(position) {
        let links = Strong::of_value(position, value);
        for crossing in
            structure.crossings.iter().filter(|own| structure.groups[own.base].shape == Shape::Block)
        {
            let (block, places) = (&structure.groups[crossing.base], position.places(crossing.base, value));
            let others = block.cells_at(places & !crossing.in_base);
            if places & crossing.in_base == 0 || places & !crossing.in_base == 0 {
                continue;
            }
            for &link in
                links.iter().filter(|link| others.clone().all(|cell| structure.sees(link.to.cell, cell)))
            {
                if [link.from, link.to]
                    .iter()
                    .all(|end| structure.place_in(crossing.base, end.cell).is_none())
                {
                    let beyond = position.at_places(crossing.cover, !crossing.in_cover, 1 << value);
                    let seen = beyond.filter(|own| structure.sees(own.cell, link.from.cell));
                    found.offer(seen, 0, || (link, crossing));
                }
            }
        }
    }
    found.visit(|removal, (link, crossing)| {
        let bases = [link.set, Set::Places { group: crossing.base, value: link.to.value }];
        let finding = Finding::removing(&EMPTY_RECTANGLE, Rating(47), removal).between(bases, []);
        finds.add(finding, || rectangle_reason(position, link, crossing))
    })
}

fn rectangle_reason(
    position: &Position,
    link @ Strong { from, to, .. }: Strong,
    crossing: &Crossing,
) -> Reason {
    let (structure, &Crossing { base, cover, in_base, .. }) = (&*position.structure, crossing);
    let text = format!(
        "In {}, {symbol} is in {} or else in {}, which leaves {}'s {symbol} in {}",
        structure.labels(link.group()),
        structure.cells[from.cell],
        structure.cells[to.cell],
        structure.groups[base].label,
        structure.groups[cover].label,
        symbol = structure.symbol(to.value),
    );
    let excluded: Vec<Candidate> = position.at_places(base, !in_base, 1 << to.value).collect();
    let weak = excluded.iter().map(|&own| Link { from: to, to: own, is_strong: false });
    let links = [Link { from, to, is_strong: true }].into_iter().chain(weak).collect();
    Reason { links, ..Reason::new(text) }
        .in_groups(position, [base].into_iter().chain(link.group()).chain([cover]))
        .marking(Role::Pattern, position.at_places(base, in_base, 1 << to.value).chain([to]))
        .marking(Role::Exception, excluded.into_iter().chain([from]))
}
