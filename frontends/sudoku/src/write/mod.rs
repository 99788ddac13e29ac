//! Sudoku to text. A form that cannot hold all of a puzzle says what it would lose.

mod fpuzzles;
mod ipuz;
mod variant;

use quandary_puzzle::text::printable_json;
use quandary_puzzle::{Export, Extra};
use serde_json::Value;

use crate::Sudoku;
use crate::details::Dialect;
use crate::geometry::Geometry;
use crate::mark::Kind;
use crate::rule::Rule;
use crate::symbols::Symbols;

pub(crate) const EXPORTS: &[Export] = &[
    Export::line("line"),
    Export::block("plain"),
    Export::block("variant"),
    Export::block("csv"),
    Export::line("json"),
    Export::document("ipuz"),
    Export::line("fpuzzles"),
];

pub(crate) fn export(puzzle: &Sudoku, form: &str, answer: Option<&[i64]>) -> Result<String, String> {
    let (givens, mut out) = (puzzle.given_values(), String::new());
    let grid = answer.unwrap_or(&givens);
    match form {
        "line" => whole_line(puzzle, &mut out)?,
        "variant" => variant::write(puzzle, answer, &mut out),
        "ipuz" => out = printable_json(&ipuz::write(puzzle, answer)?).into(),
        "fpuzzles" => out = printable_json(&fpuzzles::write(puzzle, answer)?).into(),
        _ => {
            if answer.is_none() {
                refuse_loss(puzzle, |_| false)?;
            }
            match form {
                "csv" => rows(puzzle, grid, ",", &mut out),
                "json" => out = json_rows(puzzle, grid).to_string(),
                _ => rows(puzzle, grid, " ", &mut out),
            }
        }
    }
    Ok(out)
}

/// The puzzle's alphabet, if a reader could not tell it from the givens, with the forms that name it.
pub(crate) fn unwritten_symbols(puzzle: &Sudoku) -> Option<Extra> {
    let values = puzzle.geometry.values();
    if puzzle.symbols == Symbols::Numbers || puzzle.symbols.list(values) == Symbols::Numbers.list(values) {
        return None;
    }
    let is_evident = symbols_setting(puzzle, &puzzle.given_values(), false).is_none();
    let forms: &[&str] = match (is_evident, puzzle.symbols.can_be_packed(values)) {
        (true, true) => &["line", "variant", "svg", "pretty", "ipuz", "plain", "csv", "json"],
        (true, false) => &["line", "variant", "svg", "pretty", "plain", "csv", "json"],
        (false, true) => &["line", "variant", "svg", "ipuz"],
        (false, false) => &["line", "variant", "svg"],
    };
    Some(
        Extra::new(format!("the list of symbols ({})", puzzle.symbols.list(values).join(","))).kept_by(forms),
    )
}

