//! Core-guided search, which raises the bound from below: OLL, with stratification and hardening.
//!
//! It assumes that no term of the objective costs more than it must. Each core of those assumptions shows that one
//! does, so the bound rises, and the core's members give way to a count of how many do. A solution under all the
//! assumptions is optimal. First each term of more than two values is probed alone, from its bound and in growing
//! steps. For an objective that is no sum, that is all.

use std::sync::Arc;

use indexmap::IndexMap;

use super::exchange::{Exchange, Subscription};
use super::totaliser::Totalisers;
use super::worker::Worker;
use crate::limits::StopCause;
use crate::search::objective::Cost;
use crate::search::observe::Guides;
use crate::search::policy::Policy;
use crate::search::tree::{Pause, Tree};
use crate::stats::Stats;
use crate::store::{Handle, Lit};

/// A core is made smaller by leaving out each member in turn, for this many failures each, if it is no larger than this.
const SHRINKING_FAILURES: u64 = 16;
const LARGEST_SHRUNK: usize = 200;
/// The failures that probing terms alone gets in all, for each time that they do not rise.
const PROBING_FAILURES: u64 = 2000;
/// While no more cores than this would close the gap, it gets as much effort as the main search.
const FEW_CORES: f64 = 20.0;
/// Its share when it is far from closing the gap, and when it would soon do so.
const SHARES: (f64, f64) = (0.08, 1.5);

/// What costs more once an assumption has been given up.
#[derive(Clone, Copy)]
enum Sequel {
    None,
    /// A term is above this value.
    Term {
        view: Handle,
        weight: Cost,
        value: i64,
    },
    /// More than so many of a core's members fail.
    Count {
        totaliser: usize,
        weight: Cost,
        count: usize,
    },
}

/// What it costs if an assumption is false.
struct Soft {
    weight: Cost,
    sequel: Sequel,
}

/// A core that is being shrunk: the members from `needed` on have yet to be tried.
struct Shrinking {
    core: Vec<Lit>,
    needed: usize,
}

pub(super) struct CoreGuided {
    tree: Tree,
    subscription: Subscription,
    totalisers: Totalisers,
    /// Any solution costs this much, and the weights of the assumptions that it breaks.
    least: Cost,
    softs: IndexMap<Lit, Soft>,
    /// These join the assumptions once the others have no more cores, so that the cores do not overlap.
    postponed: Vec<Sequel>,
    /// Only assumptions that weigh this much are made.
    stratum: Cost,
    /// The terms that have yet to be probed alone, the last first, and the failures that each probe gets.
    unprobed: Vec<Handle>,
    patience: u64,
    /// How far above its bound that term is probed.
    step: i64,
    shrinking: Option<Shrinking>,
    is_asking: bool,
    /// The failures when the question was put.
    asked_at: u64,
    /// The bound and the work, at the last two times that the work had doubled.
    marks: [(Cost, u64); 2],
    share: f64,
}

impl CoreGuided {
    pub fn new(policy: &Policy, facts: &[Lit], exchange: &Exchange) -> Self {
        let mut own = policy.for_learning_worker(1);
        own.orders.ignores_model = true;
        let mut tree = Tree::incremental(Arc::new(own));
        facts.iter().for_each(|&fact| tree.add_clause([fact].into_iter()));
        let (compiled, mut least) = (&policy.compiled, policy.compiled.costs.constant);
        let terms = compiled.costs.terms.iter().map(|&(view, weight)| {
            let value = compiled.declared.min(view);
            least += weight * Cost::from(value);
            Sequel::Term { view, weight, value }
        });
        let unprobed =
            compiled.costs.terms.iter().map(|term| term.0).filter(|&view| compiled.declared.size(view) > 2);
        let (unprobed, is_sum) = (Vec::from_iter(unprobed), compiled.costs.terms.len() > 1);
        CoreGuided {
            postponed: terms.collect(),
            patience: if is_sum {
                (PROBING_FAILURES / unprobed.len().max(1) as u64).min(PROBING_FAILURES / 10)
            } else {
                u64::MAX / 2
            },
            unprobed,
            totalisers: Totalisers::new(compiled.spare.clone()),
            subscription: exchange.subscribe(),
            softs: IndexMap::new(),
            stratum: Cost::MAX,
            step: 0,
            shrinking: None,
            is_asking: false,
            asked_at: 0,
            marks: [(least, 0); 2],
            share: 0.5,
            least,
            tree,
        }
    }

