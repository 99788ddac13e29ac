//! A search that moves one step at a time, for an animation.

use std::fmt;

use quandary_engine::{Settings, Solver, Stats, Step};

use crate::output::{Picture, pretty};
use crate::solve::unread::Evidence;
use crate::task::verb::Verb;
use crate::trace::{Tracker, refuse_lanes};
use crate::{AnyPuzzle, Board, Cell, Entry, Error, Event, Puzzle, Role, Status};

/// A search that moves only when it is asked to. It is an iterator of [`Event`]s, and between two of them it
/// says what each cell holds. After a solution it goes on to the next.
///
/// It follows the rules that were read. If [others](Self::unread) could change the verdict, it ends in `unknown`.
///
/// It owns its puzzle and its solver, and needs no thread, clock or terminal.
pub struct Replay {
    puzzle: AnyPuzzle,
    board: Board,
    /// `None` if the puzzle has an obstacle.
    search: Option<(Solver, Tracker)>,
    evidence: Option<Evidence>,
    solutions: u64,
    is_over: bool,
}

impl Replay {
    /// A search that has not begun, with only the givens on its board.
    ///
    /// # Errors
    /// If the model is faulty, or the settings cannot serve it or ask for the lane kernel.
    pub fn new(puzzle: impl Puzzle, settings: &Settings) -> Result<Self, Error> {
        Self::of_any(puzzle.into(), settings)
    }

    /// Like [`new`](Self::new), for a puzzle whose type is known only when the program runs.
    pub fn of_any(puzzle: AnyPuzzle, settings: &Settings) -> Result<Self, Error> {
        refuse_lanes(settings)?;
        let (board, mut search) = (puzzle.0.board(), None);
        if puzzle.0.obstacle().is_none() {
            let (program, cells) = puzzle.0.compile()?;
            let mut solver = program.solver_with(settings)?;
            solver.assume(puzzle.0.clues(&cells).iter().flat_map(|clue| clue.literals()));
            search = Some((solver, Tracker::new(&program, &board, &cells)));
        }
        Ok(Self { evidence: puzzle.0.evidence(), puzzle, board, search, solutions: 0, is_over: false })
    }

    /// Affirms that the rules which were read are all that there are, as
    /// [`Task::ignoring_unread`](crate::Task::ignoring_unread) does.
    #[must_use]
    pub fn ignoring_unread(mut self) -> Self {
        self.evidence = None;
        self
    }

    /// The parts of the puzzle's file that may state a rule, and were neither read nor ignored. If there are any,
    /// a grid that the search completes need not be the puzzle's solution.
    pub fn unread(&self) -> &[String] {
        self.evidence.as_ref().map_or(&[], |evidence| &evidence.unread)
    }

    /// The verdict so far: `solved` from the first solution on, `none` at an end with no solution, and otherwise
    /// `unknown`. It stays `unknown` for as long as an unread rule could change it.
    pub fn status(&self) -> Status {
        let check = Verb::Check.status(self.solutions, !self.is_over);
        let is_safe = self.evidence.as_ref().is_none_or(|evidence| evidence.is_settled_by(check));
        Verb::Solve.status(self.solutions, !is_safe || !self.is_over && self.solutions == 0)
    }

    /// The puzzle's board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// What a cell shows now; `None` for an empty cell or a block.
    ///
    /// # Panics
    /// If the cell is off the board.
    pub fn entry(&self, cell: Cell) -> Option<Entry> {
        let given = self.board.given(cell).map(|value| Entry { value, role: Role::Given });
        given.or_else(|| self.search.as_ref()?.1.entry(cell))
    }

    /// How a value is written.
    pub fn symbol(&self, value: i64) -> String {
        self.puzzle.0.symbol(value)
    }

    /// The counters so far.
    pub fn stats(&self) -> Stats {
        self.search.as_ref().map(|(solver, _)| solver.stats()).unwrap_or_default()
    }

    /// How many solutions it has passed.
    pub fn solutions(&self) -> u64 {
        self.solutions
    }

    /// Why the puzzle has no solution, if that is plain without a search. The only event is then the end.
    pub fn obstacle(&self) -> Option<String> {
        self.search.is_none().then(|| self.puzzle.0.obstacle()).flatten()
    }

    /// The board as boxed text. Givens are `[5]`, guesses `(5)` and forced values bare; what the latest event
    /// undid is `*5*`, and what it rejected `-5-`. With `colour`, ANSI styles take the place of those marks.
    pub fn to_pretty(&self, colour: bool) -> String {
        let entries = self.board().cells().map(|cell| self.entry(cell));
        let picture =
            Picture::in_progress(self.board().clone(), entries.collect(), |value| self.symbol(value));
        pretty::draw(&picture, colour)
    }

    /// Gives the puzzle back, to be replayed again.
    pub fn into_puzzle(self) -> AnyPuzzle {
        self.puzzle
    }
}

impl Iterator for Replay {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        if self.is_over {
            return None;
        }
        while let Some((solver, tracker)) = &mut self.search
            && let Some(step) = solver.step()
        {
            self.solutions += u64::from(step == Step::Solved);
            let symbol = |value| self.puzzle.0.symbol(value);
            if let Some(event) = solver.state().and_then(|state| tracker.follow(step, &state, &symbol)) {
                return Some(event);
            }
        }
        self.is_over = true;
        Some(Event::end(self.status()))
    }
}

impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replay")
            .field("puzzle", &self.puzzle)
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}
