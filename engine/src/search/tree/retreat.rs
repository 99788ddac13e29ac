//! Going back up the tree: after a dead end, after a solution, to restart, or to give work away.
//!
//! A decision whose subtree is finished is *flipped*: its level is undone and its opposite asserted in the level
//! above. Once that subtree has given a solution the flip must last, so its level becomes the *floor*, which no
//! restart or backjump passes. That keeps enumeration exact with no blocking clauses.

use super::{Move, Stage, Tree};
use crate::heuristics::{Cursor, Level};
use crate::learn::Verdict;
use crate::propagation::Propagation;
use crate::search::restarts::Schedule;
use crate::settings::Strategy;
use crate::store::{Cause, Cube, Lit};

impl Tree {
    pub(super) fn recover(&mut self) -> Move {
        let depth = self.path.len();
        if depth <= self.floor || !self.is_learning() {
            self.flip(depth);
            return self.undone(depth);
        }
        match self.analysis.analyse(&mut self.propagation, self.floor) {
            Verdict::Exhausted(level) => self.flip(level),
            Verdict::Learned { level, distinct_levels } => {
                self.escalation.on_clause(depth - self.floor, distinct_levels);
                self.chooser.on_conflict(&self.analysis.involved, &mut self.propagation.store);
                self.undo_to(level.max(self.floor));
                let Propagation { clauses, store, .. } = &mut self.propagation;
                if clauses.learned_count() >= self.clause_limit && store.clash.is_none() {
                    clauses.reduce(store);
                    self.clause_limit = (self.clause_limit + self.clause_limit.div_ceil(16))
                        .min(self.policy.budgets.clauses * 16);
                }
                clauses.learn(&self.analysis.clause, distinct_levels, store);
            }
        }
        self.undone(depth)
    }

    fn undone(&self, depth: usize) -> Move {
        if depth > self.path.len() { Move::Undone(depth - self.path.len()) } else { Move::Busy }
    }

    /// Moves on from a level whose subtree is finished.
    fn flip(&mut self, level: usize) {
        if level <= self.bottom {
            self.undo_to(0);
            self.stage = Stage::Done;
            return;
        }
        let opposite = !self.path[level - 1].decision;
        self.undo_to(level - 1);
        self.floor = self.floor.min(level - 1);
        self.flips.push((level - 1, opposite));
        self.propagation.store.assert(opposite, Cause::Choice);
        self.at_hand = Some(opposite.var);
    }

    fn undo_to(&mut self, level: usize) {
        self.chooser.before_undo(&self.propagation.store, level);
        self.propagation.store.undo_to(level);
        self.cursor = self.path.get(level).map_or(self.cursor, |first_undone| first_undone.cursor);
        self.stats.undos += (self.path.len() - level) as u64;
        self.path.truncate(level);
        while self.flips.pop_if(|flip| flip.0 > level).is_some() {}
        if let Some(textbook) = &mut self.textbook {
            textbook.undo_to(level);
            self.completing = self.completing.filter(|&from| from <= level);
        }
        if level < self.store().log.base && self.is_learning() {
            self.stop_learning();
        }
        if let Some(bound) = self.bound {
            self.propagation.store.assert(bound, Cause::Fact);
        }
        self.stage = Stage::Propagate;
    }

    pub(super) fn restart(&mut self, toggles_learning: bool) -> Move {
        self.undo_to(self.floor);
        self.stats.restarts += 1;
        self.chooser.on_restart();
        if let Some(dives) = &mut self.dives {
            dives.on_restart(&self.policy, &self.propagation.store);
        }
        (self.cursor, self.at_hand) = (Cursor::default(), None);
        match (toggles_learning, self.is_learning()) {
            (true, false) => self.start_learning(),
            (true, true) => self.stop_learning(),
            _ => {}
        }
        Move::Restarted
    }

    /// Learns below the floor. The clauses take all that holds there for granted, so they go when it is undone.
    pub(super) fn start_learning(&mut self) {
        self.propagation.store.start_log();
        self.propagation.clauses.prepare(&self.policy.compiled.declared);
        self.chooser.start_learning(&self.policy.compiled);
        // Activity means something else under learning, so its ranking starts again.
        self.propagation.store.followers.touch_all();
        self.schedule = Schedule::new(self.policy.restarts[1], self.policy.first_restart);
        self.clause_limit = self.policy.budgets.clauses;
        self.stats.strategy = Strategy::Learning;
    }

    fn stop_learning(&mut self) {
        self.propagation.store.log.stop();
        self.propagation.clauses.forget_all_learned();
        self.propagation.store.changed.is_kept = self.policy.compiled.clauses.has_watches();
        self.chooser.stop_learning();
        self.propagation.store.followers.touch_all();
        self.schedule = Schedule::new(self.policy.restarts[0], self.policy.first_restart);
        self.cursor = Cursor::default();
    }

    pub(super) fn leave_solution(&mut self) -> Move {
        let depth = self.path.len();
        if let Some(objective) = self.policy.compiled.objective {
            let value = self.store().min(objective.var);
            self.bound = Some(if objective.is_maximised {
                objective.var.above(value)
            } else {
                objective.var.below(value)
            });
            self.chooser.on_improvement(&self.propagation.store);
            self.escalation.on_failure();
            if self.is_learning() {
                self.undo_to(0)
            } else {
                self.flip(depth)
            }
            return self.undone(depth);
        }
        self.forgo_dives();
        self.drop_helper_decisions();
        self.floor = self.path.len();
        self.flip(self.floor);
        self.escalation.on_solution();
        self.undone(depth)
    }

    /// Rewrites the path to this solution with decisions on distinguishing variables alone, so that flipping the
    /// last one leaves out just the solutions that look the same.
    fn drop_helper_decisions(&mut self) {
        let is_helper = |level: &Level| !self.policy.tells_apart[level.decision.var as usize];
        let Some(first) = self.path[self.floor..].iter().position(is_helper).map(|at| self.floor + at) else {
            return;
        };
        let store = &self.propagation.store;
        let changed = store.changed_above(first).filter(|&var| self.policy.tells_apart[var as usize]);
        let values: Vec<Lit> = changed.map(|var| store.plain(var).is(store.min(store.plain(var)))).collect();
        self.undo_to(first);
        for value in values {
            if !self.store().holds(value) {
                self.decide(value);
                let is_consistent = self.propagation.settle().is_ok();
                debug_assert!(is_consistent, "a solution's values are consistent");
            }
        }
    }

    /// Gives away the largest part of what is left to search.
    pub fn donate(&mut self) -> Option<Cube> {
        let decision = self.path.get(self.bottom)?.decision;
        if !self.policy.tells_apart[decision.var as usize] {
            return None;
        }
        let flips = self.flips.iter().take_while(|flip| flip.0 <= self.bottom).map(|flip| flip.1);
        let cube = flips
            .chain(self.path[..self.bottom].iter().map(|level| level.decision))
            .chain([!decision])
            .collect();
        self.bottom += 1;
        self.floor = self.floor.max(self.bottom);
        Some(cube)
    }
}
