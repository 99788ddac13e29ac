//! Hitori: shade cells so that no row or column repeats a number, no two shaded cells share a side, and the rest are
//! connected. An answer has 1 for each shaded cell.
//!
//! `cargo run --example hitori -- check examples/puzzles/hitori.txt`
//!
//! `sgt-singles --generate 1 12x12dk | cargo run --example hitori -- solve`

#[path = "tatham/grid.rs"]
mod grid;
#[cfg(test)]
#[path = "tatham/known.rs"]
mod known;
#[path = "tatham/lines.rs"]
mod lines;
mod tatham;

use grid::{Grid, cut_off};
use lines::lines;
use quandary::puzzle::{Board, Drawing, Form, InputError, Parts, Puzzle, Record, Violation};
use quandary::{Graph, Model, Var, any_of, connected};

struct Hitori(Grid);

impl Hitori {
    fn drawing(&self, answer: Option<&[i64]>) -> Option<Drawing> {
        let mut board = Board::new(self.0.rows, self.0.columns);
        for (at, number) in self.0.clues() {
            match answer.map(|answer| answer[at]) {
                Some(1) => board.block(self.0.cell(at)),
                _ => board.add_text(self.0.cell(at), number.to_string()),
            }
        }
        Some(board.into())
    }

    /// Each two of these cells that have the same number.
    fn twins(&self, line: &[usize]) -> impl Iterator<Item = [usize; 2]> {
        let pairs = line.iter().flat_map(|&a| line.iter().map(move |&b| [a, b]));
        pairs.filter(|&[a, b]| a < b && self.0.numbers[a] == self.0.numbers[b])
    }
}

impl Puzzle for Hitori {
    const KIND: &'static str = "hitori";
    const FORMS: &'static [Form] = grid::FORMS;
    const PARTS: Parts<Self> = Parts { drawing: Self::drawing, ..Parts::DEFAULT };

    fn parse(record: &Record<'_>) -> Result<Self, InputError> {
        let (grid, _, parameters) = Grid::read(record, 0..=100, false)?;
        match parameters {
            "" | "de" | "dk" => Ok(Self(grid)),
            _ => Err(record.error(parameters, "expected `:` after the size, as in an ID of Singles")),
        }
    }

    fn board(&self) -> Board {
        let mut board = self.0.board(Board::set_corner_text);
        board.set_glyph(0, "○");
        board.set_glyph(1, "■");
        board
    }

    fn model(&self, model: &mut Model) -> Vec<Var> {
        let shaded = model.bools(self.0.numbers.len());
        for (name, line) in lines(self.0.rows, self.0.columns) {
            for twins in self.twins(&line) {
                model.post(any_of(twins.map(|at| shaded[at].is(1)))).label(&name);
            }
        }
        let mut clear = Graph::new(shaded.iter().map(|cell| cell.is(0)));
        for [a, b] in self.0.pairs() {
            model.post(any_of([shaded[a].is(0), shaded[b].is(0)])).label("shaded cells do not touch");
            clear.add_edge(a, b, true);
        }
        model.post(connected(&clear)).label("the other cells are connected");
        shaded
    }

    fn verify(&self, answer: &[i64]) -> Result<(), Violation> {
        let fault = |rule: &str, cause: &str, positions: &[usize]| {
            Err(Violation::new(rule, cause).at(positions.iter().map(|&at| self.0.cell(at))))
        };
        for (name, line) in lines(self.0.rows, self.0.columns) {
            if let Some(twins) = self.twins(&line).find(|twins| twins.iter().all(|&at| answer[at] == 0)) {
                return fault(&name, "a number appears twice", &twins);
            }
        }
        if let Some(pair) = self.0.pairs().find(|pair| pair.iter().all(|&at| answer[at] == 1)) {
            return fault("shaded cells do not touch", "two do", &pair);
        }
        let clear = Vec::from_iter((0..answer.len()).filter(|&at| answer[at] == 0));
        match cut_off(&clear, &Vec::from_iter(self.0.pairs())) {
            Some(at) => fault("the other cells are connected", "these two are not", &[clear[0], at]),
            None => Ok(()),
        }
    }
}

fn main() -> std::process::ExitCode {
    quandary::command::main::<Hitori>()
}

#[cfg(test)]
mod tests {
    use quandary::puzzle::{Format, Random};

    use super::Hitori;
    use crate::known::agrees_with_verifier;
    use crate::tatham::testing::{refuses, solved};

    crate::known::tests!(Hitori, "3x3:111123133" => "1 0 1/0 0 0/1 0 1", 0..=1, "singles" => ["12x9dk"]);

    #[test]
    fn the_solutions_are_those_that_the_verifier_accepts() {
        let mut random = Random::new(1, 0);
        let mut id = || String::from_iter((0..12).map(|_| (1 + random.below(5)).to_string()));
        let counts = (0..20).map(|_| agrees_with_verifier::<Hitori>(&format!("4x3:{}", id()), &[0, 1]));
        let counts = Vec::from_iter(counts);
        assert!(counts.contains(&0) && counts.iter().any(|&count| count > 1), "{counts:?}");
    }

    #[test]
    fn numbers_from_ten_on_are_digits_or_letters() {
        for text in ["3x3:aaaabcacc", "10 10 10\n10 11 12\n10 12 12", "AAA\naBC\nACC"] {
            let lines = ["╭─────────╮", "│░░░10 ░░░│", "│10 11 12 │", "│░░░12 ░░░│", "╰─────────╯", ""];
            assert_eq!(solved::<Hitori>(text, Format::Pretty), lines.join("\n"));
        }
    }

    #[test]
    fn bad_input_is_refused_at_its_place() {
        refuses::<Hitori>("1 2\n2 .", "2:3", "expected a number");
        refuses::<Hitori>("2x2:122", "1:5", "expected 4 cells");
        refuses::<Hitori>("2x2t0:1221", "1:4", "Singles");
    }
}
