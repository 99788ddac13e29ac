//! The run-length code of some game IDs.

use quandary::puzzle::{InputError, Record};

/// Cuts text before each character that is not a digit: `a12_b` gives `a12`, `_` and `b`.
pub fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?.len_utf8();
        let rest = text[first..].trim_start_matches(|c: char| c.is_ascii_digit());
        let token;
        (token, text) = text.split_at(text.len() - rest.len());
        Some(token)
    })
}

/// The length of the run that a token starts with: `_` is 0, and `a` to `z` are 1 to 26.
pub fn run(record: &Record<'_>, token: &str) -> Result<usize, InputError> {
    match token.as_bytes()[0] {
        b'_' => Ok(0),
        letter @ b'a'..=b'z' => Ok(usize::from(letter - b'a') + 1),
        _ => Err(record.error(token, "expected `_` or a small letter")),
    }
}
