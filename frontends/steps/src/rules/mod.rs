//! Reasoning from the constraints that are more than a group: one rule alone, a few together, and the last resort.

mod facts;
mod look;
mod words;

mod alone;
mod required;
mod slots;

mod proof;
mod together;

mod last_resort;

use std::ops::ControlFlow;

use crate::finding::{Find, Finding, Finds, Flow, GO_ON, Reason, Technique, Wanted};
use crate::position::Position;

/// Each rung has the least rating that it gives.
const RUNGS: &[(usize, Find)] = &[
    (12, slots::find),
    (12, alone::stated),
    (24, alone::implied::<1, 1>),
    (30, required::find::<false>),
    (30, together::linked),
    (32, alone::implied::<2, 3>),
    (36, alone::implied::<4, { usize::MAX }>),
    (42, required::find::<true>),
    (44, together::contradictions),
    (86, last_resort::find),
];

/// From this rung on, chains cost more than any step that has been found here is worth.
const DEAR: usize = 85;

/// The techniques, roughly from the easiest.
pub(crate) fn techniques() -> impl Iterator<Item = &'static Technique> {
    let last =
        [&required::REQUIRED, &together::TOGETHER, &together::CONTRADICTION, &last_resort::LAST_RESORT];
    slots::TECHNIQUES.iter().chain(&alone::TECHNIQUES).chain(last)
}

/// One climb of these rungs, in between those of the ladder.
#[derive(Default)]
pub(crate) struct Climb {
    next: usize,
    easiest: Option<Finding>,
}

impl Climb {
    /// Gives the easiest step from the rules, if that is to come before a rung that starts at `rating`.
    #[inline]
    pub fn before(&mut self, rating: usize, position: &Position, finds: &mut Finds<'_>) -> Flow {
        let book = &position.structure.book;
        if book.rules.is_empty() && !book.is_linked { GO_ON } else { self.up_to(rating, position, finds) }
    }

    /// Gives the easiest step from any rung that starts at `ceiling` or below.
    pub fn finish(&mut self, ceiling: usize, position: &Position, finds: &mut Finds<'_>) -> Flow {
        self.before(ceiling.saturating_add(1), position, finds)?;
        // A model of groups alone needs the last resort only where no chain is left.
        if self.next == 0 && ceiling >= RUNGS[RUNGS.len() - 1].0 {
            last_resort::find(position, finds)
        } else {
            GO_ON
        }
    }

    fn up_to(&mut self, rating: usize, position: &Position, finds: &mut Finds<'_>) -> Flow {
        while let Some(&(least, find)) = RUNGS.get(self.next).filter(|rung| rung.0 < rating) {
            if self.easiest.as_ref().is_some_and(|own| own.rating.0 <= least || least >= DEAR) {
                break;
            }
            self.next += 1;
            if find(position, finds).is_break() {
                let found = self.easiest.take().into_iter().chain(finds.found.pop());
                self.easiest = found.min_by_key(|own| own.rating);
            }
        }
        let Some(finding) = self.easiest.take_if(|own| own.rating.0 < rating || rating >= DEAR) else {
            return GO_ON;
        };
        finds.found.push(finding);
        ControlFlow::Break(())
    }
}

/// Hands over the easiest of these steps, or all if that is wanted.
fn offer<T>(
    finds: &mut Finds<'_>,
    mut steps: Vec<(Finding, T)>,
    reason: impl Fn(&Finding, T) -> Reason,
) -> Flow {
    if finds.wanted != Wanted::All {
        steps.sort_by_key(|step| step.0.rating);
    }
    for (finding, detail) in steps {
        finds.add(finding.clone(), || reason(&finding, detail))?;
    }
    GO_ON
}

/// How many times one must be doubled to reach this.
fn doublings(count: usize) -> usize {
    count.next_power_of_two().ilog2() as usize
}
