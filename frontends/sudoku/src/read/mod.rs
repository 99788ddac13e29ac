//! Text to Sudoku. Each form finds the cells; [`meaning`] settles what they mean, for all forms.

mod array;
mod cells;
mod column;
mod frame;
mod json;
mod line;
mod link;
mod meaning;
mod narrow;
mod opensudoku;
mod pencil;
mod room;
mod rows;
mod sdk;
mod spaces;
mod tatham;
mod titles;
mod triples;
mod typed;
mod variant;

use quandary_puzzle::{Form, InputError, Record};

pub(crate) use line::{SHORTEST_GRID, ends_a_field};
pub(crate) use typed::{is_decoration, typed_row};

use crate::flags::{self, Stated};
use crate::{Sudoku, prose};

/// A mistake: the slice of the text where it is, and its message.
type Fault<'a> = (&'a str, String);
type Reading<'a> = Result<Sudoku, Fault<'a>>;

/// Of forms that fit equally the first wins, and it also speaks for a text that fits none.
pub(crate) const FORMS: &[Form] = &[
    line::LINE,
    array::ARRAY,
    json::JSON_LINES,
    json::JSON,
    opensudoku::OPENSUDOKU,
    variant::VARIANT,
    sdk::SDK,
    triples::TRIPLES,
    rows::ROWS,
    spaces::SPACES,
    column::COLUMN,
];
/// One for each form.
const READERS: [for<'a> fn(&'a str, &Stated) -> Reading<'a>; FORMS.len()] = [
    line::read,
    array::read,
    json::read,
    json::read,
    opensudoku::read,
    variant::read,
    sdk::read,
    triples::read,
    rows::read,
    spaces::read,
    column::read,
];

pub(crate) fn parse(record: &Record<'_>) -> Result<Sudoku, InputError> {
    let (text, options) = (record.text(), record.options());
    let read = READERS[FORMS.iter().position(|form| form.name() == record.form()).unwrap_or_default()];
    let mut puzzle = read(text, &Stated::by(options)).map_err(|(place, message)| {
        // A pipe's first grid is answered at once, so detection may not have seen the rules after it.
        let first_line = text.lines().next().unwrap_or_default();
        let is_bare_form =
            [line::LINE, rows::ROWS, spaces::SPACES].iter().any(|form| form.name() == record.form());
        if is_bare_form && variant::states_a_rule(first_line.as_bytes()) {
            let message =
                "expected a grid, found a rule, which no earlier answer obeys; use `--from variant`";
            return record.error(first_line, message);
        }
        record.error(place, message)
    })?;
    flags::apply(&mut puzzle, options).map_err(|message| record.error(text, message))?;
    prose::add_named_rules(&mut puzzle);
    Ok(puzzle)
}

/// The slice of `original` that matches `place`, a slice of `copy`. The two texts agree in `length`, which counts
/// bytes or characters, up to any place.
fn counterpart<'a>(place: &str, copy: &str, original: &'a str, length: fn(&str) -> usize) -> &'a str {
    let start = place.as_ptr().addr().wrapping_sub(copy.as_ptr().addr());
    let Some(before) = copy.get(..start) else { return &original[..0] };
    let offset = |wanted: usize| {
        let mut passed = 0;
        let mut characters = original.split_inclusive(|_| true);
        let next = characters.find(|character| {
            passed += length(character);
            passed > wanted
        });
        next.map_or(original.len(), |next| next.as_ptr().addr() - original.as_ptr().addr())
    };
    &original[offset(length(before))..offset(length(before) + length(place))]
}

/// The empty slice at the end of a text.
fn end_of(text: &str) -> &str {
    &text[text.len()..]
}

/// A document in any encoding as text of the same length. Other bytes than ASCII stand only in its strings,
/// where any letter does as well.
fn as_ascii(bytes: &[u8]) -> String {
    bytes.iter().map(|&byte| if byte.is_ascii() { char::from(byte) } else { 'z' }).collect()
}

/// What follows the lines at the start of `head` that `is_filler` accepts.
fn past_filler(head: &str, is_filler: fn(&[u8]) -> bool) -> &str {
    let filler =
        head.split_inclusive('\n').take_while(|line| is_filler(line.trim_end_matches('\n').as_bytes()));
    &head[filler.map(str::len).sum()..]
}

/// The first record of a file's head.
fn first_record(head: &str, is_filler: fn(&[u8]) -> bool, split: fn(&[u8], bool) -> Option<usize>) -> &str {
    let head = past_filler(head, is_filler);
    &head[..split(head.as_bytes(), true).unwrap_or(head.len())]
}

/// Whether a text has a digit that can be a value. A grid without one may as well be a crossword's.
fn has_digit(text: &str) -> bool {
    text.contains(|c| matches!(c, '1'..='9'))
}

/// Reads a cell's name, such as `r1c2` or `R1C2`, as its row and column from 1.
fn row_and_column(name: &str) -> Option<(usize, usize)> {
    let (row, column) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    Some((row.parse().ok()?, column.parse().ok()?))
}

/// The index of the cell of this name.
fn cell_named<'a>(name: &'a str, puzzle: &Sudoku) -> Result<usize, Fault<'a>> {
    let index =
        |(row, column): (usize, usize)| puzzle.geometry.index(row.checked_sub(1)?, column.checked_sub(1)?);
    row_and_column(name).and_then(index).ok_or_else(|| {
        let side = puzzle.side();
        (name, format!("expected a cell from r1c1 to r{side}c{side}, found `{name}`"))
    })
}
