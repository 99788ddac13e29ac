//! Models: variables and constraints as plain data.

mod derive;
mod display;
mod inspect;
mod roles;
mod translate;

use std::borrow::Borrow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use indexmap::IndexMap;
pub(crate) use translate::Variant;

use crate::compile::{Goal, Objective, Phase};
use crate::constraints::{Constraint, member};
use crate::orders::{ValueOrder, VarOrder};
use crate::store::LONGEST_REREAD;
use crate::variable::{Domain, Linear, Literal, Substitution, Var};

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
#[derive(Clone, Debug)]
pub struct Model {
    pub(crate) id: Maker,
    /// Each variable's maker and values. The first is the number zero.
    pub(crate) variables: Vec<(u32, Domain)>,
    pub(crate) names: IndexMap<u32, String>,
    pub(crate) constraints: Vec<Posted>,
    /// The variables that [`add_switches`](Self::add_switches) made.
    pub(crate) switches: Vec<Var>,
    pub(crate) goal: Goal,
    /// What became of the user's variables, if this model was presolved.
    pub(crate) substitution: Option<Arc<Substitution>>,
    /// A longer list gets a segment tree. Only tests change this.
    pub(crate) longest_reread: usize,
}

/// Marks the variables that a model makes. Each clone gets its own, so that their variables cannot be confused.
#[derive(Debug)]
pub(crate) struct Maker(pub u32);

impl Maker {
    fn new() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(1);
        Maker(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl Clone for Maker {
    fn clone(&self) -> Self {
        Maker::new()
    }
}

/// A constraint that has been posted, and can be given a label.
#[derive(Clone, Debug)]
pub struct Posted {
    pub(crate) constraint: Constraint,
    pub(crate) notes: Notes,
}

/// What stays with a constraint, however presolve rewrites it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notes {
    pub label: Option<Box<str>>,
    /// Its position before presolve.
    pub number: Option<u32>,
    pub is_tabulated: bool,
    pub is_implied: bool,
}

impl Posted {
    /// Names the constraint in the puzzle's own terms ("row 3"), for errors and diagnoses.
    pub fn label(&mut self, label: impl Into<String>) -> &mut Self {
        self.notes.label = Some(label.into().into());
        self
    }

    /// Asks [presolve](Model::presolved) to make an equation of three variables a table, which is domain consistent.
    /// It does so if the two smaller domains make at most 4,096 pairs.
    pub fn tabulate(&mut self) -> &mut Self {
        self.notes.is_tabulated = true;
        self
    }

    /// Says that the constraint follows from the others, and is there only to speed the search up. Code that leaves
    /// rules out then knows that this one may not hold.
    pub fn implied(&mut self) -> &mut Self {
        self.notes.is_implied = true;
        self
    }

    /// Whether it was marked as [`implied`](Self::implied).
    pub fn is_implied(&self) -> bool {
        self.notes.is_implied
    }

    /// Its label, if it has one.
    pub fn get_label(&self) -> Option<&str> {
        self.notes.label.as_deref()
    }

    /// What was posted.
    pub fn constraint(&self) -> &Constraint {
        &self.constraint
    }
}

impl Model {
    /// An empty model.
    pub fn new() -> Self {
        let (id, variables) = (Maker::new(), vec![(0, [0].into())]);
        let (names, constraints, switches, goal, substitution) = Default::default();
        Model {
            id,
            variables,
            names,
            constraints,
            switches,
            goal,
            substitution,
            longest_reread: LONGEST_REREAD,
        }
    }

