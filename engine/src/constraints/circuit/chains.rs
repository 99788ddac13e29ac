//! The end of a chain of fixed successors may not return to its start, while a node outside it must be visited.

use std::cell::RefCell;

use super::Tour;
use crate::propagator::{Narrowing, Propagator, Scope};
use crate::store::{Event, Narrowed};

#[derive(Clone)]
pub(super) struct NoSubtour(pub Tour);

#[derive(Default)]
pub(super) struct Chains {
    successors: Vec<Option<usize>>,
    is_entered: Vec<bool>,
    is_met: Vec<bool>,
    /// The nodes of one chain after another, and where each chain ends.
    nodes: Vec<usize>,
    ends: Vec<usize>,
}

impl Chains {
    fn trace(&mut self) {
        let count = self.successors.len();
        for flags in [&mut self.is_met, &mut self.is_entered] {
            flags.clear();
            flags.resize(count, false);
        }
        self.successors.iter().flatten().for_each(|&next| self.is_entered[next] = true);
        self.nodes.clear();
        self.ends.clear();
        // Chains come first; any node that they do not meet is on a closed cycle.
        for is_entered in [false, true] {
            for start in (0..count).filter(|&start| self.is_entered[start] == is_entered) {
                let (mut next, before) = (Some(start), self.nodes.len());
                while let Some(node) = next.filter(|&node| !self.is_met[node]) {
                    self.is_met[node] = true;
                    self.nodes.push(node);
                    next = self.successors[node];
                }
                self.ends.extend(Some(self.nodes.len()).filter(|&end| end > before));
            }
        }
    }
}

impl Propagator for NoSubtour {
    type Handles = RefCell<Chains>;

    fn attach(&self, scope: &mut Scope) -> Self::Handles {
        scope.wake_on(&self.0.next, Event::Fixed);
        RefCell::default()
    }

    fn propagate(&self, chains: &RefCell<Chains>, domains: &mut Narrowing) -> Narrowed {
        let (chains, Tour { next, .. }) = (&mut *chains.borrow_mut(), &self.0);
        let successor = |&view| usize::try_from(domains.value(view)?).ok().filter(|&node| node < next.len());
        chains.successors.clear();
        chains.successors.extend(next.iter().map(successor));
        chains.trace();
        // One of these two lies outside any chain that does not hold all the nodes which must be visited.
        let is_visited = |&node: &usize| domains.holds(self.0.visits(node));
        let outermost = [chains.nodes.iter().position(is_visited), chains.nodes.iter().rposition(is_visited)];
        let mut start = 0;
        for &end in &chains.ends {
            let span = std::mem::replace(&mut start, end)..end;
            let outsider = outermost.into_iter().flatten().find(|at| !span.contains(at));
            let (Some(outsider), chain @ &[first, .., last]) = (outsider, &chains.nodes[span]) else {
                continue;
            };
            domains.deduce_with(next[last].is_not(first as i64), |_, reason| {
                reason.extend(chain.windows(2).map(|step| next[step[0]].is(step[1] as i64)));
                reason.push(self.0.visits(chains.nodes[outsider]));
            })?;
        }
        Ok(())
    }
}
