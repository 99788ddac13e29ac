//! Rows that are logic in disguise: clauses, conjunctions, equivalences and big-M conditions.

use smallvec::SmallVec;

use super::Outcome;
use super::item::{Guard, Item};
use super::row::{Row, ends};
use super::variables::Variables;
use crate::variable::{Literal, Relation, Var};

/// The row is neither entailed nor impossible.
pub(super) fn recognise(variables: &Variables, row: &Row, item: &mut Item) -> Option<Outcome> {
    if row.relation != Relation::AtMost {
        return as_equivalence(variables, row, item);
    } else if let Some(literals) = as_clause(variables, row) {
        return Some(item.rewrite_as_clause(&literals));
    } else if item.guard == Guard::Always {
        return as_guarded(variables, row, item);
    }
    let mut opposite = row.clone();
    opposite.negate();
    let literals = as_clause(variables, &opposite)?;
    item.is_negated = true;
    Some(item.rewrite_as_clause(&literals))
}

/// Whether the inequality holds as soon as this term is below its greatest value.
fn suffices(variables: &Variables, row: &Row, term: Var) -> bool {
    let (min, max) = ends(variables, term);
    row.excess() <= if variables.is_boolean(term) { max - min } else { term.scale.abs() }
}

/// The term is so far below its greatest value that the inequality holds.
fn relief(variables: &Variables, row: &Row, term: Var) -> Literal {
    variables.canonical(term.is_at_most(ends(variables, term).1 - row.excess()))
}

/// An inequality is a clause unless two terms can satisfy it together where neither does alone.
fn as_clause(variables: &Variables, row: &Row) -> Option<SmallVec<[Literal; 8]>> {
    let mut gradual = row.terms.iter().filter(|&&term| !suffices(variables, row, term));
    gradual.nth(1).is_none().then(|| row.terms.iter().map(|&term| relief(variables, row, term)).collect())
}

/// The only Boolean of an inequality is its guard, if one of its values satisfies it.
fn as_guarded(variables: &Variables, row: &Row, item: &mut Item) -> Option<Outcome> {
    let mut booleans = row.terms.iter().enumerate().filter(|&(_, &term)| variables.is_boolean(term));
    let (at, &term) = booleans.next()?;
    if booleans.next().is_some() || !suffices(variables, row, term) {
        return None;
    }
    item.guard = Guard::If(variables.canonical(!relief(variables, row, term)));
    let mut rest = row.clone();
    rest.terms.remove(at);
    rest.constant -= ends(variables, term).1;
    Some(rest.store(item))
}

/// Two Booleans of equal weight, whose sum is the constant when exactly one is at its greatest.
fn as_equivalence(variables: &Variables, row: &Row, item: &mut Item) -> Option<Outcome> {
    let [a, b] = row.terms[..] else { return None };
    let ((a_min, a_max), (b_min, b_max)) = (ends(variables, a), ends(variables, b));
    let is_halfway = a_min + b_max == row.constant && a_max + b_min == row.constant;
    (is_halfway && variables.is_boolean(a) && variables.is_boolean(b)).then(|| {
        item.is_negated = row.relation == Relation::IsNot;
        item.rewrite_as_parity(&[a.is(a_max), b.is(b_max)].map(|literal| variables.canonical(literal)))
    })
}
