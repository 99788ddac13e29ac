//! Links that hold a puzzle: f-puzzles' compressed JSON, or a grid's cells.

mod cells;
mod lz_string;

use percent_encoding::percent_decode_str;

use super::common::interpret::{Reader, Reading};
use super::common::signatures::{parameter, payload};
use super::fpuzzles;
use crate::flags::Stated;
use crate::text::json_document::{document, with_strict};

/// `read_line` reads the puzzle that a link spells out.
pub(super) fn read<'a>(link: &'a str, stated: &Stated, read_line: Reader) -> Reading<'a> {
    let Some(payload) = payload(link) else {
        let message = "expected a link that holds an f-puzzles puzzle or a grid's cells; a short link only names \
                       one, and SudokuPad's own formats are not supported";
        let address = link.split_whitespace().next().unwrap_or(link).trim_matches('"');
        return cells::read(
            address,
            parameter(address).ok_or((link, message.to_owned()))?,
            stated,
            read_line,
        );
    };
    let sextets: Vec<u8> = percent_decode_str(payload).collect();
    let unpacked = lz_string::unpack(&sextets).map_err(|cause| (payload, cause.to_owned()))?;
    with_strict(&unpacked, |text| fpuzzles::read(document(text)?))
        .map_err(|(_, message)| (payload, format!("in the link: {message}")))
}
