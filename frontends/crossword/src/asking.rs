//! Questions that making and mending a crossword put to the engine.

use std::ops::ControlFlow;

use quandary_engine::{Model, Program, Settings, Solver, StopCause, Var};
use quandary_puzzle::{Budget, Error, Puzzle};

use crate::Crossword;

/// A crossword's compiled model, and the variables of its cells.
pub(crate) fn compile(crossword: &Crossword) -> Result<(Program, Vec<Var>), Error> {
    let mut model = Model::new();
    let cells = crossword.model(&mut model);
    model.distinguish(&cells);
    Ok((model.compile()?, cells))
}

/// A solver that assumes the crossword's given letters, and the variables of its cells.
pub(crate) fn solver(crossword: &Crossword, settings: &Settings) -> Result<(Solver, Vec<Var>), Error> {
    let (program, cells) = compile(crossword)?;
    let mut solver = program.solver_with(settings)?;
    solver.assume(crossword.clues(&cells).iter().flat_map(|clue| clue.literals().iter().copied()));
    Ok((solver, cells))
}

/// Up to `most` answers, and whether those are all that was asked for or all there are. It takes `effort` decisions at
/// most.
pub(crate) fn answers(
    crossword: &Crossword,
    most: usize,
    effort: u64,
    budget: &Budget,
) -> Result<(Vec<Vec<i64>>, bool), Error> {
    answers_with(crossword, &Settings::default(), (most, effort), budget)
}

pub(crate) fn answers_with(
    crossword: &Crossword,
    settings: &Settings,
    (most, effort): (usize, u64),
    budget: &Budget,
) -> Result<(Vec<Vec<i64>>, bool), Error> {
    let ((mut solver, cells), mut found) = (solver(crossword, settings)?, Vec::new());
    let ending =
        solver.search().limits(&budget.left(Some(effort)).map_err(Error::Stopped)?).for_each(|solution| {
            found.push(solution.values(&cells));
            if found.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
    let is_in_budget = budget.spend(solver.stats().decisions);
    match ending.map_err(|stopped| stopped.cause()) {
        Err(cause) if cause != StopCause::Decisions || !is_in_budget => Err(Error::Stopped(cause)),
        ending => Ok((found, ending.is_ok())),
    }
}

/// A good fill, if there is any.
pub(crate) fn fill(
    crossword: &Crossword,
    settings: &Settings,
    budget: &Budget,
) -> Result<Option<Vec<i64>>, Error> {
    let ((mut solver, cells), mut found) = (solver(crossword, settings)?, None);
    let ending =
        solver.search().limits(&budget.left(None).map_err(Error::Stopped)?).good_solutions(1, |solution| {
            found = Some(solution.values(&cells));
            ControlFlow::Break(())
        });
    budget.spend(solver.stats().decisions);
    ending.map(|_| found).map_err(|stopped| Error::Stopped(stopped.cause()))
}
