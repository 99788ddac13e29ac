//! Links of SudokuPad, SudokuMaker and Penpa+.

use quandary_puzzle::Status;
use serde_json::{Value, json};

use super::*;

const BOXES: &str = "[[[0,0],[0,1],[1,0],[1,1]],[[0,2],[0,3],[1,2],[1,3]],[[2,0],[2,1],[3,0],[3,1]],[[2,2],[2,3],[3,2],[3,3]]]";

fn sudokupad(fields: &str) -> Sudoku {
    let text = format!("{{ce:[[{{v:1}},,,],[,,,],[,,,],[,,,]],re:{BOXES},{fields}}}");
    read(&format!("https://sudokupad.app/scl{}", lz_str::compress_to_base64(&text)))
}

fn with_a_one(marks: &str) -> Sudoku {
    read(&format!("box: 2x2\n1...............\n{marks}"))
}

fn is_unknown(puzzle: &Sudoku) -> bool {
    puzzle.run(&Task::check()).unwrap().status() == Status::Unknown
}

#[test]
fn drawings_that_can_mean_only_one_thing_are_marks() {
    for (fields, marks) in [
        ("ca:[{ce:[[1,1],[1,2]],v:5},{v:'title: It\\'s mine'}]", "cage 5: r2c2 r2c3"),
        (
            "l:[{wp:[[3.5,0.5],[1.5,2.5]],c:CFCFCF,th:20}],u:[{ct:[1.5,2.5],w:0.85,h:0.85,r:t,c2:CFCFCF}]",
            "thermometer: r2c3 r3c2 r4c1",
        ),
        (
            "a:[{wp:[[1.5,1.85],[1.5,2.5],[2.3,2.5]]}],o:[{ct:[1.5,1.5],w:0.8,h:0.8,r:t,c2:#F}]",
            "arrow: r2c2 r2c3 r3c3",
        ),
        (
            "o:[{ct:[1,0.5],w:0.3,h:0.3,r:t,c2:#0},{ct:[2.5,3],w:0.25,h:0.25,te:'V'}]",
            "ratio: r1c1 r2c1\nxv 5: r3c3 r3c4",
        ),
        ("o:[{ct:[2,2],w:0.7,h:0.7,r:t,c2:#F,te:'1 2'}]", "quadruple 1 2: r2c2 r2c3 r3c2 r3c3"),
        ("l:[{wp:[[0,0],[4,4]],c:34BBE6}]", "rules: diagonal-down"),
    ] {
        let puzzle = sudokupad(fields);
        assert!(puzzle == with_a_one(marks) && !is_unknown(&puzzle), "{fields}");
    }
}

#[test]
fn a_coloured_line_is_a_mark_only_if_the_prose_or_the_solution_bears_that_out() {
    let line = "l:[{wp:[[1.5,1.5],[1.5,3.5]],c:F067F0}]";
    assert!(sudokupad(line) == with_a_one("") && is_unknown(&sudokupad(line)));
    assert_eq!(
        sudokupad(&format!("{line},metadata:{{rules:'Renban lines.'}}")),
        with_a_one("renban: r2c2 r2c3 r2c4")
    );
    assert_eq!(
        sudokupad(&format!("{line},metadata:{{solution:'1234432121433412'}}")),
        with_a_one("renban: r2c2 r2c3 r2c4")
    );
    assert!(is_unknown(&sudokupad(&format!("{line},metadata:{{solution:'1234341221434321'}}"))));
}

#[test]
fn our_link_draws_its_marks_and_is_not_believed_once_they_are_changed() {
    let link =
        written(&with_a_one("cage 5: r2c2 r2c3\nthermometer: r4c1 r4c2\nnabner: r3c3 r3c4"), "link").unwrap();
    let packed = link
        .trim()
        .strip_prefix("https://sudokupad.app/scl")
        .unwrap()
        .replace("%2F", "/")
        .replace("%2B", "+");
    let mut document: Value =
        serde_json::from_str(&String::from_utf16(&lz_str::decompress_from_base64(&packed).unwrap()).unwrap())
            .unwrap();
    assert_eq!(document["cages"], json!([{"cells": [[1, 1], [1, 2]], "value": "5"}]));
    assert_eq!(document["lines"][1]["wayPoints"], json!([[2.5, 2.5], [2.5, 3.5]]));
    document["cages"][0]["value"] = "6".into();
    let edited = read(&format!("scl{}", lz_str::compress_to_base64(&document.to_string())));
    assert_eq!(edited, with_a_one("cage 6: r2c2 r2c3\nthermometer: r4c1 r4c2"));
    assert!(is_unknown(&edited));
}

