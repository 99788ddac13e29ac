//! The total weight of the literals that are true.

use std::sync::Arc;

use super::open::OpenSet;
use crate::compile::Compiler;
use crate::propagator::{Memo, Narrowing, Propagator, Reason, Scope};
use crate::store::{Event, Handle, Lit, Narrowed};

#[derive(Clone)]
struct WeightedCount {
    /// The heaviest first.
    terms: Arc<[(Lit, i64)]>,
    subjects: Arc<[Handle]>,
    all: i64,
    total: Handle,
}

/// No weight is negative, and their sum is far from overflow.
pub(super) fn post(compiler: &mut Compiler, terms: impl Iterator<Item = (Lit, i64)>, total: Handle) {
    let mut terms = Vec::from_iter(terms.filter(|&(lit, weight)| weight > 0 && !compiler.fails(lit)));
    terms.sort_by_cached_key(|term| -term.1);
    let subjects = terms.iter().map(|term| compiler.plain(term.0.var)).collect();
    compiler.add(WeightedCount {
        all: terms.iter().map(|term| term.1).sum(),
        terms: terms.into(),
        subjects,
        total,
    });
}

/// A hint is twice a term's position, or twice their number for the total; plus this if false literals are the reason.
const BY_FALSE: usize = 1;

impl Propagator for WeightedCount {
    /// The terms that were open when last seen, and the weight of the others that are true.
    type Handles = (OpenSet, Memo);

    fn attach(&self, scope: &mut Scope) -> Self::Handles {
        scope.wake_on(&self.subjects, Event::Domain);
        scope.wake_on(&[self.total], Event::Bounds);
        (OpenSet::new(scope, self.terms.len()), scope.memo(0))
    }

    fn propagate(&self, &(open, memo): &Self::Handles, domains: &mut Narrowing) -> Narrowed {
        let (mut sure, mut undecided, mut heaviest) = (domains.recall(memo) as i64, 0, 0);
        open.retain(domains, |domains, at| {
            let (lit, weight) = self.terms[at];
            let (is_true, is_false) = (domains.holds(lit), domains.fails(lit));
            let open_weight = if is_true | is_false { 0 } else { weight };
            sure += if is_true { weight } else { 0 };
            (undecided, heaviest) = (undecided + open_weight, heaviest.max(open_weight));
            open_weight > 0
        });
        if sure as u64 != domains.recall(memo) {
            domains.remember(memo, sure as u64);
        }
        domains.imply(self.total.at_least(sure), 2 * self.terms.len())?;
        domains.imply(self.total.at_most(sure + undecided), 2 * self.terms.len() + BY_FALSE)?;
        let (room, spare) = (domains.max(self.total) - sure, sure + undecided - domains.min(self.total));
        if heaviest <= room.min(spare) {
            return Ok(());
        }
        open.try_for_each(domains, |domains, at| match self.terms[at] {
            (lit, weight) if weight > room => domains.imply(!lit, 2 * at),
            (lit, weight) if weight > spare => domains.imply(lit, 2 * at + BY_FALSE),
            _ => Ok(()),
        })
    }

    fn explain(&self, _: &Self::Handles, reason: &mut Reason) {
        let (past, own, by_false) = (**reason, reason.hint() / 2, reason.hint() & BY_FALSE != 0);
        let own_weight = self.terms.get(own).map(|term| term.1);
        // How much weight must be settled, counting the term itself as if it went the wrong way.
        let needed = match (own_weight, by_false) {
            (None, false) => reason.min_to_explain(self.total),
            (None, true) => self.all.saturating_sub(reason.max_to_explain(self.total)),
            (Some(_), false) => past.max(self.total) + 1,
            (Some(_), true) => self.all - past.min(self.total) + 1,
        };
        let settled = self.terms.iter().map(|&(lit, weight)| (if by_false { !lit } else { lit }, weight));
        let others =
            settled.enumerate().filter(|&(at, (lit, _))| at != own && past.store.holds(lit)).map(|own| own.1);
        let at_root = others.clone().filter(|term| past.root().holds(term.0)).map(|term| term.1).sum::<i64>();
        let mut weight = own_weight.unwrap_or(0) + at_root;
        for (lit, more) in others.filter(|term| !past.root().holds(term.0) && past.holds(term.0)) {
            if weight >= needed {
                break;
            }
            weight += more;
            reason.cite(lit);
        }
        if own_weight.is_some() {
            reason.cite(if by_false {
                self.total.above(self.all - weight)
            } else {
                self.total.below(weight)
            });
        }
    }
}
