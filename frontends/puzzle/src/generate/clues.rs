//! Drops a puzzle's own clues, cages and lines as well as givens, for as long as its solution stays unique.

use indexmap::{IndexMap, IndexSet};
use quandary_engine::{Answer, Literal, Model, Random, Solver, StopCause, all_of, any_of};

use super::Thinner;
use crate::task::compile::{compile_within, model_of, refuse_objective};
use crate::{Budget, Clue, Error, Puzzle, Task};

impl Thinner {
    /// Of the [`clues`](Puzzle::clues) of a puzzle with one solution, some that leave it unique and none of which can
    /// go, in the puzzle's order. `random` chooses among such sets.
    ///
    /// To generate a puzzle of cages or signs, make one with every clue that fits an answer, and keep these.
    ///
    /// # Errors
    /// If the puzzle has not exactly one solution, a [rule](Clue::rule) is not in its model, the model is faulty or
    /// has an objective, or the task's limits are reached.
    pub fn needed_clues(puzzle: &impl Puzzle, task: &Task, random: &mut Random) -> Result<Vec<Clue>, Error> {
        let budget = Budget::start(&task.limits);
        let (mut model, cells) = model_of(puzzle)?;
        let clues = puzzle.clues(&cells);
        let program = compile_within(&model, &budget)?;
        refuse_objective(&program)?;
        let givens = clues.iter().flat_map(Clue::literals).copied();
        let Answer::Solved(solution) = ask(&mut program.solver_with(&task.settings)?, givens, &budget)?
        else {
            return Err(Error::Usage("a puzzle with no solution cannot be thinned".to_owned()));
        };

        // The model now asks for another solution, so the clues that are needed are a minimal core of their switches.
        model.post(any_of(cells.iter().map(|&cell| cell.is_not(solution.value(cell)))));
        let switches = switches(&mut model, &clues)?;
        let mut order = switches.clone();
        random.shuffle(&mut order);

        let mut solver = compile_within(&model, &budget)?.solver();
        let Answer::Impossible(core) = ask(&mut solver, order, &budget)? else {
            return Err(Error::Usage("a puzzle with several solutions cannot be thinned".to_owned()));
        };
        let core = solver.set_limits(&budget.left(None).map_err(Error::Stopped)?).shrink(&core);
        if !core.is_minimal() {
            return Err(Error::Stopped(budget.left(None).err().unwrap_or(StopCause::Decisions)));
        }
        let mut needed: IndexSet<Literal> = core.literals().iter().copied().collect();
        // Rules of one label stay together, but of equal givens one is enough.
        let mut is_kept = |clue: &Clue, switch| match clue.is_rule() {
            true => needed.contains(&switch),
            false => needed.swap_remove(&switch),
        };
        Ok(clues
            .into_iter()
            .zip(switches)
            .filter_map(|(clue, own)| is_kept(&clue, own).then_some(clue))
            .collect())
    }
}

/// Makes each clue hold only under a literal of its own, and gives those.
pub(crate) fn switches(model: &mut Model, clues: &[Clue]) -> Result<Vec<Literal>, Error> {
    model.remove_implied();
    let labels: IndexSet<&str> = clues.iter().filter(|clue| clue.is_rule()).map(Clue::label).collect();
    let of_rules: IndexMap<_, _> = model.add_switches(|label| labels.contains(label)).into_iter().collect();
    let switch = |clue: &Clue| match clue.literals() {
        _ if clue.is_rule() => of_rules
            .get(clue.label())
            .copied()
            .ok_or_else(|| Error::Usage(format!("the clue `{}` is no label of the model", clue.label()))),
        &[literal] => Ok(literal),
        literals => {
            let switch = model.bool();
            model.post(all_of(literals.iter().copied()).only_if(switch));
            Ok(switch.into())
        }
    };
    clues.iter().map(switch).collect()
}

fn ask(
    solver: &mut Solver,
    assumed: impl IntoIterator<Item = Literal>,
    budget: &Budget,
) -> Result<Answer, Error> {
    let answer = solver.set_limits(&budget.left(None).map_err(Error::Stopped)?).solve_assuming(assumed);
    budget.spend(solver.stats().decisions);
    match answer {
        Answer::Stopped(stopped) => Err(Error::Stopped(stopped.cause())),
        answer => Ok(answer),
    }
}
