//! Writes the JSON of f-puzzles, which holds every rule. Windows become extra regions there.

use serde_json::{Value, json};

use super::{add_fields, stored};
use crate::Sudoku;
use crate::details::Dialect;
use crate::geometry::Geometry;
use crate::mark::{Kind, Mark};
use crate::rule::Rule;

pub(super) fn write(puzzle: &Sudoku, answer: Option<&[i64]>) -> Result<String, String> {
    let (geometry, side) = (&puzzle.geometry, puzzle.side());
    if geometry.is_blocked() {
        return Err("the blocked boxes".to_owned());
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
    let (mut lists, windows) = (Vec::new(), Rule::Windoku.groups(geometry));
    for &rule in &puzzle.rules {
        match rule {
            Rule::Windoku => lists.extend(
                windows.iter().map(|window| ("extraregion", json!({"cells": names(&window.cells, side)}))),
            ),
            _ if rule.is_listed_as_negative() => lists.push(("negative", rule.fpuzzles_key().into())),
            _ => document[rule.fpuzzles_key()] = true.into(),
        }
    }
    for mark in &puzzle.marks {
        lists.extend(entries(mark, geometry)?.into_iter().map(|entry| (mark.kind.fpuzzles_key(), entry)));
        lists.extend(drawing(mark, side).map(|line| ("line", line)));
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
    if let Some(solution) = answer.map(Vec::from).or_else(|| stored(puzzle, &details.solution)) {
        document["solution"] = solution.into();
    }
    add_fields(puzzle, Dialect::Fpuzzles, "grid", &mut document);
    Ok(document.to_string())
}

fn names(cells: &[usize], side: usize) -> Vec<String> {
    cells.iter().map(|index| format!("R{}C{}", index / side + 1, index % side + 1)).collect()
}

/// SudokuPad knows no renban or whispers lines, and shows only a drawing of them. The editor's scripts take a line
/// with these keys for their own, and leave it out.
fn drawing(mark: &Mark, side: usize) -> Option<Value> {
    let (name, colour, width) = match mark.kind {
        Kind::Renban => ("Renban", "#F067F0", 0.4),
        Kind::Whispers => ("Whispers", "#67F067", 0.3),
        _ => return None,
    };
    let lines = [names(&mark.cells, side)];
    Some(
        json!({"lines": lines, "outlineC": colour, "width": width, "isNewConstraint": true, "fromConstraint": name}),
    )
}

fn entries(mark: &Mark, geometry: &Geometry) -> Result<Vec<Value>, String> {
    let (side, cells) = (geometry.side(), names(&mark.cells, geometry.side()));
    let mut entry = match mark.kind {
        Kind::Cage | Kind::LittleKiller if mark.number == Some(0) => {
            return Err(format!("the total of the {}, since 0 means none there", mark.label(geometry)));
        }
        Kind::Odd | Kind::Even => return Ok(cells.iter().map(|cell| json!({"cell": cell})).collect()),
        Kind::Arrow => {
            let circle = mark.value() as usize;
            if !mark.cells[..circle].is_sorted() {
                return Err(format!("the order of the circle of the {}", mark.label(geometry)));
            }
            return Ok(vec![json!({"cells": cells[..circle], "lines": [cells[circle - 1..]]})]);
        }
        Kind::Xv => {
            return Ok(vec![json!({"cells": cells, "value": if mark.value() == 10 { "X" } else { "V" }})]);
        }
        Kind::Thermometer | Kind::Palindrome | Kind::Renban | Kind::Whispers => json!({"lines": [cells]}),
        Kind::Cage | Kind::ExtraRegion | Kind::Difference | Kind::Ratio => json!({"cells": cells}),
        Kind::LittleKiller | Kind::Sandwich => {
            let [(row, column), (down, right)] = mark.entrance(geometry);
            let cell = format!("R{}C{}", row + 1, column + 1);
            let direction = [if down > 0 { "D" } else { "U" }, if right > 0 { "R" } else { "L" }].concat();
            match mark.kind {
                Kind::Sandwich => json!({"cell": cell}),
                _ => json!({"cell": cell, "cells": cells, "direction": direction}),
            }
        }
    };
    if mark.number != mark.kind.usual_number(side) {
        entry["value"] = mark.value().to_string().into();
    }
    Ok(vec![entry])
}
