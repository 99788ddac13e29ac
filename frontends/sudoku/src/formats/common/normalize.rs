//! Cells as other keyboards type them: full-width forms, and the digits of other scripts.

use std::borrow::Cow;

use super::interpret::{Reader, Reading};
use crate::flags::Stated;
use crate::text::counterpart;

/// The zeros of Arabic, Persian, Devanagari, Bengali and Thai.
const ZEROS: [u32; 5] = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50];
/// How far each full-width form is from its ASCII character.
const FULL_WIDTH: u32 = 0xfee0;

fn normalized_char(c: char) -> char {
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
pub(crate) fn normalize(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || text.chars().all(|c| normalized_char(c) == c) || text.contains("symbols=") {
        return Cow::Borrowed(text);
    }
    Cow::Owned(text.chars().map(normalized_char).collect())
}

/// A line that has yet to be decoded, as normalized text without its line end. Only its structure can be relied on.
pub(crate) fn normalized_line(bytes: &[u8]) -> String {
    normalize(String::from_utf8_lossy(bytes).trim_end_matches(['\r', '\n'])).into_owned()
}

/// Calls `read` on the normalized text. A fault has its place in the text as it was.
pub(crate) fn read_normalized<'a>(text: &'a str, stated: &Stated, read: Reader) -> Reading<'a> {
    let needs_them = || {
        stated
            .symbols
            .as_ref()
            .is_some_and(|symbols| !symbols.list(stated.side().unwrap_or(0)).concat().is_ascii())
    };
    match normalize(text) {
        Cow::Owned(normalized) if !needs_them() => {
            let mut puzzle = read(&normalized, stated).map_err(|(place, message)| {
                (counterpart(place, &normalized, text, |text| text.chars().count()), message)
            })?;
            puzzle.origin.layout = None;
            Ok(puzzle)
        }
        _ => read(text, stated),
    }
}
