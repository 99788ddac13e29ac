//! One depth-first search, from a node that is chosen: what it cannot reach is left out, and each cut node and bridge on
//! the way to another chosen node is chosen too. A reason is the border of one side of the cut.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use super::Links;
use crate::propagator::{Narrowing, Propagator, Scope};
use crate::store::{Domains, Lit, Narrowed, Priority};

const UNSEEN: u32 = u32::MAX;

#[derive(Clone)]
pub(super) struct Connected(pub Arc<Links>);

/// A node whose subtree is being searched.
#[derive(Clone, Copy)]
struct Frame {
    node: u32,
    /// The edge that led here, and how many of the node's own have been gone through.
    entry: u32,
    done: u32,
    /// The least number that another edge from the subtree reaches.
    low: u32,
    /// A node of the subtree that is chosen.
    chosen: Option<u32>,
}

#[derive(Default)]
pub(super) struct Search {
    order: Vec<u32>,
    numbers: Vec<u32>,
    stack: Vec<Frame>,
}

impl Connected {
    /// Cites what blocks each edge out of the nodes with these numbers, but for those that are `spared`.
    fn cite_border(
        &self,
        (search, set): (&Search, Range<u32>),
        spared: impl Fn(u32, u32) -> bool,
        domains: &Domains,
        reason: &mut Vec<Lit>,
    ) {
        let Links { nodes, edges, around, .. } = &*self.0;
        let all = search.order[set.start as usize..set.end as usize]
            .iter()
            .flat_map(|&node| &around[node as usize]);
        for &(edge, other) in
            all.filter(|own| !set.contains(&search.numbers[own.1 as usize]) && !spared(own.0, own.1))
        {
            let (edge, other) = (edges[edge as usize], nodes[other as usize]);
            reason.push(if domains.fails(edge) { !edge } else { !other });
        }
    }

    fn enter(&self, search: &mut Search, domains: &Domains, node: u32, entry: u32) {
        let (low, chosen) =
            (search.order.len() as u32, domains.holds(self.0.nodes[node as usize]).then_some(node));
        search.numbers[node as usize] = low;
        search.order.push(node);
        search.stack.push(Frame { node, entry, done: 0, low, chosen });
    }

    /// Searches the component of `start`. If that is the root, it chooses the cut nodes and bridges.
    fn search_from(&self, search: &mut Search, start: u32, domains: &mut Narrowing) -> Narrowed {
        let (Links { nodes, edges, around, .. }, is_root) = (&*self.0, search.order.is_empty());
        self.enter(search, domains, start, UNSEEN);
        while let Some(frame) = search.stack.last_mut() {
            if let Some(&(edge, other)) = around[frame.node as usize].get(frame.done as usize) {
                frame.done += 1;
                if edge != frame.entry && !domains.fails(edges[edge as usize]) {
                    match search.numbers[other as usize] {
                        UNSEEN if domains.fails(nodes[other as usize]) => {}
                        UNSEEN => self.enter(search, domains, other, edge),
                        number => frame.low = frame.low.min(number),
                    }
                }
                continue;
            }
            let (Some(child), Some(parent)) = (search.stack.pop(), search.stack.last_mut()) else { break };
            (parent.low, parent.chosen) = (parent.low.min(child.low), parent.chosen.or(child.chosen));
            let (parent, subtree) =
                (parent.node, search.numbers[child.node as usize]..search.order.len() as u32);
            let Some(chosen) =
                child.chosen.filter(|_| is_root && child.low >= search.numbers[parent as usize])
            else {
                continue;
            };
            let both_sides = [nodes[start as usize], nodes[chosen as usize]];
            domains.deduce_with(nodes[parent as usize], |domains, reason| {
                self.cite_border((search, subtree.clone()), |_, other| other == parent, domains, reason);
                reason.extend(both_sides);
            })?;
            if child.low == subtree.start {
                domains.deduce_with(edges[child.entry as usize], |domains, reason| {
                    self.cite_border((search, subtree), |edge, _| edge == child.entry, domains, reason);
                    reason.extend(both_sides);
                })?;
            }
        }
        Ok(())
    }
}

impl Propagator for Connected {
    type Handles = RefCell<Search>;

    fn attach(&self, scope: &mut Scope) -> Self::Handles {
        self.0.watch(scope);
        scope.set_priority(Priority::Low);
        RefCell::default()
    }

    fn propagate(&self, search: &RefCell<Search>, domains: &mut Narrowing) -> Narrowed {
        let (search, nodes) = (&mut *search.borrow_mut(), &self.0.nodes);
        let Some(root) = nodes.iter().position(|&node| domains.holds(node)) else { return Ok(()) };
        search.order.clear();
        search.stack.clear();
        search.numbers.clear();
        search.numbers.resize(nodes.len(), UNSEEN);
        self.search_from(search, root as u32, domains)?;
        let reached = 0..search.order.len() as u32;
        for start in 0..nodes.len() {
            if search.numbers[start] != UNSEEN || domains.fails(nodes[start]) {
                continue;
            }
            let first = search.order.len();
            self.search_from(search, start as u32, domains)?;
            let own = first as u32..search.order.len() as u32;
            let smaller = if own.len() < reached.len() { own } else { reached.clone() };
            let hint = domains.note(|domains, reason| {
                self.cite_border((search, smaller), |_, _| false, domains, reason);
                reason.push(nodes[root]);
            });
            search.order[first..].iter().try_for_each(|&node| domains.imply(!nodes[node as usize], hint))?;
        }
        Ok(())
    }
}
