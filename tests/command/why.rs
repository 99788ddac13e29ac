//! `check --why` and `check --answer`.

use serde_json::json;

use crate::support::*;

const LOOSE: &str = "........2.2..5.8.1......3..7.4.9........8541.....37...18....9....7..9...2...4..58";

fn mark(flags: &str, puzzles: &str, answer: impl AsRef<[u8]>) -> Ran {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, answer).unwrap();
    feed(command(&format!("check {flags} --answer")).arg(file.path()), puzzles)
}

#[test]
fn a_clash_is_named_in_every_form() {
    let objects = run("check --why --to json", lines(&[UNIQUE, CLASH])).json();
    assert!(objects[0].get("clash").is_none());
    assert_eq!((&objects[1]["clash"], &objects[1]["minimal"]), (&json!(["r1c1=1", "r1c2=1"]), &json!(true)));
    let ran = run("check --why", lines(&[UNIQUE, CLASH]));
    assert_eq!(ran.result(), (&*lines(&[ANSWER, "none"]), 1));
    assert!(ran.err.contains("<stdin>:2: clues that cannot hold together: r1c1=1, r1c2=1"), "{}", ran.err);
    assert!(run("check --to pretty", CLASH).out.contains("│*1**1* · │"));
    assert_eq!(run("check --why --to svg", CLASH).out.matches("#ffc9c4").count(), 2);
}

#[test]
fn applying_the_suggestion_leaves_one_of_26_solutions() {
    let mut grid = LOOSE.as_bytes().to_vec();
    for clue in run("check --why --to json", LOOSE).json()[0]["suggest"].as_array().unwrap() {
        let &[b'r', row, b'c', column, b'=', digit] = clue.as_str().unwrap().as_bytes() else {
            panic!("{clue}")
        };
        grid[usize::from(9 * (row - b'1') + column - b'1')] = digit;
    }
    assert_eq!((&*run("count", LOOSE).out, &*run("count", grid).out), ("26\n", "1\n"));
}

#[test]
fn an_answer_is_read_in_any_layout() {
    let titled = format!("Grid 01\n{}", rows(ANSWER, ""));
    let own_entries: String =
        UNIQUE.chars().zip(ANSWER.chars()).map(|(given, own)| if given == '.' { own } else { '.' }).collect();
    for answer in
        [ANSWER.to_owned(), rows(ANSWER, " "), rows(ANSWER, ";").replace('\n', "\r\n"), titled, own_entries]
    {
        assert_eq!(mark("", UNIQUE, &answer).result(), ("correct\n", 0), "{answer}");
    }
    for answer in
        [UNIQUE.to_owned(), rows(&UNIQUE.replace('.', "0"), ","), rows(&UNIQUE.replace('.', " "), "")]
    {
        assert_eq!(mark("", UNIQUE, &answer).result(), ("incomplete\n", 0), "{answer}");
    }
    let ran = mark("", UNIQUE, &ANSWER[1..]);
    assert!(ran.code == 2 && ran.err.contains("expected 81 cells here, found 80"), "{}", ran.err);
}

#[test]
fn a_wrong_answer_gets_its_broken_rule_or_its_wrong_entries() {
    let ran = mark("--to json", UNIQUE, ANSWER.replacen("25", "52", 1));
    assert_eq!((&ran.json()[0]["violation"]["rule"], ran.code), (&json!("column 4"), 1));
    let ran =
        mark("--to json", UNIQUE, UNIQUE.replacen("639..1...", "639451.4.", 1).replacen("..524", "9.524", 1));
    assert_eq!((&ran.json()[0]["mistakes"], ran.code), (&json!(["r1c4=4", "r9c5=9"]), 1));
    let ran = mark("", UNIQUE, ANSWER.replacen('2', "k", 1));
    assert!(
        ran.out == "wrong\n" && ran.err.contains("`k` has no place in this puzzle (r1c4)"),
        "{}",
        ran.err
    );
}

#[test]
fn each_puzzle_of_a_file_has_its_own_answer() {
    let ran = mark("", &lines(&[UNIQUE; 3]), lines(&[ANSWER, UNIQUE]));
    assert_eq!(ran.out, lines(&["correct", "incomplete", "invalid"]));
    assert!(ran.err.contains("expected an answer to puzzle 3"), "{}", ran.err);
}

#[test]
#[ignore = "needs ../shared/data"]
fn rules_that_are_hard_to_drop_do_not_spoil_a_minimal_clash() {
    let ran = run("check --why --to json ../shared/data/sudoku/forms/16-letters-spaces-4.txt", "");
    let object = &ran.json()[0];
    assert_eq!((&object["status"], &object["minimal"]), (&json!("none"), &json!(true)));
}

#[test]
#[ignore = "slow without optimisation"]
fn the_diagnosis_of_a_large_puzzle_ends_with_a_reason() {
    let row = |start: &str| format!("{start}{}\n", " .".repeat(47));
    let object = &run("check --why --to json", row("1 1") + &row(". .").repeat(48)).json()[0];
    assert_eq!((&object["clash"], &object["rules"]), (&json!(["r1c1=1", "r1c2=1"]), &json!(["row 1"])));
    assert_eq!(object["minimal"], true);

    let mut below = random(1);
    let word =
        |_| (0..4 + below(6)).map(|_| char::from(b"eeaariotnslcudpmhg"[below(18)])).collect::<String>();
    let words: Vec<String> = (0..1_000).map(word).collect();
    let made = run("generate crossword --words - --seed 1", words.join("\n")).out;
    let longest = words.iter().find(|word| word.len() == 9).unwrap();
    let object = &run("check --why --to json", made.replace(longest, "zzzzzzzzz")).json()[0];
    assert_eq!(object["status"], "none");
    assert!((1..300).contains(&object["rules"].as_array().unwrap().len()), "{object}");
}

#[test]
fn solving_into_a_kinds_own_form_names_what_it_leaves_out() {
    let mut puzzle = run("convert --to ipuz", UNIQUE).out.parse::<serde_json::Value>().unwrap();
    puzzle["publisher"] = json!("The Daily Grid");
    let ran = run("solve --to fpuzzles", puzzle.to_string());
    assert!(ran.code == 0 && ran.err.contains("leaves out the field `publisher`"), "{}", ran.err);
    for form in ["ipuz", "plain"] {
        assert_eq!(run(&format!("solve --to {form}"), puzzle.to_string()).err, "");
    }
}

#[test]
fn cages_that_clash_are_named_rather_than_a_sum_that_follows_from_them() {
    let killer =
        format!("box: 3x3\ngrid:\n{}cage 3: r1c1 r1c2\ncage 4: r2c1 r2c2\n", ".........\n".repeat(9));
    let rules = run("check --why --to json", killer).json()[0]["rules"].take();
    assert_eq!(rules, serde_json::json!(["box 1", "cage 3 at r1c1", "cage 4 at r2c1"]));
}
