//! Linear expressions, and the operators that build them.

use std::borrow::Borrow;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Neg, Sub};

use super::{Var, collect};

/// A sum of variables, each perhaps scaled, and constants. `+`, `-`, `*` and [`sum`] build one.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let (hens, rabbits) = (model.var(0..=35), model.var(0..=35));
/// model.post((hens + rabbits).equals(35));
/// model.post((2 * hens + 4 * rabbits).equals(94));
/// assert_eq!(model.solver()?.solve().unwrap().values([hens, rabbits]), [23, 12]);
/// # Ok::<(), ModelError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Linear {
    /// Constants are terms too, so that no arithmetic can overflow before compiling.
    pub(crate) terms: Vec<Var>,
}

/// The sum of some variables or views.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let coins = model.vars(3, 0..=10);
/// model.post(sum(coins.iter().zip([1, 2, 5]).map(|(&count, worth)| count * worth)).equals(10));
/// assert_eq!(model.solver()?.count(), 10);
/// # Ok::<(), ModelError>(())
/// ```
pub fn sum(vars: impl IntoIterator<Item: Borrow<Var>>) -> Linear {
    Linear { terms: collect(vars) }
}

impl From<Var> for Linear {
    fn from(var: Var) -> Linear {
        Linear { terms: vec![var] }
    }
}

impl From<&Var> for Linear {
    fn from(var: &Var) -> Linear {
        (*var).into()
    }
}

impl From<i64> for Linear {
    fn from(constant: i64) -> Linear {
        Var::from(constant).into()
    }
}

impl From<&Linear> for Linear {
    fn from(expression: &Linear) -> Linear {
        expression.clone()
    }
}

impl<T: Into<Linear>> AddAssign<T> for Linear {
    fn add_assign(&mut self, other: T) {
        self.terms.extend(other.into().terms);
    }
}

impl<T: Into<Linear>> Add<T> for Linear {
    type Output = Linear;
    fn add(mut self, other: T) -> Linear {
        self += other;
        self
    }
}

impl<T: Into<Linear>> Sub<T> for Linear {
    type Output = Linear;
    fn sub(self, other: T) -> Linear {
        self + -other.into()
    }
}

impl Mul<i64> for Linear {
    type Output = Linear;
    fn mul(self, factor: i64) -> Linear {
        sum(self.terms.into_iter().map(|term| term * factor))
    }
}

impl Mul<Linear> for i64 {
    type Output = Linear;
    fn mul(self, expression: Linear) -> Linear {
        expression * self
    }
}

impl Neg for Linear {
    type Output = Linear;
    fn neg(self) -> Linear {
        self * -1
    }
}

impl<T: Into<Linear>> Sum<T> for Linear {
    fn sum<I: Iterator<Item = T>>(parts: I) -> Linear {
        parts.fold(Linear::default(), Add::add)
    }
}

macro_rules! sums_and_differences {
    ($($left:ty, $right:ty;)*) => {$(
        impl Add<$right> for $left {
            type Output = Linear;
            fn add(self, other: $right) -> Linear {
                Linear::from(self) + other
            }
        }

        impl Sub<$right> for $left {
            type Output = Linear;
            fn sub(self, other: $right) -> Linear {
                Linear::from(self) - other
            }
        }
    )*};
}

sums_and_differences! {
    Var, Var;
    Var, Linear;
    i64, Linear;
}
