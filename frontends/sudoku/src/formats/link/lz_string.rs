//! Unpacks LZString's Base64, in which f-puzzles, SudokuPad and SudokuMaker put a puzzle into a link.
//!
//! The `lz-str` crate cannot stop at a size, and a short link can unpack to gigabytes, so it is decoded here.

use std::ops::Range;

/// The most characters that a link may unpack to.
const LIMIT: usize = 64 << 20;

pub(super) fn unpack(payload: &[u8]) -> Result<String, &'static str> {
    const DAMAGED: &str = "expected a whole link, found one that is damaged or cut short";
    let sextets = payload.iter().map_while(|&byte| match byte {
        b'A'..=b'Z' => Some(byte - b'A'),
        b'a'..=b'z' => Some(byte - b'a' + 26),
        b'0'..=b'9' => Some(byte - b'0' + 52),
        b'+' | b' ' => Some(62),
        b'/' | b'-' => Some(63),
        _ => None,
    });
    let mut bits = sextets.flat_map(|sextet| (0..6).rev().map(move |bit| usize::from(sextet >> bit & 1)));
    let mut take =
        |count: u32| (0..count).try_fold(0, |code, place| Some(code | bits.next()? << place)).ok_or(DAMAGED);

    // Each phrase is a stretch of the text so far. Codes 0 to 2 are commands.
    let (mut text, mut phrases) = (Vec::<u16>::new(), vec![0..0; 3]);
    let mut previous: Option<Range<usize>> = None;
    loop {
        let start = text.len();
        let greatest_code = phrases.len() - usize::from(previous.is_none());
        match take(greatest_code.ilog2() + 1)? {
            2 => return Ok(String::from_utf16_lossy(&text)),
            code @ (0 | 1) => {
                text.push(take(8 << code)? as u16);
                phrases.push(start..start + 1);
            }
            code if code < phrases.len() => text.extend_from_within(phrases[code].clone()),
            code => {
                // The phrase that is about to be defined: the last one and its own first character.
                let last = previous.clone().filter(|_| code == phrases.len()).ok_or(DAMAGED)?;
                text.extend_from_within(last.clone());
                text.push(text[last.start]);
            }
        }
        if text.len() > LIMIT {
            return Err("expected at most 64 MiB for one puzzle, found a link that unpacks to more");
        }
        phrases.extend(previous.replace(start..text.len()).map(|last| last.start..last.end + 1));
    }
}
