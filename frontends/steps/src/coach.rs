//! The library's way in: a puzzle that has been checked, and the questions that can be put to it.

use std::sync::Arc;

use indexmap::IndexMap;
use quandary_engine::Limits;
use quandary_puzzle::{Board, Budget, Cell, Puzzle, PuzzleRef, Session, Status, Task, Written};

use crate::candidate::Candidate;
use crate::difficulty::Difficulty;
use crate::effort;
use crate::error::Error;
use crate::finding::{Technique, Wanted};
use crate::friendly::search;
use crate::hint::Hint;
use crate::ladder::Ladder;
use crate::mistakes::{point_out, position_of, wrong_cells};
use crate::path::Steps;
use crate::position::Position;
use crate::rating::Rating;
use crate::shapes::Shapes;
use crate::step::{Mark, Step};

/// Where there are several solutions there may be no step at all, so the costly nested chains are not tried.
const IN_DOUBT: Rating = Rating(89);
/// The search for an exercise gives up where the way needs a forcing chain.
const HARDEST_EXERCISE: Rating = Rating(74);

/// Makes a [`Coach`] for each of many puzzles, and reads a model only once for all that share its
/// [shape](Puzzle::shape).
pub struct Coaches<P> {
    session: Session<P>,
    shapes: Shapes,
}

impl<P: Puzzle> Default for Coaches<P> {
    fn default() -> Self {
        Self { session: Session::new(Task::check()), shapes: Shapes::default() }
    }
}

impl<P: Puzzle> Coaches<P> {
    /// With no limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the limits, which hold for checking a puzzle and then for each question to its coach.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { session: Session::new(self.session.task().clone().with_limits(limits)), ..self }
    }

    /// Affirms that the rules which were read are all that there are, as [`Task::ignoring_unread`] does.
    #[must_use]
    pub fn ignoring_unread(self) -> Self {
        Self { session: Session::new(self.session.task().clone().ignoring_unread()), ..self }
    }

    /// Checks a puzzle, and reads its rules.
    ///
    /// # Errors
    /// As for [`Coach::new`], or if a limit is reached.
    pub fn coach(&mut self, puzzle: &P) -> Result<Coach, Error> {
        let outcome = self.session.run(puzzle)?;
        match (outcome.status(), outcome.stopped()) {
            (_, Some(cause)) => Err(cause.into()),
            (Status::None, _) => Err(Error::NoSolution),
            (Status::Unknown, _) => Err(Error::Unread(outcome.note().unwrap_or_default().to_owned())),
            _ => {
                let limits = self.session.task().limits().clone();
                Ok(Coach::checked(puzzle.into(), outcome.answers(), &mut self.shapes, limits)?)
            }
        }
    }
}

/// Gives hints, steps and a rating for one puzzle.
#[derive(Clone)]
pub struct Coach {
    pub(crate) start: Position,
    pub(crate) board: Arc<Board>,
    /// The value of each cell, if there is just one solution.
    pub(crate) solution: Option<Vec<usize>>,
    pub(crate) limits: Limits,
}

impl Coach {
    /// Checks a puzzle, and reads its rules. [`Coaches`] is faster for many, and takes limits.
    ///
    /// # Errors
    /// If the puzzle has no solution, may have rules that were not read, or has an objective.
    pub fn new(puzzle: &impl Puzzle) -> Result<Self, Error> {
        Coaches::new().coach(puzzle)
    }

    /// For a puzzle in which a check found these one or two solutions.
    pub(crate) fn checked(
        puzzle: PuzzleRef<'_>,
        solutions: &[Vec<i64>],
        shapes: &mut Shapes,
        limits: Limits,
    ) -> Result<Self, quandary_puzzle::Error> {
        let board = Arc::new(puzzle.board());
        let start = shapes.start(puzzle, &board)?;
        let solution = match solutions {
            [only] => only.iter().map(|&value| start.structure.index_of(value)).collect(),
            _ => None,
        };
        Ok(Self { start, board, solution, limits })
    }

    /// Whether the puzzle has just one solution.
    pub fn is_unique(&self) -> bool {
        self.solution.is_some()
    }

    /// The easiest next step, unless the grid is full.
    ///
    /// # Errors
    /// If a limit is reached, or the puzzle has several solutions and nothing more follows.
    pub fn hint(&self) -> Result<Option<Step>, Error> {
        Ok(self.lead_on(None)?.and_then(|mut hint| hint.steps.pop()))
    }

    /// The hint for a player who has written this in each open cell, unless the puzzle is solved. A mistake comes first.
    ///
    /// # Errors
    /// As for [`hint`](Self::hint), or if the grid has another size.
    pub fn hint_from(&self, grid: &[Written]) -> Result<Option<Hint>, Error> {
        match self.after(grid)? {
            (coach, None) => coach.lead_on(Some(grid)),
            (_, mistake) => Ok(mistake),
        }
    }

    /// The cells in which a player has gone wrong.
    ///
    /// # Errors
    /// If a limit is reached, or the grid has another size.
    pub fn mistakes(&self, grid: &[Written]) -> Result<Vec<Cell>, Error> {
        Ok(self.after(grid)?.1.map(|hint| hint.mistakes).unwrap_or_default())
    }

    /// The pencil marks that a player would write: in each empty cell, the values that no entry rules out at a glance.
    /// Wrong entries count like right ones, so this gives nothing away.
    ///
    /// # Errors
    /// If the grid has another size.
    pub fn pencil_marks(&self, grid: &[Written]) -> Result<Vec<Mark>, Error> {
        let position = &position_of(&self.start, self.fitting(grid)?, &[]);
        let marks = |cell| {
            position.values(cell).map(move |value| Mark::of(&position.structure, Candidate { cell, value }))
        };
        Ok(position.empty_cells().flat_map(marks).collect())
    }

