//! Half-reification: a helper Boolean that the other items only ever want true need only imply what it stands for.

use super::item::{Guard, Item};
use super::literal_views;
use super::uses::{Uses, locks};
use super::variables::Variables;

/// This adds solutions that differ in helpers alone, so those must not count.
pub(super) fn halve(variables: &Variables, uses: &mut Uses, items: &mut [Item]) {
    let mut definitions = vec![None; variables.all().len()];
    let mut waiting = Vec::new();
    for (at, item) in items.iter().enumerate().filter(|(_, item)| !item.is_dropped) {
        // A Boolean that is a literal costs nothing as it is.
        if let Guard::Iff(truth) = item.guard
            && variables.splits(truth)
            && !uses.of(truth.var()).is_wanted
            && literal_views::definition(variables, item).is_none()
        {
            definitions[truth.var().index as usize] = Some(at);
            waiting.push(at);
        }
    }
    while let Some(at) = waiting.pop() {
        let item = &mut items[at];
        let Guard::Iff(truth) = item.guard else { continue };
        // The definition itself holds one lock each way.
        let others = uses.of(truth.var()).locks.map(|count| count > 1);
        let Some(condition) = [truth, !truth].into_iter().find(|&own| locks(variables, own) == others) else {
            continue;
        };
        uses.remove(variables, item, at);
        (item.guard, item.is_negated) = (Guard::If(condition), item.is_negated ^ (condition != truth));
        uses.add(variables, item, at);
        waiting.extend(item.vars.iter().filter_map(|var| definitions[var.index as usize]));
    }
}
