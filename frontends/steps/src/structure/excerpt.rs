//! A solver for a few of a model's constraints, over copies of their variables.

use indexmap::IndexMap;
use quandary_engine::{Literal, Model, Solver, Var, all_different};

use super::Structure;

pub(crate) struct Excerpt {
    pub solver: Solver,
    copies: IndexMap<Var, Var>,
}

impl Excerpt {
    /// The constraints at these positions, and that the cells of each of `distinct` differ. Solutions are told apart
    /// by the cells alone.
    pub fn new(structure: &Structure, constraints: &[usize], distinct: &[Vec<usize>]) -> Option<Self> {
        let posted = constraints.iter().map(|&at| structure.model.constraints()[at].constraint());
        let (mut model, mut copies) = (Model::new(), IndexMap::new());
        for base in structure.bases(constraints) {
            copies.insert(base, model.var(structure.model.domain(base)?));
        }
        let copy = |var: Var| copy_of(&copies, var).unwrap_or(var);
        posted.for_each(|constraint| _ = model.post(constraint.map_vars(copy)));
        for cells in distinct {
            model.post(all_different(cells.iter().map(|&cell| copy(structure.vars[cell]))));
        }
        let shown = copies.iter().filter(|(base, _)| structure.cells_over.contains_key(*base));
        model.distinguish(shown.map(|(_, copy)| copy));
        Some(Excerpt { solver: model.solver().ok()?, copies })
    }

    /// What stands here for one of the model's variables or views.
    pub fn var(&self, var: Var) -> Option<Var> {
        copy_of(&self.copies, var)
    }

    /// Those of the model's literals that are about variables which are here.
    pub fn literals(&self, literals: impl IntoIterator<Item = Literal>) -> Vec<Literal> {
        let copy = |own: Literal| Some(self.var(own.var())?.compare(own.relation(), own.value()));
        literals.into_iter().filter_map(copy).collect()
    }

    /// The model's variable that a literal from here is about.
    pub fn original(&self, literal: Literal) -> Option<Var> {
        let copy = literal.var().parts().0?;
        self.copies.iter().find(|own| *own.1 == copy).map(|own| *own.0)
    }
}

fn copy_of(copies: &IndexMap<Var, Var>, var: Var) -> Option<Var> {
    let (base, scale, offset) = var.parts();
    copies.get(&base?)?.checked_view(scale, offset)
}
