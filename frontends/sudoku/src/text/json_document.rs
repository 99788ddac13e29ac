//! A JSON document: where it ends, and the comments and trailing commas that people leave in it.

use serde::de::IgnoredAny;
use serde_json::Deserializer;

use super::json::Json;
use super::slices::{Fault, as_ascii, counterpart};

/// What may wrap an ipuz document, with `)` after it.
const CALL: &str = "ipuz(";
/// How much of a malformed document is tidied at first, to look for its end.
const FIRST_WINDOW: usize = 4 << 10;

/// The text with spaces in place of comments and trailing commas.
fn tidied(mut text: String) -> String {
    // What it cannot make out, it leaves for the parser to name.
    let _ = json_strip_comments::strip(&mut text);
    text
}

/// The length of the document at the start of `text`; `None` if it goes on beyond.
fn strict_length(text: &[u8]) -> serde_json::Result<Option<usize>> {
    let call =
        text.trim_ascii_start().strip_prefix(CALL.as_bytes()).map_or(0, |rest| text.len() - rest.len());
    let mut documents = Deserializer::from_slice(&text[call..]).into_iter::<IgnoredAny>();
    match documents.next() {
        Some(Ok(_)) => Ok(Some(call + documents.byte_offset())),
        Some(Err(error)) if !error.is_eof() => Err(error),
        _ => Ok(None),
    }
}

/// Like [`strict_length`], but lenient. The window keeps the cost near the document's own length.
fn length(text: &[u8]) -> serde_json::Result<Option<usize>> {
    let (mut found, mut window) = (strict_length(text), 0);
    if found.is_err() {
        while window < text.len() && !matches!(found, Ok(Some(_))) && (window == 0 || found.is_ok()) {
            window = (4 * window).max(FIRST_WINDOW).min(text.len());
            found = strict_length(tidied(as_ascii(&text[..window])).as_bytes());
        }
    }
    found
}

pub(crate) fn is_well_begun(text: &str) -> bool {
    length(text.as_bytes()).is_ok()
}

/// Documents may follow each other. A malformed one takes in all up to the next that starts a paragraph.
pub(crate) fn split(text: &[u8], _: bool) -> Option<usize> {
    length(text).unwrap_or_else(|_| {
        let mut lines = text.split_inclusive(|&byte| byte == b'\n');
        let (mut end, mut was_empty) = (0, false);
        lines.find_map(|line| {
            let starts_anew = was_empty && matches!(line.first(), Some(b'[' | b'{'));
            was_empty = line.trim_ascii().is_empty();
            end += line.len();
            starts_anew.then_some(end - line.len())
        })
    })
}

/// The JSON of a text, without the call that may be round it.
pub(crate) fn document(text: &str) -> Result<Json<'_>, Fault<'_>> {
    let text = text.trim();
    Json::parse(text.strip_prefix(CALL).map_or(text, |inner| inner.trim_end_matches([')', ';'])))
}

/// Calls `read` on the text, tidied if it needs that. A fault has its place in the text as it was.
pub(crate) fn with_strict<T>(
    text: &str,
    read: impl Fn(&str) -> Result<T, Fault<'_>>,
) -> Result<T, Fault<'_>> {
    if document(text).is_ok() {
        return read(text);
    }
    let strict = tidied(text.to_owned());
    read(&strict).map_err(|(place, message)| (counterpart(place, &strict, text, str::len), message))
}
