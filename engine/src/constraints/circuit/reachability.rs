//! The cycle must be able to leave any set of nodes that it enters. One depth-first search, from a node that is
//! visited, finds subtrees with no arc out, which are left out, and with only one, which is taken.

use std::cell::RefCell;
use std::ops::Range;

use super::Tour;
use crate::bits::{bits_from, ones, shift_down};
use crate::propagator::{Narrowing, Propagator, Scope};
use crate::store::{Domains, Event, Lit, Narrowed, Priority};

/// A graph with more arcs than this for each node is seldom cut, and is not searched.
const MOST_ARCS_PER_NODE: u64 = 16;
const UNSEEN: usize = usize::MAX;

#[derive(Clone)]
pub(super) struct Reachability(pub Tour);

/// An arc, after the number of its head in the order of the search.
type Exit = (usize, usize, usize);

/// A node whose subtree is being searched.
struct Frame {
    node: usize,
    /// The first of the 64 successors that are being gone through, and those that are left.
    window: (usize, u64),
    /// The two arcs from the subtree that reach furthest back.
    exits: [Exit; 2],
    visited: Option<usize>,
}

impl Frame {
    fn note(&mut self, exit: Exit) {
        if exit < self.exits[1] {
            self.exits = [exit.min(self.exits[0]), exit.max(self.exits[0])];
        }
    }
}

#[derive(Default)]
pub(super) struct Search {
    order: Vec<usize>,
    numbers: Vec<usize>,
    stack: Vec<Frame>,
}

impl Reachability {
    fn successors(&self, domains: &Domains, node: usize, first: usize) -> u64 {
        domains.window(self.0.next[node], first as i64) & !bits_from((self.0.next.len() - first) as i64)
    }

    fn enter(&self, search: &mut Search, domains: &Domains, node: usize) {
        search.numbers[node] = search.order.len();
        search.order.push(node);
        let visited = domains.holds(self.0.visits(node)).then_some(node);
        let (window, exits) = ((0, self.successors(domains, node, 0)), [(UNSEEN, 0, 0); 2]);
        search.stack.push(Frame { node, window, exits, visited });
    }

    /// Cites that no arc but the `spared` leaves the nodes with these numbers.
    fn cite_closed(
        &self,
        search: &Search,
        set: Range<usize>,
        spared: Option<Exit>,
        domains: &Domains,
        reason: &mut Vec<Lit>,
    ) {
        let mut outside = vec![0_u64; self.0.next.len().div_ceil(64)];
        for node in (0..self.0.next.len()).filter(|&node| !set.contains(&search.numbers[node])) {
            outside[node / 64] |= 1 << (node % 64);
        }
        for &node in &search.order[set] {
            let (view, spared) = (self.0.next[node], spared.filter(|exit| exit.1 == node).map(|exit| exit.2));
            let barred = outside.iter().enumerate().map(|(index, &word)| {
                (
                    64 * index as i64,
                    word & !spared.filter(|head| head / 64 == index).map_or(0, |head| 1 << (head % 64)),
                )
            });
            if view.is_word() {
                let mask = barred.fold(0, |mask, (first, word)| {
                    mask | shift_down(word, view.offset.saturating_sub(first))
                });
                reason.push(Lit::within(view.var, !mask));
            } else if let Some(value) = domains.value(view) {
                reason.push(view.is(value));
            } else {
                reason.extend(
                    barred.flat_map(|(first, word)| ones(word).map(move |at| view.is_not(first + at as i64))),
                );
            }
        }
    }

    /// Leaves out some nodes, because a closed set parts them from the root.
    fn leave_out(
        &self,
        search: &Search,
        closed: Range<usize>,
        nodes: impl Iterator<Item = usize>,
        domains: &mut Narrowing,
    ) -> Narrowed {
        let mut shared = None;
        for skipped in nodes.map(|node| !self.0.visits(node)) {
            if !domains.holds(skipped) {
                let hint = *shared.get_or_insert_with(|| {
                    domains.note(|domains, reason| {
                        self.cite_closed(search, closed.clone(), None, domains, reason);
                        reason.push(self.0.visits(search.order[0]));
                    })
                });
                domains.imply(skipped, hint)?;
            }
        }
        Ok(())
    }

    fn leave(
        &self,
        search: &Search,
        Frame { node, exits, visited, .. }: &Frame,
        domains: &mut Narrowing,
    ) -> Narrowed {
        let subtree = search.numbers[*node]..search.order.len();
        match (exits.map(|exit| exit.0 < subtree.start), visited) {
            ([false, _], _) => {
                self.leave_out(search, subtree.clone(), search.order[subtree].iter().copied(), domains)
            }
            ([true, false], &Some(visited)) => {
                domains.deduce_with(self.0.next[exits[0].1].is(exits[0].2 as i64), |domains, reason| {
                    self.cite_closed(search, subtree, Some(exits[0]), domains, reason);
                    reason.extend([self.0.visits(search.order[0]), self.0.visits(visited)]);
                })
            }
            _ => Ok(()),
        }
    }
}

impl Propagator for Reachability {
    type Handles = RefCell<Search>;

    fn attach(&self, scope: &mut Scope) -> Self::Handles {
        scope.wake_on(&self.0.next, Event::Domain);
        scope.set_priority(Priority::Low);
        RefCell::default()
    }

    fn propagate(&self, search: &RefCell<Search>, domains: &mut Narrowing) -> Narrowed {
        let (search, count) = (&mut *search.borrow_mut(), self.0.next.len());
        let arcs: u64 = self.0.next.iter().map(|&view| domains.size(view).min(count as u64)).sum();
        let root = (0..count).find(|&node| domains.holds(self.0.visits(node)));
        let Some(root) = root.filter(|_| arcs <= MOST_ARCS_PER_NODE * count as u64) else { return Ok(()) };
        search.order.clear();
        search.stack.clear();
        search.numbers.clear();
        search.numbers.resize(count, UNSEEN);
        self.enter(search, domains, root);
        while let Some(frame) = search.stack.last_mut() {
            let (first, left) = frame.window;
            if let Some(head) = ones(left).next().map(|at| first + at) {
                frame.window.1 &= left - 1;
                match search.numbers[head] {
                    UNSEEN => self.enter(search, domains, head),
                    number => frame.note((number, frame.node, head)),
                }
            } else if first + 64 < count {
                frame.window = (first + 64, self.successors(domains, frame.node, first + 64));
            } else if let (Some(done), Some(parent)) = (search.stack.pop(), search.stack.last_mut()) {
                done.exits.into_iter().for_each(|exit| parent.note(exit));
                parent.visited = parent.visited.or(done.visited);
                self.leave(search, &done, domains)?;
            }
        }
        let unseen = (0..count).filter(|&node| search.numbers[node] == UNSEEN);
        self.leave_out(search, 0..search.order.len(), unseen, domains)
    }
}
