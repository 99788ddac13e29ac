//! Dictionary fills, generating and converting, through the command.

use std::collections::HashSet;
use std::fs;

use crate::crossword::data;
use crate::support::*;

const DICTIONARY: &str = "--dictionary examples/puzzles/crossword-grid.dict";
const FRUIT: &str = "generate crossword --words examples/puzzles/crossword-fruit.words --seed 1";

#[test]
fn every_verb_works_on_fills() {
    let ran = |verb: &str| run(&format!("{verb} {DICTIONARY} --to line"), "c..\n#.#\n#.#\n");
    assert_eq!(ran("count").result(), ("8\n", 0));
    assert_eq!(ran("count --min-score 50 --exclude cab").result(), ("2\n", 0));
    assert_eq!(ran("check").result(), ("multiple\n", 1));
    assert_eq!(ran("check --exclude cab,ago --min-score 50").result(), ("CAT/#G#/#E#\n", 0));
    assert_eq!(ran("solve --optimise --exclude age").result(), ("CAT/#G#/#O#\n", 0));
    assert_eq!(ran("count --optimise").code, 2);
}

#[test]
fn why_names_the_slots_that_cannot_be_filled_together() {
    let ran = run(&format!("check --why {DICTIONARY} --to json"), "...#...\n##.####\n##.####\n##.####\n");
    assert_eq!(ran.json()[0]["rules"], serde_json::json!(["2 down"]));
    let ran = run(&format!("check --why {DICTIONARY} --to json"), "a..#...\n##.####\n##.####\n");
    assert_eq!(ran.json()[0]["status"], "multiple");
    let ran = run(&format!("check --why {DICTIONARY} --to json"), "w..#...\n#.#####\n#.#####\n");
    assert_eq!(ran.json()[0]["rules"], serde_json::json!(["1 across", "2 down"]));
}

#[test]
fn a_file_is_not_taken_for_words_to_exclude() {
    let ran = run(&format!("solve {DICTIONARY} --exclude bad.txt"), "...\n");
    assert!(ran.code == 2 && ran.err.contains("--exclude-file"), "{}", ran.err);
}

#[test]
fn what_is_generated_is_read_back_and_unique() {
    for (more, puzzles) in [("", 1), ("--count 5", 5), ("--to ipuz", 1)] {
        let made = run(&format!("{FRUIT} {more}"), "");
        assert_eq!((&*made.err, made.code), ("", 0));
        let checked = run("check --to line", &made.out);
        assert_eq!((checked.out.lines().count(), checked.code), (puzzles, 0), "{}", made.out);
    }
    let on = |threads| run(&format!("{FRUIT} --count 6 --threads {threads}"), "").out;
    assert_eq!(on(1), on(3));
}

#[test]
fn a_page_has_the_words_by_length_and_a_title_that_stays_text() {
    let page = run("convert --to svg", "// <b>Pets & co\n\n___\n#_#\n#_#\n#_#\n\ncat ants").out;
    for piece in ["&lt;b&gt;Pets &amp; co", ">3 letters<", ">cat<", ">4 letters<", ">ants<"] {
        assert!(page.contains(piece), "{piece}\n{page}");
    }
}

#[test]
fn only_convert_takes_a_grid_without_words() {
    assert_eq!(run("convert --to slots", "___\n#_#\n").result(), ("3 2 2\n0 1 3 h\n1 1 2 v\n", 0));
    assert_eq!(run("convert --to drawn", "3 2 2\n0 1 3 h\n1 1 2 v\n").result(), ("___\n#_#\n", 0));
    assert_eq!(run("solve", "___\n#_#\n").result(), ("invalid\n", 2));
}

