//! The textbook's algorithms on the arcs: checking a value against those placed, forward checking, and AC-3.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::conflict_sets::Blame;
use super::graph::Graph;
use super::pairs::Pairs;
use super::{IS_BUILT, Lookahead, Textbook};
use crate::compile::WORK_AT_A_TIME;
use crate::store::{Lit, Store};

/// The arcs that wait to be revised, first in and first out.
#[derive(Default)]
pub(super) struct Agenda {
    waiting: VecDeque<usize>,
    is_waiting: Vec<bool>,
    /// The level whose placement they follow from.
    level: usize,
    pairs: Pairs,
}

impl Agenda {
    pub fn new(graph: &Graph) -> Self {
        Agenda { is_waiting: vec![false; graph.arcs.len()], ..Agenda::default() }
    }

    fn push(&mut self, arc: usize, level: usize) {
        self.level = level;
        if !std::mem::replace(&mut self.is_waiting[arc], true) {
            self.waiting.push_back(arc);
        }
    }

    fn pop(&mut self) -> Option<usize> {
        self.waiting.pop_front().inspect(|&arc| self.is_waiting[arc] = false)
    }

    pub fn undo_to(&mut self, level: usize) {
        while level < self.level && self.pop().is_some() {}
    }
}

impl Textbook {
    /// Checks a variable's value against its placed neighbours, the earliest first. If one rules it out, that is
    /// returned with the constraint.
    pub(super) fn objection(&mut self, var: u32, value: i64) -> Option<(u32, usize)> {
        let graph = self.graph.as_deref().filter(|_| IS_BUILT)?;
        let placed = graph.arcs_from(var).filter(|&arc| !self.is_unplaced(graph.arcs[arc].to));
        let mut placed =
            SmallVec::<[_; 32]>::from_iter(placed.map(|arc| (self.turns[graph.arcs[arc].to as usize], arc)));
        placed.sort_unstable();
        placed.into_iter().find_map(|(_, arc)| {
            let other = graph.arcs[arc].to;
            let values = [value, self.scratch.store.min(self.scratch.store.plain(other))];
            self.checks += 1;
            Some((other, self.agenda.pairs.broken(graph, arc, values, &mut self.scratch)?))
        })
    }

    /// Queues the arcs that lead from unplaced variables to one that has changed, but not that from `source`.
    pub(super) fn queue_arcs_to(&mut self, var: u32, source: Option<u32>, level: usize) {
        let (true, Some(graph)) = (IS_BUILT, &self.graph) else { return };
        for arc in graph.arcs_from(var) {
            let other = graph.arcs[arc].to;
            if self.is_unplaced[other as usize] && Some(other) != source {
                self.agenda.push(graph.reverse(arc), level);
            }
        }
    }

    pub(super) fn queue_all_arcs(&mut self) {
        let arcs = self.graph.iter().flat_map(|graph| graph.arcs.iter().enumerate());
        arcs.filter(|(_, arc)| self.is_unplaced[arc.from as usize])
            .for_each(|(arc, _)| self.agenda.push(arc, 0));
    }

    /// Revises waiting arcs for a moment, and says whether there were any.
    pub fn revise_waiting(&mut self, store: &mut Store) -> bool {
        let Some(graph) = self.graph.clone().filter(|_| IS_BUILT && !self.agenda.waiting.is_empty()) else {
            return false;
        };
        let pause = self.scratch.work + WORK_AT_A_TIME;
        while self.scratch.work < pause
            && store.failure.is_none()
            && let Some(arc) = self.agenda.pop()
        {
            if self.revise(&graph, arc, store) && self.lookahead == Lookahead::ArcConsistency {
                self.queue_arcs_to(graph.arcs[arc].from, Some(graph.arcs[arc].to), store.level());
            }
        }
        true
    }

    /// Removes the values that have no support, and says whether there were any.
    fn revise(&mut self, graph: &Graph, arc: usize, store: &mut Store) -> bool {
        let [from, to] = [graph.arcs[arc].from, graph.arcs[arc].to].map(|var| store.plain(var));
        let mut lost = SmallVec::<[_; 8]>::new();
        self.revisions += 1;
        for value in store.values(from) {
            let mut objections = store.values(to).map(|other| {
                self.checks += 1;
                self.agenda.pairs.broken(graph, arc, [value, other], &mut self.scratch)
            });
            lost.extend(
                objections.try_fold(0, |_, constraint| constraint).map(|constraint| (value, constraint)),
            );
        }
        if !lost.is_empty() {
            self.blame(from.var, store.level(), |own| own.blame_of(to.var));
        }
        lost.iter().for_each(|&(value, constraint)| self.take(from.is_not(value), constraint, store));
        !lost.is_empty()
    }

    /// What a variable's domain rests on.
    pub(super) fn blame_of(&self, var: u32) -> Blame {
        match &self.conflict_sets {
            Some(sets) if self.is_unplaced(var) => sets.of(var),
            _ => Blame::of([self.level_of(var)]),
        }
    }

    /// Adds what the arcs would take from the unplaced variables if one had this value. Returns the checks that it made.
    pub(super) fn ruled_out_by(&mut self, var: u32, value: i64, store: &Store, losses: &mut Vec<Lit>) -> u64 {
        let (Some(graph), mut checks) = (self.graph.as_deref().filter(|_| IS_BUILT), 0) else { return 0 };
        for arc in graph.arcs_from(var).filter(|&arc| self.is_unplaced[graph.arcs[arc].to as usize]) {
            let other = store.plain(graph.arcs[arc].to);
            let is_lost =
                |&own: &i64| self.agenda.pairs.broken(graph, arc, [value, own], &mut self.scratch).is_some();
            losses.extend(store.values(other).filter(is_lost).map(|own| other.is_not(own)));
            checks += store.size(other);
        }
        checks
    }

    /// How many values one would take from its neighbours, if the graph has all of its variable's constraints.
    pub fn values_taken(&mut self, var: u32, value: i64, store: &Store) -> Option<u64> {
        let graph = self.graph()?;
        let network = &self.scratch.compiled.network;
        let is_said =
            |&own: &u32| graph.covers(own as usize) || network.constraints[own as usize].scope.len() == 1;
        network.constraints_of[var as usize].iter().all(is_said).then(|| {
            let mut losses = Vec::new();
            self.ruled_out_by(var, value, store, &mut losses);
            losses.len() as u64
        })
    }
}
