//! A value that a rule must have somewhere, and that the cells which see all its places therefore cannot.

use super::offer;
use super::words::{capitalised, named};
use crate::bits::ones;
use crate::candidate::Candidate;
use crate::finding::{Finding, Finds, Flow, Reason, Role, Technique};
use crate::position::Position;
use crate::rating::Rating;

pub(super) static REQUIRED: Technique = Technique {
    name: "required-value",
    about: "A cage or another rule must contain a value, so a cell that sees all its places there cannot have it.",
    find: |position, finds| {
        find::<false>(position, finds)?;
        find::<true>(position, finds)
    },
};

pub(super) fn find<const IS_IMPLIED: bool>(position: &Position, finds: &mut Finds<'_>) -> Flow {
    let (structure, mut steps) = (&*position.structure, Vec::new());
    let rules = structure.book.rules.iter().filter(|rule| rule.is_implied == IS_IMPLIED && rule.is_narrow);
    for rule in rules.filter(|rule| !structure.groups.is_empty() && position.open(&rule.cells) > 1) {
        let Some(look) = rule.look(position, &[], finds.budget).filter(|look| look.is_exact) else {
            continue;
        };
        let rating = Rating(if IS_IMPLIED { 42 } else { 30 } + position.open(&rule.cells) - 2);
        let mut tried = Vec::new();
        for cells in rule.overlaps.iter().chain([&rule.cells]) {
            for value in ones(cells.iter().fold(0, |mask, &cell| mask | position.mask(cell))) {
                let can_be = |&cell: &usize| rule.allows(&look, position, Candidate { cell, value });
                let places = Vec::from_iter(cells.iter().copied().filter(can_be));
                if places.len() < 2 || position.open(&places) < places.len() {
                    continue;
                }
                let finding = Finding::removing(&REQUIRED, rating, position.seen_by_all(&places, value));
                let claim = (places, value);
                if !finding.remove.is_empty() && !tried.contains(&claim) {
                    if rule.requires((position, &look), (&claim.0, value), finds.budget) == Some(true) {
                        steps.push((finding, (rule, claim.clone())));
                    }
                    tried.push(claim);
                }
            }
        }
    }
    offer(finds, steps, |_, (rule, (places, value))| {
        let names = crate::wording::list(places.iter().map(|&cell| structure.cells[cell].to_string()), "or");
        let (name, symbol) = (named(&rule.label), structure.symbol(value));
        let text = match structure.equation(rule.constraints[0]).filter(|_| IS_IMPLIED) {
            Some(equation) => format!("By {name}, {equation}, which needs {symbol} in {names}"),
            None => capitalised(&format!("{name} must have {symbol} in {names}")),
        };
        Reason { rules: vec![rule.label.clone()], ..Reason::new(text) }
            .at(rule.cells.iter().copied())
            .marking(Role::Pattern, places.iter().map(|&cell| Candidate { cell, value }))
    })
}
