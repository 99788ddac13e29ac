//! The short ways to ask for solutions. Each starts afresh.

use std::ops::ControlFlow;

use super::query::Search;
use super::state::Solver;
use super::stopped::Stopped;
use crate::limits::{Deadline, Limits};
use crate::search::{Account, Guides, State, Step};
use crate::solution::Solution;

impl Solver {
    /// A solution, if there is one.
    pub fn solve(&mut self) -> Option<Solution> {
        self.solutions().next()
    }

    /// Each solution, found only when it is asked for. If the model has an objective, each is better than the last.
    pub fn solutions(&mut self) -> impl Iterator<Item = Solution> + '_ {
        self.unlimited().solutions().map_while(Result::ok)
    }

    /// As [`solutions`](Self::solutions), in an iterator that owns the solver, to be stored or sent.
    ///
    /// ```
    /// # use quandary_engine::*;
    /// let mut model = Model::new();
    /// model.vars(2, 1..=3);
    /// let mut solutions = model.solver()?.into_solutions();
    /// solutions.next();
    /// assert_eq!(std::thread::spawn(move || solutions.count()).join().unwrap(), 8);
    /// # Ok::<(), ModelError>(())
    /// ```
    pub fn into_solutions(mut self) -> IntoSolutions {
        let driver = self.fresh_driver();
        driver.start(true, (0, 1));
        driver.may_share = false;
        IntoSolutions(self)
    }

    /// How many solutions [`solutions`](Self::solutions) would give.
    pub fn count(&mut self) -> u64 {
        self.unlimited().count().unwrap_or_else(|stopped| stopped.found())
    }

    /// A solution with the best value of the model's objective, or any solution if it has no objective.
    pub fn best(&mut self) -> Option<Solution> {
        self.unlimited().best().unwrap_or(None)
    }

    /// Sets up a search with more options: limits, threads, shards, a brancher or an observer.
    pub fn search(&mut self) -> Search<'_> {
        let limits = self.limits.clone();
        Search::new(self.fresh_driver(), limits)
    }

    fn unlimited(&mut self) -> Search<'_> {
        Search::new(self.fresh_driver(), Limits::default())
    }

    /// Takes one step of a search for all solutions, or returns `None` at its end. The first call, and the first
    /// after any other search, assumption or edit, starts the search. It does not use the lane kernel.
    ///
    /// ```
    /// # use quandary_engine::*;
    /// let mut model = Model::new();
    /// let coin = model.bool();
    /// let mut solver = model.solver()?;
    /// while solver.step() != Some(Step::Solved) {}
    /// assert_eq!(solver.state().unwrap().value(coin), Some(0));
    /// # Ok::<(), ModelError>(())
    /// ```
    pub fn step(&mut self) -> Option<Step> {
        self.step_with(None)
    }

    /// Takes a [`step`](Self::step), and says why it removed each value and what it learned. Without the feature
    /// `textbook`, the account is empty.
    ///
    /// ```
    /// # use quandary_engine::*;
    /// let mut model = Model::new();
    /// let (x, y) = (model.var(1..=3), model.var(1..=3));
    /// model.post(x.less_than(y));
    /// let (_, account) = model.solver()?.accounted_step().unwrap();
    /// assert_eq!((account.culprit(x, 3), account.culprit(x, 2)), (Some(Culprit::Constraint(0)), None));
    /// # Ok::<(), ModelError>(())
    /// ```
    pub fn accounted_step(&mut self) -> Option<(Step, Account)> {
        self.start_stepping();
        let mut account = Account::new(self.driver.policy.compiled.clone());
        Some((self.step_with(Some(&mut account))?, account))
    }

    fn start_stepping(&mut self) {
        if !self.is_stepping {
            self.fresh_driver().start(false, (0, 1));
            (self.is_stepping, self.driver.most_decisions) = (true, u64::MAX);
        }
    }

    fn step_with(&mut self, account: Option<&mut Account>) -> Option<Step> {
        self.start_stepping();
        let mut taken = None;
        let mut stop_at_once = |step, _: &State| {
            taken = Some(step);
            ControlFlow::Break(())
        };
        let mut guides = Guides { observer: Some(&mut stop_at_once), account, ..Guides::default() };
        let _stopped_or_over =
            self.driver.search(u64::MAX, None, &mut guides, &Deadline::start(&Limits::default()));
        self.latest = None;
        taken
    }

    /// The state after the latest [`step`](Self::step), if that search is under way.
    pub fn state(&self) -> Option<State<'_>> {
        self.driver.state().filter(|_| self.is_stepping)
    }
}

/// The iterator of [`Solver::into_solutions`].
#[derive(Debug)]
pub struct IntoSolutions(Solver);

impl IntoSolutions {
    /// The next solution, if it is found within these limits. After [`Stopped`] the search can go on where it was.
    ///
    /// # Errors
    /// If a limit was hit first.
    pub fn next_within(&mut self, limits: &Limits) -> Result<Option<Solution>, Stopped> {
        let (driver, mut found) = (&mut self.0.driver, Vec::new());
        driver.most_decisions =
            limits.decisions.map_or(u64::MAX, |more| more.saturating_add(driver.stats().decisions));
        match driver.search(
            driver.found + 1,
            Some(&mut found),
            &mut Guides::default(),
            &Deadline::start(limits),
        ) {
            Ok(()) => Ok(found.pop()),
            Err(cause) => Err(Stopped::new(cause, driver.found)),
        }
    }

    /// The solver, for its [`stats`](Solver::stats) or for other questions.
    pub fn into_solver(self) -> Solver {
        self.0
    }
}

impl Iterator for IntoSolutions {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        self.next_within(&Limits::default()).unwrap_or(None)
    }
}

impl std::iter::FusedIterator for IntoSolutions {}
