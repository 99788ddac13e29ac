//! What SudokuPad and the editor's scripts put into f-puzzles files: metadata, and drawings of rules.

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use crate::Sudoku;
use crate::details::JsonFormat;
use crate::formats::common::notes;
use crate::prose::Title;
use crate::rules::common::MarkKind;
use crate::text::json::Json;
use crate::text::{Fault, cell_named};

/// Reads the object `metadata`, and carries along what has no other place.
pub(super) fn read_metadata<'a>(puzzle: &mut Sudoku, metadata: Json<'a>) -> Result<(), Fault<'a>> {
    let mut others = Map::new();
    for (key, value) in metadata.object()?.into_iter().filter(|(_, value)| value.is_set()) {
        if value.0 == "true" && Title::new(&key).names_a_rule() {
            puzzle.details.add_prose(&key);
        } else if !notes::read_note(puzzle, &key, value) {
            others.insert(key, value.carried()?);
        }
    }
    add_metadata(puzzle, others);
    Ok(())
}

fn add_metadata(puzzle: &mut Sudoku, entries: impl IntoIterator<Item = (String, Value)>) {
    for (key, value) in entries {
        puzzle.details.field(JsonFormat::Fpuzzles, "metadata")[key] = value;
    }
}

/// Keeps the drawings of one kind, but for those that only show a mark of the puzzle, or hold metadata.
pub(super) fn read_drawings<'a>(puzzle: &mut Sudoku, key: &str, entries: Json<'a>) -> Result<(), Fault<'a>> {
    let is_drawn_so = |kind: &MarkKind| kind.fpuzzles.as_ref().is_some_and(|layout| layout.stroke.is_some());
    let marked: BTreeSet<Vec<usize>> =
        puzzle.marks.iter().filter(|mark| is_drawn_so(mark.kind)).map(|mark| mark.cells.clone()).collect();
    let layouts = puzzle.mark_kinds().filter_map(|kind| kind.fpuzzles.as_ref());
    let keys = Vec::from_iter(
        layouts.filter(|layout| layout.stroke.is_none() || key != "line").map(|layout| layout.key),
    );
    let mut kept = Vec::new();
    for entry in entries.list()? {
        let shows_marks = || {
            let cell = |name: &Json<'a>| cell_named(name.text(), &puzzle.geometry).ok();
            let cells = |line: Json<'a>| line.list().ok()?.iter().map(cell).collect::<Option<Vec<usize>>>();
            let is_marked = |line| cells(line).is_some_and(|cells| marked.contains(&cells));
            entry.field("lines").and_then(Json::list).is_ok_and(|lines| lines.into_iter().all(is_marked))
        };
        // The editor's scripts name the constraint that each of their drawings shows.
        let source = entry
            .field("fromConstraint")
            .map(|name| name.string().replace(' ', "").to_lowercase())
            .unwrap_or_default();
        if !(keys.contains(&&*source)
            || key == "line" && shows_marks()
            || key == "cage" && read_hidden_note(puzzle, entry))
        {
            kept.push(entry.0);
        }
    }
    if !kept.is_empty() {
        let list = format!("[{}]", kept.join(","));
        *puzzle.details.field(JsonFormat::Fpuzzles, key) =
            Json(&list).carried().map_err(|(_, cause)| (entries.0, cause))?;
    }
    Ok(())
}

/// Takes a cage whose label is a note such as `rules: …`. SudokuPad does not draw such a cage.
fn read_hidden_note(puzzle: &mut Sudoku, cage: Json<'_>) -> bool {
    let label = cage.field("value").map(Json::string).unwrap_or_default();
    let is_a_key =
        |(key, _): &(&str, &str)| !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_lowercase());
    let Some((key, text)) = label.split_once(": ").filter(is_a_key) else { return false };
    if key == "solution" {
        puzzle.details.solution = notes::written_grid(puzzle, text);
    } else if Title::new(key).names_a_rule() && text.trim() != "false" {
        puzzle.details.add_prose(key);
    } else if !notes::read_text(puzzle, key, text) {
        add_metadata(puzzle, [(key.to_owned(), text.into())]);
    }
    true
}
