//! Finds the puzzles of a JSON document, wherever they are.

use crate::flags::Stated;
use crate::formats::common::notes::{self, names_an_answer};
use crate::formats::common::titles::LONGEST_LINE;
use crate::formats::{fpuzzles, ipuz, line};
use crate::geometry::SHORTEST_GRID;
use crate::symbols::is_cell_like;
use crate::text::Fault;
use crate::text::json::Json;

const MAX_DEPTH: usize = 128;
/// A puzzle, and whether it stands under a key for answers.
type Found<'a> = (Json<'a>, bool);

/// Answers are taken only if there is nothing else.
pub(super) fn find(document: Json<'_>) -> Result<Vec<Json<'_>>, Fault<'_>> {
    let mut found = Vec::new();
    enter(document, false, 1, &mut found)?;
    Ok(without_answers(found))
}

/// The puzzles in the fields of an object, whatever the object itself is.
pub(super) fn find_inside(object: Json<'_>) -> Result<Vec<Json<'_>>, Fault<'_>> {
    let mut found = Vec::new();
    object.each(&mut |key, value| enter(value, names_an_answer(&key), 1, &mut found))?;
    Ok(without_answers(found))
}

fn without_answers(found: Vec<Found<'_>>) -> Vec<Json<'_>> {
    let only_answers = found.iter().all(|&(_, is_answer)| is_answer);
    found.into_iter().filter(|&(_, is_answer)| is_answer == only_answers).map(|(json, _)| json).collect()
}

/// Adds the puzzles in a value. If it is a puzzle itself, it takes the place of any inside it.
fn enter<'a>(
    json: Json<'a>,
    is_answer: bool,
    depth: usize,
    found: &mut Vec<Found<'a>>,
) -> Result<(), Fault<'a>> {
    if !json.is_list() && !json.is_object() {
        found.extend((json.is_string() && is_line(json.text())).then_some((json, is_answer)));
        return Ok(());
    }
    if depth > MAX_DEPTH {
        return Err((&json.0[..1], format!("expected nesting of at most {MAX_DEPTH} levels")));
    }
    let (before, mut length, mut first) = (found.len(), 0, None);
    let (mut is_puzzle, mut has_notes, mut bears_on_rules) = (false, false, false);
    json.each(&mut |key, value| {
        (length, first) = (length + 1, first.or(Some(value)));
        if json.is_object() && value.is_set() {
            is_puzzle |= ipuz::is_signature(&key, value) || fpuzzles::is_signature(&key, value);
            has_notes |= notes::is_a_note(&key);
            bears_on_rules |= notes::may_state_a_rule(&key, value);
        }
        // A known format's own lists need no search.
        if is_puzzle { Ok(()) } else { enter(value, is_answer || names_an_answer(&key), depth + 1, found) }
    })?;
    let inside =
        || found[before..].iter().filter(|&&(_, is_inner_answer)| is_inner_answer == is_answer).count();
    let is_annotated = bears_on_rules && found.len() > before || has_notes && inside() == 1;
    if is_puzzle || is_annotated || json.is_list() && first.is_some_and(|first| is_grid(length, first)) {
        found.truncate(before);
        found.push((json, is_answer));
    }
    Ok(())
}

/// Whether a string is meant as a whole puzzle.
fn is_line(text: &str) -> bool {
    let cell_like = text.bytes().filter(|&byte| is_cell_like(byte)).count();
    let reads = || {
        line::read(text, &Stated::default()).is_ok_and(|puzzle| puzzle.givens.iter().any(|&given| given != 0))
    };
    text.len() >= 70 && cell_like * 10 > text.len() * 9
        || (SHORTEST_GRID..LONGEST_LINE).contains(&text.len()) && reads()
}

/// Whether a list of this length, which starts with `first`, holds the rows or all the cells of a grid.
fn is_grid(length: usize, first: Json<'_>) -> bool {
    let is_cell = |json: Json<'_>| !json.is_list() && !json.is_object() && json.text().len() <= 9;
    if first.is_list() {
        let row = (length >= 3).then(|| first.list().ok()).flatten().unwrap_or_default();
        let is_whole_grid = row.len() >= 81 && row.len() != length && row.len().isqrt().pow(2) == row.len();
        row.len() >= 3 && is_cell(row[0]) && !is_whole_grid
    } else if first.is_string() && first.text().len() == length {
        length >= 4 && first.text().bytes().any(is_cell_like)
    } else {
        length >= SHORTEST_GRID && is_cell(first) && first.text().len() <= 3
    }
}
