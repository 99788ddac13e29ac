//! Asks a rule's own solver what the rule allows. It is asked again only when the rule's cells have changed.

use std::sync::{Arc, PoisonError};

use quandary_engine::{Answer, Domain, Literal, Origin, Solver, Var};
use quandary_puzzle::Budget;

use crate::bits::ones;
use crate::candidate::Candidate;
use crate::finding::Finding;
use crate::position::Position;
use crate::structure::{Excerpt, Form, Look, Memory, Rule};

/// Ways are counted up to this.
pub(super) const MANY_WAYS: u64 = 100;
/// A rule whose cases take more decisions than this is only propagated.
const EFFORT: u64 = 2000;
/// A cage's combinations are listed if it has no more values and no more combinations than this.
const MOST_LISTED: usize = 16;

impl Rule {
    fn ask<T>(
        &self,
        position: &Position,
        budget: &Budget,
        question: impl FnOnce(&mut Memory) -> Option<T>,
    ) -> Option<T> {
        let mut memory = self.memory.lock().unwrap_or_else(PoisonError::into_inner);
        if memory.is_none() {
            budget.left(None).ok()?;
            let excerpt = Excerpt::new(&position.structure, &self.constraints, &self.overlaps)?;
            *memory = Some(Memory { excerpt, looks: [None, None], required: Default::default() });
        }
        question(memory.as_mut()?)
    }

    /// What it allows in a position, given `further` facts too. There is nothing if the time is up.
    pub(super) fn look(
        &self,
        position: &Position,
        further: &[Literal],
        budget: &Budget,
    ) -> Option<Arc<Look>> {
        let mut facts = position.facts(&self.cells);
        facts.extend(further);
        self.ask(position, budget, |Memory { excerpt, looks, required }| {
            let latest = &mut looks[usize::from(!further.is_empty())];
            if latest.as_ref().is_none_or(|look| look.facts != facts) {
                *latest = Some(Arc::new(self.look_afresh(excerpt, position, facts, budget)?));
                required.clear();
            }
            latest.clone()
        })
    }

    fn look_afresh(
        &self,
        excerpt: &mut Excerpt,
        position: &Position,
        facts: Vec<Literal>,
        budget: &Budget,
    ) -> Option<Look> {
        let structure = &*position.structure;
        let vars = self.cells.iter().map(|&cell| structure.vars[cell]).chain(self.row);
        let vars: Vec<Var> = vars.map(|var| excerpt.var(var)).collect::<Option<_>>()?;
        let (assumed, mut limits) = (excerpt.literals(facts.iter().copied()), budget.left(None).ok()?);
        // The answer must not depend on what was asked before, nor on the decisions that were spent.
        limits.decisions = Some(EFFORT);
        let solver = excerpt.solver.forget().set_limits(&limits).assume(assumed);
        let exact = self.is_narrow.then(|| solver.supported(&vars).ok()).flatten();
        let mut look = Look { facts, is_exact: exact.is_some(), ..Look::default() };
        look.left = match exact {
            Some(left) => left,
            None => {
                let deduced = solver.propagate([true; 0]).ok()?;
                vars.iter().map(|&var| deduced.values(var).collect()).collect()
            }
        };
        look.rows =
            look.left.drain(self.cells.len()..).next().map_or(Vec::new(), |rows| rows.values().collect());
        let has_lost = |(&cell, left): (&usize, &Domain)| left.size() < position.count(cell) as u64;
        if self.cells.iter().zip(&look.left).any(has_lost) {
            if let (Form::Cage(total), true) = (self.form, look.is_exact) {
                limits.decisions = None;
                look.combinations = combinations(solver.set_limits(&limits), &vars, &look.left, total);
            } else if !matches!(self.form, Form::Slot | Form::Bounds | Form::Wide { .. }) {
                look.ways = solver.search().limits(&limits).count_up_to(MANY_WAYS).unwrap_or(MANY_WAYS);
            }
        }
        budget.left(None).ok().map(|_| look)
    }

