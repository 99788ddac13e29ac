//! How many variables take one value.

use std::borrow::Borrow;
use std::cell::RefCell;
use std::sync::Arc;

use super::constraint::{Constraint, Kind};
use super::linear;
use super::open::OpenSet;
use crate::compile::Compiler;
use crate::propagator::{Memo, Narrowing, Propagator, Reason, Scope, Summary};
use crate::store::{Domains, Event, Form, Handle, Lit, Narrowed};
use crate::variable::{ModelError, Relation, Var, collect};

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
    Constraint::new(Kind::Count, [vec![value.into()], collect(vars), vec![times.into()]].concat())
}

pub(super) fn post(compiler: &mut Compiler, (times, views): (Handle, &[Handle])) -> Result<(), ModelError> {
    let (value, mut lits) = (views[0], Vec::new());
    for &view in &views[1..] {
        lits.push(match compiler.value(value) {
            Some(value) => view.is(value),
            None => {
                let is_equal = compiler.hidden(0..=1)?;
                for (truth, relation) in [(1, Relation::Is), (0, Relation::IsNot)] {
                    compiler.when(is_equal.is(truth), |compiler| {
                        linear::post(compiler, &[view], &[value], relation, 0)
                    })?;
                }
                is_equal.is(1)
            }
        });
    }
    let probes = lits.iter().map(|&lit| Probe::of(compiler, lit)).collect();
    let subjects = lits.iter().map(|lit| compiler.plain(lit.var)).collect();
    compiler.add(Count { lits: lits.into(), subjects, probes, times });
    Ok(())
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
struct Count {
    lits: Arc<[Lit]>,
    /// The variable of each literal.
    subjects: Arc<[Handle]>,
    /// One for each literal, unless some variable is an interval.
    probes: Option<Arc<[Probe]>>,
    times: Handle,
}

struct Totals {
    /// The literals that were neither true nor false when last seen, and how many of the others are true.
    open: OpenSet,
    sure: Memo,
    /// For a long list, in place of those two: how many literals are true, and how many undecided.
    tree: Summary<(i64, i64)>,
}

/// Set in a hint if the false literals are the reason, and not the true ones.
const BY_FALSE: usize = 1;
/// Set in a hint if a literal was settled, and not a bound of the count.
const SETTLED: usize = 2;

impl Count {
    /// How many literals are true, and how many are neither true nor false.
    #[inline(always)]
    fn tally(&self, totals: &Totals, domains: &mut Narrowing) -> (i64, i64) {
        if let Some(tree) = &totals.tree {
            let of = |domains: &Domains, lit| {
                if domains.holds(lit) { (1, 0) } else { (0, i64::from(!domains.fails(lit))) }
            };
            let join = |a: (i64, i64), b: (i64, i64)| (a.0 + b.0, a.1 + b.1);
            return domains.summarise(&mut tree.borrow_mut(), &self.lits, of, ((0, 0), join));
        }
        let (mut sure, mut undecided) = (domains.recall(totals.sure) as i64, 0);
        let mut tally = |is_possible: bool, is_alone: bool| {
            (sure, undecided) =
                (sure + i64::from(is_possible & is_alone), undecided + i64::from(is_possible & !is_alone));
            is_possible & !is_alone
        };
        match self.probes.as_deref() {
            Some(probes) => totals.open.retain(domains, |Domains { cells, .. }, at| {
                let Probe { slot, bit, alone_slot, when_alone } = probes[at];
                tally(cells[slot as usize] & bit != 0, cells[alone_slot as usize] == when_alone)
            }),
            None => totals.open.retain(domains, |domains, at| {
                tally(!domains.fails(self.lits[at]), domains.holds(self.lits[at]))
            }),
        }
        if sure as u64 != domains.recall(totals.sure) {
            domains.remember(totals.sure, sure as u64);
        }
        (sure, undecided)
    }
}

impl Propagator for Count {
    type Handles = Totals;

    fn attach(&self, scope: &mut Scope) -> Self::Handles {
        scope.wake_on(&self.subjects, Event::Domain);
        scope.wake_on(&[self.times], Event::Domain);
        let tree = scope.summary(self.lits.iter().map(|lit| [lit.var]));
        Totals { open: OpenSet::new(scope, self.lits.len()), sure: scope.memo(0), tree }
    }

    fn propagate(&self, totals: &Totals, domains: &mut Narrowing) -> Narrowed {
        let (sure, undecided) = self.tally(totals, domains);
        let possible = sure + undecided;
        domains.imply(self.times.at_least(sure), 0)?;
        domains.imply(self.times.at_most(possible), BY_FALSE)?;
        let (is_full, needs_all) = (domains.max(self.times) == sure, domains.min(self.times) == possible);
        if undecided == 0 {
            domains.mark_entailed();
        }
        if is_full == needs_all {
            return Ok(());
        }
        // Where variables repeat, settling one literal can settle another the wrong way; the next run sees that.
        let settle = |domains: &mut Narrowing, at: usize| match self.lits[at] {
            lit if domains.holds(lit) || domains.fails(lit) => Ok(()),
            lit => domains.imply(if is_full { !lit } else { lit }, SETTLED + usize::from(needs_all)),
        };
        match &totals.tree {
            Some(tree) => RefCell::borrow(tree)
                .positions_where(|(_, undecided)| undecided > 0)
                .try_for_each(|at| settle(domains, at)),
            None => totals.open.try_for_each(domains, settle),
        }
    }

    fn explain(&self, _: &Totals, reason: &mut Reason) {
        let (past, by_false) = (**reason, reason.hint() & BY_FALSE != 0);
        reason.cite_all(
            self.lits.iter().map(|&lit| if by_false { !lit } else { lit }).filter(|&lit| past.holds(lit)),
        );
        match reason.hint() & SETTLED != 0 {
            true if by_false => reason.blame_min(self.times),
            true => reason.blame_max(self.times),
            false => {}
        }
    }
}
