//! A tree as one of several that search the same instance: what it takes from the others, and gives them.

use super::{Next, Tree};
use crate::compile::Space;
use crate::search::branching::Mode;
use crate::search::objective::{Bound, Cost};
use crate::search::path::Cursor;
use crate::store::{Cause, Lit};

/// Learned clauses of up to this many literals are passed on.
const LONGEST_SHARED: usize = 3;

/// Clauses that hold for every solution that is still wanted.
#[derive(Default)]
pub(crate) struct Mail {
    pub incoming: Vec<Box<[Lit]>>,
    pub outgoing: Vec<Box<[Lit]>>,
}

impl Mail {
    pub(super) fn send(&mut self, clause: &[Lit]) {
        self.outgoing.extend((clause.len() <= LONGEST_SHARED).then(|| clause.into()));
    }

    /// Takes in what has come, at the root of a search that learns.
    pub(super) fn receive(&mut self, Space { clauses, store, .. }: &mut Space) {
        self.incoming.drain(..).for_each(|lits| clauses.add(lits.iter().copied(), 2, store));
    }
}

impl Tree {
    /// The effort so far, in a unit that goes roughly with time.
    pub fn work(&self) -> u64 {
        self.space.work + self.space.clauses.visits
    }

    pub fn learns(&self) -> bool {
        self.schedule.learns()
    }

    /// Counts work that was done for it elsewhere.
    pub fn charge(&mut self, work: u64) {
        self.space.work += work;
    }

    /// Starts the exchange of short clauses, if it has not started.
    pub fn mail(&mut self) -> &mut Mail {
        self.mail.get_or_insert_default()
    }

    /// The least that a better solution can cost, as far as propagation at the root has shown.
    pub fn least_cost(&self) -> Option<Cost> {
        self.bound.least
    }

    /// Returns to these internal values where it can.
    pub fn aim_at(&mut self, values: &[Option<i64>]) {
        self.heuristics.on_improvement(values.iter().copied());
        self.warm_start.end();
    }

    /// Wants only solutions that cost less from now on.
    pub fn improve_on(&mut self, cost: Cost) {
        self.policy.compiled.objective.iter().for_each(|&objective| self.bound.tighten(objective, cost));
        if self.schedule.learns() && self.path.depth() > 0 {
            self.undo_to(0, None);
        } else if matches!(self.next, Next::Branch | Next::Propagate) {
            self.bound.impose(&mut self.space.store);
            self.next = Next::Propagate;
        }
    }

    /// Goes back to the root, and forgets all that was learned or required below it.
    pub fn leave_neighbourhood(&mut self) {
        self.bound = Bound::default();
        self.path.confine(0);
        if self.path.depth() > 0 {
            self.undo_to(0, None);
        }
        if self.schedule.learns() {
            self.stop_learning();
        }
    }

    /// Takes the literals that are still possible as facts, until the neighbourhood is left. It must be settled.
    pub fn restrict(&mut self, lits: impl Iterator<Item = Lit>) {
        let store = &mut self.space.store;
        let possible = Vec::from_iter(lits.filter(|&lit| !store.fails(lit)));
        self.path.push(Lit::TRUE);
        self.path.confine(self.path.depth());
        store.push_level();
        possible.into_iter().for_each(|lit| store.assert(lit, Cause::Fact));
        self.next = Next::Propagate;
    }

    /// Propagates for a moment. Says whether the fixpoint is consistent, once it has been reached.
    pub fn settle(&mut self) -> Option<bool> {
        self.space.propagate().map_or(Some(false), |is_settled| is_settled.then_some(true))
    }

    /// Searches what is left, with learning.
    pub fn enter_neighbourhood(&mut self, mode: Mode, is_aimed: bool) {
        self.start_learning();
        self.heuristics.on_neighbourhood(mode, is_aimed);
        (self.path.cursor, self.next) = (Cursor::default(), Next::Branch);
    }
}
