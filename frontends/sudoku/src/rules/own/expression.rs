//! An expression as a tree, and its value. A test is 1 if it holds and 0 if not, and any number but 0 counts as true.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::rules::common::Mark;

#[derive(Clone)]
pub(super) enum Expression {
    Number(i64),
    /// A cell by its index, or a variable by its place among those of the rule.
    Name(usize),
    Mark(Box<Mark>),
    Among(Box<Expression>, Vec<RangeInclusive<i64>>),
    Apply(Operator, Vec<Expression>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Negate,
    Multiply,
    /// It rounds down, and gives 0 for a division by 0.
    Divide,
    /// It is never negative, and is the dividend for a division by 0.
    Remainder,
    Absolute,
    Least,
    Greatest,
    Equal,
    Less,
    Not,
    And,
    Or,
    /// The second operand if the first is true, and else the third.
    If,
}

impl Operator {
    pub(super) fn of(self, operands: impl Into<Vec<Expression>>) -> Expression {
        Expression::Apply(self, operands.into())
    }
}

impl Expression {
    pub(super) fn value(&self, name: &dyn Fn(usize) -> i64, holds: &dyn Fn(&Mark) -> bool) -> i64 {
        let (operator, operands) = match self {
            Self::Number(number) => return *number,
            Self::Name(slot) => return name(*slot),
            Self::Mark(mark) => return holds(mark).into(),
            Self::Among(subject, ranges) => {
                let value = subject.value(name, holds);
                return ranges.iter().any(|range| range.contains(&value)).into();
            }
            Self::Apply(operator, operands) => (operator, operands),
        };
        let at = |place: usize| operands[place].value(name, holds);
        let mut all = (0..operands.len()).map(at);
        match operator {
            Operator::Add => all.fold(0, i64::saturating_add),
            Operator::Negate => at(0).saturating_neg(),
            Operator::Multiply => all.fold(1, i64::saturating_mul),
            Operator::Divide => at(0).checked_div_euclid(at(1)).unwrap_or(0),
            Operator::Remainder => {
                let dividend = at(0);
                dividend.checked_rem_euclid(at(1)).unwrap_or(dividend)
            }
            Operator::Absolute => at(0).saturating_abs(),
            Operator::Least => all.min().unwrap_or(0),
            Operator::Greatest => all.max().unwrap_or(0),
            Operator::Equal => (at(0) == at(1)).into(),
            Operator::Less => (at(0) < at(1)).into(),
            Operator::Not => (at(0) == 0).into(),
            Operator::And => all.all(|value| value != 0).into(),
            Operator::Or => all.any(|value| value != 0).into(),
            Operator::If => at(if at(0) != 0 { 1 } else { 2 }),
        }
    }

    /// The value of one that has no marks, given those of its variables.
    pub(super) fn at(&self, variables: &[i64]) -> i64 {
        self.value(&|slot| variables[slot], &|_| false)
    }

    /// Calls `look` on itself and on each of its parts.
    pub(super) fn visit<'a>(&'a self, look: &mut dyn FnMut(&'a Self)) {
        look(self);
        match self {
            Self::Among(subject, _) => subject.visit(look),
            Self::Apply(_, operands) => operands.iter().for_each(|operand| operand.visit(look)),
            _ => {}
        }
    }

    /// The names in it, but for those in its marks.
    pub(super) fn names(&self) -> Vec<usize> {
        let mut names = BTreeSet::new();
        self.visit(&mut |part| names.extend(if let &Self::Name(slot) = part { Some(slot) } else { None }));
        names.into_iter().collect()
    }

    pub(super) fn marks(&self) -> Vec<&Mark> {
        let mut marks = Vec::new();
        self.visit(&mut |part| marks.extend(if let Self::Mark(mark) = part { Some(&**mark) } else { None }));
        marks
    }

    /// About how many steps its value takes.
    pub(super) fn size(&self) -> usize {
        let mut size = 0;
        self.visit(&mut |part| {
            size += if let Self::Among(_, ranges) = part { ranges.len().max(1) } else { 1 }
        });
        size
    }

    /// A bound on the magnitude of its value and of its parts', if no name is greater than `greatest`.
    pub(super) fn bound(&self, greatest: f64) -> f64 {
        let (operator, operands) = match self {
            Self::Number(number) => return (*number as f64).max(1.0),
            Self::Name(_) => return greatest,
            Self::Mark(_) => return 1.0,
            Self::Among(subject, _) => return subject.bound(greatest),
            Self::Apply(operator, operands) => {
                (operator, operands.iter().map(|operand| operand.bound(greatest)))
            }
        };
        match operator {
            Operator::Add => operands.sum(),
            Operator::Multiply => operands.product(),
            _ => operands.fold(1.0, f64::max),
        }
    }
}
