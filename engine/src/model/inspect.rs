//! Reading a model back.

use indexmap::IndexSet;

use super::{Model, Posted};
use crate::variable::{Domain, Var};

impl Model {
    /// The variables, in the order of their making.
    pub fn variables(&self) -> impl ExactSizeIterator<Item = Var> + '_ {
        self.variables.iter().enumerate().skip(1).map(|(index, &(maker, _))| Var::new(maker, index as u32))
    }

    /// The values that a variable was declared with; `None` for a view, a constant or another model's variable.
    pub fn domain(&self, var: Var) -> Option<&Domain> {
        let var = self.resolve(var);
        (var.is_plain() && self.owns(var)).then(|| &self.variables[var.index as usize].1)
    }

    /// What a variable of the model that this one was [presolved](Self::presolved) from has become: a variable, a view
    /// or a constant. Any other is returned as it is.
    pub fn resolve(&self, var: Var) -> Var {
        let image = self
            .substitution
            .as_ref()
            .filter(|_| var.index != 0)
            .and_then(|substitution| substitution.image(var));
        image.map_or(var, |image| var.over(image).unwrap_or(Var::OVERFLOWED))
    }

    /// The number that errors give the constraint at this position, unless presolve has noted another.
    pub(crate) fn number_at(&self, position: usize) -> u32 {
        position
            .saturating_add_signed(self.substitution.as_ref().map_or(0, |substitution| substitution.removed))
            as u32
    }

    /// The constraints, in the order of posting.
    pub fn constraints(&self) -> &[Posted] {
        &self.constraints
    }

    /// The labels of the constraints, each once, in the order of posting.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.constraints.iter().filter_map(Posted::get_label).collect::<IndexSet<_>>().into_iter()
    }

    /// What is to be minimised, or with `true`, maximised.
    pub fn objective(&self) -> Option<(Var, bool)> {
        self.goal.objective.map(|objective| (objective.var, objective.is_maximised))
    }

    /// Whether this is a constant, one of the model's variables, or a view of one.
    pub(crate) fn owns(&self, var: Var) -> bool {
        let var = self.resolve(var);
        self.variables.get(var.index as usize).is_some_and(|variable| variable.0 == var.model)
    }

    /// The least and greatest value that a variable of this model was declared with.
    pub(crate) fn bounds(&self, var: Var) -> Option<(i128, i128)> {
        let var = self.resolve(var);
        let (min, max) = self.variables.get(var.index as usize)?.1.bounds()?;
        let [a, b] = [min, max].map(|value| var.at(value));
        Some((a.min(b), a.max(b)))
    }
}
