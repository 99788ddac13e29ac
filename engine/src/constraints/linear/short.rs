//! Bounds of a short sum of small variables, with no branch that depends on a single term.

use std::hint::select_unpredictable;

use super::bounds::{Bounds, Totals};
use crate::bits::ones;
use crate::propagator::{Hint, Narrowing, Propagator, Reason, Scope};
use crate::store::{Handle, Lit, Narrowed};

const MOST_TERMS: usize = 12;
/// With scales up to this, every total fits in 32 bits.
const GREATEST_SCALE: i64 = 1 << 16;

#[derive(Clone)]
pub(super) struct Short<const IS_EQUATION: bool> {
    /// Each term's variable and scale.
    terms: Box<[(u32, i32)]>,
    constant: i32,
    /// The general form, which gives the reasons.
    general: Bounds<IS_EQUATION>,
}

pub(super) fn accepts(terms: &[Handle]) -> bool {
    terms.len() <= MOST_TERMS
        && terms.iter().all(|term| term.is_small() && term.scale.abs() <= GREATEST_SCALE)
}

impl<const IS_EQUATION: bool> Short<IS_EQUATION> {
    /// The constant must be within reach of the terms, or just beyond.
    pub fn new(general: Bounds<IS_EQUATION>) -> Self {
        Short {
            terms: general.terms.iter().map(|term| (term.var, term.scale as i32)).collect(),
            constant: general.constant as i32,
            general,
        }
    }

    #[inline(always)]
    fn filter(&self, domains: &mut Narrowing) -> Narrowed {
        loop {
            let (mut least, mut range, mut ranges) = (0, 0, [0; 16]);
            for (&(var, scale), own) in self.terms.iter().zip(&mut ranges) {
                let word = domains.word(var);
                let (a, b) =
                    (word.trailing_zeros() as i32 * scale, (63 - word.leading_zeros() as i32) * scale);
                *own = (a - b).abs();
                (least, range) = (least + a.min(b), range + *own);
            }
            let (above, below) = (self.constant - least, least + range - self.constant);
            if let Some(hint) = Bounds::<IS_EQUATION>::failure(above.into(), below.into()) {
                return Err(domains.fail_with(hint));
            } else if !IS_EQUATION && below <= 0 {
                domains.mark_entailed();
            }
            let (slack, is_turned) =
                (if IS_EQUATION { above.min(below) } else { above }, IS_EQUATION && below < above);
            let too_wide = (0..16).fold(0, |mask, at| mask | u32::from(ranges[at] > slack) << at);
            for at in ones(too_wide.into()) {
                let (var, scale) = self.terms[at];
                let (word, room) =
                    (domains.word(var), if scale.abs() == 1 { slack } else { slack / scale.abs() } as u32);
                let from_min = !(!1_u64).wrapping_shl(word.trailing_zeros() + room);
                let from_max = !0_u64 << ((63 - word.leading_zeros()).wrapping_sub(room) % 64);
                let kept = select_unpredictable((scale > 0) != is_turned, from_min, from_max);
                domains.imply(Lit::within(var, kept), at * 2 + usize::from(is_turned))?;
            }
            if too_wide == 0 || !IS_EQUATION {
                return Ok(());
            }
        }
    }
}

impl<const IS_EQUATION: bool> Propagator for Short<IS_EQUATION> {
    type Handles = ();

    fn attach(&self, scope: &mut Scope) {
        scope.set_idempotent();
        self.general.watch(scope);
    }

    #[inline(always)]
    fn propagate(&self, _: &(), domains: &mut Narrowing) -> Narrowed {
        domains.with_bit_instructions(
            #[inline(always)]
            |domains| self.filter(domains),
        )
    }

    fn refute(&self, _: &(), domains: &mut Narrowing) -> Option<Hint> {
        self.general.refute(&Totals::default(), domains)
    }

    fn explain(&self, _: &(), reason: &mut Reason) {
        self.general.explain(&Totals::default(), reason);
    }
}
