//! All that a file says beside the puzzle: its title and prose, its solution, a player's entries, and drawings.

use quandary_puzzle::{Bearing, Extra};
use serde_json::Value;

use crate::Sudoku;
use crate::prose::{self, Label};

/// The forms that have a place for every detail with a field of its own.
const DOCUMENTS: &[&str] = &["variant", "ipuz", "fpuzzles"];
/// How much of a text is quoted to name it.
const QUOTED: usize = 80;

/// The keys under which f-puzzles lists its drawings.
pub(crate) const DRAWINGS: [&str; 5] = ["line", "rectangle", "circle", "text", "cage"];
/// Its keys that say nothing of the rules, though they hold more than a text or a number; and those of a cell.
pub(crate) const SETTINGS: [&str; 6] =
    ["highlightConflicts", "disabledlogic", "truecandidatesoptions", "foglight", "fogofwar", "triggereffect"];
pub(crate) const CELL_SETTINGS: [&str; 6] =
    ["c", "cArray", "centerPencilMarks", "cornerPencilMarks", "highlight", "candidates"];
/// The keys of ipuz that make up the puzzle itself.
pub(crate) const IPUZ_STRUCTURE: [&str; 10] =
    ["version", "kind", "puzzle", "empty", "block", "charset", "boxes", "zones", "cages", "checksum"];
/// A player's pencil marks, as a [`Field`] of f-puzzles.
pub(crate) const PENCIL_MARKS: &str = "grid.centerPencilMarks";

#[derive(Clone, Debug, Default)]
pub(crate) struct Details {
    pub(crate) title: String,
    pub(crate) author: String,
    /// The rules, in words.
    pub(crate) prose: String,
    /// Further lines that stood around the grid, such as a date.
    pub(crate) comments: Vec<String>,
    /// A value for each open cell, 0 where the file has none; or empty.
    pub(crate) solution: Vec<i64>,
    /// What a player has entered, in the same way.
    pub(crate) entries: Vec<i64>,
    pub(crate) fields: Vec<Field>,
}

/// A format with fields that only it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    Fpuzzles,
    Ipuz,
}

/// A field of a JSON format that is carried along as it is. A key such as `grid.c` stands for that field of the
/// cells, and its value is an object with an entry such as `R1C2` for each cell that has it.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(crate) dialect: Dialect,
    pub(crate) key: String,
    pub(crate) value: Value,
}

impl Dialect {
    pub(crate) const ALL: [Self; 2] = [Self::Fpuzzles, Self::Ipuz];

    pub(crate) fn name(self) -> &'static str {
        self.forms()[0]
    }

    /// The forms that keep its fields.
    fn forms(self) -> &'static [&'static str] {
        match self {
            Self::Fpuzzles => &["fpuzzles", "variant"],
            Self::Ipuz => &["ipuz", "variant"],
        }
    }
}

impl Details {
    /// The value of a field, which starts as null.
    pub(crate) fn field(&mut self, dialect: Dialect, key: &str) -> &mut Value {
        // Readers finish one field, or the few that cells have, before they start the next.
        let mut recent = self.fields.iter().enumerate().rev().take(16);
        let known = recent.find(|(_, field)| field.dialect == dialect && field.key == key);
        let place = known.map_or(self.fields.len(), |(place, _)| place);
        if place == self.fields.len() {
            self.fields.push(Field { dialect, key: key.to_owned(), value: Value::Null });
        }
        &mut self.fields[place].value
    }

    /// Sets the field `key`, such as `grid.c`, of one cell.
    pub(crate) fn set_in_cell(&mut self, dialect: Dialect, key: &str, cell: String, value: Value) {
        match self.field(dialect, key) {
            Value::Object(cells) => drop(cells.insert(cell, value)),
            other => *other = Value::from_iter([(cell, value)]),
        }
    }

    pub(crate) fn add_prose(&mut self, text: &str) {
        if !text.trim().is_empty() {
            self.prose += if self.prose.is_empty() { "" } else { "\n" };
            self.prose += text.trim();
        }
    }

    /// Takes a line that stood beside the grid: as prose if it reads like a rule, else as the title if there is
    /// none yet.
    pub(crate) fn add_line(&mut self, line: &str) {
        match line.trim() {
            "" => {}
            line if prose::sounds_like_a_rule(line) => self.add_prose(line),
            line if self.title.is_empty() => self.title = line.to_owned(),
            line => self.comments.push(line.to_owned()),
        }
    }
}

impl Sudoku {
    /// The name of a cell in a [`Field`].
    pub(crate) fn cell_key(&self, index: usize) -> String {
        self.geometry.cell(index).to_string().to_uppercase()
    }

    /// Keeps a digit that a player has entered.
    pub(crate) fn enter(&mut self, index: usize, value: i64) {
        self.details.entries.resize(self.givens.len(), 0);
        self.details.entries[index] = value;
    }

    /// Keeps a player's pencil marks, which constrain nothing.
    pub(crate) fn pencil_in(&mut self, index: usize, values: &[u8]) {
        if (1..self.geometry.values()).contains(&values.len()) {
            let cell = self.cell_key(index);
            self.details.set_in_cell(Dialect::Fpuzzles, PENCIL_MARKS, cell, values.into());
        }
    }

