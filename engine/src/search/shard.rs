//! Splits an instance into disjoint parts. The split depends on the model and the assumptions alone, so that
//! machines which never talk agree on it.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::compile::{Compiled, Space};
use crate::store::{Cause, Cube, Lit};

/// Many cubes for each part even out their sizes.
const CUBES_PER_PART: usize = 32;
const MOST_CUBES: usize = 1 << 16;

/// The cubes of part `index` of `parts`, the first to be searched last in the list.
pub(super) fn cubes(compiled: &Arc<Compiled>, facts: &[Lit], index: usize, parts: usize) -> Vec<Cube> {
    if parts == 1 || compiled.objective.is_some() {
        return Vec::from_iter((index == 0).then(Cube::new));
    }
    let mut space = Space::new(compiled.clone());
    space.reset();
    facts.iter().for_each(|&lit| space.store.assert(lit, Cause::Fact));
    // Nothing here looks at the limits, so propagation gets a moment and not its whole fixpoint.
    if space.propagate().is_err() {
        return Vec::new();
    }
    let (mut open, mut closed) = (VecDeque::from([Cube::new()]), Vec::new());
    let wanted = parts.saturating_mul(CUBES_PER_PART).min(MOST_CUBES);
    for _ in 0..4 * wanted {
        let Some(cube) = (open.len() + closed.len() < wanted).then(|| open.pop_front()).flatten() else {
            break;
        };
        space.store.push_level();
        cube.iter().for_each(|&lit| space.store.assert(lit, Cause::Decision));
        if space.propagate().is_ok() {
            let store = &space.store;
            let unfixed = compiled.vars().filter(|&var| compiled.distinguishes(var) && store.count(var) > 1);
            match unfixed.min_by_key(|&var| store.count(var)).map(|var| store.plain(var)) {
                Some(view) => {
                    let middle = store.middle(view);
                    open.extend(
                        [view.at_most(middle), view.above(middle)].map(|half| [&cube[..], &[half]].concat()),
                    );
                }
                None => closed.push(cube),
            }
        }
        space.store.undo_to(0);
    }
    let mut own: Vec<Cube> = closed.into_iter().chain(open).skip(index).step_by(parts).collect();
    own.reverse();
    own
}
