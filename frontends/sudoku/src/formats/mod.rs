//! Text to Sudoku and back: one module for each format, and the lists that the `Puzzle` trait is given.
//!
//! A format may use those that it can hold: `json` holds `line`, which holds `link`, which holds `fpuzzles`.

mod array;
mod column;
mod common;
mod detection;
mod fpuzzles;
mod ipuz;
mod iss;
mod json;
mod line;
mod link;
mod opensudoku;
mod pencil;
mod rows;
mod samurai;
mod sdk;
mod spaces;
mod surroundings;
mod tatham;
mod triples;
pub(crate) mod typed;
mod variant;

use quandary_puzzle::text::printable_json;
use quandary_puzzle::{Export, Form, InputError, Record};

pub(crate) use common::plain_grid::read_plain_grid;
pub(crate) use common::writing::unwritten_symbols;
pub(crate) use line::write_grid as write_line;
pub(crate) use rows::write as write_rows;

use crate::flags::{self, Stated};
use crate::geometry::Plan;
use crate::sudoku::Layout;
use crate::{Sudoku, prose};
use common::headings::states_a_rule;
use common::interpret::Reader;
use common::writing::{Part, json_rows, refuse_loss};

/// Of forms that fit equally the first wins, and it also speaks for a text that fits none.
pub(crate) const FORMS: &[Form] = &[
    line::LINE.recognised_by(detection::fit_line),
    array::ARRAY,
    json::JSON_LINES,
    json::JSON,
    opensudoku::OPENSUDOKU,
    iss::ISS,
    variant::VARIANT,
    samurai::SAMURAI,
    sdk::SDK,
    triples::TRIPLES,
    rows::ROWS,
    spaces::SPACES,
    column::COLUMN,
];
/// One for each form.
const READERS: [Reader; FORMS.len()] = [
    line::read,
    if_modern(array::read),
    if_modern(json::read),
    if_modern(json::read),
    if_modern(opensudoku::read),
    if_modern(iss::read),
    variant::read,
    if_modern(samurai::read),
    if_modern(sdk::read),
    if_modern(triples::read),
    rows::read,
    spaces::read,
    column::read,
];

const fn if_modern(read: Reader) -> Reader {
    if crate::modern::IS_ON { read } else { |text, _| Err((text, crate::modern::refusal("this form"))) }
}

pub(crate) const EXPORTS: &[Export] = &[
    Export::line("line"),
    Export::block("plain"),
    Export::block("variant"),
    Export::block("csv"),
    Export::line("json"),
    Export::document("ipuz"),
    Export::line("fpuzzles"),
    Export::document("iss"),
    Export::line("link"),
];

pub(crate) fn parse(record: &Record<'_>) -> Result<Sudoku, InputError> {
    let (text, options) = (record.text(), record.options());
    if record.heading().lines().any(|line| sdk::heads(line.as_bytes(), Some(sdk::STATE))) {
        let message =
            "expected a puzzle, found a player's grid under `[State]`; --from sdk reads a saved game";
        return Err(record.error(text, message));
    }
    let read = READERS[FORMS.iter().position(|form| form.name() == record.form()).unwrap_or_default()];
    let mut puzzle = read(text, &Stated::by(options)).map_err(|(place, message)| {
        // A pipe's first grid is answered at once, so detection may not have seen the rules after it.
        let first_line = text.lines().next().unwrap_or_default();
        let is_bare_form =
            [line::LINE, rows::ROWS, spaces::SPACES].iter().any(|form| form.name() == record.form());
        if is_bare_form && states_a_rule(first_line.as_bytes()) {
            let message =
                "expected a grid, found a rule, which no earlier answer obeys; use `--from variant`";
            return record.error(first_line, message);
        }
        record.error(place, message)
    })?;
    flags::apply(&mut puzzle, options).map_err(|message| record.error(text, message))?;
    puzzle.origin.layout = match record.form() {
        form if form == rows::ROWS.name() => Some(Layout::Rows),
        form if form == json::JSON_LINES.name() => Some(Layout::List),
        _ => puzzle.origin.layout,
    };
    puzzle.merge_marks();
    surroundings::read(record, &mut puzzle.details);
    prose::add_named_rules(&mut puzzle);
    Ok(puzzle)
}

pub(crate) fn export(puzzle: &Sudoku, form: &str, answer: Option<&[i64]>) -> Result<String, String> {
    let (givens, mut out) = (puzzle.given_values(), String::new());
    let grid = answer.unwrap_or(&givens);
    match form {
        "line" => line::write(puzzle, &mut out)?,
        "variant" => variant::write(puzzle, answer, &mut out),
        "iss" | "link" | "ipuz" | "fpuzzles" if !crate::modern::IS_ON => {
            return Err(crate::modern::refusal(form));
        }
        "iss" => out = iss::write(puzzle, answer)?,
        "link" => out = link::write(puzzle, answer)?,
        "ipuz" => out = printable_json(&ipuz::write(puzzle, answer)?).into(),
        "fpuzzles" => out = printable_json(&fpuzzles::write(puzzle, answer)?).into(),
        _ => {
            if answer.is_none() {
                let is_samurai = puzzle.geometry.plan() == Some(Plan::samurai());
                refuse_loss(puzzle, |part| part == Part::Layout && is_samurai && form != "json")?;
            }
            match form {
                "csv" => rows::write(puzzle, grid, ",", &mut out),
                "json" => out = json_rows(puzzle, grid).to_string(),
                _ => rows::write(puzzle, grid, " ", &mut out),
            }
        }
    }
    Ok(out)
}