    /// Makes an assumption of what comes next. The tree is at its root.
    fn introduce(&mut self, sequel: Sequel) {
        let (lit, weight, sequel) = match sequel {
            Sequel::None => return,
            Sequel::Term { view, weight, value } => {
                let least = self.tree.store().min(view).max(value);
                self.least += weight * (Cost::from(least) - Cost::from(value));
                let Some(next) = self.tree.store().next_above(view, least) else { return };
                let sequel = Sequel::Term { view, weight, value: next };
                (view.at_most(least), weight * (Cost::from(next) - Cost::from(least)), sequel)
            }
            Sequel::Count { totaliser, weight, count } => {
                let more = self.totalisers.more_than(totaliser, count, &mut self.tree);
                let Some(more) = more.filter(|&lit| lit != Lit::FALSE) else { return };
                (!more, weight, Sequel::Count { totaliser, weight, count: count + 1 })
            }
        };
        self.softs.insert(lit, Soft { weight, sequel });
    }

    /// One of these assumptions fails.
    fn relax(&mut self, core: &[Lit]) {
        let weight = core.iter().map(|lit| self.softs[lit].weight).min().unwrap_or(0);
        self.least += weight;
        for lit in core {
            let soft = &mut self.softs[lit];
            soft.weight -= weight;
            self.postponed.push(std::mem::replace(&mut soft.sequel, Sequel::None));
        }
        let broken = Vec::from_iter(core.iter().map(|&lit| !lit));
        self.postponed.push(Sequel::Count { totaliser: self.totalisers.add(&broken), weight, count: 1 });
        self.tree.add_clause(broken.into_iter());
    }

    /// Drops the assumptions that are settled, and requires those that no better solution can afford to break.
    fn harden(&mut self, best: Cost, exchange: &Exchange) {
        let (gap, spare) = (best - self.least, self.tree.policy().compiled.spare.start);
        for (lit, soft) in self.softs.extract_if(.., |_, soft| soft.weight == 0 || soft.weight >= gap) {
            if soft.weight > 0 {
                self.tree.add_clause([lit].into_iter());
                (lit.var < spare).then(|| exchange.publish(&[lit]));
            }
        }
    }

    /// With no core left among the assumptions, takes in more. Says whether there were any.
    fn widen(&mut self) -> bool {
        self.tree.ask(&[]);
        let is_new = self.postponed.iter().any(|sequel| !matches!(sequel, Sequel::None));
        std::mem::take(&mut self.postponed).into_iter().for_each(|sequel| self.introduce(sequel));
        let heaviest =
            |below: Cost| self.softs.values().map(|soft| soft.weight).filter(|&own| own < below).max();
        if is_new && heaviest(Cost::MAX) >= Some(self.stratum) {
            return true;
        }
        heaviest(self.stratum).map(|weight| self.stratum = weight - weight / 3).is_some()
    }

    fn ask(&mut self, exchange: &Exchange) {
        let best = self.subscription.cost.unwrap_or(Cost::MAX);
        let assumed = if let Some(Shrinking { core, needed }) = &self.shrinking {
            [&core[..*needed], &core[needed + 1..]].concat()
        } else if let Some(&view) = self.unprobed.last() {
            self.tree.ask(&[]);
            let (store, least) = (self.tree.store(), self.tree.store().min(view));
            vec![view.at_most(least.saturating_add(self.step).min(store.middle(view)))]
        } else {
            self.harden(best, exchange);
            self.softs.iter().filter(|(_, soft)| soft.weight >= self.stratum).map(|(&lit, _)| lit).collect()
        };
        self.tree.ask(&assumed);
        (self.is_asking, self.asked_at) = (true, self.tree.stats().failures);
    }

