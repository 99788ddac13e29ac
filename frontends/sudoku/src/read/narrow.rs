//! Cells as other keyboards type them: full-width forms, and the digits of other scripts.

use std::borrow::Cow;

use super::{Reading, counterpart};
use crate::flags::Stated;

/// The zeros of Arabic, Persian, Devanagari, Bengali and Thai.
const ZEROS: [u32; 5] = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50];
/// How far each full-width form is from its ASCII character.
const FULL_WIDTH: u32 = 0xfee0;

fn narrow_char(c: char) -> char {
    let digit = |zero: &u32| char::from_digit(u32::from(c).checked_sub(*zero)?, 10);
    match c {
        '！'..='～' => char::from((u32::from(c) - FULL_WIDTH) as u8),
        '・' | '。' | '〇' | '□' | '•' => '.',
        '、' => ',',
        '\u{3000}' | '\u{a0}' => ' ',
        _ => ZEROS.iter().find_map(digit).unwrap_or(c),
    }
}

/// The text with ASCII in place of each such character, unless it names its own symbols.
pub(super) fn narrow(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || text.chars().all(|c| narrow_char(c) == c) || text.contains("symbols=") {
        return Cow::Borrowed(text);
    }
    Cow::Owned(text.chars().map(narrow_char).collect())
}

/// A line that has yet to be decoded, as narrow text without its line end. Only its structure can be relied on.
pub(super) fn narrow_line(bytes: &[u8]) -> String {
    narrow(String::from_utf8_lossy(bytes).trim_end_matches(['\r', '\n'])).into_owned()
}

/// Calls `read` on the narrow text. A fault has its place in the text as it was.
pub(super) fn read_narrow<'a>(
    text: &'a str,
    stated: &Stated,
    read: for<'t> fn(&'t str, &Stated) -> Reading<'t>,
) -> Reading<'a> {
    let needs_them = || {
        stated
            .symbols
            .as_ref()
            .is_some_and(|symbols| !symbols.list(stated.side().unwrap_or(0)).concat().is_ascii())
    };
    match narrow(text) {
        Cow::Owned(narrow) if !needs_them() => {
            let mut puzzle = read(&narrow, stated).map_err(|(place, message)| {
                (counterpart(place, &narrow, text, |text| text.chars().count()), message)
            })?;
            puzzle.origin.is_bare_line = false;
            Ok(puzzle)
        }
        _ => read(text, stated),
    }
}
