//! The headings of the `variant` form that hold no rule: titles, prose, stored grids, and other formats' fields.

use serde_json::{Map, Value};

use super::{PUZZLE, Section, heading};
use crate::details::{Details, Dialect, Field};
use crate::read::Fault;
use crate::read::titles::{is_empty_or_comment, is_title};
use crate::{Sudoku, prose};

pub(super) const PROSE: &str = "prose";
const TITLES: [&str; 2] = [PUZZLE, "title"];
const COMMENTS: [&str; 3] = ["date", "source", "comment"];
/// The most bytes of another format's field.
const LONGEST_FIELD: usize = 2 << 20;

/// Whether a heading's text is the rest of its line, and is not split into words.
pub(super) fn is_a_note(section: &Section<'_>) -> bool {
    let dialects = Dialect::ALL.map(Dialect::name);
    TITLES.iter().chain(&COMMENTS).chain(&dialects).chain(&["author", PROSE]).any(|name| section.is(name))
}

/// The grid that a heading such as `solution:` fills.
pub(super) fn grid_named(section: &Section<'_>) -> Option<fn(&mut Details) -> &mut Vec<i64>> {
    match section {
        _ if section.is("solution") => Some(|details| &mut details.solution),
        _ if section.is("entries") => Some(|details| &mut details.entries),
        _ => None,
    }
}

/// Whether a line under `rules:` is a sentence or another spelling, and not a list with a misspelt name.
pub(super) fn is_prose(line: &str, puzzle: &Sudoku) -> bool {
    let mut trial = Sudoku::empty(puzzle.geometry.clone());
    trial.details.add_prose(line);
    prose::add_named_rules(&mut trial);
    line.ends_with('.') || prose::sounds_like_a_rule(line) || prose::first_unread(line, &trial).is_none()
}

/// Follows the lines of a record, to tell those that belong to `prose:`: the indented and empty ones under it.
#[derive(Default)]
pub(super) struct Prose {
    is_open: bool,
}

impl Prose {
    pub(super) fn goes_on(&mut self, line: &str) -> bool {
        let goes_on = self.is_open && (line.starts_with([' ', '\t']) || line.trim().is_empty());
        self.is_open = goes_on || heading(line).is_some_and(|section| section.is(PROSE));
        goes_on
    }
}

/// Keeps a record's notes, and the lines of words that have no heading.
pub(super) fn read<'a>(puzzle: &mut Sudoku, text: &'a str) -> Result<(), Fault<'a>> {
    let (details, mut prose, mut is_in_grid) = (&mut puzzle.details, Prose::default(), true);
    for line in text.lines() {
        if prose.goes_on(line) {
            details.prose += if details.prose.is_empty() { "" } else { "\n" };
            details.prose += line.trim();
            continue;
        }
        let Some(section) = heading(line) else {
            if is_in_grid && is_title(line.as_bytes()) && !is_empty_or_comment(line.as_bytes()) {
                details.add_line(line);
            }
            continue;
        };
        let note = section.body.trim();
        is_in_grid = is_a_note(&section) || section.is(super::GRID) || super::is_a_setting(&section);
        if TITLES.iter().any(|name| section.is(name)) && details.title.is_empty() {
            details.title = note.to_owned();
        } else if section.is("author") {
            details.author = note.to_owned();
        } else if section.is(PROSE) || section.is("comment") && prose::sounds_like_a_rule(note) {
            details.add_prose(note);
        } else if let Some(dialect) = Dialect::ALL.into_iter().find(|dialect| section.is(dialect.name())) {
            let fields =
                serde_json::from_str::<Map<String, Value>>(note.get(..LONGEST_FIELD).unwrap_or(note));
            let fields = fields.map_err(|_| (note, "expected a JSON object of at most 2 MiB".to_owned()))?;
            for field in fields.into_iter().map(|(key, value)| Field { dialect, key, value }) {
                if !field.is_carried() {
                    return Err((
                        note,
                        format!("expected a field that states no rule, found `{}`", field.key),
                    ));
                }
                details.fields.push(field);
            }
        } else if is_a_note(&section) && !note.is_empty() {
            details.comments.push(note.to_owned());
        }
    }
    details.prose.truncate(details.prose.trim_end().len());
    Ok(())
}
