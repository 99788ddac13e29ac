//! A value that has been taken as often as it may leaves the other variables. There is a filter per variable.

use std::sync::Arc;

use crate::compile::{Compiler, Rerun};
use crate::constraints::matching::Bounded;
use crate::filter::Filter;
use crate::store::{Event, Lit, Narrowed, Priority, Store, View};

#[derive(Clone)]
struct Quota {
    views: Arc<[View]>,
    own: usize,
    /// The values that have a limit, ascending. Without a list, each may be taken once.
    limits: Option<Arc<[Bounded]>>,
}

pub(in crate::constraints) fn post_quotas(
    compiler: &mut Compiler,
    views: &[View],
    limits: Option<Arc<[Bounded]>>,
) {
    let shared: Arc<[View]> = views.into();
    for (own, &view) in views.iter().enumerate() {
        let filter = Quota { views: shared.clone(), own, limits: limits.clone() };
        compiler.add(filter, &[view], Event::Fixed, Priority::High, Rerun::No);
    }
}

impl Filter for Quota {
    fn propagate(&mut self, store: &mut Store) -> Narrowed {
        let Some(value) = store.value(self.views[self.own]) else { return Ok(()) };
        let most = self.limits.as_ref().map_or(1, |limits| {
            limits.binary_search_by_key(&value, |limit| limit.value).map_or(usize::MAX, |at| limits[at].most)
        });
        let mut holders = smallvec::SmallVec::<[usize; 4]>::new();
        if most == 1 {
            holders.push(self.own);
        } else if most < self.views.len() {
            for (at, view) in self.views.iter().enumerate() {
                if store.holds(view.is(value)) && holders.len() < most {
                    holders.push(at);
                }
            }
        }
        if holders.len() < most {
            return Ok(());
        }
        let hint = store.note(|_, reason: &mut Vec<Lit>| {
            reason.extend(holders.iter().map(|&at| self.views[at].is(value)))
        });
        let mut holders = holders.iter().peekable();
        for (at, view) in self.views.iter().enumerate() {
            if holders.next_if_eq(&&at).is_none() {
                store.imply(view.is_not(value), hint)?;
            }
        }
        Ok(())
    }
}
