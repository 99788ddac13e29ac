//! Links that hold a puzzle: compressed, as the editors and SudokuPad make them, or as a grid's cells.

mod cells;
mod drawn;
mod lz_string;
mod penpa;
mod sudokumaker;
mod sudokupad;

use percent_encoding::percent_decode_str;
use serde_json::Value;

pub(super) use sudokupad::write;

use super::common::interpret::{Reader, Reading};
use super::common::signatures::{Site, parameter, payload};
use super::{fpuzzles, iss};
use crate::Sudoku;
use crate::flags::Stated;
use crate::text::json_document::{document, with_strict};

/// The most bytes of a link's text that is held as a tree of values.
const LONGEST_TREE: usize = 8 << 20;

/// `read_line` reads the puzzle that a link spells out.
pub(super) fn read<'a>(link: &'a str, stated: &Stated, read_line: Reader) -> Reading<'a> {
    let Some((site, payload)) = payload(link) else {
        let message = "expected a link that holds a puzzle; a short link only names one, so open it and export a long one";
        let address = link.split_whitespace().next().unwrap_or(link).trim_matches('"');
        return cells::read(
            address,
            parameter(address).ok_or((link, message.to_owned()))?,
            stated,
            read_line,
        );
    };
    let bytes: Vec<u8> = percent_decode_str(payload).collect();
    let unpacked = || lz_string::unpack(&bytes).map_err(|cause| (payload, cause.to_owned()));
    let puzzle = match site {
        _ if !crate::modern::IS_ON => return Err((link, crate::modern::refusal("a link"))),
        Site::Fpuzzles => {
            with_strict(&unpacked()?, |text| fpuzzles::read(document(text)?)).map_err(|(_, message)| message)
        }
        Site::Iss => iss::read(&String::from_utf8_lossy(&bytes).replace('+', " "), stated)
            .map_err(|(_, message)| message),
        Site::SudokuPad => sudokupad::read(&unpacked()?, stated),
        Site::SudokuMaker => tree(&unpacked()?).and_then(|document| sudokumaker::read(&document)),
        Site::Penpa => penpa::read(&bytes),
    };
    puzzle.map_err(|message| (payload, format!("in the link: {message}")))
}

fn tree(text: &str) -> Result<Value, String> {
    if text.len() > LONGEST_TREE {
        return Err("expected at most 8 MiB".to_owned());
    }
    serde_json::from_str(text).map_err(|error| format!("expected well-formed JSON: {error}"))
}

/// The items of a list. Anything else has none.
fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A string, or a number as text. Anything else is empty.
fn text(value: &Value) -> String {
    value
        .as_str()
        .map(|text| text.trim().to_owned())
        .or(value.as_number().map(ToString::to_string))
        .unwrap_or_default()
}

/// Keeps a title, an author and the rules in words.
fn add_notes(puzzle: &mut Sudoku, [title, author, prose]: [&str; 3]) {
    (puzzle.details.title, puzzle.details.author) = (title.trim().to_owned(), author.trim().to_owned());
    puzzle.details.add_prose(prose);
}
