//! Reads words with their clues: lines of `word: clue`, or a spreadsheet's two columns.

use std::borrow::Cow;

use super::list::notation::{is_score, pair, without_marker};
use super::list::{heading, table};
use super::{content, trimmed};
use crate::alphabet::letters_of;
use crate::fault::Fault;

const CLUE_NAMES: [&str; 6] = ["clue", "clues", "hint", "definition", "meaning", "translation"];

#[derive(Default)]
pub(crate) struct Clued<'a> {
    pub(crate) entries: Vec<(&'a str, Cow<'a, str>)>,
    /// The lines that give the title, the author and the like.
    pub(crate) preface: Vec<&'a str>,
}

/// A line's word and its clue, split at the first sign or tab, or else at a comma or a semicolon.
fn split(line: &str) -> Option<(&str, &str)> {
    let line = Some(without_marker(trimmed(line))).filter(|rest| pair(rest).is_some()).unwrap_or(line);
    let at_separator =
        |separators: &[char]| line.split_once(separators).map(|(word, clue)| (trimmed(word), trimmed(clue)));
    let splits = [pair(line), at_separator(&['\t']), at_separator(&[',', ';'])];
    // A word may be `YES, SIR`, and a clue may have a colon, but a clue's comma comes after the sign.
    let has_a_short_word = |own: &(&str, &str)| own.0.split_whitespace().count() <= 4;
    let signed = splits[..2].iter().flatten().copied().min_by_key(|own| own.0.len());
    signed.filter(has_a_short_word).or(splits[2]).or(signed)
}

fn unquoted(clue: &str) -> Cow<'_, str> {
    let inner = clue.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner
        .filter(|inner| inner.contains([',', ';', '"']))
        .map_or(clue.into(), |inner| inner.replace("\"\"", "\"").into())
}

/// Whether a list has clues, and is not words alone, with scores or under labels as in `Pets: cat, dog`.
pub(super) fn has_clues(text: &str) -> bool {
    let is_clued = |line: &&str| {
        let Some((word, clue)) = split(line) else { return false };
        let items = || clue.split([',', ';']).map(|item| item.split_whitespace().count());
        let is_a_list =
            items().count() > 1 && items().filter(|&words| words <= 1).count() * 2 > items().count();
        let is_label =
            heading::lengths(word).is_some() || ["across", "down"].contains(&&*word.to_lowercase());
        let is_plain =
            pair(line).is_some() || !word.contains(' ') && items().next().is_some_and(|words| words > 1);
        is_plain
            && word.contains(char::is_alphabetic)
            && !clue.is_empty()
            && !is_score(clue)
            && !is_a_list
            && !is_label
    };
    let lines = || content(text).take(1_000);
    table::columns(text, &CLUE_NAMES).is_some_and(|mut rows| rows.any(|row| !row.1.is_empty()))
        || lines().filter(is_clued).count() > (lines().count() / 2).max(1)
}

pub(super) fn lines(text: &str) -> Result<Clued<'_>, Fault<'_>> {
    if let Some(rows) = table::columns(text, &CLUE_NAMES) {
        let entries = rows
            .filter(|row| !row.0.is_empty())
            .map(|(word, clue)| (word, clue.replace("\"\"", "\"").into()));
        return Ok(Clued { entries: entries.collect(), preface: Vec::new() });
    }
    let mut clued = Clued::default();
    for line in content(text).filter(|line| line.contains(char::is_alphanumeric)) {
        let is_keyed = |word: &str| ["Title", "Author", "Copyright", "Notes"].contains(&word);
        match split(line) {
            Some((word, _)) if clued.entries.is_empty() && is_keyed(word) => clued.preface.push(line),
            Some((word, "")) if ["across", "down"].contains(&&*word.to_lowercase()) => {}
            Some((word, clue)) => clued.entries.push((word.trim_matches('"'), unquoted(clue))),
            None if clued.entries.is_empty() => clued.preface.push(line),
            None => return Err(Fault::new(line, "expected a word and its clue, as in `cat: It purrs`")),
        }
    }
    Ok(clued)
}

/// A phrase's clue ends with the lengths of its words, as in `(3,3)`.
pub(super) fn with_lengths(word: &str, clue: &str) -> String {
    let lengths = word.split_whitespace().map(|part| letters_of(part).len()).filter(|&length| length > 0);
    match Vec::from_iter(lengths.map(|length| length.to_string())) {
        lengths if lengths.len() > 1 && !clue.ends_with(')') => format!("{clue} ({})", lengths.join(",")),
        _ => clue.to_owned(),
    }
}
