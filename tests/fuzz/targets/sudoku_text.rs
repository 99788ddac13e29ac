//! Sudoku as lines, rows, boxes, pencil marks, game IDs, variants and ISS's text, with the flags that settle them.

#![no_main]

use quandary::puzzle::Puzzle;
use quandary::sudoku::Sudoku;
use quandary_fuzz::{Case, sudokus};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let case = Case::of(bytes);
    sudokus(case.file, &case.options(Sudoku::FLAGS));
});