#[test]
#[ignore = "needs ../shared/data"]
fn each_numbered_grid_is_filled_with_distinct_listed_words() {
    let list = fs::read_to_string(data("words/large.txt")).unwrap();
    let listed: HashSet<&str> = list.lines().filter_map(|line| line.split(';').next()).collect();
    for name in
        [5, 15, 19, 21, 23].into_iter().flat_map(|side| (1..=10).map(move |n| format!("{side:02}.{n:02}")))
    {
        let grid = data(&format!("grids/{name}.txt"));
        let fill = feed(command("solve --dictionary").arg(data("words/large.txt")).arg(&grid), "").out;
        assert_eq!(
            fill.replace(char::is_alphabetic, ".").trim(),
            fs::read_to_string(grid).unwrap().trim(),
            "{name}"
        );
        let column = |at: usize| fill.lines().map(move |row| &row[at..=at]).chain(["#"]);
        let columns: String = (0..fill.find('\n').unwrap()).flat_map(column).collect();
        let mut used = HashSet::new();
        for word in fill.split(['#', '\n']).chain(columns.split('#')).filter(|word| word.len() > 1) {
            assert!(listed.contains(word) && used.insert(word), "{name}: {word}");
        }
    }
}

#[test]
fn a_slot_gets_the_words_that_lead_to_a_fill_with_the_best_first() {
    let ran = |flags: &str| run(&format!("candidates {DICTIONARY} {flags}"), "c..\n##.\n##d\n");
    assert_eq!(ran("--slot 2-down").result(), ("BED\nWED\nTED\n", 0));
    assert_eq!(
        ran("--slot 2d --limit 1 --to json").json()[0]["words"],
        serde_json::json!([{"word": "BED", "score": 60}])
    );
    assert_eq!(ran("--slot 1a --exclude bed,ted").result(), ("COW\n", 0));
    assert_eq!(ran("--slot 1a --exclude bed,ted,wed").code, 1);
    assert!(ran("--slot 9a").err.contains("there is no slot `9a`"));
}

#[test]
fn a_hint_for_a_codeword_names_a_word_by_its_first_square() {
    let hint = run(&format!("hint {DICTIONARY} --min-score 50"), "1 2 3\n# 4 #\n# 5 #\n\n1=C 3=T 5=E\n");
    assert!(hint.code == 0 && hint.out.contains("the word down from r1c2 is AGE"), "{}", hint.out);
}

#[test]
#[ignore = "needs pdftotext"]
fn a_worksheet_has_its_clues_and_no_grade() {
    let folder = tempfile::tempdir().unwrap();
    let pdf = folder.path().join("worksheet.pdf");
    feed(command("generate crossword --words examples/puzzles/crossword-animals.words -o").arg(&pdf), "");
    let text = std::process::Command::new("pdftotext").arg(&pdf).arg("-").output().unwrap().stdout;
    let text = String::from_utf8_lossy(&text);
    assert!(text.contains("It has a trunk") && !text.contains("medium"), "{text}");
}

#[test]
fn a_clue_stays_with_its_word_and_goes_with_it() {
    let folder = tempfile::tempdir().unwrap();
    let clues = folder.path().join("clues");
    fs::write(&clues, "Across\n1. It purrs\nDown\n2 Years\n").unwrap();
    let file = feed(command("convert --to ipuz --clues").arg(&clues), "cat\n#g#\n#e#\n").out;
    for flags in ["--refill 1a,2d --exclude age,cab", "--exclude age,cab"] {
        let ran = run(&format!("solve {DICTIONARY} --min-score 50 {flags} --to ipuz"), &file);
        assert!(ran.out.contains("It purrs") && !ran.out.contains("Years"), "{}", ran.out);
    }
}

#[test]
fn a_barred_answer_keeps_its_bars() {
    let ran = run(
        &format!("solve {DICTIONARY} --to plain"),
        "+---+---+---+\n| c   a   t |\n+---+---+---+\n| t   e   _ |\n+---+---+---+\n",
    );
    assert_eq!(ran.out.matches("+---+---+---+").count(), 3, "{}", ran.out);
}

#[test]
fn what_cannot_be_made_is_refused_with_its_cause() {
    let invent = format!("generate crossword {DICTIONARY} --size 3x3 --theme");
    for (arguments, cause) in [
        (format!("{invent} cat,cat"), "CAT twice"),
        (format!("{invent} ébb"), "the É of ÉBB"),
        (
            "generate crossword --words examples/puzzles/crossword-animals.words --count 2".to_owned(),
            "the clues",
        ),
        ("solve examples/puzzles/crossword-theme.txt".to_owned(), "--dictionary"),
    ] {
        let ran = run(&arguments, "");
        assert!(ran.code == 2 && ran.err.contains(cause), "{arguments}: {}", ran.err);
    }
}
