//! Several searches of one instance, for its best solution or its first, which take turns and share what they find.
//!
//! Turns go by effort and never by time, so one thread always does the same. Each further thread has a portfolio of
//! its own, on the same exchange.

mod complete;
mod cores;
mod exchange;
mod lns;
mod threads;
mod totaliser;
mod worker;

use std::sync::Arc;

use complete::Complete;
use cores::CoreGuided;
use exchange::Exchange;
use lns::Lns;
pub(crate) use threads::race;
use worker::Worker;

use super::objective::Cost;
use super::policy::Policy;
use crate::limits::StopCause;
use crate::solution::Solution;
use crate::stats::Stats;
use crate::store::Lit;

/// The workers that join the complete search, once that has proved hard and has a solution.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Neighbourhoods,
    Cores,
}

pub(super) struct Portfolio {
    policy: Arc<Policy>,
    facts: Vec<Lit>,
    exchange: Exchange,
    /// Each with its effort so far, weighed against its share. The first is the complete search.
    workers: Vec<(Box<dyn Worker>, f64)>,
    waiting: Vec<Role>,
}

impl Portfolio {
    pub fn new(policy: Arc<Policy>, facts: &[Lit]) -> Self {
        let roles = if policy.is_free { vec![Role::Neighbourhoods, Role::Cores] } else { Vec::new() };
        Portfolio::joining(Exchange::default(), policy, facts, roles)
    }

    fn joining(exchange: Exchange, policy: Arc<Policy>, facts: &[Lit], waiting: Vec<Role>) -> Self {
        let complete: Box<dyn Worker> = Box::new(Complete::new(policy.clone(), facts, &exchange));
        Portfolio { workers: vec![(complete, 0.0)], facts: facts.to_vec(), policy, exchange, waiting }
    }

    /// Whether the complete search has been at work for so long that others are worth starting.
    fn is_hard(&self) -> bool {
        self.workers[0].0.work() >= self.policy.budgets.lone_work
    }

    fn recruit(&mut self) {
        let (Portfolio { policy, facts, exchange, .. }, turn) = (&*self, self.workers[0].1);
        let recruits = Vec::from_iter(self.waiting.iter().map(|role| -> Box<dyn Worker> {
            match role {
                Role::Neighbourhoods => Box::new(Lns::new(policy, facts)),
                Role::Cores => Box::new(CoreGuided::new(policy, facts, exchange)),
            }
        }));
        self.waiting.clear();
        self.workers.extend(recruits.into_iter().map(|worker| (worker, turn)));
    }

    /// Gives a turn to the worker that is furthest behind. It ends early at so many decisions in all.
    pub fn advance(&mut self, most_decisions: u64) -> Result<(), StopCause> {
        if cfg!(feature = "optimisation")
            && !self.waiting.is_empty()
            && self.is_hard()
            && self.exchange.lock().best.is_some()
        {
            self.recruit();
        }
        let left = most_decisions.saturating_sub(self.own_stats().decisions);
        let behind = self.workers.iter_mut().min_by(|a, b| a.1.total_cmp(&b.1));
        let (worker, turn) = behind.expect("the complete search stays");
        let before = worker.work();
        worker.advance(&self.exchange, worker.stats().decisions.saturating_add(left))?;
        *turn = if worker.share() > 0.0 {
            *turn + (worker.work() - before) as f64 / worker.share()
        } else {
            f64::INFINITY
        };
        Ok(())
    }

    pub fn has_solution(&self) -> bool {
        !self.exchange.lock().unreported.is_empty()
    }

    /// The next of the solutions that have been found, or else whether there can be more.
    pub fn take_solution(&self) -> Result<Solution, bool> {
        let mut board = self.exchange.lock();
        board.unreported.pop_front().ok_or(!board.is_finished)
    }

    /// The least that a solution can cost, unless it has been taken.
    pub fn least_cost(&self) -> Option<Cost> {
        let board = self.exchange.lock();
        board.least.map(|least| board.best.as_ref().map_or(least, |best| best.cost.min(least)))
    }

    fn own_stats(&self) -> Stats {
        let mut stats = Stats::default();
        self.workers.iter().for_each(|(worker, _)| stats += worker.stats());
        stats
    }

    pub fn stats(&self) -> Stats {
        let mut stats = self.own_stats();
        stats += self.exchange.lock().spent;
        stats
    }
}
