//! Dictionary order between two lists of variables.

use std::borrow::Borrow;

use crate::compile::{Compiler, Rerun};
use crate::filter::Filter;
use crate::model::{Constraint, Var, collect};
use crate::store::{Digest, Domains, Event, Lit, Narrowed, Priority, Store, View};

/// `first` comes before `second` in dictionary order. A list comes before its extensions.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let (first, second) = (model.bools(2), model.bools(2));
/// model.post(lex_less(&first, &second));
/// assert_eq!(model.solver()?.count(), 6);
/// # Ok::<(), ModelError>(())
/// ```
pub fn lex_less(
    first: impl IntoIterator<Item: Borrow<Var>>,
    second: impl IntoIterator<Item: Borrow<Var>>,
) -> Constraint {
    lex("lex_less", collect(first), collect(second), true)
}

/// `first` comes before `second` in dictionary order, or equals it.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let (first, second) = (model.bools(2), model.bools(2));
/// model.post(lex_at_most(&first, &second));
/// assert_eq!(model.solver()?.count(), 10);
/// # Ok::<(), ModelError>(())
/// ```
pub fn lex_at_most(
    first: impl IntoIterator<Item: Borrow<Var>>,
    second: impl IntoIterator<Item: Borrow<Var>>,
) -> Constraint {
    lex("lex_at_most", collect(first), collect(second), false)
}

fn lex(name: &'static str, first: Vec<Var>, second: Vec<Var>, is_strict: bool) -> Constraint {
    let split = first.len();
    let recipe = move |is_reversed: bool| {
        move |compiler: &mut Compiler, views: &[View]| {
            let (a, b) = views.split_at(split);
            let (a, b) = if is_reversed { (b, a) } else { (a, b) };
            let must_differ = a.len() > b.len() || a.len() == b.len() && is_strict != is_reversed;
            let pairs: Box<[_]> = a.iter().copied().zip(b.iter().copied()).filter(|(a, b)| a != b).collect();
            let digest = compiler.digest(pairs.iter().map(|(a, b)| [a.var, b.var]));
            compiler.add(
                Lex { pairs, must_differ, digest },
                views,
                Event::Bounds,
                Priority::Normal,
                Rerun::Yes,
            );
            Ok(())
        }
    };
    Constraint::new(name, [first, second].concat(), recipe(false)).with_opposite(recipe(true))
}

#[derive(Clone)]
struct Lex {
    pairs: Box<[(View, View)]>,
    /// Whether a tie in every pair breaks the constraint.
    must_differ: bool,
    /// Whether some pair is untied, and whether some pair is unsettled.
    digest: Option<Box<Digest<(bool, bool)>>>,
}

/// A pair is tied if equality is all that the order allows it.
fn is_untied(domains: &Domains, (a, b): (View, View)) -> bool {
    domains.min(a) != domains.max(b)
}

/// Adds that no pair's first can be less than its second.
fn cite_ties(domains: &Domains, pairs: &[(View, View)], reason: &mut Vec<Lit>) {
    reason.extend(pairs.iter().flat_map(|&(a, b)| [domains.lower(a), domains.upper(b)]));
}

impl Lex {
    /// Where the pairs from `start` are seen to break the order: the end of those that show it.
    fn broken_from(&mut self, store: &mut Store, start: usize) -> Option<usize> {
        let start = self.skip_from(store, start, |(is_untied, _)| is_untied);
        match self.pairs[start..].iter().position(|&pair| is_untied(store, pair)).map(|at| start + at) {
            Some(at) => (store.min(self.pairs[at].0) > store.max(self.pairs[at].1)).then_some(at + 1),
            None => self.must_differ.then_some(self.pairs.len()),
        }
    }

    /// A position from `start`, such that none of the pairs skipped is `wanted`.
    #[inline]
    fn skip_from(&mut self, store: &mut Store, start: usize, wanted: fn((bool, bool)) -> bool) -> usize {
        let (Some(digest), domains) = (&mut self.digest, &store.domains) else { return start };
        let join = |a: (bool, bool), b: (bool, bool)| (a.0 | b.0, a.1 | b.1);
        let of = |(a, b)| (is_untied(domains, (a, b)), !domains.is_fixed(a) || !domains.is_fixed(b));
        digest.refresh_members(&mut store.followers, &self.pairs, of, (false, false), join);
        digest.next_run(start, wanted).map_or(self.pairs.len(), |run| run.start)
    }
}

impl Filter for Lex {
    fn propagate(&mut self, store: &mut Store) -> Narrowed {
        if let Some(hint) = self.refute(store) {
            return Err(store.fail(hint));
        }
        let matters = |(is_untied, is_unsettled)| is_untied || is_unsettled;
        let mut at = self.skip_from(store, 0, matters);
        while let Some(&(a, b)) = self.pairs.get(at) {
            let (min, max) = (store.min(a), store.max(b));
            // If the rest is broken, this pair must settle the order.
            let end = if min < max { self.broken_from(store, at + 1) } else { None };
            let gap = i64::from(end.is_some());
            for (lit, own) in
                [(a.at_most(max - gap), b.at_most(max)), (b.at_least(min + gap), a.at_least(min))]
            {
                store.deduce_with(lit, |domains, reason| {
                    cite_ties(domains, &self.pairs[..at], reason);
                    cite_ties(domains, &self.pairs[at + 1..end.unwrap_or(at + 1)], reason);
                    reason.push(own);
                })?;
            }
            if min < max {
                break;
            }
            at = self.skip_from(store, at + 1, matters);
        }
        Ok(())
    }

    fn refute(&mut self, store: &mut Store) -> Option<u64> {
        let end = self.broken_from(store, 0)?;
        Some(store.note(|domains, reason| cite_ties(domains, &self.pairs[..end], reason)))
    }
}
