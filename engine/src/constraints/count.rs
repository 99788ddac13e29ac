//! How many variables take one value.

use std::borrow::Borrow;
use std::sync::Arc;

use super::linear;
use super::open::OpenSet;
use crate::compile::Rerun;
use crate::filter::Filter;
use crate::model::{Constraint, Relation, Var, collect};
use crate::store::{Digest, Domains, Event, Form, Lit, Narrowed, Past, Priority, Store, View};

/// Exactly `times` of the variables equal `value`. Either may be a constant or a variable.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let magic = model.vars(5, 0..5);
/// for (value, &times) in (0..).zip(&magic) {
///     model.post(count(&magic, value, times));
/// }
/// assert_eq!(model.solver()?.solve().unwrap().values(&magic), [2, 1, 2, 0, 0]);
/// # Ok::<(), ModelError>(())
/// ```
pub fn count(
    vars: impl IntoIterator<Item: Borrow<Var>>,
    value: impl Into<Var>,
    times: impl Into<Var>,
) -> Constraint {
    let (vars, value) = (collect(vars), value.into());
    let hidden = if value.index == 0 { 0 } else { vars.len() };
    let scope = [value, times.into()].into_iter().chain(vars).collect();
    let constraint = Constraint::new("count", scope, |compiler, views| {
        let (value, times) = (views[0], views[1]);
        let (mut lits, mut probes, mut watched) = (Vec::new(), Vec::new(), vec![times]);
        for &view in &views[2..] {
            let (subject, wanted) = match compiler.value(value) {
                Some(value) => (view, value),
                None => {
                    let is_equal = compiler.hidden(0..=1)?;
                    for (truth, relation) in [(1, Relation::Is), (0, Relation::IsNot)] {
                        compiler.when(is_equal.is(truth), |compiler| {
                            linear::post(compiler, &[view], &[value], relation, 0)
                        })?;
                    }
                    (is_equal, 1)
                }
            };
            let lit = subject.is(wanted);
            lits.push(lit);
            probes.push(Probe::of(compiler, lit));
            watched.push(subject);
        }
        let (open, sure) = (OpenSet::new(compiler, lits.len()), compiler.cell(0));
        let digest = compiler.digest(lits.iter().map(|lit| [lit.var]));
        compiler.add(
            Tally { lits: lits.into(), probes: probes.into_iter().collect(), times, open, sure, digest },
            &watched,
            Event::Domain,
            Priority::Normal,
            Rerun::Yes,
        );
        Ok(())
    });
    constraint.with_hidden(hidden)
}

/// Where to read, without a branch, whether a variable has a value and whether it has any other.
#[derive(Clone, Copy)]
struct Probe {
    slot: u32,
    bit: u64,
    /// The variable has that value alone if this slot holds `when_alone`.
    alone_slot: u32,
    when_alone: u64,
}

impl Probe {
    fn of(domains: &Domains, lit: Lit) -> Option<Probe> {
        let lit = if domains.fails(lit) { Lit::FALSE } else { lit };
        match &domains.forms[lit.var as usize] {
            Form::Small => {
                Some(Probe { slot: lit.var, bit: lit.data, alone_slot: lit.var, when_alone: lit.data })
            }
            Form::Bits(bits) => {
                let slot = (bits.first_word() + lit.data as usize / 64) as u32;
                Some(Probe {
                    slot,
                    bit: 1 << (lit.data % 64),
                    alone_slot: bits.size_slot() as u32,
                    when_alone: 1,
                })
            }
            Form::Interval(_) => None,
        }
    }
}

#[derive(Clone)]
struct Tally {
    lits: Arc<[Lit]>,
    /// One for each literal, unless some variable is an interval.
    probes: Option<Arc<[Probe]>>,
    times: View,
    /// The literals that were neither true nor false when last seen.
    open: OpenSet,
    /// The cell of how many of the others are true.
    sure: usize,
    /// For a long list, in place of those two: how many literals are true, and how many undecided.
    digest: Option<Box<Digest<(i64, i64)>>>,
}

/// Set in a hint if the false literals are the reason, and not the true ones.
const BY_FALSE: u64 = 1;
/// Set in a hint if a literal was settled, and not a bound of the count.
const SETTLED: u64 = 2;

impl Tally {
    /// How many literals are true, and how many are neither true nor false.
    #[inline(always)]
    fn tally(&mut self, store: &mut Store) -> (i64, i64) {
        if let Some(digest) = &mut self.digest {
            let (domains, join) = (&store.domains, |a: (i64, i64), b: (i64, i64)| (a.0 + b.0, a.1 + b.1));
            let of = |lit| if domains.holds(lit) { (1, 0) } else { (0, i64::from(!domains.fails(lit))) };
            return digest.refresh_members(&mut store.followers, &self.lits, of, (0, 0), join);
        }
        let (mut sure, mut undecided) = (store.cells[self.sure] as i64, 0);
        let mut tally = |is_possible: bool, is_alone: bool| {
            (sure, undecided) =
                (sure + i64::from(is_possible & is_alone), undecided + i64::from(is_possible & !is_alone));
            is_possible & !is_alone
        };
        match self.probes.as_deref() {
            Some(probes) => self.open.retain(store, |store, at| {
                let Probe { slot, bit, alone_slot, when_alone } = probes[at];
                tally(store.cells[slot as usize] & bit != 0, store.cells[alone_slot as usize] == when_alone)
            }),
            None => self
                .open
                .retain(store, |store, at| tally(!store.fails(self.lits[at]), store.holds(self.lits[at]))),
        }
        if sure as u64 != store.cells[self.sure] {
            store.set(self.sure, sure as u64);
        }
        (sure, undecided)
    }
}

impl Filter for Tally {
    fn propagate(&mut self, store: &mut Store) -> Narrowed {
        let (sure, undecided) = self.tally(store);
        let possible = sure + undecided;
        store.imply(self.times.at_least(sure), 0)?;
        store.imply(self.times.at_most(possible), BY_FALSE)?;
        let (is_full, needs_all) = (store.max(self.times) == sure, store.min(self.times) == possible);
        if undecided == 0 {
            store.retire();
        }
        if is_full == needs_all {
            return Ok(());
        }
        // Where variables repeat, settling one literal can settle another the wrong way; the next run sees that.
        let settle = |store: &mut Store, at: usize| match self.lits[at] {
            lit if store.holds(lit) || store.fails(lit) => Ok(()),
            lit => store.imply(if is_full { !lit } else { lit }, SETTLED + u64::from(needs_all)),
        };
        match &self.digest {
            Some(digest) => {
                digest.positions_where(|(_, undecided)| undecided > 0).try_for_each(|at| settle(store, at))
            }
            None => self.open.try_for_each(store, settle),
        }
    }

    fn explain(&mut self, _: Lit, hint: u64, past: Past, reason: &mut Vec<Lit>) {
        let by_false = hint & BY_FALSE != 0;
        reason.extend(
            self.lits.iter().map(|&lit| if by_false { !lit } else { lit }).filter(|&lit| past.holds(lit)),
        );
        if hint & SETTLED != 0 {
            let times = self.times;
            reason.push(if by_false {
                times.at_least(past.min(times))
            } else {
                times.at_most(past.max(times))
            });
        }
    }
}
