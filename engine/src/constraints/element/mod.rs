//! A variable that picks one item of a list.

mod lookup;

use std::sync::Arc;

use super::constraint::{Constraint, Kind};
use super::linear::{apart, follow};
use crate::bits::ones;
use crate::compile::Compiler;
use crate::propagator::{Memo, Narrowing, Propagator, Reason, Scope};
use crate::store::{Conflict, Domains, Event, Handle, Lit, Narrowed, Notices};
use crate::variable::Var;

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
    let items = items.into_iter().map(Into::into);
    Constraint::new(
        Kind::Element,
        Vec::from_iter([index.into()].into_iter().chain(items).chain([result.into()])),
    )
}

pub(super) fn post(compiler: &mut Compiler, (result, views): (Handle, &[Handle])) {
    let (index, items) = (views[0], &views[1..]);
    let has_open_items = items.iter().any(|&item| !compiler.is_fixed(item));
    compiler.index_into(index, items.len());
    if !lookup::post(compiler, index, items, result) {
        compiler.add(Element { index, items: items.into(), result, has_open_items });
    }
}

#[derive(Clone)]
struct Element {
    index: Handle,
    items: Arc<[Handle]>,
    result: Handle,
    has_open_items: bool,
}

/// For many items: notices of the result and then them, and whether this branch has seen them all.
type Followed = (Notices, Memo);

/// The hint of a change to the result. That of a change to an item is its position plus 1.
const RESULT: usize = 0;

impl Element {
    /// Rules out the changed items that cannot be the result, and says whether no other can have come to that.
    fn sift_changed(
        &self,
        domains: &mut Narrowing,
        (notices, has_seen_all): Followed,
    ) -> Result<bool, Conflict> {
        let mut changed = domains.changes(notices).peekable();
        if domains.recall(has_seen_all) == 0 || changed.peek() == Some(&0) {
            domains.remember(has_seen_all, 1);
            return Ok(false);
        }
        for at in changed.map(|entry| entry - 1) {
            if let Some(reason) = apart(domains, self.items[at], self.result) {
                domains.deduce(self.index.is_not(at as i64), reason)?;
            }
        }
        Ok(true)
    }
}

impl Propagator for Element {
    type Handles = Option<Followed>;

    fn attach(&self, scope: &mut Scope) -> Self::Handles {
        scope.wake_on(&[self.index, self.result], Event::Domain);
        scope.wake_on(&self.items, Event::Domain);
        let is_followed = self.has_open_items && scope.is_long(self.items.len() + 1);
        is_followed.then(|| (scope.notices(&[&[self.result], &self.items[..]].concat()), scope.memo(0)))
    }

    fn propagate(&self, followed: &Self::Handles, domains: &mut Narrowing) -> Narrowed {
        let Element { index, result, .. } = *self;
        let is_sifted = followed.map_or(Ok(false), |followed| self.sift_changed(domains, followed))?;
        let (mut least, mut greatest, mut union) = (i64::MAX, i64::MIN, 0);
        let (low, high) = (domains.min(result), domains.max(result));
        let (first, last) = (domains.min(index).max(0), domains.max(index).min(self.items.len() as i64 - 1));
        'items: for start in (first..=last).step_by(64) {
            for at in
                ones(domains.window(index, start)).map(|at| start + at as i64).take_while(|&at| at <= last)
            {
                let item = self.items[at as usize];
                let (min, max) = (domains.min(item), domains.max(item));
                let shared = if result.is_small() { domains.shared(result, item) } else { 0 };
                let may_be_apart = match result.is_small() {
                    true => shared & domains.word(result.var) == 0,
                    false => min >= high || max <= low || min == max || low == high,
                };
                if may_be_apart && let Some(reason) = apart(domains, item, result) {
                    domains.deduce(index.is_not(at), reason)?;
                    continue;
                }
                (least, greatest, union) = (least.min(min), greatest.max(max), union | shared);
                let covers = |domains: &Domains| match result.is_small() {
                    true => domains.word(result.var) & !union == 0,
                    false => least <= low && greatest >= high,
                };
                if is_sifted && covers(domains) {
                    break 'items;
                }
            }
        }
        if let Some(at) = domains.value(index).filter(|at| (0..self.items.len() as i64).contains(at)) {
            follow(domains, result, self.items[at as usize], RESULT)?;
            follow(domains, self.items[at as usize], result, at as usize + 1)
        } else if result.is_small() {
            domains.imply(Lit::within(result.var, union | !domains.word(result.var)), RESULT)
        } else {
            domains.imply(result.at_least(least), RESULT)?;
            domains.imply(result.at_most(greatest), RESULT)
        }
    }

    fn explain(&self, _: &Self::Handles, reason: &mut Reason) {
        let (lit, item) = (reason.lit(), reason.hint().checked_sub(1));
        let (past, reason) = reason.split();
        if let Some(at) = item {
            reason.push(self.index.is(at as i64));
            return past.translate(lit, self.items[at], self.result, reason);
        }
        let at = past.min(self.index);
        if let Some(&item) =
            usize::try_from(at).ok().and_then(|at| self.items.get(at)).filter(|_| at == past.max(self.index))
        {
            reason.push(self.index.is(at));
            return past.translate(lit, self.result, item, reason);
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
