//! The canonical form of a linear comparison: one term for each variable, and one constant.

use super::item::Item;
use super::row::{Row, Terms};
use super::variables::Variables;
use super::{Outcome, bounds, coefficients, logical_rows, substitution};
use crate::constraints::Kind;
use crate::variable::{Relation, Var};

/// An item whose numbers are too large for this is left as it is.
pub(super) fn simplify(variables: &mut Variables, item: &mut Item) -> Outcome {
    if is_canonical(item) {
        return simplify_row(variables, item).unwrap_or(Outcome::Kept);
    }
    let Some((terms, relation, constant)) = canonical(item) else { return Outcome::Kept };
    if terms.len() <= 1 {
        item.is_negated = false;
        return item
            .rewrite_as_literal(terms.first().map_or(0.into(), Var::from).compare(relation, constant));
    } else if !terms.iter().all(|&term| variables.is_modest(term)) {
        return Outcome::Kept;
    }
    item.is_negated = false;
    if let (&[a, b], Relation::Is, true) = (&terms[..], relation, item.is_required())
        && b.checked_view(-1, constant).is_some_and(|rest| substitution::equate(variables, a, rest))
    {
        return Outcome::Absorbed;
    }
    item.rewrite(Kind::Linear { added: terms.len(), relation, constant }, &terms);
    simplify_row(variables, item).unwrap_or(Outcome::Kept)
}

/// Hands a canonical item to the rules for rows, until one rewrites it.
fn simplify_row(variables: &mut Variables, item: &mut Item) -> Option<Outcome> {
    let mut row = Row::of(variables, item)?;
    if item.is_required() && bounds::tighten(variables, &row) {
        row = Row::of(variables, item)?;
    }
    bounds::decide(&mut row, item)
        .or_else(|| coefficients::divide(&row, item))
        .or_else(|| logical_rows::recognise(variables, &row, item))
        .or_else(|| coefficients::tighten(variables, &row, item))
}

/// Whether there is nothing to gather, and too many terms are left to be absorbed.
fn is_canonical(item: &Item) -> bool {
    matches!(item.kind, Kind::Linear { added, .. } if added == item.vars.len() && added > 2)
        && !item.is_negated
        && item.vars.iter().all(|term| term.offset == 0 && term.index != 0)
        && item.vars.is_sorted_by(|a, b| a.index < b.index)
}

/// The terms, by variable and without offsets, and how their sum compares. The item's negation is taken in.
fn canonical(item: &Item) -> Option<(Terms, Relation, i64)> {
    let Kind::Linear { added, relation, constant } = item.kind else { return None };
    let (relation, step) = if item.is_negated { relation.opposite() } else { (relation, 0) };
    let (mut terms, mut constant) =
        (Terms::with_capacity(item.vars.len()), i128::from(constant) + i128::from(step));
    for (at, &var) in item.vars.iter().enumerate() {
        let sign = if at < added { 1 } else { -1 };
        constant -= i128::from(sign) * i128::from(var.offset);
        if var.index != 0 {
            terms.push(Var { scale: var.scale.checked_mul(sign)?, offset: 0, ..var });
        }
    }
    if !terms.is_sorted_by(|a, b| a.index < b.index) {
        terms = merged(terms)?;
    }
    let constant =
        i64::try_from(constant).ok().filter(|&constant| constant != i64::MIN && constant != i64::MAX)?;
    Some((terms, relation, constant))
}

fn merged(mut terms: Terms) -> Option<Terms> {
    let mut has_overflowed = false;
    terms.sort_unstable_by_key(|term| term.index);
    terms.dedup_by(|next, kept| {
        if next.index == kept.index {
            let (scale, overflows) = kept.scale.overflowing_add(next.scale);
            (kept.scale, has_overflowed) = (scale, has_overflowed | overflows);
        }
        next.index == kept.index
    });
    terms.retain(|term| term.scale != 0);
    (!has_overflowed).then_some(terms)
}
