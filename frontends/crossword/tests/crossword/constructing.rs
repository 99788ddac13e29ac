//! A constructor's work: good fills, pins and refills, clues, reports and new grids.

use std::collections::{BTreeMap, BTreeSet};

use quandary_crossword::Crossword;
use quandary_puzzle::{Format, Options, Puzzle, Source, Task};
use rand_core::SeedableRng;
use rand_pcg::Pcg32;
use serde_json::{Value, json};

use crate::brute_force::{below, runs};
use crate::converting::{as_ipuz, clued};
use crate::filling::fills;
use crate::generating::generate;
use crate::{dictionary, line, read_with, refusal_with, text};

/// Random words of five letters' alphabet with scores, of which grids have many fills.
fn random_list(seed: u64, lengths: std::ops::RangeInclusive<usize>, count: usize) -> BTreeMap<String, usize> {
    let rng = &mut Pcg32::seed_from_u64(seed);
    let mut entry = |length| {
        (String::from_iter((0..length).map(|_| b"abcfh"[below(rng, 5)] as char)), 10 + 10 * below(rng, 6))
    };
    lengths.flat_map(|length| std::iter::repeat_n(length, count)).map(&mut entry).collect()
}

fn options(list: &BTreeMap<String, usize>) -> Options {
    dictionary(&String::from_iter(list.iter().map(|(word, score)| format!("{word};{score}\n"))))
}

fn entries(fill: &str) -> Vec<String> {
    runs(&Vec::from_iter(fill.split_terminator('/').map(Vec::from)))
        .into_iter()
        .map(|(.., word)| word)
        .collect()
}

fn answers(crossword: &Crossword, task: &Task) -> Vec<String> {
    crossword.run(task).unwrap().answers().iter().map(|answer| line(crossword, answer)).collect()
}

#[test]
fn no_entry_is_anothers_inflection_unless_that_is_allowed() {
    let list = dictionary("cat\ncats\ncoat\ncow");
    assert_eq!(fills("____/_###/_###", &list), ["cats/o###/w###", "coat/a###/t###", "coat/o###/w###"]);
    assert_eq!(fills("____/_###/_###", &list.clone().with_switch("allow-similar")).len(), 4);
    assert_eq!(fills("cats/_###/_###", &list), ["cats/o###/w###"]);
    assert_eq!(fills("cats/a###/t###", &list), ["cats/a###/t###"]);
    let broken = read_with("____/_###/_###", &list).verify(&[2, 0, 19, 18, 0, 19]).unwrap_err();
    assert_eq!(broken.cause(), "1 across is cats and 1 down is cat");
}

#[test]
fn a_word_square_needs_repeats() {
    let list = dictionary("bit\nice\nten");
    assert_eq!(fills("___/___/___", &list), [""; 0]);
    assert_eq!(fills("___/___/___", &list.with_switch("allow-repeats")), ["bit/ice/ten"]);
}

#[test]
fn a_small_grid_gets_the_best_worst_entry_there_is() {
    for seed in 0..10 {
        let list = random_list(seed, 3..=3, 60);
        let worst = |fill: &String| entries(fill).iter().map(|word| list[word]).min();
        let crossword = read_with("___/___/___", &options(&list));
        let best = answers(&crossword, &Task::solve_all()).iter().filter_map(worst).max();
        assert_eq!(answers(&crossword, &Task::solve()).first().and_then(worst), best, "seed {seed}");
    }
}

#[test]
fn a_few_fills_share_no_entry_in_a_slot_and_all_come_if_there_are_no_more() {
    let crossword = read_with("____/____/____/____", &options(&random_list(1, 4..=4, 400)));
    let found = answers(&crossword, &Task::solve_up_to(4));
    assert_eq!(
        BTreeSet::from_iter(found.iter().flat_map(|fill| entries(fill).into_iter().enumerate())).len(),
        4 * 8
    );
    let few = dictionary("cat;60\ncow;10\ncab;30");
    let mut found = answers(&read_with("___/_##/_##", &few), &Task::solve_up_to(10));
    found.sort();
    assert_eq!((found.len(), found), (6, fills("___/_##/_##", &few)));
}

#[test]
fn json_and_the_terminal_show_the_scores() {
    let crossword = read_with("c__/_##/w##", &dictionary("cat;60\ncow;35"));
    let printed = |format| {
        let mut out = Vec::new();
        crossword.solve().unwrap().write(&mut out, format).unwrap();
        String::from_utf8(out).unwrap()
    };
    let record: Value = serde_json::from_str(&printed(Format::Json)).unwrap();
    assert_eq!(record["entries"][1], json!({"slot": "1 down", "word": "cow", "score": 35}));
    assert_eq!(
        [&record["worst"], &record["mean"], &record["weak"]],
        [&json!(35), &json!(47.5), &json!(["1 down"])]
    );
    assert!(
        printed(Format::Pretty).contains("scores: worst 35, mean 47.5\nweak, below 50: 1 down cow (35)\n")
    );
}

