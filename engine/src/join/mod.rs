//! Lists all solutions of a small model of tables, as a database joins relations: by generic join on lazy tries.
//!
//! It prunes less than the tree, but a step costs a hundredth as much. It accepts tables over at most 32 values, in
//! which a variable has at most two columns, with `all_different` and one `all_unlike` on their rows.

mod frame;
mod kernel;
mod query;
mod symmetry;
mod trie;

use std::sync::Arc;

use kernel::Kernel;
use query::Query;

use crate::compile::Space;
use crate::solution::Solution;
use crate::stats::{Stats, Strategy};

/// A part of a join's search.
pub(crate) struct Part {
    query: Arc<Query>,
    domains: Vec<u32>,
}

/// A kernel of any size.
trait Searching: Send {
    /// Searches for a moment. Returns whether there was anything to do, or any solution is waiting.
    fn run(&mut self, query: &Query) -> bool;
    /// Drops a solution that is waiting, and gives each slot's row in it.
    fn take_solution(&mut self, query: &Query, rows: &mut Vec<usize>) -> bool;
    /// Takes the domains of a part to search.
    fn add(&mut self, domains: Vec<u32>);
    /// Gives some of the work away, and keeps some.
    fn split(&mut self, query: &Query) -> Option<Vec<u32>>;
    fn stats(&self) -> Stats;
}

pub(crate) struct Join {
    query: Arc<Query>,
    kernel: Box<dyn Searching>,
    /// Each slot's row in the latest solution, and whether its mirror image is still to come.
    rows: Vec<usize>,
    owes_image: bool,
}

impl Join {
    /// The search of what is left in a space that has been propagated, if it can be a join.
    pub fn new(space: &Space) -> Option<Self> {
        let query = Arc::new(Query::new(space)?);
        let mut join = Join::empty(query.clone());
        query.parts().for_each(|domains| join.kernel.add(domains));
        Some(join)
    }

    fn empty(query: Arc<Query>) -> Self {
        let kernel: Box<dyn Searching> = match (query.vars.len() + 1).max(2 * query.slots.len()) {
            ..=32 => Box::new(Kernel::<32, 16>::new(&query)),
            33..=64 => Box::new(Kernel::<64, 32>::new(&query)),
            _ => Box::new(Kernel::<128, 64>::new(&query)),
        };
        Join { query, kernel, rows: Vec::new(), owes_image: false }
    }

    /// Goes on with a part of the same instance. A join that has run before keeps its tries.
    pub fn receive(join: &mut Option<Self>, Part { query, domains }: Part) {
        join.get_or_insert_with(|| Join::empty(query)).kernel.add(domains);
    }

    pub fn split(&mut self) -> Option<Part> {
        Some(Part { domains: self.kernel.split(&self.query)?, query: self.query.clone() })
    }

    pub fn stats(&self) -> Stats {
        Stats { strategy: Strategy::General, ..self.kernel.stats() }
    }

    /// Searches for a moment, for up to `wanted` solutions. Returns how many it found, or `None` at the end.
    pub fn run(&mut self, wanted: u64, mut out: Option<&mut Vec<Solution>>) -> Option<u64> {
        if !self.kernel.run(&self.query) && !self.owes_image {
            return None;
        }
        let mut found = 0;
        while found < wanted && self.next_solution() {
            out.iter_mut().for_each(|out| out.push(self.query.solution(&self.rows)));
            found += 1;
        }
        Some(found)
    }

    fn next_solution(&mut self) -> bool {
        let mirror = self.query.mirror.as_ref();
        if let (true, Some(mirror)) = (std::mem::take(&mut self.owes_image), mirror) {
            mirror.reflect(&mut self.rows);
            return true;
        }
        let is_found = self.kernel.take_solution(&self.query, &mut self.rows);
        let value = |var| self.query.value(var, &self.rows);
        self.owes_image =
            is_found && mirror.is_some_and(|mirror| value(mirror.pair.0) < value(mirror.pair.1));
        is_found
    }
}
