//! The sure signs that a line is a game ID, a HoDoKu line or a link, and so no title.

use crate::symbols::is_cell_like;

/// How `{"` starts once it is compressed.
const OPENING: &str = "N4Ig";

const MARKERS: [&str; 3] = ["load=", "fpuzzles", "fpuz"];

/// What follows one of these names a puzzle, whether or not we can read it.
const SITES: [&str; 5] =
    ["f-puzzles.com/?", "sudokupad.app/", "crackingthecryptic.com/sudoku/", "sudokuexchange.com/play", "bd="];

/// Whether a line starts with parameters such as `3x3x:` or `9j:`.
pub(crate) fn is_solo_id(line: &[u8]) -> bool {
    let Some(end) = line.iter().take(16).position(|&byte| byte == b':' || byte == b'#') else { return false };
    let digits = line.iter().take_while(|byte| byte.is_ascii_digit()).count();
    digits > 0
        && matches!(line[digits..end], [b'x', b'1'..=b'9', ..] | [b'j', ..])
        && line[..end].iter().all(u8::is_ascii_alphanumeric)
        && line.get(end + 1).is_some_and(u8::is_ascii_alphanumeric)
}

/// Whether a line starts with a technique's code, as in `:0111-1:`.
pub(crate) fn is_hodoku(line: &[u8]) -> bool {
    let [b':', code @ ..] = line else { return false };
    let digits = code.iter().take_while(|byte| byte.is_ascii_digit()).count();
    matches!((digits, code.get(digits)), (4 | 5, Some(b':' | b'-')))
}

pub(crate) fn is_link(line: &[u8]) -> bool {
    if !line.first().is_some_and(u8::is_ascii_alphabetic) && !line.starts_with(b"\"") {
        return false;
    }
    let start = String::from_utf8_lossy(&line[..line.len().min(1000)]);
    let address = start.split_whitespace().next().unwrap_or_default();
    SITES.iter().any(|site| address.contains(site) && !address.ends_with(site))
        || payload(address).is_some_and(|payload| payload.starts_with(OPENING))
        || address.contains("://") && parameter(address).is_some()
}

/// The compressed f-puzzles data in a link.
pub(crate) fn payload(link: &str) -> Option<&str> {
    let start = MARKERS.iter().find_map(|marker| Some(link.find(&format!("{marker}N"))? + marker.len()));
    let rest = &link[start.or(link.starts_with(OPENING).then_some(0))?..];
    rest.split(['&', '?', '#', '"', ',', ';', '\t']).next()
}

/// The name and the value of the part of an address that holds the cells.
pub(crate) fn parameter(address: &str) -> Option<(&str, &str)> {
    let parts = address.split(['?', '&', '#', '/']).map(|part| part.split_once('=').unwrap_or(("", part)));
    parts.into_iter().find(|&(name, value)| {
        let is_packed = name == "bd" || name == "s" && address.contains("sudokuexchange.com");
        is_packed
            || name == "solve" && !value.is_empty()
            || value.len() == 81 && value.bytes().all(is_cell_like)
    })
}
