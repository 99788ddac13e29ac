//! A puzzle's model, checked against its board and compiled.

use quandary_engine::{Model, Program, Var};

use crate::{Budget, Error, Puzzle, Violation};

/// A puzzle's model, and the variables of its cells.
pub(crate) fn model_of(puzzle: &impl Puzzle) -> Result<(Model, Vec<Var>), Error> {
    let mut model = Model::new();
    let cells = puzzle.model(&mut model);
    let open = puzzle.board().open_cells().count();
    if cells.len() != open {
        let cause = format!("{open} cells are open, but the model returned {} variables", cells.len());
        return Err(Error::Unsound(Violation::new("the board", cause)));
    }
    model.distinguish(&cells);
    Ok((model, cells))
}

/// Compiles a puzzle's model, and returns it with the variables of its cells.
pub(crate) fn compile(puzzle: &impl Puzzle) -> Result<(Program, Vec<Var>), Error> {
    let (model, cells) = model_of(puzzle)?;
    Ok((model.compile()?, cells))
}

/// Compiles a model within what is left of a budget, and is otherwise [`Error::Stopped`].
pub(crate) fn compile_within(model: &Model, budget: &Budget) -> Result<Program, Error> {
    model.compile_within(&budget.left(None).map_err(Error::Stopped)?)?.map_err(Error::Stopped)
}

/// A search with an objective passes over most solutions, so it cannot count them or prove one unique.
pub(crate) fn refuse_objective(program: &Program) -> Result<(), Error> {
    if !program.has_objective() {
        return Ok(());
    }
    Err(Error::Usage("optimising gives one best solution, so it goes only with a plain solve".to_owned()))
}
