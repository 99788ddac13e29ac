//! Clauses, implication, reification and negation.

use std::ops::Not;
use std::sync::Arc;

use super::constraint::{Constraint, Kind};
use crate::variable::{Literal, Relation, Var};

/// At least one of the literals is true: a clause. A Boolean variable stands for its being true.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let (x, y) = (model.var(1..=3), model.var(1..=3));
/// model.post(any_of([x.is(1), y.is_at_least(3)]));
/// assert_eq!(model.solver()?.count(), 5);
/// # Ok::<(), ModelError>(())
/// ```
pub fn any_of(literals: impl IntoIterator<Item: Into<Literal>>) -> Constraint {
    over_literals(Kind::AnyOf, literals)
}

pub(super) fn over_literals(
    kind: impl FnOnce(Arc<[(Relation, i64)]>) -> Kind,
    literals: impl IntoIterator<Item: Into<Literal>>,
) -> Constraint {
    let literals: Vec<Literal> = literals.into_iter().map(Into::into).collect();
    let comparisons = literals.iter().map(|literal| (literal.relation(), literal.value())).collect();
    Constraint { kind: kind(comparisons), vars: literals.iter().map(|literal| literal.var()).collect() }
}

/// All of the literals are true.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let [rain, cold, stay_in] = [(); 3].map(|()| model.bool());
/// model.post(all_of([rain, cold]).iff(stay_in));
/// assert_eq!(model.solver()?.count(), 4);
/// # Ok::<(), ModelError>(())
/// ```
pub fn all_of(literals: impl IntoIterator<Item: Into<Literal>>) -> Constraint {
    !any_of(literals.into_iter().map(|literal| !literal.into()))
}

impl From<Literal> for Constraint {
    fn from(literal: Literal) -> Constraint {
        any_of([literal])
    }
}

impl Constraint {
    /// The constraint holds whenever `condition` is true; otherwise it may or may not.
    ///
    /// ```
    /// # use quandary_engine::*;
    /// let mut model = Model::new();
    /// let (x, y, ordered) = (model.var(1..=3), model.var(1..=3), model.bool());
    /// model.post(x.less_than(y).only_if(ordered));
    /// assert_eq!(model.solver()?.count(), 9 + 3);
    /// # Ok::<(), ModelError>(())
    /// ```
    pub fn only_if(self, condition: impl Into<Literal>) -> Constraint {
        self.under(Kind::OnlyIf, condition.into())
    }

    /// The constraint holds exactly when `condition` is true.
    ///
    /// ```
    /// # use quandary_engine::*;
    /// let mut model = Model::new();
    /// let (x, y, ordered) = (model.var(1..=3), model.var(1..=3), model.bool());
    /// model.post(x.less_than(y).iff(ordered));
    /// assert_eq!(model.solver()?.count(), 9);
    /// # Ok::<(), ModelError>(())
    /// ```
    pub fn iff(self, condition: impl Into<Literal>) -> Constraint {
        self.under(Kind::Iff, condition.into())
    }

    fn under(self, connective: fn(Arc<Kind>, Relation, i64) -> Kind, condition: Literal) -> Constraint {
        let vars: Arc<[Var]> = self.vars.iter().copied().chain([condition.var()]).collect();
        Constraint::new(connective(Arc::new(self.kind), condition.relation(), condition.value()), vars)
    }
}

impl Not for Constraint {
    type Output = Constraint;

    /// The constraint that this one is broken.
    ///
    /// Comparisons, clauses, tables and predicates negate to constraints as strong as themselves. Any other is
    /// tested once all of its variables are fixed.
    fn not(self) -> Constraint {
        let kind = match self.kind {
            Kind::Not(kind) => Arc::unwrap_or_clone(kind),
            kind => Kind::Not(Arc::new(kind)),
        };
        Constraint { kind, ..self }
    }
}
