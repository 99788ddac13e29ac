//! Time-tabling. Between its latest start and its earliest end a task is sure to be under way. These compulsory parts
//! add up to a profile, and no task may lie where it would take the profile over the capacity.
//!
//! A reason is about one moment wherever it can be (Schutt, Feydy, Stuckey and Wallace).

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::interval::{MOST_INTERVALS, Task, check_size, horizon};
use crate::compile::Compiler;
use crate::propagator::{Narrowing, Propagator, Reason, Scope};
use crate::store::{Domains, Event, Handle, Lit, Narrowed, Priority};
use crate::variable::ModelError;

/// A task is moved past a step by its own length at a time, for pointwise reasons, unless that takes more moves than this.
const MOST_MOVES: i64 = 8;

#[derive(Clone)]
struct Timetable {
    /// Each with its demand.
    tasks: Arc<[(Task, Handle)]>,
    capacity: Handle,
    horizon: (i64, i64),
}

pub(super) fn post(
    compiler: &mut Compiler,
    tasks: impl Iterator<Item = (Task, Handle)>,
    capacity: Handle,
) -> Result<(), ModelError> {
    let tasks: Arc<[_]> =
        tasks.filter(|&(task, demand)| task.may_take_room(compiler) && compiler.max(demand) > 0).collect();
    tasks.iter().try_for_each(|&(_, demand)| check_size(compiler, demand))?;
    if tasks.iter().map(|&(_, demand)| compiler.max(demand)).sum::<i64>() > compiler.min(capacity) {
        let horizon = horizon(compiler, tasks.iter().map(|task| &task.0));
        compiler.add(Timetable { tasks, capacity, horizon });
    }
    Ok(())
}

/// What is known of a task: the bounds of its start, and its least duration and demand.
#[derive(Clone, Copy)]
struct Window {
    earliest: i64,
    latest: i64,
    duration: i64,
    demand: i64,
    is_present: bool,
}

impl Window {
    /// Whether it is sure to be under way throughout these moments.
    #[inline]
    fn covers(&self, moments: &Range<i64>) -> bool {
        self.is_present && self.latest <= moments.start && moments.end <= self.earliest + self.duration
    }
}

#[derive(Default)]
struct Profile {
    windows: Vec<Window>,
    /// Each step's first moment and its height, from the start of the horizon to its end.
    steps: Vec<(i64, i64)>,
}

impl Profile {
    fn step_at(&self, moment: i64) -> usize {
        self.steps.partition_point(|step| step.0 <= moment) - 1
    }

    fn moments(&self, step: usize) -> Range<i64> {
        self.steps[step].0..self.steps.get(step + 1).map_or(i64::MAX, |next| next.0)
    }

    /// Whether the others leave a task no room in a step.
    #[inline]
    fn blocks(&self, step: usize, own: &Window, capacity: i64) -> bool {
        self.steps[step].1 + own.demand > capacity && !own.covers(&self.moments(step))
    }

    fn others(&self, own: usize) -> impl Iterator<Item = (usize, Window)> {
        self.windows.iter().copied().enumerate().filter(move |&(at, _)| at != own)
    }
}

impl Timetable {
    #[inline]
    fn window(&self, task: usize, domains: &Domains) -> Window {
        let (Task { start, duration, is_present, .. }, demand) = self.tasks[task];
        let (duration, demand) = (domains.min(duration), domains.min(demand).max(0));
        let is_present = domains.holds(is_present);
        Window { earliest: domains.min(start), latest: domains.max(start), duration, demand, is_present }
    }

    fn build(&self, Profile { windows, steps }: &mut Profile, domains: &Domains) {
        windows.clear();
        windows.extend((0..self.tasks.len()).map(|task| self.window(task, domains)));
        steps.clear();
        steps.push((self.horizon.0, 0));
        for own in windows.iter().filter(|own| own.demand > 0 && own.covers(&(own.latest..own.latest + 1))) {
            steps.extend([(own.latest, own.demand), (own.earliest + own.duration, -own.demand)]);
        }
        steps.sort_unstable_by_key(|step| step.0);
        steps.dedup_by(|next, kept| {
            kept.1 += if next.0 == kept.0 { next.1 } else { 0 };
            next.0 == kept.0
        });
        (1..steps.len()).for_each(|at| steps[at].1 += steps[at - 1].1);
    }

    /// Cites a few of these tasks that demand `needed` throughout some moments, and returns what they do demand.
    fn cite_cover(
        &self,
        windows: impl Iterator<Item = (usize, Window)>,
        moments: Range<i64>,
        needed: i64,
        reason: &mut Vec<Lit>,
    ) -> i64 {
        let mut covering: SmallVec<[_; 16]> = windows.filter(|(_, own)| own.covers(&moments)).collect();
        covering.sort_by_key(|(_, own)| -own.demand);
        let mut total = 0;
        for (at, own) in covering {
            if total >= needed {
                break;
            }
            total += own.demand;
            let start = self.tasks[at].0.start;
            reason.extend([start.at_most(moments.start), start.at_least(moments.end - own.duration)]);
            reason.extend(self.size_of(at, &own));
        }
        debug_assert!(total >= needed, "the profile has no such height");
        total
    }

