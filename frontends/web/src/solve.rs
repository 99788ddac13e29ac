//! Solving a puzzle, and what the page is told of it.

use quandary_puzzle::{Error, Outcome, Puzzle, Status, Task};
use serde::Serialize;
use serde_json::Value;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::reply::{Reply, sentence};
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
    /// What to change if there is no solution, and where.
    advice: Vec<String>,
    suspects: Vec<usize>,
}

#[derive(Serialize)]
struct Solution {
    cells: Vec<String>,
    text: String,
    /// What the puzzle says of it, such as a fill's scores.
    assessment: Option<Value>,
}

pub(crate) fn report<P: Puzzle>(puzzle: &P, task: &Task) -> Reply<Report> {
    let (board, start) = (puzzle.board(), now());
    let outcome = puzzle.run(task).map_err(sentence)?;
    let mut report = Report {
        milliseconds: now() - start,
        complete: outcome.is_complete(),
        undos: outcome.stats().undos,
        reason: outcome.reason().map(str::to_owned),
        is_in_doubt: outcome.status() == Status::Unknown,
        finding: finding(puzzle, &outcome),
        advice: outcome.advice().lines.clone(),
        suspects: outcome.advice().cells.iter().map(|&cell| place(&board, cell)).collect(),
        solutions: Vec::new(),
    };
    for answer in outcome.answers() {
        puzzle.verify(answer).map_err(|broken| sentence(Error::Unsound(broken)))?;
        let (mut values, mut text) = (answer.iter().copied(), String::new());
        (P::PARTS.write_plain)(puzzle, answer, &mut text);
        let assessment =
            (P::PARTS.assess)(puzzle, answer).and_then(|own| serde_json::from_str(&own.json).ok());
        report.solutions.push(Solution { cells: texts(puzzle, &board, |_| values.next()), text, assessment });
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
