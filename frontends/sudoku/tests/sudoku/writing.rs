//! What is written is read back, and what cannot be written is named.

use super::*;

const FORMS: [&str; 7] = ["line", "plain", "variant", "csv", "json", "ipuz", "fpuzzles"];

#[test]
fn every_form_keeps_a_rule_or_names_it() {
    let others = [
        "regions:\nAAAB\nCABB\nCCDB\nCDDD",
        "box: 2x2\ncandidates: r1c1={1,2}",
        "box: 1x4",
        "box: 4x1\ngrid: 1..2............",
    ];
    for text in variants::texts().chain(others.map(String::from)) {
        let puzzle = read(&text);
        let expected = count(&puzzle);
        assert_eq!(read(&written(&puzzle, "variant").unwrap()), puzzle);
        let drawing = read_all(written(&puzzle, "pretty").unwrap(), "");
        assert_eq!(drawing[0].as_ref().unwrap_or(&puzzle).shape(), puzzle.shape(), "{text}");
        for form in FORMS {
            match written(&puzzle, form) {
                Ok(text) => assert_eq!(count(&read(&text)), expected, "{text}"),
                Err(error) => {
                    assert!(form != "fpuzzles" && error.to_string().contains("would lose the "), "{error}")
                }
            }
        }
    }
    let lost =
        written(&read("rules: anti-king\nregions:\nAAAB\nCABB\nCCDB\nCDDD\nodd: r1c1"), "csv").unwrap_err();
    assert!(lost.to_string().contains("the jigsaw regions, the anti-king rule, the odd marks"), "{lost}");
}

#[test]
fn plain_puzzles_come_back_from_every_form() {
    let sparse = format!("{}1{}", ".".repeat(40), ".".repeat(40));
    let numbers = format!("12,{}7", ".,".repeat(142));
    for line in [PUZZLE, ANSWER, BLOCKED, &sparse, &numbers, &".".repeat(81), "1..4..1..1..4.3."] {
        let puzzle = read(line);
        for form in FORMS.into_iter().chain(["pretty"]) {
            match written(&puzzle, form) {
                Ok(text) => assert_eq!(read(&text), puzzle, "{text}"),
                Err(error) => {
                    assert!(line == BLOCKED && error.to_string().contains("blocked boxes"), "{error}")
                }
            }
        }
    }
}

#[test]
fn symbols_and_candidates_come_back() {
    let word = read_with(&PUZZLE.replace('1', "Z"), "symbols Z2-9");
    let marks = read(&format!("{PUZZLE}\ncandidates: r1c4={{2,5}}"));
    for (puzzle, form) in
        [(&word, "line"), (&word, "variant"), (&word, "ipuz"), (&marks, "line"), (&marks, "fpuzzles")]
    {
        assert_eq!(&read(&written(puzzle, form).unwrap()), puzzle, "{form}");
    }
}

#[test]
fn solutions_come_back_from_every_form() {
    for line in [PUZZLE, BLOCKED] {
        let puzzle = read(line);
        let outcome = puzzle.solve().unwrap();
        for form in ["line", "plain", "csv", "json", "pretty", "variant"] {
            let mut text = Vec::new();
            outcome.write(&mut text, Format::named(form)).unwrap();
            let again = read(str::from_utf8(&text).unwrap());
            assert_eq!(again.run(&Task::solve_all()).unwrap().answers(), outcome.answers(), "{form}");
        }
    }
}

#[test]
fn every_rule_shows_in_the_drawing() {
    for text in variants::texts() {
        let (bare, rule) = text.split_once('\n').unwrap();
        // How many lines of the picture are words, and how many are anything else.
        let parts = |text: &str| {
            let svg = written(&read(text), "svg").unwrap();
            let is_words = |line: &&str| line.split('>').nth(1).is_some_and(|inside| inside.contains(' '));
            let words = svg.lines().filter(is_words).count();
            (words, svg.lines().count() - words)
        };
        let (with, without) = (parts(&text), parts(&format!("{bare}\nsymbols: 1-{}", read(&text).side())));
        assert!(with.0 > without.0 && (rule.starts_with("rules") || with.1 > without.1), "{rule}");
    }
}

#[test]
fn stated_symbols_equal_the_same_ones_detected() {
    let line = format!("1A{}", ".".repeat(98));
    assert_eq!(read_with(&line, "symbols 1-A"), read(&line));
    assert_ne!(read_with(&line, "symbols 1-a"), read(&line));
}

#[test]
fn a_lone_candidate_is_a_given_among_729_marks() {
    let marks = read(&format!("{PUZZLE}\ncandidates: r1c4={{2}}"));
    let given = read(&PUZZLE.replacen('.', "2", 1));
    assert_ne!(marks, given);
    assert_eq!(read(&written(&marks, "line").unwrap()), given);
}

#[test]
fn a_terminal_lists_the_marks_that_it_cannot_draw() {
    let puzzle =
        read("box: 2x2\nthermometer: r1c1 r2c2\ncage 3: r4c1 r4c2\nratio: r3c3 r3c4\ncandidates: r1c4={2,3}");
    let drawing = written(&puzzle, "pretty").unwrap();
    let lists = "Marks:\n  thermometer: r1c1 r2c2\nCandidates:\n  r1c4={2,3}\n";
    assert!(drawing.ends_with(lists) && drawing.contains('●'), "{drawing}");
    assert!(!written(&puzzle, "svg").unwrap().contains("r1c1"));
}
