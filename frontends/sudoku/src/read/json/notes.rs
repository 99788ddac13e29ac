//! The fields that any program's JSON may have beside a grid: a title, an author, prose and a solution.

use super::find::{find_inside, names_a_rule, names_an_answer};
use super::value::{Json, Object};
use crate::Sudoku;
use crate::prose::{self, Label};
use crate::read::Reading;

const TITLES: [&str; 2] = ["title", "name"];
const PROSE: [&str; 5] = ["ruleset", "rules", "rule", "instructions", "intro"];
/// Keys of text that may name a rule, and usually does not.
const COMMENTS: [&str; 7] = ["description", "comment", "note", "notes", "variant", "type", "kind"];

fn is_one_of(key: &str, names: &[&str]) -> bool {
    names.iter().any(|name| key.eq_ignore_ascii_case(name))
}

/// Whether [`read_note`] has a use for such a field.
pub(super) fn is_a_note(key: &str) -> bool {
    [&TITLES[..], &PROSE, &COMMENTS, &["author"]].iter().any(|names| is_one_of(key, names))
        || names_an_answer(key)
}

/// Whether a field may make the grids beside it more than plain Sudokus.
pub(super) fn may_state_a_rule(key: &str, value: Json<'_>) -> bool {
    let is_a_label = value.is_string() && (is_one_of(key, &TITLES) || is_one_of(key, &COMMENTS));
    names_a_rule(key)
        || is_one_of(key, &PROSE)
        || is_a_label
            && (Label::new(&value.string()).names_a_rule() || prose::sounds_like_a_rule(&value.string()))
}

/// Whether a field of an unknown name is a word or a number about the puzzle, such as its date.
pub(super) fn is_a_remark(key: &str, value: Json<'_>) -> bool {
    let is_simple = value.is_string() || value.number().is_ok();
    is_simple && !names_a_rule(key) && !Label::new(key).names_a_rule()
}

/// Takes a field if it is a title, an author, prose, a comment or the solution.
pub(super) fn read_note(puzzle: &mut Sudoku, key: &str, value: Json<'_>) -> bool {
    if names_an_answer(key) {
        let solution = grid_of(puzzle, value, "");
        let is_read = !solution.is_empty();
        puzzle.details.solution =
            if is_read { solution } else { std::mem::take(&mut puzzle.details.solution) };
        return is_read;
    }
    value.is_string() && read_text(puzzle, key, &value.string())
}

/// Like [`read_note`], for text alone.
pub(super) fn read_text(puzzle: &mut Sudoku, key: &str, text: &str) -> bool {
    let (details, text) = (&mut puzzle.details, text.trim());
    match key {
        _ if is_one_of(key, &TITLES) && details.title.is_empty() => details.title = text.to_owned(),
        _ if is_one_of(key, &["author"]) => details.author = text.to_owned(),
        _ if is_one_of(key, &PROSE) => details.add_prose(text),
        _ if !is_one_of(key, &TITLES) && !is_one_of(key, &COMMENTS) => return false,
        _ if prose::sounds_like_a_rule(text) => details.add_prose(text),
        _ => details.comments.extend(text.lines().map(str::to_owned)),
    }
    true
}

/// Reads an object that holds a puzzle, which `read` takes, and notes on it.
pub(super) fn read_around<'a>(
    json: Json<'a>,
    object: &Object<'a>,
    read: impl Fn(Json<'a>) -> Reading<'a>,
) -> Reading<'a> {
    let fields = || object.iter().filter(|(_, value)| value.is_set());
    let is_foreign = |(key, value): &(&String, &Json<'_>)| {
        names_a_rule(key) && !(value.is_string() && is_one_of(key, &PROSE))
    };
    if let Some((key, value)) = fields().find(is_foreign) {
        return Err((
            value.0,
            format!("the rule `{key}` is not supported in this JSON; f-puzzles and ipuz hold rules"),
        ));
    }
    let [inner] = find_inside(json)?[..] else {
        let (key, place) = fields()
            .find(|(key, value)| may_state_a_rule(key, **value))
            .map_or(("", json), |(key, value)| (key, *value));
        return Err((
            place.0,
            format!("`{key}` may state a rule of several puzzles; give each its own, or use --rules"),
        ));
    };
    let mut puzzle = read(inner)?;
    for (key, value) in fields() {
        read_note(&mut puzzle, key, *value);
    }
    Ok(puzzle)
}

/// A value as a file's solution or entries have it: 0 for a blank, and -1 for what is no number either.
pub(super) fn value_of(puzzle: &Sudoku, symbol: &str) -> i64 {
    let value = puzzle.symbols.value(symbol, puzzle.geometry.values());
    value.map_or_else(|| symbol.parse().unwrap_or(-1), i64::from)
}

/// The values in a list of rows, a flat list or a string; none if there is not one for each cell. A cell that is
/// the mark `empty` is blank.
pub(super) fn grid_of(puzzle: &Sudoku, json: Json<'_>, empty: &str) -> Vec<i64> {
    let symbol = |cell: &Json<'_>| match cell.is_object() {
        true => cell.field("value").map(Json::string).unwrap_or_default(),
        false if cell.text() == empty && !cell.is_string() => String::new(),
        false => cell.string(),
    };
    let places = puzzle.side().pow(2);
    match json.square().or_else(|_| json.list()) {
        Ok(cells) if cells.len() == places => values_of(puzzle, cells.iter().map(symbol)),
        Ok(_) => Vec::new(),
        Err(_) => written_grid(puzzle, json.text()),
    }
}

/// The same for cells that are packed, or split by commas or spaces.
pub(in crate::read) fn written_grid(puzzle: &Sudoku, text: &str) -> Vec<i64> {
    let places = puzzle.side().pow(2);
    let is_gap = |c: char| c == ',' || c.is_whitespace();
    let split = text.split(is_gap).filter(|cell| !cell.is_empty());
    let packed = text.matches(|c| !is_gap(c));
    if split.clone().count() == places {
        values_of(puzzle, split)
    } else if packed.clone().count() == places {
        values_of(puzzle, packed)
    } else {
        Vec::new()
    }
}

/// The values of the open cells, given a symbol for every place.
fn values_of(puzzle: &Sudoku, symbols: impl Iterator<Item = impl AsRef<str>>) -> Vec<i64> {
    let open = symbols.zip(puzzle.geometry.places()).filter(|(_, index)| index.is_some());
    open.map(|(symbol, _)| value_of(puzzle, symbol.as_ref().trim())).collect()
}
