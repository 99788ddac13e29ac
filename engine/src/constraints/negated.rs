//! The negation of any constraint: once its variables are fixed, a private copy of it must reject them.

use std::cell::RefCell;
use std::sync::Arc;

use crate::compile::{Compiled, Compiler, Space};
use crate::propagator::{Hint, Narrowing, Propagator, Scope};
use crate::store::{Cause, Event, Handle, Narrowed, Priority};

#[derive(Clone)]
struct Negated {
    views: Box<[Handle]>,
    /// The constraint alone, and the same views in it.
    alone: Arc<Compiled>,
    copies: Box<[Handle]>,
}

pub(super) fn post(compiler: &mut Compiler, views: &[Handle], (alone, copies): (Compiled, Vec<Handle>)) {
    compiler.add(Negated { views: views.into(), alone: Arc::new(alone), copies: copies.into() });
}

impl Propagator for Negated {
    type Handles = RefCell<Space>;

    fn attach(&self, scope: &mut Scope) -> RefCell<Space> {
        scope.wake_on(&self.views, Event::Fixed);
        scope.set_priority(Priority::Low);
        scope.set_idempotent();
        Space::new(self.alone.clone()).into()
    }

    fn propagate(&self, space: &RefCell<Space>, domains: &mut Narrowing) -> Narrowed {
        self.refute(space, domains).map_or(Ok(()), |hint| Err(domains.fail_with(hint)))
    }

    fn refute(&self, space: &RefCell<Space>, domains: &mut Narrowing) -> Option<Hint> {
        if !self.views.iter().all(|&view| domains.is_fixed(view)) {
            return None;
        }
        let mut space = space.borrow_mut();
        space.reset();
        for (&view, copy) in self.views.iter().zip(&self.copies) {
            space.store.assert(copy.is(domains.min(view)), Cause::Fact);
        }
        space.settle().ok()?;
        Some(
            domains.note(|domains, reason| {
                reason.extend(self.views.iter().map(|&view| view.is(domains.min(view))))
            }),
        )
    }
}
