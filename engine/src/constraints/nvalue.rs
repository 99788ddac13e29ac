//! How many different values some variables take.

use std::borrow::Borrow;

use indexmap::IndexSet;

use super::constraint::{Constraint, Kind};
use super::weighted_count;
use crate::compile::Compiler;
use crate::propagator::{Narrowing, Propagator, Scope};
use crate::store::{Domains, Event, Handle, Lit, Narrowed};
use crate::variable::{Domain, ModelError, Var, collect};

/// The variables take `count` different values between them.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let stripes = model.vars(3, 1..=4);
/// model.post(nvalue(&stripes, 2));
/// assert_eq!(model.solver()?.count(), 36);
/// # Ok::<(), ModelError>(())
/// ```
pub fn nvalue(vars: impl IntoIterator<Item: Borrow<Var>>, count: impl Into<Var>) -> Constraint {
    Constraint::new(Kind::NValue, [collect(vars), vec![count.into()]].concat())
}

/// Up to this many values have a Boolean each that says whether they are used, which makes for better clauses.
pub(super) fn most_hidden(arity: usize) -> usize {
    (16 * arity).min(256)
}

pub(super) fn post(compiler: &mut Compiler, (count, views): (Handle, &[Handle])) -> Result<(), ModelError> {
    let mut seen = IndexSet::new();
    let unrepeated = views.iter().copied().filter(|view| seen.insert((view.var, view.scale, view.offset)));
    compiler.add(NValue { views: unrepeated.collect(), count });
    let most = most_hidden(views.len() + 1);
    let values: Domain = views.iter().flat_map(|&view| compiler.values(view).take(most + 1)).collect();
    if values.size() > most as u64 {
        return Ok(());
    }
    let mut used = Vec::new();
    for value in values.values() {
        let is_used = compiler.guessable()?;
        views.iter().for_each(|view| compiler.clause([view.is_not(value), is_used]));
        compiler.clause(views.iter().map(|view| view.is(value)).chain([!is_used]));
        used.push((is_used, 1));
    }
    weighted_count::post(compiler, used.into_iter(), count);
    Ok(())
}

/// Reasons on bounds alone, so that wide domains cost nothing.
#[derive(Clone)]
struct NValue {
    views: Box<[Handle]>,
    count: Handle,
}

impl NValue {
    /// The most variables whose ranges do not meet, as those ranges, ascending. They all differ.
    fn disjoint(&self, domains: &Domains) -> Vec<(i64, i64, Handle)> {
        let mut ranges =
            Vec::from_iter(self.views.iter().map(|&view| (domains.min(view), domains.max(view), view)));
        ranges.sort_by_key(|range| (range.1, !range.0));
        ranges.dedup_by(|next, kept| next.0 <= kept.1);
        ranges
    }

    /// If no more values are allowed than those ranges hold, each bound lies in one of them.
    fn limit_from_below(&self, domains: &mut Narrowing) -> Narrowed {
        let ranges = self.disjoint(domains);
        let apart = ranges.iter().flat_map(|&(min, max, view)| [view.at_least(min), view.at_most(max)]);
        domains.deduce_with(self.count.at_least(ranges.len() as i64), |_, reason| {
            reason.extend(apart.clone())
        })?;
        if domains.max(self.count) > ranges.len() as i64 {
            return Ok(());
        }
        let is_full = apart.chain([self.count.at_most(ranges.len() as i64)]);
        for &view in &self.views {
            // The gaps in which its bounds may lie, each by the position of the range after it.
            let (min, max) = (domains.min(view), domains.max(view));
            let gaps =
                [ranges.partition_point(|own| own.1 < min), ranges.partition_point(|own| own.0 <= max)];
            let sides = gaps.map(|at| {
                let below = at.checked_sub(1).map_or(Lit::FALSE, |before| view.at_most(ranges[before].1));
                (below, ranges.get(at).map_or(Lit::FALSE, |after| view.at_least(after.0)))
            });
            for (conclusion, other) in [(sides[0].1, sides[0].0), sides[1]] {
                domains
                    .deduce_with(conclusion, |_, reason| reason.extend(is_full.clone().chain([!other])))?;
            }
        }
        Ok(())
    }

    /// Each variable that repeats a value is one value fewer.
    fn limit_from_above(&self, domains: &mut Narrowing) -> Narrowed {
        let mut fixed =
            Vec::from_iter(self.views.iter().filter_map(|&view| Some((domains.value(view)?, view))));
        let open = Vec::from_iter(self.views.iter().copied().filter(|&view| !domains.is_fixed(view)));
        fixed.sort_by_key(|own| own.0);
        let repeats = fixed.windows(2).filter(|pair| pair[0].0 == pair[1].0);
        let most = (self.views.len() - repeats.clone().count()) as i64;
        let repeats = repeats.flatten().map(|&(value, view)| view.is(value));
        domains.deduce_with(self.count.at_most(most), |_, reason| reason.extend(repeats.clone()))?;
        if domains.min(self.count) < most {
            return Ok(());
        }
        let used = Vec::from_iter(fixed.chunk_by(|a, b| a.0 == b.0).map(|equal| equal[0]));
        for (view, &(value, holder)) in open.iter().flat_map(|view| used.iter().map(move |own| (view, own))) {
            domains.deduce_with(view.is_not(value), |_, reason| {
                reason.extend(repeats.clone().chain([holder.is(value), self.count.at_least(most)]));
            })?;
        }
        Ok(())
    }
}

impl Propagator for NValue {
    type Handles = ();

    fn attach(&self, scope: &mut Scope) {
        scope.wake_on(&self.views, Event::Bounds);
        scope.wake_on(&[self.count], Event::Bounds);
    }

    fn propagate(&self, _: &(), domains: &mut Narrowing) -> Narrowed {
        self.limit_from_below(domains)?;
        self.limit_from_above(domains)
    }
}
