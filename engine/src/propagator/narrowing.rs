//! What a propagator may read and change while it runs.

use std::ops::Deref;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::reason::{Hint, Reason};
use super::scope::Memo;
use crate::processor::with_bit_instructions;
use crate::store::{Cause, Conflict, Domains, Handle, Lit, Narrowed, Notices, SegmentTree, Store, locate};

/// The [`Domains`] of a propagator's variables, to read and to narrow. Each change fails if it leaves no value.
///
/// There are three ways to narrow, which differ in how the change is explained:
///
/// | Methods | The reason is |
/// |---|---|
/// | [`remove`](Self::remove), [`fix`](Self::fix), [`set_min`](Self::set_min), [`set_max`](Self::set_max), [`retain`](Self::retain) | asked of [`explain`](crate::Propagator::explain), in the domains on entry |
/// | [`imply`](Self::imply) | asked of `explain`, with a hint, in the domains just before the change |
/// | [`deduce`](Self::deduce), [`deduce_with`](Self::deduce_with) | given at once, which suits a short one |
pub struct Narrowing<'a> {
    store: &'a mut Store,
    declared: &'a [Handle],
    /// The time at which this call began.
    entry: usize,
}

impl Deref for Narrowing<'_> {
    type Target = Domains;

    #[inline(always)]
    fn deref(&self) -> &Domains {
        &self.store.domains
    }
}

impl<'a> Narrowing<'a> {
    #[inline(always)]
    pub(super) fn new(store: &'a mut Store, declared: &'a [Handle]) -> Self {
        Narrowing { entry: store.log.changes.len(), store, declared }
    }

    /// Runs a propagator. A conflict that it swallowed still counts, and one that it kept from before does not crash.
    #[inline(always)]
    pub(super) fn run(&mut self, propagate: impl FnOnce(&mut Narrowing) -> Narrowed) -> Narrowed {
        match propagate(self) {
            Ok(()) => self.store.check(),
            Err(_) => Err(self.fail()),
        }
    }

    /// Runs `code` as [`with_bit_instructions`] does, on a copy of this that can stay in registers.
    #[inline(always)]
    pub(crate) fn with_bit_instructions(
        &mut self,
        code: impl FnOnce(&mut Narrowing) -> Narrowed,
    ) -> Narrowed {
        with_bit_instructions(
            #[inline(always)]
            || code(&mut Narrowing { store: self.store, ..*self }),
        )
    }

    #[inline]
    #[track_caller]
    fn imply_plainly(&mut self, var: Handle, lit: Lit) -> Narrowed {
        assert!(
            var.position().and_then(|position| self.declared.get(position)) == Some(&var),
            "this handle belongs to another propagator; declare the variable in `attach`"
        );
        self.store.check()?;
        self.imply(lit, Hint::plain(self.entry, var.position()))
    }

    /// Removes one value.
    #[inline]
    pub fn remove(&mut self, var: Handle, value: i64) -> Result<(), Conflict> {
        self.imply_plainly(var, var.is_not(value))
    }

    /// Removes every other value.
    #[inline]
    pub fn fix(&mut self, var: Handle, value: i64) -> Result<(), Conflict> {
        self.imply_plainly(var, var.is(value))
    }

    /// Removes the values below `min`.
    #[inline]
    pub fn set_min(&mut self, var: Handle, min: i64) -> Result<(), Conflict> {
        self.imply_plainly(var, var.at_least(min))
    }

    /// Removes the values above `max`.
    #[inline]
    pub fn set_max(&mut self, var: Handle, max: i64) -> Result<(), Conflict> {
        self.imply_plainly(var, var.at_most(max))
    }

    /// Removes each value that `keep` rejects.
    pub fn retain(&mut self, var: Handle, mut keep: impl FnMut(i64) -> bool) -> Result<(), Conflict> {
        let mut next = Some(Domains::min(self, var));
        while let Some(value) = next {
            next = self.next_above(var, value);
            if !keep(value) {
                self.remove(var, value)?;
            }
        }
        Ok(())
    }

    /// Reports that the constraint cannot hold: `return Err(domains.fail())`.
    #[inline]
    pub fn fail(&mut self) -> Conflict {
        self.store.check().err().unwrap_or_else(|| self.fail_with(Hint::plain(self.entry, None)))
    }

    /// As [`fail`](Self::fail), with a hint for the explanation.
    #[inline]
    pub fn fail_with(&mut self, hint: impl Into<Hint>) -> Conflict {
        self.store.fail(hint.into().0)
    }

    /// Makes `lit` true, with a hint for the explanation.
    #[inline(always)]
    pub fn imply(&mut self, lit: Lit, hint: impl Into<Hint>) -> Result<(), Conflict> {
        self.store.imply(lit, hint.into().0)
    }

    /// Makes `lit` true, because of some statements that are true now.
    #[inline]
    pub fn deduce<const N: usize>(&mut self, lit: Lit, reason: [Lit; N]) -> Result<(), Conflict> {
        self.deduce_with(lit, |_, out| out.extend(reason))
    }

    /// As [`deduce`](Self::deduce), with a reason that is worked out only if the change is news and the search learns.
    #[inline]
    pub fn deduce_with(
        &mut self,
        lit: Lit,
        reason: impl FnOnce(&Domains, &mut Vec<Lit>),
    ) -> Result<(), Conflict> {
        if self.holds(lit) {
            return Ok(());
        }
        let hint = self.note(reason);
        self.imply(lit, hint)
    }

