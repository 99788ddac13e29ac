//! Linearisation: a function whose arguments are known well enough is an equation.

use super::Outcome;
use super::item::{Guard, Item};
use super::row::ends;
use super::variables::Variables;
use crate::constraints::Kind;
use crate::variable::Var;

/// A product with a constant factor, or with a Boolean one.
pub(super) fn linearise_product(variables: &mut Variables, item: &mut Item) -> Outcome {
    let scaled = |factor: Var, other: Var| other.checked_view(factor.constant()?, 0);
    let value = scaled(item.vars[0], item.vars[1]).or_else(|| scaled(item.vars[1], item.vars[0]));
    match value {
        None => multiply_by_boolean(variables, item).unwrap_or(Outcome::Kept),
        Some(_) => equate_result(variables, item, value),
    }
}

/// A product of two Booleans is a conjunction, and a product with one is a choice between two views.
fn multiply_by_boolean(variables: &mut Variables, item: &mut Item) -> Option<Outcome> {
    let [a, b, result] = item.vars[..] else { return None };
    (item.is_required() && item.vars.iter().all(|&var| variables.is_small(var))).then_some(())?;
    // The other value of a Boolean that can be 0.
    let weight = |var: Var| match ends(variables, var) {
        (0, other) | (other, 0) if variables.is_boolean(var) => Some(other),
        _ => None,
    };
    if let Some((first, second)) = weight(a).zip(weight(b)) {
        let both = first.checked_mul(second).filter(|&both| variables.is_small(both.into()))?;
        variables.restrict(result, &[0, both].into());
        item.guard = Guard::Iff(variables.canonical(result.is(0)));
        return Some(item.rewrite_as_clause(&[a, b].map(|factor| variables.canonical(factor.is(0)))));
    }
    let (switch, other) = [(a, b), (b, a)].into_iter().find(|&(switch, _)| weight(switch) == Some(1))?;
    Some(item.rewrite(Kind::Element, &[switch, 0.into(), other, result]))
}

/// An element with a constant index. Any other index is at least kept among the items.
pub(super) fn linearise_element(variables: &mut Variables, item: &mut Item) -> Outcome {
    let (index, items) = (item.vars[0], &item.vars[1..item.vars.len() - 1]);
    if item.is_required() {
        variables.restrict(index, &(0..items.len() as i64).into());
    }
    let value = index.constant().and_then(|at| items.get(usize::try_from(at).ok()?)).copied();
    equate_result(variables, item, value)
}

/// The absolute value of what is never negative.
pub(super) fn linearise_absolute(variables: &Variables, item: &mut Item) -> Outcome {
    let value = Some(item.vars[0]).filter(|&var| variables.range(var).0 >= 0);
    equate_result(variables, item, value)
}

fn equate_result(variables: &Variables, item: &mut Item, value: Option<Var>) -> Outcome {
    let result = item.vars[item.vars.len() - 1];
    match value {
        Some(value) if variables.is_modest(value) && variables.is_modest(result) => {
            item.rewrite_as_equation(value, result)
        }
        _ => Outcome::Kept,
    }
}