    /// Cites why the others leave no room for this demand in some moments.
    fn cite_full(
        &self,
        others: impl Iterator<Item = (usize, Window)>,
        moments: Range<i64>,
        (demand, capacity): (i64, i64),
        reason: &mut Vec<Lit>,
    ) {
        let total = self.cite_cover(others, moments, capacity - demand + 1, reason);
        reason.push(self.capacity.below(total + demand));
    }

    /// That a task is present, and as long and as demanding as its window says.
    fn size_of(&self, task: usize, window: &Window) -> [Lit; 3] {
        let (task, demand) = self.tasks[task];
        [task.is_present, task.duration.at_least(window.duration), demand.at_least(window.demand)]
    }

    /// A hint holds the end of the blocking step that is nearer to the task, its position, and which way it moved.
    fn hint(&self, moment: i64, task: usize, is_backwards: bool) -> usize {
        ((moment - self.horizon.0) as usize * MOST_INTERVALS + task) * 2 + usize::from(is_backwards)
    }

    fn move_start(&self, profile: &Profile, task: usize, capacity: i64, domains: &mut Narrowing) -> Narrowed {
        let (own, start) = (&profile.windows[task], self.tasks[task].0.start);
        let stride = |distance: i64| {
            if distance > MOST_MOVES * own.duration { distance } else { own.duration.min(distance) }
        };
        let (mut earliest, mut step) = (own.earliest, profile.step_at(own.earliest));
        while step < profile.steps.len() && profile.steps[step].0 < earliest + own.duration {
            let moments = profile.moments(step);
            while profile.blocks(step, own, capacity) && earliest < moments.end {
                earliest += stride(moments.end - earliest);
                domains.imply(start.at_least(earliest), self.hint(moments.start, task, false))?;
            }
            step += 1;
        }
        let mut latest = own.latest;
        for step in (0..=profile.step_at(latest + own.duration - 1)).rev() {
            let moments = profile.moments(step);
            if moments.end <= latest {
                break;
            }
            while profile.blocks(step, own, capacity) && latest + own.duration > moments.start {
                latest -= stride(latest + own.duration - moments.start);
                domains.imply(start.at_most(latest), self.hint(moments.end, task, true))?;
            }
        }
        Ok(())
    }

    /// A task that would fit nowhere if one open literal held: that it is present, lasts or demands anything.
    fn rule_out(&self, profile: &Profile, task: usize, capacity: i64, domains: &mut Narrowing) -> Narrowed {
        let (own, (Task { start, duration, .. }, demand)) = (profile.windows[task], self.tasks[task]);
        let (Some(duration), Some(demand)) = (domains.next_above(duration, 0), domains.next_above(demand, 0))
        else {
            return Ok(());
        };
        let supposed = Window { duration, demand, is_present: false, ..own };
        let size = self.size_of(task, &supposed);
        let mut open = size.into_iter().filter(|&lit| !domains.holds(lit));
        let (Some(open), None) = (open.next(), open.next()) else { return Ok(()) };
        let (mut earliest, mut blocks) = (own.earliest, SmallVec::<[Range<i64>; 8]>::new());
        for step in profile.step_at(earliest)..profile.steps.len() {
            let moments = profile.moments(step);
            if earliest > own.latest || moments.start >= earliest + duration {
                break;
            } else if profile.blocks(step, &supposed, capacity) {
                let end = moments.end.min(moments.start.max(own.latest) + 1);
                blocks.push((earliest + duration).min(end) - 1..end);
                earliest = end;
            }
        }
        if earliest <= own.latest {
            return Ok(());
        }
        domains.deduce_with(!open, |_, reason| {
            reason.extend([start.above(blocks[0].start - duration), start.below(earliest)]);
            reason.extend(size.into_iter().filter(|&lit| lit != open));
            blocks
                .into_iter()
                .for_each(|block| self.cite_full(profile.others(task), block, (demand, capacity), reason));
        })
    }

