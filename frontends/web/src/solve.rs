//! Solving a puzzle, and what the page is told of it.

use quandary_puzzle::{Clue, Error, Outcome, Puzzle, Status, Task};
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::sheet::{place, texts};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Report {
    solutions: Vec<Solution>,
    /// Whether there are no other solutions.
    complete: bool,
    milliseconds: f64,
    undos: u64,
    reason: Option<String>,
    /// Whether a rule that was not read could change the verdict. There is none then.
    is_in_doubt: bool,
    finding: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct Explanation {
    clashes: Vec<usize>,
    clues: Vec<String>,
    rules: Vec<String>,
}

#[derive(Serialize)]
struct Solution {
    cells: Vec<String>,
    text: String,
}

pub(crate) fn report<P: Puzzle>(puzzle: &P, task: &Task) -> Result<Report, Error> {
    let (board, start) = (puzzle.board(), now());
    let outcome = puzzle.run(task)?;
    let mut report = Report {
        milliseconds: now() - start,
        complete: outcome.is_complete(),
        undos: outcome.stats().undos,
        reason: outcome.reason().map(str::to_owned),
        is_in_doubt: outcome.status() == Status::Unknown,
        finding: finding(puzzle, &outcome),
        solutions: Vec::new(),
    };
    for answer in outcome.answers() {
        puzzle.verify(answer).map_err(Error::Unsound)?;
        let (mut values, mut text) = (answer.iter().copied(), String::new());
        (P::PARTS.write_plain)(puzzle, answer, &mut text);
        report.solutions.push(Solution { cells: texts(puzzle, &board, |_| values.next()), text });
    }
    Ok(report)
}

/// What the solution in the puzzle's file, or a further rule, means for the verdict.
fn finding<P: Puzzle>(puzzle: &P, outcome: &Outcome<'_, P>) -> Option<String> {
    if outcome.unread().is_empty() {
        return outcome.note().map(str::to_owned);
    }
    let stored = (P::PARTS.notes)(puzzle).solution.map(|solution| puzzle.verify(&solution));
    Some(match (stored, outcome.status()) {
        (Some(Err(breach)), _) => format!("the file's own solution breaks a rule that was read, {breach}"),
        (Some(Ok(())), Status::Unknown) => {
            "the rules that were read allow other solutions than the file's".to_owned()
        }
        (Some(Ok(())), _) => "the file's own solution bears this out".to_owned(),
        (None, Status::Unknown) => return None,
        (None, _) => "a further rule could not change this".to_owned(),
    })
}

pub(crate) fn explanation(puzzle: &impl Puzzle, task: &Task) -> Result<Option<Explanation>, Error> {
    let (board, outcome) = (puzzle.board(), puzzle.run(task)?);
    Ok(outcome.diagnosis().map(|diagnosis| Explanation {
        clashes: diagnosis.cells().map(|cell| place(&board, cell)).collect(),
        clues: diagnosis.clash().iter().map(Clue::label).map(str::to_owned).collect(),
        rules: diagnosis.rules().to_vec(),
    }))
}
