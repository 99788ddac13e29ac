//! Hidden singles: in a permutation too wide for one word, a value with one place left goes there.

use std::cell::Cell;
use std::sync::Arc;

use crate::compile::Compiler;
use crate::propagator::{Narrowing, Propagator, Scope};
use crate::store::{Event, Handle, Lit, Narrowed};

#[derive(Clone)]
struct HiddenSingles {
    views: Arc<[Handle]>,
    /// The least value. All those from here, one for each view, must be used.
    start: i64,
}

/// Adds the propagator if the views must use every value of their range.
pub(super) fn post(compiler: &mut Compiler, views: &[Handle]) {
    let start = views.iter().map(|&view| compiler.min(view)).min().unwrap_or(0);
    let span = views.iter().map(|&view| compiler.max(view).abs_diff(start)).max().unwrap_or(0);
    match span.cmp(&(views.len() as u64 - 1)) {
        std::cmp::Ordering::Less => compiler.clause([]),
        std::cmp::Ordering::Equal => compiler.add(HiddenSingles { views: views.into(), start }),
        std::cmp::Ordering::Greater => {}
    }
}

impl HiddenSingles {
    /// Implies `lit` because no view, `spared` aside, can be `value`.
    fn for_want_of(&self, domains: &mut Narrowing, lit: Lit, value: i64, spared: Option<usize>) -> Narrowed {
        let others = self.views.iter().enumerate().filter(|&(at, _)| Some(at) != spared);
        domains.deduce_with(lit, |_, reason| reason.extend(others.map(|(_, view)| view.is_not(value))))
    }
}

impl Propagator for HiddenSingles {
    /// For each value, where it was last seen to have a place. While two such remain, it needs no other look.
    type Handles = Box<[Cell<[usize; 2]>]>;

    fn attach(&self, scope: &mut Scope) -> Self::Handles {
        scope.wake_on(&self.views, Event::Domain);
        vec![Cell::default(); self.views.len()].into()
    }

    fn propagate(&self, watched: &Self::Handles, domains: &mut Narrowing) -> Narrowed {
        for (watched, value) in watched.iter().zip(0..).map(|(watched, index)| (watched, self.start + index))
        {
            let (known, fits) = (watched.get(), |&at: &usize| domains.contains(self.views[at], value));
            if fits(&known[0])
                && (domains.is_fixed(self.views[known[0]]) || known[0] != known[1] && fits(&known[1]))
            {
                continue;
            }
            // A search tends to fix the first variables first, so the last are the places that will last.
            let mut places = (0..self.views.len()).rev().filter(fits);
            match (places.next(), places.next()) {
                (Some(first), Some(second)) => watched.set([first, second]),
                (Some(only), None) => {
                    watched.set([only; 2]);
                    self.for_want_of(domains, self.views[only].is(value), value, Some(only))?;
                }
                (None, _) => self.for_want_of(domains, Lit::FALSE, value, None)?,
            }
        }
        Ok(())
    }
}
