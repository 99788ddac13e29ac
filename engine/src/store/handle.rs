//! How a model's values map to a stored variable's internal values.

use super::lit::{Lit, Op};
use crate::bits::{bit, bits_from};
use crate::variable::Relation;

/// A propagator's key to one of its variables, from [`Scope::watch`](crate::Scope::watch). Each call gives a handle
/// that differs from the others, even for one variable.
// It is a view: the stored variable seen as `scale * internal + offset`. Compiling checks that no such value overflows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Handle {
    pub(crate) var: u32,
    /// Bit 0 says that the variable is large. The rest count from 1 through the calls of `watch`, or are 0.
    pub(crate) tag: u32,
    pub(crate) scale: i64,
    pub(crate) offset: i64,
}

impl Handle {
    pub(crate) const fn constant(value: i64) -> Handle {
        Handle { var: 0, tag: 0, scale: 1, offset: value }
    }

    /// The same view, as what call number `position` of `watch` gave.
    pub(crate) fn numbered(self, position: usize) -> Handle {
        Handle { tag: self.tag & 1 | (position as u32 + 1) << 1, ..self }
    }

    pub(crate) fn position(self) -> Option<usize> {
        (self.tag as usize >> 1).checked_sub(1)
    }

    #[inline]
    pub(crate) fn is_small(self) -> bool {
        self.tag & 1 == 0
    }

    /// Whether bit `i` of the domain word stands for the value `offset + i`.
    #[inline]
    pub(crate) fn is_word(self) -> bool {
        self.is_small() && self.scale == 1
    }

    #[inline]
    pub(crate) fn external(self, internal: i64) -> i64 {
        internal.wrapping_mul(self.scale).wrapping_add(self.offset)
    }

    /// The internal value that shows as `value`, if there is one.
    #[inline]
    pub(crate) fn internal(self, value: i64) -> Option<i64> {
        if self.scale == 1 {
            return value.checked_sub(self.offset);
        } else if self.scale == -1 {
            return self.offset.checked_sub(value);
        }
        let (distance, scale) = (i128::from(value) - i128::from(self.offset), i128::from(self.scale));
        (distance % scale == 0).then(|| i64::try_from(distance / scale).ok())?
    }

    /// Whether `lit`, a literal of this view's variable, rules out a value that the variable's form can hold.
    #[inline]
    pub(crate) fn is_refused_by(self, lit: Lit, value: i64) -> bool {
        self.internal(value).is_some_and(|internal| (!lit).accepts(internal))
    }

    /// The statement `self = value`.
    #[inline]
    pub fn is(self, value: i64) -> Lit {
        match self.internal(value) {
            Some(internal) if self.is_small() => Lit::within(self.var, bit(internal)),
            Some(internal) => Lit::compare(self.var, Op::Is, internal),
            None => Lit::FALSE,
        }
    }

    /// The statement `self ≠ value`.
    #[inline]
    pub fn is_not(self, value: i64) -> Lit {
        !self.is(value)
    }

    /// The statement `self ≥ value`.
    #[inline]
    pub fn at_least(self, value: i64) -> Lit {
        if self.scale == 1 {
            self.internal_at_least(value.saturating_sub(self.offset))
        } else if self.scale == -1 {
            !self.internal_at_least(self.offset.saturating_sub(value).saturating_add(1))
        } else {
            self.scaled_at_least(value.into())
        }
    }

    /// The statement `self > value`.
    #[inline]
    pub fn above(self, value: i64) -> Lit {
        if self.scale == 1 {
            self.internal_at_least(value.saturating_sub(self.offset).saturating_add(1))
        } else {
            self.scaled_at_least(i128::from(value) + 1)
        }
    }

    /// The statement `self ≤ value`.
    #[inline]
    pub fn at_most(self, value: i64) -> Lit {
        !self.above(value)
    }

    /// The statement `self < value`.
    #[inline]
    pub fn below(self, value: i64) -> Lit {
        !self.at_least(value)
    }

    pub(crate) fn compare(self, relation: Relation, value: i64) -> Lit {
        match relation {
            Relation::Is => self.is(value),
            Relation::IsNot => self.is_not(value),
            Relation::AtMost => self.at_most(value),
            Relation::AtLeast => self.at_least(value),
        }
    }

    #[inline]
    fn internal_at_least(self, bound: i64) -> Lit {
        if self.is_small() {
            Lit::within(self.var, bits_from(bound))
        } else {
            Lit::compare(self.var, Op::AtLeast, bound)
        }
    }

    fn scaled_at_least(self, value: i128) -> Lit {
        let (distance, step) = (value - i128::from(self.offset), i128::from(self.scale).abs());
        let steps_up = if step == 1 { distance } else { (distance + step - 1).div_euclid(step) };
        let clamped = |bound: i128| bound.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        if self.scale > 0 {
            self.internal_at_least(clamped(steps_up))
        } else {
            !self.internal_at_least(clamped(1 - steps_up))
        }
    }
}

/// A variable whose values fit in one word, from [`Scope::watch_mask`](crate::Scope::watch_mask). Reading or narrowing
/// its whole domain takes a few instructions.
#[derive(Clone, Copy, Debug)]
pub struct Mask {
    pub(crate) var: u32,
    /// How far the stored word is shifted, so that bit 0 stands for the start that was asked for.
    pub(crate) shift: u32,
}

impl Mask {
    /// `view` is a word, whose values lie in the 64 from `start`.
    pub(crate) fn new(view: Handle, start: i64) -> Mask {
        Mask { var: view.var, shift: (view.offset - start) as u32 }
    }

    /// The statement that the variable takes one of the values whose bits are set.
    #[inline(always)]
    pub fn within(self, values: u64) -> Lit {
        Lit::within(self.var, values.wrapping_shr(self.shift))
    }
}
