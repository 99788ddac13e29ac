//! Minimum and maximum: arguments that cannot matter go, and one with a result of one or two values is a clause.

use smallvec::SmallVec;

use super::Outcome;
use super::item::{Guard, Item};
use super::row::{Terms, ends};
use super::variables::Variables;
use crate::constraints::Kind;
use crate::variable::{Literal, Var};

pub(super) fn simplify(variables: &mut Variables, item: &mut Item) -> Outcome {
    if !item.is_required() || item.vars.len() < 2 || !item.vars.iter().all(|&var| variables.is_small(var)) {
        return Outcome::Kept;
    }
    // A minimum is the maximum of the opposites.
    let sign = if matches!(item.kind, Kind::Maximum) { 1 } else { -1 };
    let mut arguments: Terms = item.vars.iter().map(|&var| var * sign).collect();
    let result = arguments.pop().expect("there is a result");
    let (floor, at) =
        arguments.iter().map(|&var| ends(variables, var).0).zip(0..).max().expect("there is one");
    let mut positions = 0..;
    arguments.retain(|var| positions.next() == Some(at) || ends(variables, *var).1 > floor);
    if let [only] = arguments[..] {
        return item.rewrite_as_equation(only, result);
    }
    let ceiling = arguments.iter().map(|&var| ends(variables, var).1).fold(floor, i64::max);
    variables.restrict(result, &(floor..=ceiling).into());
    let (min, max) = ends(variables, result);
    if min == max || (min, max) == (floor, floor + 1) {
        return rewrite_as_clause(variables, item, &arguments, result);
    }
    item.vars.clear();
    item.vars.extend(arguments.iter().chain([&result]).map(|&var| var * sign));
    Outcome::Kept
}

/// The result has its greatest value exactly when an argument has.
fn rewrite_as_clause(variables: &mut Variables, item: &mut Item, arguments: &[Var], result: Var) -> Outcome {
    let max = ends(variables, result).1;
    arguments.iter().for_each(|&var| variables.assert(var.is_at_most(max)));
    let reaches = |var: Var| variables.canonical(var.is_at_least(max));
    let literals: SmallVec<[Literal; 8]> = arguments.iter().map(|&var| reaches(var)).collect();
    item.guard = Guard::Iff(reaches(result));
    item.rewrite_as_clause(&literals)
}
