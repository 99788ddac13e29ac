//! True candidates: the values that each cell has in some solution, and the clues that make no difference to them.

mod slots;
mod verb;

use std::ops::ControlFlow;

use quandary_engine::{Answer, Domain, Literal, Model, Settings, Solver, Var, any_of};

pub use verb::CandidatesVerb;

use crate::generate::switches;
use crate::task::compile::{compile_within, refuse_objective};
use crate::{Budget, Clue, Error, PuzzleRef, Task};

/// What a puzzle still allows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidates(Vec<Vec<i64>>);

impl Candidates {
    /// Finds them by the rules that were read, with a task's settings and limits.
    ///
    /// # Errors
    /// If the model is faulty or has an objective, or a limit is reached.
    pub fn of<'p>(puzzle: impl Into<PuzzleRef<'p>>, task: &Task) -> Result<Self, Error> {
        Self::within(puzzle.into(), &task.settings, &Budget::start(&task.limits))
    }

    /// In a puzzle of words, passes on each word that a slot such as `14 across` has in some solution, with its score.
    /// The best come first, each as it is proved.
    ///
    /// # Errors
    /// As for [`of`](Self::of), or if there is no such slot.
    pub fn for_each_word<'p>(
        puzzle: impl Into<PuzzleRef<'p>>,
        slot: &str,
        task: &Task,
        mut take: impl FnMut(String, Option<i32>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let budget = Budget::start(&task.limits);
        let slots = slots::Slots::of(puzzle.into(), &task.settings, &budget)?;
        let mut slots = slots.ok_or_else(|| Error::Usage("the puzzle has no slots".to_owned()))?;
        slots.for_each_word(slot, &budget, &mut take)?.1.map_or(Ok(()), |cause| Err(Error::Stopped(cause)))
    }

    fn within(puzzle: PuzzleRef<'_>, settings: &Settings, budget: &Budget) -> Result<Self, Error> {
        let (model, cells) = puzzle.model()?;
        let mut solver = solver(&model, settings, budget)?;
        solver.assume(puzzle.clues(&cells).iter().flat_map(|clue| clue.literals().iter().copied()));
        let domains = solver.set_limits(&budget.left(None).map_err(Error::Stopped)?).supported(&cells);
        budget.spend(solver.stats().decisions);
        let domains = domains.map_err(|stopped| Error::Stopped(stopped.cause()))?;
        Ok(Self(domains.iter().map(|domain| domain.values().collect()).collect()))
    }

    /// For each open cell in reading order, its values from the least. All are empty if there is no solution.
    pub fn values(&self) -> &[Vec<i64>] {
        &self.0
    }

    /// The clues of their puzzle any one of which can be left out with no cell gaining a candidate. A puzzle with one
    /// solution keeps that one. Two such clues may not both go.
    ///
    /// # Errors
    /// As for [`of`](Self::of).
    pub fn redundant_clues<'p>(
        &self,
        puzzle: impl Into<PuzzleRef<'p>>,
        task: &Task,
    ) -> Result<Vec<Clue>, Error> {
        self.redundant_within(puzzle.into(), &Budget::start(&task.limits))
    }

    fn redundant_within(&self, puzzle: PuzzleRef<'_>, budget: &Budget) -> Result<Vec<Clue>, Error> {
        let (mut model, cells) = puzzle.model()?;
        let clues = puzzle.clues(&cells);
        let others =
            Vec::from_iter(cells.iter().zip(&self.0).flat_map(|(&cell, own)| outside(&mut model, cell, own)));
        model.post(any_of(others));
        let switches = switches(&mut model, &clues)?;
        let (mut solver, mut is_redundant) =
            (solver(&model, &Settings::default(), budget)?, vec![false; clues.len()]);
        for left_out in 0..clues.len() {
            if is_redundant[left_out] {
                continue;
            }
            let kept =
                switches.iter().enumerate().filter(|&(at, _)| at != left_out).map(|(_, &switch)| switch);
            let answer = solver.set_limits(&budget.left(None).map_err(Error::Stopped)?).solve_assuming(kept);
            budget.spend(solver.stats().decisions);
            match answer {
                // All that the proof does without can go, one at a time.
                Answer::Impossible(core) => (left_out..clues.len()).for_each(|at| {
                    is_redundant[at] |= at == left_out || !core.literals().contains(&switches[at])
                }),
                Answer::Stopped(stopped) => return Err(Error::Stopped(stopped.cause())),
                _ => {}
            }
        }
        Ok(clues
            .into_iter()
            .zip(is_redundant)
            .filter_map(|(clue, is_redundant)| is_redundant.then_some(clue))
            .collect())
    }
}

fn solver(model: &Model, settings: &Settings, budget: &Budget) -> Result<Solver, Error> {
    let program = compile_within(model, budget)?;
    refuse_objective(&program)?;
    Ok(program.solver_with(settings)?)
}

/// That a cell has none of these values.
fn outside(model: &mut Model, cell: Var, values: &[i64]) -> Option<Literal> {
    match *values {
        [] => None,
        [value] => Some(cell.is_not(value)),
        _ => Some(!Literal::from(model.reify(quandary_engine::member(cell, Domain::from(values))))),
    }
}
