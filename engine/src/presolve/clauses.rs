//! Unit propagation: clauses and parities lose the literals that are settled.

use smallvec::SmallVec;

use super::Outcome;
use super::item::{Guard, Item};
use super::variables::Variables;
use crate::constraints::Kind;
use crate::variable::{Domain, Literal};

pub(super) fn simplify_clause(variables: &mut Variables, item: &mut Item) -> Outcome {
    match (drop_settled(variables, item), item.vars.len()) {
        (1.., _) => item.rewrite_as_literal(true.into()),
        (0, 0 | 1) => rewrite_as_unit(item),
        _ if item.guard == Guard::Always && item.is_negated => {
            item.literals().for_each(|literal| variables.assert(!literal));
            Outcome::Absorbed
        }
        _ if item.vars.iter().all(|var| var.index == item.vars[0].index) => {
            let sets: Vec<_> =
                item.literals().map(|own| Domain::accepted_by(own).preimage(own.var())).collect();
            item.rewrite(Kind::Member(sets.iter().flat_map(Domain::ranges).collect()), &[item.vars[0].base()])
        }
        _ => Outcome::Kept,
    }
}

pub(super) fn simplify_parity(variables: &mut Variables, item: &mut Item) -> Outcome {
    item.is_negated ^= drop_settled(variables, item) % 2 == 1;
    match item.vars.len() {
        0 | 1 => rewrite_as_unit(item),
        2 if item.guard == Guard::Always => {
            // The literal of the smaller domain becomes the condition, which is the one that may be replaced.
            let mut pair: SmallVec<[Literal; 2]> = item.literals().collect();
            pair.sort_by_key(|literal| variables.domain(literal.var()).size());
            (item.guard, item.is_negated) = (Guard::Iff(pair[0]), !item.is_negated);
            item.rewrite_as_literal(pair[1])
        }
        _ => Outcome::Kept,
    }
}

/// Returns how many of them were true.
fn drop_settled(variables: &Variables, item: &mut Item) -> usize {
    if item.literals().all(|literal| variables.truth(literal).is_none()) {
        return 0;
    }
    let trues = item.literals().filter(|&literal| variables.truth(literal) == Some(true)).count();
    let open: SmallVec<[Literal; 8]> =
        item.literals().filter(|&literal| variables.truth(literal).is_none()).collect();
    item.set_literals(&open);
    trues
}

fn rewrite_as_unit(item: &mut Item) -> Outcome {
    let literal = item.literals().next().unwrap_or(false.into());
    item.rewrite_as_literal(literal)
}
