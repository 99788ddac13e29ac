//! Counts or visits an instance's solutions in no particular order, on as many threads as it deserves.
//!
//! This is work sharing: a thread that runs out of work says so, and the next one to yield splits off a subproblem.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::driver::{Driver, Subproblem};
use super::observe::Guides;
use crate::limits::{Deadline, StopCause};
use crate::solution::Solution;
use crate::stats::Stats;
use crate::threads::Workers;

/// A thread hands over its solutions when it has this many.
const SOLUTIONS_AT_A_TIME: u64 = 256;

pub(crate) type Visit<'a> = &'a mut (dyn FnMut(Solution) -> ControlFlow<()> + Send);

struct Shared<'a> {
    visit: Option<Visit<'a>>,
    found: u64,
    subproblems: Vec<Subproblem>,
    threads: usize,
    idle: usize,
    /// The effort of the other threads.
    spent: Stats,
    /// Set when the search ends, to the limit that ended it if any.
    end: Option<Option<StopCause>>,
}

struct Pool<'a> {
    shared: Mutex<Shared<'a>>,
    news: Condvar,
    deadline: &'a Deadline,
    wanted: u64,
    has_ended: AtomicBool,
}

/// Returns how many solutions were found, at most `wanted`, and the limit that stopped the search.
pub(crate) fn explore<'a>(
    driver: &mut Driver,
    guides: &mut Guides,
    (threads, wanted): (usize, u64),
    deadline: &'a Deadline,
    visit: Option<Visit<'a>>,
) -> (u64, Option<StopCause>) {
    let shared = Shared {
        visit,
        found: 0,
        subproblems: Vec::new(),
        threads: 1,
        idle: 0,
        spent: Stats::default(),
        end: (wanted == 0).then_some(None),
    };
    let pool = Pool {
        shared: Mutex::new(shared),
        news: Condvar::new(),
        deadline,
        wanted,
        has_ended: AtomicBool::new(wanted == 0),
    };
    let budget = driver.policy.budgets.lone_decisions;
    let is_worth_sharing =
        |driver: &Driver| threads > 1 && driver.is_divisible() && driver.stats().decisions >= budget;
    pool.work(driver, guides, is_worth_sharing);
    if !pool.has_ended.load(Ordering::Relaxed) {
        pool.share(driver, threads);
    }
    let shared = pool.lock();
    driver.absorb(shared.spent);
    (shared.found, shared.end.flatten())
}

impl<'a> Pool<'a> {
    fn lock(&self) -> MutexGuard<'_, Shared<'a>> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn end(&self, shared: &mut Shared, cause: Option<StopCause>) {
        shared.end.get_or_insert(cause);
        self.has_ended.store(true, Ordering::Relaxed);
        self.news.notify_all();
    }

    /// Finishes the driver's search with the help of other threads.
    fn share(&self, driver: &mut Driver, threads: usize) {
        let (policy, facts) = (driver.policy.clone(), driver.facts.clone());
        let first = |workers: &Workers| {
            let mut shared = self.lock();
            while workers.recruit() {
                shared.threads += 1;
            }
            drop(shared);
            self.work(driver, &mut Guides::default(), |_| false);
        };
        let other = |_: &Workers| {
            let mut helper = Driver::new(policy.clone());
            (helper.facts, helper.may_share) = (facts.clone(), true);
            self.work(&mut helper, &mut Guides::default(), |_| false);
            self.lock().spent += helper.stats();
        };
        Workers::run(threads, first, &other, &|| self.end(&mut self.lock(), None));
    }

    /// Searches until the end, or until `returns_early` says so.
    fn work(&self, driver: &mut Driver, guides: &mut Guides, returns_early: impl Fn(&Driver) -> bool) {
        let (mut solutions, visits) = (Vec::new(), self.lock().visit.is_some());
        let mut missing = self.wanted - self.lock().found;
        while !self.has_ended.load(Ordering::Relaxed) && !returns_early(driver) {
            let before = driver.found;
            let at_once = if visits { missing.min(before.clamp(1, SOLUTIONS_AT_A_TIME)) } else { missing };
            let progress = driver.advance(
                before.saturating_add(at_once),
                visits.then_some(&mut solutions),
                guides,
                self.deadline,
            );
            let mut shared = self.lock();
            self.report(&mut shared, driver.found - before, &mut solutions);
            missing = self.wanted - shared.found;
            match progress {
                Ok(true) if shared.idle > shared.subproblems.len() => {
                    shared.subproblems.extend(driver.split());
                    self.news.notify_one();
                }
                Ok(true) => {}
                Err(cause) => self.end(&mut shared, Some(cause)),
                Ok(false) => self.wait_for_work(shared, driver),
            }
        }
    }

    fn report(&self, shared: &mut Shared, count: u64, solutions: &mut Vec<Solution>) {
        if shared.visit.is_none() && shared.end.is_none() {
            shared.found += count.min(self.wanted - shared.found);
        }
        for solution in solutions.drain(..) {
            if let (Some(visit), None) = (&mut shared.visit, shared.end) {
                shared.found += 1;
                if visit(solution).is_break() || shared.found == self.wanted {
                    self.end(shared, None);
                }
            }
        }
        if shared.found == self.wanted {
            self.end(shared, None);
        }
    }

    fn wait_for_work(&self, mut shared: MutexGuard<Shared<'a>>, driver: &mut Driver) {
        shared.idle += 1;
        while shared.end.is_none() {
            if let Some(subproblem) = shared.subproblems.pop() {
                shared.idle -= 1;
                return driver.receive(subproblem);
            } else if shared.idle == shared.threads {
                return self.end(&mut shared, None);
            }
            shared = self.news.wait(shared).unwrap_or_else(PoisonError::into_inner);
        }
    }
}
