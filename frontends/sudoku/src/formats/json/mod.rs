//! The `json` form: grids as nested lists, wherever a document has them; ipuz; and f-puzzles.

mod find;

use std::ops::Range;

use quandary_puzzle::{Fit, Form, Options};

use super::common::interpret::{Reading, interpret_escaped};
use super::common::notes;
use super::common::titles::{is_empty_or_comment, is_title};
use super::{fpuzzles, ipuz, line, triples};
use crate::flags::Stated;
use crate::geometry::{MIN_SIDE, check_side};
use crate::text::cells::Cells;
use crate::text::json::{Json, Object};
use crate::text::json_document::split;
use crate::text::json_document::{document, is_well_begun, with_strict};
use crate::text::{Fault, as_ascii, past_filler};
use find::{find, find_inside};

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
    // `board = [` starts source code.
    let starts_a_list = matches!(line.trim_ascii(), [.., b'[' | b'{' | b'(']);
    !opens(line) && (is_empty_or_comment(line) || is_title(line) && !starts_a_list)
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
    let has = |is_signature: fn(&str, Json<'_>) -> bool| {
        object.iter().any(|(key, value)| is_signature(key, *value))
    };
    if has(ipuz::is_signature) {
        return ipuz::read(json, stated);
    }
    if has(fpuzzles::is_signature) {
        return fpuzzles::read(json);
    }
    read_around(json, &object, |inner| read_puzzle(inner, stated))
}

/// Reads an object that holds a puzzle, which `read` takes, and notes on it.
fn read_around<'a>(
    json: Json<'a>,
    object: &Object<'a>,
    read: impl Fn(Json<'a>) -> Reading<'a>,
) -> Reading<'a> {
    let fields = || object.iter().filter(|(_, value)| value.is_set());
    let is_unsupported = |(key, value): &(&String, &Json<'_>)| notes::is_unsupported_rule(key, **value);
    if let Some((key, value)) = fields().find(is_unsupported) {
        return Err((
            value.0,
            format!("the rule `{key}` is not supported in this JSON; f-puzzles and ipuz hold rules"),
        ));
    }
    let [inner] = find_inside(json)?[..] else {
        let (key, place) = fields()
            .find(|(key, value)| notes::may_state_a_rule(key, **value))
            .map_or(("", json), |(key, value)| (key, *value));
        return Err((
            place.0,
            format!("`{key}` may state a rule of several puzzles; give each its own, or use --rules"),
        ));
    };
    let mut puzzle = read(inner)?;
    for (key, value) in fields() {
        notes::read_note(&mut puzzle, key, *value);
    }
    Ok(puzzle)
}

/// Reads a list of rows or of cells, or a string of cells.
fn read_grid<'a>(json: Json<'a>, stated: &Stated) -> Reading<'a> {
    let Ok(items) = json.list() else {
        let mut puzzle = line::read(json.text(), stated)?;
        puzzle.origin.layout = None;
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

/// Whether the text starts with a document that is well-formed as far as it goes.
pub(super) fn is_at_start(head: &str) -> bool {
    let head = past_filler(head, is_heading);
    opens(head.lines().next().unwrap_or_default().as_bytes()) && is_well_begun(head)
}

pub(super) fn fit(head: &str, options: &Options) -> Fit {
    let head = past_filler(head, is_heading);
    match opens(head.lines().next().unwrap_or_default().as_bytes()) {
        false => Fit::No,
        true if triples::fit(head, options) > Fit::No => Fit::No,
        // The kind may be a crossword, and may not have arrived yet.
        true if head.contains("ipuz.org") && !head.contains("/sudoku") => Fit::Possible,
        true if split(head.as_bytes(), true).is_none() || !is_well_begun(head) => Fit::Likely,
        true => Fit::Certain,
    }
}

fn fit_lines(head: &str, options: &Options) -> Fit {
    let lines = past_filler(head, is_heading).lines().filter(|line| !line.trim().is_empty());
    let is_one_puzzle = |line: &str| opens(line.as_bytes()) && puzzles(line.as_bytes()).len() == 1;
    let has_two = lines.take(2).filter(|line| is_one_puzzle(line)).count() == 2;
    if has_two { fit(head, options) } else { Fit::No }
}
