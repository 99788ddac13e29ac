//! Successors that form one cycle through every node.

use std::borrow::Borrow;
use std::cell::RefCell;

use super::constraint::{Constraint, Kind};
use super::distinct;
use crate::compile::Compiler;
use crate::consistency::Consistency;
use crate::propagator::{Narrowing, Propagator, Scope};
use crate::store::{Domains, Event, Handle, Narrowed};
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

pub(super) fn post(compiler: &mut Compiler, views: &[Handle]) {
    for (node, &view) in (0..).zip(views) {
        compiler.index_into(view, views.len());
        if views.len() > 1 {
            compiler.clause([view.is_not(node)]);
        }
    }
    distinct::post(compiler, views, Consistency::Forward);
    compiler.add(NoSubtour { next: views.into() });
}

/// The end of a chain of fixed successors may not return to its start, unless it holds every node.
#[derive(Clone)]
struct NoSubtour {
    next: Box<[Handle]>,
}

#[derive(Default)]
struct Walk {
    is_met: Vec<bool>,
    is_entered: Vec<bool>,
    chain: Vec<usize>,
}

impl NoSubtour {
    fn successor(&self, domains: &Domains, node: usize) -> Option<usize> {
        usize::try_from(domains.value(self.next[node])?).ok().filter(|&next| next < self.next.len())
    }

    fn walk_from(&self, start: usize, walk: &mut Walk, domains: &mut Narrowing) -> Narrowed {
        walk.chain.clear();
        let mut next = Some(start);
        while let Some(node) = next.filter(|&node| !walk.is_met[node]) {
            walk.is_met[node] = true;
            walk.chain.push(node);
            next = self.successor(domains, node);
        }
        let Some(&end) = walk.chain.last().filter(|_| walk.chain.len() < self.next.len()) else {
            return Ok(());
        };
        domains.deduce_with(self.next[end].is_not(start as i64), |_, reason| {
            reason.extend(walk.chain.windows(2).map(|step| self.next[step[0]].is(step[1] as i64)));
        })
    }
}

impl Propagator for NoSubtour {
    type Handles = RefCell<Walk>;

    fn attach(&self, scope: &mut Scope) -> Self::Handles {
        scope.wake_on(&self.next, Event::Fixed);
        RefCell::default()
    }

    fn propagate(&self, walk: &RefCell<Walk>, domains: &mut Narrowing) -> Narrowed {
        let (walk, count) = (&mut *walk.borrow_mut(), self.next.len());
        for flags in [&mut walk.is_met, &mut walk.is_entered] {
            flags.clear();
            flags.resize(count, false);
        }
        for next in (0..count).filter_map(|node| self.successor(domains, node)) {
            walk.is_entered[next] = true;
        }
        // Chains come first; any node that they do not meet is on a closed cycle.
        for is_entered in [false, true] {
            for start in 0..count {
                if walk.is_entered[start] == is_entered {
                    self.walk_from(start, walk, domains)?;
                }
            }
        }
        Ok(())
    }
}
