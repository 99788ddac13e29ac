//! What has lately taken part in conflicts (VSIDS): whole variables, and single literals.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::heap::Heap;
use crate::bits::is_single;
use crate::processor::with_bit_instructions;
use crate::store::{Domains, Form, Lit, Op};

/// Up to this many variables are gone through for each choice, which lets their sizes count too.
const MOST_SCANNED: usize = 2048;
/// A wide domain is halved, so more values than this do not make a variable worse.
const MOST_VALUES_COUNTED: u64 = 256;
/// Beyond this many literals, only the most active half are kept.
const MOST_LITERALS: usize = 1 << 16;
/// Each conflict counts this much more than the one before.
const GROWTH: f64 = 1.0 / 0.95;

#[derive(Clone, Default)]
pub(super) struct Activity {
    vars: Heap,
    /// Those that may be chosen.
    candidates: Vec<u32>,
    /// The comparisons `≥` and `=` that have been seen, each of which stands for its opposite too, and their scores.
    lits: IndexSet<Lit, FxBuildHasher>,
    lit_scores: Heap,
    /// For each variable, its literals that left the heap because they were true or false.
    settled: Vec<Vec<u32>>,
    increment: f64,
    conflicts: u64,
}

/// The most active thing that is open.
pub(super) enum Active {
    Var(u32),
    Lit(Lit),
}

/// About how many values a variable has, as far as that counts. An interval's bounds are quicker to read than its size.
#[inline(always)]
fn width(domains: &Domains, var: u32) -> u64 {
    let count = match domains.forms[var as usize] {
        Form::Interval(_) => {
            let (min, max) = domains.large_bounds(var);
            max.abs_diff(min) + 1
        }
        _ => domains.count(var),
    };
    count.min(MOST_VALUES_COUNTED)
}

/// The comparison `≥` or `=` that stands for a literal and its opposite. For a set of values it is one of its borders.
fn representative(lit: Lit, declared: &Domains) -> Option<Lit> {
    if lit.op != Op::In {
        return Some(if matches!(lit.op, Op::AtLeast | Op::Is) { lit } else { !lit });
    }
    let (yes, no) = (declared.word(lit.var) & lit.data, declared.word(lit.var) & !lit.data);
    let above = !1 << yes.min(no).checked_ilog2()?;
    Some(Lit::within(lit.var, [yes, no].into_iter().find(|&side| is_single(side)).unwrap_or(above)))
}

impl Activity {
    /// Starts with the variables that may be chosen, ascending, and their scores. There are so many in all.
    pub fn reset(&mut self, scores: impl Iterator<Item = (u32, f64)>, variables: usize) {
        self.vars.clear();
        self.candidates.clear();
        for (var, score) in scores {
            self.vars.pad(var as usize);
            self.candidates.push(self.vars.push(score));
        }
        self.settled.resize(self.vars.scores.len(), Vec::new());
        self.vars.pad(variables);
        self.keep_lits(0);
        (self.increment, self.conflicts) = (1.0, 0);
    }

    /// Takes over the scores of the first `common` variables.
    pub fn inherit(&mut self, old: &Activity, common: usize) {
        let inherited = |var: u32| if (var as usize) < common { old.score(var) / old.increment } else { 0.0 };
        self.reset(
            self.candidates.clone().into_iter().map(|var| (var, inherited(var))),
            self.vars.scores.len(),
        );
    }

    pub fn score(&self, var: u32) -> f64 {
        self.vars.scores[var as usize]
    }

    /// Hears that a variable is getting values back.
    #[inline]
    pub fn reopen(&mut self, var: u32) {
        self.vars.insert(var);
        if let Some(settled) = self.settled.get_mut(var as usize).filter(|_| !self.lits.is_empty()) {
            settled.drain(..).for_each(|entry| self.lit_scores.insert(entry));
        }
    }

    /// The most active open variable or literal, perhaps for its number of values.
    pub fn best(&mut self, domains: &Domains, is_per_value: bool) -> Option<Active> {
        let is_per_value = is_per_value && self.candidates.len() <= MOST_SCANNED;
        let var = match is_per_value {
            true => self.best_per_value(domains),
            false => self.vars.top(|var| !domains.is_fixed(domains.plain(var))),
        }?;
        let lit = self.lit_scores.top(|entry| {
            let lit = self.lits[entry as usize];
            let is_open = !domains.holds(lit) && !domains.fails(lit);
            self.settled[lit.var as usize].extend((!is_open).then_some(entry));
            is_open
        });
        // A literal is a variable with two values.
        let pairs = if is_per_value { width(domains, var) as f64 / 2.0 } else { 1.0 };
        let better = lit.filter(|&entry| self.lit_scores.scores[entry as usize] * pairs > self.score(var));
        Some(better.map_or(Active::Var(var), |entry| Active::Lit(self.lits[entry as usize])))
    }

    fn best_per_value(&self, domains: &Domains) -> Option<u32> {
        with_bit_instructions(
            #[inline(always)]
            || {
                let (mut best, mut best_score, mut best_size) = (None, -1.0, 1.0);
                for &var in &self.candidates {
                    let (score, size) = (self.score(var), width(domains, var));
                    if (size > 1) & (score * best_size > best_score * size as f64) {
                        (best, best_score, best_size) = (Some(var), score, size as f64);
                    }
                }
                best
            },
        )
    }

    /// Counts one conflict for each of these or its variable, however often it is mentioned.
    pub fn bump(&mut self, lits: &[Lit], by_literal: impl Fn(u32) -> bool, declared: &Domains) {
        self.conflicts += 1;
        for &lit in lits {
            let is_ranked =
                by_literal(lit.var) && (lit.var as usize) < self.settled.len() && self.vars.may_hold(lit.var);
            let Some(key) = is_ranked.then(|| representative(lit, declared)).flatten() else {
                self.vars.bump(lit.var, self.increment, self.conflicts);
                continue;
            };
            let (entry, is_new) = self.lits.insert_full(key);
            if is_new {
                self.lit_scores.push(0.0);
            }
            self.lit_scores.bump(entry as u32, self.increment, self.conflicts);
        }
        self.increment *= GROWTH;
        if self.increment > 1e100 {
            let scores = self.vars.scores.iter_mut().chain(&mut self.lit_scores.scores);
            scores.chain([&mut self.increment]).for_each(|score| *score *= 1e-100);
        }
        if self.lits.len() > MOST_LITERALS {
            self.keep_lits(MOST_LITERALS / 2);
        }
    }

    /// Forgets all literals but so many of the most active.
    fn keep_lits(&mut self, count: usize) {
        let mut all: Vec<(Lit, f64)> =
            self.lits.drain(..).zip(self.lit_scores.scores.iter().copied()).collect();
        all.iter().for_each(|(lit, _)| self.settled[lit.var as usize].clear());
        all.sort_by(|a, b| b.1.total_cmp(&a.1));
        self.lit_scores.clear();
        for (lit, score) in all.into_iter().take(count) {
            self.lits.insert(lit);
            self.lit_scores.push(score);
        }
    }
}
