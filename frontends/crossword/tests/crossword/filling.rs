//! Fills from a dictionary, compared with those of trying every letter in every cell.

use std::collections::{BTreeMap, BTreeSet};

use quandary_crossword::Crossword;
use quandary_puzzle::{Options, Puzzle, Source, Task};
use rand_core::SeedableRng;
use rand_pcg::Pcg32;

use crate::brute_force::{below, runs};
use crate::{dictionary, line, read_with, refusal_with, verdict, words};

const LETTERS: &[u8] = b"abc";

pub fn fills(grid: &str, options: &Options) -> Vec<String> {
    let crossword = read_with(grid, options);
    let outcome = crossword.run(&Task::solve_all()).unwrap();
    let mut found: Vec<String> = outcome.answers().iter().map(|answer| line(&crossword, answer)).collect();
    found.sort();
    found
}

/// Rows of `#`, `_`, `?` and given letters, in which every open cell is in a slot.
fn random_grid(rng: &mut Pcg32) -> Option<Vec<Vec<u8>>> {
    let (height, width) = (1 + below(rng, 3), 2 + below(rng, 3));
    let mut cell = || b"_________####?abc"[below(rng, 17)];
    let rows: Vec<Vec<u8>> = (0..height).map(|_| (0..width).map(|_| cell()).collect()).collect();
    let is_open =
        |r: usize, c: usize| rows.get(r).and_then(|row| row.get(c)).is_some_and(|&cell| cell != b'#');
    let is_lone = |(r, c): (usize, usize)| {
        is_open(r, c)
            && ![(r + 1, c), (r.wrapping_sub(1), c), (r, c + 1), (r, c.wrapping_sub(1))]
                .iter()
                .any(|&(r, c)| is_open(r, c))
    };
    let has_lone = (0..height * width).any(|at| is_lone((at / width, at % width)));
    let blanks = rows.iter().flatten().filter(|&&cell| cell == b'_').count();
    (!has_lone && (1..=6).contains(&blanks)).then_some(rows)
}

/// Every grid of letters, with its total score if it is a fill.
fn fillings(rows: &[Vec<u8>], listed: &BTreeMap<String, usize>) -> Vec<(String, Option<usize>)> {
    let patterns: Vec<String> = runs(rows).into_iter().map(|(.., pattern)| pattern).collect();
    let kept: Vec<&String> = patterns.iter().filter(|pattern| !pattern.contains(['_', '?'])).collect();
    let fits = |word: &String, stub: &str| {
        word.len() == stub.len() && word.bytes().zip(stub.bytes()).all(|(a, b)| a == b || b == b'?')
    };
    let fill = |mut code: usize| {
        let mut rows = rows.to_vec();
        for cell in rows.iter_mut().flatten().filter(|cell| **cell == b'_') {
            (*cell, code) = (LETTERS[code % 3], code / 3);
        }
        let mut used = BTreeSet::new();
        let score =
            |((.., word), pattern): ((usize, usize, char, String), &String)| match pattern.contains('_') {
                _ if !word.contains('?') && !used.insert(word.clone()) => None,
                false => Some(0),
                true if word.contains('?') => {
                    listed.keys().chain(kept.iter().copied()).any(|listed| fits(listed, &word)).then_some(0)
                }
                true => listed.get(&word).copied(),
            };
        (
            String::from_utf8(rows.join(&b'/')).unwrap(),
            runs(&rows).into_iter().zip(&patterns).map(score).sum(),
        )
    };
    let blanks = rows.iter().flatten().filter(|&&cell| cell == b'_').count();
    (0..3_usize.pow(blanks as u32)).map(fill).collect()
}

