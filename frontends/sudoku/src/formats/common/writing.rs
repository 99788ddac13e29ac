//! What the writers share. A form that cannot hold all of a puzzle says what it would lose.

use quandary_puzzle::Extra;
use serde_json::Value;

use crate::Sudoku;
use crate::details::JsonFormat;
use crate::geometry::Geometry;
use crate::rule_set::RuleSet;
use crate::rules::common::{GridRule, MarkKind};
use crate::symbols::Symbols;

/// The puzzle's alphabet, if a reader could not tell it from the givens, with the forms that name it.
pub(crate) fn unwritten_symbols(puzzle: &Sudoku) -> Option<Extra> {
    let values = puzzle.geometry.values();
    if puzzle.symbols == Symbols::Numbers
        || puzzle.symbols.list(values) == Symbols::of_digits(&puzzle.geometry).list(values)
    {
        return None;
    }
    let is_evident = symbols_setting(puzzle, &puzzle.given_values(), false).is_none();
    let forms: &[&str] = match (is_evident, puzzle.symbols.can_be_packed(values)) {
        (true, true) => &["line", "variant", "link", "svg", "pretty", "ipuz", "plain", "csv", "json"],
        (true, false) => &["line", "variant", "link", "svg", "pretty", "plain", "csv", "json"],
        (false, true) => &["line", "variant", "link", "svg", "ipuz"],
        (false, false) => &["line", "variant", "link", "svg"],
    };
    Some(
        Extra::new(format!("the list of symbols ({})", puzzle.symbols.list(values).join(","))).kept_by(forms),
    )
}

/// Puts the fields that came from a format back into a document of it, whose rows of cells are under `grid`.
pub(crate) fn add_fields(puzzle: &Sudoku, format: JsonFormat, grid: &str, document: &mut Value) {
    for field in puzzle.details.fields.iter().filter(|field| field.format == format) {
        let Some(key) = field.key.strip_prefix(grid).and_then(|rest| rest.strip_prefix('.')) else {
            match (&mut document[&field.key], &field.value) {
                (Value::Array(own), Value::Array(further)) => own.extend(further.iter().cloned()),
                (own @ Value::Null, value) => *own = value.clone(),
                _ => {}
            }
            continue;
        };
        for index in 0..puzzle.geometry.size() {
            let Some(value) = field.value.get(puzzle.cell_key(index)) else { continue };
            let cell = &mut document[grid][index / puzzle.side()][index % puzzle.side()];
            if !cell.is_object() {
                *cell = Value::from_iter([("given", cell.take())]);
            }
            cell[key] = value.clone();
        }
    }
}

/// A grid that came with the puzzle, with 0 for anything that is no value; `None` if it says nothing.
pub(crate) fn stored(puzzle: &Sudoku, grid: &[i64]) -> Option<Vec<i64>> {
    let is_a_value = |value: &i64| (1..=puzzle.geometry.values() as i64).contains(value);
    let values: Vec<i64> = grid.iter().map(|value| if is_a_value(value) { *value } else { 0 }).collect();
    puzzle.is_extended_by(&values).then_some(values)
}

/// A part of a puzzle beside its givens.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Part {
    /// That of a grid which is no plain square.
    Layout,
    UnusualBoxes,
    Regions,
    Candidates,
    Rule(&'static GridRule),
    Marks(&'static MarkKind),
}

/// Names the parts of a puzzle that a form does not hold, if there are any.
pub(crate) fn refuse_loss(puzzle: &Sudoku, holds: impl Fn(Part) -> bool) -> Result<(), String> {
    let geometry = &puzzle.geometry;
    let mut lost = Vec::new();
    let layout = match geometry {
        Geometry::Free(_) => Part::Layout,
        Geometry::Jigsaw(_) => Part::Regions,
        _ => Part::UnusualBoxes,
    };
    if !has_usual_boxes(puzzle) && !holds(layout) {
        lost.push(format!("the {}", geometry.describe()));
    }
    if !puzzle.candidates.is_empty() && !holds(Part::Candidates) {
        lost.push("the candidates".to_owned());
    }
    let rules: RuleSet = puzzle.rules.iter().filter(|&rule| !holds(Part::Rule(rule))).collect();
    lost.extend(rules.names().into_iter().map(|name| format!("the {name} rule")));
    let kinds = puzzle.mark_kinds().filter(|&kind| !holds(Part::Marks(kind)));
    lost.extend(kinds.map(|kind| format!("the {} marks", kind.name)));
    if lost.is_empty() { Ok(()) } else { Err(format!("{}; `variant` holds every rule", lost.join(", "))) }
}

pub(crate) fn has_usual_boxes(puzzle: &Sudoku) -> bool {
    puzzle.geometry.is_blocked() || Geometry::usual(puzzle.side()).as_ref() == Some(&puzzle.geometry)
}

/// The value of `--symbols`, if a reader would not tell them from these cells.
pub(crate) fn symbols_setting(puzzle: &Sudoku, grid: &[i64], packed: bool) -> Option<String> {
    if puzzle.symbols == Symbols::of_digits(&puzzle.geometry) {
        return None;
    }
    let (values, list) = (puzzle.geometry.values(), puzzle.symbols.list(puzzle.geometry.values()));
    let cells: Vec<&str> =
        grid.iter().map(|&value| list.get((value as usize).wrapping_sub(1)).map_or(".", |s| s)).collect();
    let between = if puzzle.symbols.can_be_packed(values) { "" } else { "," };
    (puzzle.geometry.is_free() || Symbols::of(&cells, values, packed).list(values) != list)
        .then(|| list.join(between))
}

/// Appends every cell of a grid, in which 0 is a blank.
pub(crate) fn write_cells(
    puzzle: &Sudoku,
    grid: &[i64],
    [blank, block, between, row_end]: [&str; 4],
    out: &mut String,
) {
    let side = puzzle.side();
    for (place, index) in puzzle.geometry.places().enumerate() {
        if place > 0 && between.len() + row_end.len() > 0 {
            out.push_str(if place % side == 0 { row_end } else { between });
        }
        match index.map(|index| grid.get(index).copied().unwrap_or_default()) {
            None => out.push_str(block),
            Some(0) => out.push_str(blank),
            Some(value) => puzzle.symbols.write(value, out),
        }
    }
}

/// A grid as lists of numbers, or of strings if its symbols are not numbers. A blank is 0, unless that
/// is a symbol.
pub(crate) fn json_rows(puzzle: &Sudoku, grid: &[i64]) -> Value {
    let cell = |index: Option<usize>| match index.map_or(-1, |index| grid[index]) {
        0 if puzzle.symbols.symbol(1) == "0" => "".into(),
        value if value <= 0 || puzzle.symbols == Symbols::Numbers => Value::from(value),
        value => puzzle.symbols.symbol(value).into(),
    };
    let cells: Vec<_> = puzzle.geometry.places().map(cell).collect();
    cells.chunks(puzzle.side()).collect()
}
