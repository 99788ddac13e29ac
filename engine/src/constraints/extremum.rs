//! The least or the greatest of some variables.

use std::borrow::Borrow;

use smallvec::SmallVec;

use super::constraint::{Constraint, Kind};
use crate::compile::Compiler;
use crate::propagator::{Narrowing, Propagator, Scope, Summary};
use crate::store::{Domains, Event, Handle, Lit, Narrowed, SegmentTree};
use crate::variable::{Var, collect};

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
    Constraint::new(Kind::Minimum, [collect(vars), vec![result.into()]].concat())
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
    Constraint::new(Kind::Maximum, [collect(vars), vec![result.into()]].concat())
}

pub(super) fn post<const IS_MAX: bool>(compiler: &mut Compiler, (result, items): (Handle, &[Handle])) {
    if items.is_empty() {
        return compiler.clause([]);
    }
    for &item in items {
        let (low, high) = if IS_MAX { (item, result) } else { (result, item) };
        if let (Some(most), Some(scale)) = (high.offset.checked_sub(low.offset), high.scale.checked_neg()) {
            let terms = [Handle { offset: 0, ..low }, Handle { scale, offset: 0, ..high }];
            compiler.announce_sum(&terms, most.max(-i64::MAX), Lit::TRUE);
        }
    }
    compiler.add(Extremum::<IS_MAX> { result, items: items.into() });
}

/// Written for the maximum. For the minimum every value is complemented, which turns the order and cannot overflow.
#[derive(Clone)]
struct Extremum<const IS_MAX: bool> {
    result: Handle,
    items: Box<[Handle]>,
}

impl<const IS_MAX: bool> Extremum<IS_MAX> {
    fn bounds(domains: &Domains, view: Handle) -> (i64, i64) {
        let (min, max) = (domains.min(view), domains.max(view));
        if IS_MAX { (min, max) } else { (!max, !min) }
    }

    fn at_least(view: Handle, value: i64) -> Lit {
        if IS_MAX { view.at_least(value) } else { view.at_most(!value) }
    }

    fn at_most(view: Handle, value: i64) -> Lit {
        if IS_MAX { view.at_most(value) } else { view.at_least(!value) }
    }

    /// Filters a long list by the few items that matter: those that stick out, and the only one to reach the result.
    fn filter_long(&self, tree: &mut SegmentTree<(i64, i64)>, domains: &mut Narrowing) -> Narrowed {
        let (low, high) = Self::bounds(domains, self.result);
        let join = |a: (i64, i64), b: (i64, i64)| (a.0.max(b.0), a.1.max(b.1));
        let (_, greatest) = domains.summarise(tree, &self.items, Self::bounds, ((i64::MIN, i64::MIN), join));
        let reaches = |&at: &usize| Self::bounds(domains, self.items[at]).1 >= low;
        let reaching = tree.positions_where(|(_, max)| max >= low).filter(reaches);
        let has_several = reaching.take(2).count() == 2;
        let matters = |(min, max)| min > low || max > high || !has_several && max >= low;
        let positions: SmallVec<[usize; 32]> = tree.positions_where(matters).collect();
        let items = positions.into_iter().map(|at| (at, self.items[at]));
        self.filter(domains, items, greatest, if has_several { 2 } else { 0 })
    }

    /// Goes through these items. `greatest` and `reaching` start with what is known of any others.
    #[inline(always)]
    fn filter(
        &self,
        domains: &mut Narrowing,
        items: impl Iterator<Item = (usize, Handle)>,
        mut greatest: i64,
        mut reaching: usize,
    ) -> Narrowed {
        let (result, (low, high), mut last_reaching) = (self.result, Self::bounds(domains, self.result), 0);
        for (at, item) in items {
            let (min, max) = Self::bounds(domains, item);
            if max > high {
                domains.deduce(Self::at_most(item, high), [Self::at_most(result, high)])?;
            }
            if min > low {
                domains.deduce(Self::at_least(result, min), [Self::at_least(item, min)])?;
            }
            if max >= low {
                (reaching, last_reaching) = (reaching + 1, at);
            }
            greatest = greatest.max(max);
        }
        domains.deduce_with(Self::at_most(result, greatest), |_, reason| {
            reason.extend(self.items.iter().map(|&item| Self::at_most(item, greatest)));
        })?;
        if reaching != 1 {
            return Ok(());
        }
        domains.deduce_with(Self::at_least(self.items[last_reaching], low), |_, reason| {
            let others = self.items.iter().enumerate().filter(|&(at, _)| at != last_reaching);
            reason.extend(
                others.map(|(_, &item)| !Self::at_least(item, low)).chain([Self::at_least(result, low)]),
            );
        })
    }
}

impl<const IS_MAX: bool> Propagator for Extremum<IS_MAX> {
    /// The greatest minimum and the greatest maximum.
    type Handles = Summary<(i64, i64)>;

    fn attach(&self, scope: &mut Scope) -> Self::Handles {
        scope.wake_on(&self.items, Event::Bounds);
        scope.wake_on(&[self.result], Event::Bounds);
        scope.summary(self.items.iter().map(|item| [item.var]))
    }

    fn propagate(&self, tree: &Self::Handles, domains: &mut Narrowing) -> Narrowed {
        match tree {
            Some(tree) => self.filter_long(&mut tree.borrow_mut(), domains),
            None => self.filter(domains, self.items.iter().copied().enumerate(), i64::MIN, 0),
        }
    }
}
