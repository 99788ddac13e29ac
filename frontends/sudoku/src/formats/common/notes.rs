//! The fields that any program's JSON may have beside a grid: a title, an author, prose and a solution.

use crate::Sudoku;
use crate::prose::{Title, sounds_like_a_rule};
use crate::text::json::Json;

/// Keys that hold an answer have one of these in their name.
const ANSWERS: [&str; 3] = ["solution", "answer", "solved"];

/// Keys that say, in some program's own way, that the grid beside them is not the whole puzzle.
const RULES: [&str; 10] =
    ["cage", "region", "constraint", "rule", "diagonal", "thermo", "arrow", "killer", "jigsaw", "knight"];

const TITLES: [&str; 2] = ["title", "name"];
const PROSE: [&str; 5] = ["ruleset", "rules", "rule", "instructions", "intro"];
/// Keys of text that may name a rule, and usually does not.
const COMMENTS: [&str; 7] = ["description", "comment", "note", "notes", "variant", "type", "kind"];

fn is_one_of(key: &str, names: &[&str]) -> bool {
    names.iter().any(|name| key.eq_ignore_ascii_case(name))
}

pub(crate) fn names_a_rule(key: &str) -> bool {
    has_any(key, &RULES)
}

pub(crate) fn names_an_answer(key: &str) -> bool {
    has_any(key, &ANSWERS)
}

fn has_any(key: &str, words: &[&str]) -> bool {
    let key = key.to_lowercase();
    !key.is_empty() && words.iter().any(|word| key.contains(word))
}

/// Whether [`read_note`] has a use for such a field.
pub(crate) fn is_a_note(key: &str) -> bool {
    [&TITLES[..], &PROSE, &COMMENTS, &["author"]].iter().any(|names| is_one_of(key, names))
        || names_an_answer(key)
}

/// Whether a field may make the grids beside it more than plain Sudokus.
pub(crate) fn may_state_a_rule(key: &str, value: Json<'_>) -> bool {
    let is_a_label = value.is_string() && (is_one_of(key, &TITLES) || is_one_of(key, &COMMENTS));
    names_a_rule(key)
        || is_one_of(key, &PROSE)
        || is_a_label && (Title::new(&value.string()).names_a_rule() || sounds_like_a_rule(&value.string()))
}

/// Whether a field holds a rule in some program's own way, and not in words.
pub(crate) fn is_unsupported_rule(key: &str, value: Json<'_>) -> bool {
    names_a_rule(key) && !(value.is_string() && is_one_of(key, &PROSE))
}

/// Whether a field of an unknown name is a word or a number about the puzzle, such as its date.
pub(crate) fn is_a_remark(key: &str, value: Json<'_>) -> bool {
    let is_simple = value.is_string() || value.number().is_ok();
    is_simple && !names_a_rule(key) && !Title::new(key).names_a_rule()
}

/// Takes a field if it is a title, an author, prose, a comment or the solution.
pub(crate) fn read_note(puzzle: &mut Sudoku, key: &str, value: Json<'_>) -> bool {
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
pub(crate) fn read_text(puzzle: &mut Sudoku, key: &str, text: &str) -> bool {
    let (details, text) = (&mut puzzle.details, text.trim());
    match key {
        _ if is_one_of(key, &TITLES) && details.title.is_empty() => details.title = text.to_owned(),
        _ if is_one_of(key, &["author"]) => details.author = text.to_owned(),
        _ if is_one_of(key, &PROSE) => details.add_prose(text),
        _ if !is_one_of(key, &TITLES) && !is_one_of(key, &COMMENTS) => return false,
        _ if sounds_like_a_rule(text) => details.add_prose(text),
        _ => details.comments.extend(text.lines().map(str::to_owned)),
    }
    true
}

/// A value as a file's solution or entries have it: 0 for a blank, and -1 for what is no number either.
pub(crate) fn value_of(puzzle: &Sudoku, symbol: &str) -> i64 {
    let value = puzzle.symbols.value(symbol, puzzle.geometry.values());
    value.map_or_else(|| symbol.parse().unwrap_or(-1), i64::from)
}

/// The values in a list of rows, a flat list or a string; none if there is not one for each cell. A cell that is
/// the mark `empty` is blank.
pub(crate) fn grid_of(puzzle: &Sudoku, json: Json<'_>, empty: &str) -> Vec<i64> {
    let symbol = |cell: &Json<'_>| match cell.is_object() {
        true => cell.field("value").map(Json::string).unwrap_or_default(),
        false if cell.text() == empty && !cell.is_string() => String::new(),
        false => cell.string(),
    };
    let places = puzzle.side() * puzzle.geometry.height();
    match json.square().or_else(|_| json.list()) {
        Ok(cells) if cells.len() == places => values_of(puzzle, cells.iter().map(symbol)),
        Ok(_) => Vec::new(),
        Err(_) => written_grid(puzzle, json.text()),
    }
}

/// The same for cells that are packed, or split by commas or spaces.
pub(crate) fn written_grid(puzzle: &Sudoku, text: &str) -> Vec<i64> {
    let places = puzzle.side() * puzzle.geometry.height();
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
