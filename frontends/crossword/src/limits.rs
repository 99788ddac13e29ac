//! The largest crossword that is read or made.

pub(crate) const MAX_SIDE: usize = 1_000;
pub(crate) const MAX_WORDS: usize = 5_000_000;
