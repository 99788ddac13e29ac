//! A search as it looks on the board: its events, and what each cell shows between them.

mod commentary;
mod event;
mod repairs;
mod tracker;

use std::ops::ControlFlow;
use std::sync::Arc;

pub(crate) use commentary::Speaker;
pub use commentary::{Commentary, Standing};
pub use event::{Action, Event};
use quandary_engine::{Observer, Program, Settings, State, Step, Strategy, Var};
pub(crate) use repairs::{LocalSearch, Repairs};
pub(crate) use tracker::Tracker;

use crate::puzzle::parts::HasParts;
use crate::{Error, Puzzle};

/// Why a cell shows its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// The puzzle gives it.
    Given,
    /// The search is trying it.
    Guessed,
    /// It follows from the givens and the guesses.
    Forced,
    /// The latest event took it back, so the cell is empty.
    Undone,
    /// The latest event found it illegal, so the cell is empty.
    Rejected,
}

/// What a cell shows during a [`Replay`](crate::Replay).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The value, which [`Replay::symbol`](crate::Replay::symbol) turns into text.
    pub value: i64,
    /// Why it is there.
    pub role: Role,
}

/// Takes the events of a [`Task`](crate::Task)'s searches.
pub(crate) type Spectator = Arc<dyn Fn(&Event) + Send + Sync>;

/// The observer that tells a spectator of one search.
pub(crate) fn observer<'a>(
    spectator: &'a Spectator,
    puzzle: &'a impl Puzzle,
    program: &Program,
    cells: &[Var],
) -> Box<dyn Observer + 'a> {
    let mut tracker = Tracker::new(program, &puzzle.board(), cells);
    Box::new(move |step: Step, state: &State<'_>| {
        let event = tracker.follow(step, state, &|value| puzzle.symbol(value));
        if event.shows() {
            spectator(&event);
        }
        ControlFlow::Continue(())
    })
}

pub(crate) fn refuse_lanes(settings: &Settings) -> Result<(), Error> {
    if settings.strategy != Strategy::Lanes {
        return Ok(());
    }
    Err(Error::Usage("the lanes strategy has no single steps to show; use another strategy".to_owned()))
}
