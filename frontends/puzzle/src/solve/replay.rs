//! A search that moves one step at a time, for an animation.

use std::fmt;

use indexmap::IndexMap;
use quandary_engine::{Literal, MinConflicts, Program, Settings, Solver, Stats, Step, Var};

use crate::output::grid::for_terminal;
use crate::output::{Picture, pretty};
use crate::solve::unread::Evidence;
use crate::task::verb::Verb;
use crate::trace::{LocalSearch, Repairs, Speaker, Tracker, refuse_lanes};
use crate::{
    Action, AnyPuzzle, Board, Cell, Commentary, Entry, Error, Event, Puzzle, Role, Standing, Status, Task,
};

/// A search that moves only when it is asked to. It is an iterator of [`Event`]s, and between two of them it
/// says what each cell holds. After a solution it goes on to the next.
///
/// It follows the rules that were read. If [others](Self::unread) could change the verdict, it ends in `unknown`.
///
/// It owns its puzzle and its solver, and needs no thread, clock or terminal.
pub struct Replay {
    puzzle: AnyPuzzle,
    board: Board,
    /// `None` if the puzzle has an obstacle, or the search is local.
    search: Option<(Solver, Tracker)>,
    repairs: Option<Box<dyn LocalSearch>>,
    vars: IndexMap<Cell, Var>,
    position: u64,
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
        let mut replay = Self::unstarted(puzzle);
        if replay.puzzle.0.obstacle().is_none() {
            let (program, cells, clues) = replay.compile()?;
            let mut solver = program.solver_with(settings)?;
            solver.assume(clues);
            replay.search = Some((solver, Tracker::new(&program, &replay.board, &cells)));
        }
        Ok(replay)
    }

    /// Like [`of_any`](Self::of_any), for the search that a task would make. Min-conflicts ends at its first solution.
    pub fn of_task(puzzle: AnyPuzzle, task: &Task) -> Result<Self, Error> {
        task.validate()?;
        let replay = if task.local.is_some() {
            let mut replay = Self::unstarted(puzzle);
            let (program, _, clues) = replay.compile()?;
            let search = MinConflicts::new(&program, clues, task.settings.seed)?;
            Self { repairs: Some(Box::new(Repairs { search, vars: replay.vars.clone() })), ..replay }
        } else {
            Self::of_any(puzzle, &task.settings)?
        };
        Ok(if task.ignores_unread { replay.ignoring_unread() } else { replay })
    }

    fn unstarted(puzzle: AnyPuzzle) -> Self {
        let (evidence, board) = (puzzle.0.evidence(), puzzle.0.board());
        let (search, repairs, vars, position, solutions, is_over) = Default::default();
        Self { evidence, puzzle, board, search, repairs, vars, position, solutions, is_over }
    }

    fn compile(&mut self) -> Result<(Program, Vec<Var>, Vec<Literal>), Error> {
        let (program, cells) = self.puzzle.0.compile()?;
        self.vars = self.board.open_cells().zip(cells.iter().copied()).collect();
        let clues = self.puzzle.0.clues(&cells).iter().flat_map(|clue| clue.literals()).copied().collect();
        Ok((program, cells, clues))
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
        let is_exhausted = self.is_over && self.repairs.is_none();
        let check = Verb::Check.status(self.solutions, !is_exhausted);
        let is_safe = self.evidence.as_ref().is_none_or(|evidence| evidence.is_settled_by(check));
        Verb::Solve.status(self.solutions, !is_safe || !is_exhausted && self.solutions == 0)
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
        let tried = || {
            Some(Entry {
                value: self.repairs.as_ref()?.search().value(*self.vars.get(&cell)?)?,
                role: Role::Guessed,
            })
        };
        given.or_else(|| self.search.as_ref()?.1.entry(cell)).or_else(tried)
    }

    /// How a value is written.
    pub fn symbol(&self, value: i64) -> String {
        self.puzzle.0.symbol(value)
    }

    /// The counters so far.
    pub fn stats(&self) -> Stats {
        let local = self.repairs.as_ref().map(|repairs| repairs.search().stats());
        self.search.as_ref().map(|(solver, _)| solver.stats()).or(local).unwrap_or_default()
    }

    /// How many steps the engine has taken, whether or not they were events. It is the same in each replay of one search.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// Whether the search is local, and so proves nothing by its end.
    pub fn is_local(&self) -> bool {
        self.repairs.is_some()
    }

    /// How many solutions it has passed.
    pub fn solutions(&self) -> u64 {
        self.solutions
    }

    /// Why the puzzle has no solution, if that is plain without a search. The only event is then the end.
    pub fn obstacle(&self) -> Option<String> {
        (self.search.is_none() && self.repairs.is_none()).then(|| self.puzzle.0.obstacle()).flatten()
    }

    /// The board as boxed text. Givens are `[5]`, guesses `(5)` and forced values bare; what the latest event
    /// undid is `*5*`, and what it rejected `-5-`. With `colour`, ANSI styles take the place of those marks.
    pub fn to_pretty(&self, colour: bool) -> String {
        let entries = self.board().cells().map(|cell| self.entry(cell));
        let picture =
            Picture::in_progress(self.board().clone(), entries.collect(), |value| self.symbol(value));
        pretty::draw(&picture, colour)
    }

    /// The puzzle's [own picture](crate::Parts::drawing_so_far) of these standings, if it has one.
    pub fn draw(&self, standings: &[Standing], colour: bool) -> Option<String> {
        Some(for_terminal(self.puzzle.0.drawing_so_far(standings)?, &|value| self.symbol(value), colour))
    }

    /// How each open cell stands now. Before the first event, it has the values that it was declared with.
    pub fn standings(&mut self) -> Vec<Standing> {
        let vars = Vec::from_iter(self.vars.iter().map(|(&cell, &var)| (cell, var)));
        let standing = |(cell, var)| {
            let is_in_conflict = self.repairs.as_mut().is_some_and(|repairs| repairs.is_in_conflict(var));
            let (solver, entry) = (self.search.as_ref().map(|own| &own.0), self.entry(cell));
            let (values, size) =
                match (solver.and_then(Solver::state), solver.and_then(|own| own.model().domain(var))) {
                    (Some(state), _) => {
                        (state.values(var).take(Standing::MOST_VALUES).collect(), state.size(var))
                    }
                    (None, Some(all)) if !self.is_over => {
                        (all.values().take(Standing::MOST_VALUES).collect(), all.size())
                    }
                    _ => (Vec::new(), 0),
                };
            Standing { cell, entry, values, size, removed: Vec::new(), is_in_conflict }
        };
        vars.into_iter().map(standing).collect()
    }

    /// Like [`next`](Self::next), with what the event removed and why. A step that only removes values is an event too.
    pub fn next_explained(&mut self) -> Option<(Event, Commentary)> {
        while !self.is_over {
            let (before, depth) = (self.standings(), self.stats().decisions - self.stats().undos);
            let Some((solver, tracker)) = &mut self.search else { break };
            let Some((step, account)) = solver.accounted_step() else { break };
            (self.position, self.solutions) =
                (self.position + 1, self.solutions + u64::from(step == Step::Solved));
            let event = solver
                .state()
                .map(|state| tracker.follow(step, &state, &|value| self.puzzle.0.symbol(value)));
            let mut standings = self.standings();
            let (model, symbol) = (self.search.as_ref()?.0.model(), &|value| self.symbol(value));
            let mut remarks = Speaker { model, board: &self.board, vars: &self.vars, symbol }.remarks(
                &account,
                &before,
                &mut standings,
            );
            if let Step::Undone(count @ 2..) = step {
                let (to, why) =
                    (depth.saturating_sub(count as u64), "as the later guesses did not cause the dead end");
                remarks.insert(0, format!("backjump from depth {depth} to {to}, {why}"));
            }
            if let Some(event) = event.filter(|event| event.shows() || !remarks.is_empty()) {
                return Some((event, Commentary { standings, remarks }));
            }
        }
        let event = if self.repairs.is_some() { self.next() } else { self.end() }?;
        Some((event, Commentary { standings: self.standings(), remarks: Vec::new() }))
    }

    fn end(&mut self) -> Option<Event> {
        self.position += u64::from(!self.is_over);
        (!std::mem::replace(&mut self.is_over, true)).then(|| Event::end(self.status()))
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
        let symbol = |value| self.puzzle.0.symbol(value);
        if let Some(repairs) = self.repairs.as_mut().filter(|_| self.solutions == 0)
            && let Some(event) = repairs.next(&self.board, &symbol)
        {
            (self.position, self.solutions) = (self.position + 1, u64::from(event.action() == Action::Solve));
            return Some(event);
        }
        while let Some((solver, tracker)) = &mut self.search
            && let Some(step) = solver.step()
        {
            (self.position, self.solutions) =
                (self.position + 1, self.solutions + u64::from(step == Step::Solved));
            if let Some(event) =
                solver.state().map(|state| tracker.follow(step, &state, &symbol)).filter(Event::shows)
            {
                return Some(event);
            }
        }
        self.end()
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
