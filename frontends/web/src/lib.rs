//! What the phone page asks of the puzzle crates. Sheets and replies cross as JSON, in the shapes of
//! `page/protocol.ts`, and an error is a sentence for the user.
#![cfg(target_family = "wasm")]

mod open;
mod review;
mod sheet;
mod solve;
mod watch;

use quandary_puzzle::{Error, Generator, Options, Random, Task};
use quandary_sudoku::SudokuGenerator;
use serde_json::json;
use sheet::{Kind, Sheet};
use wasm_bindgen::prelude::wasm_bindgen;
pub use watch::Watch;

type Reply<T = String> = Result<T, String>;

/// Reads the first puzzle of a file, in any form, into a sheet. One that could be of either kind is taken for
/// the `expected` one.
#[wasm_bindgen]
pub fn open(bytes: &[u8], expected: Option<String>) -> Reply {
    Ok(json!(open::open(bytes, expected.as_deref())?).to_string())
}

/// Makes a Sudoku that has one solution.
#[wasm_bindgen]
pub fn generate(side: usize, seed: u32) -> Reply {
    let options = Options::new().with_value("size", &side.to_string()).with_value("symmetry", "rotate180");
    let mut generator = SudokuGenerator::new(&options, &Task::solve()).map_err(sentence)?;
    let puzzle = generator.generate(&mut [Random::new(seed.into(), 0)]).pop();
    Ok(json!(Sheet::of_sudoku(&puzzle.ok_or("no puzzle was made")?.map_err(sentence)?)?.0).to_string())
}

/// Says how to draw a sheet, and what is wrong with it that needs no search.
#[wasm_bindgen]
pub fn review(sheet: &str) -> Reply {
    let sheet = Sheet::parse(sheet)?;
    let review = match sheet.kind {
        Kind::Sudoku => review::sudoku(&sheet)?,
        Kind::Crossword => review::crossword(&sheet),
    };
    Ok(json!(review).to_string())
}

/// Finds up to `limit` solutions.
#[wasm_bindgen]
pub fn solve(sheet: &str, limit: u32) -> Reply {
    let sheet = Sheet::parse(sheet)?;
    let task = sheet.task(Task::solve_up_to(limit.into()));
    let report = match sheet.kind {
        Kind::Sudoku => solve::report(&sheet.sudoku()?, &task),
        Kind::Crossword => solve::report(&sheet.crossword()?, &task),
    };
    Ok(json!(report.map_err(sentence)?).to_string())
}

/// Finds the clues that leave a puzzle with no solution. That can take far longer than the verdict.
#[wasm_bindgen]
pub fn explain(sheet: &str) -> Reply {
    let sheet = Sheet::parse(sheet)?;
    let task = sheet.task(Task::solve().explained());
    let explanation = match sheet.kind {
        Kind::Sudoku => solve::explanation(&sheet.sudoku()?, &task),
        Kind::Crossword => solve::explanation(&sheet.crossword()?, &task),
    };
    Ok(json!(explanation.map_err(sentence)?).to_string())
}

/// An error without the file's name, and without advice on the command's flags.
fn sentence(error: Error) -> String {
    let Error::Input(error) = error else { return error.to_string() };
    let cause: Vec<&str> = error.message().split("; ").filter(|part| !part.starts_with("--")).collect();
    format!("line {}, column {}: {}", error.line(), error.column(), cause.join("; "))
}