#[test]
fn sudokumakers_constraints_are_read_by_their_types() {
    let read_with = |constraints: Value| {
        let basics = [
            json!({"type": 0}),
            json!({"type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]}),
        ];
        let all = [&basics[..], constraints.as_array().unwrap()].concat();
        let document = json!({"formatVersion": "1.5.0", "puzzle": {"size": 4, "cells": [{"given": true, "value": 1}], "constraints": all}});
        read(&format!(
            "https://sudokumaker.app/?puzzle={}",
            lz_str::compress_to_encoded_uri_component(&document.to_string())
        ))
    };
    let known = read_with(json!([
        {"type": 13, "disabled": true},
        {"type": 11},
        {"type": 301, "cages": [{"value": 5, "cells": [5, 6]}]},
        {"type": 200, "clues": [{"value": 1, "edge": 1}, {"value": 1, "edge": 4}], "negative": []},
        {"type": 408, "bulbsWithArrows": [{"bulbCells": [10], "arrows": [[10, 11, 15]]}]},
        {"type": 502, "clues": [{"value": 6, "outerCell": 17}]},
        {"type": 303, "clues": [{"corner": 12, "digits": [1]}]},
    ]));
    let marks = "rules: diagonal-up\ncage 5: r2c2 r2c3\ndifference: r1c1 r1c2\ndifference: r1c1 r2c1\narrow: r3c3 r3c4 r4c4\n\
                 x-sum 6: r2c4-r2c1\nquadruple 1: r2c2 r2c3 r3c2 r3c3";
    assert!(known == with_a_one(marks) && !is_unknown(&known));
    assert!(is_unknown(&read_with(
        json!([{"type": 1000, "definition": {"name": "Mine", "backend": {"code": "exit()"}}}])
    )));
}

#[test]
fn a_penpa_link_is_read_if_it_holds_a_sudoku() {
    let link = |edges: &str| {
        let drawing = format!(
            r#"{{zN:{{"18":["1",1,"1"]}},zT:[[42,43]],z6:[[27,28]],z1:{{"364":[" 5",1]}},zY:{{"228":[2,"circle_SS",2]}},zE:{{{edges}}}}}"#
        );
        let text = format!(
            "sudoku,4,4,38,0,1,1,190,190,91,91,0,0,0,0,Title: PuzZzZle,Author: ,,,OFF\n[0,0,0,0]\n{{}}\n{drawing}\n"
        );
        let bits = String::from_iter(
            miniz_oxide::deflate::compress_to_vec(text.as_bytes(), 6)
                .iter()
                .map(|byte| format!("{byte:08b}")),
        );
        let letters = Vec::from_iter(('A'..='Z').chain('a'..='z').chain('0'..='9').chain(['+', '/']));
        let letter = |bits: &[u8]| {
            letters[usize::from_str_radix(&format!("{:0<6}", str::from_utf8(bits).unwrap()), 2).unwrap()]
        };
        format!(
            "https://swaroopg92.github.io/penpa-edit/#m=solve&p={}",
            String::from_iter(bits.as_bytes().chunks(6).map(letter))
        )
    };
    let edges = Vec::from_iter(
        (0..4).map(|n| format!(r#""{},{}":2,"{},{}":2"#, 75 + 8 * n, 83 + 8 * n, 89 + n, 90 + n)),
    )
    .join(",");
    let puzzle = read(&link(&edges));
    assert_eq!(puzzle, with_a_one("cage 5: r2c2 r2c3\nthermometer: r4c1 r4c2\nratio: r3c3 r3c4"));
    assert_eq!(puzzle.board().title(), "Puzzle");
    assert!(
        read_all(link(""), "")
            .remove(0)
            .unwrap_err()
            .to_string()
            .contains("expected a Sudoku's boxes or regions")
    );
}

#[test]
fn a_link_with_too_many_constraints_is_refused() {
    let document = json!({"puzzle": {"size": 4, "constraints": vec![json!({"type": 15}); 1001]}});
    let packed = lz_str::compress_to_encoded_uri_component(&document.to_string());
    let error = read_all(format!("https://sudokumaker.app/?puzzle={packed}"), "").remove(0).unwrap_err();
    assert!(error.to_string().contains("at most 1000 constraints, found 1001"), "{error}");
}
