//! Cuts a file into puzzles, a puzzle into sections, and a section into lines and words.

use crate::formats::common::headings::{GRID, PROSE, PUZZLE, Section, heading, is_a_note};
use crate::formats::common::titles::{is_empty_or_comment, is_title};

/// Headings whose value ends with their line.
const SETTINGS: [&str; 7] = ["rules", "box", "symbols", "size", "digits", "subgrids", "variables"];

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

pub(super) fn split(text: &[u8], _: bool) -> Option<usize> {
    let (mut length, mut has_begun, mut prose) = (0, false, Prose::default());
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        let text = String::from_utf8_lossy(line);
        let starts = !prose.goes_on(&text) && heading(&text).is_some_and(|section| section.is(PUZZLE));
        if starts && has_begun {
            return Some(length);
        }
        has_begun |= starts || !is_empty_or_comment(line) && !is_title(line);
        length += line.len();
    }
    None
}

/// Whether a heading's value is whole on its own line.
pub(super) fn is_a_setting(section: &Section<'_>) -> bool {
    let is_unknown = section.is("regions") && section.body.trim_start().to_lowercase().starts_with("unknown");
    (is_unknown || SETTINGS.iter().any(|name| section.is(name))) && lines(section.body).count() == 1
}

/// The sections of a record. Rows before any heading, or after a heading of one line, are the grid.
pub(super) fn sections(text: &str) -> Vec<Section<'_>> {
    let grid = || Section { name: GRID, number: "", body: "" };
    let (mut sections, mut start, mut end) = (vec![grid()], 0, 0);
    let mut prose = Prose::default();
    for line in text.split_inclusive('\n') {
        end += line.len();
        if prose.goes_on(line) {
            start = end;
        } else if let Some(section) = heading(line) {
            let is_note = is_a_note(&section);
            let is_setting = is_a_setting(&section);
            start = if is_note || is_setting { end } else { end - section.body.len() };
            sections.extend((!is_note).then_some(section));
            sections.extend((is_note || is_setting).then(grid));
        }
        sections.last_mut().into_iter().for_each(|section| section.body = &text[start..end]);
    }
    sections.retain(|section| !section.is(GRID) || rows_in(section.body).next().is_some());
    sections
}

pub(super) fn rows_in(grid: &str) -> impl Iterator<Item = &str> {
    grid.lines().filter(|line| !is_empty_or_comment(line.as_bytes()) && !is_title(line.as_bytes()))
}

/// A body's lines, without comments.
pub(super) fn lines(body: &str) -> impl Iterator<Item = &str> {
    body.lines().map(|line| line.split('#').next().unwrap_or(line).trim()).filter(|line| !line.is_empty())
}

/// A body that should be one line, without its comment. Any further lines stay, to be refused.
pub(super) fn one_line(body: &str) -> &str {
    lines(body).next().filter(|_| lines(body).count() == 1).unwrap_or(body.trim())
}
