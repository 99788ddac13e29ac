//! The headings of the `variant` form that hold no rule: titles, prose, stored grids, and other formats' fields.

use serde_json::{Map, Value};

use super::sections::{Prose, is_a_setting};
use crate::details::{Details, Field, JsonFormat};
use crate::formats::common::headings::{GRID, PROSE, Section, TITLES, UNREAD, heading, is_a_note};
use crate::formats::common::titles::{is_empty_or_comment, is_title};
use crate::prose::sounds_like_a_rule;
use crate::text::Fault;
use crate::{Sudoku, prose};

/// The most bytes of another format's field.
const LONGEST_FIELD: usize = 2 << 20;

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
    line.ends_with('.') || sounds_like_a_rule(line) || prose::first_unread(line, &trial).is_none()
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
        is_in_grid = is_a_note(&section) || section.is(GRID) || is_a_setting(&section);
        if TITLES.iter().any(|name| section.is(name)) && details.title.is_empty() {
            details.title = note.to_owned();
        } else if section.is(UNREAD) {
            details.unread.push(note.to_owned());
        } else if section.is("author") {
            details.author = note.to_owned();
        } else if section.is(PROSE) || section.is("comment") && sounds_like_a_rule(note) {
            details.add_prose(note);
        } else if let Some(format) = JsonFormat::ALL.into_iter().find(|format| section.is(format.name())) {
            let fields =
                serde_json::from_str::<Map<String, Value>>(note.get(..LONGEST_FIELD).unwrap_or(note));
            let fields = fields.map_err(|_| (note, "expected a JSON object of at most 2 MiB".to_owned()))?;
            for field in fields.into_iter().map(|(key, value)| Field { format, key, value }) {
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
