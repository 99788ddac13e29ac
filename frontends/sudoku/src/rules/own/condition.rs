//! A requirement, cut into the parts that a model has: and, or, marks, small tables and sums.

use quandary_engine::{Constraint, Linear, Literal, Table, Var, any_of, table};

use super::expression::{Expression, Operator};
use crate::geometry::Geometry;
use crate::rules::common::{Encoder, Mark};

/// The most rows that one table may have to be chosen from: five cells of nine digits.
const MOST_ROWS: usize = 60_000;
/// No value is greater, so that no sum overflows.
const GREATEST: f64 = 1e12;

pub(super) enum Condition {
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Mark(Box<Mark>),
    /// A test of one or two cells.
    Test(Expression),
    Sum(Sum),
}

/// Terms, each a coefficient and a function of few cells, that are compared with a constant.
pub(super) struct Sum {
    pub(super) terms: Vec<(i64, Expression)>,
    pub(super) comparison: Comparison,
    pub(super) constant: i64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Comparison {
    Equal,
    Unequal,
    Less,
    AtLeast,
}

impl Condition {
    /// The parts of an expression, or what was expected of it.
    pub(super) fn of(expression: &Expression, geometry: &Geometry) -> Result<Self, String> {
        if expression.bound(*geometry.digits().end() as f64) > GREATEST {
            return Err("expected values of at most a million million".to_owned());
        }
        Self::cut(expression, true, geometry)
    }

    fn cut(expression: &Expression, is_true: bool, geometry: &Geometry) -> Result<Self, String> {
        let parts =
            |operands: &[Expression]| operands.iter().map(|own| Self::cut(own, is_true, geometry)).collect();
        let signed = |own: &Expression| if is_true { own.clone() } else { Operator::Not.of([own.clone()]) };
        let zero = [expression.clone(), Expression::Number(0)];
        let (sides, comparisons) = match expression {
            _ if expression.marks().is_empty() && expression.names().len() <= 2 => {
                return Ok(Self::Test(signed(expression)));
            }
            Expression::Mark(mark) if is_true => return Ok(Self::Mark(mark.clone())),
            Expression::Apply(Operator::Not, operands) => return Self::cut(&operands[0], !is_true, geometry),
            Expression::Apply(operator @ (Operator::And | Operator::Or), operands) => {
                let parts: Result<_, String> = parts(operands);
                return parts.map(if (*operator == Operator::And) == is_true {
                    Self::All
                } else {
                    Self::Any
                });
            }
            _ if !expression.marks().is_empty() => {
                return Err("expected marks only under `and` and `or`, or after `implies`".to_owned());
            }
            Expression::Apply(Operator::Equal, sides) => {
                (&sides[..], [Comparison::Unequal, Comparison::Equal])
            }
            Expression::Apply(Operator::Less, sides) => (&sides[..], [Comparison::AtLeast, Comparison::Less]),
            Expression::Among(subject, ranges) if is_true => {
                let within = |range: &std::ops::RangeInclusive<i64>| {
                    let below = |bound| Operator::Less.of([(**subject).clone(), Expression::Number(bound)]);
                    Ok(Self::All(vec![
                        Self::cut(&below(*range.start()), false, geometry)?,
                        Self::cut(&below(range.end() + 1), true, geometry)?,
                    ]))
                };
                return ranges
                    .iter()
                    .take(MOST_ROWS)
                    .map(within)
                    .collect::<Result<_, String>>()
                    .map(Self::Any);
            }
            _ => (&zero[..], [Comparison::Equal, Comparison::Unequal]),
        };
        let mut sum = Sum { terms: Vec::new(), comparison: comparisons[usize::from(is_true)], constant: 0 };
        sum.add(1, &sides[0]);
        sum.add(-1, &sides[1]);
        let most_cells = MOST_ROWS.ilog(geometry.values());
        match sum.terms.iter().map(|(_, term)| term.names().len()).find(|&cells| cells > most_cells as usize)
        {
            Some(cells) => Err(format!(
                "expected at most {most_cells} cells in a part that is no plain sum, found {cells}"
            )),
            None => Ok(Self::Sum(sum)),
        }
    }

    /// About how many rows or terms its model has.
    pub(super) fn weight(&self, geometry: &Geometry) -> usize {
        let of_table = |own: &Expression| {
            geometry.values().pow(own.names().len() as u32).saturating_mul(own.size().div_ceil(8))
        };
        match self {
            Self::All(parts) | Self::Any(parts) => {
                parts.iter().map(|part| part.weight(geometry)).fold(1, usize::saturating_add)
            }
            Self::Mark(mark) => mark.weight(geometry),
            Self::Test(test) => of_table(test),
            Self::Sum(sum) => sum.terms.iter().map(|(_, term)| of_table(term)).fold(1, usize::saturating_add),
        }
    }

