//! What a crossword's file says that solving has no use for, kept so that it can be written again.

use std::collections::{BTreeMap, BTreeSet};

use quandary_puzzle::Cell;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::{Direction, Slot, html};

#[derive(Clone, Debug, Default)]
pub(crate) struct Details {
    pub(crate) title: String,
    pub(crate) author: String,
    pub(crate) copyright: String,
    pub(crate) notes: String,
    /// By the first cells of their slots, or of runs of one letter. None is empty.
    pub(crate) clues: BTreeMap<(Cell, Direction), String>,
    /// Whether the texts above are HTML, as in ipuz.
    pub(crate) is_html: bool,
    /// Cells' styles, in ipuz's terms.
    pub(crate) styles: BTreeMap<Cell, Value>,
    /// The cells' own labels, if they are not the slots' usual numbers.
    pub(crate) labels: Option<BTreeMap<Cell, Value>>,
    /// The blocks that are not drawn at all.
    pub(crate) hidden: BTreeSet<Cell>,
    /// The open cells that are in no slot.
    pub(crate) unused: BTreeSet<Cell>,
    /// The given letters that a player is shown, if the puzzle is no fill-in. The others are the setter's.
    pub(crate) shown: BTreeSet<Cell>,
    /// The folded letters of a complete solution that came with the puzzle, or nothing.
    pub(crate) solution: BTreeMap<Cell, String>,
    /// The letters that the clues were written for, if a constructor's edit has replaced the solution.
    pub(crate) earlier_letters: BTreeMap<Cell, String>,
    /// Whether the file says that it comes without its solution.
    pub(crate) withholds_solution: bool,
    /// What a player has entered.
    pub(crate) saved: BTreeMap<Cell, String>,
    /// Whether the list of words has comments in it.
    pub(crate) has_comments: bool,
    pub(crate) ipuz: IpuzRest,
    /// `None` unless the file was a `.puz`.
    pub(crate) puz: Option<PuzRest>,
}

/// What only ipuz holds, as the file had it.
#[derive(Clone, Debug, Default)]
pub(crate) struct IpuzRest {
    pub(crate) kind: Option<Value>,
    /// The fields that are not read, such as the date.
    pub(crate) fields: Vec<(String, Box<RawValue>)>,
    /// The lists of clues by their names.
    pub(crate) clues: BTreeMap<String, Vec<Box<RawValue>>>,
    /// The names of what those clues have beside their text, such as `hints`.
    pub(crate) clue_fields: BTreeSet<String>,
}

/// What only `.puz` holds, as the file had it.
#[derive(Clone, Debug, Default)]
pub(crate) struct PuzRest {
    /// Where the run of each clue starts, in the file's order.
    pub(crate) clued: Vec<(Cell, Direction)>,
    /// The sections that are not read, each whole.
    pub(crate) sections: Vec<Vec<u8>>,
    /// For each cell, the marks on a player's entry, such as that it was once wrong.
    pub(crate) marks: Vec<u8>,
    /// Whether text stood before the header or after the last section.
    pub(crate) is_wrapped: bool,
}

/// A string or a number as text, and anything else as none.
pub(crate) fn text_of(value: &Value) -> String {
    if value.is_number() { value.to_string() } else { value.as_str().unwrap_or_default().to_owned() }
}

fn usual_numbers(slots: &[Slot]) -> BTreeMap<Cell, Value> {
    slots.iter().map(|slot| (slot.start(), json!(slot.number()))).collect()
}

/// The style of a circled cell.
pub(crate) fn circle() -> Value {
    json!({ "shapebg": "circle" })
}

impl IpuzRest {
    /// Drops the checksum of a solution that has been replaced.
    pub(crate) fn forget_checksum(&mut self) {
        self.fields.retain(|(key, _)| key != "checksum");
    }
}

impl Details {
    /// The title, author, copyright and notes.
    pub(crate) fn texts(&self) -> [&String; 4] {
        [&self.title, &self.author, &self.copyright, &self.notes]
    }

    /// A copy for the same grid with other words, without the clues and entries that were for these.
    pub(crate) fn for_other_words(&self) -> Self {
        let mut ipuz = IpuzRest { fields: self.ipuz.fields.clone(), ..IpuzRest::default() };
        ipuz.forget_checksum();
        Self { clues: BTreeMap::new(), saved: BTreeMap::new(), ipuz, puz: None, ..self.clone() }
    }

    /// Keeps a file's labels, unless they are the usual numbers.
    pub(crate) fn set_labels(&mut self, labels: BTreeMap<Cell, Value>, slots: &[Slot]) {
        let as_text = |(&cell, label): (&Cell, &Value)| (cell, text_of(label));
        let are_usual = labels.iter().map(as_text).eq(usual_numbers(slots).iter().map(as_text));
        self.labels = (!are_usual).then_some(labels);
    }

    /// What stands in the corners of cells.
    pub(crate) fn numbers(&self, slots: &[Slot]) -> BTreeMap<Cell, Value> {
        self.labels.clone().unwrap_or_else(|| usual_numbers(slots))
    }

    /// Whether a player has entered anything beyond the letters that were shown.
    pub(crate) fn has_entries(&self) -> bool {
        self.saved.keys().any(|cell| !self.shown.contains(cell))
    }

    pub(crate) fn clue(&self, slot: Slot) -> &str {
        self.clues.get(&(slot.start(), slot.direction())).map_or("", String::as_str)
    }

    /// One of the texts, without any markup.
    pub(crate) fn plain(&self, text: &str) -> String {
        if self.is_html { html::to_text(text) } else { text.to_owned() }
    }

    /// Plain text, in the markup of the others.
    pub(crate) fn in_own_markup(&self, text: &str) -> String {
        if self.is_html { html::from_text(text) } else { text.to_owned() }
    }

    /// One of the texts, as HTML.
    pub(crate) fn html(&self, text: &str) -> String {
        if self.is_html { text.to_owned() } else { html::from_text(text) }
    }
}
