//! Assumptions as the first decisions, as in MiniSat: learned clauses then mention them, and stay true without them.
//!
//! Many assumptions share one level, so that they are propagated together. A level that two questions have in common
//! is not undone between them.

use rustc_hash::FxHashSet;

use crate::store::{Lit, Store};

/// Up to this many new assumptions get a level each, so that conflict analysis can learn about them.
const MOST_ALONE: usize = 3;

#[derive(Default)]
pub(super) struct Assumptions {
    lits: Vec<Lit>,
    /// Where each level's literals end.
    ends: Vec<usize>,
    /// The last level that has several. It has no single decision, so nothing is learned at it or below it.
    last_shared: usize,
    /// Whether the caller has been told that all of them hold.
    is_reported: bool,
    set: FxHashSet<Lit>,
}

impl Assumptions {
    pub fn levels(&self) -> usize {
        self.ends.len()
    }

    pub fn last_shared_level(&self) -> usize {
        self.last_shared
    }

    pub fn get(&self, position: usize) -> Lit {
        self.lits[position]
    }

    /// Changes to `wanted`, and returns how many of the levels stay as they are.
    pub fn replace(&mut self, wanted: &[Lit]) -> usize {
        self.set.clear();
        self.set.extend(wanted);
        let common = self.lits.iter().take_while(|lit| self.set.contains(lit)).count();
        let kept = self.ends.partition_point(|&end| end <= common);
        self.ends.truncate(kept);
        self.lits.retain(|lit| self.set.remove(lit));
        // Where a level has to be built again, the new ones join it, so that a plain clash is met at once.
        let is_few = self.set.len() <= MOST_ALONE && self.lits.len() == self.start(kept);
        for lit in wanted {
            if self.set.remove(lit) {
                self.lits.push(*lit);
                if is_few {
                    self.end_level();
                }
            }
        }
        self.end_level();
        self.note_change();
        kept
    }

    /// Adds a level with one more.
    pub fn push(&mut self, lit: Lit) {
        self.lits.push(lit);
        self.end_level();
        self.is_reported = false;
    }

    /// Drops the level that was pushed last.
    pub fn pop(&mut self) {
        self.lits.pop();
        self.ends.pop();
        self.is_reported = false;
    }

    fn end_level(&mut self) {
        if self.lits.len() > self.start(self.levels()) {
            self.ends.push(self.lits.len());
        }
    }

    fn note_change(&mut self) {
        let is_shared = |&level: &usize| self.ends[level - 1] - self.start(level - 1) > 1;
        self.last_shared = (1..=self.levels()).rfind(is_shared).unwrap_or(0);
        self.is_reported = false;
    }

    /// The position of the first literal that comes after so many levels.
    fn start(&self, levels: usize) -> usize {
        levels.checked_sub(1).map_or(0, |last| self.ends[last])
    }

    /// Asserts those of the level that the store has just entered.
    pub fn assert(&self, store: &mut Store) {
        let level = store.level();
        (self.start(level - 1)..self.start(level))
            .for_each(|position| store.assume(self.lits[position], position));
    }

    /// True the first time that it is asked after each change.
    pub fn take_news(&mut self) -> bool {
        !std::mem::replace(&mut self.is_reported, true)
    }
}
