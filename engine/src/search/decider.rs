//! What a search does at a fixpoint: guess as usual, or place one value as a textbook backtracker does.

use super::branching::{Heuristics, Situation};
use super::path::{Cursor, Path};
use super::textbook::Textbook;
use crate::bits::is_single;
use crate::compile::Space;
use crate::store::{Cause, Listeners, Lit, Op, Store};

pub(super) enum Choice {
    Decide(Lit),
    /// A value was tested and found illegal, and has been removed.
    Rejected(Lit),
    /// Something was done that needs propagating, but is no guess.
    Continue,
    /// Every variable is settled.
    Solved,
}

pub(super) trait Decider: Send {
    /// Takes the space back to its declared domains, and asserts `facts`.
    fn start(&mut self, space: &mut Space, facts: &mut dyn Iterator<Item = Lit>);

    /// Takes up a `proposal` if it is a decision that can be made, and otherwise asks the heuristics.
    fn choose(
        &mut self,
        proposal: Option<Lit>,
        heuristics: &mut Heuristics,
        space: &mut Space,
        path: &mut Path,
    ) -> Choice;

    /// Hears of a decision, which has been asserted.
    fn on_decision(&mut self, _decision: Lit, _store: &mut Store) {}

    /// Hears that the search is back at a level, and of the variable whose decision is to be flipped there.
    fn on_undo(&mut self, _level: usize, _flipped: Option<u32>, _store: &mut Store) {}

    fn textbook(&self) -> Option<&Textbook> {
        None
    }

    fn textbook_mut(&mut self) -> Option<&mut Textbook> {
        None
    }
}

/// Maintaining arc consistency: each decision is followed by propagation to a fixpoint.
pub(super) struct Guessing;

impl Decider for Guessing {
    fn start(&mut self, space: &mut Space, facts: &mut dyn Iterator<Item = Lit>) {
        space.reset();
        facts.for_each(|fact| space.store.assert(fact, Cause::Fact));
    }

    fn choose(
        &mut self,
        proposal: Option<Lit>,
        heuristics: &mut Heuristics,
        space: &mut Space,
        path: &mut Path,
    ) -> Choice {
        let proposal = proposal.filter(|&lit| !space.store.holds(lit) && !space.store.fails(lit));
        let mut situation = Situation { space, textbook: None, path: &path.levels };
        proposal
            .or_else(|| heuristics.choose(&mut path.cursor, &mut situation))
            .map_or(Choice::Solved, Choice::Decide)
    }
}

/// The textbook levels. While values are being placed the space is muted, and only the [`Textbook`] deduces anything.
/// Once all are placed, the helper variables are completed by [`Guessing`].
pub(super) struct Placing {
    textbook: Textbook,
    muted: Option<Listeners>,
    /// The variable whose values are being gone through.
    current: Option<u32>,
}

impl Placing {
    pub fn new(textbook: Textbook) -> Self {
        Placing { textbook, muted: None, current: None }
    }

    fn unmute(&mut self, store: &mut Store) {
        self.muted.take().into_iter().for_each(|listeners| store.unmute(listeners));
    }

    fn next_value(&mut self, heuristics: &mut Heuristics, space: &mut Space, path: &mut Path) -> Option<Lit> {
        let current = self.current.take().filter(|&var| self.textbook.is_unplaced(var));
        let mut situation = Situation { space, textbook: Some(&mut self.textbook), path: &path.levels };
        match current {
            Some(var) => Some(heuristics.choose_value(var, &mut situation)),
            None => heuristics.choose(&mut path.cursor, &mut situation),
        }
    }
}

impl Decider for Placing {
    fn start(&mut self, space: &mut Space, facts: &mut dyn Iterator<Item = Lit>) {
        self.unmute(&mut space.store);
        space.clear();
        (self.muted, self.current) = (Some(space.store.mute()), None);
        facts.for_each(|fact| space.store.assert(fact, Cause::Fact));
        self.textbook.start(&mut space.store);
    }

    fn choose(
        &mut self,
        proposal: Option<Lit>,
        heuristics: &mut Heuristics,
        space: &mut Space,
        path: &mut Path,
    ) -> Choice {
        space.work += std::mem::take(&mut self.textbook.scratch.work);
        if !self.textbook.is_placing() {
            return Guessing.choose(proposal, heuristics, space, path);
        } else if self.textbook.revise_waiting(&mut space.store) {
            return Choice::Continue;
        }
        let is_value = |lit: Lit| lit.op == Op::Is || lit.op == Op::In && is_single(lit.data);
        let proposal = proposal
            .filter(|&lit| self.textbook.is_unplaced(lit.var) && is_value(lit) && !space.store.fails(lit));
        let Some(value) = proposal.or_else(|| self.next_value(heuristics, space, path)) else {
            (self.textbook.completed_at, path.cursor) = (Some(path.depth()), Cursor::default());
            self.unmute(&mut space.store);
            space.wake_all();
            return Choice::Continue;
        };
        if !self.textbook.counts_every_placement() && space.store.holds(value) {
            self.textbook.follow(value, &mut space.store);
            Choice::Continue
        } else if self.textbook.tests_values() && !self.textbook.allows(value, &mut space.store) {
            self.current = Some(value.var);
            Choice::Rejected(value)
        } else {
            Choice::Decide(value)
        }
    }

    fn on_decision(&mut self, decision: Lit, store: &mut Store) {
        if self.textbook.is_placing() {
            self.textbook.follow(decision, store);
        }
    }

    fn on_undo(&mut self, level: usize, flipped: Option<u32>, store: &mut Store) {
        self.textbook.undo_to(level);
        flipped.into_iter().for_each(|var| self.textbook.on_flip(var, level));
        self.current = flipped;
        if self.textbook.is_placing() && self.muted.is_none() {
            self.muted = Some(store.mute());
        }
    }

    fn textbook(&self) -> Option<&Textbook> {
        Some(&self.textbook)
    }

    fn textbook_mut(&mut self) -> Option<&mut Textbook> {
        Some(&mut self.textbook)
    }
}
