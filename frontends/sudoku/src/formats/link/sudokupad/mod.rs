//! SudokuPad's own links, `scl` and `ctc`: JSON that draws a puzzle.

mod unzip;
mod write;

use serde_json::Value;

pub(crate) use write::write;

use super::drawn::{Drawn, Figure, Place, Point, Stroke, colour};
use super::{items, text, tree};
use crate::Sudoku;
use crate::flags::Stated;
use crate::formats::variant;

/// The key of the metadata under which our links have the puzzle in the `variant` form.
const OWN_KEY: &str = "quandary";
/// The metadata that states a rule, and that rule.
const SWITCHES: [(&str, &str); 3] =
    [("antiknight", "anti-knight"), ("antiking", "anti-king"), ("nonconsecutive", "non-consecutive")];
const KNOWN_KEYS: &str = "id cellSize cells regions cages lines arrows underlays overlays metadata metaData title author rules \
    solution settings foglight triggereffect videos duration source";

pub(super) fn read(packed: &str, stated: &Stated) -> Result<Sudoku, String> {
    let document = tree(packed).or_else(|_| tree(&unzip::as_json(packed)))?;
    let document = unzip::with_full_keys(document);
    // A link of ours has its rules as data. They count only if the drawing is still theirs.
    let own = document["metadata"][OWN_KEY].as_str().and_then(|text| variant::read(text, stated).ok());
    if let Some(puzzle) =
        own.filter(|puzzle| write::document(puzzle).is_ok_and(|written| written == document))
    {
        return Ok(puzzle);
    }
    let rows = items(&document["cells"]);
    let mut drawn = Drawn {
        height: rows.len(),
        width: rows.first().map_or(0, |row| items(row).len()),
        ..Drawn::default()
    };
    for (row, cells) in (0..).zip(rows) {
        let given = |(column, cell): (i64, &Value)| {
            Some(((row, column), text(&cell["value"]))).filter(|given| !given.1.is_empty())
        };
        drawn.givens.extend((0..).zip(items(cells)).filter_map(given));
        if items(cells)
            .iter()
            .any(|cell| ["pencilMarks", "centremarks"].iter().any(|key| !items(&cell[key]).is_empty()))
        {
            drawn.unread = vec!["the given pencil marks".to_owned()];
        }
    }
    drawn.regions =
        items(&document["regions"]).iter().map(places).filter(|region| !region.is_empty()).collect();
    for source in [&document, &document["metadata"], &document["metaData"]] {
        source.as_object().into_iter().flatten().for_each(|(key, value)| note(&mut drawn, key, value));
    }
    items(&document["cages"]).iter().for_each(|cage| add_cage(&mut drawn, cage));
    for (key, is_arrow) in [("lines", false), ("arrows", true)] {
        let stroke = |line: &Value| Stroke {
            points: items(&line["wayPoints"]).iter().map(point).collect(),
            colour: colour(&text(&line["color"])),
            is_arrow,
        };
        drawn.strokes.extend(items(&document[key]).iter().map(stroke));
    }
    drawn.figures =
        ["underlays", "overlays"].iter().flat_map(|key| items(&document[key])).map(figure).collect();
    let others = document.as_object().into_iter().flat_map(|fields| fields.keys());
    drawn.unread.extend(
        others
            .filter(|key| !KNOWN_KEYS.split_whitespace().any(|known| known == *key))
            .map(|key| format!("the field `{key}`")),
    );
    drawn.into_puzzle()
}

fn point(pair: &Value) -> Point {
    (pair[0].as_f64().unwrap_or_default(), pair[1].as_f64().unwrap_or_default())
}

fn places(list: &Value) -> Vec<Place> {
    items(list)
        .iter()
        .map(point)
        .map(|(row, column)| (i64::from(row as i16), i64::from(column as i16)))
        .collect()
}

fn note(drawn: &mut Drawn, key: &str, value: &Value) {
    let words = value
        .as_array()
        .map_or_else(|| text(value), |lines| Vec::from_iter(lines.iter().map(text)).join("\n"));
    let is_on = *value == true || words == "true";
    match key {
        "title" => drawn.notes[0] = words,
        "author" => drawn.notes[1] = words,
        "rules" => drawn.notes[2] += &format!("{words}\n"),
        "solution" => drawn.solution = words,
        "norowcol" if is_on => drawn.unread.push("the setting `norowcol`".to_owned()),
        "bgimage" => drawn.unread.push("the background picture".to_owned()),
        _ => drawn.rules.extend(SWITCHES.iter().filter(|own| is_on && own.0 == key).map(|own| own.1)),
    }
}

/// A cage may be a note, a light in the fog, or a row that is only there for the check of conflicts.
fn add_cage(drawn: &mut Drawn, cage: &Value) {
    let (cells, label) = (places(&cage["cells"]), text(&cage["value"]));
    let is_a_key =
        |(key, _): &(&str, &str)| !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_lowercase());
    if let Some((key, words)) = label.split_once(':').filter(is_a_key) {
        return note(drawn, key, &words.into());
    }
    let is_a_line =
        cells.iter().all(|cell| cell.0 == cells[0].0) || cells.iter().all(|cell| cell.1 == cells[0].1);
    let is_a_region = drawn.regions.iter().take(256).any(|region| {
        region.len() == cells.len() && region.iter().take(256).all(|cell| cells.contains(cell))
    });
    let is_unseen = cage["hidden"] == true || cage["type"] == "rowcol";
    if !(cells.is_empty() || label == "FOW" || label == "FOGLIGHT" || is_unseen && (is_a_line || is_a_region))
    {
        drawn.cages.push((cells, label));
    }
}

fn figure(shape: &Value) -> Figure {
    let size = (shape["height"].as_f64().unwrap_or_default(), shape["width"].as_f64().unwrap_or_default());
    let (fill, is_round) = (colour(&text(&shape["backgroundColor"])), shape["rounded"] == true);
    Figure { centre: point(&shape["center"]), size, is_round, fill, text: text(&shape["text"]) }
}
