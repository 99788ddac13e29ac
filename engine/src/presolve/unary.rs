//! Node consistency: a constraint on one variable goes into its domain, or settles its condition.

use super::item::{Guard, Item};
use super::variables::Variables;
use super::{Outcome, substitution};
use crate::constraints::Kind;
use crate::variable::Domain;

/// An item that is kept says that a plain variable lies in a part of its domain.
pub(super) fn absorb(variables: &mut Variables, item: &mut Item) -> Outcome {
    let (Kind::Member(values), view) = (&item.kind, item.vars[0]) else { return Outcome::Kept };
    let (var, domain, values) = (view.base(), variables.domain(view), values.preimage(view));
    let allowed = if item.is_negated { values.complement() } else { values }.intersection(domain);
    match (item.guard, allowed.bounds()) {
        (Guard::Always, _) => variables.restrict(var, &allowed),
        (Guard::If(condition) | Guard::Iff(condition), None) => variables.assert(!condition),
        (Guard::If(_), _) if allowed == *domain => {}
        (Guard::Iff(condition), _) if allowed == *domain => variables.assert(condition),
        (Guard::If(condition) | Guard::Iff(condition), _) if condition.var().index == var.index => {
            let met = Domain::accepted_by(condition).preimage(condition.var());
            variables.restrict(var, &met.intersection(&allowed.complement()).complement());
            if matches!(item.guard, Guard::Iff(_)) {
                variables.restrict(var, &allowed.intersection(&met.complement()).complement());
            }
        }
        (Guard::Iff(condition), Some((min, max)))
            if min == max && substitution::equate_literals(variables, var.is(min), condition) => {}
        _ => {
            (item.kind, item.vars[0], item.is_negated) = (Kind::Member(allowed), var, false);
            return Outcome::Kept;
        }
    }
    Outcome::Absorbed
}
