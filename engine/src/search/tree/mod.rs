//! The search loop: propagate, branch, analyse a conflict, backtrack, report. All else is a part that it is handed.
//!
//! It goes a step at a time, so a search is a lazy iterator, can be watched and paused, and cannot overflow the stack.

mod accounting;
mod backtrack;
mod incremental;
mod sharing;

use std::sync::Arc;

use self::sharing::Mail;
use super::assumptions::Assumptions;
use super::branching::Heuristics;
use super::decider::{Choice, Decider, Guessing, Placing};
use super::dispatch::Dispatch;
use super::learning::Learning;
use super::objective::Bound;
use super::observe::{Brancher, Guides, State, Step};
use super::path::Path;
use super::policy::Policy;
use super::stages::Schedule;
use super::textbook::{IS_BUILT, Textbook};
use super::warm_start::WarmStart;
use crate::compile::{Space, WORK_AT_A_TIME};
use crate::limits::StopCause;
use crate::stats::{Stats, Strategy};
use crate::store::{Cause, Cube, Lit, Store};

/// The most steps between two looks at the limits.
const STEPS_AT_A_TIME: u32 = 128;

/// What one step did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Move {
    /// Something that nobody needs to see.
    Busy,
    Propagated,
    Rejected(Lit),
    Decided(Lit),
    Failed,
    Undone(usize),
    Restarted,
    Paused(Pause),
    OutOfDecisions,
}

/// Why a run returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pause {
    /// It is time to look at the limits.
    Yield,
    /// The assumptions have been propagated, and nothing else is assumed.
    Assumed,
    Solved,
    Exhausted,
}

/// What the next step does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Next {
    Propagate,
    Branch,
    ResolveConflict,
    LeaveSolution,
    Stop,
}

/// How far a search may go before it yields.
pub(crate) struct Slice {
    steps: u32,
    work: u64,
    most_decisions: u64,
}

pub(crate) struct Tree {
    policy: Arc<Policy>,
    space: Space,
    path: Path,
    next: Next,
    stats: Stats,

    decider: Box<dyn Decider>,
    heuristics: Heuristics,
    schedule: Schedule,
    learning: Learning,
    bound: Bound,
    warm_start: WarmStart,
    dispatch: Dispatch,
    #[cfg(feature = "optimisation")]
    relaxation: super::relaxation::Relaxation,
    /// Present if it shares short clauses with other trees.
    mail: Option<Mail>,
    /// While a step is being accounted for, where its changes start in the log.
    logged_from: usize,
    /// Present in an incremental search.
    assumptions: Option<Assumptions>,
}

impl Tree {
    pub fn new(policy: Arc<Policy>) -> Self {
        let (compiled, orders) = (&policy.compiled, &policy.orders);
        let mut space = Space::new(compiled.clone());
        Tree {
            decider: match &policy.textbook {
                Some(method) => Box::new(Placing::new(Textbook::new(compiled, method, &orders.branching))),
                None => Box::new(Guessing),
            },
            heuristics: Heuristics::new(compiled, orders, &mut space.store.notices),
            schedule: Schedule::new(&policy),
            learning: Learning::default(),
            bound: Bound::default(),
            warm_start: WarmStart::default(),
            dispatch: Dispatch::default(),
            #[cfg(feature = "optimisation")]
            relaxation: Default::default(),
            mail: None,
            logged_from: 0,
            assumptions: None,
            space,
            path: Path::default(),
            next: Next::Stop,
            stats: Stats::default(),
            policy,
        }
    }

    /// Forgets all of the last search, and starts on the part of the space where `facts` and `cube` hold.
    pub fn start(&mut self, facts: &[Lit], cube: &[Lit]) {
        self.decider.start(&mut self.space, &mut facts.iter().chain(cube).copied());
        self.heuristics.reset(&self.policy.compiled);
        self.path.start(cube);
        #[cfg(feature = "optimisation")]
        std::mem::take(&mut self.relaxation);
        self.dispatch = Dispatch::default();
        (self.schedule, self.bound, self.warm_start) =
            (Schedule::new(&self.policy), Bound::default(), WarmStart::default());
        (self.next, self.stats) =
            (Next::Propagate, Stats { strategy: Strategy::General, ..Stats::default() });
        if self.schedule.learns() {
            self.start_learning();
        }
    }

