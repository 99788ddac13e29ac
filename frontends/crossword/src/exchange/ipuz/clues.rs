//! Reads an ipuz file's clues, and finds the run of cells that each one is for.

use std::collections::HashMap;

use quandary_puzzle::Cell;
use serde_json::value::to_raw_value;
use serde_json::{Value, json};

use super::{inner, text_of};
use crate::exchange::Sheet;
use crate::wording::{quoted, unsupported};
use crate::{Direction, Slot};

/// The fields of a clue that every form with clues holds, in one way or another.
const COMMON: [&str; 4] = ["number", "clue", "enumeration", "cells"];

/// `cells` are by their labels.
pub(super) fn read(lists: &Value, sheet: &mut Sheet, cells: &HashMap<String, Cell>) -> Result<(), String> {
    if !lists.is_null() && !lists.as_object().is_some_and(|lists| lists.values().all(Value::is_array)) {
        return Err("expected `clues` to hold a list for `Across` and one for `Down`".to_owned());
    }
    let (across, down): (Vec<Slot>, Vec<Slot>) =
        sheet.slots.iter().partition(|slot| slot.direction() == Direction::Across);
    for (name, clues) in lists.as_object().into_iter().flatten() {
        let clues = clues.as_array().map_or(&[][..], Vec::as_slice);
        for (index, clue) in clues.iter().enumerate() {
            let (direction, slots) = match name.split(':').next() {
                Some("Across") => (Direction::Across, &across),
                Some("Down") => (Direction::Down, &down),
                _ => return Err(unsupported(&format!("clues in the direction {}", quoted(name)))),
            };
            let (label, text) = clue_parts(clue)?;
            let called = || quoted(&format!("{label} {direction}"));
            let start = match &*label {
                "" => slots.get(index).map(|slot| slot.start()),
                label => cells.get(label).copied(),
            };
            let find = |start| match slots.binary_search_by_key(&start, |slot| slot.start()) {
                Ok(at) => Some(slots[at]),
                Err(_) => sheet.is_single(start, direction).then(|| Slot::new(start, direction, 1)),
            };
            let run = start
                .and_then(find)
                .ok_or_else(|| format!("the grid has no slot for the clue {}", called()))?;
            if clue["cells"].as_array().is_some_and(|cells| !lie_along(cells, run)) {
                return Err(unsupported(&format!("a clue for other cells than those of {}", called())));
            }
            if !text.trim().is_empty() && sheet.details.clues.insert((run.start(), direction), text).is_some()
            {
                return Err(format!("there are two clues for {}", called()));
            }
            let fields = clue.as_object().into_iter().flatten().map(|(key, _)| key);
            sheet
                .details
                .ipuz
                .clue_fields
                .extend(fields.filter(|key| !COMMON.contains(&key.as_str())).cloned());
        }
        sheet.details.ipuz.clue_fields.extend(name.split_once(':').map(|_| name.clone()));
        let lines = clues.iter().flat_map(to_raw_value).collect();
        sheet.details.ipuz.clues.insert(name.clone(), lines);
    }
    Ok(())
}

/// Whether a clue's own list of cells is empty, or is its slot's. Programs count them from 1 or from 0.
fn lie_along(cells: &[Value], slot: Slot) -> bool {
    let from = |first| slot.cells().map(move |cell| json!([cell.column() + first, cell.row() + first]));
    cells.is_empty() || [1, 0].into_iter().any(|first| from(first).eq(cells.iter().cloned()))
}

/// A clue's label, if it has one, and its text with any enumeration.
fn clue_parts(clue: &Value) -> Result<(String, String), String> {
    let features = [("numbers", "several slots"), ("continued", "several slots"), ("image", "a picture")];
    if let Some((_, what)) = features.iter().find(|(key, _)| !clue[key].is_null() && clue[key] != json!([])) {
        return Err(unsupported(&format!("a clue with {what}")));
    }
    Ok(match (clue, text_of(&clue["enumeration"])) {
        (Value::Array(_), _) => (text_of(&clue[0]), text_of(&clue[1])),
        (_, lengths) if lengths.is_empty() => (text_of(&clue["number"]), text_of(inner(clue, "clue"))),
        (_, lengths) => (text_of(&clue["number"]), format!("{} ({lengths})", text_of(&clue["clue"]))),
    })
}
