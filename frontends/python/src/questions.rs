//! The two ways to put a question to a model: to its incremental solver, or to a copy that is searched afresh.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use quandary::{Answer, IntoSolutions, Limits, Literal, Program, Solver, Var};

use crate::errors::{Stopped, of_model, usage};
use crate::model::{Model, Statement, View};
use crate::settings::Search;
use crate::waiting::{Alarm, PAUSE};

/// A batch that has a solution ends after so long.
const PATIENCE: Duration = Duration::from_millis(2);

/// A solution's values, or else the positions of the assumptions that clash.
pub(crate) type Verdict = (Option<Vec<i64>>, Vec<usize>);

#[derive(FromPyObject)]
pub(crate) struct Question {
    assumed: Vec<Statement>,
    /// And whether it is maximised.
    objective: Option<(View, bool)>,
    distinguishing: Option<Vec<View>>,
    search: Search,
}

impl Question {
    pub(crate) fn search<'a>(&self, solver: &'a mut Solver) -> quandary::Search<'a> {
        let (index, parts) = self.search.shard.unwrap_or((0, 1));
        solver.search().threads(self.search.threads()).shard(index, parts)
    }
}

/// With the values of `vars` in the best solution so far.
pub(crate) fn stopped(stop: &quandary::Stopped, vars: &[Var]) -> PyErr {
    let (best, bound) =
        (stop.best().map(|best| best.values(vars)), stop.progress().map(|progress| progress.bound));
    Stopped::new_err((stop.to_string(), stop.found(), best, bound))
}

/// The program, and what is left of the limits.
fn compile(model: &quandary::Model, mut limits: Limits) -> PyResult<(Program, Limits)> {
    let (started, program) = (Instant::now(), model.compile_within(&limits).map_err(of_model)?);
    limits.timeout = limits.timeout.map(|timeout| timeout.saturating_sub(started.elapsed()));
    Ok((program.map_err(|cause| Stopped::new_err(format!("the search stopped because {cause}")))?, limits))
}

impl Model {
    pub(crate) fn ask<T: Send>(
        &mut self,
        py: Python<'_>,
        limits: Limits,
        work: impl FnOnce(&mut Solver) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let Model { draft, solver, alarm, .. } = self;
        let solver = solver.get_mut().unwrap_or_else(PoisonError::into_inner);
        alarm.guard(py, limits, |mut limits| {
            let solver = match solver {
                Some(solver) => solver,
                None => {
                    let program;
                    (program, limits) = compile(draft, limits)?;
                    solver.insert(program.solver())
                }
            };
            let result = work(solver.set_limits(&limits));
            // A function that raised has been taken to refuse its values. An edit makes the solver compile again.
            if alarm.is_raised() {
                solver.forget().push();
                solver.var(0..=0).map_err(of_model)?;
                solver.pop();
            }
            result
        })
    }

    pub(crate) fn decide(
        &mut self,
        py: Python<'_>,
        assumed: &[Literal],
        search: &Search,
        shrinks: bool,
    ) -> PyResult<Verdict> {
        let vars = self.vars.clone();
        self.ask(py, search.limits(), |solver| match solver.solve_assuming(assumed) {
            Answer::Solved(solution) => Ok((Some(solution.values(&vars)), Vec::new())),
            Answer::Stopped(stop) => Err(stopped(&stop, &[])),
            Answer::Impossible(core) => {
                let core = if shrinks { solver.shrink(&core) } else { core };
                let positions = core
                    .literals()
                    .iter()
                    .filter_map(|literal| assumed.iter().position(|own| own == literal));
                match shrinks && !core.is_minimal() {
                    true => Err(Stopped::new_err("the search stopped before the core was minimal")),
                    false => Ok((None, positions.collect())),
                }
            }
        })
    }

    pub(crate) fn ask_afresh<T: Send>(
        &mut self,
        py: Python<'_>,
        question: &Question,
        work: impl FnOnce(Solver) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let edited = self.solver().as_ref().map(|solver| solver.model().clone());
        let mut model = edited.unwrap_or_else(|| self.draft.clone());
        match question.objective {
            Some((view, true)) => model.maximise(self.view(view)?),
            Some((view, false)) => model.minimise(self.view(view)?),
            None => {}
        }
        if let Some(views) = &question.distinguishing {
            model.distinguish(self.views(views.clone())?);
        }
        let (assumed, settings) = (self.literals(question.assumed.clone())?, question.search.settings()?);
        self.alarm.guard(py, question.search.limits(), |limits| {
            let (program, limits) = compile(&model, limits)?;
            let mut solver = program.solver_with(&settings).map_err(usage)?;
            solver.assume(assumed).set_limits(&limits);
            work(solver)
        })
    }
}

#[pyclass(module = "quandary._native")]
pub(crate) struct Solutions {
    solutions: Mutex<IntoSolutions>,
    vars: Vec<Var>,
    alarm: Alarm,
}

impl Solutions {
    pub(crate) fn new(solver: Solver, model: &Model) -> Self {
        Solutions {
            solutions: Mutex::new(solver.into_solutions()),
            vars: model.vars.clone(),
            alarm: model.alarm.clone(),
        }
    }
}

#[pymethods]
impl Solutions {
    /// Up to `most` further solutions, and none only at the end. The search can pause, so it needs no thread.
    fn next_batch(&mut self, py: Python<'_>, most: usize, timeout: Option<f64>) -> PyResult<Vec<Vec<i64>>> {
        let solutions = self.solutions.get_mut().unwrap_or_else(PoisonError::into_inner);
        let (started, mut batch, mut limits) = (Instant::now(), Vec::new(), Limits::default());
        loop {
            let left = timeout.unwrap_or(f64::MAX) - started.elapsed().as_secs_f64();
            limits.timeout = Some(Duration::from_secs_f64(left.clamp(0.0, PAUSE.as_secs_f64())));
            let searched = py.detach(|| {
                while batch.len() < most {
                    let Some(solution) = solutions.next_within(&limits)? else { break };
                    batch.push(solution.values(&self.vars));
                    limits.timeout = Some(PATIENCE.saturating_sub(started.elapsed()));
                }
                Ok(())
            });
            self.alarm.take().and(py.check_signals())?;
            match searched {
                Err(stop) if batch.is_empty() && left <= PAUSE.as_secs_f64() => {
                    return Err(stopped(&stop, &[]));
                }
                Err(_) if batch.is_empty() => {}
                _ => return Ok(batch),
            }
        }
    }
}
