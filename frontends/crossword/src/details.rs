//! What a crossword's file says that solving has no use for, kept so that it can be written again.

use std::collections::{BTreeMap, BTreeSet};

use quandary_puzzle::Cell;
use serde_json::{Value, json};

use crate::{Direction, Slot, html};

#[derive(Clone, Debug, Default)]
pub(crate) struct Details {
    pub(crate) title: String,
    pub(crate) author: String,
    pub(crate) copyright: String,
    pub(crate) notes: String,
    /// By their slots' first cells. None is empty.
    pub(crate) clues: BTreeMap<(Cell, Direction), String>,
    /// Whether the texts above are HTML, as in ipuz.
    pub(crate) is_html: bool,
    /// Cells' styles, in ipuz's terms.
    pub(crate) styles: BTreeMap<Cell, Value>,
    /// An ipuz file's other fields, such as its date, each as JSON.
    pub(crate) extras: Vec<(String, String)>,
    /// The given letters that a player is shown, if the puzzle is no fill-in. The others are the setter's.
    pub(crate) shown: BTreeSet<Cell>,
    /// The folded letters of a complete solution that came with the puzzle, or nothing.
    pub(crate) solution: BTreeMap<Cell, String>,
    /// What a player has entered. It is read only as an answer, and never written.
    pub(crate) saved: BTreeMap<Cell, String>,
}

/// The style of a circled cell.
pub(crate) fn circle() -> Value {
    json!({ "shapebg": "circle" })
}

impl Details {
    /// Takes the first line of the text above a grid for its title.
    pub(crate) fn titled(above: &str) -> Self {
        let mut lines = above.lines().map(|line| line.trim().trim_start_matches(['#', '/']).trim());
        Self { title: lines.find(|line| !line.is_empty()).unwrap_or_default().to_owned(), ..Self::default() }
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
