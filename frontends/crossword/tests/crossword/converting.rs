//! Conversions keep everything, or are refused with what they would lose.

use quandary_crossword::Crossword;
use quandary_puzzle::{Options, Puzzle};
use rand_core::SeedableRng;
use rand_pcg::Pcg32;
use serde_json::{Value, json};

use crate::brute_force::below;
use crate::{dictionary, read, read_with, refusal, refusal_with, text, verdict, written};

pub fn to_convert(bytes: impl AsRef<[u8]>) -> Crossword {
    let bytes = bytes.as_ref();
    Crossword::read_with(bytes, &Options::new().for_conversion())
        .unwrap_or_else(|error| panic!("{error}\n{}", String::from_utf8_lossy(bytes)))
}

pub fn clued() -> Value {
    json!({
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        "title": "Cats &amp; <i>cows</i>",
        "author": "Zoë",
        "date": "01/02/2003",
        "dimensions": {"width": 3, "height": 3},
        "puzzle": [[1, {"cell": 0, "style": {"shapebg": "circle"}}, {"cell": 0, "value": "T"}], [0, "#", "#"], [0, "#", "#"]],
        "solution": [["C", "A", "T"], ["O", "#", "#"], ["W", "#", "#"]],
        "clues": {"Across": [[1, "1 &lt; 9 lives"]], "Down": [[1, "It says “moo”"]]},
    })
}

pub fn changed(path: &str, value: Value) -> String {
    let mut file = clued();
    *file.pointer_mut(path).unwrap() = value;
    file.to_string()
}

pub fn as_ipuz(crossword: &Crossword) -> Value {
    serde_json::from_str(&text(crossword, "ipuz")).unwrap()
}

pub fn through_puz(crossword: &Crossword) -> Value {
    as_ipuz(&to_convert(written(crossword, "puz").unwrap()))
}

#[test]
fn a_fill_in_comes_back_from_every_form() {
    let texts = [
        "// Frogs\n\n____\n_##_\n____\n\n3 letters: FAN, GEM\n4 letters: FROG, NORM\n",
        "0_#__\n\n2 digits: 07, 07\n",
        "É__\n\n3 letters: ÉTÉ\n",
    ];
    for drawn in texts {
        for form in ["drawn", "ipuz", "puz"] {
            let copy = Crossword::read(&written(&read(drawn), form).unwrap()[..]).unwrap();
            assert_eq!(text(&copy, "drawn"), drawn, "{form}");
        }
        assert_eq!(verdict(&read(&text(&read(drawn), "line"))), verdict(&read(drawn)));
    }
    let slots = text(&read(texts[0]), "slots");
    assert_eq!(slots, "// Frogs\n\n4 3 4\n0 2 4 h\n0 2 3 v\n3 2 3 v\n0 0 4 h\nFAN\nGEM\nFROG\nNORM\n");
    assert_eq!(text(&read(&slots), "drawn"), texts[0]);
}

#[test]
fn any_partly_filled_grid_comes_back_unchanged() {
    let (mut kept, mut refused) = (0, Vec::new());
    for seed in 0..500 {
        let rng = &mut Pcg32::seed_from_u64(seed);
        let (height, width, marks) =
            (1 + below(rng, 4), 2 + below(rng, 4), [&b"___#X"[..], b"_#AB0AB0AB"][seed as usize % 2]);
        let row = |_| {
            (0..width).map(|_| char::from(marks[below(rng, marks.len())])).chain(['/']).collect::<String>()
        };
        let grid: String = (0..height).map(row).collect();
        let Ok(crossword) =
            Crossword::read_with(grid.as_bytes(), &Options::new().with_form("line").for_conversion())
        else {
            continue;
        };
        let to_fill = read_with(&grid.replace('/', "\n"), &dictionary("A"));
        assert_eq!(text(&to_fill, "line"), text(&crossword, "line"));
        for form in ["drawn", "ipuz", "puz"] {
            let Ok(bytes) = written(&crossword, form).map_err(|_| refused.push(form)) else {
                continue;
            };
            assert_eq!(text(&to_convert(bytes), "line"), text(&crossword, "line"), "{form}");
            kept += 1;
        }
    }
    // In a tiny drawing, a row of letters may pass for the list of words of the rest.
    assert!(
        kept > 1_300 && refused.len() < 50 && refused.iter().all(|&form| form == "drawn"),
        "{kept} {refused:?}"
    );
}

