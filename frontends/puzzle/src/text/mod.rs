//! Text from files, and text that is safe to show.

pub(crate) mod comment;
pub(crate) mod encoding;

use std::borrow::Cow;
use std::fmt::{Display, Write};

pub use self::encoding::decode;

/// The most items of a list that are named. JSON has them all.
const MOST_NAMED: usize = 100;

/// Whether a terminal would obey the character, or let it reorder what stands around it.
fn is_obeyed(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with nothing left in it that a terminal would obey, or that XML forbids.
pub fn printable(text: &str) -> String {
    let visible = |c: char| match c {
        '\t' => ' ',
        _ if is_obeyed(c) || matches!(c, '\u{fffe}' | '\u{ffff}') => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(visible).collect()
}

/// How many columns of a terminal a text takes.
pub fn width(text: &str) -> usize {
    unicode_width::UnicodeWidthStr::width(text)
}

/// The text as the content of an element of SVG or HTML.
pub fn escape(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// The same JSON, with an escape for each character that JSON allows in a string and a terminal would obey.
pub fn printable_json(json: &str) -> Cow<'_, str> {
    let needs_escape = |c: char| c >= '\u{7f}' && is_obeyed(c);
    if !json.contains(needs_escape) {
        return Cow::Borrowed(json);
    }
    let mut escaped = String::with_capacity(json.len() + 16);
    for c in json.chars() {
        if needs_escape(c) {
            let _ = write!(escaped, "\\u{:04x}", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    Cow::Owned(escaped)
}

/// Some items in a sentence.
pub(crate) fn listed(items: impl ExactSizeIterator<Item = impl Display>) -> String {
    let unnamed = items.len().saturating_sub(MOST_NAMED);
    let named: Vec<String> = items.take(MOST_NAMED).map(|item| printable(&item.to_string())).collect();
    let between = if named.iter().any(|item| item.contains(',')) { "; " } else { ", " };
    named.join(between) + &if unnamed > 0 { format!(" and {unnamed} more") } else { String::new() }
}

/// A text as lines of at most `width` characters, unless one word is longer.
pub fn wrapped(text: &str, width: usize) -> Vec<String> {
    joined(text.split_whitespace(), " ", width)
}

/// The items of a list in the same way, with a wide gap between them.
pub(crate) fn in_lines(items: &[String], width: usize) -> Vec<String> {
    joined(items.iter().map(String::as_str), "   ", width)
}

fn joined<'a>(items: impl Iterator<Item = &'a str>, gap: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in items.map(printable) {
        match lines.last_mut() {
            Some(line) if line.chars().chain(item.chars()).count() + gap.len() <= width => {
                line.extend([gap, &item])
            }
            _ => lines.push(item),
        }
    }
    lines
}
