//! A difference of two variables that is at most a constant under a condition, and may be at least another without
//! it. Precedences and reified comparisons are of this form, and many models spend most of their time on them.

use crate::propagator::{Narrowing, Propagator, Reason, Scope};
use crate::store::{Event, Handle, Lit, Narrowed, Priority};

/// The views are plain. If `condition` holds, `x - y ≤ most[0]`. If not, and there is a second, `y - x ≤ most[1]`.
#[derive(Clone)]
pub(super) struct Difference<const WAYS: usize> {
    pub views: [Handle; 2],
    pub condition: Lit,
    /// The variable of that literal.
    pub subject: Handle,
    pub most: [i64; WAYS],
}

/// A hint is 3 times the way, plus what was deduced.
const UPPER: usize = 0;
const LOWER: usize = 1;
const REFUTED: usize = 2;

impl<const WAYS: usize> Difference<WAYS> {
    /// One way's condition, and its statement `x - y ≤ most`.
    #[inline(always)]
    fn way(&self, way: usize) -> (Lit, Handle, Handle, i64) {
        let plain = |view: Handle| Handle { scale: 1, offset: 0, ..view };
        let condition = if way == 0 { self.condition } else { !self.condition };
        (condition, plain(self.views[way]), plain(self.views[1 - way]), self.most[way])
    }

    #[inline(always)]
    fn enforce(&self, way: usize, domains: &mut Narrowing) -> Narrowed {
        let (_, x, y, most) = self.way(way);
        let (highest, lowest) = (domains.max(y) + most, domains.min(x) - most);
        if domains.max(x) > highest {
            domains.imply(x.at_most(highest), 3 * way + UPPER)?;
        }
        if domains.min(y) < lowest {
            domains.imply(y.at_least(lowest), 3 * way + LOWER)?;
        }
        Ok(())
    }
}

impl<const WAYS: usize> Propagator for Difference<WAYS> {
    type Handles = ();

    fn attach(&self, scope: &mut Scope) {
        scope.wake_on(&self.views, Event::Bounds);
        scope.wake_on(&[self.subject], Event::Domain);
        scope.set_priority(Priority::High);
        scope.set_idempotent();
    }

    #[inline(always)]
    fn propagate(&self, _: &(), domains: &mut Narrowing) -> Narrowed {
        if domains.holds(self.condition) {
            return self.enforce(0, domains);
        }
        if !domains.fails(self.condition) {
            let is_broken = |&way: &usize| {
                let (_, x, y, most) = self.way(way);
                domains.min(x) - domains.max(y) > most
            };
            let Some(way) = (0..WAYS).find(is_broken) else { return Ok(()) };
            domains.imply(!self.way(way).0, 3 * way + REFUTED)?;
            if way == 1 {
                return self.enforce(0, domains);
            }
        }
        if WAYS == 2 {
            return self.enforce(1, domains);
        }
        domains.mark_entailed();
        Ok(())
    }

    fn explain(&self, _: &(), reason: &mut Reason) {
        let (condition, x, y, most) = self.way(reason.hint() / 3);
        match reason.hint() % 3 {
            UPPER => reason.cite_all([condition, y.at_most(reason.max_to_explain(x) - most)]),
            LOWER => reason.cite_all([condition, x.at_least(reason.min_to_explain(y) + most)]),
            _ => {
                // Any value from `y`'s maximum up to this parts the two. One at a root bound needs no reason.
                let (highest, at_root) = (reason.min(x) - most - 1, reason.root().max(y));
                let lowest = reason.max(y).max(reason.root().min(x) - most - 1);
                let between = if at_root <= highest { at_root } else { lowest };
                reason.cite_all([y.at_most(between), x.above(between + most)]);
            }
        }
    }
}
