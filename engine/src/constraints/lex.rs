//! Dictionary order between two lists of variables.

use std::borrow::Borrow;

use super::constraint::{Constraint, Kind};
use crate::compile::Compiler;
use crate::propagator::{Hint, Narrowing, Propagator, Scope, Summary};
use crate::store::{Domains, Event, Handle, Lit, Narrowed};
use crate::variable::{Var, collect};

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
    lex(collect(first), collect(second), true)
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
    lex(collect(first), collect(second), false)
}

fn lex(first: Vec<Var>, second: Vec<Var>, is_strict: bool) -> Constraint {
    Constraint::new(Kind::Lex { split: first.len(), is_strict }, [first, second].concat())
}

pub(super) fn post(compiler: &mut Compiler, a: &[Handle], b: &[Handle], is_strict: bool) {
    let must_differ = a.len() > b.len() || a.len() == b.len() && is_strict;
    let pairs = a.iter().copied().zip(b.iter().copied()).filter(|(a, b)| a != b).collect();
    compiler.add(Lex { pairs, must_differ });
}

#[derive(Clone)]
struct Lex {
    pairs: Box<[(Handle, Handle)]>,
    /// Whether a tie in every pair breaks the constraint.
    must_differ: bool,
}

/// Whether some pair is untied, and whether some pair is unsettled.
type Ties = Summary<(bool, bool)>;

/// A pair is tied if equality is all that the order allows it.
fn is_untied(domains: &Domains, (a, b): (Handle, Handle)) -> bool {
    domains.min(a) != domains.max(b)
}

/// Adds that no pair's first can be less than its second.
fn cite_ties(domains: &Domains, pairs: &[(Handle, Handle)], reason: &mut Vec<Lit>) {
    reason.extend(pairs.iter().flat_map(|&(a, b)| [domains.lower(a), domains.upper(b)]));
}

impl Lex {
    /// Where the pairs from `start` are seen to break the order: the end of those that show it.
    fn broken_from(&self, ties: &Ties, domains: &mut Narrowing, start: usize) -> Option<usize> {
        let start = self.skip_from(ties, domains, start, |(is_untied, _)| is_untied);
        match self.pairs[start..].iter().position(|&pair| is_untied(domains, pair)).map(|at| start + at) {
            Some(at) => (domains.min(self.pairs[at].0) > domains.max(self.pairs[at].1)).then_some(at + 1),
            None => self.must_differ.then_some(self.pairs.len()),
        }
    }

    /// A position from `start`, such that none of the pairs skipped is `wanted`.
    #[inline]
    fn skip_from(
        &self,
        ties: &Ties,
        domains: &mut Narrowing,
        start: usize,
        wanted: fn((bool, bool)) -> bool,
    ) -> usize {
        let Some(mut tree) = ties.as_ref().map(|tree| tree.borrow_mut()) else { return start };
        let join = |a: (bool, bool), b: (bool, bool)| (a.0 | b.0, a.1 | b.1);
        let of = |domains: &Domains, (a, b)| {
            (is_untied(domains, (a, b)), !domains.is_fixed(a) || !domains.is_fixed(b))
        };
        domains.summarise(&mut tree, &self.pairs, of, ((false, false), join));
        tree.next_run(start, wanted).map_or(self.pairs.len(), |run| run.start)
    }
}

impl Propagator for Lex {
    type Handles = Ties;

    fn attach(&self, scope: &mut Scope) -> Self::Handles {
        self.pairs.iter().for_each(|&(a, b)| scope.wake_on(&[a, b], Event::Bounds));
        scope.summary(self.pairs.iter().map(|(a, b)| [a.var, b.var]))
    }

    fn propagate(&self, ties: &Ties, domains: &mut Narrowing) -> Narrowed {
        if let Some(hint) = self.refute(ties, domains) {
            return Err(domains.fail_with(hint));
        }
        let matters = |(is_untied, is_unsettled)| is_untied || is_unsettled;
        let mut at = self.skip_from(ties, domains, 0, matters);
        while let Some(&(a, b)) = self.pairs.get(at) {
            let (min, max) = (domains.min(a), domains.max(b));
            // If the rest is broken, this pair must settle the order.
            let end = if min < max { self.broken_from(ties, domains, at + 1) } else { None };
            let gap = i64::from(end.is_some());
            for (lit, own) in
                [(a.at_most(max - gap), b.at_most(max)), (b.at_least(min + gap), a.at_least(min))]
            {
                domains.deduce_with(lit, |domains, reason| {
                    cite_ties(domains, &self.pairs[..at], reason);
                    cite_ties(domains, &self.pairs[at + 1..end.unwrap_or(at + 1)], reason);
                    reason.push(own);
                })?;
            }
            if min < max {
                break;
            }
            at = self.skip_from(ties, domains, at + 1, matters);
        }
        Ok(())
    }

    fn refute(&self, ties: &Ties, domains: &mut Narrowing) -> Option<Hint> {
        let end = self.broken_from(ties, domains, 0)?;
        Some(domains.note(|domains, reason| cite_ties(domains, &self.pairs[..end], reason)))
    }
}
