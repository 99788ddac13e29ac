//! In a permutation too wide for one word, a value with one place left goes there.

use crate::compile::{Compiler, Rerun};
use crate::filter::Filter;
use crate::store::{Event, Lit, Narrowed, Priority, Store, View};

#[derive(Clone)]
struct Places {
    views: Box<[View]>,
    /// The least value. All those from here, one for each view, must be used.
    start: i64,
    /// For each value, where it was last seen to have a place. While two such remain, it needs no other look.
    known: Vec<[usize; 2]>,
}

/// Adds the filter if the views must use every value of their range.
pub(super) fn post(compiler: &mut Compiler, views: &[View]) {
    let start = views.iter().map(|&view| compiler.min(view)).min().unwrap_or(0);
    let span = views.iter().map(|&view| compiler.max(view).abs_diff(start)).max().unwrap_or(0);
    match span.cmp(&(views.len() as u64 - 1)) {
        std::cmp::Ordering::Less => compiler.clause([]),
        std::cmp::Ordering::Equal => {
            compiler.add(
                Places { views: views.into(), start, known: vec![[0; 2]; views.len()] },
                views,
                Event::Domain,
                Priority::Normal,
                Rerun::Yes,
            );
        }
        std::cmp::Ordering::Greater => {}
    }
}

impl Places {
    /// Implies `lit` because no view, `spared` aside, can be `value`.
    fn for_want_of(&self, store: &mut Store, lit: Lit, value: i64, spared: Option<usize>) -> Narrowed {
        let others = self.views.iter().enumerate().filter(|&(at, _)| Some(at) != spared);
        store.deduce_with(lit, |_, reason| reason.extend(others.map(|(_, view)| view.is_not(value))))
    }
}

impl Filter for Places {
    fn propagate(&mut self, store: &mut Store) -> Narrowed {
        for (index, value) in (0..self.views.len()).map(|index| (index, self.start + index as i64)) {
            let (known, fits) = (self.known[index], |&at: &usize| store.contains(self.views[at], value));
            if fits(&known[0])
                && (store.is_fixed(self.views[known[0]]) || known[0] != known[1] && fits(&known[1]))
            {
                continue;
            }
            // A search tends to fix the first variables first, so the last are the places that will last.
            let mut places = (0..self.views.len()).rev().filter(fits);
            match (places.next(), places.next()) {
                (Some(first), Some(second)) => self.known[index] = [first, second],
                (Some(only), None) => {
                    self.known[index] = [only; 2];
                    self.for_want_of(store, self.views[only].is(value), value, Some(only))?;
                }
                (None, _) => self.for_want_of(store, Lit::FALSE, value, None)?,
            }
        }
        Ok(())
    }
}