#[test]
fn a_list_that_does_not_match_its_grid_is_still_converted() {
    for file in ["___#\n\ncat, dog, ox", "cat, dog, ox\n\n___#", "___#\ncat;dog;ox"] {
        assert_eq!(text(&to_convert(file), "line"), "___#/ ox,cat,dog\n");
    }
}

#[test]
fn ipuz_keeps_all_and_puz_all_but_markup_and_other_fields() {
    let crossword = to_convert(clued().to_string());
    assert_eq!(as_ipuz(&crossword), clued());
    let puz = written(&crossword, "puz").unwrap();
    assert!(String::from_utf8_lossy(&puz).contains("Cats & cows\0Zoë\0\u{0}1 < 9 lives\0It says “moo”\0"));
    let mut expected = clued();
    expected["title"] = json!("Cats &amp; cows");
    expected.as_object_mut().unwrap().remove("date");
    assert_eq!(as_ipuz(&to_convert(puz)), expected);
}

#[test]
fn ipuz_is_read_in_its_other_spellings() {
    let clues =
        json!({"Across:Horizontal": [{"number": "1", "clue": "Pet", "enumeration": "3"}], "Down": ["Ox"]});
    let file = format!("ipuz({})", changed("/clues", clues).replace("\"#\"", "null").replace('/', "\\/"));
    assert_eq!(
        through_puz(&to_convert(file))["clues"],
        json!({"Across": [[1, "Pet (3)"]], "Down": [[1, "Ox"]]})
    );
}

#[test]
fn a_complete_solution_is_ignored_and_a_partial_one_is_given() {
    let fill = |file: String| verdict(&read_with(&file, &dictionary("CAT\nCOW\nBAT\nBEE")));
    assert_eq!(fill(clued().to_string()), "multiple");
    assert_eq!(fill(changed("/solution/1/0", json!(0))), "CAT/O##/W##");
    assert!(refusal(&clued().to_string()).ends_with("give --dictionary FILE or --words FILE"));
}

#[test]
fn a_form_that_would_lose_something_names_it() {
    for (file, form, lost) in [
        ("2 2 2\n0 0 2 h\n0 1 2 h\nab\ncd", "line", "the bars between its squares, where words touch"),
        ("4 1 2\n0 0 2 h\n2 0 2 h\nab\ncd", "puz", "the bars between its squares, where words touch"),
        ("1 12 3\n4 # 15", "puz", "the numbers that stand for letters"),
        ("Tied: r1c1=r1c3\n___", "line", "the tied squares"),
        ("1 1 1\n0 0 1 h\na", "puz", "the slot 1 across, which has one letter"),
        ("c__\n\ncat", "slots", "the given letters"),
        ("__?#", "puz", "the cells that `?` leaves out"),
        ("к__\n\nкот", "puz", "the letter `К`"),
        (&"_".repeat(256), "puz", "the rows and columns past 255"),
        (&clued().to_string(), "drawn", "the clues"),
        (&changed("/clues", json!({})), "line", "the circles or other styles of cells"),
        (&changed("/puzzle/0/1/style", json!({"color": "FF0000"})), "puz", "other than circles"),
    ] {
        let error = written(&to_convert(file), form).unwrap_err();
        assert!(error.ends_with(lost), "{error}");
    }
}

#[test]
fn an_ipuz_feature_that_cannot_be_kept_is_refused_by_name() {
    for (path, value, cause) in [
        ("/solution/0/1", json!("A".repeat(31)), "r1c2 is over the limit of 30 letters"),
        ("/solution/0/1", json!(["A", "U"]), "several answers (r1c2)"),
        ("/kind/0", json!("http://ipuz.org/crossword/diagramless#1"), "crossword/diagramless"),
        ("/clues", json!({"Diagonal": [[1, "x"]]}), "the direction `Diagonal`"),
        ("/clues/Down/0/0", json!(7), "no slot for the clue `7 down`"),
        ("/dimensions/width", json!(1_001), "limit of 1,000"),
        ("/puzzle/1", json!([0]), "expected 3 cells in row 2 of `puzzle`"),
    ] {
        let error = refusal_with(&changed(path, value), &Options::new().for_conversion());
        assert!(error.contains(cause), "{error}");
    }
    assert!(refusal("{\"kind\": [\"http://ipuz.org/crossword#1\"],\n oops}").starts_with("2:2: bad JSON"));
}

