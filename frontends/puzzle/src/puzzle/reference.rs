//! A borrowed puzzle of any type, for code that is written once in another crate.

use quandary_engine::{Model, Var};

use crate::puzzle::parts::HasParts;
use crate::task::compile::model_of;
use crate::{Board, Clue, Error, Notes, Options, Puzzle, WordSlot};

/// What the names of [`Puzzle`]'s methods stand for, with no type.
trait View {
    fn board_of(&self) -> Board;
    fn symbol_of(&self, value: i64) -> String;
    fn shape_of(&self) -> Option<String>;
    fn model_of(&self) -> Result<(Model, Vec<Var>), Error>;
    fn clues_of(&self, cells: &[Var]) -> Vec<Clue>;
    fn notes_of(&self) -> Notes;
    fn slots_of(&self) -> Option<(Model, Vec<Var>, Vec<WordSlot<'_>>)>;
    fn is_numeric(&self) -> bool;
    fn sibling(&self, bytes: &[u8]) -> Option<Box<dyn View>>;
}

impl<P: Puzzle> View for P {
    fn board_of(&self) -> Board {
        self.board()
    }

    fn symbol_of(&self, value: i64) -> String {
        self.symbol(value)
    }

    fn shape_of(&self) -> Option<String> {
        self.shape()
    }

    fn model_of(&self) -> Result<(Model, Vec<Var>), Error> {
        model_of(self)
    }

    fn clues_of(&self, cells: &[Var]) -> Vec<Clue> {
        self.clues(cells)
    }

    fn notes_of(&self) -> Notes {
        self.notes()
    }

    fn slots_of(&self) -> Option<(Model, Vec<Var>, Vec<WordSlot<'_>>)> {
        let mut model = Model::new();
        let (cells, slots) = P::PARTS.slots?(self, &mut model);
        model.distinguish(&cells);
        Some((model, cells, slots))
    }

    fn is_numeric(&self) -> bool {
        P::PARTS.is_numeric
    }

    fn sibling(&self, bytes: &[u8]) -> Option<Box<dyn View>> {
        Some(Box::new(P::read_with(bytes, &Options::new().for_conversion()).ok()?))
    }
}

/// A reference to a [`Puzzle`] of any type.
#[derive(Clone, Copy)]
pub struct PuzzleRef<'p>(&'p dyn View);

impl<'p, P: Puzzle> From<&'p P> for PuzzleRef<'p> {
    fn from(puzzle: &'p P) -> Self {
        Self(puzzle)
    }
}

impl<'p> PuzzleRef<'p> {
    /// Its [`Puzzle::board`].
    pub fn board(self) -> Board {
        self.0.board_of()
    }

    /// Its [`Parts::symbol`](crate::Parts::symbol).
    pub fn symbol(self, value: i64) -> String {
        self.0.symbol_of(value)
    }

    /// Its [`Puzzle::shape`].
    pub fn shape(self) -> Option<String> {
        self.0.shape_of()
    }

    /// Its [`Puzzle::model`], and the variables of its cells.
    ///
    /// # Errors
    /// If there is not one variable for each open cell.
    pub fn model(self) -> Result<(Model, Vec<Var>), Error> {
        self.0.model_of()
    }

    /// Its [`Puzzle::clues`].
    pub fn clues(self, cells: &[Var]) -> Vec<Clue> {
        self.0.clues_of(cells)
    }

    /// Its [`Parts::notes`](crate::Parts::notes).
    pub fn notes(self) -> Notes {
        self.0.notes_of()
    }

    /// Its model, its cells and its [slots](crate::Parts::slots), if it has any.
    pub(crate) fn slots(self) -> Option<(Model, Vec<Var>, Vec<WordSlot<'p>>)> {
        self.0.slots_of()
    }

    pub(crate) fn is_numeric(self) -> bool {
        self.0.is_numeric()
    }

    /// Looks at another puzzle of the same type, if the bytes are one.
    pub(crate) fn with_sibling<T>(self, bytes: &[u8], look: impl FnOnce(PuzzleRef<'_>) -> T) -> Option<T> {
        self.0.sibling(bytes).map(|sibling| look(PuzzleRef(&*sibling)))
    }
}
