//! Literal views: a Boolean that only says how another variable compares with a constant is that literal. It needs
//! a variable of its own only where something uses it as a number.

use super::item::{Guard, Item};
use super::variables::Variables;
use crate::constraints::Kind;
use crate::model::Notes;
use crate::variable::{Domain, Literal, Var};

pub(super) struct LiteralViews {
    /// For each variable, the position of its definition.
    positions: Vec<Option<u32>>,
    definitions: Vec<Definition>,
}

pub(super) struct Definition {
    /// It is true when the Boolean has the greater of its two values.
    pub literal: Literal,
    pub notes: Notes,
}

/// Takes out the items that define a Boolean as a literal.
pub(super) fn extract(variables: &Variables, items: &mut Vec<Item>) -> LiteralViews {
    let mut views = LiteralViews { positions: vec![None; variables.all().len()], definitions: Vec::new() };
    items.retain_mut(|item| match definition(variables, item) {
        Some((boolean, literal)) if views.get(boolean).is_none() => {
            views.positions[boolean.index as usize] = Some(views.definitions.len() as u32);
            views.definitions.push(Definition { literal, notes: std::mem::take(&mut item.notes) });
            false
        }
        _ => true,
    });
    views
}

impl LiteralViews {
    /// That of the variable under a view.
    pub fn get(&self, var: Var) -> Option<&Definition> {
        self.positions[var.index as usize].map(|at| &self.definitions[at as usize])
    }

    /// The same truth, without a Boolean that is a literal.
    pub fn substitute(&self, variables: &Variables, literal: Literal) -> Literal {
        let Some(definition) = self.get(literal.var()) else { return literal };
        let (min, max) = variables.bounds(literal.var());
        match [min, max].map(|value| literal.holds_at(value)) {
            [false, true] => definition.literal,
            [true, false] => !definition.literal,
            [truth, _] => truth.into(),
        }
    }
}

/// The Boolean that an item defines as a literal, and the literal that goes with its greater value.
pub(super) fn definition(variables: &Variables, item: &Item) -> Option<(Var, Literal)> {
    let (Kind::Member(values), Guard::Iff(truth), false) =
        (&item.kind, item.guard, item.is_negated || item.is_opaque)
    else {
        return None;
    };
    // A subject of more than two values cannot be a literal itself, so no definition waits on another.
    let (subject, boolean) = (item.vars[0], truth.var());
    if !subject.is_plain() || variables.domain(subject).size() <= 2 || variables.domain(boolean).size() != 2 {
        return None;
    }
    let (literal, (min, max)) =
        (comparison(subject, values, variables.domain(subject))?, variables.bounds(boolean));
    (truth.holds_at(min) != truth.holds_at(max))
        .then(|| (boolean, if truth.holds_at(max) { literal } else { !literal }))
}

/// One comparison that tells `values` from the rest of the variable's domain, if there is one.
fn comparison(var: Var, values: &Domain, domain: &Domain) -> Option<Literal> {
    let inside = values.intersection(domain).bounds()?;
    if inside.0 == inside.1 {
        return Some(var.is(inside.0));
    }
    let outside = values.complement().intersection(domain).bounds()?;
    match () {
        () if outside.0 == outside.1 => Some(var.is_not(outside.0)),
        () if inside.1 < outside.0 => Some(var.is_at_most(inside.1)),
        () if inside.0 > outside.1 => Some(var.is_at_least(inside.0)),
        () => None,
    }
}
