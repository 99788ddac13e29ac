//! What the page asks of the puzzle crates. Questions and replies cross as JSON, in the shapes of `page/protocol.ts`,
//! and an error is a sentence for the user.
#![cfg(target_family = "wasm")]

mod reply;
mod sheet;

mod open;
mod review;
mod solve;

#[cfg(feature = "whole")]
mod whole;

use quandary_puzzle::Task;
use reply::{Question, Reply, json};
use sheet::Sheet;
use wasm_bindgen::prelude::wasm_bindgen;

/// Answers one of the page's `Calls`. `bytes` are a file that goes with it.
#[wasm_bindgen]
pub fn call(name: &str, question: &str, bytes: &[u8]) -> Result<Vec<u8>, String> {
    let question = Question::parse(question)?;
    #[cfg(feature = "whole")]
    let answer = whole::answer;
    #[cfg(not(feature = "whole"))]
    let answer = about_a_sudoku;
    answer(name, &question, bytes)
}

/// All that the first module answers.
fn about_a_sudoku(name: &str, question: &Question, bytes: &[u8]) -> Reply<Vec<u8>> {
    let sheet = || question.get::<Sheet>("sheet");
    match name {
        "openClassic" => json(&open::classic(bytes)),
        "review" => json(&review::sudoku(&sheet()?)?),
        "solve" => {
            let task = sheet()?.task(Task::solve_up_to(question.get("limit")?));
            json(&solve::report(&sheet()?.sudoku()?, &task)?)
        }
        _ => Err(format!("the solver knows no call `{name}`")),
    }
}
