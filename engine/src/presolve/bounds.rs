//! Bounds of linear rows: a row narrows its variables, and their bounds may decide it.

use super::Outcome;
use super::item::Item;
use super::row::{Row, ends};
use super::variables::Variables;
use crate::variable::Relation;

/// Narrows the terms of a row that must hold. Returns whether any changed.
pub(super) fn tighten(variables: &mut Variables, row: &Row) -> bool {
    let (above, below) = match row.relation {
        Relation::AtMost => (row.constant - row.least, row.most - row.least),
        Relation::Is => (row.constant - row.least, row.excess()),
        _ => return false,
    };
    let before = variables.clock;
    for &term in &row.terms {
        let (min, max) = ends(variables, term);
        if max - min > above.min(below) {
            variables.restrict(term, &(max - below..=min + above).into());
        }
    }
    variables.clock != before
}

/// Rewrites a row that is entailed or impossible as that, and an equation with an end of its sum as an inequality.
pub(super) fn decide(row: &mut Row, item: &mut Item) -> Option<Outcome> {
    let Row { relation, constant, least, most, .. } = *row;
    if relation == Relation::AtMost {
        return (!(least..most).contains(&constant))
            .then(|| item.rewrite_as_literal((constant >= most).into()));
    } else if !(least..=most).contains(&constant) {
        return Some(item.rewrite_as_literal((relation == Relation::IsNot).into()));
    } else if constant != least && constant != most || item.is_disequality() {
        return None;
    }
    if constant == most {
        row.turn();
    }
    row.relation = Relation::AtMost;
    if relation == Relation::IsNot {
        row.negate();
    }
    Some(row.clone().store(item))
}