    /// Writes down a reason that several changes of this run share. `reason` adds its statements to the list, and
    /// is called only if the search learns.
    #[inline]
    pub fn note(&mut self, reason: impl FnOnce(&Domains, &mut Vec<Lit>)) -> Hint {
        if !self.is_learning() {
            return Hint(0);
        }
        let Store { domains, log, .. } = &mut *self.store;
        let start = log.notes.len();
        reason(domains, &mut log.notes);
        Hint::noted(start, log.notes.len())
    }

    /// Whether the changes of this run may have to be explained.
    #[inline]
    pub fn is_learning(&self) -> bool {
        self.store.is_logging()
    }

    /// Lets the propagator sleep for the rest of this branch, because its constraint is sure to hold.
    #[inline]
    pub fn mark_entailed(&mut self) {
        self.store.mark_entailed();
    }

    /// What a memo holds.
    #[inline(always)]
    pub fn recall(&self, memo: Memo) -> u64 {
        self.cells[memo.0 as usize]
    }

    /// Writes a memo, for the rest of this branch.
    #[inline(always)]
    pub fn remember(&mut self, memo: Memo, word: u64) {
        self.store.set(memo.0 as usize, word);
    }

    /// The positions, ascending, of the variables that may have lost values since this was last asked, or got them
    /// back by backtracking. At the start of a search that is all of them.
    pub fn changes(&mut self, notices: Notices) -> impl Iterator<Item = usize> + use<> {
        self.store.notices.drain(notices).collect::<SmallVec<[usize; 16]>>().into_iter()
    }
}

/// Bulk forms of the methods above.
impl Narrowing<'_> {
    /// Removes the values `start + i` for each bit `i` of `mask`.
    #[inline]
    pub fn remove_window(
        &mut self,
        var: Handle,
        (start, mask): (i64, u64),
        hint: impl Into<Hint>,
    ) -> Result<(), Conflict> {
        self.store.remove_window(var, start, mask, hint.into().0)
    }

    /// Leaves a variable only values of the ascending list `allowed`. One with more than 4,096 values is just cut to
    /// bounds in the list. The explanation must cite the variable's own domain.
    pub fn restrict(&mut self, var: Handle, allowed: &[i64], hint: impl Into<Hint>) -> Result<(), Conflict> {
        self.store.restrict(var, allowed, hint.into().0)
    }

    /// Intersects each live word of a table's row variable with `mask(index)`.
    #[inline(always)]
    pub(crate) fn keep_rows(&mut self, row: Handle, hint: usize, mask: impl Fn(usize) -> u64) -> Narrowed {
        self.store.keep_rows(row.var, hint as u64, mask)
    }

    /// Brings a segment tree up to date, and returns its root. A run's summary joins those `of` its members.
    pub(crate) fn summarise<S: Copy + Default, T: Copy>(
        &mut self,
        tree: &mut SegmentTree<S>,
        members: &[T],
        of: impl Fn(&Domains, T) -> S,
        (empty, join): (S, impl Fn(S, S) -> S + Copy),
    ) -> S {
        let Store { domains, notices, .. } = &mut *self.store;
        let read = |run: std::ops::Range<usize>| {
            members[run].iter().map(|&member| of(domains, member)).fold(empty, join)
        };
        tree.refresh(notices, read, join)
    }

    /// Runs `propagate` and undoes it. If it failed, that is traced through its own changes to a note.
    pub(super) fn try_out(
        &mut self,
        propagate: impl FnOnce(&mut Narrowing) -> Narrowed,
        explain: impl Fn(&mut Reason),
    ) -> Option<Hint> {
        let (declared, start) = (self.declared, self.store.log.changes.len());
        let facts = self.store.try_out(|store| {
            Narrowing::new(store, declared).run(propagate).err()?;
            Some(if store.is_logging() {
                trace_failure(store, (start, declared), &explain)
            } else {
                Vec::new()
            })
        })?;
        Some(self.note(|_, reason| reason.extend(facts)))
    }
}

/// What was true at the time `start`, and led one propagator to its failure.
fn trace_failure(
    store: &Store,
    (start, declared): (usize, &[Handle]),
    explain: &dyn Fn(&mut Reason),
) -> Vec<Lit> {
    let Some(failure) = store.failure else { return Vec::new() };
    let (mut facts, mut open, mut needs, mut seen) =
        (Vec::new(), vec![!failure.lit], Vec::new(), FxHashSet::default());
    let now = store.past(store.log.changes.len());
    Reason::gather((failure.lit, Hint(failure.hint)), (now, declared), &mut open, explain);
    while let Some(lit) = open.pop() {
        if store.past(start).holds(lit) {
            facts.push(lit);
            continue;
        }
        locate(store, lit, &mut needs);
        for need in needs.drain(..).filter(|&need| seen.insert(need)) {
            let (change, past) = (store.log.changes[need.time], store.past(need.time));
            match change.cause {
                _ if need.time < start => facts.push(need.lit),
                Cause::Gap => past.explain_gap(need.lit, &mut open),
                _ => Reason::gather((need.lit, Hint(change.hint)), (past, declared), &mut open, explain),
            }
        }
    }
    facts
}
