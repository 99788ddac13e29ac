//! The three forms of a domain, and where each keeps its words.
//!
//! Slot `var` holds a small variable's whole domain, or a large variable's minimum. A second such array holds the
//! maxima, so that a comparison is tested without knowing the form. A large variable's other words come later.

use std::sync::Arc;

use crate::variable::Domain;

#[derive(Clone, Debug)]
pub(crate) enum Form {
    /// One word: internal values 0 to 63.
    Small,
    Bits(Bits),
    Interval(Interval),
}

impl Form {
    /// Whether literals and bitsets mean the same in both.
    pub fn is_like(&self, other: &Form) -> bool {
        match (self, other) {
            (Form::Bits(own), Form::Bits(other)) => own.words == other.words,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

/// A bitset from internal value 0, with its size and an index of its non-zero words.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bits {
    /// The first of its other words.
    pub base: u32,
    pub words: u32,
}

impl Bits {
    pub fn size_slot(self) -> usize {
        self.base as usize
    }

    /// How many entries of the index are live. They list every non-zero word, and may list zero ones.
    pub fn live_slot(self) -> usize {
        self.base as usize + 1
    }

    pub fn first_word(self) -> usize {
        self.base as usize + 2
    }

    /// The index is a sparse set: swaps within it need no undoing, because only its length says what is live.
    pub fn first_index(self) -> usize {
        self.first_word() + self.words as usize
    }
}

/// Two bounds, less the gaps of the declared set and the values removed since.
#[derive(Clone, Debug)]
pub(crate) struct Interval {
    /// The slot of how many entries of the set of removed values are in force.
    pub holes_slot: usize,
    /// Which of the store's sets of removed values is this variable's.
    pub holes: u32,
    /// Absent if it is a plain range.
    pub declared: Option<Arc<Domain>>,
}
