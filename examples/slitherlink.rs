//! Slitherlink: draw one loop along the grid's lines, so that each number counts the sides of its cell that it uses.
//! An answer has 1 for each cell inside the loop.
//!
//! `cargo run --example slitherlink -- check examples/puzzles/slitherlink.txt`
//!
//! `sgt-loopy --generate 1 10x10t0dh | cargo run --example slitherlink -- solve`

#[path = "tatham/grid.rs"]
mod grid;
#[cfg(test)]
#[path = "tatham/known.rs"]
mod known;
mod tatham;

use grid::{Grid, cut_off};
use quandary::puzzle::{Board, Clue, Drawing, Form, InputError, Parts, Puzzle, Record, Ruling, Violation};
use quandary::{Graph, Model, Var, any_of, connected, sum};

struct Slitherlink(Grid);

/// The positions above, to the left, to the right and below.
fn around(grid: &Grid, position: usize) -> [Option<usize>; 4] {
    [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|way| grid.step(position, way))
}

impl Slitherlink {
    fn drawing(&self, answer: Option<&[i64]>) -> Option<Drawing> {
        let mut board = Board::new(self.0.rows, self.0.columns);
        board.set_ruling(Ruling::Dots);
        self.0.clues().for_each(|(at, number)| board.add_text(self.0.cell(at), number.to_string()));
        for (cell, _) in board.cells().zip(answer.unwrap_or_default()).filter(|&(_, &inside)| inside == 1) {
            board.set_region(cell, 1);
            board.shade(cell);
        }
        Some(board.into())
    }

    fn label(&self, position: usize, number: i64) -> String {
        format!("the {number} at {}", self.0.cell(position))
    }

    /// The dots at the ends of a cell's sides, in the order of [`around`].
    fn sides(&self, position: usize) -> [[usize; 2]; 4] {
        let top = position + position / self.0.columns;
        let bottom = top + self.0.columns + 1;
        [[top, top + 1], [top, bottom], [top + 1, bottom + 1], [bottom, bottom + 1]]
    }
}

impl Puzzle for Slitherlink {
    const KIND: &'static str = "slitherlink";
    const FORMS: &'static [Form] = grid::FORMS;
    const PARTS: Parts<Self> = Parts { drawing: Self::drawing, ..Parts::DEFAULT };

    fn parse(record: &Record<'_>) -> Result<Self, InputError> {
        let (grid, _, parameters) = Grid::read(record, 0..=4, true)?;
        match parameters.split('d').next() {
            Some("" | "t0") => Ok(Self(grid)),
            _ => Err(record.error(parameters, "expected `t0`, which is Loopy's grid of squares")),
        }
    }

    fn board(&self) -> Board {
        let mut board = self.0.board(Board::set_corner_text);
        board.set_glyph(0, "○");
        board.set_glyph(1, "●");
        board
    }

    /// A loop is the border between a connected inside and a connected outside. That needs half the variables of a
    /// model of the lines, and far fewer guesses.
    fn model(&self, model: &mut Model) -> Vec<Var> {
        let (grid, inside) = (&self.0, model.bools(self.0.numbers.len()));
        model.post(any_of(&inside)).label("there is a loop");
        for (at, number) in grid.clues() {
            // `number` neighbours are inside if the cell is not, and `4 - number` if it is.
            let neighbours = sum(around(grid, at).into_iter().flatten().map(|other| inside[other]));
            model
                .post((neighbours + (2 * number - 4) * inside[at]).equals(number))
                .label(self.label(at, number));
        }
        // No four cells are chequered. That follows from the rest, but only late in a search.
        for (near, far) in (0..inside.len()).filter_map(|at| Some((at, grid.step(at, (1, 1))?))) {
            for side in [0, 1] {
                let (falling, rising) = (
                    [near, far].map(|at| inside[at].is(side)),
                    [near + 1, far - 1].map(|at| inside[at].is_not(side)),
                );
                model.post(any_of([falling, rising].concat())).label("one loop");
            }
        }
        let mut within = Graph::new(&inside);
        // The last node is all that is round the grid.
        let mut without = Graph::new(inside.iter().map(|cell| cell.is(0)).chain([true.into()]));
        for [a, b] in grid.pairs() {
            within.add_edge(a, b, true);
            without.add_edge(a, b, true);
        }
        for at in (0..inside.len()).filter(|&at| around(grid, at).contains(&None)) {
            without.add_edge(at, inside.len(), true);
        }
        model.post(connected(&within)).label("one loop");
        model.post(connected(&without)).label("one loop");
        inside
    }

