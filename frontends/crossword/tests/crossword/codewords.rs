//! Codewords, checked by trying every way to give the numbers their letters.

use std::collections::{BTreeMap, BTreeSet};

use quandary_puzzle::{Options, Puzzle, Task};
use serde_json::json;

use crate::converting::{as_ipuz, changed, to_convert};
use crate::filling::fills;
use crate::generating::{generate, with_grid};
use crate::{check, dictionary, read_with, refusal, refusal_with, text, verdict};

const LIST: &str = "cat\ncow\ntot\nwet\nwit\ntea\nten\ntan\nnet\nnot\nant\nact\ntoe\ntwo\nowe\none\neat";

/// The solutions of a codeword as it is written.
fn by_brute_force(text: &str) -> usize {
    let (grid, starters) = text.split_once("\n\n").unwrap();
    let rows = Vec::from_iter(
        grid.lines().map(|row| Vec::from_iter(row.split(' ').map(|own| own.parse::<u32>().ok()))),
    );
    let columns = (0..rows[0].len()).map(|column| Vec::from_iter(rows.iter().map(|row| row[column])));
    let lines = Vec::from_iter(rows.iter().cloned().chain(columns));
    let runs = lines.iter().flat_map(|line| line.split(Option::is_none)).filter(|run| run.len() > 1);
    let starter = |text: &str| {
        text.split_once('=').map(|(code, letter)| (code.parse().unwrap(), letter.chars().next().unwrap()))
    };
    let mut keys = vec![BTreeMap::<u32, char>::from_iter(starters.split_whitespace().filter_map(starter))];
    for run in runs {
        let extended = |key: &BTreeMap<u32, char>, word: &str| {
            let mut key = key.clone();
            let agrees = run
                .iter()
                .zip(word.chars())
                .all(|(code, letter)| *key.entry(code.unwrap()).or_insert(letter) == letter);
            (agrees && word.len() == run.len() && BTreeSet::from_iter(key.values()).len() == key.len())
                .then_some(key)
        };
        keys = keys.iter().flat_map(|key| LIST.lines().filter_map(|word| extended(key, word))).collect();
    }
    keys.len()
}

#[test]
fn a_codeword_reads_as_people_write_it() {
    for file in [
        "1 12 3\n4 # 14\n5 6 3\n\n12=A",
        "1,12A,3\n4,,14\n5,6,3",
        "Puzzle 7\n\n01\tA12\t03\n04\t0\t14\n05\t06\t03\n",
        "| 1 | A | 3 |\n| 4 | ■ | 14 |\n| 5 | 6 | 3 |",
        "Given: A = 2\n\n1 2 3\n4 . 7\n5 6 3\n\nHave fun!",
    ] {
        assert_eq!(fills(file, &dictionary("cat\ncow\ntit\nwet\ntot\ndog\nbad")), ["cat/o#i/wet"], "{file}");
    }
    for file in ["123\n4#7\n563", "123/4#7/563"] {
        assert_eq!(
            fills(file, &dictionary("cat\ncow\ntit\nwet\ntot")),
            ["cat/o#i/wet", "cow/a#e/tit"][..1],
            "{file}"
        );
    }
    assert_eq!(check("123\n4##\n\n123 14"), "123/4##");
}

#[test]
fn a_bad_codeword_is_refused_at_its_place() {
    for (file, cause) in [
        ("1 12 3\n4 # 14 2", "2:9: expected a row of 3 squares, found 4"),
        ("1 12 3\n4 # 14\n\n9=A", "4:3: no square has the number 9"),
        ("1 12 3\n4 # 14\n\n1=A, 1=B", "4:8: 1 is given as `a` too"),
        ("1 12 3\n4 # 14\n\n1 is A", "4:1: expected starters"),
    ] {
        assert!(
            refusal_with(file, &dictionary(LIST)).starts_with(cause),
            "{}",
            refusal_with(file, &dictionary(LIST))
        );
    }
    assert!(refusal("1 12 3\n4 # 14").contains("give --dictionary FILE"));
}

#[test]
fn different_numbers_have_different_letters() {
    let puzzle = read_with("11 12 13\n## ## ##", &dictionary("tot\ntop"));
    assert_eq!(verdict(&puzzle), "top/###");
    assert!(puzzle.verify(&[19, 14, 19]).unwrap_err().to_string().contains("11 and 13 are both t"));
    assert_eq!(verdict(&read_with("11 12 11\n## ## ##", &dictionary("tot\ntop"))), "tot/###");
}

#[test]
fn a_generated_codeword_has_one_solution_and_few_starters() {
    let options = with_grid(dictionary(LIST), "___\n_#_\n___").with_switch("codeword");
    for seed in 0..20 {
        let puzzle = generate(&options, seed).unwrap();
        let file = text(&puzzle, "drawn");
        assert_eq!(by_brute_force(&file), 1, "{file}");
        assert!((2..=3).contains(&file.matches('=').count()), "{file}");
        let blank = format!("{}\n\n", file.split_once("\n\n").unwrap().0);
        let count = read_with(&blank, &dictionary(LIST)).run(&Task::count()).unwrap().count();
        assert_eq!(count, by_brute_force(&blank) as u64, "{blank}");
        assert_eq!(text(&to_convert(text(&puzzle, "ipuz")), "drawn").to_lowercase(), file);
    }
}

#[test]
fn a_codeword_cannot_have_an_entry_that_its_dictionary_lacks() {
    let options = with_grid(dictionary(LIST), "tit\n_#_\n___").with_switch("codeword");
    assert!(generate(&options, 0).unwrap_err().to_string().contains("a solver has only the dictionary"));
}

#[test]
fn an_ipuz_file_with_repeated_labels_is_a_codeword() {
    let labelled = |labels| {
        let mut file: serde_json::Value = serde_json::from_str(&changed("/puzzle", labels)).unwrap();
        file["clues"] = json!({});
        file.to_string()
    };
    let file = labelled(json!([[1, 2, 3], [2, "#", "#"], [4, "#", "#"]]));
    assert_eq!(fills(&file, &dictionary("cat\ncow\ncan")), ["can/a##/t##", "cat/a##/n##"]);
    assert_eq!(as_ipuz(&to_convert(&file))["puzzle"][1][0], json!(2));
    let broken = read_with(&file, &Options::new().for_conversion());
    assert!(verdict(&broken).starts_with("none: its own solution breaks a rule, number 2"));
}
