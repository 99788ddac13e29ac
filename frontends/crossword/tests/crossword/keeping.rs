//! Files as other programs write them are read, and a conversion keeps each part of them or names it.

use quandary_crossword::Crossword;
use serde_json::{Value, json};

use crate::converting::{as_ipuz, changed, clued, through_puz, to_convert};
use crate::{read, text, written};

/// A version 1.3 file of three rows, laid out from the format's description. `strings` start with the title.
fn puz(grids: &str, state: u8, strings: &[&[u8]], sections: &[(&str, &[u8])]) -> Vec<u8> {
    let sum =
        |bytes: &[u8]| bytes.iter().fold(0_u16, |sum, &byte| sum.rotate_right(1).wrapping_add(byte.into()));
    let (title, clues) = (strings[0], &strings[1..]);
    let shape = [(grids.len() / 6) as u8, 3, clues.len() as u8, 0, 1, 0, state, 0];
    let mut file =
        sum(&[&shape, grids.as_bytes(), title, &[0], &clues.concat()].concat()).to_le_bytes().to_vec();
    file.extend(b"ACROSS&DOWN\0..........1.3");
    file.resize(0x2c, 0);
    file.extend([&shape, grids.as_bytes(), title, b"\0\0\0", &clues.join(&0), b"\0\0"].concat());
    for (name, data) in sections {
        file.extend([name.as_bytes(), &[data.len() as u8, 0], &sum(data).to_le_bytes(), data, &[0]].concat());
    }
    file
}

const CORNER: &str = "CATO..W..----..-..";
const TEXTS: &[&[u8]] = &[b"Pets", b"Purrs", b"Moos"];

/// All of a file but its checksums and the header's unused bytes.
fn body(file: &[u8]) -> &[u8] {
    &file[0x2c..]
}

fn left_out(crossword: &Crossword, form: &str) -> Vec<String> {
    crossword
        .notes()
        .extras
        .iter()
        .filter(|extra| !extra.is_kept_by(form))
        .map(|extra| extra.name().to_owned())
        .collect()
}

#[test]
fn bytes_before_a_puz_header_are_passed_over() {
    for (preamble, lost) in [("\r\n", 0), ("\u{feff}", 0), ("Content-Type: application/x-crossword\n\n", 1)] {
        let crossword = to_convert([preamble.as_bytes(), &puz(CORNER, 0, TEXTS, &[])].concat());
        assert_eq!(text(&crossword, "ipuz"), text(&to_convert(puz(CORNER, 0, TEXTS, &[])), "ipuz"));
        assert_eq!(left_out(&crossword, "puz").len(), lost);
    }
}

#[test]
fn an_old_puz_file_may_be_in_utf_8_or_in_windows_1252() {
    let file = as_ipuz(&to_convert(puz(CORNER, 0, &["Café".as_bytes(), b"Caf\xe9 \x93cat\x94", b""], &[])));
    assert_eq!((&file["title"], &file["clues"]["Across"][0][1]), (&json!("Café"), &json!("Café “cat”")));
    // In Latin-1, this title would pass for UTF-8.
    let mut file = clued();
    (file["title"], file["clues"]) = (json!("Ã©"), json!({}));
    assert_eq!(through_puz(&to_convert(file.to_string()))["title"], "Ã©");
}

#[test]
fn a_hidden_square_is_a_block_that_stays_hidden() {
    let file = puz("CATO.:W::----.:-::", 0, TEXTS, &[]);
    let crossword = to_convert(&file);
    assert_eq!(body(&written(&crossword, "puz").unwrap()), body(&file));
    assert_eq!(as_ipuz(&crossword)["puzzle"], json!([[1, 0, 0], [0, "#", null], [0, null, null]]));
    assert_eq!(left_out(&to_convert(text(&crossword, "ipuz")), "puz"), ["which blocks are hidden squares"]);
}

#[test]
fn every_html_entity_is_decoded() {
    let title = "Caf&eacute; &mdash; &#233;&#xE9; &hearts; &amp;lt; 1 < 2 &c; <a href=\"x\">R&B</a>";
    let file = through_puz(&to_convert(changed("/title", json!(title))));
    assert_eq!(file["title"], "Café — éé ♥ &amp;lt; 1 &lt; 2 &amp;c; R&amp;B");
    assert_eq!(as_ipuz(&to_convert(changed("/solution/0/1", json!("&Eacute;"))))["solution"][0][1], "É");
}

#[test]
fn a_run_of_one_letter_may_have_a_clue() {
    let file = puz(CORNER, 0, &[b"Pets", b"Purrs", b"Moos", b"One", b"Tea", b"Nought", b"West"], &[]);
    let crossword = to_convert(&file);
    assert_eq!(body(&written(&crossword, "puz").unwrap()), body(&file));
    let clues = json!({
        "Across": [[1, "Purrs"], [4, "Nought"], [5, "West"]],
        "Down": [[1, "Moos"], [2, "One"], [3, "Tea"]],
    });
    let copy = to_convert(text(&crossword, "ipuz"));
    assert_eq!((&as_ipuz(&copy)["clues"], copy.slots().len()), (&clues, 2));
    assert_eq!(left_out(&copy, "puz"), ["the file's own numbers of cells", "the clues of single letters"]);
}

