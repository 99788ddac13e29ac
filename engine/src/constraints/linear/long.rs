//! Bounds of a long sum, from a digest of its terms.

use super::bounds::Bounds;
use crate::filter::Filter;
use crate::store::{Digest, Domains, Lit, Narrowed, Past, Store, View};

/// What some terms can add up to.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    least: i64,
    range: i64,
    /// The widest range of one term.
    widest: i64,
}

impl Span {
    fn of(domains: &Domains, term: View) -> Span {
        let (least, range) = (domains.min(term), domains.max(term) - domains.min(term));
        Span { least, range, widest: range }
    }

    fn join(self, other: Span) -> Span {
        let widest = self.widest.max(other.widest);
        Span { least: self.least + other.least, range: self.range + other.range, widest }
    }
}

#[derive(Clone)]
pub(super) struct Long<const IS_EQUATION: bool> {
    pub digest: Box<Digest<Span>>,
    /// The general form, which narrows a term and gives the reasons.
    pub general: Bounds<IS_EQUATION>,
}

impl<const IS_EQUATION: bool> Long<IS_EQUATION> {
    /// How far the constant is above the least sum and below the greatest. A sum that must hold retires.
    fn slacks(&mut self, store: &mut Store) -> (i64, i64) {
        let Bounds { terms, constant, .. } = &self.general;
        let of = |term| Span::of(&store.domains, term);
        let Span { least, range, .. } =
            self.digest.refresh_members(&mut store.followers, terms, of, Span::default(), Span::join);
        let (above, below) = (constant - least, least + range - constant);
        if !IS_EQUATION && below <= 0 {
            store.retire();
        }
        (above, below)
    }
}

impl<const IS_EQUATION: bool> Filter for Long<IS_EQUATION> {
    fn propagate(&mut self, store: &mut Store) -> Narrowed {
        let (above, below) = self.slacks(store);
        if let Some(hint) = Bounds::<IS_EQUATION>::failure(above, below) {
            return Err(store.fail(hint));
        }
        let slack = if IS_EQUATION { above.min(below) } else { above };
        let mut too_wide = self.digest.positions_where(|span| span.widest > slack);
        too_wide.try_for_each(|at| self.general.narrow(store, at, (above, below)))
    }

    fn refute(&mut self, store: &mut Store) -> Option<u64> {
        let (above, below) = self.slacks(store);
        Bounds::<IS_EQUATION>::failure(above, below)
    }

    fn explain(&mut self, lit: Lit, hint: u64, past: Past, reason: &mut Vec<Lit>) {
        self.general.explain(lit, hint, past, reason);
    }
}