    /// Takes the answer to the question: a core, or else a solution or no verdict in time.
    fn conclude(&mut self, core: Option<Vec<Lit>>, exchange: &Exchange) {
        let shrinking = match (core, self.shrinking.take()) {
            (Some(core), _) if core.is_empty() => return exchange.lock().is_finished = true,
            (Some(core), _) if !self.unprobed.is_empty() => {
                self.step = self.step.saturating_mul(2).saturating_add(1);
                return self.tree.add_clause([!core[0]].into_iter());
            }
            (None, _) if !self.unprobed.is_empty() => {
                self.unprobed.pop_if(|_| std::mem::take(&mut self.step) == 0);
                return;
            }
            (None, None) => return self.share = if self.widen() { self.share } else { 0.0 },
            (None, Some(Shrinking { core, needed })) => Shrinking { core, needed: needed + 1 },
            (Some(smaller), Some(Shrinking { mut core, needed })) => {
                let needed = core[..needed].iter().filter(|lit| smaller.contains(lit)).count();
                core.retain(|lit| smaller.contains(lit));
                Shrinking { core, needed }
            }
            (Some(mut core), None) => {
                core.sort_by_key(|lit| self.softs.get_full(lit).map(|(at, _, soft)| (soft.weight, at)));
                core.dedup();
                Shrinking { core, needed: 0 }
            }
        };
        if (2..=LARGEST_SHRUNK).contains(&shrinking.core.len()) && shrinking.needed < shrinking.core.len() {
            return self.shrinking = Some(shrinking);
        }
        self.relax(&shrinking.core);
        exchange.lock().raise_least(Some(self.least));
    }

    /// Each time that its work has doubled, sets its share by how much of the gap it closed meanwhile.
    fn review(&mut self, exchange: &Exchange) {
        let (work, board) = (self.tree.work(), exchange.lock());
        let (Some(best), true) = (&board.best, work > 2 * self.marks[1].1 && self.share > 0.0) else {
            return;
        };
        let least = self.tree.least_cost().map_or(self.least, |least| least.max(self.least));
        self.marks = [self.marks[1], (least, work)];
        if work >= self.tree.policy().budgets.lone_work {
            let closed = (least - self.marks[0].0) as f64 / (best.cost - least).max(1) as f64;
            let weights = self.softs.values().map(|soft| soft.weight as f64);
            let cores_left =
                (best.cost - least) as f64 * self.softs.len().max(1) as f64 / weights.sum::<f64>().max(1.0);
            self.share =
                (2.0 * closed).max((FEW_CORES / cores_left.max(1.0)).min(1.0)).clamp(SHARES.0, SHARES.1);
        }
    }
}

impl Worker for CoreGuided {
    fn advance(&mut self, exchange: &Exchange, most_decisions: u64) -> Result<(), StopCause> {
        self.subscription.update(&mut self.tree, exchange);
        self.review(exchange);
        if !self.is_asking {
            self.ask(exchange);
        }
        let core = match self.tree.run(&mut self.tree.slice(most_decisions), &mut Guides::default())? {
            Pause::Exhausted => Some(self.tree.core()),
            Pause::Solved => {
                exchange.offer(&self.tree);
                None
            }
            // With nothing assumed, the root's bounds are all that there is to learn.
            Pause::Assumed if self.stratum == Cost::MAX && self.unprobed.is_empty() => None,
            _ if self.shrinking.is_some()
                && self.tree.stats().failures >= self.asked_at + SHRINKING_FAILURES =>
            {
                None
            }
            _ if !self.unprobed.is_empty() && self.tree.stats().failures >= self.asked_at + self.patience => {
                None
            }
            Pause::Yield | Pause::Assumed => return Ok(()),
        };
        self.is_asking = false;
        self.conclude(core, exchange);
        Ok(())
    }

    fn work(&self) -> u64 {
        self.tree.work()
    }

    fn share(&self) -> f64 {
        self.share
    }

    fn stats(&self) -> Stats {
        self.tree.stats()
    }
}
