//! A choice among ways to search, in proportion to what each has lately gained for its work.

use crate::random::Random;

/// How much of an arm's record is kept each time that it is played.
const MEMORY: f64 = 0.95;
/// Every arm gets this much of the chance that the best one has.
const EXPLORATION: f64 = 0.15;

pub(super) struct Bandit {
    /// Each arm's gains and its work.
    records: Vec<(f64, f64)>,
}

impl Bandit {
    pub fn new(arms: usize) -> Self {
        Bandit { records: vec![(0.0, 0.0); arms] }
    }

    pub fn choose(&self, random: &mut Random) -> usize {
        if let Some(untried) = self.records.iter().position(|record| record.1 == 0.0) {
            return untried;
        }
        let rates = self.records.iter().map(|&(gain, work)| gain / work);
        let floor = EXPLORATION * rates.clone().fold(f64::MIN_POSITIVE.sqrt(), f64::max);
        let mut drawn = random.fraction() * rates.clone().map(|rate| rate + floor).sum::<f64>();
        let is_drawn = |rate: f64| {
            drawn -= rate + floor;
            drawn < 0.0
        };
        rates.clone().position(is_drawn).unwrap_or(0)
    }

    pub fn reward(&mut self, arm: usize, gain: f64, work: u64) {
        let (gains, works) = self.records[arm];
        self.records[arm] = (MEMORY * gains + gain, MEMORY * works + work as f64 + 1.0);
    }
}
