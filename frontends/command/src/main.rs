//! The `quandary` command: the shared command line, over the built-in kinds of puzzle.

use std::process::ExitCode;

use quandary::command::Command;
use quandary::crossword::CrosswordGenerator;
use quandary::sudoku::SudokuGenerator;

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

`quandary VERB --help` has each verb's flags and examples.";

fn main() -> ExitCode {
    Command::new("quandary")
        .about("Solve, check, explain, rate and make Sudokus and fill-in crosswords")
        .version(env!("CARGO_PKG_VERSION"))
        .after_help(EXAMPLES)
        .generator::<SudokuGenerator>()
        .generator::<CrosswordGenerator>()
        .run()
}
