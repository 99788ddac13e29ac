//! A list that a spreadsheet saved, with a header row that names its columns.

use csv::{ReaderBuilder, StringRecord, Trim};

use crate::read::{content, text_before};

const LONGEST_ROW: usize = 100_000;
const ENTRY_NAMES: [&str; 6] = ["word", "words", "entry", "answer", "answers", "term"];
const SCORE_NAMES: [&str; 6] = ["score", "rating", "weight", "points", "frequency", "count"];
const OTHER_NAMES: [&str; 20] = [
    "",
    "#",
    "no",
    "no.",
    "id",
    "number",
    "rank",
    "clue",
    "clues",
    "hint",
    "definition",
    "meaning",
    "translation",
    "question",
    "description",
    "length",
    "category",
    "direction",
    "notes",
    "comment",
];

/// Each row's entry and score, which may be empty, or `None` if the text has no such header at its top.
pub(in crate::read) fn rows(text: &str) -> Option<impl Iterator<Item = (&str, &str)>> {
    columns(text, &SCORE_NAMES)
}

/// Likewise each row's entry, and its field under one of these names.
pub(in crate::read) fn columns<'a>(
    text: &'a str,
    wanted: &[&str],
) -> Option<impl Iterator<Item = (&'a str, &'a str)> + use<'a>> {
    let names_entries = |line: &&str| {
        line.len() < 200 && ENTRY_NAMES.iter().any(|name| line.to_ascii_lowercase().contains(name))
    };
    // A row takes memory for each of its fields.
    let has_short_rows = |_: &&str| text.lines().all(|line| line.len() < LONGEST_ROW);
    let lines = content(text).take(3).filter(names_entries).filter(has_short_rows);
    let mut headers = lines.flat_map(|line| b",;\t".map(|delimiter| (line, delimiter)));
    headers.find_map(|(line, delimiter)| {
        let table = line.contains(char::from(delimiter)).then(|| &text[text_before(text, line).len()..])?;
        let mut reader = ReaderBuilder::new()
            .delimiter(delimiter)
            .flexible(true)
            .trim(Trim::All)
            .from_reader(table.as_bytes());
        let header = reader.headers().ok()?;
        let names: Vec<String> = header.iter().map(str::to_ascii_lowercase).collect();
        let column = |known: &[&str]| names.iter().position(|name| known.contains(&name.as_str()));
        let is_known =
            |name: &String| ENTRY_NAMES.iter().chain(&SCORE_NAMES).chain(&OTHER_NAMES).any(|n| n == name);
        if !names.iter().all(is_known) || content(table).nth(1).is_none() {
            return None;
        }
        let (entry, score) = (column(&ENTRY_NAMES)?, column(wanted));
        let mut record = StringRecord::new();
        Some(std::iter::from_fn(move || {
            let start = reader.position().byte() as usize;
            reader.read_record(&mut record).ok().filter(|&has_row| has_row)?;
            let row = table.get(start..reader.position().byte() as usize)?;
            Some((piece(row, record.get(entry)), piece(row, score.and_then(|score| record.get(score)))))
        }))
    })
}

/// A field as a piece of its row's own text, so that a message can point at it.
fn piece<'a>(row: &'a str, field: Option<&str>) -> &'a str {
    let field = field.unwrap_or_default();
    // A quoted field has each of its quotes twice.
    let found = row.matches(field).next().or_else(|| row.matches(&field.replace('"', "\"\"")).next());
    found.unwrap_or(row)
}
