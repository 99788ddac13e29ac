//! Reads words with their clues: lines of `word: clue`, or a spreadsheet's two columns.

use std::borrow::Cow;

use super::list::notation::{is_score, without_marker};
use super::list::{heading, table};
use super::{content, is_blank, text_after, text_before, trimmed};
use crate::alphabet::letters_of;
use crate::fault::Fault;

const CLUE_NAMES: [&str; 8] =
    ["clue", "clues", "hint", "definition", "meaning", "translation", "question", "description"];
const SIGNS: [&str; 10] = [":", "：", "=", "\t", "|", "—", " –", "– ", " -", "- "];
/// What a line at the top is about, if it starts with one of these and an empty line sets it off.
const HEADINGS: [&str; 9] = ["topic", "theme", "unit", "lesson", "chapter", "week", "name", "date", "class"];

#[derive(Default)]
pub(crate) struct Clued<'a> {
    pub(crate) entries: Vec<(&'a str, Cow<'a, str>)>,
    /// The lines that give the title, the author and the like.
    pub(crate) preface: Vec<&'a str>,
}

/// One line of a list.
struct Line<'a> {
    word: &'a str,
    /// With any quotes.
    clue: &'a str,
    /// Whether a comma, a semicolon or a tab stands between them, as a spreadsheet writes it.
    has_fields: bool,
}

fn after_a_number(line: &str) -> Option<&str> {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    (rest.len() < line.len()).then(|| rest.strip_prefix([' ', '\t', ',', ';', '.', ')']))?.map(trimmed)
}

/// A line's word and its clue, split at the first sign, or else at a comma or a semicolon.
fn split(line: &str, is_numbered: bool) -> Option<Line<'_>> {
    let first = |line: &str, signs: &[&str]| {
        signs.iter().filter_map(|sign| Some((line.find(sign)?, sign.len()))).min()
    };
    let unmarked =
        if is_numbered { after_a_number(trimmed(line)) } else { None }.unwrap_or(without_marker(line));
    let line =
        if first(unmarked, &SIGNS).or(first(unmarked, &[",", ";"])).is_some() { unmarked } else { line };
    let (sign, comma) = (first(line, &SIGNS), first(line, &[",", ";"]));
    // A word may be `YES, SIR`, and a clue may have a colon, but a clue's comma comes after the sign.
    let has_a_short_word =
        |&(at, _): &(usize, usize)| line[..at].split_whitespace().count() <= 4 && !line[..at].contains(",\"");
    let (at, length) = sign.filter(has_a_short_word).or(comma).or(sign)?;
    let word = trimmed(&line[..at]).trim_matches('"');
    // A length or a part of speech is no part of the word.
    let word = word.strip_suffix(')').and_then(|word| word.rsplit_once(" (")).map_or(word, |(word, _)| word);
    let (clue, has_fields) =
        (line[at + length..].trim_start_matches(['-', '>']), line[at..].starts_with([',', ';', '\t']));
    Some(Line { word, clue: trimmed(clue), has_fields })
}

impl<'a> Line<'a> {
    fn quoted(&self) -> Option<&'a str> {
        self.clue.strip_prefix('"')?.strip_suffix('"').filter(|_| self.has_fields)
    }

    fn is_clued(&self) -> bool {
        let Line { word, clue, .. } = *self;
        let items = || clue.split([',', ';']).map(|item| item.split_whitespace().count());
        let is_a_list =
            items().count() > 1 && items().filter(|&words| words <= 1).count() * 2 > items().count();
        let is_label =
            heading::lengths(word).is_some() || ["across", "down"].contains(&&*word.to_lowercase());
        let is_plain =
            !self.has_fields || !word.contains(' ') && items().next().is_some_and(|words| words > 1);
        (is_plain && !is_a_list || self.quoted().is_some_and(|clue| clue.contains(' ')))
            && word.contains(char::is_alphabetic)
            && !clue.is_empty()
            && !is_score(clue)
            && !is_label
    }
}

fn is_numbered(text: &str) -> bool {
    let lines = || content(text).take(1_000);
    lines().filter_map(|line| after_a_number(trimmed(line))).count() > (lines().count() / 2).max(1)
}

