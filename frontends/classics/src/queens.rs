//! N queens on a board of N × N, none attacking another.

use std::collections::HashMap;

use quandary_engine::{Model, Var, all_different};
use quandary_puzzle::{
    Board, Cell, Drawing, Fit, Form, InputError, Parts, Puzzle, Record, Standing, Violation,
};

use crate::write_values;

const MOST_QUEENS: usize = 1_000_000;
/// A larger board is not drawn.
const LARGEST_DRAWN: usize = Standing::MOST_VALUES;
/// Each set of lines, with how far one of them moves to the left in each row.
const LINES: [(&str, i64); 3] = [("columns", 0), ("rising diagonals", 1), ("falling diagonals", -1)];

/// The queens problem, which is written as its size. Row *i* has the variable `Qi`, whose value is its queen's column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Queens {
    size: usize,
}

impl Puzzle for Queens {
    const KIND: &'static str = "queens";
    const FORMS: &'static [Form] = &[Form::lines("size").recognised_by(|_, _| Fit::No)];
    const PARTS: Parts<Self> = Parts {
        write_line: write_values,
        write_plain: |queens, answer, out| {
            write_values(queens, answer, out);
            out.push('\n');
        },
        drawing: Self::drawing,
        drawing_so_far: Self::drawing_so_far,
        ..Parts::DEFAULT
    };

    fn parse(record: &Record<'_>) -> Result<Self, InputError> {
        let text = record.text().trim();
        let size = text.parse().ok().filter(|size| (1..=MOST_QUEENS).contains(size));
        size.map(|size| Self { size })
            .ok_or_else(|| record.error(text, "expected a number of queens from 1 to 1,000,000"))
    }

    fn board(&self) -> Board {
        Board::of_variables((1..=self.size).map(|row| format!("Q{row}")))
    }

    fn model(&self, model: &mut Model) -> Vec<Var> {
        let queens = model.vars(self.size, 1..=self.size as i64);
        for (name, slope) in LINES {
            model
                .post(all_different(queens.iter().zip(0..).map(|(&queen, row)| queen + slope * row)))
                .label(name);
        }
        queens
    }

    fn verify(&self, answer: &[i64]) -> Result<(), Violation> {
        if let Some(row) = answer.iter().position(|column| !(1..=self.size as i64).contains(column)) {
            return Err(Violation::new("the board", "a queen is off it").at([Cell::new(row, 0)]));
        }
        for (name, slope) in LINES {
            let mut holders = HashMap::new();
            for (row, column) in answer.iter().enumerate() {
                if let Some(other) = holders.insert(column + slope * row as i64, row) {
                    let cause = format!("Q{} attacks Q{}", other + 1, row + 1);
                    return Err(Violation::new(name, cause).at([other, row].map(|row| Cell::new(row, 0))));
                }
            }
        }
        Ok(())
    }

    fn shape(&self) -> Option<String> {
        Some(self.size.to_string())
    }
}

impl Queens {
    /// A chessboard with this mark on each square, by row from 0 and column from 1.
    fn chessboard(&self, mark: impl Fn(usize, i64) -> &'static str) -> Option<Drawing> {
        let mut board = (self.size <= LARGEST_DRAWN).then(|| Board::new(self.size, self.size))?;
        for cell in board.cells() {
            match mark(cell.row(), cell.column() as i64 + 1) {
                "·" => {}
                mark => board.add_text(cell, mark),
            }
        }
        Some(board.into())
    }

    fn drawing(&self, answer: Option<&[i64]>) -> Option<Drawing> {
        let answer = answer.unwrap_or_default();
        let line = |columns: &[i64]| Vec::from_iter(columns.iter().map(i64::to_string)).join(" ");
        let board = self.chessboard(|row, column| if answer.get(row) == Some(&column) { "♛" } else { "·" });
        board.or_else(|| Some(Drawing::Lines(answer.chunks(10).map(line).collect())))
    }

    /// A dot is a square that is still in its row's domain, and a cross one that has just been lost.
    fn drawing_so_far(&self, rows: &[Standing]) -> Option<Drawing> {
        self.chessboard(|row, column| match &rows[row] {
            own if own.placed() == Some(column) && own.is_in_conflict => "♛!",
            own if own.placed() == Some(column) => "♛",
            own if own.removed.contains(&column) || own.entry.is_some_and(|entry| entry.value == column) => {
                "×"
            }
            own if own.placed().is_none() && own.values.contains(&column) => "·",
            _ => " ",
        })
    }
}
