//! Conditions that are already true or false.

use super::Outcome;
use super::item::{Guard, Item};
use super::variables::Variables;

pub(super) fn decide(variables: &Variables, item: &mut Item) -> Outcome {
    while let Guard::If(condition) | Guard::Iff(condition) = item.guard
        && let Some(truth) = variables.truth(condition)
    {
        if !truth && matches!(item.guard, Guard::If(_)) {
            return if item.may_be_malformed() { Outcome::Kept } else { Outcome::Absorbed };
        }
        (item.guard, item.is_negated) = (Guard::Always, item.is_negated == truth);
        item.unwrap();
    }
    Outcome::Rewritten
}
