//! The `json` form: grids as nested lists, wherever a document has them; ipuz; and f-puzzles.

mod document;
mod find;
mod fpuzzles;
mod ipuz;
mod value;

use std::ops::Range;

use quandary_puzzle::{Fit, Form, Options};

use super::cells::Cells;
use super::meaning::interpret;
use super::titles::is_empty_or_comment;
use super::{Reading, as_ascii, line, past_filler};
use crate::Sudoku;
use crate::flags::Stated;
use crate::geometry::{MIN_SIDE, check_side};
use document::{document, punctuation};
use find::{find, is_foreign_rule};
use value::Json;

pub(super) const JSON: Form = Form::split_by("json", split)
    .with_parts(puzzles)
    .recognised_by(fit)
    .skipping(|line| is_empty_or_comment(line) || matches!(line.trim_ascii(), b")" | b");"))
    .headed_by(is_heading);
pub(super) const JSON_LINES: Form =
    Form::lines("jsonl").recognised_by(fit_lines).skipping(is_empty_or_comment).headed_by(is_heading);

/// Whether a line opens a document, as `[Puzzle]` and `[5] 3` do not.
fn opens(line: &[u8]) -> bool {
    match line.trim_ascii() {
        [b'{', ..] | [b'['] => true,
        [b'[', rest @ ..] => {
            matches!(rest.trim_ascii(), [b'[' | b'{' | b'"', ..])
                || rest.iter().filter(|&&byte| byte == b',').count() >= 15
        }
        line => line.starts_with(b"ipuz("),
    }
}

fn is_heading(line: &[u8]) -> bool {
    !opens(line) && (is_empty_or_comment(line) || super::titles::is_title(line))
}

/// Documents may follow each other.
fn split(text: &[u8], _: bool) -> Option<usize> {
    punctuation(text).find(|&(_, depth)| depth == 0).map(|(offset, _)| offset + 1)
}

/// Where a document's puzzles are.
fn puzzles(bytes: &[u8]) -> Vec<Range<usize>> {
    let ascii = as_ascii(bytes);
    let found = document(&ascii).map(find).unwrap_or_default();
    let start_of = |json: &Json<'_>| json.0.as_ptr().addr() - ascii.as_ptr().addr();
    found.iter().map(|json| start_of(json)..start_of(json) + json.0.len()).collect()
}

/// The first of a file's grids, such as a player's and then the solution, that says more than the givens.
fn stored_answer<'a>(puzzle: &Sudoku, grids: impl IntoIterator<Item = Vec<Json<'a>>>) -> Option<Vec<String>> {
    let symbol = |cell: Json<'_>| {
        let text = if cell.is_object() { cell.field("value").map_or("", Json::text) } else { cell.text() };
        if puzzle.symbols.value(text, puzzle.geometry.values()) == Some(0) { "" } else { text }.to_owned()
    };
    let mut answers = grids.into_iter().map(|cells| cells.into_iter().map(symbol).collect::<Vec<_>>());
    answers.find(|answer| {
        answer.iter().zip(&puzzle.givens).any(|(entry, &given)| given == 0 && !entry.is_empty())
    })
}

pub(super) fn read<'a>(text: &'a str, stated: &Stated) -> Reading<'a> {
    let document = document(text)?;
    let json = match find(document)[..] {
        [json] => json,
        [] => {
            return Err((
                document.0,
                "expected a Sudoku's grid, such as a list of rows, found none".to_owned(),
            ));
        }
        [_, second, ..] => {
            return Err((second.0, "expected one puzzle on a line; --from json reads more".to_owned()));
        }
    };
    if let Ok(object) = json.object() {
        let field = |test: fn(&str, Json<'_>) -> bool| object.iter().find(|(key, value)| test(key, **value));
        return match field(is_foreign_rule) {
            _ if field(ipuz::is_sign).is_some() => ipuz::read(json, stated),
            Some((key, value)) if field(fpuzzles::is_sign).is_none() => Err((
                value.0,
                format!("the rule `{key}` is not supported in this JSON; f-puzzles and ipuz hold rules"),
            )),
            _ => fpuzzles::read(json),
        };
    }
    let Ok(items) = json.list() else {
        let mut puzzle = line::read(json.text(), stated)?;
        puzzle.origin.is_bare_line = false;
        return Ok(puzzle);
    };
    let mut cells = Cells::default();
    check_side(items.len().isqrt().max(MIN_SIDE)).map_err(|message| (json.0, message))?;
    if items[0].is_list() {
        cells.texts = json.square()?.into_iter().map(Json::text).collect();
    } else if items[0].text().len() == items.len() {
        check_side(items.len()).map_err(|message| (json.0, message))?;
        for row in &items {
            let row_cells = Cells::packed(row.text());
            if row_cells.len() != items.len() {
                return Err(row_cells.miscount(row.text(), items.len(), "in this row, one for each row"));
            }
            cells.texts.extend(row_cells.texts);
        }
        cells.packed = true;
    } else {
        cells.texts = items.into_iter().map(Json::text).collect();
        let side = (cells.len() + cells.len().isqrt()).isqrt();
        if cells.len() != side * side {
            return Err(cells.miscount(json.0, side * side, &format!("for a {side}×{side} Sudoku")));
        }
    }
    interpret_escaped(json.0, &cells, stated)
}

/// Like [`interpret`], for cells that may hold JSON's escapes, as many programs write all but ASCII.
fn interpret_escaped<'a>(whole: &'a str, cells: &Cells<'a>, stated: &Stated) -> Reading<'a> {
    if !whole.contains('\\') {
        return interpret(whole, cells, stated);
    }
    let plain: Vec<String> = cells.texts.iter().map(|text| Json(&format!("\"{text}\"")).string()).collect();
    let texts = plain.iter().map(String::as_str).collect();
    interpret(whole, &Cells { texts, packed: cells.packed }, stated).map_err(|(place, message)| {
        let cell = plain.iter().position(|text| std::ptr::eq(text.as_str(), place));
        (cell.map_or(whole, |cell| cells.texts[cell]), message)
    })
}

pub(super) fn fit(head: &str, _: &Options) -> Fit {
    let head = past_filler(head, is_heading);
    match opens(head.lines().next().unwrap_or_default().as_bytes()) {
        false => Fit::No,
        // The kind may be a crossword, and may not have arrived yet.
        true if head.contains("ipuz.org") && !head.contains("/sudoku") => Fit::Possible,
        true if split(head.as_bytes(), true).is_none() => Fit::Likely,
        true => Fit::Certain,
    }
}

fn fit_lines(head: &str, options: &Options) -> Fit {
    let lines = past_filler(head, is_heading).lines().filter(|line| !line.trim().is_empty());
    let is_one_puzzle =
        |line: &str| opens(line.as_bytes()) && document(line).is_ok_and(|json| find(json).len() == 1);
    let has_two = lines.take(2).filter(|line| is_one_puzzle(line)).count() == 2;
    if has_two { fit(head, options) } else { Fit::No }
}
