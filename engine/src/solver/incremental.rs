//! The search that goes on from one question to the next, and follows the edits to its model.
//!
//! A scope's constraints are guarded by a *selector*, a hidden Boolean that is assumed while the scope is open, and
//! made false when it closes. So a learned clause that rests on them mentions it, and no other is lost.

use std::collections::VecDeque;
use std::sync::Arc;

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
}

impl Incremental {
    /// The compiled model has `selectors`, of which the first `scopes` are in use.
    pub fn new(policy: Policy, (scopes, selectors): (usize, usize), old: Option<Box<Incremental>>) -> Self {
        let (first, constraints) = (policy.compiled.vars().end, policy.compiled.network.constraints.len());
        let mut new = Incremental {
            tree: Tree::incremental(Arc::new(policy)),
            open: (first..first + scopes as u32).collect(),
            spare: first + scopes as u32..first + selectors as u32,
            unselected: 0,
            intact: (first as usize, constraints),
            is_stale: false,
            pool: VecDeque::new(),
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
        self.intact.1 = self.intact.1.min(constraints);
        if self.unselected > 0 {
            self.unselected -= 1;
        } else if let Some(selector) = self.open.pop() {
            self.tree.add_clause([!self.is_on(selector)].into_iter());
        }
    }

    /// The recent solutions in which these literals hold.
    pub fn witnesses(&self, lits: &[Lit]) -> impl Iterator<Item = &Solution> {
        self.pool.iter().filter(|solution| lits.iter().all(|&lit| solution.satisfies(lit)))
    }

    /// Turns to the question of whether these literals can hold in the open scopes.
    pub fn ask(&mut self, lits: &[Lit]) {
        let all: Vec<Lit> =
            self.open.iter().map(|&selector| self.is_on(selector)).chain(lits.iter().copied()).collect();
        self.tree.ask(&all);
    }

    /// Searches until there is something to report.
    pub fn run(&mut self, allowance: &Allowance, guides: &mut Guides) -> Result<Pause, StopCause> {
        loop {
            allowance.deadline.cause().map_or(Ok(()), Err)?;
            match self.tree.run(&mut self.tree.slice(allowance.decisions), guides)? {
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
            Guides { brancher: brancher.map(|brancher| brancher as &mut dyn Brancher), observer: None };
        loop {
            match self.run(allowance, &mut guides)? {
                Pause::Exhausted => return Ok(None),
                Pause::Solved => break,
                Pause::Yield | Pause::Assumed => {}
            }
        }
        let solution = Solution::from_domains(self.compiled(), self.tree.store());
        self.pool.truncate((POOLED_VALUES / self.compiled().vars().end as usize).min(POOLED_SOLUTIONS - 1));
        self.pool.push_front(solution.clone());
        Ok(Some(solution))
    }

    /// A solution in which these literals hold, or else some of them that cannot.
    pub fn decide(
        &mut self,
        lits: &[Lit],
        allowance: &Allowance,
    ) -> Result<Result<Solution, Vec<Lit>>, StopCause> {
        if let Some(solution) = self.witnesses(lits).next() {
            return Ok(Ok(solution.clone()));
        }
        self.ask(lits);
        Ok(self.search(allowance, None)?.ok_or_else(|| self.tree.core()))
    }

    pub fn stats(&self) -> Stats {
        self.tree.stats()
    }
}
