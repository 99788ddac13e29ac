//! A search with options, whose answers say whether it hit a limit.

use std::ops::ControlFlow;

use super::stopped::Stopped;
use crate::limits::{Deadline, Limits, StopCause};
use crate::search::{Brancher, Driver, Guides, Observer, Progress, Visit, explore, race};
use crate::solution::Solution;
use crate::stats::Stats;

/// A count that may reach this many is taken to be of all solutions.
const MANY_SOLUTIONS: u64 = 10_000;

/// A search that is being set up. Each way to run it gives [`Stopped`] in place of an answer that it did not reach.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let seats = model.vars(7, 1..=7);
/// model.post(all_different(&seats));
/// let mut solver = model.solver()?;
/// let halves = [solver.search().shard(0, 2).count()?, solver.search().shard(1, 2).threads(4).count()?];
/// assert_eq!(halves[0] + halves[1], 5040);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "a search does nothing until it is asked for solutions"]
pub struct Search<'a> {
    pub(super) driver: &'a mut Driver,
    pub(super) guides: Guides<'a>,
    limits: Limits,
    threads: usize,
    shard: (usize, usize),
}

impl<'a> Search<'a> {
    pub(super) fn new(driver: &'a mut Driver, limits: Limits) -> Self {
        Search { driver, guides: Guides::default(), limits, threads: 1, shard: (0, 1) }
    }

    /// Sets when the search gives up.
    pub fn limits(self, limits: &Limits) -> Self {
        Search { limits: limits.clone(), ..self }
    }

    /// Lets the search use up to this many threads, the caller's included. To count or list, they split the work.
    /// For one solution or the best, they search in different ways and share what they find, so which solution
    /// comes may differ from run to run.
    ///
    /// [`solutions`](Self::solutions) stays on one thread, and so does a search with a limit on decisions, a
    /// brancher or an observer.
    pub fn threads(self, threads: usize) -> Self {
        Search { threads, ..self }
    }

    /// Searches only part `index`, counting from 0, of `parts`. The parts are disjoint and complete, and they depend
    /// only on the model, the assumptions and the propagation level. With an objective, part 0 is everything.
    ///
    /// # Panics
    /// If `index` is not below `parts`.
    pub fn shard(self, index: usize, parts: usize) -> Self {
        assert!(index < parts, "shard {index} of {parts}: shards count from 0");
        Search { shard: (index, parts), ..self }
    }

    /// Lets `brancher` make the guesses. The lane kernel makes its own, so it is not used, even if it was forced.
    pub fn brancher(mut self, brancher: &'a mut dyn Brancher) -> Self {
        self.guides.brancher = Some(brancher);
        self
    }

    /// Shows each step to `observer`. The lane kernel has no steps to show, so it is not used, even if it was forced.
    pub fn observer(mut self, observer: &'a mut dyn Observer) -> Self {
        self.guides.observer = Some(observer);
        self
    }

    /// With an objective, calls `report` on this thread whenever the best solution or the bound moves.
    pub fn on_progress(mut self, report: &'a mut dyn FnMut(Progress)) -> Self {
        self.guides.on_progress = Some(report);
        self
    }

