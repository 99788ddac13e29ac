//! A puzzle whose type is known only when the program runs.

use std::fmt;

use quandary_engine::{Program, Var};

use crate::puzzle::parts::HasParts;
use crate::solve::search::Searcher;
use crate::solve::unread::Evidence;
use crate::task::Question;
use crate::task::compile::compile;
use crate::task::verdict::Verdict;
use crate::{Board, Budget, Clue, Drawing, Error, InputError, Puzzle, Record, Standing, Task};

/// The part of [`Puzzle`] that needs no type.
pub(crate) trait Erased: Sync {
    fn kind(&self) -> &'static str;
    fn board(&self) -> Board;
    fn symbol(&self, value: i64) -> String;
    fn warnings(&self) -> Vec<String>;
    fn obstacle(&self) -> Option<String>;
    fn drawing_so_far(&self, standings: &[Standing]) -> Option<Drawing>;
    fn evidence(&self) -> Option<Evidence>;
    fn compile(&self) -> Result<(Program, Vec<Var>), Error>;
    fn clues(&self, cells: &[Var]) -> Vec<Clue>;
    fn search(&self, searcher: &mut Searcher, task: &Task) -> Result<Verdict, Error>;
}

struct Typed<P>(P);

impl<P: Puzzle> Erased for Typed<P> {
    fn kind(&self) -> &'static str {
        P::KIND
    }

    fn board(&self) -> Board {
        self.0.board()
    }

    fn symbol(&self, value: i64) -> String {
        self.0.symbol(value)
    }

    fn warnings(&self) -> Vec<String> {
        self.0.notes().warnings
    }

    fn obstacle(&self) -> Option<String> {
        (P::PARTS.obstacle)(&self.0)
    }

    fn drawing_so_far(&self, standings: &[Standing]) -> Option<Drawing> {
        (P::PARTS.drawing_so_far)(&self.0, standings)
    }

    fn evidence(&self) -> Option<Evidence> {
        Evidence::of(&self.0)
    }

    fn compile(&self) -> Result<(Program, Vec<Var>), Error> {
        compile(&self.0)
    }

    fn clues(&self, cells: &[Var]) -> Vec<Clue> {
        self.0.clues(cells)
    }

    fn search(&self, searcher: &mut Searcher, task: &Task) -> Result<Verdict, Error> {
        searcher.run(
            Question { puzzle: &self.0, index: 1, task, budget: &Budget::start(&task.limits) },
            &mut |_| true,
        )
    }
}

/// A puzzle of any type, for a [`Replay`](crate::Replay) or a [`Benchmark`](crate::Benchmark).
///
/// Any [`Puzzle`] converts into one, and [`Kinds::puzzles`](crate::Kinds::puzzles) reads them.
pub struct AnyPuzzle(pub(crate) Box<dyn Erased>);

impl AnyPuzzle {
    /// The [`Puzzle::KIND`] of its type.
    pub fn kind(&self) -> &'static str {
        self.0.kind()
    }

    /// Whether it is a [list of variables](Board::of_variables), and no grid.
    pub fn has_names(&self) -> bool {
        self.0.board().has_names()
    }

    /// Its [warnings](crate::Notes::warnings).
    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings()
    }

    pub(crate) fn parse<P: Puzzle>(record: &Record<'_>) -> Result<Self, InputError> {
        P::parse(record).map(Self::from)
    }
}

impl<P: Puzzle> From<P> for AnyPuzzle {
    fn from(puzzle: P) -> Self {
        Self(Box::new(Typed(puzzle)))
    }
}

impl fmt::Debug for AnyPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("AnyPuzzle").field(&self.kind()).finish()
    }
}
