//! A sum that is at most, or exactly, a constant: no term may exceed its least value by more than the slack.

use smallvec::SmallVec;

use super::long::Long;
use super::short::{self, Short};
use crate::compile::{Compiler, Rerun};
use crate::constraints::open::OpenSet;
use crate::filter::Filter;
use crate::store::{Event, Lit, Narrowed, Op, Past, Priority, Store, View};

/// The terms have no offsets. An equation is also read the other way, with every sign turned.
#[derive(Clone)]
pub(super) struct Bounds<const IS_EQUATION: bool> {
    pub terms: SmallVec<[View; 3]>,
    pub constant: i64,
    /// Unless the sum is short: the terms that were open when last seen, and the cell of the others' total.
    open: Option<(OpenSet, usize)>,
}

/// A sum with more terms than this keeps track of those that are fixed.
const MOST_TERMS_REREAD: usize = 8;

/// A hint is twice a term's position, plus 1 for the turned reading. A failure has this position.
const NO_TERM: u64 = u32::MAX as u64;

fn turned(term: View) -> View {
    View { scale: -term.scale, ..term }
}

pub(super) fn post<const IS_EQUATION: bool>(compiler: &mut Compiler, terms: &[View], constant: i64) {
    let priority = if terms.len() <= 3 { Priority::High } else { Priority::Normal };
    let rerun = if IS_EQUATION { Rerun::Yes } else { Rerun::No };
    if let Some(digest) = compiler.digest(terms.iter().map(|term| [term.var])) {
        let filter = Long { digest, general: Bounds::<IS_EQUATION>::new(terms, constant, None) };
        return compiler.add(filter, terms, Event::Bounds, priority, rerun);
    } else if short::accepts(terms) {
        return compiler.add(
            Short::<IS_EQUATION>::new(terms, constant),
            terms,
            Event::Bounds,
            priority,
            Rerun::No,
        );
    }
    let open =
        (terms.len() > MOST_TERMS_REREAD).then(|| (OpenSet::new(compiler, terms.len()), compiler.cell(0)));
    compiler.add(Bounds::<IS_EQUATION>::new(terms, constant, open), terms, Event::Bounds, priority, rerun);
}

impl<const IS_EQUATION: bool> Bounds<IS_EQUATION> {
    pub fn new(terms: &[View], constant: i64, open: Option<(OpenSet, usize)>) -> Self {
        Bounds { terms: terms.into(), constant, open }
    }

    /// How far the constant is above the least sum and below the greatest, and the widest range of a term.
    #[inline(always)]
    fn slacks(&self, store: &mut Store) -> (i64, i64, i64) {
        let before = self.open.map_or(0, |(_, total)| store.cells[total] as i64);
        let (mut fixed, mut least, mut range, mut widest) = (before, before, 0, 0);
        let mut add = |store: &Store, term: View| {
            let (a, b) = (store.internal_min(term) * term.scale, store.internal_max(term) * term.scale);
            let own = (a - b).abs();
            (least, range, widest) = (least + a.min(b), range + own, widest.max(own));
            fixed += if own == 0 { a } else { 0 };
            own != 0
        };
        if let Some((open, total)) = self.open {
            open.retain(store, |store, at| add(store, self.terms[at]));
            if fixed != before {
                store.set(total, fixed as u64);
            }
        } else {
            self.terms.iter().for_each(|&term| _ = add(store, term));
        }
        (self.constant - least, least + range - self.constant, widest)
    }

    #[inline(always)]
    pub fn narrow(&self, store: &mut Store, at: usize, (above, below): (i64, i64)) -> Narrowed {
        let (term, plain) = (self.terms[at], View { scale: 1, offset: 0, ..self.terms[at] });
        let (min, max, step) = (store.internal_min(term), store.internal_max(term), term.scale.abs());
        for (slack, is_turned) in [(above, false), (below, true)] {
            if (IS_EQUATION || !is_turned) && (max - min) * step > slack {
                let room = if step == 1 { slack } else { slack / step };
                let lit = if (term.scale > 0) != is_turned {
                    plain.at_most(min + room)
                } else {
                    plain.at_least(max - room)
                };
                store.imply(lit, at as u64 * 2 + u64::from(is_turned))?;
            }
        }
        Ok(())
    }

    #[inline]
    pub fn failure(above: i64, below: i64) -> Option<u64> {
        (above < 0 || IS_EQUATION && below < 0).then_some(NO_TERM * 2 + u64::from(above >= 0))
    }
}

impl<const IS_EQUATION: bool> Filter for Bounds<IS_EQUATION> {
    fn propagate(&mut self, store: &mut Store) -> Narrowed {
        let (above, below, widest) = self.slacks(store);
        if let Some(hint) = Self::failure(above, below) {
            return Err(store.fail(hint));
        }
        if !IS_EQUATION && below <= 0 {
            store.retire();
        }
        if widest <= above && (!IS_EQUATION || widest <= below) {
            return Ok(());
        }
        match self.open {
            Some((open, _)) => open.try_for_each(store, |store, at| self.narrow(store, at, (above, below))),
            None => (0..self.terms.len()).try_for_each(|at| self.narrow(store, at, (above, below))),
        }
    }

    fn refute(&mut self, store: &mut Store) -> Option<u64> {
        let (above, below, _) = self.slacks(store);
        if !IS_EQUATION && below <= 0 {
            store.retire();
        }
        Self::failure(above, below)
    }

    /// Cites the other terms' least values, each weakened by as much as the excess allows.
    fn explain(&mut self, lit: Lit, hint: u64, past: Past, reason: &mut Vec<Lit>) {
        let is_turned = hint % 2 == 1;
        let terms = self.terms.iter().map(|&term| if is_turned { turned(term) } else { term }).enumerate();
        let mut excess = if is_turned { self.constant } else { -self.constant } - 1;
        let mut risen = SmallVec::<[(View, i64, i64); 16]>::new();
        for (at, term) in terms {
            if at as u64 == hint / 2 {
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
            reason.push(term.at_least(min - eased));
        }
    }
}

/// The least value of the term that `lit` rules out.
fn least_refused(lit: Lit, term: View) -> i64 {
    term.scale
        * match lit.op {
            Op::In if term.scale > 0 => (!lit.data).trailing_zeros().into(),
            Op::In => (!lit.data).ilog2().into(),
            _ => (!lit).value(),
        }
}
