//! The grid: its slots, its given letters, and where each open cell stands in an answer.

use std::collections::BTreeMap;

use bitvec::bitvec;
use bitvec::vec::BitVec;
use quandary_puzzle::Cell;

use crate::outline::Outline;
use crate::slot::{Slot, number_slots};
use crate::ties::Ties;

#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) slots: Vec<Slot>,
    /// The given letter, if any, of each open cell in reading order.
    pub(crate) givens: Vec<Option<i64>>,
    /// The cells that slots run through but a fill leaves out, in reading order. They are not open.
    pub(crate) left_out: Vec<Cell>,
    /// By place, the letters of each square that is given several.
    pub(crate) rebuses: BTreeMap<usize, Vec<i64>>,
    pub(crate) ties: Ties,
    /// For every cell, its index among the open ones.
    places: Vec<Option<u32>>,
}

impl Grid {
    /// A grid whose open cells are those in a slot or with a given letter.
    pub(crate) fn new(
        rows: usize,
        columns: usize,
        mut slots: Vec<Slot>,
        givens: &[(Cell, i64)],
        left_out: Vec<Cell>,
    ) -> Self {
        number_slots(&mut slots);
        let index = |cell: Cell| cell.row() * columns + cell.column();
        let mut open = bitvec![0; rows * columns];
        for cell in slots.iter().flat_map(|slot| slot.cells()).chain(givens.iter().map(|&(cell, _)| cell)) {
            open.set(index(cell), true);
        }
        left_out.iter().for_each(|&cell| open.set(index(cell), false));
        let mut places = vec![None; open.len()];
        for (cell, place) in open.iter_ones().zip(0..) {
            places[cell] = Some(place);
        }
        let (empty, rebuses, ties) = (vec![None; open.count_ones()], BTreeMap::new(), Ties::default());
        let mut grid = Self { rows, columns, slots, givens: empty, left_out, rebuses, ties, places };
        for &(cell, letter) in givens {
            if let Some(place) = grid.place(cell) {
                grid.givens[place] = Some(letter);
            }
        }
        grid
    }

    /// Where a cell stands in an answer. A block, or a cell off the grid, stands nowhere.
    pub(crate) fn place(&self, cell: Cell) -> Option<usize> {
        let inside = cell.row() < self.rows && cell.column() < self.columns;
        inside.then(|| self.places[cell.row() * self.columns + cell.column()])?.map(|place| place as usize)
    }

    /// The word that an answer puts in a slot with no cell left out.
    pub(crate) fn word(&self, slot: Slot, answer: &[i64]) -> Vec<i64> {
        self.pattern(slot, |place| answer.get(place).copied()).into_iter().flatten().collect()
    }

    /// The letters that `letter` knows in a slot, which it is asked for by place. A cell left out has none, and a rebus
    /// has its own.
    pub(crate) fn pattern(&self, slot: Slot, letter: impl Fn(usize) -> Option<i64>) -> Vec<Option<i64>> {
        let mut pattern = Vec::with_capacity(slot.letters());
        for place in slot.cells().map(|cell| self.place(cell)) {
            match place.and_then(|place| self.rebuses.get(&place)) {
                Some(letters) => pattern.extend(letters.iter().copied().map(Some)),
                None => pattern.push(place.and_then(&letter)),
            }
        }
        pattern
    }

    /// A slot's given letters.
    pub(crate) fn given(&self, slot: Slot) -> Vec<Option<i64>> {
        self.pattern(slot, |place| self.givens[place])
    }

    /// A slot's word, if all of it is given.
    pub(crate) fn given_word(&self, slot: Slot) -> Option<Vec<i64>> {
        self.given(slot).into_iter().collect()
    }

    /// A slot's name. In a codeword the numbers mean something else.
    pub(crate) fn name(&self, slot: Slot) -> String {
        if self.ties.is_codeword() {
            format!("the word {} from {}", slot.direction(), slot.start())
        } else {
            slot.to_string()
        }
    }

    pub(crate) fn is_left_out(&self, cell: Cell) -> bool {
        self.left_out.binary_search(&cell).is_ok()
    }

    /// Whether a slot has no cell that is left out.
    pub(crate) fn is_whole(&self, slot: Slot) -> bool {
        slot.cells().all(|cell| self.place(cell).is_some())
    }

    /// The slots that need a word: the whole ones, and those of the others that have a cell to fill.
    pub(crate) fn active_slots(&self) -> impl Iterator<Item = Slot> {
        let is_empty = |cell| self.place(cell).is_some_and(|place| self.givens[place].is_none());
        self.slots.iter().copied().filter(move |&slot| self.is_whole(slot) || slot.cells().any(is_empty))
    }

    /// Every cell in reading order, with its place in an answer.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (Cell, Option<usize>)> {
        let cells =
            (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| Cell::new(row, column)));
        cells.map(|cell| (cell, self.place(cell)))
    }

    /// Each open cell with its place.
    pub(crate) fn open_cells(&self) -> impl Iterator<Item = (Cell, usize)> {
        self.cells().filter_map(|(cell, place)| Some((cell, place?)))
    }

    /// For each open cell, whether a slot that needs a word runs through it.
    pub(crate) fn places_in_slots(&self) -> BitVec {
        let mut in_a_slot = bitvec![0; self.givens.len()];
        for place in self.active_slots().flat_map(Slot::cells).filter_map(|cell| self.place(cell)) {
            in_a_slot.set(place, true);
        }
        in_a_slot
    }

    /// What a drawing shows: all but the blocks, with bars where words touch.
    pub(crate) fn outline(&self) -> Outline {
        let drawn = self.cells().map(|(cell, place)| place.is_some() || self.is_left_out(cell));
        Outline::new(self.rows, self.columns, drawn.collect()).barred_for(&self.slots)
    }

    /// Names a slot that no drawing can show, as a slot list may have.
    pub(crate) fn check_drawable(&self) -> Result<(), String> {
        let single = self.slots.iter().find(|slot| slot.length() == 1);
        single.map_or(Ok(()), |slot| Err(format!("the slot {slot}, which has one letter")))
    }
}
