//! What sets of tasks on one machine imply, beyond their pairs: overloads, edge finding, and the time that a task's
//! predecessors take together.
//!
//! Each rule raises earliest starts, and is then run again with time reversed. A task counts with its least duration.

use std::cell::RefCell;
use std::sync::Arc;

use super::interval::Task;
use crate::compile::Compiler;
use crate::propagator::{Narrowing, Propagator, Scope};
use crate::store::{Handle, Lit, Narrowed, Priority};

#[derive(Clone)]
struct EdgeFinding {
    tasks: Arc<[Task]>,
    /// At `i * n + j`, a literal which implies that task `i` ends before task `j` starts.
    order: Arc<[Lit]>,
}

pub(super) fn post(compiler: &mut Compiler, tasks: Vec<Task>, order: Vec<Lit>) {
    if tasks.len() > 2 {
        compiler.add(EdgeFinding { tasks: tasks.into(), order: order.into() });
    }
}

/// A task as it stood at the start of a run.
#[derive(Clone, Copy)]
struct Window {
    task: usize,
    /// With time reversed, this is minus its end.
    start: Handle,
    earliest: i64,
    deadline: i64,
    duration: i64,
    is_present: bool,
}

/// The tasks of a set, from some position on, as if they ran with no pause.
#[derive(Clone, Copy)]
struct Block {
    first: usize,
    end: i64,
}

const NO_BLOCK: Block = Block { first: usize::MAX, end: i64::MIN };

#[derive(Default)]
struct Scratch {
    /// By earliest start.
    windows: Vec<Window>,
    deadlines: Vec<i64>,
    /// For each position, the total duration of the set's tasks from there on, and the block of them that ends last.
    tails: Vec<(i64, Block)>,
}

impl EdgeFinding {
    fn cite_duration(&self, window: &Window, reason: &mut Vec<Lit>) {
        reason.push(self.tasks[window.task].duration.at_least(window.duration));
    }

    /// Cites that a task is present, and starts no sooner than `from`.
    fn cite(&self, window: &Window, from: i64, reason: &mut Vec<Lit>) {
        reason.extend([window.start.at_least(from), self.tasks[window.task].is_present]);
        self.cite_duration(window, reason);
    }

    /// A task starts after its predecessors have all run.
    fn follow_predecessors(
        &self,
        windows: &[Window],
        is_reversed: bool,
        domains: &mut Narrowing,
    ) -> Narrowed {
        for own in windows {
            let order = |other: &Window| {
                let (first, second) = if is_reversed { (own, other) } else { (other, own) };
                self.order[first.task * self.tasks.len() + second.task]
            };
            let mut block = NO_BLOCK;
            for (at, other) in
                windows.iter().enumerate().take_while(|(_, other)| other.earliest < own.earliest)
            {
                if other.is_present && domains.holds(order(other)) {
                    block = if block.end <= other.earliest {
                        Block { first: at, end: other.earliest }
                    } else {
                        block
                    };
                    block.end += other.duration;
                }
            }
            if block.end > own.earliest {
                domains.deduce_with(own.start.at_least(block.end), |domains, reason| {
                    let members =
                        windows[block.first..].iter().take_while(|other| other.earliest < own.earliest);
                    for other in members.filter(|other| other.is_present && domains.holds(order(other))) {
                        self.cite(other, windows[block.first].earliest, reason);
                        reason.push(order(other));
                    }
                    self.cite_duration(own, reason);
                })?;
            }
        }
        Ok(())
    }

    /// The tasks that are due by `deadline` must fit before it, and one that cannot join them comes after them all.
    fn find_edges(&self, scratch: &mut Scratch, deadline: i64, domains: &mut Narrowing) -> Narrowed {
        let Scratch { windows, tails, .. } = scratch;
        let is_member = |window: &&Window| window.is_present && window.deadline <= deadline;
        // Cites the members from `first` on as ending by `due`; those of the `last` block start no sooner than it.
        let cite_members = |first: usize, last: usize, due: i64, reason: &mut Vec<Lit>| {
            for (at, member) in windows.iter().enumerate().skip(first).filter(|(_, own)| is_member(own)) {
                self.cite(member, windows[if at >= last { last } else { first }].earliest, reason);
                reason.push(member.start.at_most(due - member.duration));
            }
        };
        let (mut total, mut last) = (0, NO_BLOCK);
        for (at, window) in windows.iter().enumerate().rev() {
            if is_member(&window) {
                total += window.duration;
                let end = window.earliest + total;
                if end > deadline {
                    return domains
                        .deduce_with(Lit::FALSE, |_, reason| cite_members(at, at, end - 1, reason));
                }
                last = if end > last.end { Block { first: at, end } } else { last };
            }
            tails[at] = (total, last);
        }
        let mut head = NO_BLOCK;
        for (at, (own, &(total, tail))) in windows.iter().zip(&*tails).enumerate() {
            let with_own = Block { first: at, end: own.earliest + total };
            if is_member(&own) {
                head = if with_own.end > head.end { with_own } else { head };
                continue;
            }
            let (set, last) =
                if head.end + own.duration > deadline { (head, last) } else { (with_own, tail) };
            let end = set.end + own.duration;
            let conclusion = match own.is_present {
                _ if end <= deadline => continue,
                true if last.end > own.earliest => own.start.at_least(last.end),
                false if own.deadline < end => !self.tasks[own.task].is_present,
                _ => continue,
            };
            domains.deduce_with(conclusion, |_, reason| {
                cite_members(set.first, if own.is_present { last.first } else { set.first }, end - 1, reason);
                let other = if own.is_present {
                    self.tasks[own.task].is_present
                } else {
                    own.start.below(end - own.duration)
                };
                reason.extend([own.start.at_least(windows[set.first].earliest), other]);
                self.cite_duration(own, reason);
            })?;
        }
        Ok(())
    }
}

impl Propagator for EdgeFinding {
    type Handles = RefCell<Scratch>;

    fn attach(&self, scope: &mut Scope) -> Self::Handles {
        self.tasks.iter().for_each(|task| task.watch(scope));
        scope.set_priority(Priority::Low);
        RefCell::default()
    }

    fn propagate(&self, scratch: &Self::Handles, domains: &mut Narrowing) -> Narrowed {
        let scratch = &mut *scratch.borrow_mut();
        for is_reversed in [false, true] {
            scratch.windows.clear();
            for (task, own) in self.tasks.iter().enumerate() {
                let (duration, is_present) = (domains.min(own.duration), domains.holds(own.is_present));
                let reversed =
                    Handle { scale: -own.start.scale, offset: -own.start.offset - duration, ..own.start };
                let start = if is_reversed { reversed } else { own.start };
                let (earliest, deadline) = (domains.min(start), domains.max(start) + duration);
                if duration > 0 && !domains.fails(own.is_present) {
                    scratch.windows.push(Window { task, start, earliest, deadline, duration, is_present });
                }
            }
            scratch.windows.sort_unstable_by_key(|window| (window.earliest, window.task));
            self.follow_predecessors(&scratch.windows, is_reversed, domains)?;
            scratch.tails.resize(scratch.windows.len(), (0, NO_BLOCK));
            scratch.deadlines.clear();
            scratch.deadlines.extend(scratch.windows.iter().map(|window| window.deadline));
            scratch.deadlines.sort_unstable();
            scratch.deadlines.dedup();
            (0..scratch.deadlines.len())
                .try_for_each(|at| self.find_edges(scratch, scratch.deadlines[at], domains))?;
        }
        Ok(())
    }
}
