//! Techniques that rest on the puzzle's having one solution: a pattern whose values could be swapped cannot arise.
//!
//! They use only cells that nothing but their groups constrains, since any other rule may tell the swap apart.

pub(crate) mod grave;
pub(crate) mod loops;

use crate::bits::{ones, size};
use crate::finding::{Flow, GO_ON};
use crate::position::Position;

/// Some cells of a group, one of which must take one of the `extra` values, act as one cell with those values. This
/// visits the places of `count - 1` others that make a naked subset with it, and the subset's values.
fn subsets_with(
    position: &Position,
    (group, cells): (usize, &[usize]),
    (extra, count): (u64, usize),
    mut visit: impl FnMut(u64, u64) -> Flow,
) -> Flow {
    let own = &position.structure.groups[group];
    let mask = |at: usize| position.mask(own.cells[at]);
    let is_free = |&at: &usize| !cells.contains(&own.cells[at]) && size(mask(at) | extra) <= count;
    let places = ones(position.empty[group]).filter(is_free).fold(0, |places, at| places | 1 << at);
    choices(places, count - 1, (0, extra), &mask, &mut |chosen, values| {
        if size(values) == count { visit(chosen, values) } else { GO_ON }
    })
}

/// Visits each way to add `count` of the items to those `chosen`, with the union of their masks, unless that grows to
/// two more than there are to be items.
fn choices(
    items: u64,
    count: usize,
    (chosen, union): (u64, u64),
    mask: &impl Fn(usize) -> u64,
    visit: &mut impl FnMut(u64, u64) -> Flow,
) -> Flow {
    match count {
        _ if size(union) > size(chosen) + count + 2 => GO_ON,
        0 => visit(chosen, union),
        _ => ones(items).try_for_each(|item| {
            let later = items & (!1 << item);
            choices(later, count - 1, (chosen | 1 << item, union | mask(item)), mask, visit)
        }),
    }
}
