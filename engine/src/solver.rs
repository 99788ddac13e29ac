//! A program with its own search state, and the short ways to ask it for solutions.

use std::fmt;
use std::sync::Arc;

use crate::compile::Program;
use crate::model::{Literal, Model, ModelError};
use crate::observe::{State, Step};
use crate::processor::InstructionSet;
use crate::query::Search;
use crate::refusal::Refusal;
use crate::search::{Driver, Policy};
use crate::settings::Settings;
use crate::solution::Solution;
use crate::stats::Stats;

/// Searches a [`Program`]. Each question starts afresh, so its answer and effort never depend on earlier ones.
///
/// The methods here run without limits. [`search`](Self::search) adds limits, threads, shards, a brancher or an
/// observer.
pub struct Solver {
    pub(crate) driver: Driver,
    pub(crate) is_stepping: bool,
}

impl Model {
    /// Compiles the model, and makes a solver with the default settings.
    ///
    /// # Errors
    /// As for [`compile`](Self::compile).
    pub fn solver(&self) -> Result<Solver, ModelError> {
        Ok(self.compile()?.solver())
    }
}

impl Program {
    /// A solver with the default settings.
    pub fn solver(&self) -> Solver {
        let instruction_set = InstructionSet::allowed().unwrap_or(InstructionSet::Portable);
        Solver::new(
            Policy::new(self, &Settings::default(), instruction_set).expect("the defaults serve every model"),
        )
    }

    /// A solver with these settings.
    ///
    /// # Errors
    /// If they contradict each other or cannot serve this model, or if the environment variable `QUANDARY_SIMD`,
    /// which caps the instruction set, is not `portable`, `avx2` or `avx512`.
    pub fn solver_with(&self, settings: &Settings) -> Result<Solver, Refusal> {
        Policy::new(self, settings, InstructionSet::allowed()?).map(Solver::new)
    }
}

impl Solver {
    pub(crate) fn new(policy: Policy) -> Self {
        Solver { driver: Driver::new(Arc::new(policy)), is_stepping: false }
    }

    /// Makes later searches find only solutions in which these literals hold. It replaces earlier assumptions.
    ///
    /// # Panics
    /// If a variable belongs to another model.
    #[track_caller]
    pub fn assume(&mut self, literals: impl IntoIterator<Item: Into<Literal>>) -> &mut Self {
        let Driver { assumptions, policy, .. } = &mut self.driver;
        assumptions.clear();
        for literal in literals.into_iter().map(Into::into) {
            assumptions.push(policy.compiled.variables.expect_lit(literal));
        }
        self.is_stepping = false;
        self
    }

    /// A solution, if there is one.
    pub fn solve(&mut self) -> Option<Solution> {
        self.solutions().next()
    }

    /// Each solution, found only when it is asked for. If the model has an objective, each is better than the last.
    pub fn solutions(&mut self) -> impl Iterator<Item = Solution> + '_ {
        self.search().solutions().map_while(Result::ok)
    }

    /// How many solutions [`solutions`](Self::solutions) would give.
    pub fn count(&mut self) -> u64 {
        self.search().count().unwrap_or_else(|stopped| stopped.found())
    }

    /// A solution with the best value of the model's objective, or any solution if it has no objective.
    pub fn best(&mut self) -> Option<Solution> {
        self.search().best().unwrap_or(None)
    }

    /// Sets up a search with more options.
    pub fn search(&mut self) -> Search<'_> {
        self.is_stepping = false;
        Search::new(&mut self.driver)
    }

    /// The effort of the latest search.
    pub fn stats(&self) -> Stats {
        self.driver.stats()
    }

    /// How large the model is, in words of state and mentions of variables, and one constraint's share of that.
    #[doc(hidden)]
    pub fn size(&self) -> (u64, u64) {
        let compiled = &self.driver.policy.compiled;
        let parts = &compiled.network.parts;
        let mentions: usize = parts.iter().map(|part| part.scope.len()).sum();
        let bitsets = compiled.declared.cells.len() - 2 * compiled.declared.forms.len();
        (
            (mentions + compiled.declared.cells.len()) as u64,
            ((mentions + bitsets) / parts.len().max(1)) as u64,
        )
    }

    /// Takes one step of a search for all solutions, or returns `None` at its end. The first call, and the first
    /// after any other question or assumption, starts the search. It does not use the lane kernel.
    ///
    /// ```
    /// # use quandary_engine::*;
    /// let mut model = Model::new();
    /// let coin = model.bool();
    /// let mut solver = model.solver()?;
    /// while solver.step() != Some(Step::Solved) {}
    /// assert_eq!(solver.state().unwrap().value(coin), Some(0));
    /// # Ok::<(), ModelError>(())
    /// ```
    pub fn step(&mut self) -> Option<Step> {
        if !std::mem::replace(&mut self.is_stepping, true) {
            self.driver.most_decisions = u64::MAX;
            self.driver.start(false, (0, 1));
        }
        self.driver.visible_step()
    }

    /// The state after the latest [`step`](Self::step), if that search is under way.
    pub fn state(&self) -> Option<State<'_>> {
        self.driver.state().filter(|_| self.is_stepping)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Solver").field("stats", &self.stats()).finish_non_exhaustive()
    }
}
