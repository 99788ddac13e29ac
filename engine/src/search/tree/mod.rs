//! Backtracking over one cube, a step at a time: propagate, decide, and recover from dead ends.

mod descend;
mod retreat;

use std::sync::Arc;

use super::Policy;
use super::dives::Dives;
use super::escalation::Escalation;
use super::restarts::Schedule;
use crate::heuristics::{Chooser, Cursor, Level};
use crate::learn::Analysis;
use crate::observe::{Brancher, State};
use crate::propagation::Propagation;
use crate::settings::Strategy;
use crate::stats::Stats;
use crate::store::{Cause, Lit, Store};
use crate::textbook::Textbook;

/// What one step did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    /// Something that nobody needs to see.
    Busy,
    Propagated,
    Rejected(Lit),
    Decided(Lit),
    Failed,
    Undone(usize),
    Restarted,
    Solved,
    OutOfDecisions,
    Exhausted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Propagate,
    Choose,
    Recover,
    LeaveSolution,
    Done,
}

#[derive(Clone)]
pub(crate) struct Tree {
    policy: Arc<Policy>,
    propagation: Propagation,
    chooser: Chooser,
    analysis: Analysis,
    textbook: Option<Box<Textbook>>,
    stage: Stage,
    /// The decision of level `i + 1` is at position `i`.
    path: Vec<Level>,
    /// The opposites of flipped decisions, with the level at which each is asserted.
    flips: Vec<(usize, Lit)>,
    floor: usize,
    /// The other halves of the decisions up to this level have been given away.
    bottom: usize,
    cursor: Cursor,
    /// At a textbook level: the variable whose values are being gone through.
    at_hand: Option<u32>,
    /// At a textbook level: the level at which all was placed, from which helper variables are being completed.
    completing: Option<usize>,
    /// What a solution must meet to be better than the last.
    bound: Option<Lit>,
    schedule: Schedule,
    clause_limit: usize,
    escalation: Escalation,
    /// Present until the first solution, if the search may follow beliefs.
    dives: Option<Dives>,
    stats: Stats,
}

impl Tree {
    pub fn new(policy: Arc<Policy>) -> Self {
        let mut propagation = Propagation::new(policy.compiled.clone());
        Tree {
            chooser: Chooser::new(&policy.compiled, policy.orders(), &mut propagation.store.followers),
            propagation,
            analysis: Analysis::default(),
            textbook: policy
                .is_textbook()
                .then(|| Box::new(Textbook::new(&policy.compiled, policy.propagation, &policy.branching))),
            stage: Stage::Done,
            path: Vec::new(),
            flips: Vec::new(),
            floor: 0,
            bottom: 0,
            cursor: Cursor::default(),
            at_hand: None,
            completing: None,
            bound: None,
            schedule: Schedule::new(policy.restarts[0], policy.first_restart),
            clause_limit: 0,
            escalation: Escalation::default(),
            dives: None,
            stats: Stats::default(),
            policy,
        }
    }

    /// Forgets all of the last search, and starts on the cube of `assumptions` and `cube`.
    pub fn start(&mut self, assumptions: &[Lit], cube: &[Lit]) {
        if self.textbook.is_some() {
            self.propagation.clear()
        } else {
            self.propagation.reset()
        }
        self.chooser.reset(&self.policy.compiled);
        self.path.clear();
        self.flips.clear();
        self.flips.extend(cube.iter().map(|&lit| (0, lit)));
        assumptions.iter().chain(cube).for_each(|&lit| self.propagation.store.assert(lit, Cause::Fact));
        (self.stage, self.floor, self.bottom, self.cursor) = (Stage::Propagate, 0, 0, Cursor::default());
        (self.at_hand, self.completing, self.bound) = (None, None, None);
        self.escalation = Escalation::new(self.policy.budgets.plain_failures);
        self.dives = self.policy.dives.then(|| Dives::new(&self.policy));
        self.schedule = Schedule::new(self.policy.restarts[0], self.policy.first_restart);
        self.stats = Stats { strategy: Strategy::General, ..Stats::default() };
        if let Some(textbook) = &mut self.textbook {
            textbook.start(&mut self.propagation.store);
        }
        if self.policy.learning == Some(true) {
            self.start_learning();
        }
    }

    /// Follows no beliefs until the next start.
    #[inline]
    pub fn forgo_dives(&mut self) {
        self.dives = None;
    }

    /// A measure of the work done, which costs nothing to read.
    #[inline]
    pub fn work(&self) -> u64 {
        self.propagation.work + self.textbook.as_ref().map_or(0, |textbook| textbook.scratch.work)
    }

    pub fn store(&self) -> &Store {
        &self.propagation.store
    }

    pub fn state(&self) -> State<'_> {
        let textbook = self.textbook.as_deref().filter(|_| self.completing.is_none());
        State {
            domains: self.store(),
            variables: &self.policy.compiled.variables,
            path: &self.path,
            textbook,
        }
    }

    pub fn stats(&self) -> Stats {
        let on_scratch = self.textbook.as_ref().map_or(0, |textbook| textbook.scratch.runs);
        Stats { propagations: self.propagation.runs + on_scratch, ..self.stats }
    }

    /// Takes one step, but makes no more than `most_decisions` in all.
    #[inline]
    pub fn step(&mut self, most_decisions: u64, brancher: Option<&mut (dyn Brancher + '_)>) -> Move {
        match self.stage {
            Stage::Propagate => self.propagate(),
            Stage::Choose => self.choose(most_decisions, brancher),
            Stage::Recover => self.recover(),
            Stage::LeaveSolution => self.leave_solution(),
            Stage::Done => Move::Exhausted,
        }
    }

    fn is_placing(&self) -> bool {
        self.textbook.is_some() && self.completing.is_none()
    }

    fn is_learning(&self) -> bool {
        self.store().log.base != usize::MAX
    }

    fn propagate(&mut self) -> Move {
        let result = if self.is_placing() {
            self.store().check().map(|()| true)
        } else {
            self.propagation.propagate()
        };
        if result.as_ref().is_ok_and(|&is_finished| !is_finished) {
            return Move::Busy;
        }
        self.chooser.on_propagation(&mut self.propagation.store);
        let Some(clash) = self.store().clash else {
            self.stage = Stage::Choose;
            return Move::Propagated;
        };
        self.chooser.on_failure(&self.policy.compiled, clash.cause, &mut self.propagation.store);
        match self.dives.as_mut().filter(|dives| dives.is_on) {
            Some(dives) => dives.on_failure(),
            None => self.schedule.on_failure(),
        }
        self.stats.failures += 1;
        self.escalation.on_failure();
        self.stage = Stage::Recover;
        Move::Failed
    }
}
