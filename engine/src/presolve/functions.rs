//! Linearisation: a function whose arguments are known well enough is an equation.

use super::Outcome;
use super::item::Item;
use super::variables::Variables;
use crate::variable::Var;

/// A product with a constant factor.
pub(super) fn linearise_product(variables: &Variables, item: &mut Item) -> Outcome {
    let scaled = |factor: Var, other: Var| other.checked_view(factor.constant()?, 0);
    let value = scaled(item.vars[0], item.vars[1]).or_else(|| scaled(item.vars[1], item.vars[0]));
    equate_result(variables, item, value)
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
