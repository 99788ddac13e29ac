//! A conversion keeps all that its form can hold, and accounts for the rest.

use serde_json::{Value, json};

use super::*;

fn full_document() -> Value {
    let mut document: Value = serde_json::from_str(&fpuzzles(PUZZLE, "")).unwrap();
    document["grid"][0][3] = json!({"value": 7, "c": "#ff0000"});
    document["grid"][0][4] = json!({"centerPencilMarks": [4, 5]});
    let fields = json!({
        "title": "A <b> & \u{9b}c", "author": "Someone", "ruleset": "puzzle: odd\n\nArrows: r1c1 # is 6.",
        "solution": ANSWER.bytes().map(|digit| digit - b'0').collect::<Vec<_>>(),
        "circle": [{"cells": ["R1C1"], "baseC": "#fff"}], "foglight": ["R1C1"], "metadata": {"source": "here"},
    });
    document.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    document
}

fn exported(puzzle: &Sudoku, form: &str) -> String {
    let mut text = Vec::new();
    puzzle.export(form, None, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn left_out(puzzle: &Sudoku, form: &str) -> Vec<String> {
    let extras = puzzle.notes().extras;
    extras.iter().filter(|extra| !extra.is_kept_by(form)).map(|extra| extra.name().to_owned()).collect()
}

#[test]
fn fpuzzles_comes_back_whole_from_itself_and_from_the_variant_form() {
    let mut document = full_document();
    let again = exported(&read(&document.to_string()), "fpuzzles");
    assert!(!again.contains('\u{9b}'));
    assert_eq!(serde_json::from_str::<Value>(&again).unwrap(), document);
    document["title"] = "A <b> & c".into();
    let variant = exported(&read(&document.to_string()), "variant");
    assert_eq!(
        serde_json::from_str::<Value>(&exported(&read(&variant), "fpuzzles")).unwrap(),
        document,
        "{variant}"
    );
}

#[test]
fn ipuz_keeps_the_texts_the_solution_and_the_entries() {
    let document = full_document();
    let puzzle = read(&document.to_string());
    let again: Value =
        serde_json::from_str(&exported(&read(&exported(&puzzle, "ipuz")), "fpuzzles")).unwrap();
    for place in ["/title", "/author", "/ruleset", "/solution", "/grid/0/3/value"] {
        assert_eq!(again.pointer(place), document.pointer(place), "{place}");
    }
    let lost =
        ["the cells' colours", "the player's pencil marks", "the field `foglight`", "the field `metadata`"];
    assert_eq!(left_out(&puzzle, "ipuz"), [&lost[..], &["the drawings (`circle`)"]].concat());
}

#[test]
fn ipuz_keeps_its_own_further_fields() {
    let mut document: Value = serde_json::from_str(&exported(&read(PUZZLE), "ipuz")).unwrap();
    (document["copyright"], document["difficulty"]) = ("2026".into(), "easy".into());
    document["puzzle"][0][0] = json!({"given": 6, "style": {"shapebg": "circle"}});
    let puzzle = read(&exported(&read(&document.to_string()), "variant"));
    assert_eq!(serde_json::from_str::<Value>(&exported(&puzzle, "ipuz")).unwrap(), document);
    assert_eq!(check(&puzzle), "unknown");
}

#[test]
fn a_form_that_would_drop_unread_prose_is_refused() {
    let puzzle = read(&fpuzzles(PUZZLE, r#""ruleset":"Mind the gap.""#));
    for form in ["line", "plain", "csv", "json"] {
        let error = written(&puzzle, form).unwrap_err().to_string();
        assert!(error.contains("the prose “Mind the gap”"), "{error}");
    }
    for form in ["variant", "ipuz", "fpuzzles", "pretty"] {
        let again = read_all(written(&puzzle, form).unwrap(), "").remove(0).unwrap();
        assert_eq!(check(&again), "unknown", "{form}");
    }
    assert!(written(&puzzle, "svg").unwrap().contains("Mind the gap."));
}

#[test]
fn symbols_that_a_form_cannot_name_are_reported() {
    let puzzle = read("W..D..W..W..D.R. symbols=WORD");
    assert_eq!(left_out(&puzzle, "csv"), ["the list of symbols (W,O,R,D)"]);
    assert!(left_out(&puzzle, "ipuz").is_empty());
}

#[test]
fn lines_that_sudokupad_does_not_know_are_also_drawn() {
    let puzzle = read("box: 2x2\nrenban: r1c1 r1c2\nwhispers: r2c1 r2c2");
    let text = exported(&puzzle, "fpuzzles");
    let drawn = serde_json::from_str::<Value>(&text).unwrap()["line"].take();
    assert_eq!(
        [&drawn[0]["lines"], &drawn[1]["lines"]],
        [&json!([["R1C1", "R1C2"]]), &json!([["R2C1", "R2C2"]])]
    );
    assert!(read(&text).notes().extras.is_empty());
}

#[test]
fn a_carried_field_cannot_smuggle_a_rule_in() {
    let error = Sudoku::read(&b"box: 2x2\nfpuzzles: {\"antiknight\":true}"[..]).unwrap_err().to_string();
    assert!(error.contains("found `antiknight`"), "{error}");
}
