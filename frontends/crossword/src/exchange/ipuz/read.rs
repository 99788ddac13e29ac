//! Reads an ipuz file.

use std::collections::{BTreeMap, HashMap, HashSet};

use quandary_puzzle::{Cell, Fit, Options};
use serde_json::value::to_raw_value;
use serde_json::{Map, Value};

use super::{clues, inner, size, text_of};
use crate::details::circle;
use crate::exchange::{Sheet, WORDS_HEADING, letter};
use crate::fault::Fault;
use crate::limits::MAX_SIDE;
use crate::outline::{Outline, next};
use crate::wording::{counted, quoted, unsupported};
use crate::{Direction, html};

/// The fields that are read here. All others are carried along unread.
const KNOWN: [&str; 13] = [
    "version",
    "kind",
    "title",
    "author",
    "copyright",
    "notes",
    "dimensions",
    "block",
    "empty",
    "puzzle",
    "solution",
    "clues",
    "saved",
];

pub(crate) fn fit(head: &str, _: &Options) -> Fit {
    let opens = object(head).starts_with('{');
    match head.replace('\\', "").contains("ipuz.org/crossword") {
        true if opens => Fit::Certain,
        false if opens && head.contains("\"dimensions\"") => Fit::Possible,
        _ => Fit::No,
    }
}

/// The JSON without the `ipuz(...)` that the first version put round it.
fn object(text: &str) -> &str {
    let text = text.trim();
    text.strip_prefix("ipuz(").map_or(text, |inner| inner.trim_end_matches([')', ';']).trim())
}

pub(crate) fn read(text: &str) -> Result<Sheet, Fault<'_>> {
    let text = object(text);
    let fields: Map<String, Value> =
        size::check(text).and_then(|()| serde_json::from_str(text)).map_err(|error| {
            let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(text);
            let start = (0..error.column()).rev().find(|&at| line.is_char_boundary(at)).unwrap_or(0);
            let cause = error.to_string();
            Fault::new(
                &line[start..start],
                format!("bad JSON: {}", cause.split(" at line").next().unwrap_or(&cause)),
            )
        })?;
    let at = |key: &str| {
        let piece = text.matches(&format!("\"{key}\"")).next().unwrap_or(&text[..0]);
        move |message: String| Fault::new(piece, message)
    };
    let mut file = File { fields: &fields, rows: 0, columns: 0 };
    file.check_kind().map_err(at("kind"))?;
    (file.rows, file.columns) = file.size().map_err(at("dimensions"))?;
    let (mut sheet, labels) = file.grid().map_err(at("puzzle"))?;
    file.read_solution(&mut sheet).map_err(at("solution"))?;
    file.read_entries(&mut sheet);
    clues::read(file.get("clues"), &mut sheet, &labels).map_err(at("clues"))?;
    let details = &mut sheet.details;
    [details.title, details.author, details.copyright, details.notes] =
        ["title", "author", "copyright", "notes"].map(|key| text_of(file.get(key)));
    details.is_html = true;
    if let Some((notes, list)) = details.notes.rsplit_once(WORDS_HEADING) {
        details.notes = format!("{notes}{WORDS_HEADING}{}", html::to_text(list));
    }
    details.ipuz.kind = Some(file.get("kind").clone());
    let others = fields.into_iter().filter(|(key, _)| !KNOWN.contains(&key.as_str()));
    details.ipuz.fields = others.filter_map(|(key, value)| Some((key, to_raw_value(&value).ok()?))).collect();
    Ok(sheet)
}

/// The bars that some of the letters T, R, B and L put round a cell.
fn bars_round(cell: Cell, sides: &str) -> Vec<(Cell, Direction)> {
    let bar = |side: char| match side.to_ascii_uppercase() {
        'T' => Some((Cell::new(cell.row().checked_sub(1)?, cell.column()), Direction::Down)),
        'L' => Some((Cell::new(cell.row(), cell.column().checked_sub(1)?), Direction::Across)),
        'B' => Some((cell, Direction::Down)),
        'R' => Some((cell, Direction::Across)),
        _ => None,
    };
    sides.chars().filter_map(bar).collect()
}

struct File<'a> {
    fields: &'a Map<String, Value>,
    rows: usize,
    columns: usize,
}

