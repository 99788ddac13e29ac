//! A space: a store with its propagators and clauses, which it runs to a fixpoint.

use std::sync::Arc;

use super::compiled::{Compiled, Scheduling};
#[cfg(feature = "optimisation")]
use super::cut::Cut;
use super::network::ConstraintInfo;
#[cfg(feature = "optimisation")]
use crate::backoff::Backoff;
use crate::clauses::Clauses;
use crate::propagator::Running;
use crate::store::{Cause, Changed, Conflict, Failure, Form, Lit, Narrowed, Store};

/// A fixpoint can take as many runs as a domain has values, so it pauses after this much work, for limits to be checked.
pub(crate) const WORK_AT_A_TIME: u64 = 1 << 15;
/// Of a wider interval, [`Space::losses`] reports only the bounds.
const LONGEST_WALK: u64 = 1 << 12;
/// A constraint that is run alone is left short of its fixpoint after this many runs for each of its propagators.
const MOST_RUNS_ALONE: u64 = 1 << 12;

pub(crate) struct Space {
    pub compiled: Arc<Compiled>,
    pub store: Store,
    pub clauses: Clauses,
    propagators: Vec<Box<dyn Running>>,
    #[cfg(feature = "optimisation")]
    cut: Option<(Cut, Backoff)>,
    /// How often a propagator has run.
    pub runs: u64,
    /// The lengths of those propagators' scopes, in all.
    pub work: u64,
    /// The runs at the last fixpoint or conflict.
    settled_at: u64,
}

impl Space {
    pub fn new(compiled: Arc<Compiled>) -> Self {
        let store = Store::new(&compiled.declared, &compiled.queue, &compiled.notices);
        Space {
            store,
            clauses: compiled.clauses.clone(),
            propagators: compiled
                .propagators
                .iter()
                .map(|code| code.instantiate(&compiled.declared, compiled.longest_reread))
                .collect(),
            #[cfg(feature = "optimisation")]
            cut: None,
            runs: 0,
            work: 0,
            settled_at: 0,
            compiled,
        }
    }

    /// Returns to the declared domains, with every constraint waiting to run.
    pub fn reset(&mut self) {
        self.clear();
        self.wake_all();
    }

    /// Returns to the declared domains, with nothing waiting.
    pub fn clear(&mut self) {
        // A propagator that panicked while it was being tried out has left the store without its queue.
        if self.store.queue.is_muted() {
            self.store.queue = self.compiled.queue.clone();
        }
        self.store.reset(&self.compiled.declared);
        self.clauses.reset(&self.compiled.clauses);
        self.clauses.visits = 0;
        #[cfg(feature = "optimisation")]
        self.cut.take();
        self.store.changed.is_kept = self.clauses.has_watches();
        self.propagators.iter_mut().for_each(|propagator| propagator.reset());
        (self.runs, self.work, self.settled_at) = (0, 0, 0);
    }

    pub fn wake_all(&mut self) {
        let store = &mut self.store;
        (0..self.propagators.len() as u32)
            .for_each(|propagator| store.queue.push(&store.domains.cells, propagator));
        if store.changed.is_kept {
            for var in 0..store.forms.len() as u32 {
                let news = if store.plain(var).is_small() {
                    self.compiled.declared.word(var) & !store.word(var)
                } else {
                    store.changed.note_bounds(var, self.compiled.declared.large_bounds(var));
                    Changed::BOUNDS | Changed::HOLES
                };
                if news != 0 {
                    store.changed.push(var, news);
                }
            }
        }
        self.clauses.assert_units(store);
    }

    /// Runs what is waiting, and says whether that reached the fixpoint.
    #[inline]
    pub fn propagate(&mut self) -> Result<bool, Conflict> {
        self.store.check()?;
        let pause = self.work + WORK_AT_A_TIME;
        while self.work < pause {
            while let Some((var, news)) = self.store.changed.pop() {
                self.work += 1;
                self.clauses
                    .propagate(var, news, &mut self.store)
                    .inspect_err(|_| self.settled_at = self.runs)?;
            }
            let Some(propagator) = self.store.queue.pop(&self.store.domains.cells) else {
                self.settled_at = self.runs;
                #[cfg(feature = "optimisation")]
                if self.cut.is_some() && self.run_cut()? {
                    continue;
                }
                return Ok(true);
            };
            self.run(propagator).inspect_err(|_| self.settled_at = self.runs)?;
        }
        if self.compiled.differences.is_slow(self.runs.saturating_sub(self.settled_at)) {
            self.settled_at = self.runs;
            self.settle_differences()?;
        }
        Ok(false)
    }

    /// Replaces the learned sum, at the root.
    #[cfg(feature = "optimisation")]
    pub fn set_cut(&mut self, cut: Cut) {
        self.cut = Some((cut, Backoff::default()));
    }

    /// Nothing wakes the cut, so it is run when all else is done. Says whether it narrowed anything.
    #[cfg(feature = "optimisation")]
    fn run_cut(&mut self) -> Result<bool, Conflict> {
        let Some((cut, backoff)) = &mut self.cut else { return Ok(false) };
        if !backoff.is_due() && self.store.level() > 0 {
            return Ok(false);
        }
        (self.store.cause, self.work) = (Cause::Cut, self.work + 2 * cut.terms.len() as u64);
        let (result, has_narrowed) = cut.propagate(&mut self.store);
        backoff.report(has_narrowed);
        result.map(|()| has_narrowed)
    }

