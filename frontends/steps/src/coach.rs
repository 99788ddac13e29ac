//! The library's way in: a puzzle that has been checked, and the questions that can be put to it.

use std::sync::Arc;

use quandary_engine::Limits;
use quandary_puzzle::{Board, Budget, Puzzle, PuzzleRef, Session, Status, Task};

use crate::difficulty::Difficulty;
use crate::error::Error;
use crate::finding::{Finds, Technique, Wanted};
use crate::ladder::Ladder;
use crate::position::Position;
use crate::rating::Rating;
use crate::shapes::Shapes;
use crate::step::Step;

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
        self.walk().next().transpose()
    }

    /// Every step of these techniques that the grid offers, with none applied.
    ///
    /// # Errors
    /// If a limit is reached.
    pub fn find_all(&self, techniques: &[&Technique]) -> Result<Vec<Step>, Error> {
        let (budget, mut steps) = (&Budget::start(&self.limits), Vec::new());
        for &technique in techniques {
            let solution = self.solution.as_deref();
            let mut finds =
                Finds { wanted: Wanted::All, explains: true, solution, budget, found: Vec::new() };
            let _ = (technique.find)(&self.start, &mut finds);
            budget.left(None)?;
            let own = finds.found.into_iter().filter(|finding| finding.technique == technique);
            steps.extend(own.map(|finding| Step::new(finding, &self.start, &self.board)));
        }
        Ok(steps)
    }

    /// The whole way to the solution. Each step is found when it is asked for.
    ///
    /// # Errors
    /// If the puzzle has several solutions.
    pub fn steps(&self) -> Result<Steps, Error> {
        self.is_unique().then(|| self.walk()).ok_or(Error::SeveralSolutions)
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
        let (budget, mut hardest) = (Budget::start(&self.limits), None);
        while !ladder.position.is_solved() {
            let Some(finding) = ladder.next(&budget)?.filter(|finding| finding.rating <= ceiling) else {
                return Ok(None);
            };
            if finding.rating > ladder.hardest {
                hardest = Some(finding.technique);
            }
            ladder.take(&finding);
        }
        Ok(Some(Difficulty { rating: ladder.hardest, hardest }))
    }

    fn walk(&self) -> Steps {
        let mut ladder = Ladder::new(self.start.clone(), self.solution.clone());
        ladder.explains = true;
        Steps { ladder, board: self.board.clone(), budget: Budget::start(&self.limits), has_failed: false }
    }
}

/// The steps to a solution. After an error, such as a timeout, there are no more.
pub struct Steps {
    ladder: Ladder,
    board: Arc<Board>,
    budget: Budget,
    has_failed: bool,
}

impl Iterator for Steps {
    type Item = Result<Step, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed || self.ladder.position.is_solved() {
            return None;
        }
        let stuck = if self.ladder.solution.is_some() { Error::Stuck } else { Error::SeveralSolutions };
        let finding =
            self.ladder.next(&self.budget).map_err(Error::from).and_then(|found| found.ok_or(stuck));
        self.has_failed = finding.is_err();
        Some(finding.map(|finding| {
            let step = Step::new(finding, &self.ladder.position, &self.board);
            self.ladder.take(&step.finding);
            step
        }))
    }
}
