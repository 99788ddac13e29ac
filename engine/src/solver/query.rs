//! A search with options, whose answers say whether it hit a limit.

use std::ops::ControlFlow;

use super::stopped::Stopped;
use crate::limits::{Deadline, Limits};
use crate::search::{Brancher, Driver, Guides, Observer, Visit, explore};
use crate::solution::Solution;
use crate::stats::Stats;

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
    driver: &'a mut Driver,
    guides: Guides<'a>,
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

    /// Lets counting and [`for_each`](Self::for_each) use up to this many threads, the caller's included.
    ///
    /// A search with an objective, a limit on decisions, a brancher or an observer stays on one.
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
        self.solutions().next().transpose()
    }

    /// A solution with the best value of the objective, or any solution if there is no objective.
    pub fn best(self) -> Result<Option<Solution>, Stopped> {
        let wanted = if self.driver.policy.compiled.objective.is_some() { usize::MAX } else { 1 };
        self.solutions()
            .take(wanted)
            .try_fold(None, |best, next| next.map(Some).map_err(|stopped| Stopped { best, ..stopped }))
    }

    /// The number of solutions.
    pub fn count(self) -> Result<u64, Stopped> {
        self.count_up_to(u64::MAX)
    }

    /// The number of solutions, or `limit` if there are that many.
    pub fn count_up_to(self, limit: u64) -> Result<u64, Stopped> {
        self.explore(limit, None)
    }

    /// Calls `visit` with each solution, one at a time and in any order, until it breaks. Returns how many it saw.
    pub fn for_each(self, mut visit: impl FnMut(Solution) -> ControlFlow<()> + Send) -> Result<u64, Stopped> {
        self.explore(u64::MAX, Some(&mut visit))
    }

    fn is_guided(&self) -> bool {
        self.guides.brancher.is_some() || self.guides.observer.is_some()
    }

    fn start(&mut self, may_share: bool) -> Deadline {
        let deadline = Deadline::start(&self.limits);
        self.driver.start(!self.is_guided(), self.shard);
        (self.driver.may_share, self.driver.most_decisions) =
            (may_share, self.limits.decisions.unwrap_or(u64::MAX));
        deadline
    }

    fn explore(mut self, wanted: u64, visit: Option<Visit<'_>>) -> Result<u64, Stopped> {
        let deadline = self.start(true);
        let is_ordered = self.is_guided()
            || self.limits.decisions.is_some()
            || self.driver.policy.compiled.objective.is_some();
        let threads = if is_ordered { 1 } else { self.threads };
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
        let next = result.map(|()| found.pop()).map_err(|cause| Stopped::new(cause, driver.found));
        *end = next.as_ref().map_or(Some(false), |next| next.is_none().then_some(true));
        next.transpose()
    }
}

impl std::iter::FusedIterator for Solutions<'_> {}
