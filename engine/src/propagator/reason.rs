//! What a propagator may read and cite while it explains.

use std::ops::Deref;

use super::scope::Memo;
use crate::store::{Handle, Lit, Mask, Op, Past};

/// How a change is to be explained: a number of the propagator's own, which it gets back as [`Reason::hint`], or a
/// reason that [`Narrowing::note`](crate::Narrowing::note) wrote down.
#[derive(Clone, Copy, Debug)]
pub struct Hint(pub(crate) u64);

/// Set where the reason is in the log's notes. Its length is above bit 32, and its start below.
const NOTED: u64 = 1 << 62;
/// Set for a change with no hint. The handle's position plus 1 is above bit 32, and the time of entry below.
const PLAIN: u64 = 1 << 61;

impl From<usize> for Hint {
    /// The number must be below 2⁶¹.
    #[inline(always)]
    fn from(number: usize) -> Hint {
        debug_assert!((number as u64) < PLAIN, "a hint has 61 bits");
        Hint(number as u64)
    }
}

impl Hint {
    pub(super) fn noted(start: usize, end: usize) -> Hint {
        Hint(NOTED | ((end - start) as u64) << 32 | start as u64)
    }

    pub(super) fn plain(entry: usize, position: Option<usize>) -> Hint {
        Hint(PLAIN | position.map_or(0, |position| position as u64 + 1) << 32 | entry as u64)
    }
}

/// A removal or a failure to explain, and the facts that are cited for it.
///
/// It reads as the [`Past`]: the domains just before the change or, for a change that was made without a hint, on
/// entry to that call of [`propagate`](crate::Propagator::propagate). Only what was true then may be cited.
pub struct Reason<'a> {
    past: Past<'a>,
    declared: &'a [Handle],
    position: Option<usize>,
    lit: Lit,
    hint: usize,
    cited: &'a mut Vec<Lit>,
}

impl<'a> Deref for Reason<'a> {
    type Target = Past<'a>;

    #[inline]
    fn deref(&self) -> &Past<'a> {
        &self.past
    }
}

impl<'a> Reason<'a> {
    /// Adds to `cited` why `lit` was implied with this hint. `explain` is asked unless the reason was noted.
    #[inline(always)]
    pub(super) fn gather(
        (lit, Hint(hint)): (Lit, Hint),
        (past, declared): (Past<'a>, &'a [Handle]),
        cited: &'a mut Vec<Lit>,
        explain: impl FnOnce(&mut Reason),
    ) {
        let (high, low) = (((hint % PLAIN) >> 32) as usize, hint as u32 as usize);
        if hint & NOTED != 0 {
            return cited.extend(&past.store.log.notes[low..][..high]);
        }
        let mut reason = Reason { past, declared, position: None, lit, hint: hint as usize, cited };
        if hint & PLAIN != 0 {
            (reason.past.time, reason.position, reason.hint) = (low, high.checked_sub(1), 0);
        }
        explain(&mut reason);
    }

    /// What is to be explained: what was implied, or something weaker about the same variable. After a failure that
    /// the propagator reported itself, it is [`Lit::FALSE`].
    #[inline]
    pub fn lit(&self) -> Lit {
        self.lit
    }

    /// The number that came with the change, or 0 if none did.
    #[inline]
    pub fn hint(&self) -> usize {
        self.hint
    }

    /// The variable that lost values, or `None` after a failure that the propagator reported itself.
    pub fn subject(&self) -> Option<Handle> {
        let by_lit = || self.declared.iter().position(|view| view.var == self.lit.var && view.var != 0);
        self.position.or_else(by_lit).map(|position| self.declared[position])
    }

    /// Whether the facts must rule this value out for the [`subject`](Self::subject).
    pub fn rules_out(&self, value: i64) -> bool {
        self.subject().is_some_and(|subject| subject.is_refused_by(self.lit, value))
    }

    /// Where the variable's minimum was raised: the least that the facts must raise it to. It may be lower than what
    /// was implied, and then weaker facts may do.
    #[inline]
    pub fn min_to_explain(&self, var: Handle) -> i64 {
        var.external(self.innermost_ruled_out(var.scale > 0)).saturating_add(1)
    }

    /// As [`min_to_explain`](Self::min_to_explain), where the maximum was lowered.
    #[inline]
    pub fn max_to_explain(&self, var: Handle) -> i64 {
        var.external(self.innermost_ruled_out(var.scale < 0)).saturating_sub(1)
    }

    /// The greatest internal value to rule out if they lie at the bottom of the domain, and else the least.
    #[inline]
    fn innermost_ruled_out(&self, is_bottom: bool) -> i64 {
        let (lit, root) = (self.lit, self.past.root());
        match lit.op {
            Op::In if is_bottom => (root.word(lit.var) & !lit.data | 1).ilog2().into(),
            Op::In => (root.word(lit.var) & !lit.data).trailing_zeros().into(),
            _ => (!lit).value().clamp(root.large_bounds(lit.var).0, root.large_bounds(lit.var).1),
        }
    }

    /// The values, as bits, that the facts must rule out for the mask that was narrowed.
    #[inline]
    pub fn ruled_out(&self, mask: Mask) -> u64 {
        (!self.lit.data).wrapping_shl(mask.shift)
    }

    /// What a memo holds now, which may be later than the change.
    pub fn recall(&self, memo: Memo) -> u64 {
        self.past.store.cells[memo.0 as usize]
    }

    /// Cites a statement that was true.
    #[inline]
    pub fn cite(&mut self, lit: Lit) {
        self.cited.push(lit);
    }

    /// Cites each of these statements.
    #[inline]
    pub fn cite_all(&mut self, lits: impl IntoIterator<Item = Lit>) {
        self.cited.extend(lits);
    }

    /// Cites a variable's whole domain.
    pub fn blame(&mut self, var: Handle) {
        self.past.describe(var.var, self.cited);
    }

    /// Cites every variable's whole domain.
    pub fn blame_all(&mut self) {
        self.declared.iter().for_each(|&var| self.blame(var));
    }

    /// Cites a variable's being at least its minimum.
    pub fn blame_min(&mut self, var: Handle) {
        self.cite(var.at_least(self.past.min(var)));
    }

    /// Cites a variable's being at most its maximum.
    pub fn blame_max(&mut self, var: Handle) {
        self.cite(var.at_most(self.past.max(var)));
    }

    /// Cites a variable's lack of `value`. Nothing is cited if it had that value.
    pub fn blame_absence(&mut self, var: Handle, value: i64) {
        self.cited.extend(Some(var.is_not(value)).filter(|&lit| self.past.holds(lit)));
    }

    /// The past, and what has been cited so far, for an explanation that takes some back.
    #[inline]
    pub(crate) fn split(&mut self) -> (Past<'a>, &mut Vec<Lit>) {
        (self.past, self.cited)
    }
}
