//! Skyscrapers: a Latin square of heights, with the number of towers seen from some places around it.
//!
//! `sgt-towers --generate 1 6 | cargo run --example skyscrapers -- solve`

#[path = "tatham/id.rs"]
mod id;
#[cfg(test)]
#[path = "tatham/known.rs"]
mod known;
#[path = "tatham/latin.rs"]
mod latin;
#[path = "tatham/runs.rs"]
mod runs;
mod tatham;

use id::pick;
use quandary::puzzle::{Board, InputError, Place, Puzzle, Record, Violation};
use quandary::{Automaton, Model, Var, regular};
use tatham::cell;

struct Skyscrapers {
    side: usize,
    givens: Vec<Option<i64>>,
    views: Vec<View>,
}

/// A clue outside the grid, and the cells that it looks along, the nearest first.
struct View {
    label: String,
    place: Place,
    positions: Vec<usize>,
    seen: usize,
}

impl View {
    /// The view of clue `number`, counted along the top, the bottom, the left and then the right.
    fn new(side: usize, number: usize, seen: usize) -> Self {
        let (edge, line, far) = (number / side, number % side, side as isize);
        let (name, mut positions) = id::lines(side, side).nth(edge / 2 * side + line).expect("a line");
        if edge % 2 == 1 {
            positions.reverse();
        }
        let line = line as isize;
        let (from, row, column) =
            [("top", -1, line), ("bottom", far, line), ("left", line, -1), ("right", line, far)][edge];
        Self {
            label: format!("{seen} from the {from} of {name}"),
            place: Place::at(row, column),
            positions,
            seen,
        }
    }

    /// Reads heights, and remembers the tallest so far and how many were seen.
    fn automaton(&self, side: usize) -> Automaton {
        let state = |tallest: usize, seen: usize| seen * (side + 1) + tallest;
        let mut transitions = Vec::new();
        for (tallest, seen) in (0..=side).flat_map(|tallest| (0..=self.seen).map(move |seen| (tallest, seen)))
        {
            for height in 1..=side {
                let next = if height > tallest { state(height, seen + 1) } else { state(tallest, seen) };
                transitions.push((state(tallest, seen), height as i64, next));
            }
        }
        Automaton::new(state(0, 0), transitions, [state(side, self.seen)])
    }
}

fn read_givens(record: &Record<'_>, text: &str, side: usize) -> Result<Vec<Option<i64>>, InputError> {
    let mut givens = Vec::new();
    for token in runs::tokens(text) {
        let digits = token.trim_start_matches(|c: char| !c.is_ascii_digit());
        if digits != token {
            givens.extend(std::iter::repeat_n(None, runs::run(record, token)?));
        }
        if !digits.is_empty() {
            givens.push(Some(tatham::number(record, digits, 1, side)?));
        }
    }
    if text.is_empty() { Ok(givens) } else { tatham::exactly(record, text, side * side, "cells", givens) }
}

impl Puzzle for Skyscrapers {
    const KIND: &'static str = "skyscrapers";

    fn parse(record: &Record<'_>) -> Result<Self, InputError> {
        let (side, text) = latin::split_square(record)?;
        let (clues, grid) = text.split_once(',').unwrap_or((text, ""));
        let clues = tatham::exactly(record, clues, 4 * side, "clues", clues.split('/'))?;
        let mut views = Vec::new();
        for (number, clue) in clues.into_iter().enumerate().filter(|(_, clue)| !clue.is_empty()) {
            views.push(View::new(side, number, tatham::number(record, clue, 1, side)? as usize));
        }
        Ok(Self { side, givens: read_givens(record, grid, side)?, views })
    }

    fn board(&self) -> Board {
        let mut board = Board::new(self.side, self.side);
        for (cell, given) in board.cells().zip(&self.givens) {
            given.inspect(|&value| board.give(cell, value));
        }
        self.views.iter().for_each(|view| board.add_text(view.place, view.seen.to_string()));
        board
    }

    fn model(&self, model: &mut Model) -> Vec<Var> {
        let cells = latin::square(model, self.side);
        for view in &self.views {
            model.post(regular(pick(&cells, &view.positions), &view.automaton(self.side))).label(&view.label);
        }
        cells
    }

    fn verify(&self, answer: &[i64]) -> Result<(), Violation> {
        latin::verify(answer, self.side, &self.givens)?;
        for view in &self.views {
            let heights = pick(answer, &view.positions);
            let seen =
                (0..self.side).filter(|&i| heights[..i].iter().all(|&nearer| nearer < heights[i])).count();
            if seen != view.seen {
                let cells = view.positions.iter().map(|&position| cell(position, self.side));
                return Err(Violation::new(&view.label, format!("{seen} can be seen")).at(cells));
            }
        }
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    quandary::command::main::<Skyscrapers>()
}

#[cfg(test)]
known::tests!(Skyscrapers, "3://///1////3//,d3d" => "3 2 1/1 3 2/2 1 3", 1..=3, "towers" => ["6dx"]);