    /// Its constraints. What only follows from them is left with the encoder.
    pub(super) fn constraints(&self, encoder: &mut Encoder<'_>) -> Vec<Constraint> {
        match self {
            Self::All(parts) => parts.iter().flat_map(|part| part.constraints(encoder)).collect(),
            Self::Any(parts) => {
                let mut constraints = Vec::new();
                let choices = Vec::from_iter(parts.iter().map(|part| part.choice(&mut constraints, encoder)));
                constraints.push(any_of(choices));
                constraints
            }
            Self::Mark(mark) => {
                let [own, implied] = encoder.encode(mark);
                encoder.implied.extend(implied);
                own
            }
            Self::Test(test) => {
                let (cells, rows) = (test.names(), rows(test, encoder.geometry));
                let allowed =
                    Vec::from_iter(rows.into_iter().filter(|(_, value)| *value != 0).map(|(row, _)| row));
                match cells.len() {
                    0 => vec![Literal::from(!allowed.is_empty()).into()],
                    arity => vec![table(encoder.vars(&cells), &Table::new(arity, allowed))],
                }
            }
            Self::Sum(sum) => {
                let total: Linear =
                    sum.terms.iter().map(|(factor, term)| variable_for(term, encoder) * *factor).sum();
                vec![match sum.comparison {
                    Comparison::Equal => total.equals(sum.constant),
                    Comparison::Unequal => total.differs_from(sum.constant),
                    Comparison::Less => total.less_than(sum.constant),
                    Comparison::AtLeast => total.at_least(sum.constant),
                }]
            }
        }
    }

    /// A literal under which it holds.
    fn choice(&self, constraints: &mut Vec<Constraint>, encoder: &mut Encoder<'_>) -> Literal {
        if let Self::Test(test) = self
            && let [cell] = test.names()[..]
        {
            let (allowed, barred): (Vec<i64>, Vec<i64>) =
                encoder.digits().partition(|&digit| test.value(&|_| digit, &|_| false) != 0);
            let cell = encoder.cells[cell];
            return match (&allowed[..], &barred[..]) {
                (&[digit], _) => cell.is(digit),
                (_, &[digit]) => cell.is_not(digit),
                _ => encoder.are_among(&[cell], &allowed)[0].into(),
            };
        }
        let (is_chosen, outer) = (encoder.model.bool(), std::mem::take(&mut encoder.implied));
        constraints.extend(self.constraints(encoder).into_iter().map(|own| own.only_if(is_chosen)));
        let implied = std::mem::replace(&mut encoder.implied, outer);
        encoder.implied.extend(implied.into_iter().map(|own| own.only_if(is_chosen)));
        is_chosen.into()
    }
}

impl Sum {
    /// Adds a multiple of an expression to the left side.
    fn add(&mut self, factor: i64, expression: &Expression) {
        let is_constant = |own: &&Expression| own.names().is_empty();
        match expression {
            _ if is_constant(&expression) => self.constant -= factor * expression.at(&[]),
            Expression::Apply(Operator::Add, terms) => terms.iter().for_each(|term| self.add(factor, term)),
            Expression::Apply(Operator::Negate, terms) => self.add(-factor, &terms[0]),
            Expression::Apply(Operator::Multiply, factors)
                if factors.iter().filter(is_constant).count() + 1 == factors.len() =>
            {
                let (constants, others): (Vec<_>, Vec<_>) = factors.iter().partition(is_constant);
                self.add(factor * constants.iter().map(|own| own.at(&[])).product::<i64>(), others[0]);
            }
            _ => self.terms.push((factor, expression.clone())),
        }
    }
}

/// Each way to fill an expression's cells, and its value then.
pub(super) fn rows(expression: &Expression, geometry: &Geometry) -> Vec<(Vec<i64>, i64)> {
    let cells = expression.names();
    let longer = |rows: Vec<Vec<i64>>, _| {
        rows.iter().flat_map(|row| geometry.digits().map(|digit| [&row[..], &[digit]].concat())).collect()
    };
    let valued = |row: Vec<i64>| {
        let value = expression.value(&|cell| row[cells.partition_point(|&other| other < cell)], &|_| false);
        (row, value)
    };
    cells.iter().fold(vec![Vec::new()], longer).into_iter().map(valued).collect()
}

/// A variable that equals a term. Its table holds for any digits, so it needs no guard.
fn variable_for(term: &Expression, encoder: &mut Encoder<'_>) -> Var {
    if let &Expression::Name(cell) = term {
        return encoder.cells[cell];
    }
    let (cells, rows) = (encoder.vars(&term.names()), rows(term, encoder.geometry));
    let value = encoder.model.var(Vec::from_iter(rows.iter().map(|&(_, value)| value)));
    let rows = Table::new(cells.len() + 1, rows.into_iter().map(|(row, value)| [row, vec![value]].concat()));
    encoder.define(table([cells, vec![value]].concat(), &rows));
    value
}
