//! Two permutations that undo each other. There is a propagator per variable.

use std::borrow::Borrow;
use std::sync::Arc;

use super::constraint::{Constraint, Kind};
use super::open::OpenSet;
use crate::bits::ones;
use crate::compile::Compiler;
use crate::propagator::{Narrowing, Propagator, Scope};
use crate::store::{Event, Handle, Narrowed, Priority};
use crate::variable::{ModelError, Var, collect};

/// `forward[i]` is `j` exactly when `backward[j]` is `i`, counting from 0.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let (seat_of, guest_at) = (model.vars(3, 0..3), model.vars(3, 0..3));
/// model.post(inverse(&seat_of, &guest_at));
/// model.post(all_of([seat_of[0].is(2), seat_of[1].is(0)]));
/// assert_eq!(model.solver()?.solve().unwrap().values(&guest_at), [1, 2, 0]);
/// # Ok::<(), ModelError>(())
/// ```
pub fn inverse(
    forward: impl IntoIterator<Item: Borrow<Var>>,
    backward: impl IntoIterator<Item: Borrow<Var>>,
) -> Constraint {
    let forward = collect(forward);
    Constraint::new(Kind::Inverse { split: forward.len() }, [forward, collect(backward)].concat())
}

pub(super) fn post(
    compiler: &mut Compiler,
    (forward, backward): (&[Handle], &[Handle]),
) -> Result<(), ModelError> {
    let count = forward.len();
    if backward.len() != count {
        let advice = format!("its lists have {count} and {} variables; make them equal", backward.len());
        return Err(ModelError::bad_argument(advice));
    }
    for (side, others) in [(forward, backward), (backward, forward)] {
        let others: Arc<[Handle]> = others.into();
        for (position, &view) in (0..).zip(side) {
            compiler.index_into(view, count);
            compiler.add(Channel { view, position, others: others.clone() });
        }
    }
    Ok(())
}

/// Passes one variable's changes on to the other list.
#[derive(Clone)]
struct Channel {
    view: Handle,
    position: i64,
    others: Arc<[Handle]>,
}

impl Propagator for Channel {
    /// The values whose loss has not been passed on.
    type Handles = OpenSet;

    fn attach(&self, scope: &mut Scope) -> Self::Handles {
        scope.wake_on(&[self.view], Event::Domain);
        scope.set_priority(Priority::High);
        OpenSet::new(scope, self.others.len())
    }

    fn propagate(&self, seen: &OpenSet, domains: &mut Narrowing) -> Narrowed {
        if let Some(value) = domains.value(self.view)
            && let Some(other) = usize::try_from(value).ok().and_then(|at| self.others.get(at))
        {
            domains.deduce(other.is(self.position), [self.view.is(value)])?;
        }
        for (first, memo) in seen.words() {
            let gone = domains.recall(memo) & !domains.window(self.view, first as i64);
            if gone != 0 {
                domains.remember(memo, domains.recall(memo) ^ gone);
            }
            for value in ones(gone).map(|at| first + at) {
                domains.deduce(self.others[value].is_not(self.position), [self.view.is_not(value as i64)])?;
            }
        }
        Ok(())
    }
}
