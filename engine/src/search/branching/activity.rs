//! Variables in order of their recent constraint in conflicts (VSIDS).

use crate::processor::with_bit_instructions;
use crate::store::Domains;

/// Up to this many variables are gone through for each choice, which lets their sizes count too.
const MOST_SCANNED: usize = 2048;
/// A wide domain is halved, so more values than this do not make a variable worse.
const MOST_VALUES_COUNTED: u64 = 256;
const ABSENT: u32 = u32::MAX;
/// Each conflict counts this much more than the one before.
const GROWTH: f64 = 1.0 / 0.95;

/// A binary heap whose entries can be found and moved up. Ties go to the lower index.
#[derive(Clone, Default)]
pub(super) struct Activity {
    scores: Vec<f64>,
    increment: f64,
    heap: Vec<u32>,
    positions: Vec<u32>,
    /// The conflict in which each variable last counted.
    stamps: Vec<u64>,
    conflicts: u64,
}

impl Activity {
    /// Starts with these scores, for the variables from 0.
    pub fn reset(&mut self, scores: impl Iterator<Item = f64>) {
        self.scores.clear();
        self.scores.extend(scores);
        (self.increment, self.conflicts) = (1.0, 0);
        self.stamps.clear();
        self.stamps.resize(self.scores.len(), 0);
        self.heap.clear();
        self.positions.clear();
        self.positions.resize(self.scores.len(), ABSENT);
        (0..self.scores.len() as u32).for_each(|var| self.insert(var));
    }

    /// Takes over the scores of the first `common` variables.
    pub fn inherit(&mut self, old: &Activity, common: usize) {
        let inherited = old.scores.iter().take(common).map(|score| score / old.increment);
        let scores: Vec<f64> = inherited.chain(std::iter::repeat(0.0)).take(self.scores.len()).collect();
        self.reset(scores.into_iter());
    }

    pub fn score(&self, var: u32) -> f64 {
        self.scores[var as usize]
    }

    fn precedes(&self, a: u32, b: u32) -> bool {
        let (first, second) = (self.score(a), self.score(b));
        first > second || first == second && a < b
    }

    fn put(&mut self, at: usize, var: u32) {
        self.heap[at] = var;
        self.positions[var as usize] = at as u32;
    }

    fn raise(&mut self, mut at: usize, var: u32) {
        while at > 0 && self.precedes(var, self.heap[(at - 1) / 2]) {
            self.put(at, self.heap[(at - 1) / 2]);
            at = (at - 1) / 2;
        }
        self.put(at, var);
    }

    /// Puts a variable back, unless it is there or has no score.
    #[inline]
    pub fn insert(&mut self, var: u32) {
        if self.positions.get(var as usize) == Some(&ABSENT) {
            self.heap.push(var);
            self.raise(self.heap.len() - 1, var);
        }
    }

    /// The most active open variable, perhaps for its number of values.
    pub fn best(&mut self, domains: &Domains, is_per_value: bool) -> Option<u32> {
        if !is_per_value || self.scores.len() > MOST_SCANNED {
            return self.top(|var| !domains.is_fixed(domains.plain(var)));
        }
        with_bit_instructions(
            #[inline(always)]
            || {
                let (mut best, mut best_score, mut best_size) = (None, -1.0, 1.0);
                for (var, &score) in (0..).zip(&self.scores) {
                    let size = domains.count(var).min(MOST_VALUES_COUNTED);
                    if (size > 1) & (score * best_size > best_score * size as f64) {
                        (best, best_score, best_size) = (Some(var), score, size as f64);
                    }
                }
                best
            },
        )
    }

    /// The most active variable that is open. Those before it leave the heap.
    fn top(&mut self, is_open: impl Fn(u32) -> bool) -> Option<u32> {
        loop {
            let top = *self.heap.first()?;
            if is_open(top) {
                return Some(top);
            }
            self.positions[top as usize] = ABSENT;
            let last = self.heap.pop().filter(|&last| last != top)?;
            let mut at = 0;
            while let Some(&left) = self.heap.get(2 * at + 1) {
                let goes_right = self.heap.get(2 * at + 2).is_some_and(|&right| self.precedes(right, left));
                let child = 2 * at + 1 + usize::from(goes_right);
                self.put(at, self.heap[child]);
                at = child;
            }
            self.raise(at, last);
        }
    }

    /// Counts one conflict for each of these variables, however often it is mentioned.
    pub fn bump(&mut self, vars: &[u32]) {
        self.conflicts += 1;
        for &var in vars {
            let Some(score) = self.scores.get_mut(var as usize) else { continue };
            if std::mem::replace(&mut self.stamps[var as usize], self.conflicts) == self.conflicts {
                continue;
            }
            *score += self.increment;
            if self.positions[var as usize] != ABSENT {
                self.raise(self.positions[var as usize] as usize, var);
            }
        }
        self.increment *= GROWTH;
        if self.increment > 1e100 {
            self.scores.iter_mut().chain([&mut self.increment]).for_each(|score| *score *= 1e-100);
        }
    }
}
