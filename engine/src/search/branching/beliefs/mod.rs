//! Belief propagation: estimates of how likely each value is to be in a solution.
//!
//! Each open value has *odds*, the product of one message from each constraint that it is in. A constraint keeps the
//! *inverse* of its message. Odds times that is the value's *weight* by the other constraints alone, and
//! from the weights the constraint makes its next message, so a sweep over all of them carries news across the model.
//! Messages are kept from one decision to the next, where one sweep is enough. Nothing here is trailed or prunes.

mod aligned;
mod count_factor;
mod odds;
mod table_factor;

use count_factor::CountFactor;
use odds::{Octet, Odds, any_above};
use table_factor::TableFactor;

use crate::bits::{is_single, ones};
use crate::compile::Compiled;
use crate::processor::{with_bit_instructions, with_widest_vectors};
use crate::random::Random;
use crate::store::{Domains, Handle, Lit};

/// Each decision looks at the whole model, so on a larger one a descent would take quadratic time.
const MOST_VARIABLES: usize = 4096;
const MOST_MENTIONS: usize = 8 * MOST_VARIABLES;
/// The sweeps before the first decision.
const FIRST_SWEEPS: u32 = 20;
/// How much of a value's own weight is left out of its rivals'. All of it would be exact on a tree, but among many
/// short cycles that makes the odds swing to extremes.
const TEMPER: f32 = 0.85;
/// Odds are lowered at random by up to this share, so that no restart repeats another.
const NOISE: f32 = 0.05;

/// A sweep waits until the number of open variables has changed by one part in this many.
const STALENESS: usize = 500;
/// Tables are dear to sweep, and their odds move slowly.
const STALENESS_WITH_TABLES: usize = 25;

#[derive(Clone)]
pub(crate) struct Beliefs {
    odds: Odds,
    tables: Vec<TableFactor>,
    counts: Vec<CountFactor>,
    /// The variables that no table makes take just one value, and their inverses for that rule.
    loose: Vec<(u32, Box<[Octet]>)>,
    /// The variables that may be guessed.
    candidates: Vec<u32>,
    /// Those of them that are open now, and how many were at the last sweep.
    open: Vec<u32>,
    open_when_swept: usize,
    random: Random,
}

impl Beliefs {
    /// Whether beliefs would hear from every constraint: each is a table or counts values, over small domains.
    /// The long chains of hidden states that automata make would cost more than they tell.
    pub fn can_follow(compiled: &Compiled) -> bool {
        let (network, declared) = (&compiled.network, &compiled.declared);
        let is_hidden = |view: &Handle| compiled.is_hidden(view.var);
        compiled.vars().len() <= MOST_VARIABLES
            && network.constraints.iter().map(|part| part.scope.len()).sum::<usize>() <= MOST_MENTIONS
            && network.constraints.iter().all(|part| part.is_announced || part.scope.len() < 2)
            && network.groups.iter().all(|group| CountFactor::accepts(group, declared))
            && network
                .tables
                .iter()
                .all(|table| TableFactor::accepts(table) && !table.vars.iter().any(is_hidden))
    }

    /// Beliefs for all that lies below `root`.
    pub fn new(compiled: &Compiled, root: &Domains, branching: &[u32], seed: u64) -> Self {
        let (network, odds) = (&compiled.network, Odds::new(&compiled.declared, root));
        let is_open = |&var: &u32| !odds.of(var).is_empty();
        let mut is_loose = vec![true; root.forms.len()];
        for table in &network.tables {
            table.vars.iter().chain([&table.row]).for_each(|view| is_loose[view.var as usize] = false);
        }
        let loose = compiled.vars().filter(|&var| is_loose[var as usize]).filter(is_open);
        let mut beliefs = Beliefs {
            tables: network.tables.iter().map(|table| TableFactor::new(table, root, &odds)).collect(),
            counts: network.groups.iter().map(|group| CountFactor::new(group, root, &odds)).collect(),
            loose: loose.map(|var| (var, odds.of(var).into())).collect(),
            candidates: branching.iter().copied().filter(is_open).collect(),
            open: Vec::new(),
            open_when_swept: 0,
            random: Random::seeded(seed),
            odds,
        };
        (1..FIRST_SWEEPS).for_each(|_| beliefs.sweep(root));
        beliefs
    }

    fn sweep(&mut self, domains: &Domains) {
        with_widest_vectors(
            #[inline(always)]
            || {
                for table in &mut self.tables {
                    table.update(domains, &mut self.odds);
                }
                for (var, inverses) in &mut self.loose {
                    count_factor::choose_one(domains.word(*var), self.odds.of_mut(*var), inverses);
                }
                for count in &mut self.counts {
                    count.update(domains, &mut self.odds);
                }
            },
        )
    }

    /// About the likeliest value of any open variable.
    pub fn choose(&mut self, domains: &Domains) -> Option<Lit> {
        self.open.clear();
        self.open.extend(self.candidates.iter().filter(|&&var| !is_single(domains.word(var))));
        let parts = if self.tables.is_empty() { STALENESS } else { STALENESS_WITH_TABLES };
        if self.open.len().abs_diff(self.open_when_swept) >= self.open.len() / parts {
            self.open_when_swept = self.open.len();
            self.sweep(domains);
        }
        with_bit_instructions(
            #[inline(always)]
            || self.likeliest(domains),
        )
    }

    #[inline(always)]
    fn likeliest(&mut self, domains: &Domains) -> Option<Lit> {
        let (mut best, mut best_odds) = (None, 0.0);
        for &var in &self.open {
            let (word, odds) = (domains.word(var), self.odds.of(var));
            let before = best_odds;
            if !any_above(odds, word, before) {
                continue;
            }
            for value in ones(word).filter(|&value| odds.as_flattened()[value] > before) {
                let odds = odds.as_flattened()[value] * (1.0 - NOISE * self.random.fraction() as f32);
                if odds > best_odds {
                    (best, best_odds) = (Some(Lit::within(var, 1 << value)), odds);
                }
            }
        }
        best
    }
}
