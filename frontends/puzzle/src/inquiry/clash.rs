//! Why there is no solution: a minimal set of clues, and of the rules that forbid them.

use std::collections::BTreeSet;

use quandary_engine::Solver;

use super::Inquiry;
use crate::{Clue, Diagnosis, Error, Puzzle};

/// With more rules than this, they are not tried one by one.
const FEW_RULES: usize = 500;
/// The work that may go into dropping rules from a clash.
const WORK_ON_RULES: u64 = 30_000;

impl<P: Puzzle> Inquiry<'_, P> {
    /// Explains a puzzle that has no solution. Unless that `is_proved` of its model, there may be no clash.
    pub(crate) fn clash(&self, is_proved: bool) -> Result<Option<Diagnosis>, Error> {
        let mut solver = self.solver(|_| true)?;
        let (mut clues, mut rules): (Vec<&Clue>, Vec<&str>) =
            (self.clues.iter().collect(), self.model.labels().collect());
        if !is_proved
            && self.efforts().find_map(|effort| self.refutes(&mut solver, &self.clues, effort)) != Some(true)
        {
            return Ok(None);
        }
        // Of all the minimal clashes, one within a single rule is the easiest to see.
        if let Some((_, mut alone)) = self.broken_rule(&clues)? {
            clues = self.fewest_clues(&mut alone, &[], clues);
        }
        clues = self.fewest_clues(&mut solver, &[], clues);
        if let Some((rule, _)) = self.broken_rule(&clues)? {
            rules = vec![rule];
        }
        // Without some rules a puzzle can be far harder than with them, and it is the clues that people act on.
        let is_cut_short = self.is_stopped();
        self.allow_at_most(WORK_ON_RULES);
        // A model posts its implied rules last, and people know the stated ones. So the last are dropped first.
        rules.reverse();
        let rules = self.minimise(rules, |kept, effort| {
            let kept: BTreeSet<&str> = kept.iter().copied().collect();
            self.refutes(&mut self.solver(|label| kept.contains(label)).ok()?, clues.iter().copied(), effort)
        });
        Ok(Some(Diagnosis {
            clash: clues.into_iter().cloned().collect(),
            rules: rules.into_iter().rev().map(str::to_owned).collect(),
            is_cut_short,
            ..Diagnosis::default()
        }))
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
        let rules: Vec<&str> = self.model.labels().collect();
        for &rule in rules.iter().take_while(|_| rules.len() <= FEW_RULES && !self.is_stopped()) {
            let mut alone = self.solver(|label| label == rule)?;
            if self.refutes(&mut alone, clues.iter().copied(), 1) == Some(true) {
                return Ok(Some((rule, alone)));
            }
        }
        Ok(None)
    }
}
