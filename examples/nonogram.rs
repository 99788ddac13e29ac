//! Nonograms: fill cells so that each row and column has the runs of its clue.
//!
//! `sgt-pattern --generate 1 15x15 | cargo run --example nonogram -- solve`

#[path = "tatham/id.rs"]
mod id;
#[cfg(test)]
#[path = "tatham/known.rs"]
mod known;
mod tatham;

use id::{lines, pick};
use quandary::puzzle::{Board, InputError, Place, Puzzle, Record, Violation};
use quandary::{Automaton, Model, Var, regular};
use tatham::cell;

struct Nonogram {
    rows: usize,
    columns: usize,
    /// The runs of each column, and then of each row.
    clues: Vec<Vec<usize>>,
}

/// Accepts the lines that have these runs of 1s.
fn automaton(runs: &[usize]) -> Automaton {
    // The shortest such line with a 0 at each end. A state is a place in it, and each 0 may repeat.
    let mut pattern = vec![0];
    for &run in runs {
        pattern.extend(std::iter::repeat_n(1, run).chain([0]));
    }
    let last = pattern.len() - 1;
    let steps = (0..last).map(|state| (state, pattern[state + 1], state + 1));
    let repeats = (0..=last).filter(|&state| pattern[state] == 0).map(|state| (state, 0, state));
    Automaton::new(0, steps.chain(repeats), [last.saturating_sub(1), last])
}

impl Puzzle for Nonogram {
    const KIND: &'static str = "nonogram";

    fn parse(record: &Record<'_>) -> Result<Self, InputError> {
        let (rows, columns, text) = id::split(record)?;
        let clues = tatham::exactly(record, text, columns + rows, "clues", text.split('/'))?;
        let runs = |clue: &str| match clue {
            "" | "0" => Ok(Vec::new()),
            _ if clue.split('.').count() > rows.max(columns) => {
                Err(record.error(clue, "there are more runs than cells"))
            }
            _ => clue
                .split('.')
                .map(|run| Ok(tatham::number(record, run, 1, rows.max(columns))? as usize))
                .collect(),
        };
        Ok(Self { rows, columns, clues: clues.into_iter().map(runs).collect::<Result<_, _>>()? })
    }

    fn board(&self) -> Board {
        let mut board = Board::new(self.rows, self.columns);
        board.set_glyph(0, "·");
        board.set_glyph(1, "■");
        for (line, runs) in (0..).zip(&self.clues) {
            for (run, away) in runs.iter().rev().zip(1..) {
                let row = line - self.columns as isize;
                board.add_text(
                    if row < 0 { Place::at(-away, line) } else { Place::at(row, -away) },
                    run.to_string(),
                );
            }
        }
        board
    }

    fn model(&self, model: &mut Model) -> Vec<Var> {
        let cells = model.bools(self.rows * self.columns);
        for ((name, line), runs) in lines(self.rows, self.columns).zip(&self.clues) {
            model.post(regular(pick(&cells, &line), &automaton(runs))).label(name);
        }
        cells
    }

    fn verify(&self, answer: &[i64]) -> Result<(), Violation> {
        for ((name, line), runs) in lines(self.rows, self.columns).zip(&self.clues) {
            let found: Vec<usize> = pick(answer, &line)
                .split(|&value| value == 0)
                .map(<[i64]>::len)
                .filter(|&run| run > 0)
                .collect();
            if found != *runs {
                let cells = line.iter().map(|&position| cell(position, self.columns));
                return Err(Violation::new(name, format!("the runs are {found:?}, not {runs:?}")).at(cells));
            }
        }
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    quandary::command::main::<Nonogram>()
}

#[cfg(test)]
known::tests!(Nonogram, "4x3:3/1//2/2/1.1/1.1" => "1 1 0 0/1 0 0 1/1 0 0 1", 0..=1, "pattern" => ["20x15"]);
