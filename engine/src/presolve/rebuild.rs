//! Makes a model of the variables and items that are left, and records what became of the others.

use std::sync::Arc;

use smallvec::SmallVec;

use super::item::{Guard, Item};
use super::literal_views::LiteralViews;
use super::variables::Variables;
use crate::constraints::Constraint;
use crate::model::Model;
use crate::variable::{Literal, Substitution, Var};

struct Builder {
    model: Model,
    variables: Variables,
    views: LiteralViews,
    /// The new index of each old variable, or 0.
    indices: Vec<u32>,
    /// The old variable of each new one.
    sources: Vec<Var>,
    /// Replaced variables that are needed after all, because some view of their meaning would overflow.
    revived: Vec<Var>,
}

/// `old` has given up its variables and constraints. The next one posted to it would have had `next_number`.
pub(super) fn rebuild(
    mut old: Model,
    (variables, views): (Variables, LiteralViews),
    items: Vec<Item>,
    wanted: &[Var],
    next_number: u32,
) -> Model {
    let all: Vec<Var> = variables.all().collect();
    let (model, indices, sources) = (Model::new(), vec![0; all.len()], vec![0.into()]);
    let mut builder = Builder { model, variables, views, indices, sources, revived: Vec::new() };
    // Variables keep their order, which is the one that the search falls back on.
    for &var in &all {
        if builder.variables.is_open(var) && builder.views.get(var).is_none() {
            builder.declare(var);
        }
    }
    builder.model.constraints.reserve(items.len());
    items.into_iter().for_each(|item| builder.post(item));
    if builder.variables.is_failed {
        builder.model.post(Literal::from(false));
    }
    old.goal.vars_mut().chain(&mut old.switches).for_each(|var| *var = builder.var(*var));
    wanted.iter().for_each(|&var| _ = builder.var(var));
    while let Some(var) = builder.revived.pop() {
        let equation = builder.var(builder.variables.meaning(var)).equals(builder.renamed(var));
        builder.model.post(equation);
    }

    let images = all.iter().map(|&var| (var.model, builder.image(var))).collect();
    let Builder { mut model, mut sources, .. } = builder;
    model.names =
        (0..).zip(&sources).filter_map(|(at, var)| Some((at, old.names.swap_remove(&var.index)?))).collect();
    sources.iter_mut().for_each(|var| *var = Substitution::source(old.substitution.as_deref(), *var));
    let removed = next_number as isize - model.constraints.len() as isize;
    model.substitution = Some(Arc::new(Substitution { images, sources, earlier: old.substitution, removed }));
    (model.goal, model.switches, model.longest_reread) = (old.goal, old.switches, old.longest_reread);
    model
}

impl Builder {
    fn declare(&mut self, var: Var) {
        self.indices[var.index as usize] = self.model.var(self.variables.domain(var)).index;
        self.sources.push(var.base());
    }

    /// The same view of the new variable, for one that has been declared.
    fn renamed(&self, var: Var) -> Var {
        match var.index {
            0 => var,
            index => Var { model: self.model.id.0, index: self.indices[index as usize], ..var },
        }
    }

    fn is_declared(&self, var: Var) -> bool {
        var.index == 0 || self.indices[var.index as usize] != 0
    }

    /// What an old variable equals in the new model, unless it has been dropped.
    fn image(&mut self, var: Var) -> Option<Var> {
        let var = self.variables.resolve(var).unwrap_or(var);
        self.is_declared(var).then(|| self.renamed(var))
    }

    /// What an old view equals in the new model, which gets a variable for it if it needs one.
    fn var(&mut self, var: Var) -> Var {
        let Some(var) = self.variables.resolve(var).or_else(|| self.variables.owns(var).then_some(var))
        else {
            return var;
        };
        if !self.is_declared(var) {
            self.declare(var);
            if let Some(definition) = self.views.get(var) {
                let literal = definition.literal.about(self.renamed(definition.literal.var()));
                let is_greater = self.renamed(var.base()).is_not(self.variables.bounds(var).0);
                self.model.post(Constraint::from(literal).iff(is_greater)).notes = definition.notes.clone();
            } else {
                self.revived.push(var.base());
            }
        }
        self.renamed(var)
    }

    fn literal(&mut self, literal: Literal) -> Literal {
        let is_own = self.variables.owns(literal.var());
        let literal = if is_own { self.views.substitute(&self.variables, literal) } else { literal };
        literal.about(self.var(literal.var()))
    }

    fn post(&mut self, mut item: Item) {
        let is_view =
            |literal: Literal| self.variables.owns(literal.var()) && self.views.get(literal.var()).is_some();
        if item.literals().any(is_view) {
            let literals: SmallVec<[Literal; 8]> =
                item.literals().map(|literal| self.literal(literal)).collect();
            item.set_literals(&literals);
        } else {
            item.vars.iter_mut().for_each(|var| *var = self.var(*var));
        }
        if let Guard::If(condition) | Guard::Iff(condition) = &mut item.guard {
            *condition = self.literal(*condition);
        }
        self.model.constraints.push(item.into_posted());
    }
}
