//! No edge joins two nodes that chosen edges join already. The reason is the way between them.

use std::cell::RefCell;
use std::sync::Arc;

use super::Links;
use crate::propagator::{Narrowing, Propagator, Scope};
use crate::store::{Domains, Narrowed};

/// Each of its edges' literals says that the edge is chosen.
#[derive(Clone)]
pub(super) struct Acyclic(pub Arc<Links>);

/// A node's place in a spanning forest of the chosen edges.
#[derive(Clone, Copy)]
pub(super) struct Place {
    root: usize,
    depth: usize,
    parent: usize,
    edge: usize,
}

const NOWHERE: Place = Place { root: usize::MAX, depth: 0, parent: usize::MAX, edge: usize::MAX };

impl Acyclic {
    fn span(&self, places: &mut Vec<Place>, domains: &Domains) {
        let (Links { edges, around, .. }, mut open) = (&*self.0, Vec::new());
        places.clear();
        places.resize(around.len(), NOWHERE);
        for root in 0..around.len() {
            if places[root].root == NOWHERE.root {
                places[root].root = root;
                open.push(root);
            }
            while let Some(parent) = open.pop() {
                for (edge, node) in around[parent].iter().map(|&(edge, node)| (edge as usize, node as usize))
                {
                    if places[node].root == NOWHERE.root && domains.holds(edges[edge]) {
                        places[node] = Place { root, depth: places[parent].depth + 1, parent, edge };
                        open.push(node);
                    }
                }
            }
        }
    }
}

impl Propagator for Acyclic {
    type Handles = RefCell<Vec<Place>>;

    fn attach(&self, scope: &mut Scope) -> Self::Handles {
        self.0.watch(scope);
        RefCell::default()
    }

    fn propagate(&self, places: &Self::Handles, domains: &mut Narrowing) -> Narrowed {
        let (places, Links { edges, ends, .. }) = (&mut *places.borrow_mut(), &*self.0);
        self.span(places, domains);
        for (edge, &[mut a, mut b]) in ends.iter().enumerate() {
            if places[a].root == places[b].root && places[a].edge != edge && places[b].edge != edge {
                domains.deduce_with(!edges[edge], |_, reason| {
                    while a != b {
                        let deeper = if places[a].depth > places[b].depth { &mut a } else { &mut b };
                        reason.push(edges[places[*deeper].edge]);
                        *deeper = places[*deeper].parent;
                    }
                })?;
            }
        }
        Ok(())
    }
}
