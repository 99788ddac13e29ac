//! A model that Python builds, and that becomes an incremental solver when one is first needed.

use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use quandary::{Constraint, Domain, Literal, Relation, Solver, Var, predicate, sum};

use crate::constraints;
use crate::errors::{Stopped, of_model, usage};
use crate::questions::{Question, Solutions, Verdict, stopped};
use crate::settings::Search;
use crate::waiting::Alarm;

/// A variable's number, a factor and a shift. Number 0 is the constant 0.
pub(crate) type View = (usize, i64, i64);
/// A variable's number, the position of a relation in [`RELATIONS`], and a value.
pub(crate) type Statement = (usize, usize, i64);

const RELATIONS: [Relation; 4] = [Relation::Is, Relation::IsNot, Relation::AtMost, Relation::AtLeast];

#[pyclass(module = "quandary._native")]
#[derive(Default)]
pub(crate) struct Model {
    /// Its variables and constraints, until the solver has them.
    pub(crate) draft: quandary::Model,
    /// The lock is never contended: it only lets Python share the object between threads.
    pub(crate) solver: Mutex<Option<Solver>>,
    pub(crate) vars: Vec<Var>,
    pub(crate) alarm: Alarm,
}

impl Model {
    pub(crate) fn solver(&mut self) -> &mut Option<Solver> {
        self.solver.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn view(&self, (number, factor, shift): View) -> PyResult<Var> {
        let var = number.checked_sub(1).map_or(Some(0.into()), |at| self.vars.get(at).copied());
        var.and_then(|var| var.checked_view(factor, shift))
            .ok_or_else(|| usage("an expression's numbers are too large"))
    }

    pub(crate) fn views(&self, views: Vec<View>) -> PyResult<Vec<Var>> {
        views.into_iter().map(|view| self.view(view)).collect()
    }

    fn literal(&self, (number, relation, value): Statement) -> PyResult<Literal> {
        Ok(self.view((number, 1, 0))?.compare(RELATIONS[relation], value))
    }

    pub(crate) fn literals(&self, statements: Vec<Statement>) -> PyResult<Vec<Literal>> {
        statements.into_iter().map(|statement| self.literal(statement)).collect()
    }

    /// Posts a constraint or, with a `truth`, that the two are equivalent.
    fn post(
        &mut self,
        constraint: Constraint,
        truth: Option<Statement>,
        label: Option<String>,
    ) -> PyResult<()> {
        let constraint = match truth {
            Some(truth) => constraint.iff(self.literal(truth)?),
            None => constraint,
        };
        let posted = match self.solver.get_mut().unwrap_or_else(PoisonError::into_inner) {
            Some(solver) => solver.post(constraint).map_err(of_model),
            None => Ok(self.draft.post(constraint)),
        };
        let posted = posted.map(|posted| label.into_iter().for_each(|label| _ = posted.label(label)));
        self.alarm.take().and(posted)
    }
}

#[pymethods]
impl Model {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn var(&mut self, ranges: Vec<(i64, i64)>) -> PyResult<usize> {
        let domain: Domain = ranges.into_iter().map(|(low, high)| low..=high).collect();
        let var = match self.solver() {
            Some(solver) => solver.var(domain).map_err(of_model)?,
            None => self.draft.var(domain),
        };
        self.vars.push(var);
        Ok(self.vars.len())
    }

    fn linear(
        &mut self,
        terms: Vec<(usize, i64)>,
        relation: usize,
        constant: i64,
        truth: Option<Statement>,
        label: Option<String>,
    ) -> PyResult<()> {
        let left = sum(self.views(terms.into_iter().map(|(number, factor)| (number, factor, 0)).collect())?);
        let constraint = match RELATIONS[relation] {
            Relation::Is => left.equals(constant),
            Relation::IsNot => left.differs_from(constant),
            Relation::AtMost => left.at_most(constant),
            Relation::AtLeast => left.at_least(constant),
        };
        self.post(constraint, truth, label)
    }

    fn named(
        &mut self,
        name: &str,
        arguments: (Vec<Vec<View>>, Vec<Statement>, Vec<Vec<i64>>),
        truth: Option<Statement>,
        label: Option<String>,
    ) -> PyResult<()> {
        let vars = arguments.0.into_iter().map(|views| self.views(views)).collect::<PyResult<Vec<_>>>()?;
        let constraint = constraints::named(name, &vars, &self.literals(arguments.1)?, &arguments.2)?;
        self.post(constraint, truth, label)
    }

    fn predicate(
        &mut self,
        views: Vec<View>,
        test: Py<PyAny>,
        truth: Option<Statement>,
        label: Option<String>,
    ) -> PyResult<()> {
        let alarm = self.alarm.clone();
        let accepts = move |values: &[i64]| {
            let call = |py: Python<'_>| test.bind(py).call1(PyTuple::new(py, values)?)?.is_truthy();
            !alarm.is_raised() && Python::attach(call).map_err(|error| alarm.raise(error)).unwrap_or(false)
        };
        self.post(predicate(self.views(views)?, accepts), truth, label)
    }

    fn push(&mut self, py: Python<'_>) -> PyResult<()> {
        self.ask(py, Default::default(), |solver| {
            solver.push();
            Ok(())
        })
    }

    /// Takes back the last scope, before which there were so many variables and constraints.
    fn pop(&mut self, variables: usize, constraints: usize) {
        match self.solver().as_mut().is_some_and(Solver::pop) {
            true => self.vars.truncate(variables),
            false => self.truncate(variables, constraints),
        }
    }

    /// Keeps only the first variables and constraints. The solver goes, with its scopes.
    fn truncate(&mut self, variables: usize, constraints: usize) {
        if let Some(solver) = self.solver().take() {
            self.draft = solver.model().clone();
        }
        // The engine counts the constant 0 as a variable.
        self.draft.truncate(variables + 1, constraints);
        self.vars.truncate(variables);
    }

    fn solve_assuming(
        &mut self,
        py: Python<'_>,
        assumed: Vec<Statement>,
        search: Search,
        shrinks: bool,
    ) -> PyResult<Verdict> {
        self.decide(py, &self.literals(assumed)?, &search, shrinks)
    }

    fn clash(&mut self, py: Python<'_>, search: Search) -> PyResult<Option<Vec<String>>> {
        self.ask(py, search.limits(), |solver| match solver.clash().map_err(|stop| stopped(&stop, &[]))? {
            Some(clash) if !clash.is_minimal => {
                Err(Stopped::new_err("the search stopped before the clash was minimal"))
            }
            clash => Ok(clash.map(|clash| clash.labels)),
        })
    }

    fn best(&mut self, py: Python<'_>, question: Question) -> PyResult<Option<Vec<i64>>> {
        let vars = self.vars.clone();
        self.ask_afresh(py, &question, |mut solver| {
            let best = question.search(&mut solver).best().map_err(|stop| stopped(&stop, &vars))?;
            Ok(best.map(|solution| solution.values(&vars)))
        })
    }

    fn count(&mut self, py: Python<'_>, question: Question, most: u64) -> PyResult<u64> {
        self.ask_afresh(py, &question, |mut solver| {
            question.search(&mut solver).count_up_to(most).map_err(|stop| stopped(&stop, &[]))
        })
    }

    fn solutions(&mut self, py: Python<'_>, question: Question) -> PyResult<Solutions> {
        let solver = self.ask_afresh(py, &question, Ok)?;
        Ok(Solutions::new(solver, self))
    }
}
