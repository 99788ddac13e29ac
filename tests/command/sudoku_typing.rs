//! Typing a Sudoku, through a real terminal.

use std::fs;
use std::path::Path;

use crate::support::*;
use crate::terminal::Terminal;

#[test]
fn rows_are_checked_replaced_solved_and_saved() {
    let folder = tempfile::tempdir().unwrap();
    let (old, new) = (folder.path().join("old.txt"), folder.path().join("new.txt"));
    fs::write(&old, "keep").unwrap();
    let mut terminal = Terminal::start("solve", folder.path());
    terminal.answer("Row 1: ", "639..1..");
    assert!(terminal.answer("Row 1: ", "639..k...").contains("expected 9 cells, found 8"));
    assert!(terminal.answer("Row 1: ", "6 3 9 0 0 1 0 0 2").contains("in column 6, found `k`"));
    terminal.answer("Row 2: ", "..9..7.1.");
    assert!(terminal.answer("Row 2: ", "  8  7 1 ").contains("column 3: 9 appears twice (r1c3, r2c3)"));
    terminal.answer("Row 3: ", "error");
    assert!(terminal.answer("Which row (1-2)? ", "3").contains("2: . . 8 . . 7 . 1 ."));
    terminal.answer("Which row (1-2)? ", "1");
    terminal.answer("New row 1: ", "639..1...");
    for row in 3..=9 {
        terminal.answer(&format!("Row {row}: "), &UNIQUE[9 * row - 9..9 * row]);
    }
    assert!(terminal.answer("nothing to leave: ", "old").contains("1 solution"));
    terminal.answer("old.txt exists. Overwrite it (y/N)? ", "");
    terminal.answer("nothing to leave: ", "new");
    terminal.expect("Saved in new.txt.");
    assert_eq!(terminal.exit_code(), 0);
    assert_eq!(fs::read_to_string(old).unwrap(), "keep");
    assert_eq!(fs::read_to_string(new).unwrap(), rows(ANSWER, " "));
}

#[test]
fn a_pasted_grid_or_line_is_taken_whole() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("answer.txt");
    for pasted in [UNIQUE.to_owned(), run("convert --to pretty", UNIQUE).out.trim_end().to_owned()] {
        fs::write(&file, "old").unwrap();
        let mut terminal = Terminal::start("solve", folder.path());
        terminal.answer("Row 1: ", &pasted);
        terminal.answer("1 solution", "answer.txt");
        terminal.answer("Overwrite it (y/N)? ", "y");
        assert_eq!(terminal.exit_code(), 0);
        assert_eq!(fs::read_to_string(&file).unwrap(), rows(ANSWER, " "));
    }
}

#[test]
fn solutions_are_shown_up_to_a_cap_and_a_row_can_still_be_replaced() {
    let mut terminal = Terminal::start("solve --box 2x2", Path::new("."));
    terminal.answer("Row 1: ", "....\n....\n....\n....");
    assert!(terminal.answer("nothing to leave: ", "error").contains("10 solutions, and perhaps more"));
    terminal.answer("Which row (1-4)? ", "1");
    terminal.answer("New row 1: ", "12..");
    terminal.answer("nothing to leave: ", "error\n2\n..3.\nerror\n3\n...4");
    terminal.answer("has no solution", "");
    assert_eq!(terminal.exit_code(), 1);
}

#[test]
fn a_saved_file_has_the_format_that_its_name_stands_for() {
    let folder = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::start("solve", folder.path());
    terminal.answer("Row 1: ", UNIQUE);
    terminal.answer("nothing to leave: ", "grid.pdf");
    assert!(terminal.answer("nothing to leave: ", "grid.svg").contains("the formats are .svg"));
    assert_eq!(terminal.exit_code(), 0);
    assert_eq!(fs::read_to_string(folder.path().join("grid.svg")).unwrap().matches("</text>").count(), 81);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn ending_the_input_early_is_an_error() {
    let mut terminal = Terminal::start("solve", Path::new("."));
    terminal.answer("Row 1: ", "\x04");
    terminal.expect("the input ended before the grid was whole");
    assert_eq!(terminal.exit_code(), 2);
}
