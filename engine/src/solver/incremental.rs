//! The search that goes on from one question to the next, and follows the edits to its model.
//!
//! A scope's constraints are guarded by a *selector*, a hidden Boolean that is assumed while the scope is open, and
//! made false when it closes. So a learned clause that rests on them mentions it, and no other is lost.

use std::collections::VecDeque;
use std::sync::Arc;

use super::repair::Repair;
use crate::compile::Compiled;
use crate::constraints::Constraint;
use crate::limits::{Deadline, Limits, StopCause};
use crate::search::{Brancher, Guides, Pause, Policy, Tree};
use crate::solution::Solution;
use crate::stats::Stats;
use crate::store::Lit;

/// Recent solutions are kept until they have this many values in all, or are this many.
const POOLED_VALUES: usize = 1 << 20;
const POOLED_SOLUTIONS: usize = 512;

/// The limits of one question, however many searches it takes.
#[derive(Clone)]
pub(super) struct Allowance {
    pub deadline: Deadline,
    pub decisions: u64,
}

impl Allowance {
    pub fn start(limits: &Limits) -> Self {
        Allowance { deadline: Deadline::start(limits), decisions: limits.decisions.unwrap_or(u64::MAX) }
    }
}

pub(super) struct Incremental {
    pub tree: Tree,
    /// The selector of each open scope, as far as there are enough, and those that are unused.
    open: Vec<u32>,
    spare: std::ops::Range<u32>,
    /// How many more scopes have been opened since the selectors ran out.
    unselected: usize,
    /// How many of the variables and constraints that were compiled are still the model's.
    intact: (usize, usize),
    /// Whether the model has to be compiled again.
    pub is_stale: bool,
    /// Recent solutions, the latest first. One that meets a question's assumptions answers it.
    pool: VecDeque<Solution>,
    /// Present while it has all of the model's constraints, and no others.
    repair: Option<Repair>,
    /// The decisions that its moves count for in this question.
    repair_decisions: u64,
}

impl Incremental {
    /// The compiled model has `selectors`, of which the first `scopes` are in use.
    pub fn new(
        policy: Policy,
        repair: Option<Repair>,
        (scopes, selectors): (usize, usize),
        old: Option<Box<Incremental>>,
    ) -> Self {
        let (first, constraints) = (policy.compiled.vars().end, policy.compiled.network.constraints.len());
        let mut new = Incremental {
            tree: Tree::incremental(Arc::new(policy)),
            open: (first..first + scopes as u32).collect(),
            spare: first + scopes as u32..first + selectors as u32,
            unselected: 0,
            intact: (first as usize, constraints),
            is_stale: false,
            pool: VecDeque::new(),
            repair,
            repair_decisions: 0,
        };
        if let Some(old) = old {
            let renamed = old.renaming(&new);
            new.tree.inherit(old.tree, |var| *renamed.get(var as usize)?);
        }
        new
    }

    /// What each stored variable is called in a later compilation, unless it is gone or laid out in another way.
    fn renaming(&self, new: &Incremental) -> Vec<Option<u32>> {
        let (before, after) = (self.compiled(), new.compiled());
        let is_alike = |var: u32| {
            before.variables.origin(var) == after.variables.origin(var)
                && before.declared.forms[var as usize].is_like(&after.declared.forms[var as usize])
        };
        let alike = Vec::from_iter((0..self.intact.0 as u32).filter(|&var| is_alike(var)));
        // A hidden variable may mean something else once a variable of its constraint has another form.
        let intact = if alike.len() == self.intact.0 { self.intact.1 } else { 0 };
        let constraints = before.network.constraints[..intact].iter().zip(&after.network.constraints);
        let constraints = constraints.filter(|(old, new)| old.hidden.len() == new.hidden.len());
        let hidden = constraints.flat_map(|(old, new)| old.hidden.clone().zip(new.hidden.clone()));
        let selectors = self.open.iter().copied().zip(new.open.iter().copied());
        let mut renamed = vec![None; before.declared.forms.len()];
        for (old, new) in alike.into_iter().map(|var| (var, var)).chain(selectors).chain(hidden) {
            renamed[old as usize] = Some(new);
        }
        renamed
    }

    pub fn compiled(&self) -> &Arc<Compiled> {
        &self.tree.policy().compiled
    }

    fn is_on(&self, selector: u32) -> Lit {
        self.compiled().declared.plain(selector).is(1)
    }

    pub fn on_post(&mut self, constraint: &Constraint) {
        self.pool.clear();
        self.repair = None;
        let Some(literals) = constraint.literals().filter(|_| !self.is_stale) else {
            return self.is_stale = true;
        };
        let (compiled, guard) =
            (self.compiled().clone(), self.open.last().map(|&selector| !self.is_on(selector)));
        self.tree.add_clause(literals.map(|literal| compiled.variables.expect_lit(literal)).chain(guard));
    }