    /// For practice: all the steps of a technique at the first point on the way to the solution where nothing easier
    /// applies. There are none if the way has no such point.
    ///
    /// # Errors
    /// If the puzzle has several solutions, or a limit is reached.
    pub fn exercise(&self, technique: &Technique) -> Result<Vec<Step>, Error> {
        let mut ladder =
            Ladder::new(self.start.clone(), Some(self.solution.clone().ok_or(Error::SeveralSolutions)?));
        ladder.ceiling = HARDEST_EXERCISE;
        let budget = Budget::start(&self.limits);
        while !ladder.position.is_solved() {
            let Some(next) = ladder.next(&budget)? else { break };
            if next.technique == technique || !effort::is_a_single(&next) {
                let steps = Self { start: ladder.position.clone(), ..self.clone() }.find_all(&[technique])?;
                if steps.iter().any(|step| step.rating() <= next.rating) {
                    return Ok(steps);
                }
            }
            ladder.take(&next);
        }
        Ok(Vec::new())
    }

    /// Every step of these techniques that the grid offers, with none applied. Of those that one technique has for the
    /// same change, only the first is given.
    ///
    /// # Errors
    /// If a limit is reached.
    pub fn find_all(&self, techniques: &[&Technique]) -> Result<Vec<Step>, Error> {
        let (budget, mut steps) = (Budget::start(&self.limits), IndexMap::new());
        let position = &self.start;
        for &technique in techniques {
            let found = search(technique, position, self.solution.as_deref(), Wanted::All, &budget)?;
            for finding in found.into_iter().filter(|finding| finding.technique == technique) {
                let step = Step::new(finding, position, &self.board);
                let change = (technique.name, step.finding.place.clone(), step.finding.remove.clone());
                steps.entry(change).or_insert(step);
            }
        }
        Ok(steps.into_values().collect())
    }

    /// The whole way to the solution. Each step is found when it is asked for.
    ///
    /// # Errors
    /// If the puzzle has several solutions.
    pub fn steps(&self) -> Result<Steps, Error> {
        let (board, budget) = (self.board.clone(), Budget::start(&self.limits));
        let steps = || Steps { ladder: self.explaining(), board, budget, has_failed: false };
        self.is_unique().then(steps).ok_or(Error::SeveralSolutions)
    }

    /// How hard the puzzle is.
    ///
    /// # Errors
    /// If the puzzle has several solutions, or a limit is reached.
    pub fn rate(&self) -> Result<Difficulty, Error> {
        self.rate_up_to(Rating(usize::MAX))?.ok_or(Error::Stuck)
    }

    /// Like [`rate`](Self::rate), but gives up, with `None`, as soon as a step would be harder than `ceiling`.
    ///
    /// # Errors
    /// If the puzzle has several solutions, or a limit is reached.
    pub fn rate_up_to(&self, ceiling: Rating) -> Result<Option<Difficulty>, Error> {
        let solution = self.solution.clone().ok_or(Error::SeveralSolutions)?;
        let mut ladder = Ladder::new(self.start.clone(), Some(solution));
        ladder.ceiling = ceiling;
        let (budget, mut hardest, mut harder_steps) = (Budget::start(&self.limits), None, Vec::new());
        while !ladder.position.is_solved() {
            let Some(finding) = ladder.next(&budget)?.filter(|finding| finding.rating <= ceiling) else {
                return Ok(None);
            };
            if finding.rating > ladder.hardest {
                hardest = Some(finding.technique);
            }
            ladder.take(&finding);
            harder_steps.extend(Some(finding).filter(|finding| !effort::is_a_single(finding)));
        }
        Ok(Some(Difficulty {
            rating: ladder.hardest,
            hardest,
            effort: effort::minutes(&self.start, &harder_steps),
        }))
    }

    /// The coach of the grid with all that a player has right, and the hint about anything that is wrong.
    pub(crate) fn after(&self, grid: &[Written]) -> Result<(Self, Option<Hint>), Error> {
        let (cells, grid) = (&self.start.structure.cells, self.fitting(grid)?);
        let wrong = wrong_cells(&self.start, grid, self.solution.as_deref(), &Budget::start(&self.limits))?;
        let start = position_of(&self.start, grid, &wrong);
        let mistake = (!wrong.is_empty()).then(|| Hint {
            steps: vec![Step::new(point_out(&start, grid, &wrong), &start, &self.board)],
            mistakes: wrong.iter().map(|&cell| cells[cell]).collect(),
        });
        Ok((Self { start, ..self.clone() }, mistake))
    }

    /// The hint for a player who has made no mistake, and has written this if that is known.
    pub(crate) fn lead_on(&self, grid: Option<&[Written]>) -> Result<Option<Hint>, Error> {
        let mut ladder = self.explaining();
        if !self.is_unique() {
            ladder.ceiling = IN_DOUBT;
        }
        let hint = || Hint::for_player(ladder, grid, &self.board, &Budget::start(&self.limits));
        (!self.start.is_solved()).then(hint).transpose()
    }

    fn fitting<'a>(&self, grid: &'a [Written]) -> Result<&'a [Written], Error> {
        let cells = self.start.structure.cells.len();
        let cause = || format!("the player's grid has {} cells, and the puzzle {cells}", grid.len());
        (grid.len() == cells).then_some(grid).ok_or_else(|| quandary_puzzle::Error::Usage(cause()).into())
    }

    fn explaining(&self) -> Ladder {
        let mut ladder = Ladder::new(self.start.clone(), self.solution.clone());
        ladder.explains = true;
        ladder
    }
}
