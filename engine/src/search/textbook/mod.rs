//! The propagation levels below `arc`, at which a variable with one value left is not yet placed.
//!
//! Constraints run on a scratch store that holds the placed values and nothing else, each from the same snapshot. Under
//! one of the textbook's own algorithms, those in the constraint [`Graph`] are checked pair by pair instead.

mod conflict_sets;
mod graph;
mod pairs;
mod revise;

use std::sync::Arc;

use self::conflict_sets::{Blame, ConflictSets};
pub(crate) use self::graph::Graph;
use self::revise::Agenda;
use crate::bits::is_single;
use crate::compile::{Compiled, ConstraintInfo, Space};
use crate::store::{Cause, Failure, Lit, Op, Store};

/// Whether this build has the textbook's own algorithms. Their code is dropped behind each test of this.
pub(crate) const IS_BUILT: bool = cfg!(feature = "textbook");

/// When a textbook backtracker removes values that those placed rule out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Lookahead {
    None,
    /// Once, for the givens.
    AtRoot,
    ForwardChecking,
    /// By AC-3, at the root and after each placement.
    ArcConsistency,
}

/// Which textbook backtracker a search is.
#[derive(Clone)]
pub(crate) struct Method {
    pub lookahead: Lookahead,
    pub graph: Option<Arc<Graph>>,
    pub backjumps: bool,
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
    causes: Vec<usize>,
    /// For each constraint, how many values it has rejected.
    pub rejections: Vec<f64>,
    /// How many values have been tested or, with a graph, how often a constraint has been.
    pub checks: u64,
    pub revisions: u64,
    /// The level at which the last value was placed, once it has been.
    pub completed_at: Option<usize>,
    graph: Option<Arc<Graph>>,
    agenda: Agenda,
    /// For each placed variable, its position among them.
    turns: Vec<usize>,
    conflict_sets: Option<ConflictSets>,
    /// Present while somebody wants to know what is removed, and by which constraint.
    pub record: Option<Vec<(Lit, Cause)>>,
}

impl Textbook {
    pub fn new(compiled: &Arc<Compiled>, method: &Method, branching: &[u32]) -> Self {
        let variables = compiled.declared.forms.len();
        let mut is_branching = vec![false; variables];
        branching.iter().for_each(|&var| is_branching[var as usize] = true);
        let (scratch, is_unplaced) = (Space::new(compiled.clone()), is_branching.clone());
        Textbook {
            scratch,
            lookahead: method.lookahead,
            completed_at: None,
            checks: 0,
            revisions: 0,
            is_branching,
            is_unplaced,
            placed: Vec::new(),
            losses: Vec::new(),
            causes: Vec::new(),
            rejections: vec![0.0; compiled.network.constraints.len()],
            graph: method.graph.clone(),
            agenda: Agenda::default(),
            turns: vec![0; variables],
            conflict_sets: method.backjumps.then(|| ConflictSets::new(variables)),
            record: None,
        }
    }

    pub fn graph(&self) -> Option<&Graph> {
        self.graph.as_deref().filter(|_| IS_BUILT)
    }

    pub fn is_placing(&self) -> bool {
        self.completed_at.is_none()
    }

    pub fn is_unplaced(&self, var: u32) -> bool {
        self.is_unplaced[var as usize]
    }

    /// Whether each value is tested before it is placed.
    pub fn tests_values(&self) -> bool {
        self.lookahead < Lookahead::ForwardChecking
    }

    /// Whether placing a variable's last value is a decision too.
    pub fn counts_every_placement(&self) -> bool {
        self.tests_values() || self.graph().is_some()
    }

