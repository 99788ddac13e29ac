//! Why there is no solution: a minimal set of clues, and of the rules that forbid them.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use quandary_engine::{Origin, Solver};

use super::{Inquiry, literals};
use crate::{Clue, Diagnosis, Error, Puzzle};

/// With more rules than this, they are not tried one by one.
const FEW_RULES: usize = 500;
/// A longer list of rules does not show a person where to look.
const MANY_TO_READ: usize = 10;
/// Of many rules, this many are each left out in turn, and this many decisions are spent on finding a solution.
const SUSPECTS: usize = 60;
const EFFORT_ON_A_SUSPECT: u64 = 150;

impl<P: Puzzle> Inquiry<'_, P> {
    /// Explains a puzzle that has no solution. Unless that `is_proved` of its model, there may be no clash.
    pub(super) fn clash(&self, is_proved: bool) -> Result<Option<Diagnosis>, Error> {
        let mut solver = self.solver(|_| true)?;
        let mut refutes = |effort| self.refutes(solver.as_mut()?, &self.clues, effort);
        if !is_proved && self.efforts().find_map(&mut refutes) != Some(true) {
            return Ok(None);
        }
        // Of all the minimal clashes, one within a single rule is the easiest to see.
        let (mut clues, mut rules, mut culprit) = (Vec::from_iter(&self.clues), None, None);
        if let Some((few, mut alone)) = self.evident_rules(&clues)? {
            if few.len() > MANY_TO_READ {
                culprit = self.culprit(&few)?;
            }
            (clues, rules) = (self.fewest_clues(&mut alone, &[], clues), Some(few));
        }
        let before = clues.len();
        if let Some(solver) = &mut solver {
            clues = self.fewest_clues(solver, &[], clues);
        }
        let is_cut_short = self.is_stopped();
        self.work.top_up();
        if clues.len() < before {
            rules = self.evident_rules(&clues)?.map(|(few, _)| few);
        }
        // A model posts its implied rules last, and people know the stated ones. So the last are dropped first.
        let mut rules = rules.unwrap_or_else(|| self.model.labels().collect());
        rules.reverse();
        let rules = self.minimise(rules, |kept, effort| {
            self.refutes(&mut self.solver_for(kept).ok()??, clues.iter().copied(), effort)
        });
        Ok(Some(Diagnosis {
            clash: clues.into_iter().cloned().collect(),
            rules: rules.into_iter().rev().map(str::to_owned).collect(),
            culprit: culprit.map(str::to_owned),
            is_cut_short: is_cut_short || self.is_stopped(),
            ..Diagnosis::default()
        }))
    }

    /// The first of some rules without which the puzzle is soon solved. A fault often lies near the contradiction.
    fn culprit<'r>(&self, rules: &[&'r str]) -> Result<Option<&'r str>, Error> {
        for &rule in rules.iter().take(SUSPECTS).take_while(|_| !self.is_stopped()) {
            let Some(mut without) = self.solver(|label| label != rule)? else { break };
            if self.refutes(&mut without, &self.clues, EFFORT_ON_A_SUSPECT) == Some(false) {
                return Ok(Some(rule));
            }
        }
        Ok(None)
    }

    fn solver_for(&self, rules: &[&str]) -> Result<Option<Solver>, Error> {
        let rules: BTreeSet<&str> = rules.iter().copied().collect();
        self.solver(|label| rules.contains(label))
    }

    /// Rules that forbid these clues without a search, with a solver for those rules alone. Of a few, that is one
    /// rule. Of many, it is those that propagation uses, starting where it fails.
    fn evident_rules(&self, clues: &[&Clue]) -> Result<Option<(Vec<&str>, Solver)>, Error> {
        if self.rules <= FEW_RULES {
            return Ok(self.broken_rule(clues)?.map(|(rule, alone)| (vec![rule], alone)));
        }
        let (Some(program), Ok(limits)) = (self.compile(&self.model)?, self.budget.left(None)) else {
            return Ok(None);
        };
        let mut solver = program.solver();
        let Ok(deduced) = solver.set_limits(&limits).propagate(literals(clues.iter().copied())) else {
            return Ok(None);
        };
        let Some(conflict) = deduced.conflict() else { return Ok(None) };
        let used = deduced.proof(conflict).into_iter().rev().filter_map(|step| match step.origin {
            Origin::Constraint(position) => self.model.constraints()[position].get_label(),
            _ => None,
        });
        let rules = Vec::from_iter(used.collect::<IndexSet<_>>());
        let Some(mut alone) = self.solver_for(&rules)? else { return Ok(None) };
        Ok((self.refutes(&mut alone, clues.iter().copied(), 1) == Some(true)).then_some((rules, alone)))
    }

    /// A minimal part of `clues` that cannot hold with `fixed`, given that all of them cannot.
    pub(super) fn fewest_clues<'c>(
        &self,
        solver: &mut Solver,
        fixed: &'c [Clue],
        clues: Vec<&'c Clue>,
    ) -> Vec<&'c Clue> {
        self.minimise(clues, |kept, effort| {
            self.refutes(solver, fixed.iter().chain(kept.iter().copied()), effort)
        })
    }

    /// The first rule that forbids these clues outright, with a solver for that rule alone.
    pub(super) fn broken_rule(&self, clues: &[&Clue]) -> Result<Option<(&str, Solver)>, Error> {
        for rule in self.model.labels().take_while(|_| self.rules <= FEW_RULES && !self.is_stopped()) {
            let Some(mut alone) = self.solver_for(&[rule])? else { break };
            if self.refutes(&mut alone, clues.iter().copied(), 1) == Some(true) {
                return Ok(Some((rule, alone)));
            }
        }
        Ok(None)
    }
}
