//! Inlining: a helper Boolean that only leads from one clause to one conditional item is left out.

use smallvec::SmallVec;

use super::item::{Guard, Item};
use super::uses::Uses;
use super::variables::Variables;
use crate::constraints::Kind;
use crate::variable::Literal;

/// A longer clause is not copied into another, or a chain of them would take quadratic time.
const LONGEST_COPY: usize = 32;

struct Inliner<'a> {
    variables: &'a mut Variables,
    uses: &'a mut Uses,
    items: &'a mut [Item],
}

/// Helpers must not count.
pub(super) fn inline(variables: &mut Variables, uses: &mut Uses, items: &mut [Item]) {
    let mut inliner = Inliner { variables, uses, items };
    for at in 0..inliner.items.len() {
        let item = &inliner.items[at];
        if is_clause(item) && item.literals().any(|literal| inliner.consequence(literal, at).is_some()) {
            inliner.flatten(at);
            let mut next = Some(at);
            while let Some(clause) = next {
                next = inliner.pass_condition(clause);
            }
        }
    }
}

fn is_clause(item: &Item) -> bool {
    matches!(item.kind, Kind::AnyOf(_))
        && !(item.is_negated || item.is_dropped || matches!(item.guard, Guard::Iff(_)))
        && item.is_anonymous()
}

impl Inliner<'_> {
    /// The position of the item that a literal of this clause is the condition of, if nothing else mentions it.
    fn consequence(&self, literal: Literal, clause: usize) -> Option<usize> {
        (self.uses.is_helper(literal.var(), 2) && self.variables.splits(literal)).then_some(())?;
        let at = self.uses.of(literal.var()).items as usize ^ clause;
        let Guard::If(condition) = self.items[at].guard else { return None };
        let is_same = self.variables.canonical(condition) == self.variables.canonical(literal);
        (at != clause && is_same && self.items[at].is_anonymous()).then_some(at)
    }

    fn drop_item(&mut self, at: usize) {
        self.uses.remove(self.variables, &self.items[at], at);
        self.items[at].is_dropped = true;
    }

    /// Replaces each literal that stands for a clause by that clause's literals.
    fn flatten(&mut self, clause: usize) {
        let mut waiting: SmallVec<[_; 8]> = self.items[clause].literals().map(|own| (own, clause)).collect();
        let (mut literals, mut merged) = (SmallVec::<[Literal; 8]>::new(), SmallVec::<[usize; 8]>::new());
        while let Some((literal, source)) = waiting.pop() {
            let is_short_clause =
                |at: &usize| is_clause(&self.items[*at]) && self.items[*at].vars.len() <= LONGEST_COPY;
            if let Some(at) =
                self.consequence(literal, source).filter(|&at| at != clause).filter(is_short_clause)
            {
                self.variables.forget(literal.var());
                waiting.extend(self.items[at].literals().map(|own| (own, at)));
                merged.push(at);
            } else {
                literals.push(literal);
            }
        }
        if !merged.is_empty() {
            merged.into_iter().for_each(|at| self.drop_item(at));
            literals.reverse();
            self.uses.remove(self.variables, &self.items[clause], clause);
            self.items[clause].set_literals(&literals);
            self.uses.add(self.variables, &self.items[clause], clause);
        }
    }

    /// Where a clause has two literals and one is a condition, the opposite of the other takes its place. Returns the
    /// clause that may now be treated likewise.
    fn pass_condition(&mut self, clause: usize) -> Option<usize> {
        let item = &self.items[clause];
        let guard = if let Guard::If(condition) = item.guard { Some(!condition) } else { None };
        let [a, b] = item.literals().chain(guard).take(3).collect::<SmallVec<[_; 3]>>()[..] else {
            return None;
        };
        let (own, other, at) = [(b, a), (a, b)]
            .into_iter()
            .find_map(|(own, other)| Some((own, other, self.consequence(own, clause)?)))?;
        self.drop_item(clause);
        self.uses.replace_condition(self.variables, [own, !other], at);
        self.items[at].guard = Guard::If(!other);
        self.variables.forget(own.var());
        let next =
            self.uses.is_helper(other.var(), 2).then(|| self.uses.of(other.var()).items as usize ^ at)?;
        (next != at && is_clause(&self.items[next])).then_some(next)
    }
}
