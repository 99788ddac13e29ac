//! Checks each Sudoku of a file with a call of its own to the library. It is what the `call` rows of `run.py` time.

use std::io::{BufWriter, Write, stdout};

use quandary::puzzle::{Format, Puzzle, Session, Task};
use quandary::sudoku::Sudoku;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // A plain `cargo bench` gives no file.
    let Some(path) = std::env::args().skip(1).find(|word| !word.starts_with('-')) else { return Ok(()) };
    let (mut session, mut out) = (Session::new(Task::check()), BufWriter::new(stdout().lock()));
    for line in std::fs::read_to_string(path)?.lines() {
        session.run(&Sudoku::read(line.as_bytes())?)?.write(&mut out, Format::Line)?;
    }
    Ok(out.flush()?)
}
