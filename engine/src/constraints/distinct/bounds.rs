//! Bounds-consistent all-different: variables that fill a range (a Hall interval) push the others out of it.

use std::cell::RefCell;

use crate::compile::Compiler;
use crate::propagator::{Narrowing, Propagator, Scope};
use crate::store::{Event, Handle, Lit, Narrowed, Priority};

#[derive(Clone)]
struct HallIntervals(Box<[Handle]>);

#[derive(Default)]
struct Sorted {
    /// Each view's maximum and minimum on entry, and the view, by ascending maximum.
    ranges: Vec<(i64, i64, Handle)>,
    starts: Vec<i64>,
}

pub(super) fn post(compiler: &mut Compiler, views: &[Handle]) {
    compiler.add(HallIntervals(views.into()));
}

impl Sorted {
    /// Deals with `low..=high`, which those of the first `seen` ranges that start in it fill or overfill.
    fn push_out(
        &self,
        domains: &mut Narrowing,
        seen: usize,
        (low, high): (i64, i64),
        is_overfull: bool,
    ) -> Narrowed {
        let inside = self.ranges[..seen].iter().filter(|range| range.1 >= low);
        let filling = || inside.clone().flat_map(|range| [range.2.at_least(low), range.2.at_most(high)]);
        if is_overfull {
            return domains.deduce_with(Lit::FALSE, |_, reason| reason.extend(filling()));
        }
        for (at, &(max, min, view)) in self.ranges.iter().enumerate() {
            let (lit, own) = match (min >= low, max <= high) {
                (true, _) if at >= seen && min <= high => (view.above(high), view.at_least(low)),
                (false, true) if max >= low => (view.below(low), view.at_most(high)),
                _ => continue,
            };
            domains.deduce_with(lit, |_, reason| reason.extend(filling().chain([own])))?;
        }
        Ok(())
    }
}

impl Propagator for HallIntervals {
    type Handles = RefCell<Sorted>;

    fn attach(&self, scope: &mut Scope) -> Self::Handles {
        scope.wake_on(&self.0, Event::Bounds);
        scope.set_priority(Priority::Low);
        RefCell::default()
    }

    fn propagate(&self, sorted: &RefCell<Sorted>, domains: &mut Narrowing) -> Narrowed {
        let sorted = &mut *sorted.borrow_mut();
        sorted.ranges.clear();
        sorted.ranges.extend(self.0.iter().map(|&view| (domains.max(view), domains.min(view), view)));
        sorted.ranges.sort_by_key(|range| range.0);
        sorted.starts.clear();
        sorted.starts.extend(sorted.ranges.iter().map(|range| range.1));
        sorted.starts.sort_unstable();
        sorted.starts.dedup();
        for &low in &sorted.starts {
            // `inside` earlier ranges lie between `low` and the maximum at hand.
            let from_low = sorted.ranges.iter().enumerate().filter(|(_, range)| range.1 >= low);
            let mut has_open = false;
            for (inside, (at, &(high, min, _))) in (0..).zip(from_low) {
                has_open |= min < high;
                let room = high.abs_diff(low);
                // Fixed values alone are value elimination's business.
                if inside >= room && has_open {
                    sorted.push_out(domains, at + 1, (low, high), inside > room)?;
                }
            }
        }
        Ok(())
    }
}
