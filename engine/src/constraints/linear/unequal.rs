//! A sum that differs from a constant: when one term is left open, it loses one value.

use crate::compile::Compiler;
use crate::propagator::{Hint, Narrowing, Propagator, Reason, Scope, Summary};
use crate::store::{Domains, Event, Handle, Narrowed, Priority, SegmentTree};

#[derive(Clone)]
struct Unequal {
    terms: Box<[Handle]>,
    constant: i64,
}

/// How many terms are open, and the total of the others.
type Totals = (usize, i64);

pub(super) fn post(compiler: &mut Compiler, terms: &[Handle], constant: i64) {
    compiler.add(Unequal { terms: terms.into(), constant });
}

impl Unequal {
    /// The position of the only open term (past the end if there is none), and the value that it must avoid.
    #[inline]
    fn remainder(&self, tree: &Summary<Totals>, domains: &mut Narrowing) -> Option<(usize, i64)> {
        if let Some(tree) = tree {
            return self.long_remainder(&mut tree.borrow_mut(), domains);
        }
        let (mut open, mut rest) = (self.terms.len(), self.constant);
        for (at, &term) in self.terms.iter().enumerate() {
            match domains.value(term) {
                Some(value) => rest -= value,
                None if open == self.terms.len() => open = at,
                None => return None,
            }
        }
        Some((open, rest))
    }

    #[inline(never)]
    fn long_remainder(
        &self,
        tree: &mut SegmentTree<Totals>,
        domains: &mut Narrowing,
    ) -> Option<(usize, i64)> {
        let join = |a: Totals, b: Totals| (a.0 + b.0, a.1 + b.1);
        let of = |domains: &Domains, term| domains.value(term).map_or((1, 0), |value| (0, value));
        let (open, total) = domains.summarise(tree, &self.terms, of, ((0, 0), join));
        let mut run = (open <= 1).then(|| tree.next_run(0, |(open, _)| open > 0).unwrap_or_default())?;
        Some((
            run.find(|&at| !domains.is_fixed(self.terms[at])).unwrap_or(self.terms.len()),
            self.constant - total,
        ))
    }
}

impl Propagator for Unequal {
    type Handles = Summary<Totals>;

    fn attach(&self, scope: &mut Scope) -> Self::Handles {
        scope.wake_on(&self.terms, Event::Fixed);
        scope.set_priority(Priority::High);
        scope.set_idempotent();
        scope.summary(self.terms.iter().map(|term| [term.var]))
    }

    #[inline(always)]
    fn propagate(&self, tree: &Self::Handles, domains: &mut Narrowing) -> Narrowed {
        let Some((open, rest)) = self.remainder(tree, domains) else { return Ok(()) };
        domains.imply(self.terms.get(open).unwrap_or(&Handle::constant(0)).is_not(rest), open)?;
        domains.mark_entailed();
        Ok(())
    }

    fn refute(&self, tree: &Self::Handles, domains: &mut Narrowing) -> Option<Hint> {
        (self.remainder(tree, domains)? == (self.terms.len(), 0)).then(|| self.terms.len().into())
    }

    fn explain(&self, _: &Self::Handles, reason: &mut Reason) {
        let (open, now) = (reason.hint(), reason.store);
        let fixed = self.terms.iter().enumerate().filter(|&(at, _)| at != open);
        reason.cite_all(fixed.map(|(_, &term)| term.is(now.min(term))));
    }
}
