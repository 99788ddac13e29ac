//! The handle of a variable, and its offset and scaled views.

use std::borrow::Borrow;
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

/// A variable of a [`Model`](crate::Model), or a view of one.
///
/// Adding, subtracting or multiplying by a constant gives another `Var` at no cost: a view, which stands
/// wherever a variable may. An `i64` converts to a constant `Var` that belongs to every model.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let x = model.var(3..=3);
/// let solution = model.solver()?.solve().unwrap();
/// assert_eq!(solution.value(10 - x * 2), 4);
/// # Ok::<(), ModelError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Var {
    /// Which model made the variable; 0 for a constant.
    pub(crate) model: u32,
    /// Index 0 is the number zero, of which constants are views.
    pub(crate) index: u32,
    pub(crate) scale: i64,
    pub(crate) offset: i64,
}

impl Var {
    /// Stands for a view whose arithmetic overflowed, until compiling reports it.
    pub(crate) const OVERFLOWED: Var = Var { model: 0, index: 0, scale: 0, offset: 0 };

    pub(crate) fn new(model: u32, index: u32) -> Var {
        Var { model, index, scale: 1, offset: 0 }
    }

    /// The variable that this is a view of, with the view's scale and offset. A constant is its offset, and has none.
    ///
    /// ```
    /// let x = quandary_engine::Model::new().var(1..=9);
    /// assert_eq!((10 - x * 2).parts(), (Some(x), -2, 10));
    /// ```
    pub fn parts(self) -> (Option<Var>, i64, i64) {
        ((self.index != 0).then(|| Var::new(self.model, self.index)), self.scale, self.offset)
    }

    /// The value, if this is a constant.
    pub fn constant(self) -> Option<i64> {
        (self.index == 0 && self != Var::OVERFLOWED).then_some(self.offset)
    }

    /// The view `self * factor + shift`, unless its arithmetic overflows.
    #[inline]
    pub fn checked_view(self, factor: i64, shift: i64) -> Option<Var> {
        Some(self.transform(factor, shift.into())).filter(|&view| view != Var::OVERFLOWED)
    }

    /// The variable under the view.
    pub(crate) fn base(self) -> Var {
        Var::new(self.model, self.index)
    }

    /// The same view of something else, unless that overflows.
    #[inline]
    pub(crate) fn over(self, base: Var) -> Option<Var> {
        if self.is_plain() { Some(base) } else { base.checked_view(self.scale, self.offset) }
    }

    /// The view's value when its variable is `value`.
    pub(crate) fn at(self, value: i64) -> i128 {
        i128::from(self.scale) * i128::from(value) + i128::from(self.offset)
    }

    /// Whether this is the variable as declared, and no view of it.
    pub(crate) fn is_plain(self) -> bool {
        self.index != 0 && self.scale == 1 && self.offset == 0
    }

    /// The view `self * factor + shift`.
    #[inline]
    fn transform(self, factor: i64, shift: i128) -> Var {
        let offset = i64::try_from(i128::from(self.offset) * i128::from(factor) + shift);
        match (self.scale.checked_mul(factor), offset) {
            _ if self == Var::OVERFLOWED => self,
            (Some(scale), Ok(offset)) if scale == 0 || self.index == 0 => offset.into(),
            (Some(scale), Ok(offset)) => Var { scale, offset, ..self },
            _ => Var::OVERFLOWED,
        }
    }
}

/// Collects a list of variables, given by value or by reference.
pub(crate) fn collect(vars: impl IntoIterator<Item: Borrow<Var>>) -> Vec<Var> {
    vars.into_iter().map(|var| *var.borrow()).collect()
}

impl From<i64> for Var {
    fn from(value: i64) -> Var {
        Var { model: 0, index: 0, scale: 1, offset: value }
    }
}

impl From<&Var> for Var {
    fn from(var: &Var) -> Var {
        *var
    }
}

impl fmt::Debug for Var {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Var::OVERFLOWED => write!(out, "overflow"),
            Var { index: 0, offset, .. } => write!(out, "{offset}"),
            Var { index, scale, offset, .. } => {
                if scale != 1 {
                    write!(out, "{scale}*")?;
                }
                write!(out, "x{}", index - 1)?;
                if offset != 0 { write!(out, "{offset:+}") } else { Ok(()) }
            }
        }
    }
}

impl Add<i64> for Var {
    type Output = Var;
    fn add(self, constant: i64) -> Var {
        self.transform(1, constant.into())
    }
}

impl Sub<i64> for Var {
    type Output = Var;
    fn sub(self, constant: i64) -> Var {
        self.transform(1, -i128::from(constant))
    }
}

impl Mul<i64> for Var {
    type Output = Var;
    fn mul(self, constant: i64) -> Var {
        self.transform(constant, 0)
    }
}

impl Neg for Var {
    type Output = Var;
    fn neg(self) -> Var {
        self.transform(-1, 0)
    }
}

impl Add<Var> for i64 {
    type Output = Var;
    fn add(self, var: Var) -> Var {
        var + self
    }
}

impl Sub<Var> for i64 {
    type Output = Var;
    fn sub(self, var: Var) -> Var {
        var.transform(-1, self.into())
    }
}

impl Mul<Var> for i64 {
    type Output = Var;
    fn mul(self, var: Var) -> Var {
        var * self
    }
}
