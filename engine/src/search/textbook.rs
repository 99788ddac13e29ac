//! The propagation levels below `arc`, at which a variable with one value left is not yet placed.
//!
//! Constraints run on a scratch store that holds the placed values and nothing else, each from the same snapshot.

use std::sync::Arc;

use crate::bits::is_single;
use crate::compile::{Compiled, ConstraintInfo, Space};
use crate::store::{Cause, Failure, Lit, Op, Store};

/// When a textbook backtracker removes values that those placed rule out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lookahead {
    None,
    /// Once, for the givens.
    AtRoot,
    ForwardChecking,
}

pub(crate) struct Textbook {
    /// Its levels keep step with the search's.
    pub scratch: Space,
    lookahead: Lookahead,
    is_branching: Vec<bool>,
    is_unplaced: Vec<bool>,
    /// The placed variables, with the level of each.
    placed: Vec<(u32, usize)>,
    /// What the last values placed take from the unplaced variables.
    losses: Vec<Lit>,
    /// The constraint behind each of the losses.
    causes: Vec<Cause>,
    /// For each constraint, how many values it has rejected.
    pub rejections: Vec<f64>,
    /// How many values have been tested.
    pub checks: u64,
    /// The level at which the last value was placed, once it has been.
    pub completed_at: Option<usize>,
}

impl Textbook {
    pub fn new(compiled: &Arc<Compiled>, lookahead: Lookahead, branching: &[u32]) -> Self {
        let mut is_branching = vec![false; compiled.declared.forms.len()];
        branching.iter().for_each(|&var| is_branching[var as usize] = true);
        let (scratch, is_unplaced) = (Space::new(compiled.clone()), is_branching.clone());
        Textbook {
            scratch,
            lookahead,
            completed_at: None,
            checks: 0,
            is_branching,
            is_unplaced,
            placed: Vec::new(),
            losses: Vec::new(),
            causes: Vec::new(),
            rejections: vec![0.0; compiled.network.constraints.len()],
        }
    }

    pub fn is_placing(&self) -> bool {
        self.completed_at.is_none()
    }

    pub fn is_unplaced(&self, var: u32) -> bool {
        self.is_unplaced[var as usize]
    }

    /// Whether each value is tested before it is placed, and so each placing is a decision.
    pub fn tests_values(&self) -> bool {
        self.lookahead != Lookahead::ForwardChecking
    }

    /// Places the givens, which are the variables that are fixed in `store`.
    pub fn start(&mut self, store: &mut Store) {
        self.scratch.clear();
        self.is_unplaced.clone_from(&self.is_branching);
        self.placed.clear();
        self.rejections.fill(0.0);
        (self.checks, self.completed_at) = (0, None);
        let fixed = self
            .scratch
            .compiled
            .vars()
            .filter_map(|var| Some(store.plain(var).is(store.value(store.plain(var))?)));
        let givens: Vec<Lit> = fixed.collect();
        let result = self.place(&givens, self.lookahead != Lookahead::None);
        self.pass_on(result, store);
    }

    /// Whether `lit`, which fixes an unplaced variable, is consistent with the values placed.
    pub fn allows(&mut self, lit: Lit) -> bool {
        let level = self.scratch.store.level();
        self.checks += 1;
        self.scratch.store.push_level();
        let failure = self.place(&[lit], false).err();
        self.undo_to(level);
        if let Some(constraint) =
            failure.and_then(|failure| self.scratch.compiled.network.constraint_behind(failure.cause))
        {
            self.rejections[constraint] += 1.0;
        }
        failure.is_none()
    }

    /// Takes from `store` the values that those placed rule out, for the orders that count legal values where
    /// the search keeps illegal ones. The caller undoes it. The error is the first variable with none left.
    pub fn look_ahead(&mut self, store: &mut Store) -> Result<(), u32> {
        let (compiled, mut losses) = (self.scratch.compiled.clone(), Vec::new());
        let is_unplaced = |var: u32| self.is_unplaced[var as usize];
        for (index, constraint) in compiled.network.constraints.iter().enumerate() {
            if constraint.scope.iter().any(|&var| is_unplaced(var)) {
                // A constraint that fails here rejects its variables' values when their turn comes.
                let _ = self.scratch.losses(index, is_unplaced, &mut losses);
            }
        }
        losses.sort_by_key(|loss| loss.var);
        losses.into_iter().try_for_each(|loss| {
            store.assert(loss, Cause::Decision);
            store.check().map_err(|_| loss.var)
        })
    }