#[test]
fn a_puz_file_keeps_its_entries_marks_and_sections() {
    let marks = [0x80, 0x10, 0, 0, 0, 0, 0, 0, 0];
    let file = puz("CATO..W..CU--..-..", 0, TEXTS, &[("LTIM", b"42,1"), ("GEXT", &marks)]);
    let crossword = to_convert(&file);
    assert_eq!(body(&written(&crossword, "puz").unwrap()), body(&file));
    assert_eq!(as_ipuz(&crossword)["saved"], json!([["C", "U", 0], [0, "#", "#"], [0, "#", "#"]]));
    assert_eq!(through_puz(&to_convert(text(&crossword, "ipuz"))), as_ipuz(&crossword));
    assert_eq!(left_out(&crossword, "ipuz"), ["the sections `LTIM`", "the marks on a player's entries"]);
}

#[test]
fn a_puzzle_without_its_solution_says_so_in_both_forms() {
    let crossword = to_convert(puz("XXXX..X..----..-..", 2, TEXTS, &[]));
    assert!(as_ipuz(&crossword).get("solution").is_none());
    for copy in [to_convert(text(&crossword, "ipuz")), crossword, read("c__\n\ncat")] {
        assert_eq!(written(&copy, "puz").unwrap()[0x32], 2);
    }
    assert_eq!(written(&to_convert("___\n_##"), "puz").unwrap()[0x32], 0);
}

fn numbered_from_17(down: &str) -> Value {
    let mut file = clued();
    file["kind"] = json!(["http://ipuz.org/crossword/crypticcrossword#1"]);
    file["puzzle"][0][0] = json!(17);
    file["clues"] = json!({
        "Across": [{"number": 17, "clue": "Pet", "enumeration": "3", "hints": ["Purrs"]}],
        "Down:Verticales": [[17, down]],
    });
    file
}

#[test]
fn ipuz_keeps_its_own_numbers_and_all_that_its_clues_hold() {
    let file = numbered_from_17("Bigger than 17-Across");
    let crossword = to_convert(file.to_string());
    assert_eq!(as_ipuz(&crossword), file);
    assert_eq!(left_out(&crossword, "ipuz"), [""; 0]);
    assert!(text(&crossword, "svg").contains(">17. Pet (3)<"));
}

#[test]
fn renumbering_is_refused_if_a_clue_refers_to_a_number_and_else_named() {
    for clue in ["Bigger than 17-Across", "See 17", "Unlike 17a (3)"] {
        let error = written(&to_convert(numbered_from_17(clue).to_string()), "puz").unwrap_err();
        assert!(error.contains("would lose the file's own numbers"), "{error}");
    }
    let crossword = to_convert(numbered_from_17("Moos (17)").to_string());
    assert_eq!(through_puz(&crossword)["clues"]["Down"], json!([[1, "Moos (17)"]]));
    let lost = [
        "italics and other markup",
        "the file's own numbers of cells",
        "the fields `date`",
        "the clues' `Down:Verticales`, `hints`",
        "that it is cryptic",
    ];
    assert_eq!(left_out(&crossword, "puz"), lost);
}

#[test]
fn a_drawing_and_a_slot_list_keep_the_title_author_and_notes() {
    let preface =
        "// Pets\n// Author: Zoë\n// Copyright: © 2020\n// Notes: One\n// Notes:\n// Notes: ---- #2\n\n";
    let drawn = format!("{preface}___\n_##\n_##\n\n3 letters: CAT, COW\n");
    for form in ["drawn", "slots", "ipuz", "puz"] {
        assert_eq!(text(&to_convert(written(&read(&drawn), form).unwrap()), "drawn"), drawn, "{form}");
        assert_eq!(left_out(&read(&drawn), form), [""; 0]);
    }
    assert_eq!(left_out(&read(&drawn), "line"), ["the title", "the author", "the copyright", "the notes"]);
    assert_eq!(
        as_ipuz(&read("Pets\nby me\n\n___\n\ncat"))["notes"].as_str().unwrap().lines().next(),
        Some("by me")
    );
}

#[test]
fn a_drawing_names_the_solution_and_the_entries_that_it_cannot_hold() {
    let mut file = as_ipuz(&read("___\n\ncat"));
    (file["solution"], file["saved"]) = (json!([["C", "A", "T"]]), json!([["K", "", ""]]));
    assert_eq!(left_out(&to_convert(file.to_string()), "drawn"), ["the solution", "a player's entries"]);
    assert_eq!(left_out(&read("___\n\n# mine\ncat"), "drawn"), ["the comments among the words"]);
}

#[test]
fn an_open_cell_in_no_slot_stays_open() {
    let mut file = as_ipuz(&read("___\n###\n###\n\ncat"));
    file["puzzle"][2][0] = json!(0);
    assert_eq!(through_puz(&to_convert(file.to_string())), file);
}

#[test]
fn no_text_form_has_a_character_that_a_terminal_would_obey() {
    let hostile = json!("a\u{7f}\u{9b}\u{202e}&#155;b");
    let mut file = as_ipuz(&read("___\n\ncat"));
    for key in ["title", "author", "copyright", "publisher"] {
        file[key] = hostile.clone();
    }
    let crossword = to_convert(file.to_string());
    for form in ["ipuz", "drawn", "slots", "line", "svg", "pretty"] {
        assert!(!text(&crossword, form).contains(['\u{7f}', '\u{9b}', '\u{202e}']), "{form}");
    }
    assert_eq!(as_ipuz(&crossword), file);
}