    fn clues(&self, _: &[Var]) -> Vec<Clue> {
        self.0.clues().map(|(at, number)| Clue::rule(self.label(at, number)).at([self.0.cell(at)])).collect()
    }

    fn verify(&self, answer: &[i64]) -> Result<(), Violation> {
        let used = |at: usize| {
            let sides = self.sides(at).into_iter().zip(around(&self.0, at));
            sides
                .filter(move |(_, other)| answer[at] != other.map_or(0, |it| answer[it]))
                .map(|(ends, _)| ends)
        };
        if let Some((at, number)) = self.0.clues().find(|&(at, number)| used(at).count() as i64 != number) {
            let cause = format!("the loop uses {} of its sides", used(at).count());
            return Err(Violation::new(self.label(at, number), cause).at([self.0.cell(at)]));
        }
        let lines = Vec::from_iter((0..answer.len()).filter(|&at| answer[at] == 1).flat_map(used));
        let mut dots = lines.concat();
        dots.sort_unstable();
        match () {
            _ if lines.is_empty() => Err(Violation::new("there is a loop", "no cell is inside")),
            _ if dots.windows(3).any(|it| it[0] == it[2]) => {
                Err(Violation::new("one loop", "it touches itself"))
            }
            _ if cut_off(&dots, &lines).is_some() => Err(Violation::new("one loop", "there are several")),
            _ => Ok(()),
        }
    }
}

fn main() -> std::process::ExitCode {
    quandary::command::main::<Slitherlink>()
}

#[cfg(test)]
mod tests {
    use quandary::puzzle::Format;

    use super::Slitherlink;
    use crate::known::agrees_with_verifier;
    use crate::tatham::testing::{refuses, solved};

    crate::known::tests!(Slitherlink, "3x2t0:3a1a31" => "1 1 0/0 1 0", 0..=1, "loopy" => ["10x7t0dh"]);

    #[test]
    fn the_solutions_are_the_loops() {
        // The cycles of a lattice of 4 by 4 dots, and of 5 by 4.
        assert_eq!(agrees_with_verifier::<Slitherlink>("3x3:i", &[0, 1]), 213);
        assert_eq!(agrees_with_verifier::<Slitherlink>("4x3:l", &[0, 1]), 1049);
        for number in 0..=4 {
            assert!(agrees_with_verifier::<Slitherlink>(&format!("4x3:e{number}f"), &[0, 1]) > 0);
            agrees_with_verifier::<Slitherlink>(&format!("3x3:{number}d2c"), &[0, 1]);
        }
    }

    #[test]
    fn a_grid_may_be_typed_in_many_ways() {
        let typed = [
            "3.1\n.31",
            "3 - 1\r\n- 3 1\r\n\r\n",
            "Puzzle of the day\n\n3,,1\n,3,1",
            "# mine\n2 3\n 3 _ 1\n _ 3 1",
            "3x2\n3\t\t1\n\t3\t1",
            "\"3\";\"\";\"1\"\n\"\";\"3\";\"1\"",
        ];
        for text in typed {
            assert_eq!(solved::<Slitherlink>(text, Format::Line), "1 1 0/0 1 0\n", "{text}");
        }
    }

    #[test]
    fn bad_input_is_refused_at_its_place() {
        refuses::<Slitherlink>("3.1\n.52", "2:2", "from 0 to 4");
        refuses::<Slitherlink>("3.1\n.3", "2:1", "expected 3 cells");
        refuses::<Slitherlink>("3   1\n  3 1", "2:1", "for each empty cell");
        refuses::<Slitherlink>("3x2t0:3a1a3", "1:7", "expected 6 cells");
        refuses::<Slitherlink>("3x2t2:3a1a31", "1:4", "grid of squares");
        refuses::<Slitherlink>("3x2t0#1234", "1:1", "expected a game ID");
    }

    #[test]
    fn the_loop_is_drawn() {
        let lines = ["╭───────╮   ·", "│ 3     │ 1", "╰───╮   │   ·", "    │ 3 │ 1", "·   ╰───╯   ·", ""];
        assert_eq!(solved::<Slitherlink>("3x2:3a1a31", Format::Pretty), lines.join("\n"));
    }
}
