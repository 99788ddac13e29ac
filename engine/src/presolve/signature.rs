//! What an item says, in a form that is the same however its arguments were ordered or its comparison was turned.

use std::mem::{Discriminant, discriminant};

use super::item::{Guard, Item};
use super::row::Row;
use super::variables::Variables;
use crate::constraints::Kind;
use crate::variable::{Literal, Relation, Var};

/// A function of some arguments, or a statement about them.
#[derive(Default, PartialEq, Eq, Hash)]
pub(super) struct Signature {
    kind: Option<Discriminant<Kind>>,
    is_function: bool,
    numbers: Vec<i64>,
    /// Views and literals: the variable with the relation, the scale, the offset, and the value.
    arguments: Vec<[i64; 4]>,
}

/// What an item says of its signature.
#[derive(Clone, Copy)]
pub(super) enum Value {
    /// The function equals this.
    Result(Var),
    /// The statement holds exactly when this does.
    Truth(Literal),
    /// If this holds, so does the statement or, with `true`, its opposite.
    Implied(Literal, bool),
}

fn of_view(var: Var) -> [i64; 4] {
    [var.index.into(), var.scale, var.offset, 0]
}

fn of_literal(variables: &Variables, literal: Literal) -> [i64; 4] {
    let literal = variables.canonical(literal);
    let [index, scale, offset, _] = of_view(literal.var());
    [index * 4 + literal.relation() as i64, scale, offset, literal.value()]
}

impl Signature {
    /// Becomes that of an item, if it is of a kind that can be compared.
    pub fn read(&mut self, variables: &Variables, item: &Item) -> Option<Value> {
        if item.is_opaque {
            return None;
        }
        self.kind = Some(discriminant(&item.kind));
        self.numbers.clear();
        self.arguments.clear();
        self.is_function = item.is_required()
            && (item.is_function() || matches!(item.kind, Kind::Linear { relation: Relation::Is, .. }));
        if self.is_function {
            return self.read_function(variables, item).map(Value::Result);
        }
        let is_negated = self.read_statement(variables, item)? != item.is_negated;
        Some(match item.guard {
            Guard::Always => Value::Truth((!is_negated).into()),
            Guard::Iff(truth) => Value::Truth(if is_negated { !truth } else { truth }),
            Guard::If(condition) => Value::Implied(condition, is_negated),
        })
    }

    /// An equation defines its last variable, which is the one most likely to have been made for it.
    fn read_function(&mut self, variables: &Variables, item: &Item) -> Option<Var> {
        if matches!(item.kind, Kind::Linear { .. }) {
            let mut row = Row::of(variables, item)?;
            if row.terms[0].scale < 0 {
                row.turn();
            }
            let last = row.terms.pop()?;
            self.arguments.extend(row.terms.into_iter().map(of_view));
            return Some(row.constant - last);
        }
        let (&result, arguments) = item.vars.split_last()?;
        self.arguments.extend(arguments.iter().copied().map(of_view));
        match item.kind {
            Kind::Minimum | Kind::Maximum | Kind::Product | Kind::NValue => self.arguments.sort_unstable(),
            Kind::Count => self.arguments[1..].sort_unstable(),
            _ => {}
        }
        variables.is_modest(result).then_some(result)
    }

    /// Returns whether the signature is the opposite of the item's kind.
    fn read_statement(&mut self, variables: &Variables, item: &Item) -> Option<bool> {
        let (views, mut is_opposite) = (item.vars.iter().copied().map(of_view), false);
        match item.kind {
            Kind::Linear { .. } => return Row::of(variables, item).map(|row| self.read_row(row)),
            Kind::Member(ref values) if item.vars[0].is_plain() => {
                let (domain, min) = (variables.domain(item.vars[0]), variables.bounds(item.vars[0]).0);
                is_opposite = values.contains(min);
                let others = is_opposite.then(|| values.complement().intersection(domain));
                self.numbers
                    .extend(others.as_ref().unwrap_or(values).runs().iter().flat_map(|run| [run.0, run.1]));
                self.arguments.extend(views);
            }
            Kind::AnyOf(_) => self.arguments.extend(item.literals().map(|own| of_literal(variables, own))),
            Kind::Odd(_) => self.arguments.extend(item.literals().map(|literal| {
                let [own, opposite] = [literal, !literal].map(|literal| of_literal(variables, literal));
                is_opposite ^= opposite < own;
                own.min(opposite)
            })),
            Kind::AllDifferent(consistency) => {
                self.numbers.push(consistency as i64);
                self.arguments.extend(views);
            }
            Kind::Lex { split, is_strict } => {
                self.numbers.extend([split as i64, is_strict.into()]);
                self.arguments.extend(views);
                return Some(false);
            }
            _ => return None,
        }
        self.arguments.sort_unstable();
        Some(is_opposite)
    }

    /// Of a row and its opposite, takes the equation, or the inequality whose first coefficient is positive.
    fn read_row(&mut self, mut row: Row) -> bool {
        let is_opposite = match row.relation {
            Relation::AtMost => row.terms[0].scale < 0,
            relation => relation == Relation::IsNot,
        };
        if is_opposite {
            row.negate();
        }
        if row.terms[0].scale < 0 {
            row.turn();
        }
        self.numbers.extend([row.relation as i64, row.constant]);
        self.arguments.extend(row.terms.into_iter().map(of_view));
        is_opposite
    }
}
