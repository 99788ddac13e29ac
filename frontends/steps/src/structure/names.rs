//! Cells, values and groups in a player's words.

use super::Structure;
use crate::bits::ones;
use crate::candidate::Candidate;
use crate::wording::list;

impl Structure {
    pub fn symbol(&self, value: usize) -> &str {
        &self.symbols[value]
    }

    /// As in "1, 2 or 5", where the `last` joint is "or".
    pub fn symbols(&self, values: u64, last: &str) -> String {
        list(ones(values).map(|value| self.symbol(value)), last)
    }

    pub fn cell_names(&self, cells: impl IntoIterator<Item = usize>) -> String {
        list(cells.into_iter().map(|cell| self.cells[cell].to_string()), "and")
    }

    pub fn labels(&self, groups: impl IntoIterator<Item = usize>) -> String {
        list(groups.into_iter().map(|group| &self.groups[group].label), "and")
    }

    /// As in "r3c4 is 7", or "r3c4 is not 7".
    pub fn statement(&self, Candidate { cell, value }: Candidate, is_true: bool) -> String {
        format!("{} is {}{}", self.cells[cell], if is_true { "" } else { "not " }, self.symbol(value))
    }
}
