//! Successors that form one cycle, through every node or through some.

mod chains;
mod reachability;

use std::borrow::Borrow;
use std::sync::Arc;

use super::constraint::{Constraint, Kind};
use super::distinct;
use crate::compile::Compiler;
use crate::consistency::Consistency;
use crate::store::{Handle, Lit};
use crate::variable::{Var, collect};

/// Going from each node `i` to node `next[i]`, counting from 0, visits them all in one cycle.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let next = model.vars(5, 0..5);
/// model.post(circuit(&next));
/// assert_eq!(model.solver()?.count(), 24);
/// # Ok::<(), ModelError>(())
/// ```
pub fn circuit(next: impl IntoIterator<Item: Borrow<Var>>) -> Constraint {
    Constraint::new(Kind::Circuit, collect(next))
}

/// As [`circuit`], but a node with `next[i] = i` is left out. All may be.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let next = model.vars(4, 0..4);
/// model.post(subcircuit(&next));
/// assert_eq!(model.solver()?.count(), 1 + 6 + 8 + 6);
/// # Ok::<(), ModelError>(())
/// ```
pub fn subcircuit(next: impl IntoIterator<Item: Borrow<Var>>) -> Constraint {
    Constraint::new(Kind::Subcircuit, collect(next))
}

#[derive(Clone)]
struct Tour {
    next: Arc<[Handle]>,
    visits_all: bool,
}

impl Tour {
    /// That a node is on the cycle.
    fn visits(&self, node: usize) -> Lit {
        if self.visits_all { Lit::TRUE } else { self.next[node].is_not(node as i64) }
    }
}

pub(super) fn post(compiler: &mut Compiler, views: &[Handle], visits_all: bool) {
    for (node, &view) in (0..).zip(views) {
        compiler.index_into(view, views.len());
        if visits_all && views.len() > 1 {
            compiler.clause([view.is_not(node)]);
        }
    }
    distinct::post(compiler, views, Consistency::Forward);
    let tour = Tour { next: views.into(), visits_all };
    compiler.add(chains::NoSubtour(tour.clone()));
    compiler.add(reachability::Reachability(tour));
}