    /// A new variable that takes one of `domain`'s values.
    pub fn var(&mut self, domain: impl Into<Domain>) -> Var {
        self.variables.push((self.id.0, domain.into()));
        Var::new(self.id.0, self.variables.len() as u32 - 1)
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

    /// Gives a variable the name by which models and cores print it, and returns the variable.
    ///
    /// ```
    /// # use quandary_engine::*;
    /// let mut model = Model::new();
    /// let [hens, rabbits] = ["hens", "rabbits"].map(|name| {
    ///     let count = model.var(0..=35);
    ///     model.name(count, name)
    /// });
    /// model.post((2 * hens + 4 * rabbits).equals(94)).label("legs");
    /// assert_eq!(model.to_string(), "hens in 0..=35\nrabbits in 0..=35\nlegs: 2*hens + 4*rabbits = 94\n");
    /// # Ok::<(), ModelError>(())
    /// ```
    pub fn name(&mut self, var: Var, name: impl Into<String>) -> Var {
        if self.domain(var).is_some() {
            self.names.insert(self.resolve(var).index, name.into());
        }
        var
    }

    /// Requires `constraint` of every solution.
    pub fn post(&mut self, constraint: impl Into<Constraint>) -> &mut Posted {
        let (index, constraint) = (self.constraints.len(), self.adopted(constraint.into()));
        self.constraints.push(Posted { constraint, notes: Notes::default() });
        &mut self.constraints[index]
    }

    /// Takes all but these values out of the domain of a variable or a view. If that would leave none, it posts a
    /// constraint that cannot hold instead, and returns false.
    ///
    /// ```
    /// # use quandary_engine::*;
    /// let mut model = Model::new();
    /// let x = model.var(1..=9);
    /// model.restrict(2 * x, &(0..=7).into());
    /// assert_eq!(model.domain(x), Some(&(1..=3).into()));
    /// ```
    pub fn restrict(&mut self, var: Var, values: &Domain) -> bool {
        let var = self.resolve(var);
        if !self.owns(var) || var == Var::OVERFLOWED {
            // Compiling reports the mistake.
            self.post(member(var, values));
            return true;
        }
        let domain = &mut self.variables[var.index as usize].1;
        let left = domain.intersection(&values.preimage(var));
        if left.bounds().is_none() {
            self.post(Literal::from(false));
            return false;
        }
        *domain = left;
        true
    }

    /// The same constraint, about this model's own variables.
    fn adopted(&self, constraint: Constraint) -> Constraint {
        if self.substitution.is_some() { constraint.map_vars(|var| self.resolve(var)) } else { constraint }
    }

    fn resolve_all(&self, vars: impl IntoIterator<Item: Borrow<Var>>) -> Vec<Var> {
        vars.into_iter().map(|var| self.resolve(*var.borrow())).collect()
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
        self.goal.distinguishing = Some(self.resolve_all(vars));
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
        self.goal.objective = Some(Objective { var: self.define(objective), is_maximised: false });
    }

    /// Asks for the greatest value of `objective`; see [`minimise`](Self::minimise).
    pub fn maximise(&mut self, objective: impl Into<Linear>) {
        self.goal.objective = Some(Objective { var: self.define(objective), is_maximised: true });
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
        self.goal.phases.push(Phase { vars: self.resolve_all(vars), var_order, value_order });
    }

    /// Suggests values to try first, such as those of a known solution. They may be partial, and may be wrong: no
    /// solution is lost. Further calls add more.
    ///
    /// ```
    /// # use quandary_engine::*;
    /// let mut model = Model::new();
    /// let (x, y) = (model.var(0..=99), model.var(0..=99));
    /// model.post((x + y).equals(50));
    /// model.warm_start([(x, 42)]);
    /// assert_eq!(model.solver()?.solve().unwrap().values([x, y]), [42, 8]);
    /// # Ok::<(), ModelError>(())
    /// ```
    pub fn warm_start(&mut self, values: impl IntoIterator<Item = (Var, i64)>) {
        let values = Vec::from_iter(values.into_iter().map(|(var, value)| (self.resolve(var), value)));
        self.goal.warm_start.extend(values);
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
        self.constraints.retain(|posted| keep(posted.get_label()));
    }

    /// Drops each constraint that is marked as [`implied`](Posted::implied).
    pub fn remove_implied(&mut self) {
        self.constraints.retain(|posted| !posted.notes.is_implied);
    }

    /// Goes back to when the model had so many variables and constraints.
    #[doc(hidden)]
    pub fn truncate(&mut self, variables: usize, constraints: usize) {
        if variables < self.variables.len() {
            self.id = Maker::new();
        }
        self.variables.truncate(variables);
        self.constraints.truncate(constraints);
    }
}

impl Default for Model {
    fn default() -> Self {
        Model::new()
    }
}
