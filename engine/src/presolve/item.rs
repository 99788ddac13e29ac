//! A constraint as the rules see it: with its negation and its condition taken off its kind.

use std::sync::Arc;

use super::Outcome;
use super::variables::Variables;
use crate::constraints::{Constraint, Kind};
use crate::model::{Notes, Posted};
use crate::variable::{Domain, Literal, Relation, Var};

#[derive(Clone)]
pub(super) struct Item {
    pub kind: Kind,
    pub vars: Vec<Var>,
    /// Whether the kind must be broken instead.
    pub is_negated: bool,
    pub guard: Guard,
    pub notes: Notes,
    /// Whether it has a variable that could not be resolved, so that no rule may touch it.
    pub is_opaque: bool,
    /// Whether a step that reads all items has done away with it, and has yet to take it out.
    pub is_dropped: bool,
    /// The variables' clock when it was last resolved, or 0.
    resolved_at: u64,
}

/// When an item applies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Guard {
    Always,
    /// The item holds if this literal does.
    If(Literal),
    /// The item holds exactly when this literal does.
    Iff(Literal),
}

impl Item {
    /// `number` is the one that errors give it, unless it has one from an earlier presolve.
    pub fn new(Posted { constraint, mut notes }: Posted, number: u32) -> Item {
        notes.number.get_or_insert(number);
        let (kind, vars) = (constraint.kind, constraint.vars.to_vec());
        let mut item = Item {
            kind,
            vars,
            is_negated: false,
            guard: Guard::Always,
            notes,
            is_opaque: false,
            is_dropped: false,
            resolved_at: 0,
        };
        item.unwrap();
        item
    }

    /// Takes negations, and a condition if there is room for one, off the kind.
    pub fn unwrap(&mut self) {
        loop {
            let is_free = self.guard == Guard::Always;
            let mut condition = |relation, value| {
                self.vars.pop().expect("a condition has a variable").compare(relation, value)
            };
            let inner = match self.kind {
                Kind::Not(ref inner) => {
                    self.is_negated ^= true;
                    inner
                }
                Kind::OnlyIf(ref inner, relation, value) if is_free && !self.is_negated => {
                    self.guard = Guard::If(condition(relation, value));
                    inner
                }
                Kind::Iff(ref inner, relation, value) if is_free => {
                    self.guard = Guard::Iff(condition(relation, value));
                    inner
                }
                _ => return,
            };
            self.kind = Kind::clone(inner);
        }
    }

    pub fn into_posted(mut self) -> Posted {
        let kind = if self.is_negated { Kind::Not(Arc::new(self.kind)) } else { self.kind };
        let kind = match self.guard {
            Guard::Always => kind,
            Guard::If(condition) => Kind::OnlyIf(Arc::new(kind), condition.relation(), condition.value()),
            Guard::Iff(condition) => Kind::Iff(Arc::new(kind), condition.relation(), condition.value()),
        };
        if let Guard::If(condition) | Guard::Iff(condition) = self.guard {
            self.vars.push(condition.var());
        }
        Posted { constraint: Constraint { kind, vars: self.vars.into() }, notes: self.notes }
    }

    /// Leaves only constants and views of open variables. Returns whether that could be done.
    pub fn resolve(&mut self, variables: &mut Variables) -> bool {
        (self.is_opaque, self.resolved_at) = (false, variables.clock);
        let mut resolve = |var: Var| {
            variables.resolve(var).unwrap_or_else(|| {
                self.is_opaque = true;
                var
            })
        };
        if let Guard::If(condition) | Guard::Iff(condition) = &mut self.guard {
            *condition = condition.about(resolve(condition.var()));
        }
        for var in &mut self.vars {
            *var = resolve(*var);
        }
        !self.is_opaque
    }

    /// Its variables, with that of its condition.
    pub fn mentions(&self) -> impl Iterator<Item = Var> {
        let condition = match self.guard {
            Guard::Always => None,
            Guard::If(condition) | Guard::Iff(condition) => Some(condition.var()),
        };
        self.vars.iter().copied().chain(condition)
    }

    /// Whether the rules have yet to see it with its variables as they are now.
    pub fn is_stale(&self, variables: &Variables) -> bool {
        self.resolved_at != variables.clock
            && (self.resolved_at == 0
                || self.mentions().any(|var| variables.has_changed(var, self.resolved_at)))
    }

    /// Whether it may be merged with others, since no caller can tell it from them.
    pub fn is_anonymous(&self) -> bool {
        self.notes.label.is_none() && !self.notes.is_implied
    }

    /// Whether its kind gives the last variable at most one value for any values of the others.
    pub fn is_function(&self) -> bool {
        use Kind::{Absolute, Count, Element, Maximum, Minimum, NValue, Product, Quotient, Remainder};
        matches!(
            self.kind,
            Absolute | Count | Element | Maximum | Minimum | NValue | Product | Quotient | Remainder
        )
    }

    /// Whether it requires two terms to differ.
    pub fn is_disequality(&self) -> bool {
        matches!(self.kind, Kind::Linear { added: 2, relation: Relation::IsNot, .. }) && self.is_required()
    }

    /// Whether its kind simply holds.
    pub fn is_required(&self) -> bool {
        self.guard == Guard::Always && !self.is_negated
    }

    /// Whether compiling may find a mistake in its arguments. It then stays, even where it cannot matter.
    pub fn may_be_malformed(&self) -> bool {
        matches!(
            self.kind.innermost(),
            Kind::Table(_)
                | Kind::TableRow(_)
                | Kind::Regular(_)
                | Kind::Inverse { .. }
                | Kind::BinPacking(_)
                | Kind::Connected(_)
                | Kind::Tree(_)
                | Kind::Path(_)
        )
    }

    /// Those of a clause or a parity.
    pub fn literals(&self) -> impl Iterator<Item = Literal> {
        let comparisons = if let Kind::AnyOf(own) | Kind::Odd(own) = &self.kind { &own[..] } else { &[] };
        self.vars.iter().zip(comparisons).map(|(var, &(relation, value))| var.compare(relation, value))
    }

    /// Replaces the literals of a clause or a parity.
    pub fn set_literals(&mut self, literals: &[Literal]) {
        if let Kind::AnyOf(own) | Kind::Odd(own) = &mut self.kind {
            *own = literals.iter().map(|literal| (literal.relation(), literal.value())).collect();
            self.vars.clear();
            self.vars.extend(literals.iter().map(|literal| literal.var()));
        }
    }

    /// Makes this literal its kind.
    pub fn rewrite_as_literal(&mut self, literal: Literal) -> Outcome {
        self.rewrite(Kind::Member(Domain::accepted_by(literal)), &[literal.var()])
    }

    pub fn rewrite_as_clause(&mut self, literals: &[Literal]) -> Outcome {
        self.kind = Kind::AnyOf(Arc::default());
        self.set_literals(literals);
        Outcome::Rewritten
    }

    pub fn rewrite_as_parity(&mut self, literals: &[Literal]) -> Outcome {
        self.kind = Kind::Odd(Arc::default());
        self.set_literals(literals);
        Outcome::Rewritten
    }

    /// Makes `a = b` its kind.
    pub fn rewrite_as_equation(&mut self, a: Var, b: Var) -> Outcome {
        self.rewrite(Kind::Linear { added: 1, relation: Relation::Is, constant: 0 }, &[a, b])
    }

    pub fn rewrite(&mut self, kind: Kind, vars: &[Var]) -> Outcome {
        self.kind = kind;
        self.vars.clear();
        self.vars.extend(vars);
        Outcome::Rewritten
    }
}