    /// Whether a grid has a value in some cell that is not given.
    pub(crate) fn is_extended_by(&self, grid: &[i64]) -> bool {
        grid.iter().zip(&self.givens).any(|(&value, &given)| given == 0 && value != 0)
    }
}

/// Each detail that the puzzle has, with the forms that keep it and its bearing on the rules.
pub(crate) fn extras(puzzle: &Sudoku) -> Vec<Extra> {
    let Details { title, author, prose, comments, solution, entries, fields } = &puzzle.details;
    let mut extras = Vec::new();
    let mut add_text = |what: &str, text: &str, forms, unread: Option<&str>| {
        let extra = match unread {
            Some(part) => Extra::new(format!("{what} {}", quoted(part))).bearing(Bearing::Changes),
            None => Extra::new(what),
        };
        extras.extend((!text.is_empty()).then(|| extra.kept_by(forms)));
    };
    let is_unread = |text: &&str| !text.is_empty() && !Label::new(text).fits(puzzle);
    add_text("the title", title, &["variant", "ipuz", "fpuzzles", "svg"], Some(&**title).filter(is_unread));
    add_text("the author", author, DOCUMENTS, None);
    let unread_prose = prose::first_unread(prose, puzzle);
    add_text("the prose", prose, &["variant", "ipuz", "fpuzzles", "svg", "pretty"], unread_prose);
    let unread_comment = comments.iter().map(String::as_str).find(is_unread);
    add_text("the comments", comments.first().map_or("", |first| first), &["variant"], unread_comment);

    for (what, grid) in [("the solution", solution), ("the player's entries", entries)] {
        extras.extend(puzzle.is_extended_by(grid).then(|| Extra::new(what).kept_by(DOCUMENTS)));
    }
    let are_rules_told = !prose.is_empty() && unread_prose.is_none();
    extras.extend(fields.iter().map(|field| {
        let (name, bearing) = field.describe(are_rules_told);
        Extra::new(name).bearing(bearing).kept_by(field.dialect.forms())
    }));
    extras
}

impl Field {
    /// Whether it is one that the reader of its format would have carried along, and not read or refused.
    pub(crate) fn is_carried(&self) -> bool {
        let key = &*self.key;
        match (self.dialect, key.split_once('.')) {
            (Dialect::Fpuzzles, Some(("grid", key))) => CELL_SETTINGS.contains(&key),
            (Dialect::Fpuzzles, _) if self.value.is_string() || self.value.is_number() => true,
            (Dialect::Fpuzzles, _) => DRAWINGS.contains(&key) || SETTINGS.contains(&key) || key == "metadata",
            (Dialect::Ipuz, Some(("puzzle", key))) => key == "style",
            (Dialect::Ipuz, _) => !IPUZ_STRUCTURE.contains(&key),
        }
    }

    /// What the field is, and what it may do to the rules. Where prose that was understood has told the rules,
    /// and so has not mentioned them, the cells' colours are an ornament.
    fn describe(&self, are_rules_told: bool) -> (String, Bearing) {
        let (key, entries) = (&*self.key, self.value.as_array().map_or(&[][..], |entries| entries));
        let has_words = |entry: &Value| {
            entry["value"].as_str().is_some_and(|text| text.matches(char::is_alphabetic).count() > 2)
        };
        let tint = if are_rules_told { Bearing::Nothing } else { Bearing::Adds };
        let (name, bearing) = match (self.dialect, key) {
            (Dialect::Fpuzzles, "cage") if entries.iter().all(is_fog) => ("the fog", Bearing::Nothing),
            (Dialect::Fpuzzles, _) if DRAWINGS.contains(&key) => {
                let is_text = entries.iter().any(|entry| has_words(entry) && !is_fog(entry));
                let bearing = if is_text { Bearing::Changes } else { Bearing::Adds };
                return (format!("the drawings (`{key}`)"), bearing);
            }
            (Dialect::Fpuzzles, "metadata") if self.value.get("norowcol").is_some() => {
                ("the setting `norowcol`", Bearing::Changes)
            }
            (Dialect::Fpuzzles, "metadata") if self.value.get("bgimage").is_some() => {
                ("the background picture", Bearing::Changes)
            }
            (Dialect::Fpuzzles, "grid.c" | "grid.cArray") => ("the cells' colours", tint),
            (Dialect::Fpuzzles, PENCIL_MARKS | "grid.cornerPencilMarks") => {
                ("the player's pencil marks", Bearing::Nothing)
            }
            (Dialect::Ipuz, "puzzle.style") => ("the cells' styles", Bearing::Adds),
            _ => return (format!("the field `{key}`"), Bearing::Nothing),
        };
        (name.to_owned(), bearing)
    }
}

/// Whether a drawn cage is SudokuPad's mark for a light in the fog.
fn is_fog(cage: &Value) -> bool {
    matches!(cage["value"].as_str(), Some("FOW" | "FOGLIGHT"))
}

fn quoted(text: &str) -> String {
    match text.char_indices().nth(QUOTED) {
        Some((cut, _)) => format!("“{}…”", &text[..cut]),
        None => format!("“{text}”"),
    }
}
