//! The engine's own literals, which speak of a variable's internal values.
//!
//! A small variable's literal is any set of its values, so its truth is one mask test on the domain word and no
//! second Boolean state exists. Large variables have the four comparisons.

use std::ops::Not;

use crate::bits::bit;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    /// The small variable takes a value whose bit is in `data`.
    In,
    AtLeast,
    AtMost,
    Is,
    IsNot,
}

/// A statement about a [`Handle`](crate::Handle), as a [`Literal`](crate::Literal) is about a variable. Propagators
/// imply them, and cite them as reasons. `!` negates one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lit {
    pub(crate) var: u32,
    pub(crate) op: Op,
    pub(crate) data: u64,
}

/// A part of the search space: the assignments that satisfy all of these literals.
pub(crate) type Cube = Vec<Lit>;

impl Lit {
    // Variable 0 is small and always fixed, which gives both constants.
    /// Always true.
    pub const TRUE: Lit = Lit::within(0, !0);
    /// Never true, so implying it is a failure.
    pub const FALSE: Lit = Lit::within(0, 0);

    pub(crate) const fn within(var: u32, mask: u64) -> Lit {
        Lit { var, op: Op::In, data: mask }
    }

    pub(crate) fn compare(var: u32, op: Op, value: i64) -> Lit {
        Lit { var, op, data: value as u64 }
    }

    /// The constant of a comparison.
    pub(crate) fn value(self) -> i64 {
        self.data as i64
    }

    /// Whether the literal is true when its variable has this internal value.
    pub(crate) fn accepts(self, value: i64) -> bool {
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
