//! Which labelled rules of a model cannot hold together.

use std::fmt;

use super::cores::Answer;
use super::state::Solver;
use super::stopped::Stopped;
use crate::limits::Deadline;
use crate::variable::Literal;

/// Rules and assumptions that, with the model's unlabelled constraints, leave no solution. It prints as a list.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash {
    /// The labels of the rules, in the order of posting.
    pub labels: Vec<String>,
    /// The assumptions, in the order in which they were given.
    pub assumptions: Vec<Literal>,
    /// Whether each one is needed. Only a limit leaves that open.
    pub is_minimal: bool,
    text: String,
}

impl fmt::Display for Clash {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}

impl Solver {
    /// Why there is no solution: a minimal set of labelled rules and of the literals [assumed](Self::assume). The
    /// constraints of one label count as one rule, and an unlabelled [implied](crate::Posted::implied) one is left out.
    /// `None` if there is a solution.
    ///
    /// ```
    /// # use quandary_engine::*;
    /// let mut model = Model::new();
    /// let (x, y) = (model.var(1..=9), model.var(1..=9));
    /// model.post(x.less_than(y)).label("x is less");
    /// model.post(x.at_most(5)).label("x is small");
    /// model.post(y.less_than(x)).label("y is less");
    /// assert_eq!(model.solver()?.clash()?.unwrap().labels, ["x is less", "y is less"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a limit was hit before it was known that there is no solution.
    pub fn clash(&mut self) -> Result<Option<Clash>, Stopped> {
        let (deadline, mut model) = (Deadline::start(&self.limits), self.model().clone());
        // What follows from all the rules need not hold once some are switched off.
        if model.labels().next().is_some() {
            model.constraints.retain(|posted| !posted.is_implied() || posted.get_label().is_some());
        }
        let (labels, switches): (Vec<String>, Vec<Literal>) =
            model.add_switches(|_| true).into_iter().unzip();
        let program = model.compile_within(&self.limits).expect("switches add no mistake");
        let mut switched = program.map_err(|cause| Stopped::new(cause, 0))?.solver();
        switched.settings.seed = self.settings.seed;
        switched.set_limits(&deadline.left_of(&self.limits, 0));
        let answer = switched.solve_assuming([&switches[..], &self.assumed].concat());
        let mut stats = switched.stats();
        self.latest = Some(stats);
        let core = match answer {
            Answer::Solved(_) => return Ok(None),
            Answer::Stopped(stopped) => return Err(stopped),
            Answer::Impossible(core) => {
                switched.set_limits(&deadline.left_of(&self.limits, stats.decisions)).shrink(&core)
            }
        };
        stats += switched.stats();
        self.latest = Some(stats);

        let first_switch = self.model().variables.len();
        let position = |literal: &Literal| {
            (!self.model().owns(literal.var())).then(|| literal.var().index as usize - first_switch)
        };
        Ok(Some(Clash {
            labels: core
                .literals()
                .iter()
                .filter_map(|literal| Some(labels[position(literal)?].clone()))
                .collect(),
            assumptions: core
                .literals()
                .iter()
                .copied()
                .filter(|literal| position(literal).is_none())
                .collect(),
            is_minimal: core.is_minimal(),
            text: core.to_string(),
        }))
    }
}
