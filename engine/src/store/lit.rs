//! The engine's own literals, which speak of a variable's internal values.
//!
//! A small variable's literal is any set of its values, so its truth is one mask test on the domain word and no
//! second Boolean state exists. Large variables have the four comparisons.

use std::ops::Not;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    /// The small variable takes a value whose bit is in `data`.
    In,
    AtLeast,
    AtMost,
    Is,
    IsNot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lit {
    pub var: u32,
    pub op: Op,
    pub data: u64,
}

/// A part of the search space: the assignments that satisfy all of these literals.
pub(crate) type Cube = Vec<Lit>;

impl Lit {
    /// Variable 0 is small and always fixed, which gives both constants.
    pub const TRUE: Lit = Lit::within(0, !0);
    pub const FALSE: Lit = Lit::within(0, 0);

    pub const fn within(var: u32, mask: u64) -> Lit {
        Lit { var, op: Op::In, data: mask }
    }

    pub fn compare(var: u32, op: Op, value: i64) -> Lit {
        Lit { var, op, data: value as u64 }
    }

    /// The constant of a comparison.
    pub fn value(self) -> i64 {
        self.data as i64
    }

    /// Whether the literal is true when its variable has this internal value.
    pub fn accepts(self, value: i64) -> bool {
        match self.op {
            Op::In => self.data & bit(value) != 0,
            Op::AtLeast => value >= self.value(),
            Op::AtMost => value <= self.value(),
            Op::Is => value == self.value(),
            Op::IsNot => value != self.value(),
        }
    }
}

impl Not for Lit {
    type Output = Lit;

    #[inline]
    fn not(self) -> Lit {
        // Internal values keep clear of the ends of `i64`, so saturating changes no literal's truth.
        match self.op {
            Op::In => Lit::within(self.var, !self.data),
            Op::AtLeast => Lit::compare(self.var, Op::AtMost, self.value().saturating_sub(1)),
            Op::AtMost => Lit::compare(self.var, Op::AtLeast, self.value().saturating_add(1)),
            Op::Is => Lit { op: Op::IsNot, ..self },
            Op::IsNot => Lit { op: Op::Is, ..self },
        }
    }
}

/// The mask of one position, or 0 if it lies outside a word.
#[inline]
pub(crate) fn bit(position: i64) -> u64 {
    if (position as u64) < 64 { 1 << position } else { 0 }
}

/// The mask of all positions from `position` up.
#[inline]
pub(crate) fn bits_from(position: i64) -> u64 {
    if position >= 64 { 0 } else { !0 << position.max(0) }
}

/// `word` moved down by `distance` positions (up, if that is negative).
#[inline]
pub(crate) fn shift_down(word: u64, distance: i64) -> u64 {
    match distance {
        0..64 => word >> distance,
        -63..0 => word << -distance,
        _ => 0,
    }
}

/// The positions of a word's set bits, ascending.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// Whether a word has at most one bit set.
#[inline]
pub(crate) fn is_single(word: u64) -> bool {
    word & word.wrapping_sub(1) == 0
}