    /// Places the givens, which are the variables that are fixed in `store`.
    pub fn start(&mut self, store: &mut Store) {
        self.scratch.clear();
        self.is_unplaced.clone_from(&self.is_branching);
        self.placed.clear();
        self.placed.push((0, 0));
        self.rejections.fill(0.0);
        (self.checks, self.revisions, self.completed_at) = (0, 0, None);
        self.agenda = self.graph().map(Agenda::new).unwrap_or_default();
        self.conflict_sets.iter_mut().for_each(|sets| *sets = ConflictSets::new(self.turns.len()));
        if self.graph().is_some() {
            self.enforce_unary_constraints(store);
        }
        let fixed =
            self.scratch.compiled.vars().filter_map(|var| Some((var, store.value(store.plain(var))?)));
        let givens: Vec<(u32, i64)> = fixed.collect();
        let lits = Vec::from_iter(givens.iter().map(|&(var, value)| store.plain(var).is(value)));
        let result = self.place(&lits, self.lookahead != Lookahead::None);
        self.pass_on(result, store);
        for &(var, value) in &givens {
            self.objection(var, value)
                .into_iter()
                .for_each(|(_, constraint)| self.take(Lit::FALSE, constraint, store));
        }
        match self.lookahead {
            Lookahead::None => {}
            Lookahead::ArcConsistency => self.queue_all_arcs(),
            _ => [(0, 0)].iter().chain(&givens).for_each(|&(var, _)| self.queue_arcs_to(var, None, 0)),
        }
    }

    /// Node consistency, with which the textbook starts.
    fn enforce_unary_constraints(&mut self, store: &mut Store) {
        let compiled = self.scratch.compiled.clone();
        for (index, _) in
            compiled.network.constraints.iter().enumerate().filter(|(_, own)| own.scope.len() == 1)
        {
            let mut losses = Vec::new();
            let result = self.scratch.losses(index, |var| self.is_branching[var as usize], &mut losses);
            losses
                .into_iter()
                .chain(result.err().map(|_| Lit::FALSE))
                .for_each(|loss| self.take(loss, index, store));
        }
    }

    /// Whether `lit`, which fixes an unplaced variable, is consistent with the values placed. If not, it is removed.
    pub fn allows(&mut self, lit: Lit, store: &mut Store) -> bool {
        let level = self.scratch.store.level();
        self.checks += u64::from(self.graph().is_none());
        let value = if lit.op == Op::In { lit.data.trailing_zeros().into() } else { lit.value() };
        let constraint = if let Some((other, constraint)) = self.objection(lit.var, value) {
            self.blame(lit.var, level, |own| own.blame_of(other));
            Some(constraint)
        } else {
            self.scratch.store.push_level();
            let failure = self.place(&[lit], false).err();
            self.undo_to(level);
            let Some(failure) = failure else { return true };
            let constraint = self.scratch.compiled.network.constraint_behind(failure.cause);
            self.blame(lit.var, level, |own| own.blame_of_constraint(constraint, level));
            constraint
        };
        if let Some(constraint) = constraint {
            self.rejections[constraint] += 1.0;
            let cause = cause_in(&self.scratch.compiled.network.constraints[constraint]);
            self.record.iter_mut().for_each(|record| record.push((!lit, cause)));
        }
        store.assert(!lit, Cause::Decision);
        false
    }

