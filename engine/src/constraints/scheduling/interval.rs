//! A stretch of time or space, in a model and as its propagators see it.

use crate::compile::Compiler;
use crate::constraints::constraint::Comparisons;
use crate::propagator::Scope;
use crate::store::{Domains, Event, Handle, Lit};
use crate::variable::{Linear, Literal, Mistake, ModelError, Var};

/// Starts, durations and demands lie this close to zero, and there are fewer intervals than that, so that no sum
/// overflows and a hint holds a time and a position.
pub(super) const FARTHEST: i64 = 1 << 38;
pub(super) const MOST_INTERVALS: usize = 1 << 20;

/// What lasts from `start` up to, but not including, `start + duration`: a task, or a side of a box.
///
/// The constraints that take intervals keep each duration from being negative, and refuse values beyond ±2³⁸.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let (start, machine) = (model.var(0..=20), model.var(1..=2));
/// let on_first = Interval::new(start, 5).only_if(machine.is(1));
/// model.post(on_first.end().at_most(8));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Interval {
    /// When it begins.
    pub start: Var,
    /// How long it lasts.
    pub duration: Var,
    /// Whether it takes place. If not, it takes up nothing.
    pub is_present: Literal,
}

impl Interval {
    /// An interval that is always present. Either argument may be a constant.
    pub fn new(start: impl Into<Var>, duration: impl Into<Var>) -> Self {
        Interval { start: start.into(), duration: duration.into(), is_present: true.into() }
    }

    /// The same interval, present exactly when `condition` is true.
    #[must_use]
    pub fn only_if(self, condition: impl Into<Literal>) -> Self {
        Interval { is_present: condition.into(), ..self }
    }

    /// The first moment after it.
    pub fn end(self) -> Linear {
        self.start + self.duration
    }
}

/// The comparisons that say which are present, and three variables for each.
pub(super) fn flatten(intervals: impl Iterator<Item = Interval>) -> (Comparisons, Vec<Var>) {
    let (comparisons, vars): (Vec<_>, Vec<_>) = intervals
        .map(|Interval { start, duration, is_present }| {
            ((is_present.relation(), is_present.value()), [start, duration, is_present.var()])
        })
        .unzip();
    (comparisons.into(), vars.into_flattened())
}

#[derive(Clone, Copy)]
pub(super) struct Task {
    pub start: Handle,
    pub duration: Handle,
    pub is_present: Lit,
    /// The variable of that literal.
    presence: Handle,
}

impl Task {
    pub fn may_take_room(&self, domains: &Domains) -> bool {
        !domains.fails(self.is_present) && domains.max(self.duration) > 0
    }

    /// The two literals without which it may lie anywhere.
    pub fn takes_room(&self) -> [Lit; 2] {
        [self.is_present, self.duration.above(0)]
    }

    pub fn watch(&self, scope: &mut Scope) {
        scope.wake_on(&[self.start, self.duration], Event::Bounds);
        scope.wake_on(&[self.presence], Event::Domain);
    }
}

pub(super) fn check_size(domains: &Domains, view: Handle) -> Result<(), ModelError> {
    let is_near = -FARTHEST < domains.min(view) && domains.max(view) < FARTHEST;
    let advice =
        "its starts, durations and demands must lie within ±2^38; use smaller domains or a larger unit";
    is_near.then_some(()).ok_or_else(|| ModelError::new(Mistake::Overflow, advice))
}

/// Reads back what [`flatten`] made, and keeps the durations from being negative.
pub(super) fn tasks(
    compiler: &mut Compiler,
    views: &[Handle],
    presences: &Comparisons,
) -> Result<Vec<Task>, ModelError> {
    if presences.len() >= MOST_INTERVALS {
        return Err(ModelError::new(Mistake::TooLarge, "it must have fewer than 2^20 intervals"));
    }
    let task = |(views, &(relation, value)): (&[Handle], &_)| {
        let (start, duration, presence) = (views[0], views[1], views[2]);
        check_size(compiler, start).and(check_size(compiler, duration))?;
        compiler.clause([duration.at_least(0)]);
        Ok(Task { start, duration, is_present: presence.compare(relation, value), presence })
    };
    views.chunks(3).zip(&**presences).map(task).collect()
}

/// The earliest start and the latest end.
pub(super) fn horizon<'a>(domains: &Domains, tasks: impl Iterator<Item = &'a Task>) -> (i64, i64) {
    let spans = tasks
        .map(|task| (domains.min(task.start), domains.max(task.start) + domains.max(task.duration).max(0)));
    spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
}
