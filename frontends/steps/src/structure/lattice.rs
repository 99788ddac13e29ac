//! Rows and columns that cross as in a Latin square, which is where fish are found.

use indexmap::IndexMap;

use super::{Shape, Structure};

/// Full groups, of which base `i` has its place `j` in cover `j`, whose place `i` that is.
pub(crate) struct Lattice {
    pub bases: Vec<usize>,
    pub covers: Vec<usize>,
}

impl Structure {
    /// Each square gives two: one with its columns as the bases, and one with its rows.
    pub(super) fn find_lattices(&mut self) {
        let lines =
            self.groups.iter().enumerate().filter(|(_, own)| own.is_full && own.shape != Shape::Block);
        let starting: IndexMap<(usize, bool), usize> =
            lines.map(|(group, own)| ((own.cells[0], own.shape == Shape::Row), group)).collect();
        let lines_from = |first: usize, are_rows: bool| -> Option<Vec<usize>> {
            let edge = &self.groups[*starting.get(&(first, !are_rows))?];
            edge.cells.iter().map(|&cell| starting.get(&(cell, are_rows)).copied()).collect()
        };
        for &(corner, are_rows) in starting.keys() {
            let Some((bases, covers)) = lines_from(corner, are_rows).zip(lines_from(corner, !are_rows))
            else {
                continue;
            };
            let meets = |(i, &base): (usize, &usize)| {
                let across = covers.iter().map(|&cover| self.groups[cover].cells.get(i));
                self.groups[base].cells.iter().map(Some).eq(across)
            };
            if bases.len() == covers.len() && bases.iter().enumerate().all(meets) {
                self.lattices.push(Lattice { bases, covers });
            }
        }
    }
}
