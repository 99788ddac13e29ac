//! A solver, and what it keeps between questions.

use std::fmt;
use std::sync::Arc;

use super::incremental::Incremental;
use crate::compile::Space;
use crate::limits::Limits;
use crate::model::Model;
use crate::processor::InstructionSet;
use crate::program::Program;
use crate::refusal::Refusal;
use crate::search::{Driver, Policy, Settings};
use crate::stats::Stats;
use crate::store::Lit;
use crate::variable::{Literal, ModelError};

/// Answers questions about a model. It can be stored, and sent to another thread.
///
/// | Question | Ask | Builds on earlier questions |
/// |---|---|---|
/// | One solution, all, how many, the best | [`solve`](Self::solve), [`solutions`](Self::solutions), [`count`](Self::count), [`best`](Self::best), [`search`](Self::search) | No, so the answer and the effort repeat |
/// | A solution, or which assumptions clash | [`solve_assuming`](Self::solve_assuming), [`shrink`](Self::shrink) | Yes |
/// | Which values occur in some solution | [`supported`](Self::supported) | Yes |
/// | What follows with no search, and why | [`propagate`](Self::propagate) | No |
/// | Which labelled rules clash | [`clash`](Self::clash) | No |
///
/// Those that build on earlier ones share learned clauses, activities, phases and recent solutions. They always
/// learn, whatever the [`Settings`] say of strategy and propagation. Between questions you can
/// [`assume`](Self::assume) literals, [`post`](Self::post) constraints, and [`push`](Self::push) and
/// [`pop`](Self::pop) them.
pub struct Solver {
    pub(super) program: Program,
    pub(super) settings: Settings,
    /// The solver's own copy of the model, once it has been edited, and whether `program` is older than that.
    pub(super) edited: Option<Box<Model>>,
    pub(super) is_stale: bool,
    /// How many variables and constraints the model had at each `push`.
    pub(super) scopes: Vec<(usize, usize)>,
    pub(super) assumed: Vec<Literal>,
    pub(super) limits: Limits,

    /// For the searches that start afresh.
    pub(super) driver: Driver,
    pub(super) is_stepping: bool,
    pub(super) incremental: Option<Box<Incremental>>,
    /// For `propagate`: a space that logs everything, and has no learned clauses.
    pub(super) traced: Option<Box<Space>>,
    /// The effort of the latest question, unless the driver answered it.
    pub(super) latest: Option<Stats>,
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
        let settings = Settings::default();
        let policy = Policy::new(self, &settings, instruction_set).expect("the defaults serve every model");
        Solver::new(self, &settings, policy)
    }

    /// A solver with these settings.
    ///
    /// # Errors
    /// If they contradict each other or cannot serve this model, or if the environment variable `QUANDARY_SIMD`,
    /// which caps the instruction set, is not `portable`, `neon`, `avx2` or `avx512`.
    pub fn solver_with(&self, settings: &Settings) -> Result<Solver, Refusal> {
        Ok(Solver::new(self, settings, Policy::new(self, settings, InstructionSet::allowed()?)?))
    }
}

impl Solver {
    pub(super) fn new(program: &Program, settings: &Settings, policy: Policy) -> Self {
        let (edited, is_stale, scopes, assumed, limits, is_stepping, incremental, traced, latest) =
            Default::default();
        let (program, settings, driver) = (program.clone(), settings.clone(), Driver::new(Arc::new(policy)));
        Solver {
            program,
            settings,
            edited,
            is_stale,
            scopes,
            assumed,
            limits,
            driver,
            is_stepping,
            incremental,
            traced,
            latest,
        }
    }

    /// The model, with all that has been posted to the solver.
    pub fn model(&self) -> &Model {
        self.edited.as_deref().unwrap_or(self.program.model())
    }

    /// Makes later questions ask only about solutions in which these literals hold. It replaces earlier assumptions.
    ///
    /// # Panics
    /// If a variable belongs to another model. So does each method that takes a variable or a literal.
    #[track_caller]
    pub fn assume(&mut self, literals: impl IntoIterator<Item: Into<Literal>>) -> &mut Self {
        self.assumed.clear();
        self.assumed.extend(literals.into_iter().map(Into::into));
        self.is_stepping = false;
        if let Some(&literal) = self.assumed.iter().find(|literal| !self.model().owns(literal.var())) {
            self.assumed.clear();
            panic!("{}", ModelError::foreign().at(format!("{:?}", literal.var())));
        }
        self
    }

    /// Sets the limits of each later question that can say that it was [`Stopped`](crate::Stopped): all but
    /// [`solve`](Self::solve), [`solutions`](Self::solutions), [`count`](Self::count) and [`best`](Self::best).
    pub fn set_limits(&mut self, limits: &Limits) -> &mut Self {
        self.limits = limits.clone();
        self
    }

    /// Forgets what earlier questions taught, so that later ones are answered as by a new solver.
    pub fn forget(&mut self) -> &mut Self {
        self.incremental = None;
        self
    }

    /// The effort of the latest question.
    pub fn stats(&self) -> Stats {
        self.latest.unwrap_or_else(|| self.driver.stats())
    }

    /// Compiles the model again if it has been edited.
    pub(super) fn recompile(&mut self) -> Result<(), Refusal> {
        if self.is_stale {
            let program = self.model().compile().expect("each edit was checked");
            let policy =
                Policy::for_checked_settings(&program, &self.settings, self.driver.policy.instruction_set)?;
            (self.program, self.driver) = (program, Driver::new(Arc::new(policy)));
            (self.is_stale, self.traced) = (false, None);
        }
        Ok(())
    }

    /// The driver, ready to start a search under the assumptions.
    pub(super) fn fresh_driver(&mut self) -> &mut Driver {
        self.recompile().expect("each edit was checked");
        let Driver { facts, policy, .. } = &mut self.driver;
        facts.clear();
        facts.extend(
            self.assumed.iter().map(|&literal| -> Lit { policy.compiled.variables.expect_lit(literal) }),
        );
        (self.is_stepping, self.latest) = (false, None);
        &mut self.driver
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Solver").field("stats", &self.stats()).finish_non_exhaustive()
    }
}