    pub fn settle(&mut self) -> Narrowed {
        while !self.propagate()? {}
        Ok(())
    }

    #[inline(always)]
    pub(super) fn run(&mut self, propagator: u32) -> Narrowed {
        let (store, Scheduling { is_idempotent, cost }) =
            (&mut self.store, self.compiled.scheduling[propagator as usize]);
        (self.runs, self.work) = (self.runs + 1, self.work + u64::from(cost));
        store.cause = Cause::Propagator(propagator);
        let result = self.propagators[propagator as usize].propagate(store);
        if is_idempotent {
            store.queue.remove(propagator);
        }
        result
    }

    /// Runs one constraint to its own fixpoint, unless that creeps, and no other.
    fn run_constraint(&mut self, constraint: &ConstraintInfo) -> Narrowed {
        self.store.drop_pending_work();
        constraint
            .propagators
            .clone()
            .for_each(|propagator| self.store.queue.push(&self.store.domains.cells, propagator as u32));
        let last_run = self.runs + MOST_RUNS_ALONE * constraint.propagators.len() as u64;
        loop {
            while let Some(propagator) = self.store.queue.pop(&self.store.domains.cells) {
                if self.runs > last_run {
                    self.store.drop_pending_work();
                    return Ok(());
                } else if constraint.propagators.contains(&(propagator as usize)) {
                    self.run(propagator)?;
                }
            }
            let mut has_changed = false;
            for clause in constraint.clauses.clone() {
                has_changed |= self.clauses.enforce(clause as u32, &mut self.store)?;
            }
            if !has_changed {
                return Ok(());
            }
        }
    }

    /// Runs one constraint, adds what it takes from the variables that are `wanted` to `out`, and undoes it.
    pub fn losses(
        &mut self,
        constraint: usize,
        wanted: impl Fn(u32) -> bool,
        out: &mut Vec<Lit>,
    ) -> Result<(), Failure> {
        let (compiled, level) = (self.compiled.clone(), self.store.level());
        let constraint = &compiled.network.constraints[constraint];
        // Running it and describing what is left may each go through the values of its large variables.
        let large = constraint.scope.iter().filter(|&&var| !self.store.plain(var).is_small());
        self.work += large.map(|&var| self.store.count(var).min(LONGEST_WALK)).sum::<u64>();
        self.store.drop_pending_work();
        self.store.push_level();
        let failure = self.run_constraint(constraint).err().and(self.store.failure);
        let mut changed: Vec<u32> = self.store.changed_above(level).filter(|&var| wanted(var)).collect();
        changed.sort_unstable();
        changed.dedup();
        for var in changed {
            self.describe(var, out);
        }
        self.store.undo_to(level);
        failure.map_or(Ok(()), Err)
    }

    /// Adds literals that together say what is left of a variable.
    pub fn describe(&self, var: u32, out: &mut Vec<Lit>) {
        let (store, view) = (&self.store, self.store.plain(var));
        if view.is_small() {
            return out.push(Lit::within(var, store.word(var)));
        }
        let (min, max) = (store.min(view), store.max(view));
        out.extend([view.at_least(min), view.at_most(max)]);
        if matches!(store.forms[var as usize], Form::Bits(_)) || max.abs_diff(min) <= LONGEST_WALK {
            out.extend((min..max).filter(|&value| !store.has(var, value)).map(|value| view.is_not(value)));
        }
    }

    /// Adds true literals that cannot hold together, after a conflict under logging.
    pub fn explain_failure(&self, reason: &mut Vec<Lit>) {
        if let Some(Failure { lit, cause, hint }) = self.store.failure {
            self.explain_cause(cause, lit, hint, self.store.log.changes.len(), reason);
            reason.push(!lit);
        }
    }

    /// Adds earlier literals that imply `need`, which the change at `time` made true.
    pub fn explain(&self, time: usize, need: Lit, reason: &mut Vec<Lit>) {
        let change = self.store.log.changes[time];
        self.explain_cause(change.cause, need, change.hint, time, reason);
    }

    fn explain_cause(&self, cause: Cause, lit: Lit, hint: u64, time: usize, reason: &mut Vec<Lit>) {
        let past = self.store.past(time);
        match cause {
            Cause::Decision | Cause::Fact => {}
            Cause::Clause(clause) => self.clauses.explain(clause, lit, reason),
            Cause::Propagator(propagator) | Cause::Rows(propagator) => {
                self.propagators[propagator as usize].explain(lit, hint, past, reason)
            }
            Cause::Cycle => reason.extend(&self.store.log.notes[hint as usize..]),
            #[cfg(feature = "optimisation")]
            Cause::Cut => self.cut.iter().for_each(|(cut, _)| cut.explain(lit, hint as usize, past, reason)),
            Cause::Gap => past.explain_gap(lit, reason),
        }
    }
}
