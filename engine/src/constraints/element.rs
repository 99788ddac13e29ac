//! A variable that picks one item of a list.

use std::sync::Arc;

use smallvec::SmallVec;

use super::linear::{apart, follow};
use crate::compile::Rerun;
use crate::filter::Filter;
use crate::model::{Constraint, Var};
use crate::store::{Conflict, Event, List, Lit, Narrowed, Past, Priority, Store, View};

/// `result` equals `items[index]`, counting from 0. The items may be variables or constants.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let (month, days) = (model.var(1..=4), model.var(0..=30));
/// model.post(element(month - 1, [31, 28, 31, 30], days));
/// assert_eq!(model.solver()?.count(), 2);
/// # Ok::<(), ModelError>(())
/// ```
pub fn element(
    index: impl Into<Var>,
    items: impl IntoIterator<Item: Into<Var>>,
    result: impl Into<Var>,
) -> Constraint {
    let scope = [index.into(), result.into()].into_iter().chain(items.into_iter().map(Into::into)).collect();
    Constraint::new("element", scope, |compiler, views| {
        let is_followed =
            compiler.is_long(&views[1..]) && views[2..].iter().any(|&item| !compiler.is_fixed(item));
        let followed = is_followed.then(|| (compiler.follow(&views[1..]), compiler.cell(0)));
        let filter = Element { index: views[0], result: views[1], items: views[2..].into(), followed };
        compiler.index_into(filter.index, filter.items.len());
        compiler.add(filter, views, Event::Domain, Priority::Normal, Rerun::Yes);
        Ok(())
    })
}

#[derive(Clone)]
struct Element {
    index: View,
    items: Arc<[View]>,
    result: View,
    /// For many items: the list of the result and then them, and the cell that says if this branch has seen all.
    followed: Option<(List, usize)>,
}

/// The hint of a change to the result.
const RESULT: u64 = 1 << 62;
/// With an item's position added, the hint of a change to that item. Other hints are notes.
const ITEM: u64 = RESULT + 1;

impl Element {
    /// Rules out the changed items that cannot be the result, and says whether no other can have come to that.
    fn sift_changed(&self, store: &mut Store, (list, has_seen_all): (List, usize)) -> Result<bool, Conflict> {
        let changed: SmallVec<[usize; 16]> = store.followers.drain(list).collect();
        if store.cells[has_seen_all] == 0 || changed.first() == Some(&0) {
            store.set(has_seen_all, 1);
            return Ok(false);
        }
        for at in changed.into_iter().map(|entry| entry - 1) {
            if let Some(reason) = apart(store, self.items[at], self.result) {
                store.deduce(self.index.is_not(at as i64), reason)?;
            }
        }
        Ok(true)
    }
}

impl Filter for Element {
    fn propagate(&mut self, store: &mut Store) -> Narrowed {
        let Element { index, result, .. } = *self;
        let is_sifted = self.followed.map_or(Ok(false), |followed| self.sift_changed(store, followed))?;
        let (mut least, mut greatest, mut union) = (i64::MAX, i64::MIN, 0);
        let mut next = store.next_above(index, -1);
        while let Some(at) = next.filter(|&at| at < self.items.len() as i64) {
            let item = self.items[at as usize];
            next = store.next_above(index, at);
            if let Some(reason) = apart(store, item, result) {
                store.deduce(index.is_not(at), reason)?;
                continue;
            }
            (least, greatest) = (least.min(store.min(item)), greatest.max(store.max(item)));
            union |= if result.is_small() { store.shared(result, item) } else { 0 };
            let covers = |store: &Store| match result.is_small() {
                true => store.word(result.var) & !union == 0,
                false => least <= store.min(result) && greatest >= store.max(result),
            };
            if is_sifted && covers(store) {
                break;
            }
        }
        if let Some(at) = store.value(index).filter(|at| (0..self.items.len() as i64).contains(at)) {
            follow(store, result, self.items[at as usize], RESULT)?;
            follow(store, self.items[at as usize], result, ITEM + at as u64)
        } else if result.is_small() {
            store.imply(Lit::within(result.var, union | !store.word(result.var)), RESULT)
        } else {
            store.imply(result.at_least(least), RESULT)?;
            store.imply(result.at_most(greatest), RESULT)
        }
    }

    fn explain(&mut self, lit: Lit, hint: u64, past: Past, reason: &mut Vec<Lit>) {
        if hint < RESULT {
            return reason.extend(past.noted(hint));
        } else if hint >= ITEM {
            reason.push(self.index.is((hint - ITEM) as i64));
            return past.translate(lit, self.items[(hint - ITEM) as usize], self.result, reason);
        }
        // Each item either lacked the values that the result lost, or could not be picked.
        for (at, &item) in
            (0..).zip(self.items.iter()).filter(|&(at, _)| past.root().contains(self.index, at))
        {
            let start = reason.len();
            past.translate(lit, self.result, item, reason);
            if !reason[start..].iter().all(|&lit| past.root().holds(lit)) && !past.contains(self.index, at) {
                reason.truncate(start);
                reason.push(self.index.is_not(at));
            }
        }
    }
}
