//! Small sets as the bits of a word.

use std::ops::ControlFlow;

/// The members, from the least.
pub(crate) fn ones(mut mask: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let least = (mask != 0).then(|| first(mask));
        mask &= mask.wrapping_sub(1);
        least
    })
}

pub(crate) fn first(mask: u64) -> usize {
    mask.trailing_zeros() as usize
}

pub(crate) fn size(mask: u64) -> usize {
    mask.count_ones() as usize
}

pub(crate) fn is_single(mask: u64) -> bool {
    mask != 0 && mask & (mask - 1) == 0
}

pub(crate) fn is_pair(mask: u64) -> bool {
    is_single(mask & mask.wrapping_sub(1))
}

/// Visits each choice of `count` of the items in `among` whose masks together have just `count` members, with that
/// union. Subsets and fish are both this. An item with fewer than two members is left out.
pub(crate) fn locked_sets(
    (among, count): (u64, usize),
    mask_of: impl Fn(usize) -> u64,
    mut visit: impl FnMut(u64, u64) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let is_small = |&item: &usize| (2..=count).contains(&size(mask_of(item)));
    let items = ones(among).filter(is_small).fold(0, |items, item| items | 1 << item);
    extend((0, 0), items, count, &mask_of, &mut visit)
}

fn extend(
    (chosen, union): (u64, u64),
    mut items: u64,
    count: usize,
    mask_of: &impl Fn(usize) -> u64,
    visit: &mut impl FnMut(u64, u64) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let missing = count - size(chosen);
    if missing == 0 {
        return if size(union) == count { visit(chosen, union) } else { ControlFlow::Continue(()) };
    }
    while size(items) >= missing {
        let item = first(items);
        items &= items - 1;
        let union = union | mask_of(item);
        if size(union) <= count {
            extend((chosen | 1 << item, union), items, count, mask_of, visit)?;
        }
    }
    ControlFlow::Continue(())
}