/// Whether a list has clues, and is not words alone, with scores or under labels as in `Pets: cat, dog`.
pub(super) fn has_clues(text: &str) -> bool {
    let (is_numbered, lines) = (is_numbered(text), || content(text).take(1_000));
    table::columns(text, &CLUE_NAMES).is_some_and(|mut rows| rows.any(|row| !row.1.is_empty()))
        || lines().filter_map(|line| split(line, is_numbered)).filter(Line::is_clued).count()
            > (lines().count() / 2).max(1)
}

/// A table's rows. A last column of clues runs to the end of its line, though its commas have no quotes round them.
fn rows(text: &str) -> Option<Vec<(&str, Cow<'_, str>)>> {
    let is_last = |line: &str| {
        line.rsplit([',', ';', '\t'])
            .next()
            .is_some_and(|name| CLUE_NAMES.contains(&&*name.trim().to_lowercase()))
    };
    let runs_on = content(text).take(3).any(is_last);
    let row = |(word, clue): (_, &str)| {
        let rest = (runs_on && !clue.is_empty())
            .then(|| text_after(text, clue).lines().next())
            .flatten()
            .filter(|rest| !rest.starts_with('"'));
        (
            word,
            (clue.replace("\"\"", "\"") + rest.unwrap_or_default().trim_end_matches([',', ';', '\t', ' ']))
                .into(),
        )
    };
    Some(table::columns(text, &CLUE_NAMES)?.filter(|row| !row.0.is_empty()).map(row).collect())
}

pub(super) fn lines(text: &str) -> Result<Clued<'_>, Fault<'_>> {
    if let Some(entries) = rows(text) {
        return Ok(Clued { entries, preface: Vec::new() });
    }
    let (mut clued, is_numbered) = (Clued::default(), is_numbered(text));
    let gap = text
        .lines()
        .skip_while(|line| is_blank(line))
        .take(5)
        .find(|line| is_blank(line))
        .map(|line| text_before(text, line).len());
    for line in content(text).filter(|line| line.contains(char::is_alphanumeric)) {
        let is_heading = |word: &str| {
            let (is_apart, first) = (
                gap.is_some_and(|gap| text_before(text, line).len() < gap),
                word.split(' ').next().unwrap_or_default(),
            );
            ["Title", "Author", "Copyright", "Notes"].contains(&word)
                || is_apart && HEADINGS.contains(&&*first.to_lowercase())
        };
        match split(line, is_numbered) {
            // A place for a pupil's name.
            Some(own) if own.clue.starts_with("__") && !own.clue.contains(char::is_alphanumeric) => {}
            Some(own) if clued.entries.is_empty() && is_heading(own.word) => clued.preface.push(line),
            Some(Line { word, clue: "", .. }) if ["across", "down"].contains(&&*word.to_lowercase()) => {}
            Some(own) => clued.entries.push((
                own.word,
                own.quoted().map_or(own.clue.into(), |clue| clue.replace("\"\"", "\"").into()),
            )),
            None if clued.entries.is_empty() => clued.preface.push(line),
            None => return Err(Fault::new(line, "expected a word and its clue, as in `cat: It purrs`")),
        }
    }
    Ok(clued)
}

/// Clues as a newspaper prints them, by number under `Across` and `Down`, each with its slot's name.
pub(super) fn by_number(text: &str) -> Option<Vec<(String, &str)>> {
    let (mut direction, mut clues) = (None, Vec::new());
    for line in content(text).map(trimmed) {
        let heading =
            ["across", "down"].into_iter().find(|own| line.trim_end_matches(':').eq_ignore_ascii_case(own));
        match (direction, heading) {
            (Some(direction), None) => clues.push((
                format!("{} {direction}", line.split(|c: char| !c.is_ascii_digit()).next()?),
                after_a_number(line)?,
            )),
            _ => direction = heading,
        }
    }
    (!clues.is_empty()).then_some(clues)
}

/// A phrase's clue ends with the lengths of its words, as in `(3,3)`.
pub(super) fn with_lengths(word: &str, clue: &str) -> String {
    let lengths = word.split_whitespace().map(|part| letters_of(part).len()).filter(|&length| length > 0);
    match Vec::from_iter(lengths.map(|length| length.to_string())) {
        lengths if lengths.len() > 1 && !clue.ends_with(')') => format!("{clue} ({})", lengths.join(",")),
        _ => clue.to_owned(),
    }
}
