//! A linear comparison in canonical form, with what its sum can come to.

use smallvec::SmallVec;

use super::Outcome;
use super::item::Item;
use super::variables::Variables;
use crate::constraints::Kind;
use crate::variable::{Relation, Var};

/// The terms of a row reach no further than this together, so that no rule's arithmetic overflows.
const FARTHEST: i128 = 1 << 60;

pub(super) type Terms = SmallVec<[Var; 8]>;

#[derive(Clone)]
pub(super) struct Row {
    /// Two or more, by ascending variable and without offsets.
    pub terms: Terms,
    /// Never `AtLeast`.
    pub relation: Relation,
    pub constant: i64,
    pub least: i64,
    pub most: i64,
    /// Whether the item has every sign the other way.
    is_turned: bool,
}

impl Row {
    /// That of a resolved item, if it is canonical and its numbers are small enough.
    pub fn of(variables: &Variables, item: &Item) -> Option<Row> {
        let Kind::Linear { added, relation, constant } = item.kind else { return None };
        if added != item.vars.len() || added < 2 || item.is_negated {
            return None;
        }
        let (mut least, mut most, mut reach, mut previous) = (0, 0, 0, 0);
        for &term in &item.vars {
            let (min, max) = variables.range(term);
            reach += min.abs().max(max.abs()).max(i128::from(term.scale).abs());
            if reach > FARTHEST || term.offset != 0 || term.index <= previous {
                return None;
            }
            (least, most, previous) = (least + min as i64, most + max as i64, term.index);
        }
        let (terms, constant) = (Terms::from_slice(&item.vars), constant.clamp(least - 1, most + 1));
        let mut row = Row { terms, relation, constant, least, most, is_turned: false };
        if relation == Relation::AtLeast {
            row.turn();
            row.relation = Relation::AtMost;
        }
        Some(row)
    }

    /// Changes the sign of every number.
    pub fn turn(&mut self) {
        self.terms.iter_mut().for_each(|term| term.scale = -term.scale);
        (self.constant, self.least, self.most) = (-self.constant, -self.most, -self.least);
        self.is_turned ^= true;
    }

    /// Makes it the row that holds exactly when it did not.
    pub fn negate(&mut self) {
        if self.relation == Relation::AtMost {
            self.turn();
            self.constant -= 1;
        } else {
            self.relation = self.relation.opposite().0;
        }
    }

    /// How far the sum can exceed the constant.
    pub fn excess(&self) -> i64 {
        self.most - self.constant
    }

    /// Makes it the item's kind, with the signs that the item had.
    pub fn store(mut self, item: &mut Item) -> Outcome {
        if self.is_turned {
            self.turn();
            if self.relation == Relation::AtMost {
                self.relation = Relation::AtLeast;
            }
        }
        let Row { terms, relation, constant, .. } = self;
        item.rewrite(Kind::Linear { added: terms.len(), relation, constant }, &terms)
    }
}

/// The least and greatest value of a row's term.
pub(super) fn ends(variables: &Variables, term: Var) -> (i64, i64) {
    let (min, max) = variables.range(term);
    (min as i64, max as i64)
}