#[test]
fn fills_the_best_total_and_the_verifier_agree_with_brute_force() {
    // How many grids had no fill, one, and several.
    let mut seen = [0; 3];
    for seed in 0..1_200 {
        let rng = &mut Pcg32::seed_from_u64(seed);
        let Some(rows) = random_grid(rng) else { continue };
        let (least, mut list, mut listed) = (below(rng, 2) * 30, String::new(), BTreeMap::new());
        for _ in 0..5 + below(rng, 40) {
            let word: String = (0..2 + below(rng, 3)).map(|_| char::from(LETTERS[below(rng, 3)])).collect();
            let score = below(rng, 120);
            list += &format!("{word};{score}\n");
            listed.entry(word).and_modify(|best: &mut usize| *best = score.max(*best)).or_insert(score);
        }
        listed.retain(|word, score| *score >= least && word != "ab");
        let options =
            dictionary(&list).with_value("min-score", &least.to_string()).with_value("exclude", "AB");
        let grid = String::from_utf8(rows.join(&b'/')).unwrap() + "/";
        let all = fillings(&rows, &listed);
        let expected: BTreeMap<&String, usize> =
            all.iter().filter_map(|(grid, total)| Some((grid, (*total)?))).collect();
        assert!(fills(&grid, &options).iter().eq(expected.keys().copied()), "{grid}\n{list}");

        let crossword = read_with(&grid, &options.with_switch("optimise"));
        let best = crossword.solve().unwrap().answers().first().map(|answer| line(&crossword, answer));
        assert_eq!(best.map(|best| expected[&best]), expected.values().copied().max(), "{grid}\n{list}");
        for (letters, total) in all.iter().step_by(5) {
            let answer: Vec<i64> =
                letters.bytes().filter(u8::is_ascii_lowercase).map(|l| (l - b'a').into()).collect();
            assert_eq!(crossword.verify(&answer).is_ok(), total.is_some(), "{grid}\n{letters}\n{list}");
        }
        seen[expected.len().min(2)] += 1;
    }
    assert!(seen.iter().all(|&count| count >= 30), "{seen:?}");
}

#[test]
fn an_entry_loses_its_spaces_and_punctuation_and_keeps_its_best_score() {
    let list = "# mine\nO'Neil;60\n  a la-do ; 70 ;a remark\nhello;5\nHELLO;80\nworld\nweeds;49\n\nminus;-3\nr2-d2!x;100\n";
    let options = dictionary(list).with_value("min-score", "50");
    assert_eq!(fills("_____", &options), ["ALADO", "HELLO", "ONEIL", "R2D2X", "WORLD"]);
}

#[test]
fn a_line_means_the_same_wherever_it_stands_in_the_list() {
    // Only a line with enough text after it can take the quick way.
    let padding = format!("\n{}", "#\n".repeat(20));
    for length in 2..=18 {
        for stray in ["", "Q", "@", "[", "`", "{", "1", "é", " "] {
            for score in ["", ";", ";7", ";49", ";51", ";100"] {
                let entry = format!("{}{stray}z{score}", &"azbycxdwevfugthsir"[..length - 1]);
                for grid in ["_".repeat(length), "_".repeat(length + 1)] {
                    let of = |list: &str| {
                        verdict(&read_with(&grid, &dictionary(list).with_value("min-score", "50")))
                    };
                    assert_eq!(of(&entry), of(&format!("{entry}{padding}")), "{entry}");
                }
            }
        }
    }
}

#[test]
fn any_script_fills_whatever_its_case_and_encoding() {
    assert_eq!(fills("___\n#_#\n#_#", &dictionary("кот\nОСА\nдым")), ["КОТ/#С#/#А#"]);
    assert_eq!(fills("É__", &dictionary("e\u{301}te\u{301}\nété\nete")), ["été"]);
    assert_eq!(fills("Ñ_\n##", &dictionary("no")), [""; 0]);
    let many: String = ('一'..).take(300).map(|letter| format!("{letter}{letter}\n")).collect();
    assert_eq!(fills("__", &dictionary(&many)).len(), 300);
}

#[test]
fn lists_add_up_and_exclusions_come_out() {
    let file = |text: &str| Source::read("more", text.as_bytes()).unwrap();
    let options = dictionary("cat\ndog\nemu").with_file("dictionary", file("ant\nbee\ncat\nfox"));
    assert_eq!(fills("___", &options).len(), 6);
    let options = options.with_value("exclude", "Dog, ant").with_file("exclude-file", file("FOX;20\nyak\n"));
    assert_eq!(fills("___", &options), ["bee", "cat", "emu"]);
}

#[test]
fn a_complete_entry_is_kept_but_never_used_again() {
    let options = dictionary("cat;10\ndog\nzoo").with_value("min-score", "50").with_value("exclude", "dog");
    assert_eq!(fills("zzz\n_##\n_##", &options), ["zzz/o##/o##"]);
    assert_eq!(fills("cat#dog#___", &options), ["cat#dog#zoo"]);
    assert_eq!(fills("cat\nare\ntwo", &dictionary("cat")), [""; 0]);
    assert_eq!(fills("ab\ncd", &dictionary("cat")), ["ab/cd"]);
}

