//! First-UIP conflict analysis, with recursive minimisation.

use std::collections::BinaryHeap;

use crate::compile::Space;
use crate::store::{Cause, Change, Lit, Need, Op, Store, locate};

/// How far minimisation follows reasons.
const DEEPEST: u32 = 12;

pub(crate) enum Verdict {
    /// The conflict follows from what holds at this level, which is too low to learn at.
    Exhausted(usize),
    /// [`Analysis::clause`] implies its first literal from this level on, and involves `lbd` levels.
    Learned { level: usize, lbd: u32 },
}

/// What the analysis knows of one change.
#[derive(Clone, Copy)]
struct Note {
    /// The part of the change that the conflict rests on, or that follows from the clause.
    covered: Lit,
    is_queued: bool,
    is_irreducible: bool,
}

const BLANK: Note = Note { covered: Lit::TRUE, is_queued: false, is_irreducible: false };

#[derive(Clone, Default)]
pub(crate) struct Analysis {
    /// The learned clause. Its second literal is the one that became false last.
    pub clause: Vec<Lit>,
    /// The variables of the changes that took constraint, some more than once.
    pub involved: Vec<u32>,
    notes: Vec<Note>,
    touched: Vec<usize>,
    queue: BinaryHeap<usize>,
    reason: Vec<Lit>,
    needs: Vec<Need>,
    /// The changes below the conflict's level that the clause rests on, latest first.
    kept: Vec<Need>,
    /// One bit for each of their levels, modulo 64.
    levels: u64,
}

/// The weakest literal that implies both parts of what one change asserted.
fn both(a: Lit, b: Lit, whole: Lit) -> Lit {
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
        self.minimise(space);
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
        space.clauses.note_use(space.store.log.changes[time].cause);
        self.notes[time] = BLANK;
        self.enqueue_reason(&space.store);
    }

    fn enqueue_reason(&mut self, store: &Store) {
        self.reason.drain(..).for_each(|lit| locate(store, lit, &mut self.needs));
        for Need { time, lit } in self.needs.drain(..) {
            let note = &mut self.notes[time];
            note.covered = both(note.covered, lit, store.log.changes[time].lit);
            if !std::mem::replace(&mut note.is_queued, true) {
                self.queue.push(time);
                self.touched.push(time);
                self.involved.push(lit.var);
            }
        }
    }

    /// Drops each change that follows from earlier ones in the clause.
    fn minimise(&mut self, space: &mut Space) {
        let changes = &space.store.log.changes;
        self.levels = self.kept.iter().fold(0, |levels, need| levels | 1 << (changes[need.time].level % 64));
        let mut kept = std::mem::take(&mut self.kept);
        kept.retain(|&need| !self.follows(space, need, 0));
        self.kept = kept;
    }

    fn follows(&mut self, space: &mut Space, need: Need, depth: u32) -> bool {
        let change = space.store.log.changes[need.time];
        let is_hopeless = change.cause == Cause::Decision || self.levels >> (change.level % 64) & 1 == 0;
        if change.cause != Cause::Fact
            && (is_hopeless || depth > DEEPEST || self.notes[need.time].is_irreducible)
        {
            return false;
        }
        let start = self.needs.len();
        space.clauses.note_use(change.cause);
        space.explain(need.time, need.lit, &mut self.reason);
        self.reason.drain(..).for_each(|lit| locate(&space.store, lit, &mut self.needs));
        let follows = (start..self.needs.len()).all(|at| {
            let Need { time, lit } = self.needs[at];
            let (covered, whole) = (self.notes[time].covered, space.store.log.changes[time].lit);
            let wanted = both(covered, lit, whole);
            if wanted == covered {
                return true;
            }
            let lit = if covered.var == lit.var && lit.op == Op::In {
                Lit::within(lit.var, lit.data | !covered.data)
            } else {
                wanted
            };
            let follows = self.follows(space, Need { time, lit }, depth + 1);
            self.touched.push(time);
            match follows {
                true => self.notes[time].covered = wanted,
                false => self.notes[time].is_irreducible = true,
            }
            follows
        });
        self.needs.truncate(start);
        follows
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
