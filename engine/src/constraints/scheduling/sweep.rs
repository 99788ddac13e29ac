//! Boxes that are too many to order in pairs. Each has a propagator, which goes over the others: where only one way
//! to keep clear is left, it holds.

use std::sync::Arc;

use super::interval::Task;
use crate::compile::Compiler;
use crate::propagator::{Narrowing, Propagator, Scope};
use crate::store::{Domains, Lit, Narrowed};

#[derive(Clone)]
struct Sweep {
    boxes: Arc<[[Task; 2]]>,
    own: usize,
}

pub(super) fn post(compiler: &mut Compiler, boxes: &[[Task; 2]]) {
    let boxes: Arc<[[Task; 2]]> = boxes.into();
    (0..boxes.len()).for_each(|own| compiler.add(Sweep { boxes: boxes.clone(), own }));
}

fn earliest_end(domains: &Domains, task: Task) -> i64 {
    domains.min(task.start) + domains.min(task.duration)
}

fn keep_clear(domains: &mut Narrowing, a: [Task; 2], b: [Task; 2]) -> Narrowed {
    let ways = [(a[0], b[0]), (b[0], a[0]), (a[1], b[1]), (b[1], a[1])];
    let mut open = (0..4).filter(|&way| earliest_end(domains, ways[way].0) <= domains.max(ways[way].1.start));
    let (only, None) = (open.next(), open.next()) else { return Ok(()) };
    let take_room = ways.iter().flat_map(|way| way.0.takes_room());
    if !take_room.clone().all(|lit| domains.holds(lit)) {
        return Ok(());
    }
    let mut deduce = |lit: &dyn Fn(&Domains) -> [Lit; 3]| {
        let [conclusion, premises @ ..] = lit(domains);
        domains.deduce_with(conclusion, |domains, reason| {
            for (first, second) in (0..4).filter(|&way| Some(way) != only).map(|way| ways[way]) {
                let is_early = second.start.below(earliest_end(domains, first));
                reason.extend([domains.lower(first.start), domains.lower(first.duration), is_early]);
            }
            reason.extend(take_room.clone().chain(premises));
        })
    };
    let Some((first, second)) = only.map(|way| ways[way]) else {
        return deduce(&|_| [Lit::FALSE, Lit::TRUE, Lit::TRUE]);
    };
    deduce(&|now| {
        [second.start.at_least(earliest_end(now, first)), now.lower(first.start), now.lower(first.duration)]
    })?;
    deduce(&|now| {
        let latest = now.max(second.start) - now.min(first.duration);
        [first.start.at_most(latest), now.upper(second.start), now.lower(first.duration)]
    })
}

impl Propagator for Sweep {
    type Handles = ();

    fn attach(&self, scope: &mut Scope) {
        self.boxes[self.own].iter().for_each(|side| side.watch(scope));
    }

    fn propagate(&self, _: &(), domains: &mut Narrowing) -> Narrowed {
        let mut others = (0..self.boxes.len()).filter(|&other| other != self.own);
        others.try_for_each(|other| keep_clear(domains, self.boxes[self.own], self.boxes[other]))
    }
}
