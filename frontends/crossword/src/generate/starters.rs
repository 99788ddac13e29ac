//! Chooses the letters that a fill-in starts with, so that its solution is unique.

use quandary_engine::{Settings, State};
use quandary_puzzle::{Budget, Error, Random, Task, Thinner, Violation};

use crate::Crossword;
use crate::asking::compile;

/// With more words than this, proving that a starter letter is needed can take hours.
const MOST_WORDS_PROVED: usize = 300;
/// How often a longer puzzle's starters are gone through. More passes would drop few others.
const PASSES: usize = 4;

/// The places in the answer that are given.
pub(super) fn choose(
    puzzle: &Crossword,
    answer: &Vec<i64>,
    (task, budget): (&Task, &Budget),
    random: &mut Random,
) -> Result<Vec<usize>, Error> {
    if puzzle.slots().len() > MOST_WORDS_PROVED {
        return enough_to_deduce(puzzle, answer, (task, budget), random);
    }
    let (answers, randoms) = (std::slice::from_ref(answer), std::slice::from_mut(random));
    Thinner::new(puzzle, task)?.thin_within(budget, answers, randoms).remove(0)
}

/// Starters from which propagation alone fills the grid, which proves its solution unique.
///
/// A pass gives away one letter after another, but skips those that have come to follow. It makes no wrong guess, so it
/// costs as much as one easy solve. Each further pass tries the letters that are left in another order.
fn enough_to_deduce(
    puzzle: &Crossword,
    answer: &[i64],
    (task, budget): (&Task, &Budget),
    random: &mut Random,
) -> Result<Vec<usize>, Error> {
    let (program, cells) = compile(puzzle)?;
    // The task's heuristics have no guess to steer, and a weaker propagation would only call for more starters.
    let mut settings = Settings::default();
    settings.strategy = task.settings().strategy;
    let (mut solver, mut starters) = (program.solver_with(&settings)?, Vec::from_iter(0..cells.len()));
    for pass in 0..PASSES {
        // The last letters of a pass were the most surely needed.
        if pass % 2 == 0 {
            random.shuffle(&mut starters)
        } else {
            starters.reverse()
        }
        let mut waiting = std::mem::take(&mut starters).into_iter();
        let mut give = |state: &State| {
            let place = waiting.find(|&place| state.value(cells[place]).is_none())?;
            starters.push(place);
            Some(cells[place].is(answer[place]))
        };
        let limits = budget.left(None).map_err(Error::Stopped)?;
        let found = solver.search().limits(&limits).brancher(&mut give).solve();
        if found
            .map_err(|stop| Error::Stopped(stop.cause()))?
            .is_none_or(|found| found.values(&cells) != answer)
        {
            return Err(Error::Unsound(Violation::new("the words", "their own layout is ruled out")));
        }
        budget.spend(solver.stats().decisions);
    }
    Ok(starters)
}
