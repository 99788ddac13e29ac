//! Crosswords in ipuz, the open JSON format for puzzle programs.

use std::collections::HashMap;

use quandary_puzzle::{Cell, Fit, Options};
use serde_json::{Map, Value, json};

use super::{Sheet, WORDS_HEADING, letter, unsupported};
use crate::details::circle;
use crate::fault::Fault;
use crate::limits::MAX_SIDE;
use crate::wording::{counted, quoted};
use crate::{Direction, Slot, html};

/// The fields that are read here, or that hold a player's progress. All others are carried along unread.
const KNOWN: [&str; 14] = [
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
    "checksum",
];

/// The marks that end a value, a list and an object, and how many a file may have: enough for the largest grid.
const LIMITS: [(&[u8], usize, &str); 3] = [
    (b",]}", 5_000_000, "5 million values"),
    (b"]", 1_000_000, "1 million lists"),
    (b"}", 250_000, "250,000 objects"),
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

/// Refuses JSON whose tree would take too much memory, which can be a hundred times its text.
fn check_size(text: &str) -> Result<(), Fault<'_>> {
    let (mut counts, mut in_string, mut is_escaped) = ([0; LIMITS.len()], false, false);
    for (offset, byte) in text.bytes().enumerate() {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = true,
            b'"' => in_string = !in_string,
            b',' | b']' | b'}' if !in_string => {
                for (count, (marks, most, limit)) in counts.iter_mut().zip(LIMITS) {
                    *count += usize::from(marks.contains(&byte));
                    if *count > most {
                        let message = format!("the JSON is over the limit of {limit}");
                        return Err(Fault::new(&text[offset..=offset], message));
                    }
                }
            }
            _ => {}
        }
    }
    Ok(())
}

pub(crate) fn read(text: &str) -> Result<Sheet, Fault<'_>> {
    let text = object(text);
    check_size(text)?;
    let fields: Map<String, Value> = serde_json::from_str(text).map_err(|error| {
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
    let empty = file.mark("empty", "0");
    for (cell, item) in file.cells("saved").unwrap_or_default() {
        let entry = text_of(inner(item, "value"));
        let is_entry = !entry.trim().is_empty() && entry != empty;
        sheet.details.saved.extend(is_entry.then_some((cell, entry)));
    }
    file.read_clues(&mut sheet, &labels).map_err(at("clues"))?;
    let details = &mut sheet.details;
    [details.title, details.author, details.copyright, details.notes] =
        ["title", "author", "copyright", "notes"].map(|key| text_of(file.get(key)));
    details.is_html = true;
    if let Some((notes, list)) = details.notes.split_once(WORDS_HEADING) {
        details.notes = format!("{notes}{WORDS_HEADING}{}", html::to_text(list));
    }
    let extras = fields.into_iter().filter(|(key, _)| !KNOWN.contains(&key.as_str()));
    details.extras = extras.map(|(key, value)| (key, value.to_string())).collect();
    Ok(sheet)
}

/// A string or a number as text, and anything else as none.
fn text_of(value: &Value) -> String {
    if value.is_number() { value.to_string() } else { value.as_str().unwrap_or_default().to_owned() }
}

/// A value that may stand bare, or under `key` in an object.
fn inner<'a>(value: &'a Value, key: &str) -> &'a Value {
    if value.is_object() { &value[key] } else { value }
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
        let mut sheet =
            Sheet::new(self.rows, self.columns, cells.iter().map(|(_, item)| is_open(item)).collect());
        // A file that labels no cell still numbers its clues in the usual way.
        let mut labels: HashMap<_, _> =
            sheet.slots.iter().map(|slot| (slot.number().to_string(), slot.start())).collect();
        for (cell, item) in cells {
            let style = item["style"].as_str().map_or(&item["style"], |name| &self.get("styles")[name]);
            if !text_of(&style["barred"]).is_empty() {
                return Err(unsupported(&format!("bars between cells (at {cell})")));
            }
            if style.as_object().is_some_and(|style| !style.is_empty()) {
                // A name stays a name, since the file's `styles` are carried along. Only a circle means more.
                sheet
                    .details
                    .styles
                    .insert(cell, if *style == circle { style } else { &item["style"] }.clone());
            }
            if is_open(item) {
                labels.insert(text_of(inner(item, "cell")), cell);
                sheet.shown.extend(letter(&text_of(&item["value"]), cell)?.map(|letter| (cell, letter)));
            }
        }
        Ok((sheet, labels))
    }

    fn read_solution(&self, sheet: &mut Sheet) -> Result<(), String> {
        if self.get("solution").is_null() {
            return Ok(());
        }
        let (block, empty) = (self.mark("block", "#"), self.mark("empty", "0"));
        for (at, (cell, item)) in self.cells("solution")?.into_iter().enumerate() {
            let value = inner(item, "value");
            let text = text_of(value);
            if value.is_array() || item.get("Across").or(item.get("Down")).is_some() {
                return Err(unsupported(&format!("a cell with several answers ({cell})")));
            } else if sheet.open[at] && text == block {
                return Err(format!("{cell} is a block in `solution` but not in `puzzle`"));
            } else if sheet.open[at] && text != empty && !value.is_number() {
                sheet.solution.extend(letter(&text, cell)?.map(|letter| (cell, letter)));
            }
        }
        Ok(())
    }

    fn read_clues(&self, sheet: &mut Sheet, labels: &HashMap<String, Cell>) -> Result<(), String> {
        let lists = self.get("clues");
        if !lists.is_null() && !lists.as_object().is_some_and(|lists| lists.values().all(Value::is_array)) {
            return Err("expected `clues` to hold a list for `Across` and one for `Down`".to_owned());
        }
        let (across, down): (Vec<Slot>, Vec<Slot>) =
            sheet.slots.iter().partition(|slot| slot.direction() == Direction::Across);
        for (name, clues) in lists.as_object().into_iter().flatten() {
            for (index, clue) in clues.as_array().into_iter().flatten().enumerate() {
                let direction = match name.split(':').next() {
                    Some("Across") => Direction::Across,
                    Some("Down") => Direction::Down,
                    _ => return Err(unsupported(&format!("clues in the direction {}", quoted(name)))),
                };
                let (label, text) = clue_parts(clue)?;
                let slots = if direction == Direction::Across { &across } else { &down };
                let start = match &*label {
                    "" => slots.get(index).map(|slot| slot.start()),
                    label => labels.get(label).copied(),
                };
                let find = |start| slots.binary_search_by_key(&start, |slot| slot.start()).ok();
                let Some(slot) = start.and_then(find).map(|at| slots[at]) else {
                    return Err(format!(
                        "the grid has no slot for the clue {}",
                        quoted(&format!("{label} {direction}"))
                    ));
                };
                if clue["cells"].as_array().is_some_and(|cells| !lie_along(cells, slot)) {
                    return Err(unsupported(&format!("a clue for other cells than those of {slot}")));
                }
                if !text.trim().is_empty()
                    && sheet.details.clues.insert((slot.start(), direction), text).is_some()
                {
                    return Err(format!(
                        "there are two clues for {}",
                        quoted(&format!("{label} {direction}"))
                    ));
                }
            }
        }
        Ok(())
    }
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

