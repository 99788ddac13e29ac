//! Links that hold a puzzle: f-puzzles' compressed JSON, or a grid's cells.

mod cells;
mod lz_string;

use percent_encoding::percent_decode_str;

use super::{Reading, json};
use crate::flags::Stated;

/// How `{"` starts once it is compressed.
const OPENING: &str = "N4Ig";
const MARKERS: [&str; 3] = ["load=", "fpuzzles", "fpuz"];
/// What follows one of these names a puzzle, whether or not we can read it.
const SITES: [&str; 5] =
    ["f-puzzles.com/?", "sudokupad.app/", "crackingthecryptic.com/sudoku/", "sudokuexchange.com/play", "bd="];

pub(super) fn is_link(line: &[u8]) -> bool {
    if !line.first().is_some_and(u8::is_ascii_alphabetic) && !line.starts_with(b"\"") {
        return false;
    }
    let start = String::from_utf8_lossy(&line[..line.len().min(1000)]);
    let address = start.split_whitespace().next().unwrap_or_default();
    SITES.iter().any(|site| address.contains(site) && !address.ends_with(site))
        || payload(address).is_some_and(|payload| payload.starts_with(OPENING))
        || address.contains("://") && cells::parameter(address).is_some()
}

fn payload(link: &str) -> Option<&str> {
    let start = MARKERS.iter().find_map(|marker| Some(link.find(&format!("{marker}N"))? + marker.len()));
    let rest = &link[start.or(link.starts_with(OPENING).then_some(0))?..];
    rest.split(['&', '?', '#', '"', ',', ';', '\t']).next()
}

pub(super) fn read<'a>(link: &'a str, stated: &Stated) -> Reading<'a> {
    let Some(payload) = payload(link) else {
        let message = "expected a link that holds an f-puzzles puzzle or a grid's cells; a short link only names \
                       one, and SudokuPad's own formats are not supported";
        let address = link.split_whitespace().next().unwrap_or(link).trim_matches('"');
        return cells::read(address, cells::parameter(address).ok_or((link, message.to_owned()))?, stated);
    };
    let sextets: Vec<u8> = percent_decode_str(payload).collect();
    let unpacked = lz_string::unpack(&sextets).map_err(|cause| (payload, cause.to_owned()))?;
    json::read(&unpacked, &Stated::default())
        .map_err(|(_, message)| (payload, format!("in the link: {message}")))
}
