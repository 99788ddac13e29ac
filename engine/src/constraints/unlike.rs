//! No two values are alike, by a test of the modeller's own.

use std::sync::Arc;

use super::constraint::{Constraint, Kind};
use crate::compile::{Compiler, Families, Likeness};
use crate::propagator::{Memo, Narrowing, Propagator, Scope};
use crate::store::{Event, Handle, Lit, Narrowed, Priority};
use crate::variable::Var;

/// No two of the variables take values that are alike. They come in families, within which a value has one meaning,
/// as the rows of one table have.
///
/// Values are compared once both are fixed, so this suits a rule that is seldom broken.
///
/// ```
/// # use quandary_engine::*;
/// struct SameInitial([&'static [&'static str]; 2]);
///
/// impl Likeness for SameInitial {
///     fn class(&self, (family, value): (usize, i64)) -> u32 {
///         self.0[family][value as usize].as_bytes()[0].into()
///     }
/// }
///
/// let mut model = Model::new();
/// let (cat, dog) = (model.var(0..2), model.var(0..2));
/// model.post(all_unlike([vec![cat], vec![dog]], SameInitial([&["Tom", "Felix"], &["Rex", "Fido"]])));
/// assert_eq!(model.solver()?.count(), 3);
/// # Ok::<(), ModelError>(())
/// ```
pub fn all_unlike(families: impl IntoIterator<Item = Vec<Var>>, likeness: impl Likeness) -> Constraint {
    let members =
        (0..).zip(families).flat_map(|(family, vars)| vars.into_iter().map(move |var| (family, var)));
    let (families, vars): (Vec<usize>, Vec<Var>) = members.unzip();
    Constraint::new(
        Kind::AllUnlike(Families { families: families.into(), likeness: Arc::new(likeness) }),
        vars,
    )
}

pub(super) fn post(compiler: &mut Compiler, views: &[Handle], families: &Families) {
    let views: Arc<[Handle]> = views.into();
    let classes: Arc<[Memo]> = views.iter().map(|_| compiler.memo(0)).collect();
    for own in 0..views.len() {
        compiler.add(Unlike {
            views: views.clone(),
            families: families.clone(),
            classes: classes.clone(),
            own,
        });
    }
    compiler.announce_unlike(views, families.clone());
}

/// Compares one variable with those that were fixed before it.
#[derive(Clone)]
struct Unlike {
    views: Arc<[Handle]>,
    families: Families,
    /// For each variable that has been compared, 1 more than the class of its value.
    classes: Arc<[Memo]>,
    own: usize,
}

impl Propagator for Unlike {
    type Handles = ();

    fn attach(&self, scope: &mut Scope) {
        scope.wake_on(&[self.views[self.own]], Event::Fixed);
        scope.set_priority(Priority::High);
        scope.set_idempotent();
    }

    fn propagate(&self, _: &(), domains: &mut Narrowing) -> Narrowed {
        let Some(value) = domains.value(self.views[self.own]) else { return Ok(()) };
        let (Families { families, likeness }, own) = (&self.families, self.own);
        let class = u64::from(likeness.class((families[own], value))) + 1;
        for (other, &memo) in self.classes.iter().enumerate() {
            if domains.recall(memo) == class
                && other != own
                && let Some(theirs) = domains.value(self.views[other])
                && likeness.are_alike((families[own], value), (families[other], theirs))
            {
                return domains.deduce(Lit::FALSE, [self.views[own].is(value), self.views[other].is(theirs)]);
            }
        }
        domains.remember(self.classes[own], class);
        Ok(())
    }
}
