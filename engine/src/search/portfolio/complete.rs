//! A worker that searches the whole instance, and so can prove that nothing better is left.

use std::sync::Arc;

use super::exchange::{Exchange, Subscription};
use super::worker::Worker;
use crate::limits::StopCause;
use crate::search::observe::Guides;
use crate::search::policy::Policy;
use crate::search::tree::{Pause, Tree};
use crate::stats::Stats;
use crate::store::Lit;

/// A search that has found learning futile is betting on an early end, and should not be held up.
const PLAIN_SHARE: f64 = 12.0;

pub(super) struct Complete {
    tree: Tree,
    subscription: Subscription,
}

impl Complete {
    pub fn new(policy: Arc<Policy>, facts: &[Lit], exchange: &Exchange) -> Self {
        let mut tree = Tree::new(policy);
        tree.start(facts, &[]);
        Complete { tree, subscription: exchange.subscribe() }
    }
}

impl Worker for Complete {
    fn advance(&mut self, exchange: &Exchange, most_decisions: u64) -> Result<(), StopCause> {
        self.subscription.update(&mut self.tree, exchange);
        match self.tree.run(&mut self.tree.slice(most_decisions), &mut Guides::default())? {
            Pause::Solved => self.subscription.cost = Some(exchange.offer(&self.tree).0.cost),
            Pause::Exhausted => exchange.lock().is_finished = true,
            Pause::Yield | Pause::Assumed => {}
        }
        Ok(())
    }

    fn work(&self) -> u64 {
        self.tree.work()
    }

    fn share(&self) -> f64 {
        if self.tree.learns() { 1.0 } else { PLAIN_SHARE }
    }

    fn stats(&self) -> Stats {
        self.tree.stats()
    }
}