/// Puts the fields that came from a format back into a document of it, whose rows of cells are under `grid`.
fn add_fields(puzzle: &Sudoku, dialect: Dialect, grid: &str, document: &mut Value) {
    for field in puzzle.details.fields.iter().filter(|field| field.dialect == dialect) {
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
fn stored(puzzle: &Sudoku, grid: &[i64]) -> Option<Vec<i64>> {
    let is_a_value = |value: &i64| (1..=puzzle.geometry.values() as i64).contains(value);
    let values: Vec<i64> = grid.iter().map(|value| if is_a_value(value) { *value } else { 0 }).collect();
    puzzle.is_extended_by(&values).then_some(values)
}

/// A part of a puzzle beside its givens.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    UnusualBoxes,
    Regions,
    Candidates,
    Rule(Rule),
    Marks(Kind),
}

/// Names the parts of a puzzle that a form does not hold, if there are any.
fn refuse_loss(puzzle: &Sudoku, holds: impl Fn(Part) -> bool) -> Result<(), String> {
    let geometry = &puzzle.geometry;
    let mut lost = Vec::new();
    let layout = if matches!(geometry, Geometry::Jigsaw(_)) { Part::Regions } else { Part::UnusualBoxes };
    if !has_usual_boxes(puzzle) && !holds(layout) {
        lost.push(format!("the {}", geometry.describe()));
    }
    if !puzzle.candidates.is_empty() && !holds(Part::Candidates) {
        lost.push("the candidates".to_owned());
    }
    let rules = puzzle.rules.iter().copied().filter(|&rule| !holds(Part::Rule(rule))).collect();
    lost.extend(Rule::names(&rules).into_iter().map(|name| format!("the {name} rule")));
    let is_lost =
        |&kind: &Kind| puzzle.marks.iter().any(|mark| mark.kind == kind) && !holds(Part::Marks(kind));
    lost.extend(Kind::ALL.into_iter().filter(is_lost).map(|kind| format!("the {} marks", kind.name())));
    if lost.is_empty() { Ok(()) } else { Err(format!("{}; `variant` holds every rule", lost.join(", "))) }
}

fn has_usual_boxes(puzzle: &Sudoku) -> bool {
    puzzle.geometry.is_blocked() || Geometry::usual(puzzle.side()).as_ref() == Some(&puzzle.geometry)
}

/// The value of `--box`, if a reader needs it.
fn box_setting(puzzle: &Sudoku) -> Option<String> {
    puzzle.box_shape().filter(|_| !has_usual_boxes(puzzle)).map(|(height, width)| format!("{height}x{width}"))
}

/// The value of `--symbols`, if a reader would not tell them from these cells.
fn symbols_setting(puzzle: &Sudoku, grid: &[i64], packed: bool) -> Option<String> {
    if puzzle.symbols == Symbols::Numbers {
        return None;
    }
    let (values, list) = (puzzle.geometry.values(), puzzle.symbols.list(puzzle.geometry.values()));
    let cells: Vec<&str> =
        grid.iter().map(|&value| list.get((value as usize).wrapping_sub(1)).map_or(".", |s| s)).collect();
    let between = if puzzle.symbols.can_be_packed(values) { "" } else { "," };
    (Symbols::of(&cells, values, packed).list(values) != list).then(|| list.join(between))
}

/// Appends every cell of a grid, in which 0 is a blank.
fn cells(puzzle: &Sudoku, grid: &[i64], [blank, block, between, row_end]: [&str; 4], out: &mut String) {
    let side = puzzle.side();
    for (place, index) in puzzle.geometry.places().enumerate() {
        if place > 0 {
            out.push_str(if place % side == 0 { row_end } else { between });
        }
        match index.map(|index| grid.get(index).copied().unwrap_or_default()) {
            None => out.push_str(block),
            Some(0) => out.push_str(blank),
            Some(value) => puzzle.symbols.write(value, out),
        }
    }
}

pub(crate) fn line(puzzle: &Sudoku, grid: &[i64], out: &mut String) {
    let between = if puzzle.symbols.can_be_packed(puzzle.geometry.values()) { "" } else { "," };
    cells(puzzle, grid, [".", "#", between, between], out);
}

/// Appends a line for each row, with `between` between cells.
pub(crate) fn rows(puzzle: &Sudoku, grid: &[i64], between: &str, out: &mut String) {
    // A row of empty fields alone would be taken for a gap between grids.
    let has_blank_row = || grid.chunks(puzzle.side()).any(|row| row.iter().all(|&value| value == 0));
    let blank = match between {
        _ if puzzle.geometry.is_blocked() && puzzle.symbols == Symbols::Numbers => "0",
        "," if !has_blank_row() => "",
        _ => ".",
    };
    cells(puzzle, grid, [blank, "-1", between, "\n"], out);
    out.push('\n');
}

/// The puzzle on one line: its cells, and then the settings that it needs.
fn whole_line(puzzle: &Sudoku, out: &mut String) -> Result<(), String> {
    let is_of_digits = puzzle.side() == 9 && puzzle.symbols == Symbols::Numbers;
    refuse_loss(puzzle, |part| match part {
        Part::UnusualBoxes | Part::Rule(_) => true,
        _ => part == Part::Candidates && is_of_digits,
    })?;
    let givens = puzzle.given_values();
    if puzzle.candidates.is_empty() {
        line(puzzle, &givens, out);
    } else {
        let mark = |index, digit: u8| {
            if puzzle.admits(index, digit.into()) { char::from(b'0' + digit) } else { '.' }
        };
        out.extend((0..81).flat_map(|index| (1..=9).map(move |digit| mark(index, digit))));
    }
    let rules = (!puzzle.rules.is_empty()).then(|| Rule::names(&puzzle.rules).join(","));
    let symbols = symbols_setting(puzzle, &givens, puzzle.symbols.can_be_packed(puzzle.geometry.values()));
    for (name, value) in [("rules", rules), ("box", box_setting(puzzle)), ("symbols", symbols)] {
        out.extend(value.map(|value| format!(" {name}={value}")));
    }
    Ok(())
}

/// A grid as lists of numbers, or of strings if its symbols are not numbers. A blank is 0, unless that
/// is a symbol.
fn json_rows(puzzle: &Sudoku, grid: &[i64]) -> serde_json::Value {
    let cell = |index: Option<usize>| match index.map_or(-1, |index| grid[index]) {
        0 if puzzle.symbols.symbol(1) == "0" => "".into(),
        value if value <= 0 || puzzle.symbols == Symbols::Numbers => serde_json::Value::from(value),
        value => puzzle.symbols.symbol(value).into(),
    };
    let cells: Vec<_> = puzzle.geometry.places().map(cell).collect();
    cells.chunks(puzzle.side()).collect()
}
