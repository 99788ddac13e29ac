//! `require:` any test of cells, and of other marks in square brackets.

use std::sync::Arc;

use quandary_engine::{Constraint, Var};

use super::condition::{Comparison, Condition, Sum, rows};
use super::expression::Expression;
use super::machine::Moves;
use super::notation::Scope;
use super::{Meaning, Own, follows, lexer, parser};
use crate::geometry::Geometry;
use crate::rules::common::{Draft, Encoder, Filled, Iss, Mark, MarkKind, checks, iss};
use crate::text::{Fault, cell_named};

pub(crate) static KIND: MarkKind = MarkKind {
    about: |mark, _| format!("This holds: {}.", mark.own.as_ref().map_or("", |own| &own.text)),
    survives_mirroring: |_| false,
    iss: Iss::only_written(|mark, geometry| write_iss(parts(mark).1, geometry)),
    ..MarkKind::new("require", constraints, verify, |_, _, _| {})
};

pub(super) fn read<'a>(text: &'a str, scope: &mut Scope<'_>) -> Result<Draft, Fault<'a>> {
    let expression = parser::parse(text, &mut |name| match name
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'))
    {
        Some(line) => scope.inner_mark(line).map(|mark| Expression::Mark(mark.into())),
        None => cell_named(name, scope.geometry).map(Expression::Name),
    })?;
    let condition = Condition::of(&expression, scope.geometry).map_err(|message| (text.trim(), message))?;
    scope.limit.take_work(condition.weight(scope.geometry)).map_err(|message| (text.trim(), message))?;
    let marks = expression.marks();
    let mut cells =
        Vec::from_iter(marks.iter().flat_map(|mark| &mark.cells).copied().chain(expression.names()));
    cells.sort_unstable();
    cells.dedup();
    let machines = marks.iter().flat_map(|mark| &mark.own).flat_map(|own| &own.machines).cloned().collect();
    let own =
        Own { text: lexer::tidied(text), machines, meaning: Meaning::Requirement(expression, condition) };
    Ok(Draft { own: Some(Arc::new(own)), ..Draft::new(None, cells) })
}

fn parts(mark: &Mark) -> (&Expression, &Condition) {
    match mark.own.as_ref().map(|own| &own.meaning) {
        Some(Meaning::Requirement(expression, condition)) => (expression, condition),
        _ => unreachable!("only `read` makes this kind"),
    }
}

fn constraints(mark: &Mark, _: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    parts(mark).1.constraints(encoder)
}

fn verify(mark: &Mark, _: &[i64], grid: &Filled<'_>) -> Result<(), String> {
    let value = parts(mark).0.value(&|cell| grid.digits[cell], &|inner| grid.verify(inner).is_ok());
    checks::require(value != 0, "it does not hold")
}

fn write_iss(condition: &Condition, geometry: &Geometry) -> iss::Items {
    let within = |name: &str, items: Vec<String>| {
        [vec![name.to_owned()], items, vec!["End".to_owned()]].concat().join(".")
    };
    let item = match condition {
        Condition::All(parts) => {
            return Some(
                parts.iter().map(|part| write_iss(part, geometry)).collect::<Option<Vec<_>>>()?.concat(),
            );
        }
        Condition::Any(parts) => {
            let branch = |mut items: Vec<String>| {
                if items.len() == 1 { items.remove(0) } else { within("And", items) }
            };
            within(
                "Or",
                parts.iter().map(|part| write_iss(part, geometry).map(branch)).collect::<Option<_>>()?,
            )
        }
        Condition::Mark(mark) => return (mark.kind.iss.write)(mark, geometry),
        Condition::Test(test) => {
            let (cells, rows) = (test.names(), rows(test, geometry));
            let allowed = Vec::from_iter(rows.iter().filter(|(_, value)| *value != 0).map(|(row, _)| row));
            match cells[..] {
                _ if allowed.is_empty() => within("Or", Vec::new()),
                [] => return Some(Vec::new()),
                [cell] => format!(
                    "~{}_{}",
                    iss::cell_name(cell, geometry),
                    iss::joined(allowed.iter().map(|row| row[0]), "_")
                ),
                _ => iss::item(
                    format!("Pair~{}~_", iss::packed(rows.iter().map(|(_, value)| *value != 0))),
                    &cells,
                    geometry,
                ),
            }
        }
        Condition::Sum(sum) => write_sum(sum, geometry)?,
    };
    Some(vec![item])
}

/// A plain equation is a sum with coefficients. Any other is a machine that adds the terms up as it reads their cells.
fn write_sum(sum: &Sum, geometry: &Geometry) -> Option<String> {
    let cells = Vec::from_iter(sum.terms.iter().flat_map(|(_, term)| term.names()));
    let is_plain =
        |(factor, term): &(i64, Expression)| matches!(term, Expression::Name(_)) && factor.abs() <= 100;
    if sum.comparison == Comparison::Equal && sum.terms.iter().all(is_plain) {
        let factors = iss::joined(sum.terms.iter().map(|term| term.0), "_");
        return Some(iss::item(format!("Sum~{}_=_{factors}", sum.constant), &cells, geometry));
    }
    // A state is the number of the term, the total before it, and those of its digits that have been read.
    let step = |state: &[i64], digit: Option<i64>| {
        let ((factor, term), mut next) = (sum.terms.get(state[0] as usize)?, [state, &[digit?]].concat());
        let names = term.names();
        if next.len() == names.len() + 2 {
            let value =
                term.value(&|cell| next[2 + names.partition_point(|&other| other < cell)], &|_| false);
            next = vec![state[0] + 1, state[1] + factor * value];
        }
        Some(next)
    };
    let accepts = |state: &[i64]| match sum.comparison {
        _ if state[0] as usize != sum.terms.len() => false,
        Comparison::Equal => state[1] == sum.constant,
        Comparison::Unequal => state[1] != sum.constant,
        Comparison::Less => state[1] < sum.constant,
        Comparison::AtLeast => state[1] >= sum.constant,
    };
    let moves = Moves::explore(vec![0, 0], (cells.len(), geometry.digits()), &step, &accepts).ok()?;
    Some(iss::item(format!("NFA~{}~_", follows::packed(&moves, geometry)?), &cells, geometry))
}
