//! Shared subexpressions: of two items that say the same of the same arguments, the later only has to agree with the
//! earlier, in its result or in its truth.

use std::collections::hash_map::Entry;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::item::{Guard, Item};
use super::signature::{Signature, Value};
use super::variables::Variables;

/// Returns how many items were rewritten. Each goes to `absorb` at once, so that later ones profit.
pub(super) fn share(
    variables: &mut Variables,
    items: &mut Vec<Item>,
    absorb: impl Fn(&mut Variables, &mut Item) -> bool,
) -> usize {
    let mut firsts = FxHashMap::with_capacity_and_hasher(items.len(), FxBuildHasher);
    let (mut own, mut other, mut shared) = (Signature::default(), Signature::default(), 0);
    // An item that only applies under a condition can follow any other, and so comes last.
    let (late, early): (Vec<usize>, _) =
        (0..items.len()).partition(|&at| matches!(items[at].guard, Guard::If(_)));
    for at in early.into_iter().chain(late) {
        if variables.is_failed {
            break;
        } else if items[at].is_stale(variables) && absorb(variables, &mut items[at]) {
            items[at].is_dropped = true;
            continue;
        }
        let Some(value) = own.read(variables, &items[at]) else { continue };
        let mut hash = FxBuildHasher.hash_one(&own);
        if let Value::Implied(condition, is_negated) = value
            && !firsts.contains_key(&hash)
        {
            hash = FxBuildHasher.hash_one((hash, variables.canonical(condition), is_negated));
        }
        let first = match firsts.entry(hash) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => *entry.insert(at),
        };
        let Ok([first, item]) = items.get_disjoint_mut([first, at]) else { continue };
        if let Some(earlier) = other.read(variables, first)
            && own == other
            && (item.notes.label.is_none() || item.notes.label == first.notes.label)
            && follow(variables, item, value, earlier)
        {
            first.notes.is_implied &= item.notes.is_implied;
            first.notes.is_tabulated |= std::mem::take(&mut item.notes.is_tabulated);
            item.is_dropped = absorb(variables, item);
            shared += 1;
        }
    }
    items.retain(|item| !item.is_dropped);
    shared
}

/// Makes an item tie its own value to that of an earlier one with the same signature, if that says as much.
fn follow(variables: &Variables, item: &mut Item, own: Value, earlier: Value) -> bool {
    match (own, earlier) {
        (Value::Result(own), Value::Result(earlier)) => item.rewrite_as_equation(own, earlier),
        (Value::Truth(own), Value::Truth(earlier)) => item.rewrite_as_parity(&[!own, earlier]),
        (Value::Implied(condition, is_negated), Value::Truth(earlier)) => {
            item.rewrite_as_clause(&[!condition, if is_negated { !earlier } else { earlier }])
        }
        (Value::Implied(own, a), Value::Implied(earlier, b))
            if a == b && variables.canonical(own) == variables.canonical(earlier) =>
        {
            item.rewrite_as_literal(true.into())
        }
        _ => return false,
    };
    (item.guard, item.is_negated) = (Guard::Always, false);
    true
}
