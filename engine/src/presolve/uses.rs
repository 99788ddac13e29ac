//! Who uses each variable, and in which direction: what the rules that remove helper variables go by.

use super::item::{Guard, Item};
use super::variables::Variables;
use crate::constraints::Kind;
use crate::variable::{Literal, Relation, Var};

/// The mentions of one variable.
#[derive(Clone, Copy, Default)]
pub(super) struct Use {
    pub mentions: u32,
    /// How many of them could be broken by a lower value, and by a higher one.
    pub locks: [u32; 2],
    /// The positions of their items, combined by exclusive or: that of the item, if there is just one.
    pub items: u32,
    /// Whether the caller or the goal reads it.
    pub is_wanted: bool,
}

pub(super) struct Uses(Vec<Use>);

const BOTH: [bool; 2] = [true; 2];

impl Uses {
    /// `None` if some view cannot be followed to its variable, which would then seem unused.
    pub fn count(variables: &mut Variables, items: &[Item], wanted: &[Var]) -> Option<Uses> {
        let mut uses = Uses(vec![Use::default(); variables.all().len()]);
        uses.0[0].is_wanted = true;
        for &var in wanted {
            uses.0[variables.resolve(var)?.index as usize].is_wanted = true;
        }
        for (at, item) in items.iter().enumerate() {
            (!item.is_opaque).then(|| uses.add(variables, item, at))?;
        }
        Some(uses)
    }

    /// That of the variable under a view.
    pub fn of(&self, var: Var) -> Use {
        self.0[var.index as usize]
    }

    /// Whether it is a helper with so many mentions.
    pub fn is_helper(&self, var: Var, mentions: u32) -> bool {
        !self.of(var).is_wanted && self.of(var).mentions == mentions
    }

    pub fn add(&mut self, variables: &Variables, item: &Item, at: usize) {
        self.change(variables, item, at, 1);
    }

    pub fn remove(&mut self, variables: &Variables, item: &Item, at: usize) {
        self.change(variables, item, at, -1);
    }

    /// Takes in that an item applies under another condition, at a cost that does not depend on its length.
    pub fn replace_condition(&mut self, variables: &Variables, [old, new]: [Literal; 2], at: usize) {
        self.note(old.var(), locks(variables, !old), at, -1);
        self.note(new.var(), locks(variables, !new), at, 1);
    }

    fn note(&mut self, var: Var, locks: [bool; 2], at: usize, step: i32) {
        let own = &mut self.0[var.index as usize];
        (own.mentions, own.items) = (own.mentions.wrapping_add_signed(step), own.items ^ at as u32);
        own.locks = [0, 1].map(|way| own.locks[way].wrapping_add_signed(step * i32::from(locks[way])));
    }

    fn change(&mut self, variables: &Variables, item: &Item, at: usize, step: i32) {
        let mut note = |var, locks| self.note(var, locks, at, step);
        match item.guard {
            Guard::Always => {}
            Guard::If(condition) => note(condition.var(), locks(variables, !condition)),
            Guard::Iff(truth) => {
                return item.vars.iter().chain([&truth.var()]).for_each(|&var| note(var, BOTH));
            }
        }
        match item.kind {
            Kind::AnyOf(_) => item.literals().for_each(|literal| {
                note(literal.var(), locks(variables, if item.is_negated { !literal } else { literal }));
            }),
            Kind::Linear { added, relation: relation @ (Relation::AtMost | Relation::AtLeast), .. } => {
                for (at, &term) in item.vars.iter().enumerate() {
                    let is_capped =
                        (relation == Relation::AtMost) ^ item.is_negated ^ (at >= added) ^ (term.scale < 0);
                    note(term, [!is_capped, is_capped]);
                }
            }
            _ => item.vars.iter().for_each(|&var| note(var, BOTH)),
        }
    }
}

/// Whether a lower value of its variable can make a true literal false, and whether a higher one can.
pub(super) fn locks(variables: &Variables, literal: Literal) -> [bool; 2] {
    let (min, max) = variables.bounds(literal.var());
    let is_monotone = matches!(literal.relation(), Relation::AtMost | Relation::AtLeast);
    if is_monotone || variables.is_boolean(literal.var()) {
        [min, max].map(|end| !literal.holds_at(end))
    } else {
        BOTH
    }
}
