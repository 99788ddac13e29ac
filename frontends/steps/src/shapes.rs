//! Reads a model's structure once for all the puzzles that share it.

use std::sync::Arc;

use indexmap::IndexMap;
use quandary_puzzle::{Board, Error, PuzzleRef};

use crate::position::Position;
use crate::structure::Structure;

const SHAPES_KEPT: usize = 8;

/// The blank grids of the latest shapes of one type of puzzle.
#[derive(Default)]
pub(crate) struct Shapes(IndexMap<String, Position>);

impl Shapes {
    /// The grid with the puzzle's clues, which must leave a solution.
    pub fn start(&mut self, puzzle: PuzzleRef<'_>, board: &Board) -> Result<Position, Error> {
        let fits = |blank: &&Position| {
            let structure = &*blank.structure;
            let is_written_alike = |(at, &value)| puzzle.symbol(value) == structure.symbol(at);
            board.open_cells().eq(structure.cells.iter().copied())
                && structure.values.iter().enumerate().all(is_written_alike)
        };
        let shape = puzzle.shape();
        let blank = match shape.as_ref().and_then(|shape| self.0.get(shape)).filter(fits) {
            Some(blank) => blank.clone(),
            None => {
                let (model, vars) = puzzle.model()?;
                let cells = (board.open_cells().collect(), vars);
                let blank = Position::blank(Arc::new(Structure::read(model, cells, |at| puzzle.symbol(at))?));
                self.0.drain(..(self.0.len() + 1).saturating_sub(SHAPES_KEPT));
                self.0.extend(shape.map(|shape| (shape, blank.clone())));
                blank
            }
        };
        let clues = puzzle.clues(&blank.structure.vars);
        Ok(blank.with_clues(clues.iter().flat_map(|clue| clue.literals().iter().copied())))
    }
}
