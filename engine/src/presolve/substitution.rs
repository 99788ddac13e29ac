//! Affine substitution: of two variables that an equation or an equivalence ties, one becomes a view of the other.

use super::variables::Variables;
use crate::constraints::Kind;
use crate::variable::{Literal, Var};

/// Keeps the variables that must stay as they were declared: those of a user's propagator, which may read them as
/// masks, one that numbers a table's rows, and one with a coefficient that a sum has no room to spare for.
pub(super) fn freeze(variables: &mut Variables, kind: &Kind, vars: &[Var]) {
    let frozen = match kind {
        Kind::Not(kind) => return freeze(variables, kind, vars),
        Kind::OnlyIf(kind, ..) | Kind::Iff(kind, ..) => {
            return freeze(variables, kind, &vars[..vars.len() - 1]);
        }
        Kind::Custom(_) => vars,
        Kind::TableRow(_) => &vars[vars.len() - 1..],
        _ => &[],
    };
    for &var in frozen.iter().chain(vars.iter().filter(|var| var.scale.unsigned_abs() > 1 << 56)) {
        if variables.owns(var) {
            variables.is_frozen[var.index as usize] = true;
        }
    }
}

/// Takes in that views of two different open variables are equal. Returns whether one could be replaced.
pub(super) fn equate(variables: &mut Variables, a: Var, b: Var) -> bool {
    // The earlier variable is kept where there is a choice, since helpers tend to come later.
    let (earlier, later) = if a.index < b.index { (a, b) } else { (b, a) };
    let replacement = [(later, earlier), (earlier, later)].into_iter().find_map(|(gone, kept)| {
        let is_free = !variables.is_frozen[gone.index as usize] && variables.is_modest(gone.base());
        (is_free && matches!(gone.scale, 1 | -1)).then_some(())?;
        Some((gone, kept.checked_view(1, gone.offset.checked_neg()?)?.checked_view(gone.scale, 0)?))
    });
    replacement.map(|(gone, meaning)| variables.replace(gone, meaning)).is_some()
}

/// Takes in that two literals are equivalent, if they are about different Booleans. Returns whether it did.
pub(super) fn equate_literals(variables: &mut Variables, a: Literal, b: Literal) -> bool {
    match (indicator(variables, a), indicator(variables, b)) {
        (Some(a), Some(b)) if a.index != b.index => equate(variables, a, b),
        _ => false,
    }
}

/// A view that is 1 where the literal is true and else 0, if its variable has just two neighbouring values.
pub(super) fn indicator(variables: &Variables, literal: Literal) -> Option<Var> {
    let (var, (min, max)) = (literal.var().base(), variables.bounds(literal.var()));
    (max.abs_diff(min) == 1).then_some(())?;
    match [min, max].map(|value| literal.holds_at(value)) {
        [false, true] => var.checked_view(1, min.checked_neg()?),
        [true, false] => var.checked_view(-1, max),
        _ => None,
    }
}
