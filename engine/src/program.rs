//! A compiled model, which any number of solvers share.

use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::bits::is_single;
use crate::compile::Compiled;
use crate::lanes::Plan;
use crate::limits::{Deadline, Limits, StopCause};
use crate::model::{Model, Variant};
use crate::store::{Lit, Op};
use crate::variable::{Literal, ModelError};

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
        self.translate(&Variant::default()).map(|usual| Program::new(self, usual))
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
        let deadline = Deadline::start(limits);
        let usual = self.translate_within(&Variant::default(), &deadline)?;
        Ok(usual.map(|usual| Program::new(self, usual)))
    }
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

    /// The model that was compiled.
    pub fn model(&self) -> &Model {
        &self.0.model
    }

    /// Whether some table of the model is [scored](crate::Table::scored).
    pub fn has_scores(&self) -> bool {
        self.usual().network.tables.iter().any(|table| table.rows.levels.is_some())
    }

    /// Whether the model minimises or maximises something, so that each solution is better than the last.
    pub fn has_objective(&self) -> bool {
        self.usual().objective.is_some()
    }

    /// What a guess on a table's row says, as under [`Branch::Rows`](crate::Branch::Rows): a literal for each
    /// of the table's variables, in order. For any other literal it is empty.
    ///
    /// ```
    /// # use quandary_engine::*;
    /// let mut model = Model::new();
    /// let (vars, row) = (model.vars(2, 0..9), model.var(0..2));
    /// model.post(table_row(&vars, &Table::new(2, [[1, 2], [7, 8]]), row));
    /// assert_eq!(model.compile()?.row_literals(row.is(1)), [vars[0].is(7), vars[1].is(8)]);
    /// # Ok::<(), ModelError>(())
    /// ```
    pub fn row_literals(&self, guess: Literal) -> Vec<Literal> {
        let compiled = self.usual();
        let spell = |lit: Lit| {
            let table = compiled.network.table_with_row(lit.var)?;
            let row = match lit.op {
                Op::In if is_single(lit.data) => lit.data.checked_ilog2()? as usize,
                Op::Is => lit.data as usize,
                _ => return None,
            };
            let values = (row < table.rows.count).then(|| table.rows.row(row))?;
            let vars = table
                .vars
                .iter()
                .zip(values)
                .filter(|(var, _)| var.var != 0)
                .map(|(var, value)| var.is(value));
            vars.map(|lit| (!compiled.declared.fails(lit)).then(|| compiled.variables.literal(lit))).collect()
        };
        compiled.variables.lit(guess).ok().and_then(spell).unwrap_or_default()
    }

    pub(crate) fn usual(&self) -> &Arc<Compiled> {
        &self.0.usual
    }

    /// The model compiled for domain consistency, with the same numbers for its variables.
    pub(crate) fn strong(&self) -> Result<Arc<Compiled>, ModelError> {
        self.0
            .strong
            .get_or_init(|| self.0.model.translate(&Variant { is_strong: true, ..Variant::default() }))
            .clone()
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
