//! Value elimination: a value that has been taken as often as it may leaves the other variables.
//!
//! There is a propagator for each variable.

use std::sync::Arc;

use crate::compile::{Compiler, Occurrences};
use crate::propagator::{Narrowing, Propagator, Scope};
use crate::store::{Event, Handle, Lit, Narrowed, Priority};

#[derive(Clone)]
struct Elimination {
    views: Arc<[Handle]>,
    own: usize,
    /// The values that have a limit, ascending. Without a list, each may be taken once.
    limits: Option<Arc<[Occurrences]>>,
}

pub(in crate::constraints) fn post_elimination(
    compiler: &mut Compiler,
    views: &[Handle],
    limits: Option<Arc<[Occurrences]>>,
) {
    let shared: Arc<[Handle]> = views.into();
    (0..views.len())
        .for_each(|own| compiler.add(Elimination { views: shared.clone(), own, limits: limits.clone() }));
}

impl Propagator for Elimination {
    type Handles = ();

    fn attach(&self, scope: &mut Scope) {
        scope.wake_on(&[self.views[self.own]], Event::Fixed);
        scope.set_priority(Priority::High);
        scope.set_idempotent();
    }

    fn propagate(&self, _: &(), domains: &mut Narrowing) -> Narrowed {
        let Some(value) = domains.value(self.views[self.own]) else { return Ok(()) };
        let most = self.limits.as_ref().map_or(1, |limits| {
            limits.binary_search_by_key(&value, |limit| limit.value).map_or(usize::MAX, |at| limits[at].most)
        });
        let mut holders = smallvec::SmallVec::<[usize; 4]>::new();
        if most == 1 {
            holders.push(self.own);
        } else if most < self.views.len() {
            for (at, view) in self.views.iter().enumerate() {
                if domains.holds(view.is(value)) && holders.len() < most {
                    holders.push(at);
                }
            }
        }
        if holders.len() < most {
            return Ok(());
        }
        let hint = domains.note(|_, reason: &mut Vec<Lit>| {
            reason.extend(holders.iter().map(|&at| self.views[at].is(value)))
        });
        let mut holders = holders.iter().peekable();
        for (at, view) in self.views.iter().enumerate() {
            if holders.next_if_eq(&&at).is_none() {
                domains.imply(view.is_not(value), hint)?;
            }
        }
        Ok(())
    }
}
