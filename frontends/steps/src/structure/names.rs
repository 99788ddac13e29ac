//! Cells, values and groups in a player's words.

use indexmap::IndexSet;
use quandary_puzzle::Board;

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
        list(cells.into_iter().map(|cell| self.name(cell)), "and")
    }

    pub fn name(&self, cell: usize) -> String {
        self.numbers
            .get(cell)
            .map_or_else(|| self.cells[cell].to_string(), |number| format!("number {number}"))
    }

    /// The cells that are the same variable as this one, itself included.
    pub fn twins(&self, cell: usize) -> impl Iterator<Item = usize> {
        let base = self.vars[cell].parts().0.filter(|_| self.cell_of.len() < self.vars.len());
        let over = base.and_then(|base| self.cells_over.get(&base)).map_or(&[][..], |cells| cells);
        let others =
            over.iter().copied().filter(move |&other| other != cell && self.vars[other] == self.vars[cell]);
        std::iter::once(cell).chain(others)
    }

    /// Names the cells by the numbers in their corners, if those tell the variables apart, as in a codeword.
    pub fn numbered_as_on(mut self, board: &Board) -> Self {
        if self.cell_of.len() < self.vars.len() {
            let numbers = self.cells.iter().map(|&cell| board.corner_text(cell).map(str::to_owned));
            let numbers: Vec<String> = numbers.collect::<Option<_>>().unwrap_or_default();
            let pairs: IndexSet<_> = numbers.iter().zip(&self.vars).collect();
            if pairs.len() == self.cell_of.len() && pairs.len() == IndexSet::<_>::from_iter(&numbers).len() {
                self.numbers = numbers;
            }
        }
        self
    }

    /// Whether a sentence names this cell, and does not leave it to an earlier one of its number.
    pub fn is_named(&self, cell: usize) -> bool {
        self.numbers.is_empty() || self.twins(cell).all(|twin| twin >= cell)
    }

    pub fn labels(&self, groups: impl IntoIterator<Item = usize>) -> String {
        list(groups.into_iter().map(|group| &self.groups[group].label), "and")
    }

    /// As in "r3c4 is 7", or "r3c4 is not 7".
    pub fn statement(&self, Candidate { cell, value }: Candidate, is_true: bool) -> String {
        format!("{} is {}{}", self.name(cell), if is_true { "" } else { "not " }, self.symbol(value))
    }
}
