//! A sum that is at most, or exactly, a constant: no term may exceed its least value by more than the slack.

use smallvec::SmallVec;

use super::turned;
use crate::constraints::open::OpenSet;
use crate::propagator::{Hint, Memo, Narrowing, Propagator, Reason, Scope, Summary};
use crate::store::{Domains, Event, Handle, Lit, Narrowed, Op, Priority};

/// The terms have no offsets. An equation is also read the other way, with every sign turned.
#[derive(Clone)]
pub(super) struct Bounds<const IS_EQUATION: bool> {
    pub terms: SmallVec<[Handle; 3]>,
    pub constant: i64,
}

/// What spares a sum reading all of its terms at each run. A short one has neither.
#[derive(Default)]
pub(super) struct Totals {
    /// The terms that were open when last seen, and the total of the others.
    open: Option<(OpenSet, Memo)>,
    tree: Summary<Span>,
}

/// A sum with more terms than this keeps track of those that are fixed.
const MOST_TERMS_REREAD: usize = 8;

/// A hint is twice a term's position, plus 1 for the turned reading. A failure has this position.
const NO_TERM: usize = u32::MAX as usize / 2;

/// What some terms can add up to.
#[derive(Clone, Copy, Default)]
struct Span {
    least: i64,
    range: i64,
    /// The widest range of one term.
    widest: i64,
}

impl Span {
    #[inline(always)]
    fn of(domains: &Domains, term: Handle) -> Span {
        let (a, b) = (domains.internal_min(term) * term.scale, domains.internal_max(term) * term.scale);
        Span { least: a.min(b), range: (a - b).abs(), widest: (a - b).abs() }
    }

    #[inline(always)]
    fn join(self, other: Span) -> Span {
        let widest = self.widest.max(other.widest);
        Span { least: self.least + other.least, range: self.range + other.range, widest }
    }
}

impl<const IS_EQUATION: bool> Bounds<IS_EQUATION> {
    pub fn watch(&self, scope: &mut Scope) {
        scope.wake_on(&self.terms, Event::Bounds);
        scope.set_priority(if self.terms.len() <= 3 { Priority::High } else { Priority::Normal });
    }

    fn is_plain_triple(&self) -> bool {
        IS_EQUATION
            && matches!(self.terms[..], [a, b, c] if a.scale.abs() | b.scale.abs() | c.scale.abs() == 1)
    }

    /// An equation of three terms with no factors, which is the commonest by far, is taken to its fixpoint in one run.
    fn settle_triple(&self, domains: &mut Narrowing) -> Narrowed {
        let terms = [self.terms[0], self.terms[1], self.terms[2]];
        loop {
            let spans = terms.map(|term| Span::of(domains, term));
            let Span { least, range, widest } = spans[0].join(spans[1]).join(spans[2]);
            let (above, below) = (self.constant - least, least + range - self.constant);
            if let Some(hint) = Self::failure(above, below) {
                return Err(domains.fail_with(hint));
            } else if widest <= above.min(below) {
                return Ok(());
            }
            (0..3)
                .filter(|&at| spans[at].range > above.min(below))
                .try_for_each(|at| self.narrow(domains, at, (above, below)))?;
        }
    }

    #[inline(always)]
    fn span(&self, totals: &Totals, domains: &mut Narrowing) -> Span {
        if let Some(tree) = &totals.tree {
            return domains.summarise(
                &mut tree.borrow_mut(),
                &self.terms,
                Span::of,
                (Span::default(), Span::join),
            );
        }
        let Some((open, total)) = totals.open else {
            return self.terms.iter().fold(Span::default(), |span, &term| span.join(Span::of(domains, term)));
        };
        let before = domains.recall(total) as i64;
        let (mut fixed, mut span) = (before, Span { least: before, ..Span::default() });
        open.retain(domains, |domains, at| {
            let own = Span::of(domains, self.terms[at]);
            (span, fixed) = (span.join(own), fixed + if own.range == 0 { own.least } else { 0 });
            own.range != 0
        });
        if fixed != before {
            domains.remember(total, fixed as u64);
        }
        span
    }

    /// How far the constant is above the least sum and below the greatest, and the widest range of a term.
    #[inline(always)]
    fn slacks(&self, totals: &Totals, domains: &mut Narrowing) -> (i64, i64, i64) {
        let Span { least, range, widest } = self.span(totals, domains);
        if !IS_EQUATION && least + range <= self.constant {
            domains.mark_entailed();
        }
        (self.constant - least, least + range - self.constant, widest)
    }