    /// Hears that the model's variables from this position on have changed.
    pub fn on_new_variables(&mut self, from: usize) {
        (self.intact.0, self.is_stale) = (self.intact.0.min(from), true);
        self.pool.clear();
    }

    pub fn on_push(&mut self) {
        match self.spare.next() {
            Some(selector) => self.open.push(selector),
            None => (self.unselected, self.is_stale) = (self.unselected + 1, true),
        }
    }

    /// Hears that the innermost scope has closed, which leaves so many constraints.
    pub fn on_pop(&mut self, constraints: usize) {
        self.repair.take_if(|_| constraints < self.intact.1);
        self.intact.1 = self.intact.1.min(constraints);
        if self.unselected > 0 {
            self.unselected -= 1;
        } else if let Some(selector) = self.open.pop() {
            self.tree.add_clause([!self.is_on(selector)].into_iter());
        }
    }

    /// The recent solutions in which these literals hold.
    pub fn witnesses(&self, lits: &[Lit]) -> impl Iterator<Item = &Solution> {
        // The literal that ruled out one is likely to rule out the next.
        let mut suspect = Lit::TRUE;
        self.pool.iter().filter(move |solution| {
            let broken = [&suspect].into_iter().chain(lits).copied().find(|&lit| !solution.satisfies(lit));
            suspect = broken.unwrap_or(suspect);
            broken.is_none()
        })
    }

    /// Turns to the question of whether these literals can hold in the open scopes.
    pub fn ask(&mut self, lits: &[Lit]) {
        let all: Vec<Lit> =
            self.open.iter().map(|&selector| self.is_on(selector)).chain(lits.iter().copied()).collect();
        self.tree.ask(&all);
    }

    /// Searches until there is something to report.
    pub fn run(&mut self, allowance: &Allowance, guides: &mut Guides) -> Result<Pause, StopCause> {
        let decisions = allowance.decisions.saturating_sub(self.repair_decisions);
        loop {
            allowance.deadline.cause().map_or(Ok(()), Err)?;
            match self.tree.run(&mut self.tree.slice(decisions), guides)? {
                Pause::Yield => {}
                pause => return Ok(pause),
            }
        }
    }

    /// A solution to the question that was asked, unless there is none.
    pub fn search(
        &mut self,
        allowance: &Allowance,
        brancher: Option<&mut dyn Brancher>,
    ) -> Result<Option<Solution>, StopCause> {
        let mut guides =
            Guides { brancher: brancher.map(|brancher| brancher as &mut dyn Brancher), ..Guides::default() };
        let solution = loop {
            match self.run(allowance, &mut guides)? {
                Pause::Exhausted => return Ok(None),
                Pause::Solved => {
                    self.repair.iter_mut().for_each(|repair| repair.on_solution(self.tree.store()));
                    break Solution::from_domains(self.compiled(), self.tree.store());
                }
                Pause::Assumed if guides.brancher.is_none() => {
                    if let Some(solution) = self.repaired(allowance) {
                        break solution;
                    }
                }
                Pause::Yield | Pause::Assumed => {}
            }
        };
        self.pool.truncate((POOLED_VALUES / self.compiled().vars().end as usize).min(POOLED_SOLUTIONS - 1));
        self.pool.push_front(solution.clone());
        Ok(Some(solution))
    }

    /// A solution by local search, once the assumptions have been propagated.
    fn repaired(&mut self, allowance: &Allowance) -> Option<Solution> {
        let spent = self.stats().decisions;
        let (decisions, values) = self.repair.as_mut()?.run(self.tree.store(), allowance, spent);
        self.repair_decisions += decisions;
        Some(Solution::new(&self.tree.policy().compiled, values?))
    }

    /// A solution in which these literals hold, or else some of them that cannot.
    pub fn decide(
        &mut self,
        lits: &[Lit],
        allowance: &Allowance,
    ) -> Result<Result<Solution, Vec<Lit>>, StopCause> {
        if let Some(pair) = self.repair.as_mut().and_then(|repair| repair.repeated_value(lits)) {
            return Ok(Err(pair.into()));
        } else if let Some(solution) = self.witnesses(lits).next() {
            return Ok(Ok(solution.clone()));
        }
        self.ask(lits);
        Ok(self.search(allowance, None)?.ok_or_else(|| self.tree.core()))
    }

    pub fn stats(&self) -> Stats {
        let stats = self.tree.stats();
        Stats { decisions: stats.decisions + self.repair_decisions, ..stats }
    }

    pub fn clear_stats(&mut self) {
        self.tree.clear_stats();
        self.repair_decisions = 0;
    }
}
