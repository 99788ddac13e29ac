//! Neighbourhood search in a model of tables: most tables keep their rows, and those near one of them get new ones.

mod polish;
mod proofs;

use std::sync::Arc;

pub(crate) use proofs::each_supported_value;

use super::observe::Guides;
use super::policy::Policy;
use super::tree::{Pause, Tree};
use crate::compile::Compiled;
use crate::limits::{Deadline, StopCause};
use crate::random::Random;
use crate::solution::Solution;
use crate::stats::Stats;
use crate::store::{Handle, Lit};

/// How many tables are freed at each further attempt, and the failures that it may take.
const ATTEMPTS: [(usize, u64); 6] = [(8, 6), (14, 15), (22, 40), (36, 100), (60, 250), (120, 600)];
/// Those that the search for a solution unlike the earlier ones may take.
const FAILURES_TO_DIFFER: u64 = 3_000;

enum Refilled {
    Solved(Solution),
    Impossible,
    /// The effort did not settle it.
    Open,
}

pub(crate) struct Refiller<'a> {
    tree: Tree,
    compiled: Arc<Compiled>,
    deadline: &'a Deadline,
    facts: Vec<Lit>,
    /// The tables whose rows are variables of the model, and are not settled by the facts.
    open: Vec<usize>,
    /// For each table, the open ones with which it shares an open variable.
    neighbours: Vec<Vec<usize>>,
    random: Random,
    pub stats: Stats,
    /// The decisions at which the caller's limit is reached.
    most_decisions: u64,
}

impl<'a> Refiller<'a> {
    pub fn new(policy: &Arc<Policy>, facts: &[Lit], deadline: &'a Deadline, most_decisions: u64) -> Self {
        let (compiled, mut tree) = (policy.compiled.clone(), Tree::new(policy.clone()));
        tree.start(facts, &[]);
        while tree.settle().is_none() && deadline.cause().is_none() {}
        let (network, store) = (&compiled.network, tree.store());
        let is_open = |&table: &usize| {
            let row = network.tables[table].row;
            !store.is_fixed(row) && !compiled.is_hidden(row.var)
        };
        let neighbours = network.tables.iter().map(|table| {
            let shared = table.vars.iter().filter(|&&view| !store.is_fixed(view));
            let columns = shared.flat_map(|view| network.columns(view.var));
            columns.map(|column| column.table as usize).filter(is_open).collect()
        });
        Refiller {
            neighbours: neighbours.collect(),
            open: (0..network.tables.len()).filter(is_open).collect(),
            random: Random::seeded(policy.orders.seed),
            facts: facts.to_vec(),
            stats: Stats::default(),
            tree,
            compiled,
            deadline,
            most_decisions,
        }
    }

    fn row(&self, table: usize) -> Handle {
        self.compiled.network.tables[table].row
    }

    /// A table and up to `count - 1` others that are joined to it. Those with most ties to the others come first, so
    /// that few of their variables are held from outside.
    fn around(&mut self, table: usize, count: usize) -> Vec<usize> {
        let (mut freed, mut border, mut ties) = (vec![table], Vec::new(), vec![0; self.neighbours.len()]);
        ties[table] = 1;
        while freed.len() < count {
            for &next in &self.neighbours[freed[freed.len() - 1]] {
                border.extend((ties[next] == 0).then_some(next));
                ties[next] += 1;
            }
            // The first table's own neighbours matter most.
            let mut merit = |&other: &usize| {
                let share = 64 * ties[other] / self.neighbours[other].len().max(1);
                share + self.random.below(24) + 64 * usize::from(self.neighbours[table].contains(&other))
            };
            let Some(best) = (0..border.len()).max_by_key(|&at| merit(&border[at])) else { break };
            freed.push(border.swap_remove(best));
        }
        freed
    }

    /// Searches for a solution in which `wanted` holds, and all tables but those `freed` have their rows of `old`.
    fn refill(
        &mut self,
        old: &Solution,
        freed: &[usize],
        wanted: &[Lit],
        failures: u64,
    ) -> Result<Refilled, StopCause> {
        let kept = self.open.iter().filter(|table| !freed.contains(table)).map(|&table| self.row(table));
        let lits =
            Vec::from_iter(kept.map(|row| row.is(old.internal(row.var))).chain(wanted.iter().copied()));
        self.solve(&lits, failures)
    }

    /// Searches for a solution in which these literals hold.
    fn solve(&mut self, lits: &[Lit], failures: u64) -> Result<Refilled, StopCause> {
        self.tree.start(&self.facts, lits);
        self.tree.reseed(self.random.number());
        let most_decisions = self.most_decisions.saturating_sub(self.stats.decisions);
        let result = loop {
            if let Some(cause) = self.deadline.cause() {
                break Err(cause);
            }
            let mut slice = self.tree.short_slice(most_decisions);
            match self.tree.run(&mut slice, &mut Guides::default()) {
                Ok(Pause::Solved) => {
                    break Ok(Refilled::Solved(Solution::from_domains(&self.compiled, self.tree.store())));
                }
                Ok(Pause::Exhausted) => break Ok(Refilled::Impossible),
                Ok(_) if self.tree.stats().failures >= failures => break Ok(Refilled::Open),
                Ok(_) => {}
                Err(cause) => break Err(cause),
            }
        };
        self.stats += self.tree.stats();
        result
    }

    /// A solution in which few tables have a row that they have in an earlier one, if that takes little effort. The
    /// rows that it was kept from are added to `banned`.
    pub fn unlike(
        &mut self,
        earlier: &[Solution],
        banned: &mut Vec<Lit>,
    ) -> Result<Option<Solution>, StopCause> {
        let mut tables = self.open.clone();
        while !tables.is_empty() {
            let rows = tables.iter().map(|&table| self.row(table));
            *banned = rows
                .flat_map(|row| earlier.iter().map(move |own| row.is_not(own.internal(row.var))))
                .collect();
            if let Refilled::Solved(solution) = self.solve(banned, FAILURES_TO_DIFFER)? {
                return Ok(Some(solution));
            }
            self.random.shuffle(&mut tables);
            tables.truncate(tables.len() / 3);
        }
        banned.clear();
        Ok(None)
    }
}
