//! Under learning, the record of every change to a domain and its cause.

use rustc_hash::FxHashMap;

use super::domains::Domains;
use super::lit::{Lit, Op};
use crate::bits::{bits_from, ones};

/// Why a literal was made true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// A guess, the opposite of one whose subtree is finished, or an assumption, whose hint is its position.
    Decision,
    /// True throughout this instance: a given, or a bound on the objective.
    Fact,
    /// A large variable's bound moved past values that had been removed.
    Gap,
    /// This table dropped the rows `lit.data` of word `old`. Analysis always goes through such a change to
    /// its reason, so that no clause has a literal per row.
    Rows(u32),
    /// Difference constraints failed together. The hint is where the reason starts in the notes, which it ends.
    Cycle,
    /// The sum that the search has learned.
    #[cfg(feature = "optimisation")]
    Cut,
    Clause(u32),
    Propagator(u32),
}

/// One change to one domain.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    /// What was asserted. For a small variable it may also exclude values that had gone before.
    pub lit: Lit,
    /// A small variable's domain before the change.
    pub old: u64,
    /// What the propagator noted for itself, to explain the change later.
    pub hint: u64,
    pub cause: Cause,
    pub level: u32,
    /// The previous change of the same chain.
    pub previous: u32,
}

/// Each variable has three chains of changes.
const NARROWINGS: usize = 0;
/// Single values taken from between a large variable's bounds.
const HOLES: usize = 1;
const ROWS: usize = 2;

impl Change {
    #[inline]
    fn kind(&self) -> usize {
        match (self.lit.op, self.cause) {
            (Op::IsNot, Cause::Rows(_)) => ROWS,
            (Op::IsNot, _) => HOLES,
            _ => NARROWINGS,
        }
    }

    /// A row of `low..=high` that a table dropped in this change.
    #[inline]
    pub fn dropped_between(&self, low: i64, high: i64) -> Option<i64> {
        let Cause::Rows(_) = self.cause else { return None };
        let first = self.old as i64 * 64;
        let inside = bits_from(low.saturating_sub(first)) & !bits_from(high.saturating_sub(first - 1));
        ones(self.lit.data & inside).next().map(|at| first + at as i64)
    }

    /// Whether it moved a large variable's minimum, and whether its maximum.
    #[inline]
    fn sides(&self) -> [bool; 2] {
        [Op::AtLeast, Op::AtMost].map(|op| self.lit.op == op || self.lit.op == Op::Is)
    }
}

const NONE: u32 = u32::MAX;

/// The changes above the base level, oldest first. A change's position is its time.
#[derive(Clone, Debug)]
pub(crate) struct Log {
    /// The level at which logging began; `usize::MAX` when nothing is logged.
    pub base: usize,
    pub changes: Vec<Change>,
    /// The reasons that propagators wrote down at once, because that is cheaper than working them out again.
    pub notes: Vec<Lit>,
    /// The latest change of each chain.
    latest: Vec<u32>,
    hole_times: FxHashMap<(u32, u64), u32>,
    /// For each large variable, when its minimum moved and to what, and its maximum. A bound can move once for
    /// each value, so these are searched by halving.
    bound_times: Vec<[Vec<(u32, i64)>; 2]>,
    /// The domains at the base level. What holds there needs no reason.
    pub root: Domains,
}

impl Default for Log {
    fn default() -> Self {
        let (changes, notes, latest, hole_times, bound_times, root) = Default::default();
        Log { base: usize::MAX, changes, notes, latest, hole_times, bound_times, root }
    }
}

impl Log {
    pub(super) fn start(&mut self, domains: &Domains, base: usize) {
        self.stop();
        self.base = base;
        self.latest.resize(domains.forms.len() * 3, NONE);
        self.bound_times.resize(domains.forms.len(), Default::default());
        self.root.forms = domains.forms.clone();
    }

    pub fn stop(&mut self) {
        self.truncate(0, 0);
        self.base = usize::MAX;
    }

    #[inline]
    pub fn push(&mut self, change: Change) {
        let (time, var) = (self.changes.len() as u32, change.lit.var as usize);
        if change.kind() == HOLES {
            self.hole_times.insert((change.lit.var, change.lit.data), time);
        } else if change.lit.op != Op::In {
            self.bound_times[var]
                .iter_mut()
                .zip(change.sides())
                .for_each(|(times, moved)| times.extend(moved.then_some((time, change.lit.value()))));
        }
        let previous = std::mem::replace(&mut self.latest[var * 3 + change.kind()], time);
        self.changes.push(Change { previous, ..change });
    }

