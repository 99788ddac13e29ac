//! What a diagnosis may spend. Effort is counted, and never time, so that each run gives the same reasons.
//!
//! A unit of work is about what it takes to look at one variable of one constraint.

use std::cell::Cell;

use quandary_engine::{Limits, Model, Stats, Strategy};

use crate::Budget;

/// What is allowed unless a timeout says how long to go on: 5 to 15 seconds' worth.
const CEILING: u64 = 1_250_000_000;
/// A model of more variables than this gets far less. Each unit takes longer there, and more would seldom finish.
const LARGE_MODEL: usize = 4096;
const CEILING_IF_LARGE: u64 = CEILING / 50;
const DECISION: u64 = 50;
const DEAD_END: u64 = 300;
/// What learning from a dead end costs, for each unit of the model's size.
const LEARNING: u64 = 8;
/// The decisions that a question gets at first. Those left open are asked again with [`GROWTH`] times as many, by
/// when the easy ones have made them smaller.
pub(super) const FIRST_ROUND: u64 = 16;
const GROWTH: u64 = 8;

pub(super) struct Effort<'a> {
    budget: &'a Budget,
    work_left: Cell<u64>,
    /// What a last step gets, whatever the others have spent.
    reserve: u64,
    /// Whether the task's own limits have been reached.
    is_over: Cell<bool>,
    variables: u64,
    /// The model's mentions of variables and words of domains, and one constraint's share of them.
    size: u64,
    constraint_size: u64,
}

impl<'a> Effort<'a> {
    pub(super) fn new(budget: &'a Budget, limits: &Limits, model: &Model) -> Self {
        let asked = limits.decisions.unwrap_or(0).saturating_mul(DECISION + DEAD_END);
        let ceiling = if model.variables().len() > LARGE_MODEL { CEILING_IF_LARGE } else { CEILING };
        let work = if limits.timeout.is_some() { u64::MAX } else { ceiling.saturating_add(asked) };
        let words = |var| model.domain(var).map_or(0, |domain| domain.size().min(1 << 16) / 64);
        let mentions = model.constraints().iter().flat_map(|posted| posted.constraint().vars());
        let size = mentions.map(|&var| 1 + words(var)).sum();
        Self {
            budget,
            work_left: work.into(),
            reserve: ceiling / 4,
            is_over: false.into(),
            variables: model.variables().len() as u64,
            size,
            constraint_size: size / model.constraints().len().max(1) as u64,
        }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.is_over.get() || self.work_left.get() == 0
    }

    /// Allows some more for a last step, if the others have left little.
    pub(super) fn top_up(&self) {
        self.work_left.set(self.work_left.get().max(self.reserve));
    }

    /// The decisions for each question of one round after another, for as long as there is effort left.
    pub(super) fn rounds(&self) -> impl Iterator<Item = u64> {
        let rounds = std::iter::successors(Some(FIRST_ROUND), |last| last.checked_mul(GROWTH));
        rounds.take_while(|_| !self.is_spent())
    }

    /// Those rounds that are long enough to find a solution by search.
    pub(super) fn long_rounds(&self) -> impl Iterator<Item = u64> {
        self.rounds().filter(|&decisions| decisions >= self.descent())
    }

    /// The decisions that find a solution if few of them are wrong.
    pub(super) fn descent(&self) -> u64 {
        FIRST_ROUND + self.variables
    }

    /// How many dead ends a search that learns can still afford.
    pub(super) fn dead_ends_left(&self) -> u64 {
        self.work_left.get() / (DEAD_END + LEARNING * self.size)
    }

    /// The limits for a step of at most so many decisions; `None` if all is spent.
    pub(super) fn limits(&self, decisions: u64) -> Option<Limits> {
        // At worst, each decision meets a dead end and runs a good part of the model.
        let affordable = (self.work_left.get() / (DEAD_END + self.size)).saturating_add(self.descent());
        let limits = self.budget.left(Some(decisions.min(affordable)));
        limits.map_err(|_| self.is_over.set(true)).ok().filter(|_| !self.is_spent())
    }

    /// Pays for a question with so many assumptions, at a `price` for each unit of its work.
    pub(super) fn pay(&self, assumptions: usize, stats: Stats, price: u64) {
        // Choosing a guess looks over a part of the model.
        let guessing = stats.decisions * (DECISION + self.size / 64) + stats.failures * DEAD_END;
        let learned =
            if stats.strategy == Strategy::Learning { stats.failures.min(stats.decisions) } else { 0 };
        let asking = 8 * (assumptions as u64 + self.variables);
        let work =
            asking + guessing + learned * LEARNING * self.size + stats.propagations * self.constraint_size;
        self.work_left.set(self.work_left.get().saturating_sub(work * price));
        self.is_over.set(self.is_over.get() || !self.budget.spend(stats.decisions));
    }
}
