//! Domains as they were at an earlier time, rebuilt from the log, for explanations.

use super::{Domains, Handle, Lit, Mask, Op, Store};
use crate::bits::{bit, ones, shift_down};

/// The domains as they were just before a change that is being explained.
#[derive(Clone, Copy)]
pub struct Past<'a> {
    pub(crate) store: &'a Store,
    pub(crate) time: usize,
}

impl<'a> Past<'a> {
    /// The domains at the root of the search. What holds there need not be cited.
    #[inline]
    pub fn root(self) -> &'a Domains {
        &self.store.log.root
    }

    /// Adds literals which say that `to` has none of the values that `lit` takes from `from`.
    pub(crate) fn translate(self, lit: Lit, from: Handle, to: Handle, out: &mut Vec<Lit>) {
        let (min, max) = (self.root().internal_min(from), self.root().internal_max(from));
        let beyond = |internal: i64, upwards: bool| match from.external(internal.clamp(min, max)) {
            value if upwards == (from.scale > 0) => to.above(value),
            value => !to.at_least(value),
        };
        match lit.op {
            Op::In => {
                let gone = ones(self.root().word(lit.var) & !lit.data);
                out.extend(gone.map(|internal| to.is_not(from.external(internal as i64))));
            }
            Op::AtLeast => out.push(beyond(lit.value().saturating_sub(1), true)),
            Op::AtMost => out.push(beyond(lit.value().saturating_add(1), false)),
            Op::IsNot => out.push(to.is_not(from.external(lit.value()))),
            Op::Is => out.push(to.is(from.external(lit.value()))),
        }
    }

    /// The domain of a small variable.
    #[inline]
    pub(crate) fn word(self, var: u32) -> u64 {
        let later = self.store.log.history(var).take_while(|&(time, _)| time >= self.time);
        later.last().map_or(self.store.word(var), |(_, change)| change.old)
    }

    fn logged_bound(self, var: u32, op: Op) -> Option<i64> {
        self.store.log.bound_before(var, op, self.time)
    }

    #[inline]
    pub(crate) fn internal_min(self, view: Handle) -> i64 {
        if view.is_small() {
            return self.word(view.var).trailing_zeros().into();
        }
        self.logged_bound(view.var, Op::AtLeast).unwrap_or_else(|| self.store.log.root.internal_min(view))
    }

    #[inline]
    pub(crate) fn internal_max(self, view: Handle) -> i64 {
        if view.is_small() {
            return self.word(view.var).ilog2().into();
        }
        self.logged_bound(view.var, Op::AtMost).unwrap_or_else(|| self.store.log.root.internal_max(view))
    }

    /// The values that were left, as bits that count from the mask's start.
    #[inline]
    pub fn mask(self, mask: Mask) -> u64 {
        self.word(mask.var).wrapping_shl(mask.shift)
    }

    /// The least value that was left.
    #[inline]
    pub fn min(self, view: Handle) -> i64 {
        view.external(if view.scale > 0 { self.internal_min(view) } else { self.internal_max(view) })
    }

    /// The greatest value that was left.
    #[inline]
    pub fn max(self, view: Handle) -> i64 {
        view.external(if view.scale > 0 { self.internal_max(view) } else { self.internal_min(view) })
    }

    /// Whether `value` was left.
    pub fn contains(self, view: Handle, value: i64) -> bool {
        !self.holds(view.is_not(value))
    }

    /// As [`Domains::window`](crate::Domains::window).
    pub fn window(self, view: Handle, start: i64) -> u64 {
        if view.is_word() {
            return shift_down(self.word(view.var), start.saturating_sub(view.offset));
        }
        let at_root = ones(self.store.log.root.window(view, start)).map(|at| at as i64);
        at_root.filter(|&at| self.contains(view, start + at)).fold(0, |window, at| window | bit(at))
    }

    /// Whether `lit` was true.
    #[inline]
    pub fn holds(self, lit: Lit) -> bool {
        if lit.op == Op::In {
            return self.word(lit.var) & !lit.data == 0;
        }
        if !self.store.holds(lit) {
            return false;
        } else if lit.op == Op::IsNot {
            return self.store.log.removal(lit.var, lit.value()).is_none_or(|time| time < self.time)
                || self.root().holds(lit);
        }
        let view = self.store.plain(lit.var);
        lit.accepts(self.internal_min(view)) && lit.accepts(self.internal_max(view))
    }

    /// Adds literals that together say all that was known of a variable.
    pub(crate) fn describe(self, var: u32, out: &mut Vec<Lit>) {
        let view = self.store.plain(var);
        if view.is_small() {
            return out.push(Lit::within(var, self.word(var)));
        }
        let (min, max) = (self.internal_min(view), self.internal_max(view));
        out.extend([view.at_least(min), view.at_most(max)]);
        self.holes_between(var, min, max, out);
    }

    /// Adds why a large variable's bound went on to `lit`: the values that it passed had been removed.
    pub(crate) fn explain_gap(self, lit: Lit, out: &mut Vec<Lit>) {
        let view = self.store.plain(lit.var);
        let (bound, low, high) = match lit.op {
            Op::AtLeast => (view.at_least(self.min(view)), self.min(view), lit.value() - 1),
            _ => (view.at_most(self.max(view)), lit.value() + 1, self.max(view)),
        };
        out.push(bound);
        self.holes_between(lit.var, low, high, out);
    }

    /// Adds literals that account for each value of `low..=high` that was taken from between a large variable's
    /// bounds. One dropped row stands for all that a table dropped with it, since they share a reason.
    pub(crate) fn holes_between(self, var: u32, low: i64, high: i64, out: &mut Vec<Lit>) {
        let holes = self.store.log.holes_between(var, low, high).filter(|&(time, _)| time < self.time);
        out.extend(holes.map(|(_, value)| Lit::compare(var, Op::IsNot, value)));
    }
}