#[test]
fn a_grid_with_no_list_is_read_by_its_looks() {
    let options = dictionary("cat\ncow\ntoy");
    for grid in [
        "c__\n_##\n_#Q",
        "My grid, v2!\nc..\n.##\n.#Q",
        "c--\n-..\n-.Q",
        "c  \n **\n *Q",
        "c . .\n. # #\n. # Q",
    ] {
        assert_eq!(fills(grid, &options), ["cat/o##/w#q", "cow/a##/t#q"], "{grid}");
    }
    assert_eq!(fills("cat\n##_\n##_", &options), ["cat/##o/##y"]);
    assert_eq!(fills("_##\n_##\ntoy", &options), ["c##/a##/toy"]);
    assert_eq!(fills("___\n\nemu", &options), ["cat", "cow", "toy"]);
    assert_eq!(fills("3 1 1\n0 0 3 h", &options), ["cat", "cow", "toy"]);
    assert_eq!(
        refusal_with("___\n_##\ntoys", &options),
        "3:1: expected a row as wide as the others, or an empty line"
    );
}

#[test]
fn the_better_word_is_preferred_and_a_seed_gives_another_fill() {
    let word = |code: u8| format!("{}{}", char::from(b'a' + code / 10), char::from(b'a' + code % 10));
    let list: String =
        (0..100).map(|code| format!("{};{}\n", word(code), if code % 7 == 3 { 90 } else { 40 })).collect();
    let crossword = read_with("__", &dictionary(&list));
    let fill = |seed| {
        let mut settings = quandary_engine::Settings::default();
        settings.seed = seed;
        line(&crossword, &crossword.run(&Task::solve().with_settings(settings)).unwrap().answers()[0])
    };
    let found: BTreeSet<String> = (0..20).map(fill).collect();
    assert!(found.len() > 4 && found.iter().all(|word| list.contains(&format!("{word};90"))), "{found:?}");
}

#[test]
fn what_stops_a_fill_is_named() {
    let reason = |grid| verdict(&read_with(grid, &dictionary("cat\ndog")));
    assert_eq!(reason("___#___#___"), "none: 3 slots of three letters but 2 such words");
    assert_eq!(reason("___#_x_"), "none: no word fits 2 across (_x_)");
    assert_eq!(reason("emu#emu#___"), "none: 1 across and 2 across are both emu");
    assert_eq!(reason("___?"), "none: no word fits 1 across (____)");
}

#[test]
fn a_bad_list_or_a_flag_with_no_effect_is_refused() {
    let refusal = |options| refusal_with("___", &options);
    assert_eq!(
        refusal(dictionary("cat\nhorse;high")),
        "list:2:7: expected a score, a whole number of up to 9 digits, found `high`"
    );
    assert!(refusal(dictionary("...\n")).contains("found no word"));
    let misused =
        quandary_crossword::Crossword::read_with("___".as_bytes(), &words("cat").with_switch("optimise"));
    assert_eq!(misused.unwrap_err().to_string(), "--optimise goes with --dictionary");
    assert!(refusal_with("__?\n\ncat", &Options::new()).starts_with("1:3: `?` (r1c3) leaves a cell out"));
}

#[test]
fn a_grids_dictionary_does_not_depend_on_the_grids_before_it() {
    let list = "ab\nca;60\nbb\nbd\ncab\nbad;10\nébat\nbébé\nкошка";
    let grids = ["___/", "____/", "__/__", "zz#__/", "_____/", "éz#__/", "__/", "bad#___/", "___/"];
    let fills = |crossword: &Crossword| {
        let outcome = crossword.run(&Task::solve_all()).unwrap();
        let answers = outcome.answers().iter();
        answers.map(|answer| (answer.clone(), crate::line(crossword, answer))).collect::<Vec<_>>()
    };
    let (options, batch) = (dictionary(list).with_form("line"), grids.join("\n"));
    let together = quandary_puzzle::Input::new("batch", batch.as_bytes()).puzzles::<Crossword>(&options);
    let together: Vec<_> = together.unwrap().map(|crossword| fills(&crossword.unwrap())).collect();
    assert_eq!(together, grids.map(|grid| fills(&read_with(grid, &options))));
    assert_eq!(together.iter().map(Vec::len).collect::<Vec<_>>(), [2, 2, 0, 4, 1, 4, 4, 1, 2]);
}