    /// Each solution in turn. A limit ends the iterator with an error.
    pub fn solutions(mut self) -> Solutions<'a> {
        let deadline = self.start(false);
        Solutions { driver: self.driver, guides: self.guides, deadline, found: Vec::new(), end: None }
    }

    /// A solution, or `None` if there is none.
    ///
    /// # Errors
    /// If a limit was hit first. So it is for each of the following methods.
    pub fn solve(self) -> Result<Option<Solution>, Stopped> {
        self.last_of(1)
    }

    /// A solution with the best value of the objective, or any solution if there is no objective.
    pub fn best(self) -> Result<Option<Solution>, Stopped> {
        let wanted = if self.driver.policy.compiled.objective.is_some() { u64::MAX } else { 1 };
        self.last_of(wanted)
    }

    /// The number of solutions.
    pub fn count(self) -> Result<u64, Stopped> {
        self.count_up_to(u64::MAX)
    }

    /// The number of solutions, or `limit` if there are that many.
    pub fn count_up_to(self, limit: u64) -> Result<u64, Stopped> {
        self.explore(limit, limit >= MANY_SOLUTIONS, None)
    }

    /// Calls `visit` with each solution, one at a time, until it breaks. Returns how many it saw. On several threads they
    /// come in any order.
    pub fn for_each(self, mut visit: impl FnMut(Solution) -> ControlFlow<()> + Send) -> Result<u64, Stopped> {
        self.explore(u64::MAX, false, Some(&mut visit))
    }

    /// Like [`for_each`](Self::for_each), where all solutions are wanted. The first may come later, and the last
    /// sooner. They come in any order, unless the model has a search of its own and there is one thread.
    pub fn for_all(self, mut visit: impl FnMut(Solution) -> ControlFlow<()> + Send) -> Result<u64, Stopped> {
        self.explore(u64::MAX, true, Some(&mut visit))
    }

    fn usable_threads(&self) -> usize {
        if self.guides.is_stepwise() || self.limits.decisions.is_some() { 1 } else { self.threads }
    }

    fn last_of(self, wanted: u64) -> Result<Option<Solution>, Stopped> {
        let mut best = None;
        let result = self.in_order(wanted, &mut |solution| {
            best = Some(solution);
            ControlFlow::Continue(())
        });
        match result {
            Ok(_) => Ok(best),
            Err(stopped) => Err(Stopped { best, ..stopped }),
        }
    }

    /// Visits the first solution, or each better one.
    fn in_order(
        mut self,
        wanted: u64,
        visit: &mut dyn FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<u64, Stopped> {
        let (deadline, mut found) = (self.start(false), Vec::new());
        self.driver.is_racing = self.usable_threads() > 1 && self.driver.policy.may_race;
        let (threads, guides) = (self.threads, &mut self.guides);
        let mut advance = |driver: &mut Driver| {
            let goes_on = driver.found < wanted
                && driver.advance(driver.found + 1, Some(&mut found), guides, &deadline)?;
            Ok(found.drain(..).try_for_each(&mut *visit).is_continue() && goes_on)
        };
        let result = match self.driver.is_racing {
            true => race(self.driver, threads, &deadline, advance),
            false => std::iter::repeat_with(|| advance(self.driver))
                .find(|step| *step != Ok(true))
                .transpose()
                .map(drop),
        };
        result.map(|()| self.driver.found).map_err(|cause| stopped(self.driver, cause))
    }

    pub(super) fn start(&mut self, may_share: bool) -> Deadline {
        let deadline = Deadline::start(&self.limits);
        self.driver.start(!self.guides.is_stepwise(), self.shard);
        (self.driver.may_share, self.driver.most_decisions) =
            (may_share, self.limits.decisions.unwrap_or(u64::MAX));
        deadline
    }

    fn explore(mut self, wanted: u64, is_exhaustive: bool, visit: Option<Visit<'_>>) -> Result<u64, Stopped> {
        if self.driver.policy.compiled.objective.is_some() {
            let mut visit = visit;
            return self.in_order(wanted, &mut |better| {
                visit.as_mut().map_or(ControlFlow::Continue(()), |visit| visit(better))
            });
        }
        let (policy, threads) = (&self.driver.policy, self.usable_threads());
        let follows_model = !policy.compiled.phases.is_empty() && !policy.orders.is_free;
        let is_order_free = visit.is_none() || threads > 1 || is_exhaustive && !follows_model;
        let deadline = self.start(is_order_free);
        if is_exhaustive && !self.guides.is_stepwise() {
            #[cfg(feature = "optimisation")]
            self.driver.prefer_join(&deadline);
        }
        match explore(
            self.driver,
            &mut self.guides,
            (threads, wanted),
            &deadline,
            visit.map(|visit| visit as Visit<'_>),
        ) {
            (found, None) => Ok(found),
            (found, Some(cause)) => Err(Stopped::new(cause, found)),
        }
    }
}

pub(super) fn stopped(driver: &Driver, cause: StopCause) -> Stopped {
    Stopped { progress: driver.progress(), ..Stopped::new(cause, driver.found) }
}

/// The iterator of [`Search::solutions`].
pub struct Solutions<'a> {
    driver: &'a mut Driver,
    guides: Guides<'a>,
    deadline: Deadline,
    found: Vec<Solution>,
    /// Set at the end, to whether the whole space was searched.
    end: Option<bool>,
}

impl Solutions<'_> {
    /// The effort so far.
    pub fn stats(&self) -> Stats {
        self.driver.stats()
    }

    /// Whether the iterator has ended because there are no more solutions.
    pub fn is_exhausted(&self) -> bool {
        self.end == Some(true)
    }
}

impl Iterator for Solutions<'_> {
    type Item = Result<Solution, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        let Solutions { driver, guides, deadline, found, end: end @ None } = self else { return None };
        let result = driver.search(driver.found + 1, Some(found), guides, deadline);
        let next = result.map(|()| found.pop()).map_err(|cause| stopped(driver, cause));
        *end = next.as_ref().map_or(Some(false), |next| next.is_none().then_some(true));
        next.transpose()
    }
}

impl std::iter::FusedIterator for Solutions<'_> {}
