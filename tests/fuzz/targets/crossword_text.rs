//! Crosswords as drawings, slot lists, lines and codewords, with word lists, dictionaries and clues.

#![no_main]

use quandary::crossword::Crossword;
use quandary::puzzle::Puzzle;
use quandary_fuzz::{Case, crosswords};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let case = Case::of(bytes);
    crosswords(case.file, &case.options(Crossword::FLAGS));
});
