//! The same filtering where many variables share a few values, at a cost that does not depend on how many they are.
//!
//! Each value is a node, and the graph of moves between nodes is kept up to date as single variables change.

use std::cell::RefCell;
use std::sync::Arc;

use smallvec::SmallVec;

use crate::bits::ones;
use crate::compile::{Compiler, Occurrences};
use crate::propagator::{Hint, Narrowing, Propagator, Scope};
use crate::store::{Event, Handle, Lit, Narrowed, Notices};

/// A set of nodes is one word, with a bit to spare for the sink.
const MOST_NODES: usize = 63;

#[derive(Clone)]
struct IncrementalMatching {
    views: Arc<[Handle]>,
    /// Every value that is listed or can be taken.
    nodes: Arc<[Occurrences]>,
}

/// The residual graph of an assignment of variables to nodes.
struct ResidualGraph {
    views: Arc<[Handle]>,
    nodes: Arc<[Occurrences]>,
    /// For each variable, the node that it is assigned to and those that it can take; none before the first run.
    assignments: Vec<(usize, u64)>,
    /// For each pair of nodes, the variables assigned to the first that can take the second.
    movers: Vec<Vec<u32>>,
    /// For each variable and node that it can take, its position among those movers.
    places: Vec<u32>,
    /// For each node, those to which it has movers.
    moves: Vec<u64>,
}

/// Adds the propagator, if the variables are many and their values few.
pub(in crate::constraints) fn post_incremental(
    compiler: &mut Compiler,
    views: &[Handle],
    limits: &[Occurrences],
) -> bool {
    if !compiler.is_long(views) {
        return false;
    }
    let mut nodes = limits.to_vec();
    for value in views.iter().flat_map(|&view| compiler.values(view)) {
        if nodes.len() > MOST_NODES {
            break;
        } else if let Err(at) = nodes.binary_search_by_key(&value, |node| node.value) {
            nodes.insert(at, Occurrences { value, least: 0, most: usize::MAX });
        }
    }
    let has_few_values = nodes.len() <= MOST_NODES;
    if has_few_values {
        compiler.add(IncrementalMatching { views: views.into(), nodes: nodes.into() });
    }
    has_few_values
}

impl ResidualGraph {
    fn movers(&self, from: usize, to: usize) -> &[u32] {
        &self.movers[from * self.nodes.len() + to]
    }

    /// The nodes whose limits and load pass a test.
    fn nodes_where(&self, test: fn(&Occurrences, usize) -> bool) -> u64 {
        let passes = |(at, node)| u64::from(test(node, self.movers(at, at).len())) << at;
        self.nodes.iter().enumerate().map(passes).sum()
    }

    /// Assigns a variable to `node`, which is one of the `choices` that it has now.
    fn assign(&mut self, variable: usize, node: usize, choices: u64) {
        let count = self.nodes.len();
        let (old_node, old_choices) = std::mem::replace(&mut self.assignments[variable], (node, choices));
        let kept = if node == old_node { choices & old_choices } else { 0 };
        for to in ones(old_choices & !kept) {
            let (movers, place) =
                (&mut self.movers[old_node * count + to], self.places[variable * count + to]);
            movers.swap_remove(place as usize);
            if let Some(&moved) = movers.get(place as usize) {
                self.places[moved as usize * count + to] = place;
            }
            self.moves[old_node] &= !(u64::from(movers.is_empty()) << to);
        }
        for to in ones(choices & !kept) {
            let movers = &mut self.movers[node * count + to];
            self.places[variable * count + to] = movers.len() as u32;
            movers.push(variable as u32);
        }
        self.moves[node] |= choices;
    }

    /// Takes one from the load of a source and adds it to a target's. The error is all that the sources reach.
    fn shift(&mut self, sources: u64, targets: u64) -> Result<(), u64> {
        // The nodes at each distance from the sources.
        let (mut rings, mut ring, mut reached) = (SmallVec::<[u64; 8]>::new(), sources, sources);
        while ring & targets == 0 {
            rings.push(ring);
            ring = ones(ring).fold(0, |next, from| next | self.moves[from]) & !reached;
            reached |= if ring == 0 { return Err(reached) } else { ring };
        }
        let mut to = (ring & targets).trailing_zeros() as usize;
        for ring in rings.into_iter().rev() {
            let first_mover =
                ones(ring).find_map(|from| Some((from, *self.movers(from, to).last()? as usize)));
            let Some((from, mover)) = first_mover else {
                unreachable!("each ring is reached from the one before")
            };
            self.assign(mover, to, self.assignments[mover].1);
            to = from;
        }
        Ok(())
    }

