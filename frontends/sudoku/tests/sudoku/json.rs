//! JSON as its specification and ipuz's allow it to be written.

use super::*;

fn ipuz(first_row: &str, fields: &str) -> String {
    format!(
        r#"{{"kind":["http://ipuz.org/sudoku#1"],{fields}"puzzle":[[{first_row}],[0,0,0,0],[0,0,0,0],[0,0,0,0]]}}"#
    )
}

#[test]
fn a_puzzle_is_found_at_any_depth() {
    let deep =
        format!(r#"{}{{ "a:[" : "{PUZZLE}", "b": {{}} }}{}"#, r#"[[], {"k": "#.repeat(60), "}]".repeat(60));
    assert_eq!(read(&deep), read(PUZZLE));
}

#[test]
fn a_key_that_comes_twice_loses_no_puzzle() {
    assert_eq!(read_all(format!(r#"{{"p":"{PUZZLE}","p":"{PUZZLE}"}}"#), "").iter().flatten().count(), 2);
}

#[test]
fn ipuz_may_be_wrapped_in_a_call() {
    let bare = ipuz("1,2,0,0", "");
    for wrapped in [format!("ipuz({bare});"), format!("ipuz(\n{bare}\n)\n")] {
        assert_eq!(read(&wrapped), read(&bare));
    }
}

#[test]
fn symbols_may_be_escaped() {
    let plain = ipuz(r#""α","δ",0,0"#, r#""charset":"αβγδ","#);
    assert_eq!(read(&plain.replace('α', r"\u03b1")), read(&plain));
    let error = Sudoku::read(ipuz(r#"0,"\u03b1",0,0"#, "").as_bytes()).unwrap_err().to_string();
    assert!(error.contains(":1:52: ") && error.contains("found `α`"), "{error}");
}

#[test]
fn signs_that_compare_cells_are_refused() {
    for text in [
        ipuz(r#"{"style":{"lessthan":"R"}},0,0,0"#, ""),
        ipuz(r#"{"style":"more"},0,0,0"#, r#""styles":{"more":{"greaterthan":"B"}},"#),
    ] {
        let error = Sudoku::read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains("signs that compare cells"), "{error}");
    }
}

#[test]
fn omitted_cells_are_refused_unless_they_are_the_only_blanks() {
    for (row, place) in [("1,null,0,0", ":1:51: "), (r#"1,{"given":null},0,0"#, ":1:60: ")] {
        let error = Sudoku::read(ipuz(row, "").as_bytes()).unwrap_err().to_string();
        assert!(error.contains(place) && error.contains("omitted cells"), "{error}");
    }
    let plain = ipuz("1,2,0,0", "");
    assert_eq!(read(&plain.replace('0', "null")), read(&plain));
}

#[test]
fn symbols_that_no_charset_holds_are_written_as_numbers() {
    let puzzle = read("do,.,.,fa,.,.,do,.,.,do,.,.,fa,.,mi,. symbols=do,re,mi,fa");
    assert_eq!(read(&written(&puzzle, "ipuz").unwrap()), read("1..4..1..1..4.3."));
}
