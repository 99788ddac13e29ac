//! A slot: the run of cells that takes one word.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;

use quandary_puzzle::Cell;

use crate::alphabet::graphemes;

/// The way in which a word runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Direction {
    /// From left to right.
    Across,
    /// From top to bottom.
    Down,
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Across => "across",
            Self::Down => "down",
        })
    }
}

/// The cells that take one word. It displays by its usual name, such as `14 down`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot {
    number: usize,
    start: Cell,
    direction: Direction,
    length: usize,
    letters: usize,
}

impl Slot {
    /// A slot that is yet to get its number from [`number_slots`].
    pub(crate) fn new(start: Cell, direction: Direction, length: usize) -> Self {
        Self { number: 0, start, direction, length, letters: length }
    }

    /// The number in its first cell. The cells that start a slot count from 1, in reading order.
    pub fn number(self) -> usize {
        self.number
    }

    /// The way in which its word runs.
    pub fn direction(self) -> Direction {
        self.direction
    }

    pub(crate) fn start(self) -> Cell {
        self.start
    }

    /// The number of its cells.
    pub fn length(self) -> usize {
        self.length
    }

    /// The length of its word, which a rebus makes greater than its own.
    pub(crate) fn letters(self) -> usize {
        self.letters
    }

    /// The one of some numbered slots that has a name such as `14 across`, `14-Across` or `14a`.
    pub(crate) fn named(name: &str, slots: &[Self]) -> Option<Self> {
        let name = name.trim().to_ascii_lowercase();
        let (number, word) = name.split_at(name.find(|c: char| !c.is_ascii_digit())?);
        let (number, word) = (number.parse().ok()?, word.trim_start_matches([' ', '-']));
        let from_there = slots[slots.partition_point(|slot| slot.number < number)..].iter().copied();
        from_there
            .take_while(|slot| slot.number == number)
            .find(|slot| !word.is_empty() && slot.direction.to_string().starts_with(word))
    }

    /// Its cells, from the word's first letter to its last.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let (row, column) = (self.start.row(), self.start.column());
        (0..self.length).map(move |step| match self.direction {
            Direction::Across => Cell::new(row, column + step),
            Direction::Down => Cell::new(row + step, column),
        })
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.number, self.direction)
    }
}

/// Sorts slots into reading order and numbers them. Two that start in one cell share a number.
pub(crate) fn number_slots(slots: &mut [Slot]) {
    slots.sort_unstable_by_key(|slot| (slot.start, slot.direction));
    for (together, number) in slots.chunk_by_mut(|a, b| a.start == b.start).zip(1..) {
        together.iter_mut().for_each(|slot| slot.number = number);
    }
}

/// Gives each slot the length of its word, where some of these givens are rebuses.
pub(crate) fn count_letters(slots: &mut [Slot], givens: &[(Cell, Cow<'_, str>)]) {
    let counts = givens.iter().map(|(cell, text)| (*cell, graphemes(text).count()));
    let rebuses: HashMap<Cell, usize> = counts.filter(|&(_, count)| count > 1).collect();
    for slot in slots {
        let letters = || slot.cells().map(|cell| rebuses.get(&cell).unwrap_or(&1)).sum();
        slot.letters = if rebuses.is_empty() { slot.length } else { letters() };
    }
}