/// Appends the file, with a line for each row and each clue.
pub(crate) fn write(sheet: &Sheet, out: &mut Vec<u8>) {
    let details = &sheet.details;
    // The usual mark for an empty cell is also a digit that a solution may hold.
    let has_zero = sheet.solution.values().any(|letter| letter == "0");
    let empty = if has_zero { json!("_") } else { json!(0) };
    let numbers: HashMap<Cell, usize> =
        sheet.slots.iter().map(|slot| (slot.start(), slot.number())).collect();
    let (mut puzzle, mut solution) = (Vec::new(), Vec::new());
    for (cell, is_open) in sheet.cells() {
        let unmarked = if is_open { empty.clone() } else { json!("#") };
        let label = numbers.get(&cell).map_or(unmarked.clone(), |number| json!(number));
        let mut item = Map::new();
        item.extend(details.styles.get(&cell).map(|style| ("style".to_owned(), style.clone())));
        item.extend(sheet.shown.get(&cell).map(|letter| ("value".to_owned(), json!(letter))));
        item.insert("cell".to_owned(), label.clone());
        puzzle.push(if item.len() > 1 { item.into() } else { label });
        solution.push(sheet.solution.get(&cell).map_or(unmarked, |letter| json!(letter)));
    }
    let list = |items: Vec<Value>| {
        let lines: Vec<String> = items.iter().map(|item| format!("\n    {item}")).collect();
        format!("[{}\n  ]", lines.join(","))
    };
    let grid = |cells: Vec<Value>| list(cells.chunks(sheet.columns).map(Value::from).collect());
    let clues = |direction| {
        let slots = sheet.slots.iter().filter(|slot| slot.direction() == direction);
        list(slots.map(|&slot| json!([slot.number(), details.html(details.clue(slot))])).collect())
    };
    let mut fields = vec![
        ("version", json!("http://ipuz.org/v2").to_string()),
        ("kind", json!(["http://ipuz.org/crossword#1"]).to_string()),
    ];
    let texts = [&details.title, &details.author, &details.copyright, &details.notes];
    let texts =
        ["title", "author", "copyright", "notes"].into_iter().zip(texts).filter(|(_, text)| !text.is_empty());
    fields.extend(texts.map(|(key, text)| (key, json!(details.html(text)).to_string())));
    fields.extend(details.extras.iter().map(|(key, value)| (key.as_str(), value.clone())));
    fields.push(("dimensions", json!({ "width": sheet.columns, "height": sheet.rows }).to_string()));
    fields.extend(has_zero.then(|| ("empty", empty.to_string())));
    fields.extend([("puzzle", grid(puzzle)), ("solution", grid(solution))]);
    fields.push((
        "clues",
        format!("{{\"Across\": {}, \"Down\": {}}}", clues(Direction::Across), clues(Direction::Down)),
    ));
    let fields: Vec<String> =
        fields.iter().map(|(key, value)| format!("  {}: {value}", json!(key))).collect();
    out.extend(format!("{{\n{}\n}}\n", fields.join(",\n")).bytes());
}