    /// Takes from `store` the values that those placed rule out, for the orders that count legal values where
    /// the search keeps illegal ones. The caller undoes it. The error is the first variable with none left.
    pub fn look_ahead(&mut self, store: &mut Store, is_counted: bool) -> Result<(), u32> {
        let (compiled, mut losses) = (self.scratch.compiled.clone(), Vec::new());
        for at in 0..self.placed.len() {
            let (var, scratch) = (self.placed[at].0, &self.scratch.store);
            let checks = self.ruled_out_by(var, scratch.min(scratch.plain(var)), store, &mut losses);
            self.checks += checks * u64::from(is_counted);
        }
        let is_unplaced = |var: u32| self.is_unplaced[var as usize];
        for (index, constraint) in compiled.network.constraints.iter().enumerate() {
            if !self.covers(index) && constraint.scope.iter().any(|&var| is_unplaced(var)) {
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
        let result = self.place(&[lit], !self.tests_values());
        if !self.tests_values() {
            self.queue_arcs_to(lit.var, None, store.level());
        }
        self.pass_on(result, store);
    }

    pub fn undo_to(&mut self, level: usize) {
        self.scratch.store.undo_to(level);
        self.completed_at.take_if(|&mut from| from > level);
        while let Some((var, _)) = self.placed.pop_if(|placed| placed.1 > level) {
            self.is_unplaced[var as usize] = self.is_branching[var as usize];
        }
        self.agenda.undo_to(level);
        self.conflict_sets.iter_mut().for_each(|sets| sets.undo_to(level));
    }

    /// The deepest level that has a part in the store's conflict.
    pub fn culprit(&mut self, store: &Store) -> usize {
        let emptied = store
            .failure
            .map(|failure| failure.lit.var)
            .filter(|&var| self.is_placing() && self.is_unplaced(var));
        let (true, Some(sets)) = (IS_BUILT, &mut self.conflict_sets) else { return store.level() };
        sets.inherited.insert(emptied.map_or(Blame::all(store.level()), |var| sets.of(var))).pop()
    }

    /// Hears that a variable loses the value whose subtree is finished.
    pub fn on_flip(&mut self, var: u32, level: usize) {
        let inherited = self.conflict_sets.as_mut().and_then(|sets| sets.inherited.take());
        self.blame(var, level, |_| inherited.unwrap_or(Blame::all(level)));
    }

    fn blame(&mut self, var: u32, level: usize, blame: impl FnOnce(&Self) -> Blame) {
        let blame = (IS_BUILT && self.conflict_sets.is_some()).then(|| blame(self));
        self.conflict_sets.iter_mut().zip(blame).for_each(|(sets, blame)| sets.add(var, level, blame));
    }

    /// The levels of a constraint's placed variables. What a helper variable rests on is not known.
    fn blame_of_constraint(&self, constraint: Option<usize>, level: usize) -> Blame {
        let scope = constraint.map(|constraint| &self.scratch.compiled.network.constraints[constraint].scope);
        match scope.filter(|scope| scope.iter().all(|&var| self.is_branching[var as usize])) {
            Some(scope) => {
                Blame::of(scope.iter().filter(|&&var| !self.is_unplaced(var)).map(|&var| self.level_of(var)))
            }
            None => Blame::all(level),
        }
    }

    fn level_of(&self, placed: u32) -> usize {
        self.placed[self.turns[placed as usize]].1
    }

    pub fn covers(&self, constraint: usize) -> bool {
        self.graph().is_some_and(|graph| graph.covers(constraint))
    }

    fn take(&mut self, loss: Lit, constraint: usize, store: &mut Store) {
        let cause = cause_in(&self.scratch.compiled.network.constraints[constraint]);
        self.record.iter_mut().for_each(|record| record.push((loss, cause)));
        store.assert(loss, cause);
    }

    fn pass_on(&mut self, result: Result<(), Failure>, store: &mut Store) {
        if let Err(failure) = result {
            return store.assert(Lit::FALSE, failure.cause);
        }
        for at in 0..self.losses.len() {
            let (loss, constraint, level) = (self.losses[at], self.causes[at], store.level());
            if !store.holds(loss) {
                self.blame(loss.var, level, |own| own.blame_of_constraint(Some(constraint), level));
                self.take(loss, constraint, store);
                if self.lookahead == Lookahead::ArcConsistency {
                    self.queue_arcs_to(loss.var, None, level);
                }
            }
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
                self.turns[lit.var as usize] = self.placed.len();
                self.placed.push((lit.var, self.scratch.store.level()));
                let own =
                    network.constraints_of[lit.var as usize].iter().map(|&constraint| constraint as usize);
                let is_done = |own: usize| {
                    self.graph().is_some()
                        && network.constraints[own].scope.len() == 1
                        && self.is_branching[lit.var as usize]
                };
                constraints.extend(own.filter(|&own| !self.covers(own) && !is_done(own)));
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
                self.checks += u64::from(self.graph().is_some());
                let (start, mut found) = (self.losses.len(), std::mem::take(&mut self.losses));
                self.scratch.losses(
                    constraint,
                    |var| is_helper(var) || filters && self.is_unplaced[var as usize],
                    &mut found,
                )?;
                fresh.extend(fixed_by(&found[start..]).filter(|lit| is_helper(lit.var)));
                found.retain(|lit| !is_helper(lit.var));
                self.causes.resize(found.len(), constraint);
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
