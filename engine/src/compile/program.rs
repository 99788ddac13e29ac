//! A compiled model, which any number of solvers share.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::{Compiler, Network, Variables};
use crate::clauses::Clauses;
use crate::filter::Filter;
use crate::lanes::Plan;
use crate::limits::{Limits, StopCause, Watch};
use crate::model::{Model, ModelError, Objective, Phase};
use crate::store::{Domains, Followers, Queue, View};

/// How a filter is run.
#[derive(Clone, Copy)]
pub(crate) struct Habits {
    /// Whether its own changes wake it.
    pub reruns: bool,
    /// The length of its constraint's scope, which stands for the time that a run takes.
    pub cost: u32,
}

/// All that the general search needs of a model.
pub(crate) struct Compiled {
    pub variables: Variables,
    pub declared: Domains,
    /// Empty, for each solver to copy.
    pub queue: Queue,
    /// The filters' long lists, likewise.
    pub followers: Followers,
    pub longest_reread: usize,
    pub filters: Vec<Box<dyn Filter>>,
    /// One for each filter.
    pub habits: Vec<Habits>,
    pub clauses: Clauses,
    pub network: Network,
    /// One for each variable of the model; hidden variables have none.
    pub is_distinguishing: Vec<bool>,
    pub objective: Option<Objective<View>>,
    pub phases: Vec<Phase<View>>,
}

impl Compiled {
    /// The model's own variables.
    pub fn vars(&self) -> std::ops::Range<u32> {
        1..self.is_distinguishing.len() as u32
    }

    pub fn distinguishes(&self, var: u32) -> bool {
        self.is_distinguishing.get(var as usize) == Some(&true)
    }
}

/// A compiled [`Model`]. It is immutable and cheap to clone, and threads can share it.
///
/// Compile once, make a [`Solver`](crate::Solver) for each thread, and give each instance's clues to it as
/// assumptions.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let seats = model.vars(3, 1..=3);
/// model.post(all_different(&seats));
/// let mut solver = model.compile()?.solver();
/// for first in 1..=3 {
///     solver.assume([seats[0].is(first)]);
///     assert_eq!(solver.count(), 2);
/// }
/// # Ok::<(), ModelError>(())
/// ```
#[derive(Clone)]
pub struct Program(Arc<Shared>);

struct Shared {
    model: Model,
    usual: Arc<Compiled>,
    strong: OnceLock<Result<Arc<Compiled>, ModelError>>,
    lanes: OnceLock<Result<Arc<Plan>, &'static str>>,
}

impl Model {
    /// Checks the model, and turns it into a [`Program`].
    ///
    /// # Errors
    /// The first modelling mistake, such as an empty domain or a sum that could overflow.
    pub fn compile(&self) -> Result<Program, ModelError> {
        compile_whole(self, false).map(|usual| Program::new(self, usual))
    }

    /// Like [`compile`](Self::compile), but gives up if the time runs out or the work is cancelled.
    ///
    /// ```
    /// # use quandary_engine::*;
    /// let (cancel, mut limits) = (Cancel::new(), Limits::default());
    /// limits.cancel = Some(cancel.clone());
    /// assert!(Model::new().compile_within(&limits)?.is_ok());
    /// cancel.cancel();
    /// assert_eq!(Model::new().compile_within(&limits)?.unwrap_err(), StopCause::Cancelled);
    /// # Ok::<(), ModelError>(())
    /// ```
    ///
    /// # Errors
    /// The outer one is a modelling mistake, and the inner one the limit that was reached.
    pub fn compile_within(&self, limits: &Limits) -> Result<Result<Program, StopCause>, ModelError> {
        let watch = Watch::start(limits);
        Ok(match Compiler::compile(self, false, &|| watch.cause().is_some())? {
            Some(usual) => Ok(Program::new(self, Arc::new(usual))),
            None => Err(watch.cause().unwrap_or(StopCause::Cancelled)),
        })
    }
}

fn compile_whole(model: &Model, is_strong: bool) -> Result<Arc<Compiled>, ModelError> {
    Ok(Arc::new(Compiler::compile(model, is_strong, &|| false)?.expect("nothing stops it")))
}

impl Program {
    fn new(model: &Model, usual: Arc<Compiled>) -> Self {
        Program(Arc::new(Shared {
            model: model.clone(),
            usual,
            strong: OnceLock::new(),
            lanes: OnceLock::new(),
        }))
    }

    pub(crate) fn model(&self) -> &Model {
        &self.0.model
    }

    /// Whether the model minimises or maximises something, so that each solution is better than the last.
    pub fn has_objective(&self) -> bool {
        self.usual().objective.is_some()
    }

    pub(crate) fn usual(&self) -> &Arc<Compiled> {
        &self.0.usual
    }

    /// The model compiled for domain consistency, with the same numbers for its variables.
    pub(crate) fn strong(&self) -> Result<Arc<Compiled>, ModelError> {
        self.0.strong.get_or_init(|| compile_whole(&self.0.model, true)).clone()
    }

    /// How the lane kernel would run the model, or why it cannot.
    pub(crate) fn lanes(&self) -> Result<Arc<Plan>, &'static str> {
        self.0.lanes.get_or_init(|| Plan::new(&self.0.model).map(Arc::new)).clone()
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Model { variables, constraints, .. } = &self.0.model;
        out.debug_struct("Program")
            .field("variables", &(variables.len() - 1))
            .field("constraints", &constraints.len())
            .finish()
    }
}
