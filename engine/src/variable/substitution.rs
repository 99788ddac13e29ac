//! What the variables of a model have become in the model that presolve made of it.

use std::sync::Arc;

use super::Var;

#[derive(Debug)]
pub(crate) struct Substitution {
    /// For each old variable, its maker, and what it equals unless it was dropped.
    pub images: Vec<(u32, Option<Var>)>,
    /// For each new variable, the one that the user made.
    pub sources: Vec<Var>,
    /// That of the old model, if it was presolved too.
    pub earlier: Option<Arc<Substitution>>,
    /// How many more constraints the user had posted than are left.
    pub removed: isize,
}

impl Substitution {
    /// What the variable under an old view equals now.
    pub fn image(&self, var: Var) -> Option<Var> {
        match self.images.get(var.index as usize) {
            Some(&(maker, image)) if maker == var.model => image,
            _ => {
                let between = self.earlier.as_ref()?.image(var)?;
                between.over(self.image(between)?)
            }
        }
    }

    /// The variable that the user knows a new one as.
    pub fn source(this: Option<&Substitution>, var: Var) -> Var {
        this.and_then(|this| this.sources.get(var.index as usize).copied()).unwrap_or(var)
    }
}
