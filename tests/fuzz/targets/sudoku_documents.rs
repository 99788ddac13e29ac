//! Sudoku as JSON (arrays, ipuz, f-puzzles), OpenSudoku XML and links.

#![no_main]

use quandary::puzzle::Puzzle;
use quandary::sudoku::Sudoku;
use quandary_fuzz::{Case, sudokus};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let case = Case::of(bytes);
    if matches!(case.file.first(), Some(b'{' | b'[' | b'<' | b'h' | b'i')) {
        sudokus(case.file, &case.options(Sudoku::FLAGS));
    }
});
