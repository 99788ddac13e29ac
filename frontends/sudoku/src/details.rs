//! All that a file says beside the puzzle: its title and prose, its solution, a player's entries, and drawings.

use serde_json::Value;

use crate::prose::sounds_like_a_rule;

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
    /// Constraints and drawings of another program that were not read, each quoted or in words.
    pub(crate) unread: Vec<String>,
    /// An answer that stood beside a one-line puzzle. Unlike the solution it is no evidence of the rules, since a
    /// batch is solved without reading it.
    pub(crate) listed_answer: Vec<i64>,
    /// That line's other fields, such as a rating. They bear on no verdict either.
    pub(crate) columns: Vec<String>,
}

/// A format with fields that only it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum JsonFormat {
    Fpuzzles,
    Ipuz,
}

/// A field of a JSON format that is carried along as it is. A key such as `grid.c` stands for that field of the
/// cells, and its value is an object with an entry such as `R1C2` for each cell that has it.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(crate) format: JsonFormat,
    pub(crate) key: String,
    pub(crate) value: Value,
}

impl JsonFormat {
    pub(crate) const ALL: [Self; 2] = [Self::Fpuzzles, Self::Ipuz];

    pub(crate) fn name(self) -> &'static str {
        self.forms()[0]
    }

    /// The forms that keep its fields.
    pub(crate) fn forms(self) -> &'static [&'static str] {
        match self {
            Self::Fpuzzles => &["fpuzzles", "variant"],
            Self::Ipuz => &["ipuz", "variant"],
        }
    }
}

impl Details {
    /// The solution for a conversion to keep.
    pub(crate) fn solution_to_write(&self) -> &[i64] {
        if self.solution.is_empty() { &self.listed_answer } else { &self.solution }
    }

    /// The value of a field, which starts as null.
    pub(crate) fn field(&mut self, format: JsonFormat, key: &str) -> &mut Value {
        // Readers finish one field, or the few that cells have, before they start the next.
        let mut recent = self.fields.iter().enumerate().rev().take(16);
        let known = recent.find(|(_, field)| field.format == format && field.key == key);
        let place = known.map_or(self.fields.len(), |(place, _)| place);
        if place == self.fields.len() {
            self.fields.push(Field { format, key: key.to_owned(), value: Value::Null });
        }
        &mut self.fields[place].value
    }

    /// Sets the field `key`, such as `grid.c`, of one cell.
    pub(crate) fn set_in_cell(&mut self, format: JsonFormat, key: &str, cell: String, value: Value) {
        match self.field(format, key) {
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
            line if sounds_like_a_rule(line) => self.add_prose(line),
            line if self.title.is_empty() => self.title = line.to_owned(),
            line => self.comments.push(line.to_owned()),
        }
    }
}

impl Field {
    /// Whether it is one that the reader of its format would have carried along, and not read or refused.
    pub(crate) fn is_carried(&self) -> bool {
        let key = &*self.key;
        match (self.format, key.split_once('.')) {
            (JsonFormat::Fpuzzles, Some(("grid", key))) => CELL_SETTINGS.contains(&key),
            (JsonFormat::Fpuzzles, _) if self.value.is_string() || self.value.is_number() => true,
            (JsonFormat::Fpuzzles, _) => {
                DRAWINGS.contains(&key) || SETTINGS.contains(&key) || key == "metadata"
            }
            (JsonFormat::Ipuz, Some(("puzzle", key))) => key == "style",
            (JsonFormat::Ipuz, _) => !IPUZ_STRUCTURE.contains(&key),
        }
    }
}
