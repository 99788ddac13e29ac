//! Solving under assumptions, and the cores that say which of them clash.

use std::fmt;

use rustc_hash::FxHashSet;

use super::incremental::{Allowance, Incremental};
use super::repair::Repair;
use super::state::Solver;
use super::stopped::Stopped;
use crate::limits::StopCause;
use crate::model::Variant;
use crate::program::Program;
use crate::search::{Policy, Propagation};
use crate::solution::Solution;
use crate::store::Lit;
use crate::variable::Literal;

/// A compilation has this many selectors for scopes to come, once a scope has been opened.
const SPARE_SELECTORS: usize = 128;
/// While a core shrinks, a question gets this many decisions at first, beyond one for each variable. Those left open
/// are asked again with [`EFFORT_GROWTH`] times as many, by when the easy ones have made the core smaller.
const FIRST_EFFORT: u64 = 1000;
const EFFORT_GROWTH: u64 = 8;

/// What [`Solver::solve_assuming`] found.
#[derive(Clone, Debug)]
pub enum Answer {
    /// A solution in which all the assumptions hold.
    Solved(Solution),
    /// There is none.
    Impossible(Core),
    /// A limit was hit first.
    Stopped(Stopped),
}

/// Assumptions that no solution meets together. An empty one says that the model has no solution at all.
///
/// It prints as a list, by the [names](crate::Model::name) of its variables.
#[derive(Clone)]
pub struct Core {
    literals: Vec<Literal>,
    is_minimal: bool,
    program: Program,
}

impl Core {
    /// The assumptions, in the order in which they were given.
    pub fn literals(&self) -> &[Literal] {
        &self.literals
    }

    /// Whether [`Solver::shrink`] has shown that there is a solution without any one of them.
    pub fn is_minimal(&self) -> bool {
        self.is_minimal
    }
}

impl fmt::Display for Core {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(
            &Vec::from_iter(self.literals.iter().map(|&own| self.program.model().show(own))).join(", "),
        )
    }
}

impl fmt::Debug for Core {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Core").field(&self.literals).finish()
    }
}

impl Solver {
    /// Finds a solution in which these literals hold, as well as those [assumed](Self::assume), or a core of them.
    /// An objective is not optimised. What is learned on the way speeds up later questions.
    ///
    /// ```
    /// # use quandary_engine::*;
    /// let mut model = Model::new();
    /// let seats = model.vars(3, 1..=3);
    /// model.post(all_different(&seats));
    /// let wishes = [seats[0].is(1), seats[1].is(2), seats[2].is(1)];
    /// let Answer::Impossible(core) = model.solver()?.solve_assuming(wishes) else { panic!() };
    /// assert_eq!(core.literals(), [wishes[0], wishes[2]]);
    /// # Ok::<(), ModelError>(())
    /// ```
    pub fn solve_assuming(&mut self, literals: impl IntoIterator<Item: Into<Literal>>) -> Answer {
        let literals = self.with_assumed(literals);
        let answer = self.question(|incremental, allowance| {
            let assumptions = paired(incremental, &literals);
            let found = incremental.decide(&lits(&assumptions), allowance)?;
            Ok(found.map_err(|core| only(assumptions, &core)))
        });
        match answer {
            Ok(Ok(solution)) => Answer::Solved(solution),
            Ok(Err(core)) => Answer::Impossible(self.core(core, false)),
            Err(stopped) => Answer::Stopped(stopped),
        }
    }

    /// Drops assumptions from a core of this solver's model until each one that is left is needed. The last are
    /// tried first. If a limit is hit, the result is a core still, but not known to be [minimal](Core::is_minimal).
    ///
    /// Only the core's own literals are assumed meanwhile.
    pub fn shrink(&mut self, core: &Core) -> Core {
        let switches: Vec<Literal> = self.model().switches.iter().map(|&switch| !switch).collect();
        let shrunk = self.question(|incremental, allowance| {
            let mut deletion = Deletion {
                core: paired(incremental, &core.literals),
                needed: FxHashSet::default(),
                switched_off: lits(&paired(incremental, &switches)),
            };
            let is_minimal = deletion.run(incremental, allowance).is_ok();
            Ok((deletion.core, is_minimal))
        });
        shrunk.map_or_else(|_| core.clone(), |(core, is_minimal)| self.core(core, is_minimal))
    }

    fn core(&self, core: Vec<(Literal, Lit)>, is_minimal: bool) -> Core {
        Core {
            literals: core.into_iter().map(|own| own.0).collect(),
            is_minimal,
            program: self.program.clone(),
        }
    }

    pub(super) fn with_assumed(&self, literals: impl IntoIterator<Item: Into<Literal>>) -> Vec<Literal> {
        self.assumed.iter().copied().chain(literals.into_iter().map(Into::into)).collect()
    }