#[test]
fn a_pin_puts_a_word_in_and_a_refill_keeps_the_rest() {
    let list = dictionary("cat\ncow\nwet\ntot\ntit\nwit");
    let with = |flags: &[(&str, &str)]| {
        flags.iter().fold(list.clone(), |own, (flag, value)| own.with_value(flag, value))
    };
    assert_eq!(
        fills("___/_#_/___", &with(&[("pin", "1-across=Cat, 2D=t_t"), ("pin", "3 across=wit")])).len(),
        2
    );
    assert_eq!(fills("cat/o#o/wet", &with(&[("refill", "r2c2-r3c3")])).len(), 4);
    assert_eq!(
        fills("cat/o#o/wet", &with(&[("refill", "bottom-right"), ("pin", "3a")])),
        ["cat/o#i/wet", "cat/o#o/wet"]
    );
    assert_eq!(fills("cat/o#o/wet", &with(&[("refill", "2-down"), ("exclude", "tot")])), ["cat/o#i/wet"]);
    for (flag, value, cause) in [
        ("pin", "9a=cat", "no slot `9a`"),
        ("pin", "1a=cats", "1 across has 3 squares, but `cats` needs 4"),
        ("pin", "1a=cow", "which has A in r1c2"),
        ("refill", "r1c1-r4c4", "expected a corner"),
    ] {
        assert!(refusal_with("cat/o#o/wet", &with(&[(flag, value)])).contains(cause), "{value}");
    }
}

#[test]
fn a_refill_of_a_finished_file_drops_only_the_clues_of_what_it_empties() {
    let crossword =
        read_with(&clued().to_string(), &dictionary("cat\ncob").with_value("refill", "r2c1-r3c1"));
    assert_eq!(answers(&crossword, &Task::solve_all()), ["cat/o##/b##"]);
    assert_eq!(as_ipuz(&crossword)["clues"], json!({"Across": [[1, "1 &lt; 9 lives"]], "Down": [[1, ""]]}));
    assert!(crossword.notes().warnings[0].ends_with("change: `1 down`"));
}

#[test]
fn clues_go_by_word_or_by_slot() {
    let clues = Source::read("clues", "Cat: Tom <3\n1 down: It moos\ndog: Rex".as_bytes()).unwrap();
    let crossword = read_with("cat\no#o\nw#e", &Options::new().for_conversion().with_file("clues", clues));
    let file = as_ipuz(&crossword);
    assert_eq!(file["clues"], json!({"Across": [[1, "Tom &lt;3"]], "Down": [[1, "It moos"], [2, ""]]}));
    assert_eq!((&file["solution"][0], &file["puzzle"][0]), (&json!(["C", "A", "T"]), &json!([1, 0, 2])));
    assert_eq!(
        crossword.notes().warnings,
        ["these have clues, but are no entries: `dog`", "these have no clue yet: `2 down`"]
    );
}

#[test]
fn a_report_names_the_rules_that_a_grid_breaks() {
    let report = |grid: &str| text(&read_with(grid, &Options::new().for_conversion()), "report");
    assert!(!report("#___/____/____/___#").contains("fault"));
    assert!(report("#___#/_____/_____").contains("ok: left-right symmetry"));
    let faults = report("___#__/___#__/___###/_#####");
    let faults = Vec::from_iter(faults.lines().filter_map(|line| line.strip_prefix("fault: ")));
    let short = "4 short words: 4 across, 4 down, 5 down, 7 across";
    assert_eq!(faults, ["no symmetry", "2 pieces that no word joins", short, "1 unchecked square: r4c1"]);
}

#[test]
fn an_invented_grid_keeps_the_usual_rules_and_has_its_theme() {
    let list = random_list(2, 3..=9, 3_000);
    let base = options(&list).with_value("size", "9x8");
    for seed in 0..4 {
        let fill =
            text(&generate(&base.clone().with_value("theme", "Abba Fab,CHA-CHAH"), seed).unwrap(), "line")
                .to_lowercase();
        let (fill, words) = (fill.trim(), entries(fill.trim()));
        assert!(fill.chars().zip(fill.chars().rev()).all(|(a, b)| (a == '#') == (b == '#')), "{fill}");
        assert!(fill.len() == 9 * 8 + 7 && words.iter().all(|word| word.len() >= 3), "{fill}");
        assert_eq!(words.concat().len(), 2 * fill.matches(char::is_alphabetic).count(), "{fill}");
        assert_eq!(BTreeSet::from_iter(&words).len(), words.len());
        let unlisted =
            BTreeSet::from_iter(words.iter().filter(|&word| !list.contains_key(word)).map(|word| &**word));
        assert_eq!(unlisted, ["abbafab", "chachah"].into(), "{fill}");
    }
    let error = generate(&base.with_value("theme", "much too long"), 0).unwrap_err().to_string();
    assert!(error.ends_with("3 to 9 letters here, and `MUCHTOOLONG` has 11"), "{error}");
    let error =
        generate(&options(&random_list(2, 3..=4, 5)).with_value("size", "9x8"), 0).unwrap_err().to_string();
    assert!(error.contains("too few for every row and column"), "{error}");
}
