//! The command, tested from outside.

mod answers;
mod compare;
mod crossword;
mod crossword_filling;
mod crossword_peers;
mod detection;
#[cfg(unix)]
mod docs;
mod effort;
mod errors;
mod extensions;
mod failed_runs;
mod files;
mod heuristics;
mod limits;
mod outcomes;
mod parallel;
mod published;
mod reasoning;
mod reference_sets;
mod setting;
mod streams;
mod sudoku;
mod sudoku_peers;
#[cfg(unix)]
mod sudoku_typing;
mod support;
#[cfg(unix)]
mod terminal;
mod textbook;
mod trace;
mod untrusted_text;
#[cfg(unix)]
mod watch;
mod why;
