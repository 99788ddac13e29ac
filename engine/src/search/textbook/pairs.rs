//! Constraint checks: whether an arc allows a pair of values.

use rustc_hash::FxHashMap;

use super::graph::{Graph, Test};
use crate::compile::Space;
use crate::store::Cause;

const MOST_KNOWN: usize = 1 << 21;

/// The answers that a constraint has given. Asking it again would take many times as long.
#[derive(Default)]
pub(super) struct Pairs(FxHashMap<(u32, [i64; 2]), bool>);

impl Pairs {
    /// The first of an arc's constraints that these internal values of its ends break. In `scratch` each end has
    /// either that value or all that it was declared with.
    pub fn broken(
        &mut self,
        graph: &Graph,
        arc: usize,
        values: [i64; 2],
        scratch: &mut Space,
    ) -> Option<usize> {
        let ends = [graph.arcs[arc].from, graph.arcs[arc].to];
        scratch.work += 1;
        let mut holds =
            |&Test { constraint, members, .. }: &Test| match &graph.differing[constraint as usize][..] {
                [] => self.ask(constraint, ends, values, scratch),
                views => {
                    views[members[0] as usize].external(values[0])
                        != views[members[1] as usize].external(values[1])
                }
            };
        graph.tests(arc).iter().find(|test| !holds(test)).map(|test| test.constraint as usize)
    }

    fn ask(&mut self, constraint: u32, ends: [u32; 2], [a, b]: [i64; 2], scratch: &mut Space) -> bool {
        if self.0.len() >= MOST_KNOWN {
            self.0.clear();
        }
        *self.0.entry((constraint, if ends[0] < ends[1] { [a, b] } else { [b, a] })).or_insert_with(|| {
            let level = scratch.store.level();
            scratch.store.push_level();
            for (var, value) in ends.into_iter().zip([a, b]) {
                scratch.store.assert(scratch.store.plain(var).is(value), Cause::Decision);
            }
            let holds = scratch.losses(constraint as usize, |_| false, &mut Vec::new()).is_ok();
            scratch.store.undo_to(level);
            holds
        })
    }
}
