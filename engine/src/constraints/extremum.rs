//! The least or the greatest of some variables.

use std::borrow::Borrow;

use smallvec::SmallVec;

use crate::compile::{Compiler, Rerun};
use crate::filter::Filter;
use crate::model::{Constraint, Var, collect};
use crate::store::{Digest, Domains, Event, Lit, Narrowed, Priority, Store, View};

/// `result` is the least of the variables, of which there must be one at least.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let dice = model.vars(2, 1..=6);
/// model.post(minimum(&dice, 5));
/// assert_eq!(model.solver()?.count(), 3);
/// # Ok::<(), ModelError>(())
/// ```
pub fn minimum(vars: impl IntoIterator<Item: Borrow<Var>>, result: impl Into<Var>) -> Constraint {
    extremum::<false>("minimum", collect(vars), result.into())
}

/// `result` is the greatest of the variables, of which there must be one at least.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let dice = model.vars(2, 1..=6);
/// model.post(maximum(&dice, 5));
/// assert_eq!(model.solver()?.count(), 9);
/// # Ok::<(), ModelError>(())
/// ```
pub fn maximum(vars: impl IntoIterator<Item: Borrow<Var>>, result: impl Into<Var>) -> Constraint {
    extremum::<true>("maximum", collect(vars), result.into())
}

fn extremum<const IS_MAX: bool>(name: &'static str, mut scope: Vec<Var>, result: Var) -> Constraint {
    scope.insert(0, result);
    Constraint::new(name, scope, |compiler, views| {
        post::<IS_MAX>(compiler, views);
        Ok(())
    })
}

/// The first view is the result.
pub(super) fn post<const IS_MAX: bool>(compiler: &mut Compiler, views: &[View]) {
    if views.len() == 1 {
        return compiler.clause([]);
    }
    let digest = compiler.digest(views[1..].iter().map(|item| [item.var]));
    let filter = Extremum::<IS_MAX> { result: views[0], items: views[1..].into(), digest };
    compiler.add(filter, views, Event::Bounds, Priority::Normal, Rerun::Yes);
}

/// Written for the maximum. For the minimum every value is complemented, which turns the order and cannot overflow.
#[derive(Clone)]
struct Extremum<const IS_MAX: bool> {
    result: View,
    items: Box<[View]>,
    /// The greatest minimum and the greatest maximum.
    digest: Option<Box<Digest<(i64, i64)>>>,
}

impl<const IS_MAX: bool> Extremum<IS_MAX> {
    fn bounds(domains: &Domains, view: View) -> (i64, i64) {
        let (min, max) = (domains.min(view), domains.max(view));
        if IS_MAX { (min, max) } else { (!max, !min) }
    }

    fn at_least(view: View, value: i64) -> Lit {
        if IS_MAX { view.at_least(value) } else { view.at_most(!value) }
    }

    fn at_most(view: View, value: i64) -> Lit {
        if IS_MAX { view.at_most(value) } else { view.at_least(!value) }
    }

    /// Filters a long list by the few items that matter: those that stick out, and the only one to reach the result.
    fn filter_long(&mut self, store: &mut Store) -> Option<Narrowed> {
        let (digest, (low, high)) = (self.digest.as_mut()?, Self::bounds(store, self.result));
        let join = |a: (i64, i64), b: (i64, i64)| (a.0.max(b.0), a.1.max(b.1));
        let of = |item| Self::bounds(&store.domains, item);
        let (_, greatest) =
            digest.refresh_members(&mut store.followers, &self.items, of, (i64::MIN, i64::MIN), join);
        let reaching =
            digest.positions_where(|(_, max)| max >= low).filter(|&at| of(self.items[at]).1 >= low);
        let has_several = reaching.take(2).count() == 2;
        let matters = |(min, max)| min > low || max > high || !has_several && max >= low;
        let positions: SmallVec<[usize; 32]> = digest.positions_where(matters).collect();
        let items = positions.into_iter().map(|at| (at, self.items[at]));
        Some(self.filter(store, items, greatest, if has_several { 2 } else { 0 }))
    }

    /// Goes through these items. `greatest` and `reaching` start with what is known of any others.
    #[inline(always)]
    fn filter(
        &self,
        store: &mut Store,
        items: impl Iterator<Item = (usize, View)>,
        mut greatest: i64,
        mut reaching: usize,
    ) -> Narrowed {
        let (result, (low, high), mut last_reaching) = (self.result, Self::bounds(store, self.result), 0);
        for (at, item) in items {
            let (min, max) = Self::bounds(store, item);
            if max > high {
                store.deduce(Self::at_most(item, high), [Self::at_most(result, high)])?;
            }
            if min > low {
                store.deduce(Self::at_least(result, min), [Self::at_least(item, min)])?;
            }
            if max >= low {
                (reaching, last_reaching) = (reaching + 1, at);
            }
            greatest = greatest.max(max);
        }
        store.deduce_with(Self::at_most(result, greatest), |_, reason| {
            reason.extend(self.items.iter().map(|&item| Self::at_most(item, greatest)));
        })?;
        if reaching != 1 {
            return Ok(());
        }
        store.deduce_with(Self::at_least(self.items[last_reaching], low), |_, reason| {
            let others = self.items.iter().enumerate().filter(|&(at, _)| at != last_reaching);
            reason.extend(
                others.map(|(_, &item)| !Self::at_least(item, low)).chain([Self::at_least(result, low)]),
            );
        })
    }
}

impl<const IS_MAX: bool> Filter for Extremum<IS_MAX> {
    fn propagate(&mut self, store: &mut Store) -> Narrowed {
        self.filter_long(store)
            .unwrap_or_else(|| self.filter(store, self.items.iter().copied().enumerate(), i64::MIN, 0))
    }
}
