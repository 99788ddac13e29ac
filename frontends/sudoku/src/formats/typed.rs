//! One row, as a person types or pastes it.

use super::common::normalize::normalize;
use super::common::titles::is_empty_or_comment;
use crate::symbols::{Symbols, is_blank};
use crate::text::cells::Cells;
use crate::text::frame::{is_border, repeated_mark};

/// Whether a line is no attempt at a row.
pub(crate) fn is_decoration(line: &str, side: usize) -> bool {
    match repeated_mark(line) {
        Some(_) => Cells::of(line).len() > side,
        None if line.trim().is_empty() => line.len() != side,
        None => is_border(line) || is_empty_or_comment(line.as_bytes()),
    }
}

/// The values of a row, 0 for a blank. A large grid of numbers turns to letters when it first meets one.
pub(crate) fn typed_row(line: &str, side: usize, symbols: &mut Symbols) -> Result<Vec<u8>, String> {
    let line = &*if symbols.list(side).concat().is_ascii() { normalize(line) } else { line.into() };
    let is_marked_blank = |cell: &str| !cell.trim().is_empty() && symbols.value(cell, side) == Some(0);
    let characters: Vec<&str> = line.matches(|_| true).collect();
    let spaces_are_blanks = line.contains(' ') && !characters.iter().any(|cell| is_marked_blank(cell));
    let mut cells = Cells::of(line).texts;
    if spaces_are_blanks && cells.len() < side {
        let (row, rest) = characters.split_at(side.min(characters.len()));
        if row.len() == side && rest.iter().all(|&cell| cell == " ") {
            cells = row.iter().map(|cell| cell.trim()).collect();
        }
    }
    let has_letters = cells.iter().any(|cell| !is_blank(cell) && cell.contains(char::is_alphabetic));
    if *symbols == Symbols::Numbers && (10..36).contains(&side) && has_letters {
        *symbols = Symbols::CAPITALS;
    }
    let value = |(column, cell): (usize, &&str)| {
        let expected = || {
            format!("expected {} or a blank in column {}, found `{cell}`", symbols.describe(side), column + 1)
        };
        symbols.value(cell, side).ok_or_else(expected)
    };
    let values: Vec<u8> = cells.iter().enumerate().map(value).collect::<Result<_, _>>()?;
    match values.len() {
        found if found == side => Ok(values),
        found if spaces_are_blanks && found < side && characters.len() < side => Err(format!(
            "expected {side} cells, found {}; each space is a blank, at the end too",
            characters.len()
        )),
        found => Err(format!("expected {side} cells, found {found}")),
    }
}
