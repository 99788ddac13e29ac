//! The state of one search: domains, the trail that undoes changes to them, and who must hear of each.

mod changed;
mod digest;
mod domains;
mod followers;
mod form;
mod lit;
mod log;
mod narrow;
mod past;
mod queue;
mod view;

use std::ops::Deref;

pub(crate) use changed::Changed;
pub(crate) use digest::{Digest, LONGEST_REREAD};
pub(crate) use domains::Domains;
pub(crate) use followers::{Followers, List};
pub(crate) use form::{Bits, Form, Interval};
pub(crate) use lit::{Cube, Lit, Op, bits_from, is_single, ones, shift_down};
pub(crate) use log::{Cause, Change, Log};
pub(crate) use past::Past;
pub use queue::{Event, Priority};
pub(crate) use queue::{Queue, Rank};
pub(crate) use view::View;

/// A dead end: some variable has no value left. Only the engine makes one; a propagator passes it on with `?`.
#[derive(Debug)]
pub struct Conflict(());

/// The result of narrowing domains.
pub(crate) type Narrowed = Result<(), Conflict>;

/// The literal whose assertion failed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clash {
    pub lit: Lit,
    pub cause: Cause,
    pub hint: u64,
}

/// Where a level starts in the trail and in the log.
#[derive(Clone, Copy, Debug)]
struct Mark {
    trail: usize,
    log: usize,
    notes: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Store {
    pub domains: Domains,
    /// Slots and their old words. The root is never undone, so it has no entries.
    trail: Vec<(u32, u64)>,
    marks: Vec<Mark>,
    /// For each large variable, where in the trail its bounds were last put.
    bounds_entries: Vec<usize>,
    pub queue: Queue,
    pub log: Log,
    /// Who is narrowing domains now.
    pub cause: Cause,
    /// Set from a failed assertion until the next undo.
    pub clash: Option<Clash>,
    pub changed: Changed,
    pub followers: Followers,
}

impl Deref for Store {
    type Target = Domains;

    #[inline]
    fn deref(&self) -> &Domains {
        &self.domains
    }
}

impl Store {
    pub fn new(declared: &Domains, queue: &Queue, followers: &Followers) -> Self {
        Store {
            domains: declared.clone(),
            trail: Vec::new(),
            marks: Vec::new(),
            bounds_entries: vec![0; declared.forms.len()],
            queue: queue.clone(),
            log: Log::default(),
            cause: Cause::Fact,
            clash: None,
            changed: Changed::new(declared.forms.len()),
            followers: followers.clone(),
        }
    }

    /// Forgets everything, and starts again from `declared`.
    pub fn reset(&mut self, declared: &Domains) {
        self.drop_pending_work();
        self.queue.reset();
        self.domains.copy_from(declared);
        self.followers.touch_all();
        self.trail.clear();
        self.marks.clear();
        self.log.stop();
    }

    /// How many guesses are in force.
    #[inline]
    pub fn level(&self) -> usize {
        self.marks.len()
    }

    pub fn push_level(&mut self) {
        if self.level() == self.log.base {
            self.log.root.copy_from(&self.domains);
        }
        self.marks.push(Mark {
            trail: self.trail.len(),
            log: self.log.changes.len(),
            notes: self.log.notes.len(),
        });
    }

    /// Whether changes are being logged now.
    #[inline]
    pub fn is_logging(&self) -> bool {
        self.level() > self.log.base
    }

    /// Logs the changes above the present level.
    pub fn start_log(&mut self) {
        self.log.start(&self.domains, self.marks.len());
        self.marks.iter_mut().for_each(|mark| (mark.log, mark.notes) = (0, 0));
    }

    /// Takes back all that was done above `level`, and forgets the conflict.
    pub fn undo_to(&mut self, level: usize) {
        self.drop_pending_work();
        let Some(&mark) = self.marks.get(level) else { return };
        if !self.followers.is_empty() {
            // A slot that is no variable's has no dependants.
            self.trail[mark.trail..].iter().for_each(|&(slot, _)| self.followers.touch(slot));
        }
        for (slot, old) in self.trail.drain(mark.trail..).rev() {
            self.domains.cells[slot as usize] = old;
        }
        self.log.truncate(mark.log, mark.notes);
        self.marks.truncate(level);
    }

    pub fn drop_pending_work(&mut self) {
        self.queue.clear();
        self.changed.clear();
        self.clash = None;
    }

    /// The variables that have changed above `level`, some of them more than once.
    pub fn changed_above(&self, level: usize) -> impl Iterator<Item = u32> + '_ {
        let start = self.marks.get(level).map_or(self.trail.len(), |mark| mark.trail);
        self.trail[start..].iter().map(|&(slot, _)| slot).filter(|&slot| (slot as usize) < self.forms.len())
    }

    /// Writes a cell so that backtracking restores it.
    #[inline]
    pub fn set(&mut self, slot: usize, word: u64) {
        let old = std::mem::replace(&mut self.domains.cells[slot], word);
        if !self.marks.is_empty() {
            self.trail.push((slot as u32, old));
        }
    }

    /// Writes a large variable's bounds. They can move many times in one level, and are trailed only the first.
    fn set_bounds(&mut self, var: u32, min: i64, max: i64) {
        let (slots, entry) = ([var as usize, self.max_slot(var)], self.bounds_entries[var as usize]);
        let is_trailed = self.marks.last().is_none_or(|mark| {
            entry >= mark.trail && self.trail.get(entry).is_some_and(|entry| entry.0 == var)
        });
        if !is_trailed {
            self.bounds_entries[var as usize] = self.trail.len();
            self.trail.extend(slots.map(|slot| (slot as u32, self.domains.cells[slot])));
        }
        (self.domains.cells[slots[0]], self.domains.cells[slots[1]]) = (min as u64, max as u64);
    }

    /// Lets the running filter sleep for the rest of this branch, because its constraint is sure to hold.
    #[inline]
    pub fn retire(&mut self) {
        if let Cause::Filter(filter) = self.cause {
            let (slot, bit) = self.queue.retirement(filter);
            self.set(slot, self.cells[slot] | bit);
        }
    }

    /// The domains as they were just before the change at `time`.
    pub fn past(&self, time: usize) -> Past<'_> {
        Past { store: self, time }
    }
}
