//! The `json` form: grids as nested lists, wherever a document has them; ipuz; and f-puzzles.

mod fpuzzles;
mod ipuz;
mod value;

use std::ops::Range;

use quandary_puzzle::{Fit, Form, Options};

use super::cells::Cells;
use super::meaning::interpret;
use super::titles::{is_cell_like, is_empty_or_comment};
use super::{Reading, SHORTEST_GRID, as_ascii, line, past_filler};
use crate::Sudoku;
use crate::flags::Stated;
use value::{Json, Object};

pub(super) const JSON: Form = Form::split_by("json", split)
    .with_parts(puzzles)
    .recognised_by(fit)
    .skipping(is_empty_or_comment)
    .headed_by(is_heading);
pub(super) const JSON_LINES: Form =
    Form::lines("jsonl").recognised_by(fit_lines).skipping(is_empty_or_comment).headed_by(is_heading);

const MAX_DEPTH: usize = 128;
const MAX_VALUES: usize = 5_000_000;
/// Keys that hold an answer have one of these in their name.
const ANSWERS: [&str; 3] = ["solution", "answer", "solved"];
/// Keys that say, in some program's own way, that the grid beside them is not the whole puzzle.
const RULES: [&str; 10] =
    ["cage", "region", "constraint", "rule", "diagonal", "thermo", "arrow", "killer", "jigsaw", "knight"];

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

/// The offset of each bracket and comma that is not in a string, and the depth after it.
fn punctuation(text: &[u8]) -> impl Iterator<Item = (usize, usize)> {
    let (mut depth, mut in_string, mut is_escaped) = (0_usize, false, false);
    text.iter().enumerate().filter_map(move |(offset, &byte)| {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' if in_string => is_escaped = true,
            b'"' => in_string = !in_string,
            b'\n' => in_string = false,
            b',' if !in_string && depth > 0 => return Some((offset, depth)),
            b'[' | b'{' | b']' | b'}' if !in_string => {
                depth = if b"[{".contains(&byte) { depth + 1 } else { depth.saturating_sub(1) };
                return Some((offset, depth));
            }
            _ => {}
        }
        None
    })
}

/// Documents may follow each other.
fn split(text: &[u8], _: bool) -> Option<usize> {
    punctuation(text).find(|&(_, depth)| depth == 0).map(|(offset, _)| offset + 1)
}

fn document(text: &str) -> Result<Json<'_>, super::Fault<'_>> {
    // Each value but the outermost is followed by a comma or a closing bracket.
    let mut values = 0;
    for (offset, depth) in punctuation(text.as_bytes()) {
        let mark = &text[offset..=offset];
        values += usize::from(!matches!(mark, "[" | "{"));
        if depth > MAX_DEPTH {
            return Err((mark, format!("expected nesting of at most {MAX_DEPTH} levels")));
        } else if values > MAX_VALUES {
            let message =
                "expected at most 5 million values in a JSON document; put each puzzle on a line of its own";
            return Err((mark, message.to_owned()));
        }
    }
    let text = text.trim();
    Json::parse(text.strip_prefix("ipuz(").and_then(|text| text.strip_suffix(')')).unwrap_or(text))
}

/// Where a document's puzzles are. Answers are read only if there is nothing else.
fn puzzles(bytes: &[u8]) -> Vec<Range<usize>> {
    let ascii = as_ascii(bytes);
    let found = document(&ascii).map(find).unwrap_or_default();
    let start_of = |json: &Json<'_>| json.0.as_ptr().addr() - ascii.as_ptr().addr();
    found.iter().map(|json| start_of(json)..start_of(json) + json.0.len()).collect()
}

fn find(document: Json<'_>) -> Vec<Json<'_>> {
    let mut found = Vec::new();
    for with_answers in [false, true] {
        if found.is_empty() {
            collect(document, with_answers, &mut found);
        }
    }
    found
}

fn collect<'a>(json: Json<'a>, with_answers: bool, found: &mut Vec<Json<'a>>) {
    if let Ok(object) = json.object() {
        if ipuz::is_ipuz(&object) || fpuzzles::is_fpuzzles(&object) || foreign_rule(&object).is_some() {
            return found.push(json);
        }
        let is_answer = |key: &str| ANSWERS.iter().any(|word| key.to_lowercase().contains(word));
        let values = object.iter().filter(|(key, _)| with_answers || !is_answer(key));
        values.for_each(|(_, &value)| collect(value, with_answers, found));
    } else if let Ok(items) = json.list() {
        if is_grid(&items) {
            return found.push(json);
        }
        items.into_iter().for_each(|item| collect(item, with_answers, found));
    } else if json.is_string() && is_line(json.text()) {
        found.push(json);
    }
}

/// Whether a string is meant as a whole puzzle.
fn is_line(text: &str) -> bool {
    let cell_like = text.bytes().filter(|&byte| is_cell_like(byte)).count();
    let reads = || {
        line::read(text, &Stated::default()).is_ok_and(|puzzle| puzzle.givens.iter().any(|&given| given != 0))
    };
    text.len() >= 70 && cell_like * 10 > text.len() * 9 || text.len() >= SHORTEST_GRID && reads()
}

/// Whether a list's items are rows, or all the cells of a grid.
fn is_grid(items: &[Json<'_>]) -> bool {
    let is_cell = |json: &Json<'_>| !json.is_list() && !json.is_object() && json.text().len() <= 9;
    match items.first().map(|first| (first, first.list())) {
        Some((_, Ok(row))) => {
            let is_whole_grid =
                row.len() >= 81 && row.len() != items.len() && row.len().isqrt().pow(2) == row.len();
            row.len() >= 3 && items.len() >= 3 && row.first().is_some_and(is_cell) && !is_whole_grid
        }
        Some((first, _)) if first.is_string() && first.text().len() == items.len() => {
            items.len() >= 4 && first.text().bytes().any(is_cell_like)
        }
        Some((first, _)) => items.len() >= SHORTEST_GRID && is_cell(first) && first.text().len() <= 3,
        None => false,
    }
}

fn foreign_rule<'a, 'b>(object: &'b Object<'a>) -> Option<(&'b String, &'b Json<'a>)> {
    let names_a_rule = |key: &str| RULES.iter().any(|word| key.to_lowercase().contains(word));
    object.iter().find(|(key, value)| names_a_rule(key) && value.is_set())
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
        return match foreign_rule(&object) {
            _ if ipuz::is_ipuz(&object) => ipuz::read(json, stated),
            Some((key, value)) if !fpuzzles::is_fpuzzles(&object) => Err((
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
    if items[0].is_list() {
        cells.texts = json.square()?.into_iter().map(Json::text).collect();
    } else if items[0].text().len() == items.len() {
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
    interpret(json.0, &cells, stated)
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
