//! A sum that a search has learned: a cost for each variable's value, whose total has a limit.

use crate::bits::ones;
use crate::store::{Domains, Handle, Lit, Narrowed, Past, Store};

pub(crate) enum Term {
    /// A small variable, and the cost of each internal value up to its greatest.
    Listed(u32, Box<[i64]>),
    /// A large variable, whose cost is this view's value.
    Linear(Handle),
}

impl Term {
    /// The least cost of the values that a small variable's `word` has, or else of the view's `least`.
    #[inline]
    fn least(&self, word: impl FnOnce(u32) -> u64, least: impl FnOnce(Handle) -> i64) -> i64 {
        match self {
            Term::Listed(var, costs) => ones(word(*var)).map(|at| costs[at]).min().unwrap_or(0),
            Term::Linear(view) => least(*view),
        }
    }

    fn least_in(&self, domains: &Domains) -> i64 {
        self.least(|var| domains.word(var), |view| domains.min(view))
    }

    fn at_most(&self, most: i64) -> Lit {
        match self {
            Term::Listed(var, costs) => Lit::within(
                *var,
                (0..).zip(costs).fold(0, |mask, (at, &cost)| mask | u64::from(cost <= most) << at),
            ),
            Term::Linear(view) => view.at_most(most),
        }
    }
}

/// No total of its terms is near overflow. The hint of a change is its term's position.
pub(crate) struct Cut {
    pub terms: Vec<Term>,
    pub most: i64,
}

impl Cut {
    /// Returns whether it narrowed anything.
    pub(super) fn propagate(&self, store: &mut Store) -> (Narrowed, bool) {
        let slack = self.most - self.terms.iter().map(|term| term.least_in(store)).sum::<i64>();
        if slack < 0 {
            return (Err(store.fail(self.terms.len() as u64)), true);
        }
        let mut has_narrowed = false;
        let result = (0..).zip(&self.terms).try_for_each(|(at, term)| {
            let lit = term.at_most(term.least_in(store) + slack);
            has_narrowed |= !store.holds(lit);
            store.imply(lit, at)
        });
        (result, has_narrowed)
    }

    /// Cites the other terms' least costs, but for those that the excess makes needless.
    pub(super) fn explain(&self, lit: Lit, own: usize, past: Past, reason: &mut Vec<Lit>) {
        let (mut excess, mut risen) = (-self.most - 1, Vec::new());
        for (at, term) in self.terms.iter().enumerate() {
            if at == own {
                excess +=
                    term.least(|var| past.root().word(var) & !lit.data, |view| view.external((!lit).value()));
                continue;
            }
            let least = term.least(|var| past.word(var), |view| past.min(view));
            excess += least;
            risen.extend(Some((least - term.least_in(past.root()), at, least)).filter(|own| own.0 > 0));
        }
        risen.sort_unstable();
        for (rise, at, least) in risen {
            match rise <= excess {
                true => excess -= rise,
                false => reason.push(!self.terms[at].at_most(least - std::mem::take(&mut excess) - 1)),
            }
        }
    }
}
