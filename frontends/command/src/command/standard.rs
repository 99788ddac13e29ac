//! The `quandary` command: the shared command line, over the built-in kinds of puzzle.

use quandary_classics::{Queens, RandomGraphs};
use quandary_crossword::CrosswordGenerator;
use quandary_flatzinc::FlatZinc;
use quandary_sudoku::SudokuGenerator;

use super::Command;

const EXAMPLES: &str = "\
Examples:
  # Solve a Sudoku or a fill-in crossword
  quandary solve puzzle.txt
  # Take a fill-in's words from a second file
  quandary solve grid.txt --words words.txt
  # Prove each puzzle's solution unique
  quandary check puzzles.txt -o answers.txt
  # Get the next step, and not the answer
  quandary hint puzzle.txt
  # Make a Sudoku, and see it solved
  quandary generate sudoku | quandary solve --to pretty
  # Compare the textbook's algorithms
  quandary compare --kind queens --size 8

`quandary VERB --help` has each verb's flags and examples.";

impl Command {
    /// The `quandary` command itself, to which more can be added.
    pub fn standard() -> Self {
        Command::new("quandary")
            .about(
                "Solve, check, explain, rate and make Sudokus and crosswords, and compare search heuristics",
            )
            .version(env!("CARGO_PKG_VERSION"))
            .after_help(EXAMPLES)
            .generator::<SudokuGenerator>()
            .generator::<CrosswordGenerator>()
            .generator::<RandomGraphs>()
            .kind::<Queens>()
            .kind::<FlatZinc>()
    }
}
