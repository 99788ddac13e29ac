//! Titles, prose and drawings: which state a rule, and what that does to a verdict.

use serde_json::json;

use super::*;

const SMALL: &str = "1..4..........4.";
const MARKS: &str = r#""killercage":[{"cells":["R1C1","R1C2"],"value":"9"}],"thermometer":[{"lines":[["R1C2","R1C1"]]}],
    "arrow":[{"cells":["R1C3"],"lines":[["R1C3","R1C2","R1C1"]]}],"ratio":[{"cells":["R1C1","R1C2"]}]"#;

fn unread(puzzle: &Sudoku) -> Vec<String> {
    puzzle
        .notes()
        .extras
        .iter()
        .filter(|extra| extra.is_unread())
        .map(|extra| extra.name().to_owned())
        .collect()
}

fn with_prose(prose: &str, fields: &str) -> Sudoku {
    read(&fpuzzles(PUZZLE, format!(r#""ruleset":{},{fields}"#, json!(prose)).trim_end_matches(',')))
}

fn titled(line: &str, title: &str) -> Sudoku {
    read(&fpuzzles(line, &format!(r#""title":{}"#, json!(title))))
}

#[test]
fn prose_that_adds_nothing_is_understood() {
    for prose in [
        "Normal sudoku rules apply.",
        "Put 1-9 in every row, column and 3×3 box. Have fun!\nSet by A. N. Other\n3 May 2021"
            .replace("A. N. ", "")
            .as_str(),
        "Standard thermo, killer and arrow rules apply (no negative constraint).",
        "- Cages: digits in a cage cannot repeat, and add up to its total.\n- Digits rise from the bulb of a thermometer.",
        "The digits on an arrow sum to its circle; they may repeat along the arrow.",
        "A black dot joins two digits in the ratio 1:2. Not all dots are shown.",
    ] {
        assert_eq!(unread(&with_prose(prose, MARKS)), [""; 0], "{prose}");
    }
}

#[test]
fn prose_that_adds_changes_or_removes_a_rule_is_unread() {
    for prose in [
        "Digits may repeat in cages.",
        "Digits in a cage need not differ.",
        "Digits cannot repeat along an arrow.",
        "Digits in a cage multiply to its clue.",
        "One cage does not sum to its clue.",
        "Digits increase towards the bulb of a thermometer.",
        "Digits on a thermometer increase or stay the same from the bulb.",
        "Thermometers are arrows.",
        "On thermometers, normal killer rules apply.",
        "All dots are given.",
        "A black dot joins two digits in the ratio 1:3.",
        "A white dot joins consecutive digits.",
        "Normal sudoku rules do not apply.",
        "Normal sudoku rules apply, but there are no boxes.",
        "Put 1-8 in every row, column and box.",
        "Cells a knight's move apart cannot contain the same digit.",
        "The anti-knight rule applies to odd digits.",
        "Normal renban rules apply.",
        "r1c1 < r1c2",
        "159",
        "Gleiche Ziffern dürfen sich nicht berühren.",
        "同じ数字は斜めに隣接しない",
    ] {
        let puzzle = with_prose(&format!("Normal sudoku rules apply.\n{prose}"), MARKS);
        assert_eq!(unread(&puzzle).len(), 1, "{prose}");
        assert_eq!(check(&puzzle), "unknown", "{prose}");
    }
}

#[test]
fn a_bare_name_is_the_rule() {
    for (name, rules) in [
        ("Anti-knight Sudoku", "anti-knight"),
        ("ANTIKING SUDOKU #12 (hard)", "anti-king"),
        ("Sudoku X", "diagonal"),
        ("Diagonal 4x4", "diagonal"),
        ("Non consecutive", "non-consecutive"),
        ("Anti-knight & anti-king", "anti-knight,anti-king"),
    ] {
        assert_eq!(titled(SMALL, name), read(&format!("{SMALL} rules={rules}")), "{name}");
    }
    let expected = read(&format!("{PUZZLE} rules=anti-knight"));
    assert_eq!(with_prose("Normal sudoku rules apply. Antiknight rules also apply.", ""), expected);
    let one_diagonal =
        with_prose("Diagonal: digits cannot repeat on the marked diagonal.", r#""diagonal+":true"#);
    assert_eq!(one_diagonal, read(&format!("{PUZZLE} rules=diagonal-up")));
}

#[test]
fn a_title_is_unread_only_if_it_names_a_rule_that_is_missing() {
    for title in
        ["Tuesday", "Killer", "Killer Queen", "Odd one out", "X marks the spot", "Knight shift", "日曜日"]
    {
        assert_eq!(check(&titled(PUZZLE, title)), ANSWER, "{title}");
    }
    for title in ["Killer Sudoku", "My first anti-knight", "No anti-king", "Thermo madness", "Anti-queen"] {
        let puzzle = titled(PUZZLE, title);
        assert_eq!((check(&puzzle), &puzzle), ("unknown".to_owned(), &read(PUZZLE)), "{title}");
    }
}

#[test]
fn a_title_that_states_a_rule_is_unread() {
    for title in [
        "Even digits may not touch",
        "Evens never touch",
        "Corners are odd",
        "No boxes",
        "No repeats on the long lines",
        "Grey cells add up to 20",
    ] {
        assert_eq!(unread(&titled(PUZZLE, title)), [format!("the title “{title}”")]);
        assert_eq!(check(&read(&format!("puzzle: {title}\ngrid: {PUZZLE}"))), "unknown", "{title}");
        assert_eq!(check(&read(&format!("{title}\n{PUZZLE}"))), "unknown", "{title}");
    }
    for title in ["Numbers don't lie", "Daily numbers for 3 May", "Odd lines", "Think outside the box"] {
        assert_eq!(check(&titled(PUZZLE, title)), ANSWER, "{title}");
    }
    assert_eq!(check(&read(&format!("The Post, May 3, with 25 numbers given\n{PUZZLE}"))), ANSWER);
}

#[test]
fn every_format_s_words_are_heeded() {
    let grid = json!(rows(PUZZLE, |cells| cells.concat()));
    let ipuz = |key: &str, text: &str| {
        let cells = rows(PUZZLE, |cells| json!(cells).to_string()).join(",");
        format!(r#"{{"kind":["http://ipuz.org/sudoku#1"],"{key}":"{text}","empty":".","puzzle":[{cells}]}}"#)
    };
    let texts = |words: &str| {
        [
            ipuz("intro", &format!("<b>{words}</b>")),
            ipuz("notes", words),
            fpuzzles(PUZZLE, &format!(r#""metadata":{{"rules":"{words}"}}"#)),
            fpuzzles(PUZZLE, &format!(r#""cage":[{{"cells":["R1C1"],"value":"rules: {words}"}}]"#)),
            format!(r#"{{"rules":"{words}","grid":{grid}}}"#),
            format!(r#"[{{"description":"{words}","puzzle":"{PUZZLE}"}}]"#),
            format!("{PUZZLE}\nrules: {words}"),
            format!("{PUZZLE}\nprose:\n  {words}"),
        ]
    };
    texts("Normal sudoku rules apply.")
        .iter()
        .for_each(|text| assert_eq!(check(&read(text)), ANSWER, "{text}"));
    for text in texts("Digits on the line must differ by 7.") {
        assert_eq!(check(&read(&text)), "unknown", "{text}");
    }
}

#[test]
fn a_drawing_can_add_a_rule_but_not_mend_a_clash() {
    let line = r#""line":[{"lines":[["R1C1","R2C2"]]}]"#;
    assert_eq!(check(&read(&fpuzzles(PUZZLE, line))), "unknown");
    assert_eq!(check(&read(&fpuzzles(&PUZZLE.replacen('3', "6", 1), line))), "none");
    let claimed = line.replace("}]", r#","fromConstraint":"Entropic Line"}]"#);
    assert_eq!(check(&read(&fpuzzles(PUZZLE, &claimed))), "unknown");
}

#[test]
fn a_stored_solution_is_evidence() {
    let stored = |line: &str, solution: &str, prose: &str| {
        read(&fpuzzles(line, &format!(r#""solution":"{solution}","ruleset":"{prose}""#)))
    };
    assert_eq!(check(&stored(PUZZLE, ANSWER, "Mind the gap.")), ANSWER);
    let sparse = format!("{}{}", &PUZZLE[..27], ".".repeat(54));
    assert_eq!(check(&stored(&sparse, ANSWER, "Mind the gap.")), "unknown");
    assert_eq!(check(&stored(&sparse, ANSWER, "")), "multiple");
    let solved = stored(&sparse, ANSWER, "");
    assert_eq!(solved.solve().unwrap().answers(), read(PUZZLE).solve().unwrap().answers());
    assert_eq!(check(&stored(PUZZLE, &ANSWER.replacen("25", "52", 1), "")), "unknown");
}

#[test]
fn only_its_own_marks_suspend_a_negative_rule() {
    // The grid is full, and has a mark of its own kind wherever a rule needs one, but for r1c1 and r1c2.
    let grid = "2341412332141432";
    let value = |cell: usize| i64::from(grid.as_bytes()[cell] - b'0');
    let edges =
        (0..16).flat_map(|a| [(a, a + 1), (a, a + 4)]).filter(|&(a, b)| b < 16 && (b - a == 4 || b % 4 > 0));
    type Test = fn(i64, i64) -> bool;
    let (is_five, is_next): (Test, Test) = (|a, b| a + b == 5, |a, b| (a - b).abs() == 1);
    for (rule, needs_one, own, other) in
        [("negative-xv", is_five, "xv 5", "difference"), ("non-consecutive", is_next, "difference", "xv 5")]
    {
        let name = |cell: usize| format!("r{}c{}", cell / 4 + 1, cell % 4 + 1);
        let marked = edges.clone().skip(1).filter(|&(a, b)| needs_one(value(a), value(b)));
        let marks: String = marked.map(|(a, b)| format!("{own}: {} {}\n", name(a), name(b))).collect();
        let with =
            |mark: &str| count(&read(&format!("grid: {grid}\nrules: {rule}\n{marks}{mark}: r1c1 r1c2")));
        assert_eq!((with(own), with(other)), (1, 0), "{rule}");
    }
}

#[test]
fn a_cell_s_parity_is_obeyed_and_its_unknown_keys_are_refused() {
    let empty = fpuzzles(&".".repeat(16), "");
    assert_eq!(read(&empty.replacen("{}", r#"{"parity":"Even"}"#, 1)), read("box: 2x2\neven: r1c1"));
    let error = Sudoku::read(empty.replacen("{}", r#"{"maximum":true}"#, 1).as_bytes()).unwrap_err();
    assert!(error.to_string().contains("the rule `maximum` of a cell"), "{error}");
}