    #[inline]
    pub(super) fn truncate(&mut self, time: usize, notes: usize) {
        for change in self.changes.get(time..).unwrap_or_default().iter().rev() {
            let var = change.lit.var as usize;
            self.latest[var * 3 + change.kind()] = change.previous;
            if change.kind() == HOLES {
                self.hole_times.remove(&(change.lit.var, change.lit.data));
            } else if change.lit.op != Op::In {
                self.bound_times[var]
                    .iter_mut()
                    .zip(change.sides())
                    .for_each(|(times, moved)| _ = times.pop_if(|_| moved));
            }
        }
        self.changes.truncate(time);
        self.notes.truncate(notes);
    }

    /// A chain's changes with their times, newest first.
    #[inline]
    fn chain(&self, var: u32, kind: usize) -> impl Iterator<Item = (usize, &Change)> {
        let mut time = self.latest[var as usize * 3 + kind] as usize;
        std::iter::from_fn(move || {
            let change = self.changes.get(time)?;
            Some((std::mem::replace(&mut time, change.previous as usize), change))
        })
    }

    /// The changes to a small variable, or to a large one's bounds, with their times, newest first.
    #[inline]
    pub fn history(&self, var: u32) -> impl Iterator<Item = (usize, &Change)> {
        self.chain(var, NARROWINGS)
    }

    /// For each change that took values of `low..=high` from between a large variable's bounds, its time and one
    /// such value.
    pub fn holes_between(&self, var: u32, low: i64, high: i64) -> impl Iterator<Item = (usize, i64)> {
        // A short range is quicker to look up than a long chain is to walk.
        let is_short = high.saturating_sub(low) < 8;
        let looked_up = (low..=high)
            .take_while(move |_| is_short)
            .filter_map(move |value| Some((self.hole_time(var, value)?, value)));
        let walked = self
            .chain(var, HOLES)
            .take_while(move |_| !is_short)
            .map(|(time, change)| (time, change.lit.value()));
        let rows = self
            .chain(var, ROWS)
            .filter_map(move |(time, change)| Some((time, change.dropped_between(low, high)?)));
        looked_up.chain(walked.filter(move |hole| (low..=high).contains(&hole.1))).chain(rows)
    }

    fn hole_time(&self, var: u32, value: i64) -> Option<usize> {
        self.hole_times.get(&(var, value as u64)).map(|&time| time as usize)
    }

    fn times(&self, var: u32, op: Op) -> &[(u32, i64)] {
        &self.bound_times[var as usize][usize::from(op == Op::AtMost)]
    }

    /// The minimum (for `AtLeast`) or maximum that was last logged before `time`.
    #[inline]
    pub fn bound_before(&self, var: u32, op: Op, time: usize) -> Option<i64> {
        let times = self.times(var, op);
        let is_earlier = |moved: &(u32, i64)| (moved.0 as usize) < time;
        let last = times.last().filter(|last| is_earlier(last));
        last.or_else(|| times[..times.partition_point(is_earlier)].last()).map(|last| last.1)
    }

    /// When a bound first made `lit`, which is `AtLeast` or `AtMost`, true.
    pub fn bound_time(&self, lit: Lit) -> Option<usize> {
        let times = self.times(lit.var, lit.op);
        let first = match lit.op {
            Op::AtLeast => times.partition_point(|moved| moved.1 < lit.value()),
            _ => times.partition_point(|moved| moved.1 > lit.value()),
        };
        times.get(first).map(|first| first.0 as usize)
    }

    /// The oldest change that took this value from a large variable.
    pub fn removal(&self, var: u32, value: i64) -> Option<usize> {
        let passed = |op: Op, next: i64| self.bound_time(Lit::compare(var, op, next));
        let has_holes = self.latest[var as usize * 3 + HOLES] != NONE;
        let dropped = || {
            self.chain(var, ROWS)
                .find(|own| own.1.old as i64 == value >> 6 && own.1.lit.data >> (value & 63) & 1 == 1)
        };
        let hole =
            has_holes.then(|| self.hole_time(var, value)).flatten().or_else(|| dropped().map(|own| own.0));
        hole.or_else(|| passed(Op::AtLeast, value.saturating_add(1)))
            .or_else(|| passed(Op::AtMost, value.saturating_sub(1)))
    }
}
