//! Smaller coefficients for the same solutions: division by a common factor, and coefficient tightening.

use super::Outcome;
use super::item::{Guard, Item};
use super::row::{Row, ends};
use super::variables::Variables;
use crate::variable::Relation;

pub(super) fn divide(row: &Row, item: &mut Item) -> Option<Outcome> {
    let divisor = row.terms.iter().try_fold(0, |divisor, term| match gcd(term.scale.abs(), divisor) {
        1 => None,
        divisor => Some(divisor),
    })?;
    if row.relation != Relation::AtMost && row.constant % divisor != 0 {
        return Some(item.rewrite_as_literal((row.relation == Relation::IsNot).into()));
    }
    let mut row = row.clone();
    row.terms.iter_mut().for_each(|term| term.scale /= divisor);
    row.constant = row.constant.div_euclid(divisor);
    Some(row.store(item))
}

/// Where one step down from a term's greatest value satisfies an open inequality, a step of just the excess does too.
pub(super) fn tighten(variables: &Variables, row: &Row, item: &mut Item) -> Option<Outcome> {
    // A reified row would no longer be recognised as the opposite of another.
    let (excess, is_reified) = (row.excess(), matches!(item.guard, Guard::Iff(_)));
    if row.relation != Relation::AtMost
        || is_reified
        || row.terms.iter().all(|term| term.scale.abs() <= excess)
    {
        return None;
    }
    let mut row = row.clone();
    for term in row.terms.iter_mut().filter(|term| term.scale.abs() > excess) {
        let before = ends(variables, *term).1;
        term.scale = excess * term.scale.signum();
        row.constant -= before - ends(variables, *term).1;
    }
    Some(row.store(item))
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
