//! A setter's verbs: true candidates, suggested clues, and print.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::*;

const DRAFT: &str = "box: 2x2\n1...............\nthermometer: r2c2 r3c2\nodd: r1c1\n";

/// The file that a command writes under a name.
fn printed(arguments: &str, name: &str, input: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let ran = feed(command(&format!("{arguments} -o {name}")).current_dir(&folder), input);
    assert_eq!(ran.code, 0, "{}", ran.err);
    fs::read(folder.path().join(name)).unwrap()
}

#[test]
fn candidates_are_the_values_of_all_solutions() {
    let crossword =
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/puzzles/crossword.txt"));
    for puzzle in [ELEVEN_SOLUTIONS, DRAFT, UNIQUE, &crossword.unwrap()] {
        let all = run("solve --all --to line", puzzle).out;
        let solutions = Vec::from_iter(
            all.lines().map(|line| Vec::from_iter(line.chars().filter(char::is_ascii_alphanumeric))),
        );
        let values =
            |at| String::from_iter(BTreeSet::from_iter(solutions.iter().map(|own: &Vec<char>| own[at])));
        let wanted = Vec::from_iter((0..solutions[0].len()).map(values)).join(",") + "\n";
        assert_eq!(run("candidates --to line", puzzle).result(), (&*wanted, 0));
    }
}

#[test]
fn candidates_claim_nothing_without_a_solution_or_all_the_rules() {
    assert_eq!(run("candidates --to line", CLASH).result(), ("none\n", 1));
    assert_eq!(run("candidates --to line", with_prose(ELEVEN_SOLUTIONS)).result(), ("unknown\n", 3));
}

#[test]
fn a_clue_is_redundant_if_the_candidates_are_the_same_without_it() {
    assert_eq!(
        run("candidates --redundant --to json", DRAFT).json()[0]["redundant"],
        serde_json::json!(["odd at r1c1"])
    );
    let listed = &run("candidates --redundant --to json", UNIQUE).json()[0]["redundant"];
    for (at, given) in UNIQUE.char_indices().filter(|&(_, given)| given != '.') {
        let is_spare = run("check", format!("{}.{}", &UNIQUE[..at], &UNIQUE[at + 1..])).code == 0;
        let clue = format!("r{}c{}={given}", at / 9 + 1, at % 9 + 1);
        assert_eq!(listed.as_array().unwrap().contains(&clue.into()), is_spare, "{at}");
    }
}

#[test]
fn suggested_clues_leave_one_solution_and_every_mark() {
    let finished = run("convert --add-suggested --to variant", DRAFT).out;
    assert!(finished.contains("thermometer: r2c2 r3c2") && run("check", &finished).code == 0, "{finished}");
}

#[test]
fn a_draft_keeps_its_stored_solution_unless_that_breaks_a_rule() {
    let complete = |line: &str| {
        let folder = tempfile::tempdir().unwrap();
        fs::write(
            folder.path().join("a"),
            format!("box: 2x2\nsolution: 1324241331424231\nthermometer: {line}"),
        )
        .unwrap();
        feed(command("generate sudoku --complete a --with renban --seed 1").current_dir(&folder), "")
    };
    assert_eq!(run("check --to line", complete("r1c1 r1c2").out).result(), ("1324241331424231\n", 0));
    assert!(complete("r1c2 r1c1").err.contains("`solution` breaks thermometer"));
}

#[test]
fn notes_may_follow_a_grid_that_has_no_heading() {
    assert_eq!(run("hint", "1..4\n..1.\n.1..\n4.3.\nentries: 12..............\n").code, 1);
    for note in ["comment: my first", "author: Me", "solution:\n1324\n2413\n3142\n4231"] {
        assert_eq!(run("count", format!("1..4..1..1..4.3.\n{note}\n")).result(), ("1\n", 0), "{note}");
    }
}

#[test]
fn a_hint_gives_away_no_solution_where_there_is_no_step() {
    let ran = run("hint --stage where --to json", "box: 2x2\n");
    assert!(ran.code == 1 && ran.json()[0]["solutions"] == serde_json::json!([]), "{}", ran.out);
}

#[test]
fn a_picture_keeps_clues_apart_and_says_how_to_read_a_pill() {
    let drawn = run("convert --to pretty", "box: 2x2\nx-sum 6: r1\nsandwich 2: r1\n").out;
    assert!(drawn.lines().any(|line| line.split_whitespace().take(2).eq(["2", "6"])), "{drawn}");
    let backwards = "box: 2x2\narrow 2: r1c2 r1c1 r2c3 r3c3 r3c2 r4c1 r4c2\n";
    assert!(run("convert --to svg", backwards).out.contains("r1c2."));
}

#[test]
fn a_png_is_a_picture_of_one_grid() {
    assert!(printed("solve", "a.png", UNIQUE).starts_with(b"\x89PNG"));
    let folder = tempfile::tempdir().unwrap();
    let ran = feed(command("convert -o a.png").current_dir(&folder), lines(&[UNIQUE, UNIQUE]));
    assert!(ran.code == 2 && ran.err.contains("only one grid"), "{}", ran.err);
}

#[test]
fn what_cannot_be_printed_is_refused() {
    for (arguments, input, advice) in [
        ("convert --to svg --solutions", UNIQUE, "only with --to pdf"),
        ("solve --all --to pdf", UNIQUE, "for one solution"),
        ("convert --to pdf --title 数独", UNIQUE, "--font"),
        ("convert --to pdf --font Cargo.toml", UNIQUE, "TrueType"),
    ] {
        let ran = run(arguments, input);
        assert!(ran.code == 2 && ran.err.contains(advice) && ran.out.is_empty(), "{arguments}: {}", ran.err);
    }
}

#[test]
#[ignore = "needs poppler-utils"]
fn a_booklet_has_its_puzzles_in_words_and_the_solutions_at_the_back() {
    let folder = tempfile::tempdir().unwrap();
    let puzzles = format!("puzzle: (a) \\ <b> & Ж\n{UNIQUE}\npuzzle: Second\n{UNIQUE}\nodd: r1c2\n");
    fs::write(folder.path().join("a.pdf"), printed("convert --solutions --title Week", "a.pdf", &puzzles))
        .unwrap();
    let ask = |program: &str, rest: &[&str]| {
        let output = Command::new(program).arg("a.pdf").args(rest).current_dir(&folder).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    let text = ask("pdftotext", &["-layout", "-"]);
    let pages = Vec::from_iter(text.split_terminator('\x0c'));
    assert!(pages.len() == 3 && pages.iter().all(|page| page.contains("Week")), "{text}");
    assert!(pages[0].contains("(a) \\ <b> & Ж") && pages[1].contains("odd"), "{text}");
    assert!(pages[2].replace(' ', "").contains(&ANSWER[..9]), "{text}");
    assert!(ask("pdffonts", &[]).lines().skip(2).all(|font| font.contains("yes yes yes")));
}