    #[inline(always)]
    fn narrow(&self, domains: &mut Narrowing, at: usize, (above, below): (i64, i64)) -> Narrowed {
        let (term, plain) = (self.terms[at], Handle { scale: 1, offset: 0, ..self.terms[at] });
        let (min, max, step) = (domains.internal_min(term), domains.internal_max(term), term.scale.abs());
        for (slack, is_turned) in [(above, false), (below, true)] {
            if (IS_EQUATION || !is_turned) && (max - min) * step > slack {
                let room = if step == 1 { slack } else { slack / step };
                let lit = if (term.scale > 0) != is_turned {
                    plain.at_most(min + room)
                } else {
                    plain.at_least(max - room)
                };
                domains.imply(lit, at * 2 + usize::from(is_turned))?;
            }
        }
        Ok(())
    }

    #[inline]
    pub fn failure(above: i64, below: i64) -> Option<usize> {
        (above < 0 || IS_EQUATION && below < 0).then_some(NO_TERM * 2 + usize::from(above >= 0))
    }
}

impl<const IS_EQUATION: bool> Propagator for Bounds<IS_EQUATION> {
    type Handles = Totals;

    fn attach(&self, scope: &mut Scope) -> Self::Handles {
        self.watch(scope);
        if !IS_EQUATION || self.is_plain_triple() {
            scope.set_idempotent();
        }
        let tree = scope.summary(self.terms.iter().map(|term| [term.var]));
        let keeps_open = tree.is_none() && self.terms.len() > MOST_TERMS_REREAD;
        Totals { open: keeps_open.then(|| (OpenSet::new(scope, self.terms.len()), scope.memo(0))), tree }
    }

    #[inline(always)]
    fn propagate(&self, totals: &Totals, domains: &mut Narrowing) -> Narrowed {
        if self.is_plain_triple() {
            return self.settle_triple(domains);
        }
        let (above, below, widest) = self.slacks(totals, domains);
        if let Some(hint) = Self::failure(above, below) {
            return Err(domains.fail_with(hint));
        }
        let slack = if IS_EQUATION { above.min(below) } else { above };
        let narrow = |domains: &mut Narrowing, at| self.narrow(domains, at, (above, below));
        match totals {
            _ if widest <= slack => Ok(()),
            Totals { tree: Some(tree), .. } => tree
                .borrow()
                .positions_where(|span| span.widest > slack)
                .try_for_each(|at| narrow(domains, at)),
            Totals { open: Some((open, _)), .. } => open.try_for_each(domains, narrow),
            _ => (0..self.terms.len()).try_for_each(|at| narrow(domains, at)),
        }
    }

    fn refute(&self, totals: &Totals, domains: &mut Narrowing) -> Option<Hint> {
        let (above, below, _) = self.slacks(totals, domains);
        Self::failure(above, below).map(Hint::from)
    }

    /// Cites the other terms' least values, each weakened by as much as the excess allows.
    fn explain(&self, _: &Totals, reason: &mut Reason) {
        let (lit, hint, past) = (reason.lit(), reason.hint(), **reason);
        let is_turned = hint % 2 == 1;
        let terms = self.terms.iter().map(|&term| if is_turned { turned(term) } else { term }).enumerate();
        let mut excess = if is_turned { self.constant } else { -self.constant } - 1;
        let mut risen = SmallVec::<[(Handle, i64, i64); 16]>::new();
        for (at, term) in terms {
            if at == hint / 2 {
                excess += least_refused(lit, term);
                continue;
            }
            let (min, at_root) = (past.min(term), past.root().min(term));
            excess += min;
            if min > at_root {
                risen.push((term, min, min - at_root));
            }
        }
        risen.retain(|&mut (_, _, rise)| {
            excess -= if rise <= excess { rise } else { return true };
            false
        });
        for (term, min, _) in risen {
            let eased = excess - excess % term.scale.abs();
            excess -= eased;
            reason.cite(term.at_least(min - eased));
        }
    }
}

/// The least value of the term that `lit` rules out.
fn least_refused(lit: Lit, term: Handle) -> i64 {
    term.scale
        * match lit.op {
            Op::In if term.scale > 0 => (!lit.data).trailing_zeros().into(),
            Op::In => (!lit.data).ilog2().into(),
            _ => (!lit).value(),
        }
}
