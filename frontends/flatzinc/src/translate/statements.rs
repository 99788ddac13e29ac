//! Posts the rules that may be negated or reified: sums, memberships, clauses and parities.

use quandary_engine::{Consistency, Constraint, Literal, Var, any_of, sum};

use super::Translator;
use crate::rule::{Guard, Item, Rule};
use crate::set::{ENDLESS, Set};
use crate::term::Term;

/// An equation that asks for domain consistency becomes a table if it takes no more trials than this.
const MOST_TRIALS: u64 = 1 << 12;
/// A gap in a set is ruled out value by value up to this size, and by its ends beyond.
const WIDEST_LISTED_GAP: u64 = 8;

impl Translator<'_> {
    pub(super) fn statement(&mut self, item: &Item) {
        let is_required = item.guard == Guard::Always && !item.is_negated;
        let constraint = match &item.rule {
            Rule::Zero(terms) => {
                match (is_required && item.consistency == Consistency::Domain).then(|| self.solutions(terms))
                {
                    Some(Some(rows)) => self.table(terms, rows.into()),
                    _ => sum(self.vars(terms)).equals(0),
                }
            }
            Rule::AtMostZero(terms) => sum(self.vars(terms)).at_most(0),
            Rule::Any(terms) => any_of(terms.iter().map(|&term| self.literal(term))),
            Rule::Odd(terms) => self.odd(terms),
            Rule::Member(term, set) => return self.member(*term, set, item),
            Rule::Function(..) | Rule::Global(..) => unreachable!("it is no statement"),
        };
        let constraint = if item.is_negated { !constraint } else { constraint };
        let constraint = match item.guard {
            Guard::Always => constraint,
            Guard::If(condition) => constraint.only_if(self.literal(condition)),
            Guard::Iff(condition) => constraint.iff(self.literal(condition)),
        };
        self.post(constraint);
    }

    fn odd(&mut self, terms: &[Term]) -> Constraint {
        let mut parity = Constraint::from(terms.first().map_or(false.into(), |&term| self.literal(term)));
        for (at, &term) in terms.iter().enumerate().skip(1) {
            // Each literal doubles the clauses, so a long chain is cut by Booleans.
            if at % 3 == 0 {
                parity = Literal::from(self.model.reify(parity)).into();
            }
            parity = parity.iff(!self.literal(term));
        }
        parity
    }

    fn member(&mut self, term: Term, set: &Set, item: &Item) {
        let (var, others) = (self.var(term), set.complement());
        let (allowed, barred) = if item.is_negated { (&others, set) } else { (set, &others) };
        match item.guard {
            Guard::Always => self.avoid(var, barred, true.into()),
            Guard::If(condition) | Guard::Iff(condition) => {
                let condition = self.literal(condition);
                self.avoid(var, barred, condition);
                if matches!(item.guard, Guard::Iff(_)) {
                    self.avoid(var, allowed, !condition);
                }
            }
        }
    }

    /// If the condition holds, the variable is not in the set.
    fn avoid(&mut self, var: Var, set: &Set, condition: Literal) {
        for run in set.runs() {
            let (low, high) = (*run.start(), *run.end());
            if high.abs_diff(low) < WIDEST_LISTED_GAP {
                run.for_each(|value| self.post(any_of([!condition, var.is_not(value)])));
            } else {
                let below = (low != ENDLESS.0).then(|| !var.is_at_least(low));
                let above = (high != ENDLESS.1).then(|| !var.is_at_most(high));
                self.post(any_of([Some(!condition), below, above].into_iter().flatten()));
            }
        }
    }

    /// The values of the three terms, row after row, that add up to zero, if they are few.
    fn solutions(&self, terms: &[Term]) -> Option<Vec<i64>> {
        let domain = |at: usize| &self.variables.domains[terms[at].var];
        let mut order = (terms.len() == 3).then_some([0, 1, 2])?;
        order.sort_by_key(|&at| domain(at).size());
        let [a, b, widest] = order;
        if domain(a).size().saturating_mul(domain(b).size()) > MOST_TRIALS || terms[widest].scale == 0 {
            return None;
        }
        let (mut rows, mut row) = (Vec::new(), [0_i64; 3]);
        for (x, y) in domain(a).values().flat_map(|x| domain(b).values().map(move |y| (x, y))) {
            (row[a], row[b]) = (terms[a].at(x).try_into().ok()?, terms[b].at(y).try_into().ok()?);
            row[widest] = row[a].checked_add(row[b])?.checked_neg()?;
            let scaled = row[widest].checked_sub(terms[widest].offset)?;
            if scaled.checked_rem(terms[widest].scale)? == 0
                && domain(widest).contains(scaled / terms[widest].scale)
            {
                rows.extend(row);
            }
        }
        Some(rows)
    }
}
