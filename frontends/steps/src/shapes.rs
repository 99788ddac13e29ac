//! Reads a model's structure once for all the puzzles that share it.

use std::sync::Arc;

use indexmap::IndexMap;
use quandary_engine::{Literal, Relation};
use quandary_puzzle::{Board, Error, PuzzleRef};

use crate::candidate::Candidate;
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
                let structure = Structure::read(model, cells, |at| puzzle.symbol(at))?.numbered_as_on(board);
                let blank = Position::blank(Arc::new(structure));
                self.0.drain(..(self.0.len() + 1).saturating_sub(SHAPES_KEPT));
                self.0.extend(shape.map(|shape| (shape, blank.clone())));
                blank
            }
        };
        let clues = puzzle.clues(&blank.structure.vars);
        let literals = Vec::from_iter(clues.iter().flat_map(|clue| clue.literals().iter().copied()));
        Ok(as_marked(&blank, &literals).unwrap_or_else(|| blank.with_clues(literals)))
    }
}

/// In a puzzle that is all pencil marks, a filled cell looks like one with a single candidate. It is taken for the
/// latter if a cell that sees it still has that mark.
fn as_marked(blank: &Position, literals: &[Literal]) -> Option<Position> {
    let is_given = |literal: &Literal| literal.relation() == Relation::Is;
    if literals.iter().all(is_given) {
        return None;
    }
    let (givens, marks): (Vec<Literal>, Vec<Literal>) = literals.iter().copied().partition(is_given);
    let (structure, marked) = (&*blank.structure, blank.clone().with_clues(marks));
    let is_marked = |cell: usize| marked.count(cell) < blank.count(cell);
    if 2 * blank.empty_cells().filter(|&cell| is_marked(cell)).count() + givens.len() <= blank.placed.len() {
        return None;
    }
    let written = |given: Literal| {
        let candidate = structure.cell_of.get(&given.var()).zip(structure.index_of(given.value()));
        let is_pending = candidate.is_some_and(|(&cell, value)| {
            structure.peers[cell].iter().any(|&cell| is_marked(cell) && marked.has(Candidate { cell, value }))
        });
        let others = structure.values.iter().filter(|&&value| value != given.value());
        if is_pending { others.map(|&value| given.var().is_not(value)).collect() } else { vec![given] }
    };
    Some(marked.clone().with_clues(givens.into_iter().flat_map(written)))
}
