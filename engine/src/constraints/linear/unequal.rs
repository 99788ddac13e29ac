//! A sum that differs from a constant: when one term is left open, it loses one value.

use crate::compile::{Compiler, Rerun};
use crate::filter::Filter;
use crate::store::{Digest, Event, Lit, Narrowed, Past, Priority, Store, View};

#[derive(Clone)]
struct Unequal {
    terms: Box<[View]>,
    constant: i64,
    /// How many terms are open, and the total of the others.
    digest: Option<Box<Digest<(usize, i64)>>>,
}

pub(super) fn post(compiler: &mut Compiler, terms: Vec<View>, constant: i64) {
    let digest = compiler.digest(terms.iter().map(|term| [term.var]));
    compiler.add(
        Unequal { terms: terms.as_slice().into(), constant, digest },
        &terms,
        Event::Fixed,
        Priority::High,
        Rerun::No,
    );
}

impl Unequal {
    /// The position of the only open term (past the end if there is none), and the value that it must avoid.
    #[inline]
    fn remainder(&mut self, store: &mut Store) -> Option<(usize, i64)> {
        if let Some(digest) = &mut self.digest {
            return long_remainder(digest, &self.terms, store)
                .map(|(open, total)| (open, self.constant - total));
        }
        let (mut open, mut rest) = (self.terms.len(), self.constant);
        for (at, &term) in self.terms.iter().enumerate() {
            match store.value(term) {
                Some(value) => rest -= value,
                None if open == self.terms.len() => open = at,
                None => return None,
            }
        }
        Some((open, rest))
    }
}

/// The position of the only open term (past the end if there is none), and the total of the others.
#[inline(never)]
fn long_remainder(
    digest: &mut Digest<(usize, i64)>,
    terms: &[View],
    store: &mut Store,
) -> Option<(usize, i64)> {
    let join = |a: (usize, i64), b: (usize, i64)| (a.0 + b.0, a.1 + b.1);
    let of = |term| store.domains.value(term).map_or((1, 0), |value| (0, value));
    let (open, total) = digest.refresh_members(&mut store.followers, terms, of, (0, 0), join);
    let mut run = (open <= 1).then(|| digest.next_run(0, |(open, _)| open > 0).unwrap_or_default())?;
    Some((run.find(|&at| !store.is_fixed(terms[at])).unwrap_or(terms.len()), total))
}

impl Filter for Unequal {
    fn propagate(&mut self, store: &mut Store) -> Narrowed {
        let Some((open, rest)) = self.remainder(store) else { return Ok(()) };
        store.imply(self.terms.get(open).unwrap_or(&View::constant(0)).is_not(rest), open as u64)?;
        store.retire();
        Ok(())
    }

    fn refute(&mut self, store: &mut Store) -> Option<u64> {
        (self.remainder(store)? == (self.terms.len(), 0)).then_some(self.terms.len() as u64)
    }

    fn explain(&mut self, _: Lit, hint: u64, past: Past, reason: &mut Vec<Lit>) {
        let fixed = self.terms.iter().enumerate().filter(|&(at, _)| at as u64 != hint);
        reason.extend(fixed.map(|(_, &term)| term.is(past.store.min(term))));
    }
}
