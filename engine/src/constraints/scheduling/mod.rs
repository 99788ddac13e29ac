//! Intervals that share a machine, a resource or a plane.

mod edge_finding;
mod interval;
mod pairs;
mod sweep;
mod timetable;

use std::borrow::Borrow;

pub use interval::Interval;
use interval::{Task, flatten, tasks};

use super::constraint::{Comparisons, Constraint, Kind};
use crate::compile::Compiler;
use crate::store::Handle;
use crate::variable::{ModelError, Var};

/// Up to this many intervals or boxes have Booleans for the order of each pair.
const MOST_PAIRED: usize = 200;

/// No two of the intervals overlap. One that is absent, or whose duration is 0, may lie anywhere.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let jobs = [2, 3, 4].map(|duration| Interval::new(model.var(0..=9 - duration), duration));
/// model.post(disjunctive(jobs));
/// assert_eq!(model.solver()?.count(), 6);
/// # Ok::<(), ModelError>(())
/// ```
pub fn disjunctive(intervals: impl IntoIterator<Item: Borrow<Interval>>) -> Constraint {
    let (comparisons, vars) = flatten(intervals.into_iter().map(|interval| *interval.borrow()));
    Constraint::new(Kind::Disjunctive(comparisons), vars)
}

/// Each interval comes with its demand, and at no time do those that are under way demand more than `capacity`.
/// No demand is negative.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let jobs = [(2, 2), (2, 1), (4, 1), (2, 1)].map(|(hours, hands)| (Interval::new(model.var(0..=4 - hours), hours), hands));
/// let crew = model.var(0..=9);
/// model.post(cumulative(jobs, crew));
/// model.minimise(crew);
/// assert_eq!(model.solver()?.best().unwrap().value(crew), 3);
/// # Ok::<(), ModelError>(())
/// ```
pub fn cumulative(
    demands: impl IntoIterator<Item = (Interval, impl Into<Var>)>,
    capacity: impl Into<Var>,
) -> Constraint {
    let (intervals, demands): (Vec<Interval>, Vec<Var>) =
        demands.into_iter().map(|(interval, demand)| (interval, demand.into())).unzip();
    let (comparisons, vars) = flatten(intervals.into_iter());
    Constraint::new(Kind::Cumulative(comparisons), [vars, demands, vec![capacity.into()]].concat())
}

/// No two of the boxes overlap. Each is its interval on one axis and on the other. One with a side that is absent,
/// or of length 0, may lie anywhere.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let tiles = [(2, 2), (1, 2), (3, 1)].map(|(w, h)| [w, h].map(|side| Interval::new(model.var(0..=3 - side), side)));
/// model.post(diffn(tiles));
/// assert_eq!(model.solver()?.count(), 4);
/// # Ok::<(), ModelError>(())
/// ```
pub fn diffn(boxes: impl IntoIterator<Item: Borrow<[Interval; 2]>>) -> Constraint {
    let (comparisons, vars) = flatten(boxes.into_iter().flat_map(|sides| *sides.borrow()));
    Constraint::new(Kind::Diffn(comparisons), vars)
}

/// How many Booleans may order so many intervals or boxes.
pub(super) fn most_hidden(count: usize, axes: usize) -> usize {
    if count <= MOST_PAIRED { axes * count * count.saturating_sub(1) } else { 0 }
}

pub(super) fn post_disjunctive(
    compiler: &mut Compiler,
    views: &[Handle],
    presences: &Comparisons,
) -> Result<(), ModelError> {
    let mut tasks = tasks(compiler, views, presences)?;
    tasks.retain(|task| task.may_take_room(compiler));
    compiler.starts.extend(tasks.iter().map(|task| task.start));
    if presences.len() > MOST_PAIRED {
        return timetable::post(
            compiler,
            tasks.iter().map(|&task| (task, Handle::constant(1))),
            Handle::constant(1),
        );
    }
    let order = pairs::order_tasks(compiler, &tasks)?;
    edge_finding::post(compiler, tasks, order);
    Ok(())
}

pub(super) fn post_cumulative(
    compiler: &mut Compiler,
    (capacity, views): (Handle, &[Handle]),
    presences: &Comparisons,
) -> Result<(), ModelError> {
    let (views, demands) = views.split_at(3 * presences.len());
    let tasks = tasks(compiler, views, presences)?;
    compiler.starts.extend(tasks.iter().map(|task| task.start));
    demands.iter().chain([&capacity]).for_each(|amount| compiler.clause([amount.at_least(0)]));
    timetable::post(compiler, tasks.into_iter().zip(demands.iter().copied()), capacity)
}

pub(super) fn post_diffn(
    compiler: &mut Compiler,
    views: &[Handle],
    presences: &Comparisons,
) -> Result<(), ModelError> {
    let sides = tasks(compiler, views, presences)?;
    let mut boxes: Vec<[Task; 2]> = sides.chunks(2).map(|sides| [sides[0], sides[1]]).collect();
    boxes.retain(|sides| sides.iter().all(|side| side.may_take_room(compiler)));
    if sides.len() / 2 > MOST_PAIRED {
        sweep::post(compiler, &boxes);
    } else {
        pairs::order_boxes(compiler, &boxes)?;
    }
    // The boxes that a line crosses are, together, no longer than the plane is wide.
    for (along, across) in [(0, 1), (1, 0)] {
        let present = Vec::from_iter(boxes.iter().filter(|sides| compiler.holds(sides[across].is_present)));
        let (start, end) = interval::horizon(compiler, present.iter().map(|sides| &sides[across]));
        let demands = present.iter().map(|sides| (sides[along], sides[across].duration));
        timetable::post(compiler, demands, Handle::constant(end - start))?;
    }
    Ok(())
}