#[test]
fn a_puz_feature_that_cannot_be_kept_is_refused_by_name() {
    let sound = written(&to_convert(clued().to_string()), "puz").unwrap();
    let with = |at: usize, byte: u8| [&sound[..at], &[byte], &sound[at + 1..]].concat();
    for (bytes, cause) in [
        (with(0x32, 4), "a locked (scrambled) solution"),
        (with(0x32, 1), "a locked (scrambled) solution"),
        (with(0x31, 4), "a diagramless grid"),
        ([&sound[..], b"GRBS\x09\0\0\0\0\x01\0\0\0\0\0\0\0\0"].concat(), "the checksum of its rebuses"),
        (with(0x34, b'B'), "checksum does not match"),
        (sound[..0x38].to_vec(), "cut short, in its grid"),
    ] {
        let error = Crossword::read(&bytes[..]).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_damaged_file_is_refused_or_can_be_written_again() {
    let files = ["ipuz", "puz"].map(|form| (form, written(&to_convert(clued().to_string()), form).unwrap()));
    let mut read = 0;
    for seed in 0..4_000 {
        let rng = &mut Pcg32::seed_from_u64(seed);
        let (form, mut bytes) = files[below(rng, 2)].clone();
        let at = below(rng, bytes.len());
        let cut = (at + [0, 1, 1, 3, 999][below(rng, 5)]).min(bytes.len());
        bytes.splice(at..cut, [b"0019#\"[]{}&<A\0\xff\xc3"[below(rng, 16)]]);
        let Ok(crossword) =
            Crossword::read_with(&bytes[..], &Options::new().with_form(form).for_conversion())
        else {
            continue;
        };
        assert_eq!(as_ipuz(&to_convert(text(&crossword, "ipuz"))), as_ipuz(&crossword));
        assert!(written(&crossword, "svg").is_ok());
        read += 1;
    }
    assert!((300..3_000).contains(&read), "{read}");
}

#[test]
fn a_named_style_stays_a_name_unless_it_is_a_circle() {
    let mut file: Value = serde_json::from_str(&changed("/puzzle/0/1/style", json!("mine"))).unwrap();
    file["styles"] = json!({"mine": {"color": "FF0000"}});
    assert_eq!(as_ipuz(&to_convert(file.to_string())), file);
    file["styles"] = json!({"mine": {"shapebg": "circle"}});
    let puz = written(&to_convert(file.to_string()), "puz").unwrap();
    assert_eq!(as_ipuz(&to_convert(puz))["puzzle"], clued()["puzzle"]);
}

#[test]
fn a_clue_that_lists_its_cells_must_list_its_slots() {
    let with = |cells| changed("/clues/Across/0", json!({"number": 1, "clue": "Pet", "cells": cells}));
    for cells in [json!([[1, 1], [2, 1], [3, 1]]), json!([[0, 0], [1, 0], [2, 0]])] {
        assert_eq!(through_puz(&to_convert(with(cells)))["clues"]["Across"], json!([[1, "Pet"]]));
    }
    let error = refusal_with(&with(json!([[1, 1], [2, 1]])), &Options::new().for_conversion());
    assert!(error.contains("other cells than those of `1 across`"), "{error}");
}

#[test]
fn the_words_in_ipuz_notes_may_be_html() {
    let mut file = clued();
    file["notes"] = json!("<p>Words to fill in:<br>3 letters: <b>CAT</b>,&nbsp;COW</p>");
    assert_eq!(verdict(&read(&file.to_string())), "CAT/O##/W##");
}

#[test]
fn a_full_grid_on_one_line_is_read_back() {
    for line in ["ABC/\n", "AB/CD\n"] {
        assert_eq!(text(&to_convert(line), "line"), line);
    }
}
