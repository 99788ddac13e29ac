//! Local search from the last solution, for models in which every constraint is an all-different.
//!
//! Where a question is loose, its solution lies a few hundred cheap moves from the last one, and the tree would make
//! a decision for each variable. A repair proves nothing by failing, so it gets less patience each time that it does.

mod groups;
mod walk;

use groups::Groups;
use walk::Walk;

use super::incremental::Allowance;
use crate::compile::Compiled;
use crate::model::Model;
use crate::search::Settings;
use crate::store::{Domains, Lit};

/// So many moves take about as long as a decision, and count as one.
const MOVES_PER_DECISION: u64 = 64;
/// The least and the most moves that a repair gets for each open variable.
const LEAST_PATIENCE: u64 = 1;
const MOST_PATIENCE: u64 = 64;

pub(super) struct Repair {
    groups: Groups,
    walk: Walk,
    patience: u64,
}

impl Repair {
    /// `None` if the model has another constraint or a large variable, or if an order of search was asked for.
    pub fn new(model: &Model, compiled: &Compiled, settings: &Settings) -> Option<Self> {
        if settings.var_order.is_some() || settings.value_order.is_some() || !compiled.phases.is_empty() {
            return None;
        }
        let groups = Groups::new(model, compiled)?;
        Some(Repair { walk: Walk::new(&groups, settings.seed), groups, patience: MOST_PATIENCE })
    }

    /// Two of these literals that put one value in a group twice.
    pub fn repeated_value(&mut self, lits: &[Lit]) -> Option<[Lit; 2]> {
        self.groups.repeated_value(lits)
    }

    /// Starts the next repair from the values of a solution that the tree found.
    pub fn on_solution(&mut self, domains: &Domains) {
        self.walk.adopt(domains);
    }

    /// Looks for a solution within these domains, with at most half of the decisions that are left after those
    /// `spent`. Returns the decisions that it counts for, and the internal values of the variables from 1.
    pub fn run(
        &mut self,
        domains: &Domains,
        allowance: &Allowance,
        spent: u64,
    ) -> (u64, Option<impl Iterator<Item = i64>>) {
        let allowed = allowance.decisions.saturating_sub(spent) / 2;
        if allowed == 0 {
            return (0, None);
        }
        let open = self.walk.start(&self.groups, domains);
        let wanted = (self.patience * open as u64).div_ceil(MOVES_PER_DECISION);
        let mut decisions = 0;
        while !self.walk.is_solved()
            && decisions < wanted.min(allowed)
            && allowance.deadline.cause().is_none()
        {
            self.walk.advance(&self.groups, MOVES_PER_DECISION);
            decisions += 1;
        }
        if self.walk.is_solved() {
            self.patience = (self.patience * 2).min(MOST_PATIENCE);
        } else if decisions == wanted {
            self.patience = (self.patience / 2).max(LEAST_PATIENCE);
        }
        (decisions, self.walk.is_solved().then(|| self.walk.values()))
    }
}
