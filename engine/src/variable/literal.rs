//! Statements about one variable: the form of assumptions, decisions and clauses.

use std::fmt;
use std::ops::Not;

use super::Var;

/// How a [`Literal`] compares its variable with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    /// `=`
    Is,
    /// `≠`
    IsNot,
    /// `≤`
    AtMost,
    /// `≥`
    AtLeast,
}

impl Relation {
    /// The relation that holds exactly when this one does not, and how far its constant lies from this one's.
    pub(crate) fn opposite(self) -> (Relation, i64) {
        match self {
            Relation::Is => (Relation::IsNot, 0),
            Relation::IsNot => (Relation::Is, 0),
            Relation::AtMost => (Relation::AtLeast, 1),
            Relation::AtLeast => (Relation::AtMost, -1),
        }
    }
}

impl fmt::Display for Relation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Relation::Is => "=",
            Relation::IsNot => "!=",
            Relation::AtMost => "<=",
            Relation::AtLeast => ">=",
        })
    }
}

/// A comparison of one variable with a constant, such as `x.is(3)`. `!` negates it.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let x = model.var(1..=9);
/// let mut solver = model.solver()?;
/// solver.assume([x.is_at_most(4), !x.is(2)]);
/// assert_eq!(solver.count(), 3);
/// # Ok::<(), ModelError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Literal {
    var: Var,
    relation: Relation,
    value: i64,
}

impl Literal {
    /// The variable that the literal is about.
    pub fn var(self) -> Var {
        self.var
    }

    /// How the variable compares with [`value`](Self::value).
    pub fn relation(self) -> Relation {
        self.relation
    }

    /// The constant that the variable is compared with.
    pub fn value(self) -> i64 {
        self.value
    }

    /// Whether the literal is true when its variable is `value`.
    pub fn accepts(self, value: i64) -> bool {
        match self.relation {
            Relation::Is => value == self.value,
            Relation::IsNot => value != self.value,
            Relation::AtMost => value <= self.value,
            Relation::AtLeast => value >= self.value,
        }
    }

    /// Whether it is true when the variable under its view is `value`.
    pub(crate) fn holds_at(self, value: i64) -> bool {
        let order = self.var.at(value).cmp(&self.value.into());
        Literal { value: 0, ..self }.accepts(order as i64)
    }

    /// The same comparison of another variable.
    pub(crate) fn about(self, var: Var) -> Literal {
        Literal { var, ..self }
    }
}

impl Var {
    /// The literal that `self` compares so with `value`.
    pub fn compare(self, relation: Relation, value: i64) -> Literal {
        Literal { var: self, relation, value }
    }

    /// The literal `self = value`.
    pub fn is(self, value: i64) -> Literal {
        Literal { var: self, relation: Relation::Is, value }
    }

    /// The literal `self ≠ value`.
    pub fn is_not(self, value: i64) -> Literal {
        Literal { var: self, relation: Relation::IsNot, value }
    }

    /// The literal `self ≤ value`.
    pub fn is_at_most(self, value: i64) -> Literal {
        Literal { var: self, relation: Relation::AtMost, value }
    }

    /// The literal `self ≥ value`.
    pub fn is_at_least(self, value: i64) -> Literal {
        Literal { var: self, relation: Relation::AtLeast, value }
    }
}

impl Not for Literal {
    type Output = Literal;

    fn not(self) -> Literal {
        let (relation, step) = self.relation.opposite();
        self.value.checked_add(step).map_or(false.into(), |value| self.var.compare(relation, value))
    }
}

impl From<bool> for Literal {
    /// The literal that is always true, or always false.
    fn from(truth: bool) -> Literal {
        Var::from(i64::from(truth)).is(1)
    }
}

impl From<Var> for Literal {
    /// A variable read as a Boolean: true unless it is 0.
    fn from(var: Var) -> Literal {
        var.is_not(0)
    }
}

impl From<&Var> for Literal {
    fn from(var: &Var) -> Literal {
        (*var).into()
    }
}

impl From<&Literal> for Literal {
    fn from(literal: &Literal) -> Literal {
        *literal
    }
}

impl Not for Var {
    type Output = Literal;

    /// The literal that this Boolean is false.
    fn not(self) -> Literal {
        self.is(0)
    }
}

impl fmt::Debug for Literal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?} {} {}", self.var, self.relation, self.value)
    }
}
