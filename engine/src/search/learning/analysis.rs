//! First-UIP conflict analysis.

use std::collections::BinaryHeap;

use super::minimise::Bounds;
use crate::compile::Space;
use crate::store::{Cause, Change, Lit, Need, Op, Store, locate};

pub(crate) enum Verdict {
    /// The conflict follows from what holds at this level, which is too low to learn at.
    Exhausted(usize),
    /// [`Analysis::clause`] implies its first literal from this level on, and involves `lbd` levels.
    Learned { level: usize, lbd: u32 },
}

/// What the analysis knows of one change.
#[derive(Clone, Copy)]
pub(super) struct Note {
    /// The part of the change that the conflict rests on, or that follows from the clause.
    pub covered: Lit,
    is_queued: bool,
    pub is_irreducible: bool,
}

const BLANK: Note = Note { covered: Lit::TRUE, is_queued: false, is_irreducible: false };

#[derive(Default)]
pub(crate) struct Analysis {
    /// The learned clause. Its second literal is the one that became false last.
    pub clause: Vec<Lit>,
    /// The part of each change that the conflict rests on. Where a table dropped rows, it is a mask that stands for the whole variable.
    pub involved: Vec<Lit>,
    pub(super) notes: Vec<Note>,
    pub(super) touched: Vec<usize>,
    queue: BinaryHeap<usize>,
    pub(super) reason: Vec<Lit>,
    pub(super) needs: Vec<Need>,
    /// The changes below the conflict's level that the clause rests on, latest first.
    pub(super) kept: Vec<Need>,
    /// One bit for each of their levels, modulo 64.
    pub(super) levels: u64,
    pub(super) bounds: Bounds,
}

/// The weakest literal that implies both parts of what one change asserted.
pub(super) fn both(a: Lit, b: Lit, whole: Lit) -> Lit {
    match (a.op, b.op) {
        _ if a == Lit::TRUE || a == b => b,
        (Op::In, _) => Lit::within(a.var, a.data & b.data),
        (Op::AtLeast, Op::AtLeast) | (Op::AtMost, Op::AtMost) if a.accepts(b.value()) => b,
        (Op::AtLeast, Op::AtLeast) | (Op::AtMost, Op::AtMost) => a,
        _ => whole,
    }
}

impl Analysis {
    /// Analyses the conflict. Nothing is learned from one that the levels up to `unlearnable` already imply.
    pub fn analyse(&mut self, space: &mut Space, unlearnable: usize) -> Verdict {
        self.begin(space);
        let level_at = |space: &Space, time: usize| space.store.log.changes[time].level as usize;
        let unique = loop {
            let Some(time) = self.queue.pop() else { return Verdict::Exhausted(space.store.log.base) };
            let level = level_at(space, time);
            if level <= unlearnable {
                return Verdict::Exhausted(level);
            }
            let is_alone = self.queue.peek().is_none_or(|&next| level_at(space, next) < level);
            if is_alone && Self::may_stay(&space.store, time) {
                break self.notes[time].covered;
            }
            self.expand(space, time);
        };
        self.kept.clear();
        while let Some(time) = self.queue.pop() {
            match Self::may_stay(&space.store, time) {
                true => self.kept.push(Need { time, lit: self.notes[time].covered }),
                false => self.expand(space, time),
            }
        }
        self.minimise(space, unique);
        self.assemble(&space.store, unique)
    }

    /// The positions of the assumptions that the conflict rests on: MiniSat's final conflict analysis.
    pub fn assumptions_behind(&mut self, space: &mut Space) -> Vec<usize> {
        self.begin(space);
        let failed = space.store.failure.filter(|failure| failure.cause == Cause::Decision);
        let mut positions = Vec::from_iter(failed.map(|failure| failure.hint as usize));
        while let Some(time) = self.queue.pop() {
            match space.store.log.changes[time] {
                Change { cause: Cause::Decision, hint, .. } => positions.push(hint as usize),
                _ => self.expand(space, time),
            }
        }
        positions
    }

    /// Queues the changes that the conflict rests on at first hand.
    fn begin(&mut self, space: &mut Space) {
        self.touched.drain(..).for_each(|time| self.notes[time] = BLANK);
        self.notes.resize(self.notes.len().max(space.store.log.changes.len()), BLANK);
        self.queue.clear();
        self.involved.clear();
        space.explain_failure(&mut self.reason);
        self.enqueue_reason(&space.store);
        space.store.failure.iter().for_each(|failure| space.clauses.note_use(failure.cause));
    }

    fn may_stay(store: &Store, time: usize) -> bool {
        !matches!(store.log.changes[time].cause, Cause::Rows(_) | Cause::Fact)
    }

    fn expand(&mut self, space: &mut Space, time: usize) {
        space.explain(time, self.notes[time].covered, &mut self.reason);
        self.notes[time] = BLANK;
        space.clauses.note_use(space.store.log.changes[time].cause);
        self.enqueue_reason(&space.store);
    }

    fn enqueue_reason(&mut self, store: &Store) {
        self.reason.drain(..).for_each(|lit| locate(store, lit, &mut self.needs));
        for Need { time, lit } in self.needs.drain(..) {
            let (note, change) = (&mut self.notes[time], &store.log.changes[time]);
            note.covered = both(note.covered, lit, change.lit);
            if !std::mem::replace(&mut note.is_queued, true) {
                self.queue.push(time);
                self.touched.push(time);
                self.involved.push(match change.cause {
                    Cause::Rows(_) => Lit::within(lit.var, !0),
                    _ => lit,
                });
            }
        }
    }

    /// Writes the clause, with one literal for each small variable.
    fn assemble(&mut self, store: &Store, unique: Lit) -> Verdict {
        self.clause.clear();
        self.clause.push(!unique);
        let (mut level, mut last_level, mut lbd) = (store.log.base, u32::MAX, 1);
        for need in &self.kept {
            if need.lit.op == Op::In
                && let Some(same) = self.clause.iter_mut().find(|lit| lit.var == need.lit.var)
            {
                same.data |= !need.lit.data;
                continue;
            }
            let own_level = store.log.changes[need.time].level;
            lbd += u32::from(std::mem::replace(&mut last_level, own_level) != own_level);
            level = level.max(own_level as usize);
            self.clause.push(!need.lit);
        }
        Verdict::Learned { level, lbd }
    }
}
