//! The state of one search: domains, the trail that undoes changes to them, and who must hear of each.

mod changed;
mod domains;
mod form;
mod handle;
mod lit;
mod locate;
mod log;
mod narrow;
mod notices;
mod past;
mod queue;
mod segment_tree;

use std::ops::Deref;

pub(crate) use changed::Changed;
pub use domains::Domains;
pub(crate) use form::{Bits, Form, Interval};
pub use handle::{Handle, Mask};
pub use lit::Lit;
pub(crate) use lit::{Cube, Op};
pub(crate) use locate::{Need, locate};
pub(crate) use log::{Cause, Change, Log};
pub(crate) use notices::NoticeBoard;
pub use notices::Notices;
pub use past::Past;
pub use queue::{Event, Priority};
pub(crate) use queue::{Queue, Rank, Subscription};
pub(crate) use segment_tree::{LONGEST_REREAD, SegmentTree};

/// A dead end: some variable has no value left. Only the engine makes one; a propagator passes it on with `?`.
#[derive(Debug)]
pub struct Conflict(());

/// The result of narrowing domains.
pub(crate) type Narrowed = Result<(), Conflict>;

/// The literal whose assertion failed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Failure {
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
    pub failure: Option<Failure>,
    pub changed: Changed,
    pub notices: NoticeBoard,
    /// Whether changes are being logged now.
    is_logging: bool,
}

/// Who hears of changes, put aside while nobody is to.
pub(crate) struct Listeners {
    queue: Queue,
    has_clauses: bool,
}

impl Deref for Store {
    type Target = Domains;

    #[inline]
    fn deref(&self) -> &Domains {
        &self.domains
    }
}

impl Store {
    pub fn new(declared: &Domains, queue: &Queue, notices: &NoticeBoard) -> Self {
        Store {
            domains: declared.clone(),
            trail: Vec::new(),
            marks: Vec::new(),
            bounds_entries: vec![0; declared.forms.len()],
            queue: queue.clone(),
            log: Log::default(),
            cause: Cause::Fact,
            failure: None,
            changed: Changed::new(declared.forms.len()),
            notices: notices.clone(),
            is_logging: false,
        }
    }

    /// Forgets everything, and starts again from `declared`.
    pub fn reset(&mut self, declared: &Domains) {
        self.drop_pending_work();
        self.queue.reset();
        self.domains.copy_from(declared);
        self.notices.touch_all();
        self.trail.clear();
        self.marks.clear();
        self.stop_log();
    }

    /// How many guesses are in force.
    #[inline]
    pub fn level(&self) -> usize {
        self.marks.len()
    }

    pub fn push_level(&mut self) {
        if self.level() == self.log.base {
            self.log.root.copy_from(&self.domains);
            self.is_logging = true;
        }
        self.mark();
    }

    fn mark(&mut self) {
        self.marks.push(Mark {
            trail: self.trail.len(),
            log: self.log.changes.len(),
            notes: self.log.notes.len(),
        });
    }

    /// Whether changes are being logged now.
    #[inline]
    pub fn is_logging(&self) -> bool {
        self.is_logging
    }

    /// Logs the changes above the present level.
    pub fn start_log(&mut self) {
        self.log.start(&self.domains, self.marks.len());
        self.marks.iter_mut().for_each(|mark| (mark.log, mark.notes) = (0, 0));
        self.is_logging = false;
    }

    /// Logs changes until [`end_moment`](Self::end_moment) even if learning does not, and says where they will start.
    pub fn log_for_a_moment(&mut self) -> usize {
        if !self.is_logging {
            self.log.start(&self.domains, self.log.base);
            self.is_logging = true;
        }
        self.log.changes.len()
    }

    pub fn end_moment(&mut self) {
        if self.level() <= self.log.base {
            self.log.truncate(0, 0);
            self.is_logging = false;
        }
    }

    pub fn stop_log(&mut self) {
        self.log.stop();
        self.is_logging = false;
    }

    /// Makes changes wake no propagator and no clause, until [`unmute`](Self::unmute).
    pub fn mute(&mut self) -> Listeners {
        let muted = self.queue.muted();
        let has_clauses = std::mem::take(&mut self.changed.is_kept);
        Listeners { queue: std::mem::replace(&mut self.queue, muted), has_clauses }
    }

    pub fn unmute(&mut self, listeners: Listeners) {
        (self.queue, self.changed.is_kept) = (listeners.queue, listeners.has_clauses);
    }

    /// Runs `trial` and takes back what it did. Nobody hears of its changes, and the work that was waiting stays.
    pub fn try_out<R>(&mut self, trial: impl FnOnce(&mut Store) -> R) -> R {
        let (listeners, level) = (self.mute(), self.level());
        self.mark();
        let result = trial(self);
        self.restore(level);
        self.failure = None;
        self.unmute(listeners);
        result
    }

    /// Takes back all that was done above `level`, and forgets the conflict.
    pub fn undo_to(&mut self, level: usize) {
        self.drop_pending_work();
        self.restore(level);
        self.is_logging &= level > self.log.base;
    }

    #[inline]
    fn restore(&mut self, level: usize) {
        let Some(&mark) = self.marks.get(level) else { return };
        if !self.notices.is_empty() {
            // A slot that is no variable's has no dependants.
            self.trail[mark.trail..].iter().for_each(|&(slot, _)| self.notices.touch(slot));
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
        self.failure = None;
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

    /// Lets the running propagator sleep for the rest of this branch, because its constraint is sure to hold.
    #[inline]
    pub fn mark_entailed(&mut self) {
        if let Cause::Propagator(propagator) = self.cause {
            let (slot, bit) = self.queue.entailment(propagator);
            self.set(slot, self.cells[slot] | bit);
        }
    }

    /// The domains as they were just before the change at `time`.
    pub fn past(&self, time: usize) -> Past<'_> {
        Past { store: self, time }
    }
}