    /// Puts one question to the incremental search, under the solver's limits.
    pub(super) fn question<T>(
        &mut self,
        ask: impl FnOnce(&mut Incremental, &Allowance) -> Result<T, StopCause>,
    ) -> Result<T, Stopped> {
        let allowance = Allowance::start(&self.limits);
        self.latest = Some(Default::default());
        let answer = self.catch_up(&allowance).and_then(|mut incremental| {
            incremental.clear_stats();
            let answer = ask(&mut incremental, &allowance);
            (self.latest, self.incremental) = (Some(incremental.stats()), Some(incremental));
            answer
        });
        answer.map_err(|cause| Stopped::new(cause, 0))
    }

    /// Takes the incremental search out, for the model as it is now.
    fn catch_up(&mut self, allowance: &Allowance) -> Result<Box<Incremental>, StopCause> {
        if let Some(incremental) = self.incremental.take_if(|incremental| !incremental.is_stale) {
            return Ok(incremental);
        }
        let scopes = Vec::from_iter(self.scopes.iter().map(|scope| scope.1));
        let selectors = if scopes.is_empty() { 0 } else { scopes.len() + SPARE_SELECTORS };
        let compiled = if selectors == 0 && !self.is_stale {
            self.driver.policy.compiled.clone()
        } else {
            let is_strong = self.settings.propagation == Some(Propagation::Strong);
            let variant = Variant { is_strong, selectors, scopes: &scopes };
            self.model().translate_within(&variant, &allowance.deadline).expect("each edit was checked")?
        };
        let policy =
            Policy { budgets: self.driver.policy.budgets, ..Policy::incremental(compiled, &self.settings) };
        let repair = Repair::new(self.model(), &policy.compiled, &self.settings);
        Ok(Box::new(Incremental::new(policy, repair, (scopes.len(), selectors), self.incremental.take())))
    }
}

/// Each literal beside the engine's own form of it.
pub(super) fn paired(incremental: &Incremental, literals: &[Literal]) -> Vec<(Literal, Lit)> {
    let variables = &incremental.compiled().variables;
    literals.iter().map(|&literal| (literal, variables.expect_lit(literal))).collect()
}

pub(super) fn lits(assumptions: &[(Literal, Lit)]) -> Vec<Lit> {
    assumptions.iter().map(|own| own.1).collect()
}

/// The first assumption for each literal of a core.
fn only(mut assumptions: Vec<(Literal, Lit)>, core: &[Lit]) -> Vec<(Literal, Lit)> {
    let mut core: FxHashSet<Lit> = core.iter().copied().collect();
    assumptions.retain(|own| core.remove(&own.1));
    assumptions
}

/// Deletion-based minimisation, in which each smaller core that turns up takes the place of the last.
struct Deletion {
    core: Vec<(Literal, Lit)>,
    needed: FxHashSet<Lit>,
    /// That each of the model's switches is off. A search is quicker for knowing it of those that it need not turn on.
    switched_off: Vec<Lit>,
}

impl Deletion {
    fn run(&mut self, incremental: &mut Incremental, allowance: &Allowance) -> Result<(), StopCause> {
        let mut effort = FIRST_EFFORT + incremental.compiled().vars().len() as u64;
        while self.core.iter().any(|own| !self.needed.contains(&own.1)) {
            for candidate in lits(&self.core).into_iter().rev() {
                let decisions = allowance.decisions.min(incremental.stats().decisions.saturating_add(effort));
                match self.try_without(candidate, incremental, &Allowance { decisions, ..allowance.clone() })
                {
                    Err(StopCause::Decisions) if decisions < allowance.decisions => {}
                    result => result?,
                }
            }
            effort = effort.saturating_mul(EFFORT_GROWTH);
        }
        Ok(())
    }

    fn try_without(
        &mut self,
        candidate: Lit,
        incremental: &mut Incremental,
        allowance: &Allowance,
    ) -> Result<(), StopCause> {
        let rest: Vec<Lit> = self.core.iter().map(|own| own.1).filter(|&lit| lit != candidate).collect();
        if rest.len() == self.core.len() || self.needed.contains(&candidate) {
            return Ok(());
        }
        let in_use: FxHashSet<u32> = rest.iter().map(|lit| lit.var).collect();
        let off = Vec::from_iter(self.switched_off.iter().copied().filter(|lit| !in_use.contains(&lit.var)));
        let mut answer = incremental.decide(&[&rest[..], &off].concat(), allowance)?;
        if answer.as_ref().is_err_and(|core| core.iter().any(|lit| off.contains(lit))) {
            answer = incremental.decide(&rest, allowance)?;
        }
        match answer {
            Ok(_) => _ = self.needed.insert(candidate),
            Err(smaller) => self.core = only(std::mem::take(&mut self.core), &smaller),
        }
        Ok(())
    }
}
