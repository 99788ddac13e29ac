//! One state of the search, small enough to be copied at each choice.

use super::query::Query;
use super::trie::{Node, Tries};

/// Marks a variable whose value the tries have been told.
pub(super) const DONE: u8 = 0x80;

/// A state of fewer than `VARS` variables and up to `SLOTS` tables, and the variable that its steps give values to.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Frame<const VARS: usize, const SLOTS: usize> {
    pub domains: [u32; VARS],
    pub nodes: [Node; SLOTS],
    pub classes: [u32; SLOTS],
    pub sizes: [u8; VARS],
    pub done: [u8; VARS],
    pub var: u8,
}

impl<const VARS: usize, const SLOTS: usize> Frame<VARS, SLOTS> {
    #[inline(always)]
    pub fn var(&self) -> usize {
        usize::from(self.var) % VARS
    }

    /// Moves a slot to a node of this class. If its row then clashes with another, a variable is left with no value.
    #[inline(always)]
    pub fn enter(&mut self, slot: usize, (node, class): (Node, u32), query: &Query, tries: &Tries) {
        let vars = &query.slots[slot].vars;
        for (&var, &[mask, _]) in vars.iter().zip(tries.columns(node, vars.len())) {
            let var = usize::from(var) % VARS;
            self.domains[var] &= mask;
            self.sizes[var] = self.domains[var].count_ones() as u8;
        }
        let is_shared = self.classes.iter().fold(false, |is_shared, &other| is_shared | (other == class));
        (self.nodes[slot % SLOTS], self.classes[slot % SLOTS]) = (node, class);
        if is_shared & (class != 0) && self.clashes(slot, query, tries) {
            (self.sizes[VARS - 1], self.done[VARS - 1]) = (0, 0);
        }
    }

    #[cold]
    fn clashes(&self, slot: usize, query: &Query, tries: &Tries) -> bool {
        let with_row = |slot: usize| (slot, tries.first_row(self.nodes[slot]));
        let mut others =
            (0..SLOTS).filter(|&other| other != slot && self.classes[other] == self.classes[slot]);
        others.any(|other| query.clash(with_row(slot), with_row(other)))
    }

    /// Takes the next variable. Its rank is returned, with its number in the lowest byte. The rest is 0 if it has no
    /// value, and has its top bit set if all are done.
    #[inline(always)]
    pub fn choose(&mut self, costs: &[u32; VARS]) -> u32 {
        let mut best = u32::MAX;
        for (var, &cost) in costs.iter().enumerate() {
            let size = u32::from(self.sizes[var]);
            let rank = if size > 1 { size * cost } else { size << 8 };
            best = best.min(u32::from(self.done[var]) << 24 | rank | var as u32);
        }
        self.var = best as u8;
        best
    }
}
