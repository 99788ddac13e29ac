//! Watching a search, and moving one by hand.

use std::ops::ControlFlow;

use quandary::{Observer, Preset, State, Step, StopCause};

use crate::model::queens;

#[derive(Default)]
struct Tally {
    guesses: u64,
    undone: u64,
    depth: usize,
}

impl Observer for Tally {
    fn observe(&mut self, step: Step, state: &State) -> ControlFlow<()> {
        match step {
            Step::Decided(_) => self.guesses += 1,
            Step::Undone(guesses) => self.undone += guesses as u64,
            Step::Solved => self.depth = state.depth(),
            _ => {}
        }
        ControlFlow::Continue(())
    }
}

#[test]
fn an_observer_sees_the_steps_of_the_textbook_backtracker() -> Result<(), Box<dyn std::error::Error>> {
    let (model, queens) = queens(8);
    let (mut solver, mut tally) = (model.compile()?.solver_with(&Preset::Naive.into())?, Tally::default());
    let first = solver.search().observer(&mut tally).solve()?.unwrap();
    assert_eq!(first.values(&queens), [0, 4, 7, 5, 2, 6, 1, 3]);
    // Any plain backtracker tests 876 squares and places 113 queens on the way there.
    assert_eq!((tally.guesses, tally.undone, tally.depth), (113, 105, 8));
    let stats = solver.stats();
    assert_eq!((stats.decisions, stats.undos, stats.checks), (113, 105, 876));
    Ok(())
}

#[test]
fn an_observer_can_stop_a_search_and_a_caller_can_step_one() {
    let (model, queens) = queens(4);
    let mut solver = model.solver().unwrap();
    let mut impatient = |_: Step, _: &State| ControlFlow::Break(());
    assert_eq!(solver.search().observer(&mut impatient).count().unwrap_err().cause(), StopCause::Cancelled);
    let mut firsts = Vec::new();
    while let Some(step) = solver.step() {
        if step == Step::Solved {
            firsts.extend(solver.state().unwrap().value(queens[0]));
        }
    }
    firsts.sort_unstable();
    assert_eq!(firsts, [1, 2]);
}
