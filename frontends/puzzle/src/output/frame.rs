//! Draws one moment of a [`Replay`] as the `pretty` form draws an answer.

use super::{Picture, pretty};
use crate::Replay;

impl Replay {
    /// The board as boxed text. Givens are `[5]`, guesses `(5)` and forced values bare; what the latest event
    /// undid is `*5*`, and what it rejected `-5-`. With `colour`, ANSI styles take the place of those marks.
    #[doc(hidden)]
    pub fn to_pretty(&self, colour: bool) -> String {
        let entries = self.board().cells().map(|cell| self.entry(cell));
        let picture =
            Picture::in_progress(self.board().clone(), entries.collect(), |value| self.symbol(value));
        pretty::draw(&picture, colour)
    }
}