    pub(super) fn allows(&self, look: &Look, position: &Position, candidate: Candidate) -> bool {
        let left = self.cells.binary_search(&candidate.cell).map(|at| &look.left[at]);
        left.ok().is_none_or(|left| left.contains(position.structure.values[candidate.value]))
    }

    /// Whether one of these cells must have the value, given the facts of a look that was exact.
    pub(super) fn requires(
        &self,
        (position, look): (&Position, &Arc<Look>),
        (cells, value): (&[usize], usize),
        budget: &Budget,
    ) -> Option<bool> {
        self.ask(position, budget, |Memory { excerpt, looks, required }| {
            // Another thread may have looked at another position since.
            if !looks[0].as_ref().is_some_and(|latest| Arc::ptr_eq(latest, look)) {
                looks[0] = Some(look.clone());
                required.clear();
            }
            let key = (cells.to_vec(), value);
            if !required.contains_key(&key) {
                let absent = cells.iter().map(|&cell| !position.literal(Candidate { cell, value }));
                let assumed = excerpt.literals(look.facts.iter().copied().chain(absent));
                let mut limits = budget.left(None).ok()?;
                limits.decisions = None;
                match excerpt.solver.set_limits(&limits).assume([true; 0]).solve_assuming(assumed) {
                    Answer::Stopped(_) => return None,
                    answer => required.insert(key.clone(), matches!(answer, Answer::Impossible(_))),
                };
            }
            required.get(&key).copied()
        })
    }

    /// The cells from which propagation makes a step.
    pub(super) fn premises(
        &self,
        position: &Position,
        finding: &Finding,
        budget: &Budget,
    ) -> Option<Vec<usize>> {
        self.ask(position, budget, |Memory { excerpt, .. }| {
            let placed = finding.place.iter().map(|&own| position.literal(own));
            let goals =
                excerpt.literals(placed.chain(finding.remove.iter().map(|&own| !position.literal(own))));
            let facts = excerpt.literals(position.facts(&self.cells));
            let deduced = excerpt
                .solver
                .set_limits(&budget.left(None).ok()?)
                .assume(facts)
                .propagate([true; 0])
                .ok()?;
            let steps =
                goals.into_iter().filter_map(|goal| deduced.why(goal)).flat_map(|goal| deduced.proof(goal));
            let used = Vec::from_iter(steps.filter(|step| matches!(step.origin, Origin::Assumption(_))));
            let bases = used.iter().filter_map(|step| excerpt.original(step.literal));
            let mut cells = Vec::from_iter(
                bases.filter_map(|base| position.structure.cells_over.get(&base)?.first().copied()),
            );
            cells.sort_unstable();
            cells.dedup();
            Some(cells)
        })
    }
}

/// The sets of values that a cage can still hold.
fn combinations(solver: &mut Solver, vars: &[Var], left: &[Domain], total: i64) -> Vec<Vec<i64>> {
    let values = Vec::from_iter(Domain::from_iter(left.iter().flat_map(Domain::ranges)).values());
    if values.len() > MOST_LISTED {
        return Vec::new();
    }
    let sets = (0..1_u64 << values.len()).filter(|set| set.count_ones() as usize == vars.len());
    let mut sets = Vec::from_iter(
        sets.filter(|&set| ones(set).map(|at| i128::from(values[at])).sum::<i128>() == total.into()),
    );
    if sets.len() > MOST_LISTED {
        return Vec::new();
    }
    sets.retain(|&set| {
        let others = values.iter().enumerate().filter(|(at, _)| set >> at & 1 == 0);
        let absent = others.flat_map(|(_, &value)| vars.iter().map(move |var| var.is_not(value)));
        matches!(solver.solve_assuming(absent), Answer::Solved(_))
    });
    let mut sets = Vec::from_iter(sets.into_iter().map(|set| Vec::from_iter(ones(set).map(|at| values[at]))));
    sets.sort_unstable();
    sets
}
