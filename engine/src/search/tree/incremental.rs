//! A tree that goes from one question to the next, and keeps its clauses, activities and phases.

use std::sync::Arc;

use super::{Move, Next, Pause, Tree};
use crate::search::assumptions::Assumptions;
use crate::search::path::Cursor;
use crate::search::policy::Policy;
use crate::search::stages::Schedule;
use crate::stats::{Stats, Strategy};
use crate::store::{Cause, Lit};

impl Tree {
    /// A tree with no assumptions yet. Its policy must learn from the start.
    pub fn incremental(policy: Arc<Policy>) -> Self {
        let mut tree = Tree { assumptions: Some(Assumptions::default()), ..Tree::new(policy) };
        tree.start(&[], &[]);
        tree
    }

    pub fn policy(&self) -> &Arc<Policy> {
        &self.policy
    }

    pub fn clear_stats(&mut self) {
        (self.stats, self.space.runs) = (Stats { strategy: Strategy::Learning, ..Stats::default() }, 0);
    }

    /// Turns to the question of whether there is a solution in which these literals hold.
    pub fn ask(&mut self, lits: &[Lit]) {
        self.change_assumptions(|assumptions| assumptions.replace(lits));
    }

    /// Turns to the same question with one more assumption.
    pub fn push_assumption(&mut self, lit: Lit) {
        self.change_assumptions(|assumptions| {
            assumptions.push(lit);
            assumptions.levels() - 1
        });
    }

    /// Turns back to the question before the last [`push_assumption`](Self::push_assumption).
    pub fn pop_assumption(&mut self) {
        self.change_assumptions(|assumptions| {
            assumptions.pop();
            assumptions.levels()
        });
    }

    /// `change` says how many levels of assumptions it has left as they were.
    fn change_assumptions(&mut self, change: impl FnOnce(&mut Assumptions) -> usize) {
        let kept = self.assumptions.as_mut().map_or(0, change);
        self.retreat_to(kept);
        self.heuristics.on_question();
        (self.schedule, self.path.cursor) = (Schedule::new(&self.policy), Cursor::default());
    }

    /// Undoes all above a level, and any level that is not at its fixpoint. The root's work and conflict stay.
    pub(super) fn retreat_to(&mut self, level: usize) {
        let is_settled = matches!(self.next, Next::Branch | Next::LeaveSolution);
        let level = level.min(self.path.depth().saturating_sub(usize::from(!is_settled)));
        if level < self.path.depth() {
            self.undo_to(level, None);
        }
        self.next = Next::Propagate;
    }

    #[inline]
    pub(super) fn assumed_levels(&self) -> usize {
        self.assumptions.as_ref().map_or(0, Assumptions::levels)
    }

    /// Asserts the next level of assumptions, or reports that the last is in place.
    #[inline]
    pub(super) fn assume(&mut self) -> Option<Move> {
        let assumptions = self.assumptions.as_mut()?;
        if self.path.depth() >= assumptions.levels() {
            return assumptions.take_news().then_some(Move::Paused(Pause::Assumed));
        }
        self.path.push(Lit::TRUE);
        self.space.store.push_level();
        assumptions.assert(&mut self.space.store);
        self.next = Next::Propagate;
        Some(Move::Busy)
    }

    /// After [`Pause::Exhausted`], assumptions that cannot hold together.
    pub fn core(&mut self) -> Vec<Lit> {
        let Some(assumptions) = self.assumptions.as_ref().filter(|_| self.path.depth() > 0) else {
            return Vec::new();
        };
        self.learning.assumptions_behind(&mut self.space).into_iter().map(|at| assumptions.get(at)).collect()
    }

    /// Requires one of these literals from now on.
    pub fn add_clause(&mut self, lits: impl Iterator<Item = Lit>) {
        self.retreat_to(0);
        self.space.clauses.add(lits, 0, &mut self.space.store);
    }

    /// Takes over what a tree has learned, as far as `map` gives the same variables in this one's model.
    pub fn inherit(&mut self, mut old: Tree, map: impl Fn(u32) -> Option<u32>) {
        old.retreat_to(0);
        let rename = |lit: &Lit| Some(Lit { var: map(lit.var)?, ..*lit });
        let mut facts = Vec::from_iter(old.store().failure.map(|_| Lit::FALSE));
        (0..old.store().forms.len() as u32).for_each(|var| old.space.describe(var, &mut facts));
        facts.iter().filter_map(rename).for_each(|fact| self.space.store.assert(fact, Cause::Fact));
        for (lits, lbd) in old.space.clauses.learned() {
            if let Some(lits) = lits.iter().map(rename).collect::<Option<Vec<Lit>>>() {
                self.space.clauses.add(lits.into_iter(), lbd, &mut self.space.store);
            }
        }
        self.heuristics.inherit(&old.heuristics, map);
    }
}
