//! A store with its filters and clauses, run to a fixpoint.

use std::sync::Arc;

use crate::clauses::Clauses;
use crate::compile::{Compiled, Habits, Part};
use crate::filter::Filter;
use crate::store::{Cause, Clash, Conflict, Form, Lit, Narrowed, Op, Store};

/// A fixpoint can take as many runs as a domain has values, so it pauses after this much work, for limits to be checked.
pub(crate) const WORK_AT_A_TIME: u64 = 1 << 15;
/// Of a wider interval, [`Propagation::losses`] reports only the bounds.
const LONGEST_WALK: u64 = 1 << 12;

#[derive(Clone)]
pub(crate) struct Propagation {
    pub compiled: Arc<Compiled>,
    pub store: Store,
    pub clauses: Clauses,
    filters: Vec<Box<dyn Filter>>,
    /// How often a filter has run.
    pub runs: u64,
    /// The lengths of those filters' scopes, in all.
    pub work: u64,
}

impl Propagation {
    pub fn new(compiled: Arc<Compiled>) -> Self {
        let store = Store::new(&compiled.declared, &compiled.queue, &compiled.followers);
        Propagation {
            store,
            clauses: compiled.clauses.clone(),
            filters: compiled.filters.clone(),
            runs: 0,
            work: 0,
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
        self.store.reset(&self.compiled.declared);
        self.clauses.reset(&self.compiled.clauses);
        self.store.changed.is_kept = self.clauses.has_watches();
        self.filters.iter_mut().for_each(|filter| filter.reset());
        (self.runs, self.work) = (0, 0);
    }

    pub fn wake_all(&mut self) {
        let store = &mut self.store;
        (0..self.filters.len() as u32).for_each(|filter| store.queue.push(&store.domains.cells, filter));
        if store.changed.is_kept {
            for var in 0..store.forms.len() as u32 {
                let news = if store.plain(var).is_small() {
                    self.compiled.declared.word(var) & !store.word(var)
                } else {
                    u64::MAX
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
                self.clauses.propagate(var, news, &mut self.store)?;
            }
            let Some(filter) = self.store.queue.pop(&self.store.domains.cells) else { return Ok(true) };
            self.run(filter)?;
        }
        Ok(false)
    }

    pub fn settle(&mut self) -> Narrowed {
        while !self.propagate()? {}
        Ok(())
    }

    #[inline(always)]
    fn run(&mut self, filter: u32) -> Narrowed {
        let (store, Habits { reruns, cost }) = (&mut self.store, self.compiled.habits[filter as usize]);
        (self.runs, self.work) = (self.runs + 1, self.work + u64::from(cost));
        store.cause = Cause::Filter(filter);

        let result = self.filters[filter as usize].propagate(store);
        if !reruns {
            store.queue.remove(filter);
        }
        result
    }

    /// Runs one constraint to its own fixpoint, and no other.
    fn run_part(&mut self, part: &Part) -> Narrowed {
        self.store.drop_pending_work();
        part.filters
            .clone()
            .for_each(|filter| self.store.queue.push(&self.store.domains.cells, filter as u32));
        loop {
            while let Some(filter) = self.store.queue.pop(&self.store.domains.cells) {
                if part.filters.contains(&(filter as usize)) {
                    self.run(filter)?;
                }
            }
            let mut has_changed = false;
            for clause in part.clauses.clone() {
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
        part: usize,
        wanted: impl Fn(u32) -> bool,
        out: &mut Vec<Lit>,
    ) -> Result<(), Clash> {
        let (compiled, level) = (self.compiled.clone(), self.store.level());
        self.store.drop_pending_work();
        self.store.push_level();
        let clash = self.run_part(&compiled.network.parts[part]).err().and(self.store.clash);
        let mut changed: Vec<u32> = self.store.changed_above(level).filter(|&var| wanted(var)).collect();
        changed.sort_unstable();
        changed.dedup();
        for var in changed {
            self.describe(var, out);
        }
        self.store.undo_to(level);
        clash.map_or(Ok(()), Err)
    }

    fn describe(&self, var: u32, out: &mut Vec<Lit>) {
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
    pub fn explain_clash(&mut self, reason: &mut Vec<Lit>) {
        if let Some(Clash { lit, cause, hint }) = self.store.clash {
            self.explain_cause(cause, lit, hint, self.store.log.changes.len(), reason);
            reason.push(!lit);
        }
    }

    /// Adds earlier literals that imply `need`, which the change at `time` made true.
    pub fn explain(&mut self, time: usize, need: Lit, reason: &mut Vec<Lit>) {
        let change = self.store.log.changes[time];
        self.explain_cause(change.cause, need, change.hint, time, reason);
    }

    fn explain_cause(&mut self, cause: Cause, lit: Lit, hint: u64, time: usize, reason: &mut Vec<Lit>) {
        let past = self.store.past(time);
        match cause {
            Cause::Choice | Cause::Fact => {}
            Cause::Clause(clause) => self.clauses.explain(clause, reason),
            Cause::Filter(filter) | Cause::Rows(filter) => {
                self.filters[filter as usize].explain(lit, hint, past, reason)
            }
            Cause::Gap => {
                let view = self.store.plain(lit.var);
                let (bound, low, high) = match lit.op {
                    Op::AtLeast => (view.at_least(past.min(view)), past.min(view), lit.value() - 1),
                    _ => (view.at_most(past.max(view)), lit.value() + 1, past.max(view)),
                };
                reason.push(bound);
                past.holes_between(lit.var, low, high, reason);
            }
        }
    }
}
