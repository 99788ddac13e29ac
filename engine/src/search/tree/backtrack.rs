//! Going back up the tree: after a conflict, after a solution, and to restart.

use super::{Move, Next, Tree};
use crate::search::learning::Verdict;
use crate::search::path::{Cursor, Level};
use crate::search::stages::Due;
use crate::stats::Strategy;
use crate::store::{Cause, Lit};

impl Tree {
    pub(super) fn resolve_conflict(&mut self) -> Move {
        let (depth, lowest) = (self.path.depth(), self.path.backtrack_level);
        let unlearnable =
            self.assumptions.as_ref().map_or(lowest, |assumptions| assumptions.last_shared_level());
        let is_assumption = self.store().failure.is_some_and(|failure| failure.cause == Cause::Decision);
        let verdict = match self.schedule.learns() && depth > unlearnable && !is_assumption {
            true => self.learning.analyse(&mut self.space, unlearnable),
            false if self.policy.textbook.is_some() => Verdict::Exhausted(
                self.decider.textbook_mut().map_or(depth, |own| own.culprit(&self.space.store)),
            ),
            false => Verdict::Exhausted(depth),
        };
        match verdict {
            // The conflict stays in the store, for its core to be read.
            Verdict::Exhausted(_) if self.assumptions.is_some() => self.next = Next::Stop,
            Verdict::Exhausted(level) => {
                self.learning.forget_clause();
                self.flip(level);
            }
            Verdict::Learned { level, lbd } => {
                self.schedule.on_clause(depth - lowest, lbd);
                self.heuristics.on_conflict(
                    self.learning.involved(),
                    &self.policy.compiled,
                    &mut self.space.store,
                );
                self.undo_to(level.max(lowest), None);
                self.learning.add_clause(&mut self.space, lbd);
                self.mail.iter_mut().for_each(|mail| mail.send(self.learning.clause()));
            }
        }
        self.undone(depth)
    }

    fn undone(&self, depth: usize) -> Move {
        if depth > self.path.depth() { Move::Undone(depth - self.path.depth()) } else { Move::Busy }
    }

    /// Moves on from a level whose subtree is finished.
    fn flip(&mut self, level: usize) {
        let Some(opposite) = self.path.other_half(level) else {
            self.undo_to(0, None);
            self.next = Next::Stop;
            return;
        };
        self.undo_to(level - 1, Some(opposite.var));
        self.path.record_flip(opposite);
        self.space.store.assert(opposite, Cause::Decision);
    }

    pub(super) fn undo_to(&mut self, level: usize, flipped: Option<u32>) {
        self.heuristics.before_undo(&self.space.store, level);
        self.space.store.undo_to(level);
        self.stats.undos += self.path.depth().saturating_sub(level.max(self.assumed_levels())) as u64;
        self.path.undo_to(level);
        self.decider.on_undo(level, flipped, &mut self.space.store);
        self.schedule.on_undo(level);
        self.warm_start.on_undo();
        if self.schedule.learns() && level < self.store().log.base {
            self.stop_learning();
        }
        self.bound.impose(&mut self.space.store);
        self.next = Next::Propagate;
    }

    pub(super) fn restart(&mut self, due: Due) -> Move {
        let level = self.path.backtrack_level.max(self.assumed_levels());
        self.undo_to(level, None);
        self.stats.restarts += 1;
        self.heuristics.on_restart();
        self.schedule.on_restart(&self.policy, level, &self.space.store);
        self.path.cursor = Cursor::default();
        match due {
            Due::OtherStage if self.schedule.learns() => self.stop_learning(),
            Due::OtherStage => self.start_learning(),
            Due::Restart => {}
        }
        if self.schedule.learns() && self.mail.as_ref().is_some_and(|mail| !mail.incoming.is_empty()) {
            self.retreat_to(0);
            self.mail.iter_mut().for_each(|mail| mail.receive(&mut self.space));
        }
        Move::Restarted
    }

    /// Learns below the present level. The clauses take all that holds here for granted, so they go when it is undone.
    pub(super) fn start_learning(&mut self) {
        self.learning.start(&mut self.space, self.policy.budgets.clauses);
        self.heuristics.start_learning(&self.policy.compiled, &mut self.space.store);
        self.schedule.enter(&self.policy, true);
        self.stats.strategy = Strategy::Learning;
    }

    pub(super) fn stop_learning(&mut self) {
        self.learning.stop(&mut self.space);
        self.heuristics.stop_learning(&mut self.space.store);
        self.schedule.enter(&self.policy, false);
        self.path.cursor = Cursor::default();
    }

    pub(super) fn leave_solution(&mut self) -> Move {
        let depth = self.path.depth();
        self.warm_start.end();
        if let Some(objective) = self.policy.compiled.objective {
            let (store, bisects) = (&self.space.store, self.dispatches());
            let probes = self.bound.on_solution(objective, objective.least_cost(store), bisects)
                && self.policy.is_free;
            self.heuristics
                .on_improvement((0..store.forms.len() as u32).map(|var| store.value(store.plain(var))));
            self.schedule.on_improvement();
            if self.schedule.learns() || probes {
                self.undo_to(self.path.backtrack_level, None)
            } else {
                self.flip(depth)
            }
        } else {
            self.schedule.on_solution();
            self.drop_helper_decisions();
            self.path.backtrack_level = self.path.depth();
            self.flip(self.path.depth());
        }
        self.undone(depth)
    }

    /// Rewrites the path to this solution with decisions on distinguishing variables alone, so that flipping the
    /// last one leaves out just the solutions that look the same.
    fn drop_helper_decisions(&mut self) {
        let (tells_apart, lowest) = (&self.policy.orders.tells_apart, self.path.backtrack_level);
        let is_helper = |level: &Level| !tells_apart[level.decision.var as usize];
        let Some(first) = self.path.levels[lowest..].iter().position(is_helper).map(|at| lowest + at) else {
            return;
        };
        let store = &self.space.store;
        let changed = store.changed_above(first).filter(|&var| tells_apart[var as usize]);
        let values: Vec<Lit> = changed.map(|var| store.plain(var).is(store.min(store.plain(var)))).collect();
        self.undo_to(first, None);
        for value in values {
            if !self.store().holds(value) {
                self.decide(value);
                let is_consistent = self.space.settle().is_ok();
                debug_assert!(is_consistent, "a solution's values are consistent");
            }
        }
    }
}
