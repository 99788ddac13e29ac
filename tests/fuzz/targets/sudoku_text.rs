//! Sudoku as lines, rows, boxes, pencil marks, game IDs and variants, with the flags that settle them.

#![no_main]

use quandary_fuzz::{Case, sudokus};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let case = Case::of(bytes);
    sudokus(case.file, &case.options());
});