    /// Brings every load within its limits. The error is a set of nodes whose variables stand in the way.
    fn balance(&mut self) -> Result<(), u64> {
        while let overfull @ 1.. = self.nodes_where(|node, load| load > node.most) {
            self.shift(overfull, self.nodes_where(|node, load| load < node.most))?;
        }
        while let wanting @ 1.. = self.nodes_where(|node, load| load < node.least) {
            self.shift(self.nodes_where(|node, load| load > node.least), wanting)?;
        }
        Ok(())
    }

    /// For each node, those that it reaches. A node that can gain leads, through the sink, to those that can lose.
    fn closure(&self) -> SmallVec<[u64; 64]> {
        let (sink, can_gain) = (self.nodes.len(), self.nodes_where(|node, load| load < node.most));
        let own =
            self.moves.iter().enumerate().map(|(at, moves)| moves | 1 << at | (can_gain >> at & 1) << sink);
        let mut reach: SmallVec<_> = own.chain([self.nodes_where(|node, load| load > node.least)]).collect();
        for via in 0..=sink {
            let onwards = reach[via];
            reach.iter_mut().filter(|own| **own >> via & 1 != 0).for_each(|own| *own |= onwards);
        }
        reach
    }

    /// Notes the reason that the variables assigned to a closed set of nodes cannot leave it.
    fn confine(&self, domains: &mut Narrowing, closed: u64) -> Hint {
        domains.note(|_, reason: &mut Vec<Lit>| {
            let within = self.views.iter().zip(&self.assignments).filter(|(_, own)| closed >> own.0 & 1 != 0);
            let outside = ones(!closed).map_while(|at| self.nodes.get(at));
            outside.for_each(|node| reason.extend(within.clone().map(|(view, _)| view.is_not(node.value))));
        })
    }

    fn filter(&mut self, notices: Notices, domains: &mut Narrowing) -> Narrowed {
        for variable in domains.changes(notices) {
            let has = |node: &Occurrences| u64::from(domains.contains(self.views[variable], node.value));
            let (choices, node) =
                (self.nodes.iter().rfold(0, |set, node| set << 1 | has(node)), self.assignments[variable].0);
            self.assign(
                variable,
                if choices >> node & 1 != 0 { node } else { choices.ilog2() as usize },
                choices,
            );
        }
        if let Err(closed) = self.balance() {
            let hint = self.confine(domains, closed);
            return Err(domains.fail_with(hint));
        }
        // A move is part of no solution if nothing leads back from it.
        for (to, (node, closed)) in self.nodes.iter().zip(self.closure()).enumerate() {
            let outside = ones(!closed).take_while(|&from| from < self.nodes.len());
            let mut barred = outside.flat_map(|from| self.movers(from, to)).peekable();
            let hint = if barred.peek().is_some() { self.confine(domains, closed) } else { continue };
            barred
                .try_for_each(|&mover| domains.imply(self.views[mover as usize].is_not(node.value), hint))?;
        }
        Ok(())
    }
}

impl Propagator for IncrementalMatching {
    type Handles = (Notices, RefCell<ResidualGraph>);

    fn attach(&self, scope: &mut Scope) -> Self::Handles {
        scope.wake_on(&self.views, Event::Domain);
        scope.set_idempotent();
        let (variables, count) = (self.views.len(), self.nodes.len());
        let graph = ResidualGraph {
            views: self.views.clone(),
            nodes: self.nodes.clone(),
            assignments: vec![(0, 0); variables],
            movers: vec![Vec::new(); count * count],
            places: vec![0; variables * count],
            moves: vec![0; count],
        };
        (scope.notices(&self.views), graph.into())
    }

    fn propagate(&self, (notices, graph): &Self::Handles, domains: &mut Narrowing) -> Narrowed {
        graph.borrow_mut().filter(*notices, domains)
    }

    fn reset(&self, (_, graph): &mut Self::Handles) {
        let graph = graph.get_mut();
        graph.assignments.fill((0, 0));
        graph.movers.iter_mut().for_each(Vec::clear);
        graph.moves.fill(0);
    }
}
