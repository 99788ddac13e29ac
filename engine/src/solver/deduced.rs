//! Propagation with no search, in which each deduction knows its cause.

use std::ops::Deref;

use rustc_hash::FxHashSet;

use super::explain::{Deduction, Trace};
use super::state::Solver;
use super::stopped::Stopped;
use crate::compile::Space;
use crate::limits::{Deadline, StopCause};
use crate::search::State;
use crate::stats::{Stats, Strategy};
use crate::variable::Literal;

/// What [`Solver::propagate`] found. It reads as the [`State`] that was reached.
pub struct Deduced<'a> {
    state: State<'a>,
    space: &'a Space,
    assumptions: Vec<Literal>,
}

impl Solver {
    /// Runs the constraints to their fixpoint under these literals and those [assumed](Self::assume), with no
    /// search. Nothing that was learned takes part, so each step is one of the model's own constraints.
    ///
    /// ```
    /// # use quandary_engine::*;
    /// let mut model = Model::new();
    /// let (x, y) = (model.var(1..=9), model.var(1..=9));
    /// model.post((x + y).equals(10));
    /// let mut solver = model.solver()?;
    /// let deduced = solver.propagate([x.is_at_least(7)])?;
    /// assert_eq!(deduced.max(y), 3);
    /// let step = deduced.why(y.is_at_most(3)).unwrap();
    /// assert_eq!((step.origin, step.premises), (Origin::Constraint(0), vec![x.is_at_least(7)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the time ran out, or the work was cancelled.
    pub fn propagate(
        &mut self,
        literals: impl IntoIterator<Item: Into<Literal>>,
    ) -> Result<Deduced<'_>, Stopped> {
        let (assumptions, deadline) = (self.with_assumed(literals), Deadline::start(&self.limits));
        self.recompile().expect("each edit was checked");
        let compiled = self.driver.policy.compiled.clone();
        let stopped = |cause| Stopped::new(cause, 0);

        // Level 1 is what the model implies alone, and stays. Level 2 is what the assumptions add.
        let mut space = self.traced.take().unwrap_or_else(|| Box::new(Space::new(compiled.clone())));
        space.runs = 0;
        if space.store.level() == 0 {
            space.clear();
            space.store.start_log();
            space.store.push_level();
            space.wake_all();
            settle(&mut space, &deadline).map_err(stopped)?;
        } else if space.store.level() > 1 {
            space.store.undo_to(1);
        }
        if space.store.failure.is_none() {
            space.store.push_level();
            for (position, &literal) in assumptions.iter().enumerate() {
                space.store.assume(compiled.variables.expect_lit(literal), position);
            }
            settle(&mut space, &deadline).map_err(stopped)?;
        }
        let failures = u64::from(space.store.failure.is_some());
        self.latest = Some(Stats {
            strategy: Strategy::General,
            propagations: space.runs,
            failures,
            ..Stats::default()
        });
        let space = &**self.traced.insert(space);
        let state =
            State { domains: &space.store, variables: &space.compiled.variables, path: &[], textbook: None };
        Ok(Deduced { state, space, assumptions })
    }
}

fn settle(space: &mut Space, deadline: &Deadline) -> Result<(), StopCause> {
    loop {
        deadline.cause().map_or(Ok(()), Err)?;
        if space.propagate().unwrap_or(true) {
            return Ok(());
        }
    }
}

impl<'a> Deref for Deduced<'a> {
    type Target = State<'a>;

    fn deref(&self) -> &State<'a> {
        &self.state
    }
}

impl Deduced<'_> {
    fn trace(&self) -> Trace<'_> {
        Trace { space: self.space, assumptions: &self.assumptions }
    }

    /// The step at which propagation showed that there is no solution, if it did. The state is then as it was before
    /// that step.
    pub fn conflict(&self) -> Option<Deduction> {
        self.trace().conflict()
    }

    /// Every step in its order, from the declared domains on, assumptions included.
    pub fn deductions(&self) -> impl Iterator<Item = Deduction> {
        (0..self.space.store.log.changes.len()).flat_map(|time| self.trace().deductions_at(time))
    }

    /// The step that made a literal true, or `None` if it is not known to be.
    pub fn why(&self, literal: impl Into<Literal>) -> Option<Deduction> {
        self.trace().why(literal.into())
    }

    /// All the steps that one rests on, each after its premises, and then itself.
    pub fn proof(&self, goal: Deduction) -> Vec<Deduction> {
        let (mut proof, mut seen, mut open) = (Vec::new(), FxHashSet::default(), vec![(goal, 0)]);
        while let Some((step, done)) = open.pop() {
            let Some(&premise) = step.premises.get(done) else {
                proof.push(step);
                continue;
            };
            open.push((step, done + 1));
            open.extend(seen.insert(premise).then(|| self.why(premise)).flatten().map(|step| (step, 0)));
        }
        proof
    }
}