    /// Places a value that has been asserted in `store`, at its present level.
    pub fn follow(&mut self, lit: Lit, store: &mut Store) {
        if self.scratch.store.level() < store.level() {
            self.scratch.store.push_level();
        }
        let result = self.place(&[lit], self.lookahead == Lookahead::ForwardChecking);
        self.pass_on(result, store);
    }

    pub fn undo_to(&mut self, level: usize) {
        self.scratch.store.undo_to(level);
        self.completed_at.take_if(|&mut from| from > level);
        while let Some((var, _)) = self.placed.pop_if(|placed| placed.1 > level) {
            self.is_unplaced[var as usize] = self.is_branching[var as usize];
        }
    }

    fn pass_on(&mut self, result: Result<(), Failure>, store: &mut Store) {
        match result {
            Ok(()) => {
                self.losses.iter().zip(&self.causes).for_each(|(&loss, &cause)| store.assert(loss, cause))
            }
            Err(failure) => store.assert(Lit::FALSE, failure.cause),
        }
    }

    /// Runs the constraints of the variables that `lits` fix. A helper variable that they settle counts as placed,
    /// and those of its constraints run in turn that will not run for a variable placed later.
    fn place(&mut self, lits: &[Lit], filters: bool) -> Result<(), Failure> {
        let compiled = self.scratch.compiled.clone();
        let network = &compiled.network;
        let (mut fresh, mut is_direct) = (lits.to_vec(), true);
        self.losses.clear();
        self.causes.clear();
        while !fresh.is_empty() {
            let mut constraints = Vec::new();
            for lit in fresh.drain(..) {
                self.scratch.store.assert(lit, Cause::Decision);
                self.is_unplaced[lit.var as usize] = false;
                self.placed.push((lit.var, self.scratch.store.level()));
                constraints.extend(
                    network.constraints_of[lit.var as usize].iter().map(|&constraint| constraint as usize),
                );
            }
            self.scratch.store.failure.map_or(Ok(()), Err)?;
            constraints.sort_unstable();
            constraints.dedup();
            let is_waiting = |constraint: usize| {
                network.constraints[constraint].scope.iter().any(|&var| self.is_unplaced[var as usize])
            };
            let is_helper = |var: u32| !self.is_branching[var as usize] && !compiled.is_hidden(var);
            for constraint in
                constraints.into_iter().filter(|&constraint| is_direct || filters || !is_waiting(constraint))
            {
                let (start, mut found) = (self.losses.len(), std::mem::take(&mut self.losses));
                self.scratch.losses(
                    constraint,
                    |var| is_helper(var) || filters && self.is_unplaced[var as usize],
                    &mut found,
                )?;
                fresh.extend(fixed_by(&found[start..]).filter(|lit| is_helper(lit.var)));
                found.retain(|lit| !is_helper(lit.var));
                self.causes.resize(found.len(), cause_in(&network.constraints[constraint]));
                self.losses = found;
            }
            is_direct = false;
        }
        Ok(())
    }
}

/// A cause that blames this constraint.
fn cause_in(constraint: &ConstraintInfo) -> Cause {
    match constraint.propagators.is_empty() {
        true => Cause::Clause(constraint.clauses.start as u32),
        false => Cause::Propagator(constraint.propagators.start as u32),
    }
}

/// The values of the variables that these descriptions of domains leave only one.
fn fixed_by(lits: &[Lit]) -> impl Iterator<Item = Lit> {
    lits.chunk_by(|a, b| a.var == b.var).filter_map(|description| match *description {
        [mask] if is_single(mask.data) => Some(mask),
        [min, max] if min.data == max.data => Some(Lit { op: Op::Is, ..min }),
        _ => None,
    })
}
