//! What a constructor wants to know of a grid and of its fill.

mod entries;
mod survey;

use quandary_puzzle::Assessment;
use quandary_puzzle::text::{printable, wrapped};
use serde_json::json;

use self::entries::Entries;
use self::survey::Survey;
use crate::Crossword;
use crate::words::Supply;

const WIDTH: usize = 76;

/// A line that is wrapped, with its rest indented. `~` is a space at which it is not broken.
fn paragraph(text: &str) -> String {
    wrapped(&printable(text), WIDTH).join("\n  ").replace('~', " ") + "\n"
}

/// The `report` form: the grid's figures and the rules that it breaks, and the entries as far as they are known.
pub(crate) fn text(crossword: &Crossword, answer: Option<&[i64]>) -> String {
    let given = || crossword.key().or_else(|| crossword.grid.givens.iter().copied().collect());
    let (survey, answer) = (Survey::of(&crossword.grid), answer.map(<[i64]>::to_vec).or_else(given));
    let entries = answer.map(|answer| Entries::of(crossword, &answer).text()).unwrap_or_default();
    [survey.figures(), survey.lengths(), survey.verdict(), entries].concat()
}

/// What is said of a fill from a dictionary.
pub(crate) fn assess(crossword: &Crossword, answer: &[i64]) -> Option<Assessment> {
    let is_a_fill = matches!(crossword.supply, Supply::Dictionary(_)) && !crossword.grid.ties.is_codeword();
    is_a_fill.then(|| {
        let (survey, entries) = (Survey::of(&crossword.grid), Entries::of(crossword, answer));
        let mut record = entries.json();
        record["grid"] = json!(survey);
        let text = if entries.are_scored() { survey.figures() + &entries.text() } else { String::new() };
        Assessment { text, json: record.to_string() }
    })
}
