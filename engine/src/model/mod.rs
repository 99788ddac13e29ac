//! Models: variables and constraints as plain data.

mod constraint;
mod domain;
mod error;
mod linear;
mod literal;
mod var;

use std::borrow::Borrow;
use std::sync::atomic::{AtomicU32, Ordering};

use indexmap::IndexSet;

use crate::heuristics::{ValueOrder, VarOrder};
use crate::store::LONGEST_REREAD;

pub(crate) use constraint::Structure;
pub use constraint::{Constraint, Posted};
pub use domain::Domain;
pub use error::{Mistake, ModelError};
pub use linear::{Linear, sum};
pub use literal::{Literal, Relation};
pub use var::Var;
pub(crate) use var::collect;

/// Variables, and the constraints between them.
///
/// Building a model never fails: mistakes surface in one place, when it is [compiled](Self::compile). A clone
/// shares the variables made so far, so it can be extended without changing the original.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let seats = model.vars(3, 1..=3);
/// model.post(all_different(&seats)).label("one guest a seat");
/// assert_eq!(model.solver()?.count(), 6);
/// # Ok::<(), ModelError>(())
/// ```
#[derive(Debug)]
pub struct Model {
    /// Marks the variables made from now on. Each clone has its own, so that their variables cannot be confused.
    pub(crate) id: u32,
    /// Each variable's maker and values. The first is the number zero.
    pub(crate) variables: Vec<(u32, Domain)>,
    pub(crate) constraints: Vec<Posted>,
    pub(crate) distinguishing: Option<Vec<Var>>,
    pub(crate) objective: Option<Objective<Var>>,
    pub(crate) phases: Vec<Phase<Var>>,
    /// A longer list gets a digest. Only tests change this.
    pub(crate) longest_reread: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Objective<V> {
    pub var: V,
    pub is_maximised: bool,
}

/// Variables to branch on, and how.
#[derive(Clone, Debug)]
pub(crate) struct Phase<V> {
    pub vars: Vec<V>,
    pub var_order: VarOrder,
    pub value_order: ValueOrder,
}

fn fresh_id() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Model {
    /// An empty model.
    pub fn new() -> Self {
        let variables = vec![(0, [0].into())];
        Model {
            id: fresh_id(),
            variables,
            constraints: Vec::new(),
            distinguishing: None,
            objective: None,
            phases: Vec::new(),
            longest_reread: LONGEST_REREAD,
        }
    }

    /// A new variable that takes one of `domain`'s values.
    pub fn var(&mut self, domain: impl Into<Domain>) -> Var {
        self.variables.push((self.id, domain.into()));
        Var::new(self.id, self.variables.len() as u32 - 1)
    }

    /// `count` new variables with the same domain.
    pub fn vars(&mut self, count: usize, domain: impl Into<Domain>) -> Vec<Var> {
        let domain = domain.into();
        (0..count).map(|_| self.var(&domain)).collect()
    }

    /// A new Boolean: a variable that is 0 (false) or 1 (true).
    pub fn bool(&mut self) -> Var {
        self.var(0..=1)
    }

    /// `count` new Booleans.
    pub fn bools(&mut self, count: usize) -> Vec<Var> {
        self.vars(count, 0..=1)
    }

    /// Requires `constraint` of every solution.
    pub fn post(&mut self, constraint: impl Into<Constraint>) -> &mut Posted {
        let index = self.constraints.len();
        self.constraints.push(Posted { constraint: constraint.into(), label: None });
        &mut self.constraints[index]
    }

    /// Tells solutions apart by these variables alone, so that helper variables never inflate a count.
    ///
    /// Without this call every variable counts. A later call replaces an earlier one.
    ///
    /// ```
    /// # use quandary_engine::*;
    /// let mut model = Model::new();
    /// let (shown, helper) = (model.var(1..=3), model.var(1..=100));
    /// model.distinguish([shown]);
    /// assert_eq!(model.solver()?.count(), 3);
    /// # Ok::<(), ModelError>(())
    /// ```
    pub fn distinguish(&mut self, vars: impl IntoIterator<Item: Borrow<Var>>) {
        self.distinguishing = Some(collect(vars));
    }

    /// Asks for the least value of `objective`: each solution is then better than the one before, and
    /// [`Solver::best`](crate::Solver::best) gives the last. A later objective replaces an earlier one.
    ///
    /// ```
    /// # use quandary_engine::*;
    /// let mut model = Model::new();
    /// let (x, y) = (model.var(0..10), model.var(0..10));
    /// model.post((x * 3 + y).equals(20));
    /// model.minimise(x);
    /// assert_eq!(model.solver()?.best().unwrap().value(x), 4);
    /// # Ok::<(), ModelError>(())
    /// ```
    pub fn minimise(&mut self, objective: impl Into<Linear>) {
        self.objective = Some(Objective { var: self.define(objective), is_maximised: false });
    }

    /// Asks for the greatest value of `objective`; see [`minimise`](Self::minimise).
    pub fn maximise(&mut self, objective: impl Into<Linear>) {
        self.objective = Some(Objective { var: self.define(objective), is_maximised: true });
    }

    /// Makes the search fix these variables first, in these orders. Each further call adds a later phase.
    ///
    /// ```
    /// # use quandary_engine::*;
    /// let mut model = Model::new();
    /// let seats = model.vars(3, 1..=3);
    /// model.post(all_different(&seats));
    /// model.branch_on(&seats, VarOrder::Input, ValueOrder::Max);
    /// assert_eq!(model.solver()?.solve().unwrap().values(&seats), [3, 2, 1]);
    /// # Ok::<(), ModelError>(())
    /// ```
    pub fn branch_on(
        &mut self,
        vars: impl IntoIterator<Item: Borrow<Var>>,
        var_order: VarOrder,
        value_order: ValueOrder,
    ) {
        self.phases.push(Phase { vars: collect(vars), var_order, value_order });
    }

    /// The labels of the constraints, each once, in the order of posting.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.constraints
            .iter()
            .filter_map(|posted| posted.label.as_deref())
            .collect::<IndexSet<_>>()
            .into_iter()
    }

    /// Drops each constraint whose label `keep` rejects.
    ///
    /// ```
    /// # use quandary_engine::*;
    /// let mut model = Model::new();
    /// let x = model.var(1..=9);
    /// model.post(x.at_most(3)).label("small");
    /// model.post(x.at_least(7)).label("large");
    /// model.retain(|label| label != Some("large"));
    /// assert_eq!(model.labels().collect::<Vec<_>>(), ["small"]);
    /// ```
    pub fn retain(&mut self, mut keep: impl FnMut(Option<&str>) -> bool) {
        self.constraints.retain(|posted| keep(posted.label.as_deref()));
    }

    /// The least and greatest value that a variable of this model was declared with.
    pub(crate) fn bounds(&self, var: Var) -> Option<(i128, i128)> {
        let (min, max) = self.variables.get(var.index as usize)?.1.bounds()?;
        let [a, b] =
            [min, max].map(|value| i128::from(value) * i128::from(var.scale) + i128::from(var.offset));
        Some((a.min(b), a.max(b)))
    }
}

impl Default for Model {
    fn default() -> Self {
        Model::new()
    }
}

impl Clone for Model {
    fn clone(&self) -> Self {
        Model {
            id: fresh_id(),
            variables: self.variables.clone(),
            constraints: self.constraints.clone(),
            distinguishing: self.distinguishing.clone(),
            objective: self.objective,
            phases: self.phases.clone(),
            longest_reread: self.longest_reread,
        }
    }
}
