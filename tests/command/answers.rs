//! `check --answer` with the files of other puzzle programs, which keep an answer beside the puzzle.

use std::fs;

use serde_json::{Value, json};

use crate::support::*;

/// The verdict on an answer's file.
fn verdict(puzzle: &str, answer: impl AsRef<[u8]>) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, answer).unwrap();
    feed(command("check --answer").arg(file.path()), puzzle).out.trim().to_owned()
}

fn solved(puzzle: &str, form: &str) -> Value {
    serde_json::from_str(&run(&format!("solve --to {form}"), puzzle).out).unwrap()
}

#[test]
fn a_stored_solution_is_marked() {
    for (form, place) in [("ipuz", "/solution/0/3"), ("fpuzzles", "/solution/3")] {
        let mut file = solved(UNIQUE, form);
        assert_eq!(verdict(UNIQUE, file.to_string()), "correct", "{form}");
        *file.pointer_mut(place).unwrap() = json!(5);
        assert_eq!(verdict(UNIQUE, file.to_string()), "wrong", "{form}");
    }
    let lettered = run("generate sudoku --size 4 --symbols WORD --seed 1", "").out;
    for form in ["ipuz", "fpuzzles"] {
        assert_eq!(verdict(&lettered, solved(&lettered, form).to_string()), "correct", "{form}");
    }
}

#[test]
fn a_players_entries_come_before_the_solution() {
    for (entry, expected) in [(2, "incomplete"), (5, "wrong")] {
        let (mut ipuz, mut fpuzzles) = (solved(UNIQUE, "ipuz"), solved(UNIQUE, "fpuzzles"));
        ipuz["saved"] = ipuz["puzzle"].clone();
        ipuz["saved"][0][3] = json!(entry);
        fpuzzles["grid"][0][3]["value"] = json!(entry);
        assert_eq!([ipuz, fpuzzles].map(|file| verdict(UNIQUE, file.to_string())), [expected; 2]);
    }
}

#[test]
fn a_crosswords_stored_answer_is_marked() {
    let puzzle = include_str!("../../examples/puzzles/crossword.txt");
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.ipuz", "a.puz"] {
        feed(command(&format!("solve -o {name}")).current_dir(&folder), puzzle);
        assert_eq!(verdict(puzzle, fs::read(folder.path().join(name)).unwrap()), "correct", "{name}");
    }
    let mut file = solved(puzzle, "ipuz");
    file["saved"] = serde_json::from_str(&file["solution"].to_string().replace('A', "E")).unwrap();
    assert_eq!(verdict(puzzle, file.to_string()), "wrong");
}

#[test]
fn a_file_with_no_answer_is_refused() {
    assert_eq!(verdict(UNIQUE, run("convert --to ipuz", UNIQUE).out), "invalid");
}

#[test]
fn a_players_entries_count_beside_revealed_letters() {
    let puzzle = "____\n_##_\n____\n\nfrog, fan, gem, norm";
    for (entry, expected) in [("R", "incomplete"), ("A", "wrong")] {
        let mut file = solved(puzzle, "ipuz");
        file["puzzle"][0][0] = json!({"cell": 1, "value": "F"});
        file["saved"] = json!([["", entry, "", ""], ["", "#", "#", ""], ["", "", "", ""]]);
        assert_eq!(verdict(puzzle, file.to_string()), expected);
    }
}

#[test]
fn an_answer_is_read_as_a_spreadsheet_saves_it() {
    for (before, after) in [("\"", "\""), ("", ".0"), ("", "E+00")] {
        let field = |c: char| if c.is_ascii_digit() { format!("{before}{c}{after}") } else { c.into() };
        let sheet: String = rows(ANSWER, ",").chars().map(field).collect();
        assert_eq!(verdict(UNIQUE, &sheet), "correct", "{sheet}");
    }
}

#[test]
fn lines_of_spaces_around_an_answer_are_no_rows() {
    let puzzle = "____\n_##_\n____\n\nfrog, fan, gem, norm";
    assert_eq!(verdict(puzzle, "  \nfrog\na##e\nnorm\n \n"), "correct");
    assert_eq!(verdict(puzzle, "frog\n    \nnorm\n"), "incomplete");
}

#[test]
fn a_row_that_starts_with_a_block_is_no_comment() {
    let puzzle = "#__\n___\n\nab, cde, ad, be\n";
    for answer in ["# a b/c d e", "# a b\nc d e", "# my answer\n#ab\ncde"] {
        assert_eq!(verdict(puzzle, answer), "correct", "{answer}");
    }
}

#[test]
fn a_spreadsheets_empty_rows_and_columns_are_no_cells() {
    let puzzle = "____\n_##_\n____\n\nfrog, fan, gem, norm";
    let sheet = ",,,,\nf,r,o,g,\n\"a\",#,#, \"e\",\nn,o,r,m,\n,,,,\n";
    for separator in [",", ";", "\t"] {
        assert_eq!(verdict(puzzle, sheet.replace(',', separator)), "correct", "{separator}");
    }
}

#[test]
fn an_array_of_rows_is_an_answer() {
    let rows = "[[1, 3, 2, 4], [2, 4, 1, 3], [3, 1, 4, 2], [4, 2, 3, 1]]";
    for (answer, expected) in [
        (rows.to_owned(), "correct"),
        (rows.replace("], ", "],\n"), "correct"),
        (rows.replace("3, 2", "2, 3"), "wrong"),
    ] {
        assert_eq!(verdict("1..4..1..1..4.3.", answer), expected);
    }
}