impl File<'_> {
    fn get(&self, key: &str) -> &Value {
        self.fields.get(key).unwrap_or(&Value::Null)
    }

    /// The file's mark for a block or an empty cell.
    fn mark(&self, key: &str, usual: &str) -> String {
        self.fields.get(key).map_or(usual.to_owned(), text_of)
    }

    fn check_kind(&self) -> Result<(), String> {
        let kinds: Vec<String> = self.get("kind").as_array().into_iter().flatten().map(text_of).collect();
        let names = kinds.iter().filter_map(|kind| kind.split('#').next()?.split("ipuz.org/").nth(1));
        match names.clone().find(|name| !["crossword", "crossword/crypticcrossword"].contains(name)) {
            Some(other) => Err(unsupported(&format!("the ipuz kind {}", quoted(other)))),
            None if names.count() == 0 => Err("expected the kind `http://ipuz.org/crossword#1`".to_owned()),
            None => Ok(()),
        }
    }

    fn size(&self) -> Result<(usize, usize), String> {
        let side = |key: &str| match text_of(&self.get("dimensions")[key]).parse() {
            Ok(side @ 1..=MAX_SIDE) => Ok(side),
            Ok(1..) => Err(format!("the grid's {key} is over the limit of 1,000")),
            _ => Err(format!("expected `dimensions` to have a `{key}`, a whole number from 1")),
        };
        Ok((side("height")?, side("width")?))
    }

    /// The items of a field that has one for each cell.
    fn cells(&self, key: &str) -> Result<Vec<(Cell, &Value)>, String> {
        let of_length = |value, length| Value::as_array(value).filter(|items| items.len() == length);
        let rows = of_length(self.get(key), self.rows)
            .ok_or_else(|| format!("expected `{key}` to be a list of {}", counted(self.rows, "row")))?;
        let mut cells = Vec::new();
        for (row, items) in rows.iter().enumerate() {
            let items = of_length(items, self.columns).ok_or_else(|| {
                format!("expected {} in row {} of `{key}`", counted(self.columns, "cell"), row + 1)
            })?;
            cells.extend(items.iter().enumerate().map(|(column, item)| (Cell::new(row, column), item)));
        }
        Ok(cells)
    }

    /// The grid, and its cells by their labels.
    fn grid(&self) -> Result<(Sheet, HashMap<String, Cell>), String> {
        let (cells, block, circle) = (self.cells("puzzle")?, self.mark("block", "#"), circle());
        let is_open = |item: &Value| {
            let label = if item.is_object() { item.get("cell") } else { Some(item) };
            label.is_none_or(|label| !label.is_null() && text_of(label) != block)
        };
        let mut outline =
            Outline::new(self.rows, self.columns, cells.iter().map(|(_, item)| is_open(item)).collect());
        let style_of = |item: &'_ Value| -> Value {
            item["style"].as_str().map_or(&item["style"], |name| &self.get("styles")[name]).clone()
        };
        let bars =
            cells.iter().flat_map(|&(cell, item)| bars_round(cell, &text_of(&style_of(item)["barred"])));
        outline.bars =
            bars.filter(|&(cell, way)| outline.is_open(cell) && outline.is_open(next(cell, way))).collect();
        let mut sheet = Sheet::new(outline);
        let (mut labels, no_labels) =
            (BTreeMap::new(), [self.mark("empty", "0"), String::new(), "#".into(), "_".into()]);
        for (cell, item) in cells {
            let mut style = style_of(item);
            let had_bars = style.as_object_mut().and_then(|style| style.remove("barred")).is_some();
            if style.as_object().is_some_and(|style| !style.is_empty()) {
                // A name stays a name, since the file's `styles` are carried along, unless bars may have to join it.
                let is_spelt_out = style == circle || had_bars || !sheet.outline.bars.is_empty();
                sheet.details.styles.insert(cell, if is_spelt_out { style } else { item["style"].clone() });
            }
            if is_open(item) {
                let label = inner(item, "cell");
                labels.extend((!no_labels.contains(&text_of(label))).then(|| (cell, label.clone())));
                let value = html::to_text(&text_of(&item["value"]));
                sheet.shown.extend(letter(&value, cell)?.map(|letter| (cell, letter)));
            } else if inner(item, "cell").is_null() {
                sheet.details.hidden.insert(cell);
            }
        }
        let distinct = labels.values().map(text_of).collect::<HashSet<_>>().len();
        let starts: HashSet<Cell> = sheet.slots.iter().map(|slot| slot.start()).collect();
        let has_clues = self.get("clues").as_object().is_none_or(|lists| !lists.is_empty());
        let numbers_all = labels.len() == sheet.outline.open.count_ones() && labels.len() > starts.len();
        if distinct < labels.len() && labels.len() * 2 > sheet.outline.open.count_ones()
            || numbers_all && !has_clues
        {
            let code = |cell| {
                labels.get(&cell).and_then(|label| text_of(label).parse().ok()).map(|code| (cell, code))
            };
            let code = |cell| {
                code(cell).ok_or_else(|| format!("expected a number in {cell}, since this is a codeword"))
            };
            sheet.codes = sheet.outline.open_cells().map(code).collect::<Result<_, _>>()?;
            labels.clear();
        }
        // A file that labels no cell still numbers its clues in the usual way.
        let usual = sheet.slots.iter().map(|slot| (slot.number().to_string(), slot.start()));
        let by_label = usual.chain(labels.iter().map(|(&cell, label)| (text_of(label), cell))).collect();
        if !labels.is_empty() {
            sheet.details.set_labels(labels, &sheet.slots);
        }
        Ok((sheet, by_label))
    }

    fn read_solution(&self, sheet: &mut Sheet) -> Result<(), String> {
        if self.get("solution").is_null() {
            sheet.withholds_solution = true;
            return Ok(());
        }
        let (block, empty) = (self.mark("block", "#"), self.mark("empty", "0"));
        for (at, (cell, item)) in self.cells("solution")?.into_iter().enumerate() {
            let value = inner(item, "value");
            let text = text_of(value);
            if value.is_array() || item.get("Across").or(item.get("Down")).is_some() {
                return Err(unsupported(&format!("a cell with several answers ({cell})")));
            } else if sheet.outline.open[at] && text == block {
                return Err(format!("{cell} is a block in `solution` but not in `puzzle`"));
            } else if sheet.outline.open[at] && text != empty && !value.is_number() {
                sheet.solution.extend(letter(&html::to_text(&text), cell)?.map(|letter| (cell, letter)));
            }
        }
        Ok(())
    }

    fn read_entries(&self, sheet: &mut Sheet) {
        let (block, empty) = (self.mark("block", "#"), self.mark("empty", "0"));
        for (at, (cell, item)) in self.cells("saved").unwrap_or_default().into_iter().enumerate() {
            let entry = text_of(inner(item, "value"));
            let is_entry =
                sheet.outline.open[at] && !entry.trim().is_empty() && entry != empty && entry != block;
            sheet.details.saved.extend(is_entry.then_some((cell, entry)));
        }
    }
}
