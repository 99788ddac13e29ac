//! Writes an ipuz file, with a line for each row and each clue.

use std::collections::BTreeMap;

use quandary_puzzle::Cell;
use quandary_puzzle::text::printable_json;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Result, Value, json};

use super::text_of;
use crate::Direction;
use crate::exchange::Sheet;

/// JSON that stays on one line, however the rest is laid out.
type Line = Box<RawValue>;

#[derive(Serialize)]
struct File<'a> {
    version: &'static str,
    kind: Line,
    #[serde(skip_serializing_if = "String::is_empty")]
    title: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    author: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    copyright: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    notes: String,
    #[serde(flatten)]
    others: BTreeMap<&'a str, &'a RawValue>,
    dimensions: Line,
    #[serde(skip_serializing_if = "Value::is_number")]
    empty: Value,
    puzzle: Vec<Line>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<Vec<Line>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    saved: Option<Vec<Line>>,
    clues: BTreeMap<String, Vec<Line>>,
}

/// Appends the file.
pub(crate) fn write(sheet: &Sheet, out: &mut Vec<u8>) -> Result<()> {
    let details = &sheet.details;
    let codes = sheet.codes.iter().map(|(&cell, code)| (cell, json!(code)));
    let labels = if sheet.codes.is_empty() { details.numbers(&sheet.slots) } else { codes.collect() };
    // The usual mark for an empty cell is also a digit that a cell may hold.
    let mut letters = sheet.solution.values().chain(details.saved.values());
    let has_zero = letters.any(|letter| letter == "0") || labels.values().any(|label| text_of(label) == "0");
    let empty = if has_zero { json!("_") } else { json!(0) };
    let grid = |item: &dyn Fn(Cell, Value) -> Value| {
        let unmarked = |cell, is_open| match is_open {
            true => empty.clone(),
            false if details.hidden.contains(&cell) => Value::Null,
            false => json!("#"),
        };
        let cells: Vec<Value> =
            sheet.cells().map(|(cell, is_open)| item(cell, unmarked(cell, is_open))).collect();
        cells.chunks(sheet.outline.columns).map(to_raw_value).collect::<Result<Vec<Line>>>()
    };
    let letters = |letters: &BTreeMap<Cell, String>| {
        grid(&|cell, unmarked| letters.get(&cell).map_or(unmarked, |letter| json!(letter)))
    };
    let puzzle = grid(&|cell, unmarked| {
        let label = labels.get(&cell).cloned().unwrap_or(unmarked);
        let mut item = Map::new();
        item.extend(style(sheet, cell).map(|style| ("style".to_owned(), style)));
        item.extend(sheet.shown.get(&cell).map(|letter| ("value".to_owned(), json!(letter))));
        if item.is_empty() {
            return label;
        }
        item.insert("cell".to_owned(), label);
        item.into()
    })?;
    let [title, author, copyright, notes] = details.texts().map(|text| details.html(text));
    let file = File {
        version: "http://ipuz.org/v2",
        kind: to_raw_value(details.ipuz.kind.as_ref().unwrap_or(&json!(["http://ipuz.org/crossword#1"])))?,
        title,
        author,
        copyright,
        notes,
        others: details.ipuz.fields.iter().map(|(key, value)| (key.as_str(), &**value)).collect(),
        dimensions: to_raw_value(&json!({ "width": sheet.outline.columns, "height": sheet.outline.rows }))?,
        puzzle,
        solution: (!sheet.withholds_solution).then(|| letters(&sheet.solution)).transpose()?,
        saved: details.has_entries().then(|| letters(&details.saved)).transpose()?,
        clues: if sheet.codes.is_empty() { clues(sheet, &labels)? } else { BTreeMap::new() },
        empty,
    };
    out.extend(printable_json(&serde_json::to_string_pretty(&file)?).bytes().chain([b'\n']));
    Ok(())
}

/// A cell's style, with the bars at its top and its left.
fn style(sheet: &Sheet, cell: Cell) -> Option<Value> {
    let (row, column) = (cell.row(), cell.column());
    let above = (Cell::new(row.wrapping_sub(1), column), Direction::Down);
    let before = (Cell::new(row, column.wrapping_sub(1)), Direction::Across);
    let sides = [('T', above), ('L', before)].into_iter().filter(|(_, bar)| sheet.outline.bars.contains(bar));
    let (sides, mut style) =
        (String::from_iter(sides.map(|side| side.0)), sheet.details.styles.get(&cell).cloned());
    if !sides.is_empty()
        && let Some(fields) = style.get_or_insert(json!({})).as_object_mut()
    {
        fields.insert("barred".to_owned(), sides.into());
    }
    style
}

/// An ipuz file's own lists of clues, and for a direction that has none, a clue for every slot.
fn clues(sheet: &Sheet, labels: &BTreeMap<Cell, Value>) -> Result<BTreeMap<String, Vec<Line>>> {
    let mut all: BTreeMap<_, _> =
        sheet.slots.iter().map(|slot| ((slot.start(), slot.direction()), "")).collect();
    all.extend(sheet.details.clues.iter().map(|(&start, clue)| (start, clue.as_str())));
    let mut lists = sheet.details.ipuz.clues.clone();
    for (name, direction) in [("Across", Direction::Across), ("Down", Direction::Down)] {
        if !lists.keys().any(|own| own.starts_with(name)) {
            let own = all.iter().filter(|((_, own), _)| *own == direction);
            let lines = own
                .filter_map(|((cell, _), clue)| Some(json!([labels.get(cell)?, sheet.details.html(clue)])));
            lists.insert(name.to_owned(), lines.map(|line| to_raw_value(&line)).collect::<Result<_>>()?);
        }
    }
    Ok(lists)
}
