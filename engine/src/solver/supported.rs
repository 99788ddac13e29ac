//! The values that occur in some solution: true candidates, or what a configurator may still offer.
//!
//! Each solution accounts for one value of every variable. So each search starts from a value that has not been seen,
//! and is steered towards others. A value that it refutes is removed by what it learns.

use std::borrow::Borrow;

use rustc_hash::FxHashSet;

use super::cores::{lits, paired};
use super::incremental::{Allowance, Incremental};
use super::state::Solver;
use super::stopped::Stopped;
use crate::limits::StopCause;
use crate::search::{Brancher, Guides, Pause, State};
use crate::solution::Solution;
use crate::store::{Domains, Handle, Lit};
use crate::variable::{Domain, Literal, Var, collect};

/// After this many backjumps a search is steered no more, and follows its saved phases to any solution.
const MOST_STEERED_BACKJUMPS: u32 = 20;

impl Solver {
    /// For each of these variables, the values that it has in some solution under the literals
    /// [assumed](Self::assume). They are all empty if there is no solution. An objective is not optimised.
    ///
    /// ```
    /// # use quandary_engine::*;
    /// let mut model = Model::new();
    /// let seats = model.vars(3, 1..=3);
    /// model.post(all_different(&seats));
    /// let left = model.solver()?.assume([seats[0].is_at_most(2), seats[1].is_at_most(2)]).supported(&seats)?;
    /// assert_eq!(left, [[1, 2].into(), [1, 2].into(), [3].into()]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a limit was hit first. Each value that occurs may take a search, so set one for wide domains.
    pub fn supported(&mut self, vars: impl IntoIterator<Item: Borrow<Var>>) -> Result<Vec<Domain>, Stopped> {
        let (vars, assumed) = (collect(vars), self.assumed.clone());
        self.question(|incremental, allowance| {
            let variables = &incremental.compiled().variables;
            let mut seen: Vec<Seen> = vars.iter().map(|&var| Seen::new(var, variables.expect(var))).collect();
            find_all(&mut seen, &lits(&paired(incremental, &assumed)), incremental, allowance)?;
            Ok(seen.iter().map(Seen::domain).collect())
        })
    }
}

/// The values that one variable has had in the solutions so far.
struct Seen {
    var: Var,
    view: Handle,
    /// The internal values of a small variable, and the values of a large one.
    mask: u64,
    values: FxHashSet<i64>,
    /// The internal values of a small variable that have had their search. A refuted one comes back if its clause is
    /// forgotten.
    tried: u64,
    /// A large variable's values below this one have been seen or refuted.
    from: i64,
}

impl Seen {
    fn new(var: Var, view: Handle) -> Self {
        Seen { var, view, mask: 0, values: FxHashSet::default(), tried: 0, from: i64::MIN }
    }

    fn insert(&mut self, solution: &Solution) {
        match solution.internal(self.view.var) {
            internal if self.view.is_small() => self.mask |= 1 << internal,
            internal => _ = self.values.insert(self.view.external(internal)),
        }
    }

    /// A value that is left, and has not been seen.
    fn unseen(&self, domains: &Domains) -> Option<i64> {
        if self.view.is_small() {
            let first = crate::bits::ones(domains.word(self.view.var) & !(self.mask | self.tried)).next();
            return first.map(|internal| self.view.external(internal as i64));
        }
        let first = if domains.contains(self.view, self.from) {
            Some(self.from)
        } else {
            domains.next_above(self.view, self.from)
        };
        std::iter::successors(first, |&value| domains.next_above(self.view, value))
            .find(|value| !self.values.contains(value))
    }

    fn domain(&self) -> Domain {
        let small = crate::bits::ones(self.mask).map(|internal| self.view.external(internal as i64));
        small.chain(self.values.iter().copied()).collect()
    }
}

fn find_all(
    seen: &mut [Seen],
    assumed: &[Lit],
    incremental: &mut Incremental,
    allowance: &Allowance,
) -> Result<(), StopCause> {
    let note = |seen: &mut [Seen], solution: &Solution| seen.iter_mut().for_each(|own| own.insert(solution));
    if incremental.decide(assumed, allowance)?.is_err() {
        return Ok(());
    }
    incremental.witnesses(assumed).for_each(|solution| note(seen, solution));
    incremental.ask(assumed);
    let mut at = 0;
    while at < seen.len() && incremental.run(allowance, &mut Guides::default())? == Pause::Assumed {
        let unseen = (at..seen.len()).find_map(|at| Some((at, seen[at].unseen(incremental.tree.store())?)));
        let Some(value) = unseen.map(|(own, value)| (at = own, value).1) else { break };
        let assumption = seen[at].view.is(value);
        seen[at].from = value;
        seen[at].tried |= if seen[at].view.is_small() { assumption.data } else { 0 };
        incremental.tree.push_assumption(assumption);
        let found = incremental.search(allowance, Some(&mut Steering { seen, at, depth: 0, backjumps: 0 }));
        incremental.tree.pop_assumption();
        found?.iter().for_each(|solution| note(seen, solution));
    }
    Ok(())
}

/// Guesses values that have not been seen, in the order of the variables.
struct Steering<'a> {
    seen: &'a [Seen],
    at: usize,
    /// The depth that the last guess led to.
    depth: usize,
    backjumps: u32,
}

impl Brancher for Steering<'_> {
    fn decide(&mut self, state: &State) -> Option<Literal> {
        self.backjumps += u32::from(state.depth() < std::mem::replace(&mut self.depth, state.depth() + 1));
        while let Some(own) = self.seen.get(self.at).filter(|_| self.backjumps < MOST_STEERED_BACKJUMPS) {
            self.at += 1;
            if let Some(value) = own.unseen(state.domains).filter(|_| !state.domains.is_fixed(own.view)) {
                return Some(own.var.is(value));
            }
        }
        None
    }
}
