//! The sure signs that a line is a game ID, a HoDoKu line or a link, and so no title.

use crate::symbols::is_cell_like;

/// How `{"` starts once it is compressed.
const OPENING: &str = "N4Ig";

/// A program whose links hold a whole puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Site {
    Fpuzzles,
    SudokuPad,
    SudokuMaker,
    Penpa,
    Iss,
}

/// A part of the address, what comes just before the puzzle, and how that starts.
const MARKERS: [(&str, &str, &str, Site); 12] = [
    ("", "load=", "N", Site::Fpuzzles),
    ("", "fpuzzles", "N", Site::Fpuzzles),
    ("", "fpuz", "N", Site::Fpuzzles),
    ("", "/scl", "N", Site::SudokuPad),
    ("", "=scl", "N", Site::SudokuPad),
    ("", "/ctc", "N", Site::SudokuPad),
    ("", "=ctc", "N", Site::SudokuPad),
    ("sudokumaker", "puzzle=", "N", Site::SudokuMaker),
    ("penpa", "&p=", "", Site::Penpa),
    ("penpa", "?p=", "", Site::Penpa),
    ("penpa", "#p=", "", Site::Penpa),
    ("Sudoku-Solver", "q=", "", Site::Iss),
];

/// What follows one of these names a puzzle, whether or not we can read it.
const SITES: [&str; 6] = [
    "f-puzzles.com/?",
    "sudokupad.app/",
    "crackingthecryptic.com/sudoku/",
    "sudokumaker.app/?",
    "sudokuexchange.com/play",
    "bd=",
];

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
        || payload(address).is_some_and(|(site, payload)| {
            payload.starts_with(OPENING) || site != Site::Fpuzzles && payload.len() > 40 || site == Site::Iss
        })
        || address.contains("://") && parameter(address).is_some()
}

/// The part of a link that holds a whole puzzle, and whose it is.
pub(crate) fn payload(link: &str) -> Option<(Site, &str)> {
    let after = |&(address, marker, opening, site): &(&str, &str, &str, Site)| {
        let start = link.find(&format!("{marker}{opening}"))?;
        link[..start].contains(address).then_some((start, start + marker.len(), site))
    };
    let bare = [("", Site::Fpuzzles), ("scl", Site::SudokuPad), ("ctc", Site::SudokuPad)].into_iter().find(
        |(name, _)| {
            link.strip_prefix(name)
                .is_some_and(|rest| rest.starts_with(if name.is_empty() { OPENING } else { "N4" }))
        },
    );
    // The data itself may have a marker in it, so the first one counts.
    let found =
        || MARKERS.iter().filter_map(after).min_by_key(|own| own.0).map(|(_, start, site)| (start, site));
    let (start, site) = bare.map(|(name, site)| (name.len(), site)).or_else(found)?;
    Some((site, link[start..].split(['&', '?', '#', '"', ',', ';', '\t']).next()?))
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
