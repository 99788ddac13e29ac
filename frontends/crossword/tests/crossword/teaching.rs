//! A criss-cross with clues, from a teacher's list.

use quandary_puzzle::Puzzle;
use serde_json::Value;

use crate::converting::{as_ipuz, to_convert};
use crate::generating::generate;
use crate::{text, words, written};

/// Each entry as the solution spells it from its clue's number, with that clue.
fn entries(file: &Value) -> Vec<String> {
    let rows = file["puzzle"].as_array().unwrap();
    let mut found = Vec::new();
    for (name, down) in [("Across", 0), ("Down", 1)] {
        for clue in file["clues"][name].as_array().unwrap() {
            let place = |(r, row): (usize, &Value)| {
                Some((r, row.as_array()?.iter().position(|label| *label == clue[0])?))
            };
            let (r, c) = rows.iter().enumerate().find_map(place).unwrap();
            let letters =
                (0..).map_while(|step| file["solution"][r + step * down][c + step * (1 - down)].as_str());
            found.push(format!(
                "{}: {}",
                String::from_iter(letters.take_while(|&own| own != "#")),
                clue[1].as_str().unwrap()
            ));
        }
    }
    found.sort();
    found
}

#[test]
fn words_with_clues_read_as_people_write_them() {
    for list in [
        "cat: It purrs, and sleeps\ntea pot: For a drink\nant: A worker",
        "Animals\n\n1. CAT - It purrs, and sleeps\n2. TEA POT - For a drink\n3. ANT - A worker\n",
        "cat\tIt purrs, and sleeps\ntea pot\tFor a drink\n\nant\tA worker",
        "cat,\"It purrs, and sleeps\"\ntea pot,For a drink\nant,A worker",
        "Clue;Word\nIt purrs, and sleeps;cat\nFor a drink;tea pot\nA worker;ant",
        "Unit 3: Animals\nName: ______\n\ncat (3): It purrs, and sleeps\ntea pot (noun): For a drink\nant: A worker",
        "1 cat | It purrs, and sleeps\n2 tea pot | For a drink\n3 ant | A worker",
        "1\tcat\tIt purrs, and sleeps\n2\ttea pot\tFor a drink\n3\tant\tA worker",
        "cat—It purrs, and sleeps\ntea pot- For a drink\nant – A worker",
        "Question,Answer\n\"It purrs, and sleeps\",cat\nFor a drink,tea pot\nA worker,ant",
        "word,clue\ncat,It purrs, and sleeps\ntea pot,For a drink\nant,A worker",
        "cat,\"It purrs, and sleeps\"\ntea pot,\"For a drink\"\nant,\"A worker\"",
        "Title: Mixed\ncat = It purrs, and sleeps\ntea pot = For a drink\nant = A worker",
    ] {
        let puzzle = generate(&words(list), 1).unwrap();
        let expected = ["ANT: A worker", "CAT: It purrs, and sleeps", "TEAPOT: For a drink (3,3)"];
        assert_eq!(entries(&as_ipuz(&puzzle)), expected, "{list}");
        assert_eq!(entries(&as_ipuz(&to_convert(written(&puzzle, "puz").unwrap()))), expected, "{list}");
    }
    let error = generate(&words("cat: It purrs\nant: A worker\nbee\nowl: It hoots"), 1).unwrap_err();
    assert!(error.to_string().starts_with("list:3:1: expected a word and its clue"));
}

#[test]
fn a_worksheet_gives_nothing_away_and_has_a_key() {
    let puzzle = generate(&words("cat: It purrs\nant: A worker"), 1).unwrap();
    let sheet = text(&puzzle, "pretty");
    assert!(
        sheet.contains("It purrs") && !sheet.to_lowercase().contains("cat") && !sheet.contains('['),
        "{sheet}"
    );
    let outcome = puzzle.solve().unwrap();
    let entries = puzzle.slots().iter().map(|&slot| puzzle.entry(slot, &outcome.answers()[0]).unwrap());
    assert_eq!(std::collections::BTreeSet::from_iter(entries), ["ANT".to_owned(), "CAT".to_owned()].into());
}

#[test]
fn the_grid_keeps_within_its_size_and_what_does_not_fit_is_named() {
    let list =
        "hippopotamus: Big\nzebra: Striped\nbear: Brown\ntiger: Fierce\nemu: Fast\nowl: Wise\nrat: Small";
    for seed in 0..10 {
        let puzzle = generate(&words(list).with_value("size", "5x7"), seed).unwrap();
        let (board, warning) = (puzzle.board(), puzzle.notes().warnings.concat());
        assert!(board.columns() <= 5 && board.rows() <= 7 && warning.contains("HIPPOPOTAMUS"), "seed {seed}");
        assert_eq!(puzzle.slots().len() + warning.split(", ").count(), 7, "{warning}");
    }
}
