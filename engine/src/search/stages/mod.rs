//! How a search changes its ways as its effort grows: restarts, turns of belief propagation, and the start of learning.

mod beliefs;
mod learning;

use beliefs::BeliefTurns;
use learning::LearningSwitch;

use super::policy::{Policy, Stage};
use super::restarts::RestartRule;
use crate::store::{Domains, Lit};

/// What must be done before the next decision.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Due {
    Restart,
    /// A restart, which goes on in the other stage.
    OtherStage,
}

pub(super) struct Schedule {
    stage: Stage,
    restarts: Box<dyn RestartRule>,
    /// Present if the policy has two stages.
    switch: Option<LearningSwitch>,
    /// Present until the first solution, if the search may follow beliefs.
    beliefs: Option<BeliefTurns>,
    is_restart_forced: bool,
}

impl Schedule {
    pub fn new(policy: &Policy) -> Self {
        let stage = policy.stages[0];
        // Optimising gains so much from the turns of a search that learns, that it gives the plain one only a moment.
        let is_optimising = policy.is_free && policy.compiled.objective.is_some();
        let last_plain_work = if is_optimising { 25 * policy.budgets.lone_work } else { u64::MAX };
        Schedule {
            stage,
            is_restart_forced: false,
            restarts: policy.restart_rule(stage),
            switch: (policy.stages.len() > 1).then(|| {
                LearningSwitch::new(
                    policy.budgets.plain_failures,
                    last_plain_work,
                    policy.compiled.clauses.given().count(),
                )
            }),
            beliefs: policy.follows_beliefs.then(|| BeliefTurns::new(&policy.budgets)),
        }
    }

    #[inline]
    pub fn learns(&self) -> bool {
        self.stage.learns
    }

    /// Goes on in the stage that learns, or in the one that does not.
    pub fn enter(&mut self, policy: &Policy, learns: bool) {
        self.stage =
            policy.stages.iter().copied().find(|stage| stage.learns == learns).unwrap_or(Stage::PLAIN);
        self.restarts = policy.restart_rule(self.stage);
    }

    /// Follows no beliefs from now on.
    #[inline]
    pub fn drop_beliefs(&mut self) {
        self.beliefs = None;
    }

    #[inline]
    pub fn on_failure(&mut self) {
        if !self.beliefs.as_mut().is_some_and(BeliefTurns::on_failure) {
            self.restarts.on_failure();
        }
        self.switch.iter_mut().for_each(LearningSwitch::on_failure);
    }

    pub fn force_restart(&mut self) {
        self.is_restart_forced = true;
    }

    /// Hears of a clause that involves `lbd` of `depth` levels.
    pub fn on_clause(&mut self, depth: usize, lbd: u32) {
        self.restarts.on_clause(lbd);
        self.switch.iter_mut().for_each(|switch| switch.on_clause(depth, lbd));
    }

    #[inline]
    pub fn on_solution(&mut self) {
        self.drop_beliefs();
        self.switch.iter_mut().for_each(LearningSwitch::on_solution);
    }

    /// A better solution of an objective counts as a failure, since the search is no nearer its end.
    pub fn on_improvement(&mut self) {
        self.switch.iter_mut().for_each(LearningSwitch::on_failure);
    }

    #[inline]
    pub fn on_undo(&mut self, level: usize) {
        self.beliefs.iter_mut().for_each(|beliefs| beliefs.on_undo(level));
    }

    /// Hears that the search is back at `level`, with these domains.
    pub fn on_restart(&mut self, policy: &Policy, level: usize, domains: &Domains) {
        self.beliefs.iter_mut().for_each(|beliefs| beliefs.on_restart(policy, level, domains));
    }

    #[inline]
    pub fn take_due(&mut self, work: u64) -> Option<Due> {
        if self.beliefs.as_mut().is_some_and(BeliefTurns::take_due) {
            Some(Due::Restart)
        } else if self.switch.as_mut().is_some_and(|switch| switch.take_change(self.stage.learns, work)) {
            Some(Due::OtherStage)
        } else {
            (self.restarts.take_due() | std::mem::take(&mut self.is_restart_forced)).then_some(Due::Restart)
        }
    }

    /// The next decision, during a turn of beliefs.
    #[inline]
    pub fn likeliest(&mut self, domains: &Domains) -> Option<Lit> {
        self.beliefs.as_mut()?.choose(domains)
    }
}
