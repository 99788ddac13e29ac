//! The largest crossword that is read or made.

pub(crate) const MAX_SIDE: usize = 1_000;
pub(crate) const MAX_WORDS: usize = 5_000_000;
pub(crate) const LONGEST_REBUS: usize = 30;
pub(crate) const LONG_REBUS: &str = "is over the limit of 30 letters in a square";
