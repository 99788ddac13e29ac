//! The `json` form: grids as nested lists, wherever a document has them; ipuz; and f-puzzles.

mod document;
mod find;
mod fpuzzles;
mod ipuz;
mod notes;
mod sudokupad;
mod value;

use std::ops::Range;

use quandary_puzzle::{Fit, Form, Options};

use super::cells::Cells;
use super::meaning::interpret;
use super::titles::is_empty_or_comment;
use super::{Fault, Reading, as_ascii, line, past_filler};
use crate::flags::Stated;
use crate::geometry::{MIN_SIDE, check_side};
use document::{document, split, with_strict};
use find::find;
pub(super) use find::{names_a_rule, names_an_answer};
pub(super) use notes::written_grid;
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

/// Where a document's puzzles are.
fn puzzles(bytes: &[u8]) -> Vec<Range<usize>> {
    let places = with_strict(&as_ascii(bytes), |text| {
        let start_of = |json: &Json<'_>| json.0.as_ptr().addr() - text.as_ptr().addr();
        Ok(find(document(text)?)?.iter().map(|json| start_of(json)..start_of(json) + json.0.len()).collect())
    })
    .ok();
    places.unwrap_or_default()
}

pub(super) fn read<'a>(text: &'a str, stated: &Stated) -> Reading<'a> {
    with_strict(text, |text| read_puzzle(only_puzzle(document(text)?)?, stated))
}

fn only_puzzle(document: Json<'_>) -> Result<Json<'_>, Fault<'_>> {
    match find(document)?[..] {
        [json] => Ok(json),
        [] => Err((document.0, "expected a Sudoku's grid, such as a list of rows, found none".to_owned())),
        [_, second, ..] => {
            Err((second.0, "expected one puzzle on a line; --from json reads more".to_owned()))
        }
    }
}

fn read_puzzle<'a>(json: Json<'a>, stated: &Stated) -> Reading<'a> {
    let Ok(object) = json.object() else { return read_grid(json, stated) };
    let has = |is_sign: fn(&str, Json<'_>) -> bool| object.iter().any(|(key, value)| is_sign(key, *value));
    if has(ipuz::is_sign) {
        return ipuz::read(json, stated);
    }
    if has(fpuzzles::is_sign) {
        return fpuzzles::read(json);
    }
    notes::read_around(json, &object, |inner| read_puzzle(inner, stated))
}

/// Reads a list of rows or of cells, or a string of cells.
fn read_grid<'a>(json: Json<'a>, stated: &Stated) -> Reading<'a> {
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

/// Whether the text starts with a document that is well-formed as far as it goes.
pub(super) fn is_at_start(head: &str) -> bool {
    let head = past_filler(head, is_heading);
    opens(head.lines().next().unwrap_or_default().as_bytes()) && document::is_well_begun(head)
}

pub(super) fn fit(head: &str, _: &Options) -> Fit {
    let head = past_filler(head, is_heading);
    match opens(head.lines().next().unwrap_or_default().as_bytes()) {
        false => Fit::No,
        // The kind may be a crossword, and may not have arrived yet.
        true if head.contains("ipuz.org") && !head.contains("/sudoku") => Fit::Possible,
        true if split(head.as_bytes(), true).is_none() || !document::is_well_begun(head) => Fit::Likely,
        true => Fit::Certain,
    }
}

fn fit_lines(head: &str, options: &Options) -> Fit {
    let lines = past_filler(head, is_heading).lines().filter(|line| !line.trim().is_empty());
    let is_one_puzzle = |line: &str| opens(line.as_bytes()) && puzzles(line.as_bytes()).len() == 1;
    let has_two = lines.take(2).filter(|line| is_one_puzzle(line)).count() == 2;
    if has_two { fit(head, options) } else { Fit::No }
}
