//! Writes a SudokuPad link, which draws every mark as our own pictures do.

use quandary_puzzle::{Cell, Colour, Element, Point, Sketch};
use serde_json::{Value, json};

use super::{OWN_KEY, SWITCHES};
use crate::formats::variant;
use crate::{Sudoku, draw};

const ADDRESS: &str = "https://sudokupad.app/scl";
/// The side of a cell, in the unit of SudokuPad's widths and font sizes.
const CELL: f64 = 64.0;
const CLEAR: &str = "#00000000";

pub(crate) fn write(puzzle: &Sudoku, answer: Option<&[i64]>) -> Result<String, String> {
    let mut puzzle = puzzle.clone();
    answer
        .into_iter()
        .for_each(|answer| puzzle.details.solution = answer[..puzzle.geometry.grid_size()].to_vec());
    // Reading the link back starts from this text, so the drawing is made from it too.
    let mut text = String::new();
    variant::write(&puzzle, None, &mut text);
    let puzzle = variant::read(&text, &Default::default()).map_err(|(_, message)| message)?;
    let packed = lz_str::compress_to_base64(&document(&puzzle)?.to_string());
    Ok(format!("{ADDRESS}{}", packed.trim_end_matches('=').replace('/', "%2F").replace('+', "%2B")))
}

pub(super) fn document(puzzle: &Sudoku) -> Result<Value, String> {
    let (geometry, details) = (&puzzle.geometry, &puzzle.details);
    if geometry.layers().len() > usize::from(geometry.unknown_regions().is_some()) || geometry.is_blocked() {
        return Err(format!("the {}; `variant` holds every rule", geometry.describe()));
    }
    let (board, symbol) = (draw::grid_alone(puzzle), |value: u8| puzzle.symbols.symbol(value.into()));
    let cell = |index: Option<usize>| match index
        .map(|index| (puzzle.givens[index], puzzle.candidates_of(index)))
    {
        None | Some((0, None)) => json!({}),
        Some((0, Some(values))) => json!({"centremarks": Vec::from_iter(values.iter().copied().map(symbol))}),
        Some((given, _)) => json!({"value": symbol(given)}),
    };
    let cells = Vec::from_iter(geometry.places().map(cell));
    let places = |cells: &mut dyn Iterator<Item = Cell>| {
        Value::from_iter(cells.map(|cell| json!([cell.row(), cell.column()])))
    };
    let region = |cells: &[usize]| places(&mut cells.iter().map(|&index| geometry.cell(index)));
    let cages = board
        .cages()
        .map(|(cells, label)| json!({"cells": places(&mut cells.iter().copied()), "value": label}));
    let mut document = json!({
        "cellSize": CELL as u64,
        "cells": cells.chunks(geometry.side()).collect::<Value>(),
        "regions": Value::from_iter(geometry.regions().iter().map(|group| region(&group.cells))),
        "cages": Value::from_iter(cages),
        "lines": [], "underlays": [], "overlays": [],
    });
    let gaps = board.cells().filter(|&cell| board.is_blocked(cell));
    let gap = |cell: Cell| {
        let centre = [cell.row(), cell.column()].map(|line| line as f64 + 0.5);
        json!({"center": centre, "width": 1, "height": 1, "backgroundColor": "#888888"})
    };
    let mut entries = Vec::from_iter(gaps.map(|cell| ("overlays", gap(cell))));
    for (elements, is_over) in Sketch::marks_of(&board).iter().zip([false, true]) {
        let first_line = elements
            .iter()
            .position(|element| matches!(element, Element::Path { .. }))
            .unwrap_or(elements.len());
        elements
            .iter()
            .enumerate()
            .for_each(|(at, element)| add(&mut entries, element, (is_over, at > first_line)));
    }
    for (key, entry) in entries {
        document[key].as_array_mut().into_iter().for_each(|list| list.push(entry.clone()));
    }

    let mut own = String::new();
    variant::write(puzzle, None, &mut own);
    let rules = [vec![draw::instruction(puzzle)], draw::rules_in_words(puzzle)].concat().join("\n");
    let mut metadata =
        json!({"title": details.title, "author": details.author, "rules": rules, OWN_KEY: own});
    let is_on = |name: &str| puzzle.rules.iter().any(|rule| rule.name == name && rule.negative.is_none());
    SWITCHES.iter().filter(|own| is_on(own.1)).for_each(|(key, _)| metadata[key] = true.into());
    if !geometry.has_whole_lines() {
        metadata["norowcol"] = true.into();
    }
    if details.solution.len() >= geometry.grid_size() && puzzle.symbols.can_be_packed(geometry.values()) {
        let of = |index: Option<usize>| {
            index
                .map(|index| details.solution[index])
                .filter(|&value| value > 0)
                .map_or(".".to_owned(), |value| puzzle.symbols.symbol(value))
        };
        metadata["solution"] = String::from_iter(geometry.places().map(of)).into();
    }
    document["metadata"] = metadata;
    Ok(document)
}

/// A length in cells, to three places.
fn in_cells(length: f64) -> f64 {
    (length / Sketch::CELL * 1000.0).round() / 1000.0
}

fn point((x, y): Point) -> Value {
    json!([in_cells(y), in_cells(x)])
}

fn paint(colour: Option<Colour>) -> String {
    colour.map_or(CLEAR.to_owned(), |[red, green, blue]| format!("#{red:02X}{green:02X}{blue:02X}"))
}

/// SudokuPad draws underlays, lines, the grid and overlays in that order. So a shape that hides a line is an overlay.
fn add(entries: &mut Vec<(&'static str, Value)>, element: &Element, (is_over, follows_a_line): (bool, bool)) {
    let scaled = |length: f64| (in_cells(length) * CELL * 10.0).round() / 10.0;
    let (layer, shape) = match *element {
        Element::Rectangle { corner: (x, y), size: (width, height), fill } => {
            let centre = point((x + width / 2.0, y + height / 2.0));
            let (width, height, fill) = (in_cells(width), in_cells(height), paint(Some(fill)));
            (false, json!({"center": centre, "width": width, "height": height, "backgroundColor": fill}))
        }
        Element::Circle { centre, radius, fill, edge } => {
            let size = in_cells(2.0 * radius);
            let shape = json!({
                "center": point(centre), "width": size, "height": size, "rounded": true,
                "backgroundColor": paint(fill), "borderColor": paint(edge),
            });
            (follows_a_line && fill == Some([255; 3]), shape)
        }
        Element::Text(ref label) => {
            let half_width =
                if label.is_centred { 0.0 } else { 0.3 * label.size * label.text.chars().count() as f64 };
            let centre = point((label.at.0 + half_width, label.at.1 - 0.36 * label.size));
            let shape = json!({
                "center": centre, "width": 0.1, "height": 0.1, "text": label.text, "fontSize": scaled(label.size),
                "backgroundColor": CLEAR, "borderColor": CLEAR,
            });
            (true, shape)
        }
        Element::Path { ref runs, pen, fill } => {
            for run in runs {
                let mut line = json!({
                    "wayPoints": Value::from_iter(run.iter().copied().map(point)),
                    "color": paint(Some(pen.colour)), "thickness": scaled(pen.width),
                });
                fill.into_iter().for_each(|fill| line["fill"] = paint(Some(fill)).into());
                is_over.then(|| line["target"] = "overlay".into());
                entries.push(("lines", line));
            }
            return;
        }
    };
    entries.push((if is_over || layer { "overlays" } else { "underlays" }, shape));
}