    /// A task ends before the first full step after its latest start, and demands no more than its own steps leave.
    fn limit_size(&self, profile: &Profile, task: usize, capacity: i64, domains: &mut Narrowing) -> Narrowed {
        let (own, (Task { start, duration, is_present, .. }, demand)) =
            (&profile.windows[task], self.tasks[task]);
        let reach = own.earliest + domains.max(duration);
        for step in (profile.step_at(own.latest)..profile.steps.len())
            .take_while(|&step| profile.steps[step].0 < reach)
        {
            let (moment, height) = (profile.steps[step].0.max(own.latest), profile.steps[step].1);
            let (moments, others) = (moment..moment + 1, profile.others(task));
            if own.covers(&moments) {
                let most = capacity - (height - own.demand);
                domains.deduce_with(demand.at_most(most), |_, reason| {
                    reason.extend([is_present, duration.at_least(own.duration)]);
                    reason.extend([start.at_most(moment), start.above(moment - own.duration)]);
                    self.cite_full(others, moments, (most + 1, capacity), reason);
                })?;
            } else if height + own.demand > capacity {
                return domains.deduce_with(duration.at_most(moment - own.earliest), |_, reason| {
                    reason.extend([is_present, demand.at_least(own.demand)]);
                    reason.extend([start.at_least(own.earliest), start.at_most(moment)]);
                    self.cite_full(others, moments, (own.demand, capacity), reason);
                });
            }
        }
        Ok(())
    }
}

impl Propagator for Timetable {
    type Handles = RefCell<Profile>;

    fn attach(&self, scope: &mut Scope) -> Self::Handles {
        for (task, demand) in &*self.tasks {
            task.watch(scope);
            scope.wake_on(&[*demand], Event::Bounds);
        }
        scope.wake_on(&[self.capacity], Event::Bounds);
        scope.set_priority(Priority::Low);
        RefCell::default()
    }

    fn propagate(&self, profile: &Self::Handles, domains: &mut Narrowing) -> Narrowed {
        let profile = &mut *profile.borrow_mut();
        self.build(profile, domains);
        let (moment, peak) = profile.steps.iter().copied().max_by_key(|step| step.1).unwrap_or_default();
        let capacity = domains.max(self.capacity).clamp(-1, i64::MAX / 2);
        let least = peak.min(capacity + 1);
        domains.deduce_with(self.capacity.at_least(least), |_, reason| {
            self.cite_cover(profile.others(usize::MAX), moment..moment + 1, least, reason);
        })?;
        let first = profile.steps.iter().find(|step| step.1 > 0).map_or(i64::MAX, |step| step.0);
        let (start, end) = (first, profile.steps[profile.steps.len() - 1].0);
        for (at, (own, &(task, demand))) in profile.windows.iter().zip(&*self.tasks).enumerate() {
            if peak + domains.max(demand) <= capacity || domains.fails(task.is_present) {
                continue;
            } else if !own.is_present || own.duration <= 0 || own.demand == 0 {
                // Only a step that meets it at its latest start can be the last to block it.
                if own.latest < end && own.latest + domains.max(task.duration) > start
                    || domains.max(demand) > capacity
                {
                    self.rule_out(profile, at, capacity, domains)?;
                }
            } else if own.demand > capacity {
                let [is_present, _, is_demanding] = self.size_of(at, own);
                domains.deduce(
                    self.capacity.at_least(own.demand),
                    [is_present, task.duration.above(0), is_demanding],
                )?;
            } else if own.earliest < own.latest {
                self.move_start(profile, at, capacity, domains)?;
            }
            if own.is_present && !(domains.is_fixed(task.duration) && domains.is_fixed(demand)) {
                self.limit_size(profile, at, capacity, domains)?;
            }
        }
        Ok(())
    }

    /// The task cannot overlap some moments of the step, and could not get past them on the side that it came from.
    fn explain(&self, _: &Self::Handles, reason: &mut Reason) {
        let (past, hint) = (**reason, reason.hint());
        let (moment, task) = (self.horizon.0 + (hint / 2 / MOST_INTERVALS) as i64, hint / 2 % MOST_INTERVALS);
        let window = |task: usize| {
            let (Task { start, duration, is_present, .. }, demand) = self.tasks[task];
            let (duration, demand, is_present) =
                (past.min(duration), past.min(demand), past.holds(is_present));
            Window { earliest: past.min(start), latest: past.max(start), duration, demand, is_present }
        };
        let (own, start) = (window(task), self.tasks[task].0.start);
        let (moments, side) = if hint % 2 == 0 {
            let wanted = reason.min_to_explain(start);
            let first = (wanted.min(own.earliest + own.duration) - 1).max(moment);
            (first..wanted.max(first + 1), start.above(first - own.duration))
        } else {
            let wanted = reason.max_to_explain(start) + own.duration;
            let end = (wanted.max(own.latest) + 1).min(moment);
            (wanted.min(end - 1)..end, start.below(end))
        };
        // What does not cover these moments now did not then, and the present is quicker to read.
        let others =
            (0..self.tasks.len()).filter(|&at| at != task && self.window(at, past.store).covers(&moments));
        let (others, cited) = (others.map(|at| (at, window(at))), reason.split().1);
        self.cite_full(others, moments.clone(), (own.demand, past.max(self.capacity)), cited);
        cited.extend(self.size_of(task, &own).into_iter().chain([side]));
    }
}
