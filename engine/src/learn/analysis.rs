//! First-UIP conflict analysis, with recursive minimisation.

use std::collections::BinaryHeap;

use super::locate::{Need, locate};
use crate::limits::Watch;
use crate::propagation::Propagation;
use crate::store::{Cause, Lit, Op, Store};

/// How far minimisation follows reasons.
const DEEPEST: u32 = 12;

pub(crate) enum Verdict {
    /// The conflict follows from what holds at this level, which is not above the floor.
    Exhausted(usize),
    /// [`Analysis::clause`] implies its first literal from this level on.
    Learned { level: usize, distinct_levels: u32 },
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
    /// The variables of the changes that took part, some more than once.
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
    /// Analyses the conflict. Nothing is learned from one that the levels up to `floor` already imply.
    pub fn analyse(&mut self, propagation: &mut Propagation, floor: usize) -> Verdict {
        self.touched.drain(..).for_each(|time| self.notes[time] = BLANK);
        self.notes.resize(self.notes.len().max(propagation.store.log.changes.len()), BLANK);
        self.queue.clear();
        self.involved.clear();
        propagation.explain_clash(&mut self.reason);
        self.enqueue_reason(&propagation.store);
        let level_at =
            |propagation: &Propagation, time: usize| propagation.store.log.changes[time].level as usize;
        let unique = loop {
            let Some(time) = self.queue.pop() else { return Verdict::Exhausted(propagation.store.log.base) };
            let level = level_at(propagation, time);
            if level <= floor {
                return Verdict::Exhausted(level);
            }
            let is_alone = self.queue.peek().is_none_or(|&next| level_at(propagation, next) < level);
            if is_alone && Self::may_stay(&propagation.store, time) {
                break self.notes[time].covered;
            }
            self.expand(propagation, time);
        };
        self.kept.clear();
        while let Some(time) = self.queue.pop() {
            match Self::may_stay(&propagation.store, time) {
                true => self.kept.push(Need { time, lit: self.notes[time].covered }),
                false => self.expand(propagation, time),
            }
        }
        self.minimise(propagation);
        self.assemble(&propagation.store, unique)
    }

    /// The causes of the conflict and of every change that it rests on, latest first, unless a limit is reached.
    pub fn causes(mut self, propagation: &mut Propagation, watch: &Watch) -> Option<Vec<Cause>> {
        self.notes.resize(propagation.store.log.changes.len(), BLANK);
        let mut causes = vec![propagation.store.clash?.cause];
        propagation.explain_clash(&mut self.reason);
        self.enqueue_reason(&propagation.store);
        while let Some(time) = self.queue.pop() {
            if watch.cause().is_some() {
                return None;
            }
            causes.push(propagation.store.log.changes[time].cause);
            self.expand(propagation, time);
        }
        Some(causes)
    }

    fn may_stay(store: &Store, time: usize) -> bool {
        !matches!(store.log.changes[time].cause, Cause::Rows(_) | Cause::Fact)
    }

    fn expand(&mut self, propagation: &mut Propagation, time: usize) {
        propagation.explain(time, self.notes[time].covered, &mut self.reason);
        self.notes[time] = BLANK;
        self.enqueue_reason(&propagation.store);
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
    fn minimise(&mut self, propagation: &mut Propagation) {
        let changes = &propagation.store.log.changes;
        self.levels = self.kept.iter().fold(0, |levels, need| levels | 1 << (changes[need.time].level % 64));
        let mut kept = std::mem::take(&mut self.kept);
        kept.retain(|&need| !self.follows(propagation, need, 0));
        self.kept = kept;
    }

    fn follows(&mut self, propagation: &mut Propagation, need: Need, depth: u32) -> bool {
        let change = propagation.store.log.changes[need.time];
        let is_hopeless = change.cause == Cause::Choice || self.levels >> (change.level % 64) & 1 == 0;
        if change.cause != Cause::Fact
            && (is_hopeless || depth > DEEPEST || self.notes[need.time].is_irreducible)
        {
            return false;
        }
        let start = self.needs.len();
        propagation.explain(need.time, need.lit, &mut self.reason);
        self.reason.drain(..).for_each(|lit| locate(&propagation.store, lit, &mut self.needs));
        let follows = (start..self.needs.len()).all(|at| {
            let Need { time, lit } = self.needs[at];
            let (covered, whole) = (self.notes[time].covered, propagation.store.log.changes[time].lit);
            let wanted = both(covered, lit, whole);
            if wanted == covered {
                return true;
            }
            let lit = if covered.var == lit.var && lit.op == Op::In {
                Lit::within(lit.var, lit.data | !covered.data)
            } else {
                wanted
            };
            let follows = self.follows(propagation, Need { time, lit }, depth + 1);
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
        let (mut level, mut last_level, mut distinct_levels) = (store.log.base, u32::MAX, 1);
        for need in &self.kept {
            if need.lit.op == Op::In
                && let Some(same) = self.clause.iter_mut().find(|lit| lit.var == need.lit.var)
            {
                same.data |= !need.lit.data;
                continue;
            }
            let own_level = store.log.changes[need.time].level;
            distinct_levels += u32::from(std::mem::replace(&mut last_level, own_level) != own_level);
            level = level.max(own_level as usize);
            self.clause.push(!need.lit);
        }
        Verdict::Learned { level, distinct_levels }
    }
}