    /// Follows no beliefs until the next start.
    pub fn drop_beliefs(&mut self) {
        self.schedule.drop_beliefs();
    }

    pub fn store(&self) -> &Store {
        &self.space.store
    }

    pub fn state(&self) -> State<'_> {
        let textbook = self.decider.textbook().filter(|textbook| textbook.is_placing());
        State {
            domains: self.store(),
            variables: &self.policy.compiled.variables,
            path: &self.path.levels,
            textbook,
        }
    }

    pub fn stats(&self) -> Stats {
        let (checks, revisions, runs) =
            self.decider.textbook().map_or((0, 0, 0), |own| (own.checks, own.revisions, own.scratch.runs));
        Stats { checks, revisions, propagations: self.space.runs + runs, ..self.stats }
    }

    /// Gives away the largest part of what is left to search.
    pub fn split(&mut self) -> Option<Cube> {
        self.path.split(|decision| self.policy.orders.tells_apart[decision.var as usize])
    }

    /// A moment's search, which ends early once this many decisions have been made in all.
    pub fn slice(&self, most_decisions: u64) -> Slice {
        Slice { steps: STEPS_AT_A_TIME, work: self.space.work + WORK_AT_A_TIME, most_decisions }
    }

    /// Like [`slice`](Self::slice), for a search that is given only a few failures.
    pub fn short_slice(&self, most_decisions: u64) -> Slice {
        Slice { steps: STEPS_AT_A_TIME / 8, ..self.slice(most_decisions) }
    }

    /// Gives a search that has just been started other random choices than the last.
    pub fn reseed(&mut self, seed: u64) {
        self.heuristics.reseed(seed);
    }

    /// Searches until there is something to report, or the slice is spent.
    #[inline]
    pub fn run(&mut self, slice: &mut Slice, guides: &mut Guides) -> Result<Pause, StopCause> {
        while slice.steps > 0 && self.space.work < slice.work {
            slice.steps -= 1;
            if IS_BUILT && guides.account.is_some() {
                self.open_account();
            }
            let step = self.step(slice.most_decisions, guides.brancher.as_deref_mut());
            if IS_BUILT && let Some(account) = &mut guides.account {
                self.close_account(step, account);
            }
            if let Some(observer) = &mut guides.observer
                && let Some(step) = self.publish(step)
                && observer.observe(step, &self.state()).is_break()
            {
                return Err(StopCause::Cancelled);
            }
            match step {
                Move::Paused(pause) => return Ok(pause),
                Move::OutOfDecisions => return Err(StopCause::Decisions),
                _ => {}
            }
        }
        Ok(Pause::Yield)
    }

    #[inline]
    fn step(&mut self, most_decisions: u64, brancher: Option<&mut (dyn Brancher + '_)>) -> Move {
        match self.next {
            Next::Propagate => self.propagate(),
            Next::Branch => self.assume().unwrap_or_else(|| self.branch(most_decisions, brancher)),
            Next::ResolveConflict => self.resolve_conflict(),
            Next::LeaveSolution => self.leave_solution(),
            Next::Stop => Move::Paused(Pause::Exhausted),
        }
    }

    fn propagate(&mut self) -> Move {
        if let Ok(false) = self.space.propagate() {
            return Move::Busy;
        }
        self.heuristics.on_propagation(&mut self.space.store);
        let Some(failure) = self.store().failure else {
            if let (0, Some(objective)) = (self.path.depth(), self.policy.compiled.objective) {
                self.bound.least = Some(objective.least_cost(&self.space.store));
            }
            self.next = Next::Branch;
            return Move::Propagated;
        };
        self.heuristics.on_failure(&self.policy.compiled, failure.cause, &mut self.space.store);
        self.schedule.on_failure();
        self.warm_start.on_failure();
        self.dispatch.on_failure();
        if self.bound.on_failure() && self.policy.is_free {
            self.schedule.force_restart();
        }
        self.stats.failures += 1;
        self.next = Next::ResolveConflict;
        Move::Failed
    }

    fn branch(&mut self, most_decisions: u64, brancher: Option<&mut (dyn Brancher + '_)>) -> Move {
        if let Some(due) = self.schedule.take_due(self.space.work) {
            return self.restart(due);
        }
        #[cfg(feature = "optimisation")]
        if self.path.depth() == 0 && self.schedule.learns() && self.relax() {
            return Move::Paused(Pause::Yield);
        }
        let asked = brancher.and_then(|brancher| brancher.decide(&self.state()));
        let proposal = asked
            .map(|literal| self.policy.compiled.variables.expect_lit(literal))
            .or_else(|| self.propose());
        let choice = self.decider.choose(proposal, &mut self.heuristics, &mut self.space, &mut self.path);
        let step;
        (self.next, step) = match choice {
            Choice::Decide(_) if self.stats.decisions >= most_decisions => {
                (Next::Branch, Move::OutOfDecisions)
            }
            Choice::Decide(decision) => {
                self.decide(decision);
                (Next::Propagate, Move::Decided(decision))
            }
            Choice::Rejected(value) => (Next::Propagate, Move::Rejected(value)),
            Choice::Continue => (Next::Propagate, Move::Busy),
            Choice::Solved => (Next::LeaveSolution, Move::Paused(Pause::Solved)),
        };
        step
    }

    /// Works on the linear relaxation if that is due, and says whether it was.
    #[cfg(feature = "optimisation")]
    fn relax(&mut self) -> bool {
        let (work, first) = (self.work(), self.policy.budgets.unrelaxed_work);
        let model = self.policy.relaxed.as_ref().map(crate::Program::model);
        let Some(model) = model.filter(|model| self.relaxation.is_due(model, work, first)) else {
            return false;
        };
        self.relaxation.advance(model, &mut self.space, work);
        self.next = if self.relaxation.is_due(model, work, first) { Next::Branch } else { Next::Propagate };
        true
    }

    #[inline]
    fn dispatches(&self) -> bool {
        self.policy.dispatches && self.dispatch.is_on(&self.policy.compiled.starts)
    }

    /// A decision that comes before those of the heuristics.
    #[inline]
    fn propose(&mut self) -> Option<Lit> {
        let (compiled, store) = (&self.policy.compiled, &self.space.store);
        let probed = compiled
            .objective
            .filter(|_| self.policy.is_free && self.path.depth() == self.path.backtrack_level);
        let probe = probed.and_then(|objective| self.bound.probe(objective, store));
        let dispatches = self.dispatches();
        let suggestion = probe.or_else(|| self.warm_start.choose(&compiled.warm_start, store));
        suggestion.or_else(|| dispatches.then(|| self.dispatch.choose(&compiled.starts, store))?).or_else(
            || {
                let likeliest = self.schedule.likeliest(store)?;
                self.space.work += self.policy.orders.branching.len() as u64;
                Some(likeliest)
            },
        )
    }

    #[inline]
    fn decide(&mut self, decision: Lit) {
        self.stats.decisions += 1;
        self.path.push(decision);
        self.space.store.push_level();
        self.space.store.assert(decision, Cause::Decision);
        self.decider.on_decision(decision, &mut self.space.store);
    }

    /// What an observer sees of a step.
    fn publish(&self, step: Move) -> Option<Step> {
        let variables = &self.policy.compiled.variables;
        Some(match step {
            Move::Propagated => Step::Propagated,
            Move::Rejected(lit) => Step::Rejected(variables.literal(lit)),
            Move::Decided(lit) => Step::Decided(variables.literal(lit)),
            Move::Failed => Step::Failed,
            Move::Undone(decisions) => Step::Undone(decisions),
            Move::Restarted => Step::Restarted,
            Move::Paused(Pause::Solved) => Step::Solved,
            Move::Busy | Move::OutOfDecisions | Move::Paused(_) => return None,
        })
    }
}
