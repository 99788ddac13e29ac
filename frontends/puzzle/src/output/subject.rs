//! Which puzzle an outcome is about.

use crate::puzzle::parts::HasParts;
use crate::{Format, Puzzle};

pub(crate) struct Subject {
    /// The puzzle's number in its file, from 1.
    pub(crate) index: u64,
    /// The puzzle in `line` form, or as its file has it.
    pub(crate) puzzle: Option<String>,
    pub(crate) title: Option<String>,
    pub(crate) givens: Option<usize>,
}

impl Subject {
    /// All that any form but JSON and a table needs.
    pub(crate) fn numbered(index: u64) -> Self {
        Self { index, puzzle: None, title: None, givens: None }
    }

    /// A puzzle's title, and its `line` form if that holds all that may be a rule.
    pub(crate) fn of<P: Puzzle>(puzzle: &P, index: u64) -> Self {
        let (form, mut line) = (Format::Line.name(), Vec::new());
        let is_held = P::EXPORTS.iter().any(|export| export.name() == form)
            && puzzle.notes().extras.iter().all(|extra| !extra.is_unread() || extra.is_kept_by(form))
            && puzzle.export(form, None, &mut line).is_ok();
        line.pop_if(|last| *last == b'\n');
        let board = puzzle.board();
        let givens = Some(board.cells().filter_map(|cell| board.given(cell)).count());
        let title = Some(board.marks.title).filter(|title| !title.is_empty());
        Self { index, puzzle: String::from_utf8(line).ok().filter(|_| is_held), title, givens }
    }
}
