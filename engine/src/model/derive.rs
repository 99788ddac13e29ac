//! Variables that stand for something else: an expression, a constraint's truth, or a rule's being in force.

use indexmap::IndexMap;

use super::Model;
use crate::constraints::Constraint;
use crate::variable::{Linear, Literal, Var};

impl Model {
    /// A variable that equals `expression`.
    ///
    /// ```
    /// # use quandary_engine::*;
    /// let mut model = Model::new();
    /// let dice = model.vars(2, 1..=6);
    /// let total = model.define(sum(&dice));
    /// model.post(total.equals(7));
    /// assert_eq!(model.solver()?.count(), 6);
    /// # Ok::<(), ModelError>(())
    /// ```
    pub fn define(&mut self, expression: impl Into<Linear>) -> Var {
        let expression = expression.into();
        if let [var] = expression.terms[..] {
            return self.resolve(var);
        }
        // A foreign term, or a sum that is too large, is reported when the equation is compiled.
        let bounds = expression.terms.iter().filter_map(|&term| self.bounds(term));
        let (min, max) = bounds.fold((0_i128, 0_i128), |(low, high), (min, max)| {
            (low.saturating_add(min), high.saturating_add(max))
        });
        let var = match (i64::try_from(min), i64::try_from(max)) {
            (Ok(min), Ok(max)) => self.var(min..=max),
            _ => Var::OVERFLOWED,
        };
        self.post(expression.equals(var));
        var
    }

    /// A new Boolean that is true exactly when `constraint` holds.
    ///
    /// ```
    /// # use quandary_engine::*;
    /// let mut model = Model::new();
    /// let dice = model.vars(3, 1..=6);
    /// let rises = [model.reify(dice[0].less_than(dice[1])), model.reify(dice[1].less_than(dice[2]))];
    /// model.post(sum(rises).equals(2));
    /// assert_eq!(model.solver()?.count(), 20);
    /// # Ok::<(), ModelError>(())
    /// ```
    pub fn reify(&mut self, constraint: impl Into<Constraint>) -> Var {
        let truth = self.bool();
        self.post(constraint.into().iff(truth));
        truth
    }

    /// Puts the constraints of each label that is `wanted` behind a switch: they then apply only while its literal
    /// is true. Assume the switches to choose the rules, and a [`Core`](crate::Core) will say which of them clash.
    ///
    /// The switches do not tell solutions apart, and are named after their labels.
    ///
    /// ```
    /// # use quandary_engine::*;
    /// let mut model = Model::new();
    /// let x = model.var(1..=9);
    /// model.post(x.at_most(3)).label("small");
    /// model.post(x.at_least(7)).label("large");
    /// let switches = model.add_switches(|_| true);
    /// let mut solver = model.solver()?;
    /// assert_eq!(solver.assume([switches[0].1]).count(), 3);
    /// assert_eq!(solver.assume([switches[0].1, switches[1].1]).count(), 0);
    /// # Ok::<(), ModelError>(())
    /// ```
    pub fn add_switches(&mut self, mut wanted: impl FnMut(&str) -> bool) -> Vec<(String, Literal)> {
        if self.goal.distinguishing.is_none() {
            self.goal.distinguishing = Some(self.variables().collect());
        }
        let labels: Vec<String> = self.labels().filter(|label| wanted(label)).map(str::to_owned).collect();
        let mut switches = IndexMap::new();
        for label in labels {
            let switch = self.bool();
            self.switches.push(switch);
            switches.insert(label.clone(), Literal::from(self.name(switch, label)));
        }
        for posted in &mut self.constraints {
            if let Some(&switch) = posted.get_label().and_then(|label| switches.get(label)) {
                posted.constraint = posted.constraint.clone().only_if(switch);
            }
        }
        switches.into_iter().collect()
    }
}
