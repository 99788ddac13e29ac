//! Changing a solver's model between questions.

use super::state::Solver;
use crate::constraints::Constraint;
use crate::model::{Model, Posted};
use crate::search::Propagation;
use crate::stats::Strategy;
use crate::variable::{Domain, ModelError, Var};

impl Solver {
    /// Requires one more constraint of every solution, until the scope that is open now is [popped](Self::pop). All
    /// that has been learned stays.
    ///
    /// A clause is taken at once. After any other constraint, the next question compiles the model again.
    ///
    /// ```
    /// # use quandary_engine::*;
    /// let mut model = Model::new();
    /// let (x, y) = (model.var(1..=3), model.var(1..=3));
    /// let mut solver = model.solver()?;
    /// solver.push();
    /// solver.post(x.less_than(y))?.label("rising");
    /// assert_eq!(solver.count(), 3);
    /// solver.pop();
    /// assert_eq!(solver.count(), 9);
    /// # Ok::<(), ModelError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Model::compile`], or if the settings cannot serve the model with it. Nothing has changed then.
    pub fn post(&mut self, constraint: impl Into<Constraint>) -> Result<&mut Posted, ModelError> {
        let (constraint, before) = (constraint.into(), self.extent());
        self.model().check(&constraint, self.settings.propagation == Some(Propagation::Strong))?;
        self.edit().post(constraint.clone());
        self.keep_if_served(before)?;
        self.incremental.iter_mut().for_each(|incremental| incremental.on_post(&constraint));
        let model = self.edited.as_mut().expect("it has just been edited");
        Ok(&mut model.constraints[before.1])
    }

    /// A new variable, which lasts until the scope that is open now is [popped](Self::pop).
    ///
    /// # Errors
    /// As for [`post`](Self::post).
    pub fn var(&mut self, domain: impl Into<Domain>) -> Result<Var, ModelError> {
        let (domain, before, mut alone) = (domain.into(), self.extent(), Model::new());
        alone.var(&domain);
        alone.compile().map_err(|error| error.at(format!("variable {}", before.0)))?;
        let var = self.edit().var(domain);
        self.keep_if_served(before)?;
        self.incremental.iter_mut().for_each(|incremental| incremental.on_new_variables(before.0));
        Ok(var)
    }

    /// Opens a scope: the constraints and variables that are added from now on go at the next [`pop`](Self::pop).
    pub fn push(&mut self) {
        self.scopes.push(self.extent());
        self.incremental.iter_mut().for_each(|incremental| incremental.on_push());
    }

    /// Takes back what was added since the last [`push`](Self::push), and the assumptions about its variables. What
    /// was learned stays, unless it rests on them. Returns whether a scope was open.
    pub fn pop(&mut self) -> bool {
        let Some((variables, constraints)) = self.scopes.pop() else { return false };
        let before = self.extent();
        if before != (variables, constraints) {
            self.edit().truncate(variables, constraints);
            self.assumed =
                self.assumed.iter().copied().filter(|literal| self.model().owns(literal.var())).collect();
        }
        if let Some(incremental) = &mut self.incremental {
            incremental.on_pop(constraints);
            if variables < before.0 {
                incremental.on_new_variables(variables);
            }
        }
        true
    }

    fn extent(&self) -> (usize, usize) {
        (self.model().variables.len(), self.model().constraints.len())
    }

    fn edit(&mut self) -> &mut Model {
        (self.is_stale, self.is_stepping) = (true, false);
        self.edited.get_or_insert_with(|| Box::new(self.program.model().clone()))
    }

    /// Takes an edit back if the settings cannot serve the model with it.
    fn keep_if_served(&mut self, (variables, constraints): (usize, usize)) -> Result<(), ModelError> {
        if (self.settings.strategy == Strategy::Lanes
            || self.settings.branch.is_some()
            || self.driver.policy.textbook.is_some())
            && let Err(refusal) = self.recompile()
        {
            self.edit().truncate(variables, constraints);
            return Err(ModelError::bad_argument(refusal.to_string()).at("the settings"));
        }
        Ok(())
    }
}
