//! A JSON document's punctuation, and the limits on its size.

use super::value::Json;
use crate::read::Fault;

const MAX_DEPTH: usize = 128;
const MAX_VALUES: usize = 5_000_000;
const MAX_FIELDS: usize = 1_000_000;

/// The offset of each bracket and comma that is not in a string, and the depth after it.
pub(super) fn punctuation(text: &[u8]) -> impl Iterator<Item = (usize, usize)> {
    let (mut depth, mut in_string, mut is_escaped) = (0_usize, false, false);
    text.iter().enumerate().filter_map(move |(offset, &byte)| {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' if in_string => is_escaped = true,
            b'"' => in_string = !in_string,
            b'\n' => in_string = false,
            b',' if !in_string && depth > 0 => return Some((offset, depth)),
            b'[' | b'{' | b']' | b'}' if !in_string => {
                depth = if b"[{".contains(&byte) { depth + 1 } else { depth.saturating_sub(1) };
                return Some((offset, depth));
            }
            _ => {}
        }
        None
    })
}

/// The JSON of a text, without the `ipuz(...)` that may be round it.
pub(super) fn document(text: &str) -> Result<Json<'_>, Fault<'_>> {
    // Each value but the outermost is followed by a comma or a closing bracket.
    let mut values = 0;
    // At each depth, the commas so far if the bracket is an object's.
    let mut fields = [None; MAX_DEPTH + 1];
    for (offset, depth) in punctuation(text.as_bytes()) {
        let mark = &text[offset..=offset];
        match mark {
            _ if depth > MAX_DEPTH => {
                return Err((mark, format!("expected nesting of at most {MAX_DEPTH} levels")));
            }
            "[" | "{" => fields[depth] = (mark == "{").then_some(0),
            "," => (values, fields[depth]) = (values + 1, fields[depth].map(|count| count + 1)),
            _ => values += 1,
        }
        if values > MAX_VALUES || fields[depth] == Some(MAX_FIELDS) {
            let limit = if values > MAX_VALUES {
                "5 million values in a JSON document"
            } else {
                "1 million fields in a JSON object"
            };
            return Err((mark, format!("expected at most {limit}; put each puzzle on a line of its own")));
        }
    }
    let text = text.trim();
    Json::parse(text.strip_prefix("ipuz(").map_or(text, |inner| inner.trim_end_matches([')', ';'])))
}
