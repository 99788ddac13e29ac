//! Reads f-puzzles. Each rule reads its own entries.

use super::sudokupad;
use crate::Sudoku;
use crate::details::{CELL_SETTINGS, DRAWINGS, JsonFormat, SETTINGS};
use crate::formats::common::interpret::Reading;
use crate::formats::common::notes;
use crate::geometry::Geometry;
use crate::rule_set::RuleSet;
use crate::rules::common::{Draft, MarkLimit};
use crate::rules::{even, grid_rules, mark_kinds, odd};
use crate::text::json::Json;

/// A cell's keys that are read.
const CELL_KEYS: [&str; 5] = ["value", "given", "givenPencilMarks", "region", "parity"];

/// Whether a field shows its object to be f-puzzles.
pub(crate) fn is_signature(key: &str, value: Json<'_>) -> bool {
    key == "grid" && value.0.bytes().filter(|byte| !byte.is_ascii_whitespace()).take(3).eq(*b"[[{")
}

pub(crate) fn read(json: Json<'_>) -> Reading<'_> {
    let (mut drawings, mut limit) = (Vec::new(), MarkLimit::default());
    let mut puzzle = grid(json, &mut limit)?;
    let is_to_read = |(key, value): &(String, Json<'_>)| value.is_set() && key != "size" && key != "grid";
    for (key, value) in json.object()?.into_iter().filter(is_to_read) {
        let add_rule = |puzzle: &mut Sudoku, rule| {
            puzzle.add_rules(&RuleSet::from_iter([rule])).map_err(|message| (value.0, message))
        };
        let mut layouts = mark_kinds().filter_map(|kind| {
            let layout = kind.fpuzzles.as_ref()?;
            let number = layout.numbered_keys.iter().find(|own| own.0 == key).map(|own| own.1);
            (layout.key == key || number.is_some()).then_some((kind, layout, number))
        });
        if let Some(rule) = grid_rules().find(|rule| rule.fpuzzles_key.unwrap_or(rule.name) == key) {
            add_rule(&mut puzzle, rule)?;
        } else if let Some((kind, layout, number)) = layouts.next() {
            for entry in value.list()? {
                for mut draft in (layout.read)(entry, &puzzle.geometry)? {
                    draft.numbers.extend(number.filter(|_| draft.numbers.is_empty()));
                    puzzle.marks.push(
                        limit.mark(kind, draft, &puzzle.geometry).map_err(|message| (entry.0, message))?,
                    );
                }
            }
        } else if key == "negative" {
            for name in value.list()? {
                let rule = grid_rules().find(|rule| rule.fpuzzles_negative == Some(name.text()));
                let unknown = || (name.0, format!("the rule `negative {}` is not supported", name.text()));
                add_rule(&mut puzzle, rule.ok_or_else(unknown)?)?;
            }
        } else if DRAWINGS.contains(&&*key) {
            drawings.push((key, value));
        } else if key == "metadata" {
            sudokupad::read_metadata(&mut puzzle, value)?;
        } else if notes::read_note(&mut puzzle, &key, value) {
            continue;
        } else if SETTINGS.contains(&&*key) || notes::is_a_remark(&key, value) {
            *puzzle.details.field(JsonFormat::Fpuzzles, &key) = value.carried()?;
        } else {
            return Err((value.0, format!("the rule `{key}` is not supported")));
        }
    }
    puzzle.rules.iter().try_for_each(|rule| (rule.check_fpuzzles)(json))?;
    for (key, entries) in drawings {
        sudokupad::read_drawings(&mut puzzle, &key, entries)?;
    }
    Ok(puzzle)
}

/// The regions, the givens, the given candidates, and what a player has done.
fn grid<'a>(json: Json<'a>, limit: &mut MarkLimit) -> Reading<'a> {
    let cells = json.field("grid")?.square()?;
    let side = cells.len().isqrt();
    if let Some(size) = json.field("size").ok().filter(|size| size.number().ok() != Some(side as i64)) {
        return Err(size.expected(&format!("the size {side}, which the grid has")));
    }
    let value = |json: Json<'_>| {
        json.number().ok().filter(|value| (1..=side as i64).contains(value)).map(|n| n as u8)
    };
    let value = |json| value(json).ok_or_else(|| Json::expected(json, &format!("a value from 1 to {side}")));
    let boxes = Geometry::usual(side).unwrap_or(Geometry::latin(side));
    let (mut puzzle, mut regions) = (Sudoku::empty(boxes.clone()), Vec::new());
    for (index, cell) in cells.iter().enumerate() {
        let fields = cell.object()?;
        let set = |key: &str| fields.get(key).copied().filter(|value| value.is_set());
        match (set("given"), set("value")) {
            (Some(_), Some(given)) => puzzle.givens[index] = value(given)?,
            (None, Some(entry)) => puzzle.enter(index, notes::value_of(&puzzle, entry.text())),
            _ => {}
        }
        // Early versions of the editor kept odd and even here.
        if let Some(parity) = set("parity") {
            let kind = [&odd::KIND, &even::KIND]
                .into_iter()
                .find(|kind| parity.text().eq_ignore_ascii_case(kind.name));
            let kind = kind.ok_or_else(|| parity.expected("`Odd` or `Even`"))?;
            let mark = limit.mark(kind, Draft::new(None, vec![index]), &boxes);
            puzzle.marks.push(mark.map_err(|message| (parity.0, message))?);
        }
        for (key, other) in
            fields.iter().filter(|(key, other)| other.is_set() && !CELL_KEYS.contains(&key.as_str()))
        {
            if !CELL_SETTINGS.contains(&&**key) {
                return Err((other.0, format!("the rule `{key}` of a cell is not supported")));
            }
            let name = puzzle.cell_key(index);
            puzzle.details.set_in_cell(JsonFormat::Fpuzzles, &format!("grid.{key}"), name, other.carried()?);
        }
        if let Some(marks) = set("givenPencilMarks") {
            let kept: Vec<u8> = marks.list()?.into_iter().map(value).collect::<Result<_, _>>()?;
            puzzle.restrict(index, |value| kept.contains(&value));
        }
        regions.push(match fields.get("region") {
            Some(region) if region.is_set() => Some(region.number()?),
            Some(_) => None,
            None => boxes.region(boxes.cell(index)).map(|region| region as i64),
        });
    }
    puzzle.geometry = Geometry::of_regions(&regions).map_err(|(index, message)| (cells[index].0, message))?;
    Ok(puzzle)
}
