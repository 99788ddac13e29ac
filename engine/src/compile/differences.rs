//! The graph of a model's difference constraints, for fixpoints that creep.
//!
//! Propagators that take turns move a bound along a chain by one link a round, and round a cycle by one step at a time.
//! So when a fixpoint is slow, they are run in topological order, as in the Bellman-Ford algorithm of Goldberg and
//! Radzik. A cycle that raises its own bounds is a conflict at once.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::space::Space;
use crate::propagator::Guards;
use crate::store::{Cause, Domains, Handle, Lit, Narrowed};

/// A fixpoint is slow once it has taken this many runs for each arc, and some more.
const RUNS_PER_ARC: u64 = 16;
const MORE_RUNS: u64 = 4096;
const MOST_PASSES: usize = 8;
const NO_ARC: usize = usize::MAX;

/// Under its guards, `to ≥ from + rest + constant`, which a propagator enforces.
struct Arc {
    from: usize,
    to: usize,
    rest: Handle,
    constant: i64,
    guards: Guards,
    propagator: u32,
}

#[derive(Default)]
pub(crate) struct Differences {
    /// Each is a large variable's internal value or, with `true`, its negative.
    nodes: IndexSet<(u32, bool), FxBuildHasher>,
    /// Sorted by `from`, once compiling has ended.
    arcs: Vec<Arc>,
    /// Where those from each node start.
    starts: Vec<usize>,
}

impl Differences {
    /// Notes that a propagator enforces `a + b + rest ≤ most`. The first two are large, and have no factor or offset.
    pub(super) fn add(&mut self, [a, b, rest]: [Handle; 3], most: i64, guards: Guards, propagator: u32) {
        for (from, other) in [(a, b), (b, a)] {
            let (from, to) = ((from.var, from.scale < 0), (other.var, other.scale > 0));
            let [from, to] = [from, to].map(|node| self.nodes.insert_full(node).0);
            self.arcs.push(Arc { from, to, rest, constant: -most, guards: guards.clone(), propagator });
        }
    }

    pub(super) fn finish(mut self) -> Self {
        self.arcs.sort_by_cached_key(|arc| arc.from);
        self.starts =
            (0..=self.nodes.len()).map(|node| self.arcs.partition_point(|arc| arc.from < node)).collect();
        self
    }

    /// For each arc under a condition: its two variables, and the innermost guard.
    pub fn conditions(&self) -> impl Iterator<Item = ([u32; 2], Lit)> {
        self.arcs.iter().filter(|arc| self.nodes[arc.from].0 < self.nodes[arc.to].0).filter_map(|arc| {
            let condition = arc.guards.iter().rfind(|&&guard| guard != Lit::TRUE)?;
            Some(([arc.from, arc.to].map(|node| self.nodes[node].0), *condition))
        })
    }

    /// Whether a fixpoint that has taken this many runs may be creeping.
    pub(super) fn is_slow(&self, runs: u64) -> bool {
        !self.arcs.is_empty() && runs >= MORE_RUNS + RUNS_PER_ARC * self.arcs.len() as u64
    }

    fn least(&self, node: usize, domains: &Domains) -> i128 {
        let (var, is_negative) = self.nodes[node];
        let (min, max) = domains.large_bounds(var);
        if is_negative { -i128::from(max) } else { min.into() }
    }

    /// The arcs that apply. Where they make no cycle, each comes after those that lead to it.
    fn in_order(&self, domains: &Domains) -> Vec<usize> {
        let leaving = |node: usize| {
            (self.starts[node]..self.starts[node + 1])
                .filter(|&arc| self.arcs[arc].guards.iter().all(|&guard| domains.holds(guard)))
        };
        let (mut is_seen, mut order, mut stack) = (vec![false; self.nodes.len()], Vec::new(), Vec::new());
        for start in 0..self.nodes.len() {
            if !std::mem::replace(&mut is_seen[start], true) {
                stack.push((start, leaving(start)));
            }
            while let Some((node, arcs)) = stack.last_mut() {
                match arcs.map(|arc| self.arcs[arc].to).find(|&to| !std::mem::replace(&mut is_seen[to], true))
                {
                    Some(next) => stack.push((next, leaving(next))),
                    None => {
                        order.extend(leaving(*node));
                        stack.pop();
                    }
                }
            }
        }
        order.reverse();
        order
    }

    /// A cycle among the arcs that last raised each node, if it would raise them without end.
    fn rising_cycle(&self, parents: &[usize], domains: &Domains) -> Option<Vec<&Arc>> {
        let back_from = |node: usize| {
            std::iter::successors(self.arcs.get(parents[node]), |arc| self.arcs.get(parents[arc.from]))
        };
        let mut walks = vec![usize::MAX; parents.len()];
        (0..parents.len()).find_map(|walk| {
            let met = back_from(walk).find(|arc| {
                walks[arc.to] != usize::MAX || {
                    walks[arc.to] = walk;
                    false
                }
            })?;
            (walks[met.to] == walk).then_some(())?;
            let cycle = Vec::from_iter(back_from(met.from).take_while(|arc| arc.to != met.to).chain([met]));
            (cycle.iter().map(|arc| arc.weight(domains)).sum::<i128>() > 0).then_some(cycle)
        })
    }
}

impl Arc {
    fn weight(&self, domains: &Domains) -> i128 {
        i128::from(domains.min(self.rest)) + i128::from(self.constant)
    }
}

impl Space {
    pub(super) fn settle_differences(&mut self) -> Narrowed {
        let compiled = self.compiled.clone();
        let graph = &compiled.differences;
        let (order, mut parents) = (graph.in_order(&self.store), vec![NO_ARC; graph.nodes.len()]);
        for _ in 0..MOST_PASSES {
            let runs = self.runs;
            for (at, arc) in order.iter().map(|&at| (at, &graph.arcs[at])) {
                if graph.least(arc.to, &self.store)
                    < graph.least(arc.from, &self.store) + arc.weight(&self.store)
                {
                    parents[arc.to] = at;
                    self.run(arc.propagator)?;
                }
            }
            if self.runs == runs {
                break;
            } else if let Some(cycle) = graph.rising_cycle(&parents, &self.store) {
                let (start, store) = (self.store.log.notes.len(), &mut self.store);
                let conditions =
                    cycle.iter().flat_map(|arc| arc.guards.iter().copied().chain([store.lower(arc.rest)]));
                let reason: Vec<Lit> = conditions.filter(|_| store.is_logging()).collect();
                store.log.notes.extend(reason);
                store.cause = Cause::Cycle;
                return Err(store.fail(start as u64));
            }
        }
        Ok(())
    }
}
