//! Writes f-puzzles. Each rule writes its own entries.

use serde_json::{Value, json};

use crate::Sudoku;
use crate::details::JsonFormat;
use crate::formats::common::writing::{add_fields, stored};
use crate::geometry::Geometry;
use crate::rules::common::fpuzzles::names;
use crate::rules::common::{Mark, Stroke};
use crate::rules::extra_region;

pub(crate) fn write(puzzle: &Sudoku, answer: Option<&[i64]>) -> Result<String, String> {
    let (geometry, side) = (&puzzle.geometry, puzzle.side());
    if geometry.is_blocked() || geometry.is_free() {
        return Err(format!("the {}", geometry.describe()));
    }
    if puzzle.candidates.iter().any(|(_, values)| values.is_empty()) {
        return Err("the cell that has no candidates".to_owned());
    }
    let usual = Geometry::usual(side).unwrap_or(Geometry::latin(side));
    let entries_of_player = stored(puzzle, &puzzle.details.entries);
    let cell = |index: usize| {
        let mut cell = match (puzzle.givens[index], puzzle.candidates_of(index)) {
            (0, Some(values)) => json!({"givenPencilMarks": values}),
            (0, None) => json!({}),
            (given, _) => json!({"value": given, "given": true}),
        };
        if let Some(entries) =
            entries_of_player.as_ref().filter(|entries| puzzle.givens[index] == 0 && entries[index] != 0)
        {
            cell["value"] = entries[index].into();
        }
        let region = geometry.region(geometry.cell(index));
        if region != usual.region(geometry.cell(index)) {
            cell["region"] = region.into();
        }
        cell
    };
    let cells: Vec<Value> = (0..geometry.size()).map(cell).collect();
    let mut document = json!({"size": side, "grid": cells.chunks(side).collect::<Value>()});
    let mut lists = Vec::new();
    for rule in puzzle.rules.iter() {
        match (rule.fpuzzles_key, rule.fpuzzles_negative) {
            (Some(key), _) => document[key] = true.into(),
            (None, Some(name)) => lists.push(("negative", name.into())),
            (None, None) if rule.is_only_groups() => {
                let regions = (rule.groups)(geometry).into_iter().map(|group| names(&group.cells, geometry));
                lists.extend(regions.map(|cells| (extra_region::FPUZZLES_KEY, json!({"cells": cells}))));
            }
            (None, None) => return Err(format!("the {} rule; `variant` holds every rule", rule.name)),
        }
    }
    for mark in &puzzle.marks {
        let lost = || format!("the {} marks; `variant` holds every rule", mark.kind.name);
        let layout = mark.kind.fpuzzles.as_ref().ok_or_else(lost)?;
        lists.extend((layout.write)(mark, geometry)?.into_iter().map(|entry| (layout.key, entry)));
        lists.extend(layout.stroke.iter().map(|stroke| ("line", drawing(mark, stroke, geometry))));
    }
    for (key, entry) in lists {
        match &mut document[key] {
            Value::Array(list) => list.push(entry),
            missing => *missing = json!([entry]),
        }
    }
    let details = &puzzle.details;
    for (key, text) in [("title", &details.title), ("author", &details.author), ("ruleset", &details.prose)] {
        if !text.is_empty() {
            document[key] = text.as_str().into();
        }
    }
    if let Some(solution) = answer.map(Vec::from).or_else(|| stored(puzzle, details.solution_to_write())) {
        document["solution"] = solution.into();
    }
    add_fields(puzzle, JsonFormat::Fpuzzles, "grid", &mut document);
    Ok(document.to_string())
}

/// A line for SudokuPad to show. The editor's scripts take one with these keys for their own, and leave it out.
fn drawing(mark: &Mark, &Stroke { name, colour, width }: &Stroke, geometry: &Geometry) -> Value {
    let lines: Vec<_> = mark.groups().map(|cells| names(cells, geometry)).collect();
    json!({"lines": lines, "outlineC": colour, "width": width, "isNewConstraint": true, "fromConstraint": name})
}
