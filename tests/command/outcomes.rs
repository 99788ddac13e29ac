//! What each verb prints for each outcome in each form, and the exit codes.

use std::collections::BTreeSet;

use serde_json::json;

use crate::support::*;

#[test]
fn each_verb_prints_its_word_and_exits_with_its_code() {
    let cases = [
        ("solve", UNIQUE, ANSWER, 0),
        ("solve", CLASH, "none", 1),
        ("solve --all", UNIQUE, ANSWER, 0),
        ("solve --all", CLASH, "none", 1),
        ("check", UNIQUE, ANSWER, 0),
        ("check", ELEVEN_SOLUTIONS, "multiple", 1),
        ("check", CLASH, "none", 1),
        ("count", CLASH, "0", 0),
        ("count", ELEVEN_SOLUTIONS, "11", 0),
        ("count --limit 12", ELEVEN_SOLUTIONS, "11", 0),
        ("count --limit 11", ELEVEN_SOLUTIONS, "11+", 0),
        ("count --limit 100", EMPTY, "100+", 0),
        ("count", EMPTY_4X4, "288", 0),
        ("count --timeout 0.05", EMPTY, "unknown", 3),
        ("solve --max-decisions 2", EMPTY, "unknown", 3),
        ("check", &UNIQUE[1..], "invalid", 2),
    ];
    for (verb, puzzle, word, code) in cases {
        let expected = (&*lines(&[word]), code);
        assert_eq!(run(verb, puzzle).result(), expected, "{verb} {puzzle}");
        // A grid with a title never takes the bulk path.
        if word != "invalid" {
            assert_eq!(
                run(&format!("{verb} --to line"), format!("Grid 1\n{}", rows(puzzle, " "))).result(),
                expected,
                "{verb} {puzzle}"
            );
        }
    }
}

#[test]
fn invalid_outranks_unknown_which_outranks_none() {
    let code = |puzzles| run("solve --max-decisions 2", lines(puzzles)).code;
    assert_eq!(code(&[ANSWER, CLASH]), 1);
    assert_eq!(code(&[EMPTY, CLASH]), 3);
    assert_eq!(code(&[EMPTY, "12345", CLASH]), 2);
}

#[test]
fn all_lists_each_solution_once_with_an_empty_line_between_puzzles() {
    let ran = run("solve --all", lines(&[ELEVEN_SOLUTIONS, CLASH, UNIQUE]));
    let parts: Vec<&str> = ran.out.split("\n\n").collect();
    assert_eq!(parts[1..], ["none", &lines(&[ANSWER])]);
    assert_eq!(parts[0].lines().count(), 11);
    assert_eq!(parts[0].lines().collect::<BTreeSet<_>>().len(), 11);
    assert_eq!(run("count", parts[0]).out, "1\n".repeat(11));
}

#[test]
fn a_limit_stops_a_listing_and_is_no_failure() {
    let ran = run("solve --limit 3", EMPTY);
    assert_eq!((ran.out.lines().count(), ran.code), (3, 0));
}

#[test]
fn unknown_follows_the_solutions_found() {
    let ran = run("solve --all --max-decisions 200", EMPTY);
    assert!(ran.out.len() > 82 && ran.out.ends_with("\nunknown\n"), "{}", ran.out);
    assert_eq!(ran.code, 3);
}

#[test]
fn plain_is_the_default_for_rows_and_parts_grids_by_an_empty_line() {
    let input = [rows(UNIQUE, ""), rows(CLASH, ""), rows(UNIQUE, "")].join("\n");
    assert_eq!(run("solve", input).out, format!("{0}\nnone\n\n{0}", rows(ANSWER, " ")));
}

#[test]
fn json_has_one_object_for_each_puzzle() {
    let objects = run("check --to json", lines(&[UNIQUE, "# note", ELEVEN_SOLUTIONS, "1\"2", CLASH])).json();
    let fields = ["source", "index", "kind", "status", "count", "complete"];
    let summary: Vec<_> = objects.iter().map(|object| json!(fields.map(|field| &object[field]))).collect();
    let expected = [
        json!(["<stdin>", 1, "sudoku", "unique", 1, true]),
        json!(["<stdin>", 2, "sudoku", "multiple", 2, false]),
        json!(["<stdin>", 3, "sudoku", "invalid", 0, false]),
        json!(["<stdin>", 4, "sudoku", "none", 0, true]),
    ];
    assert_eq!(summary, expected);
    assert_eq!(objects[0]["solutions"], json!([ANSWER]));
    assert_ne!(objects[1]["solutions"][0], objects[1]["solutions"][1]);
    assert!(
        objects[1]["stats"]["decisions"].as_u64().unwrap() > 0 && objects[1]["stats"]["seconds"].is_f64()
    );
    assert!(objects[2]["error"].as_str().unwrap().starts_with("<stdin>:4:2: "));
}

#[test]
fn a_json_listing_is_one_object() {
    let objects = run("solve --all --to json", EMPTY_4X4).json();
    assert_eq!(objects[0]["solutions"].as_array().unwrap().len(), 288);
    assert_eq!(
        (objects.len(), &objects[0]["count"], &objects[0]["complete"]),
        (1, &json!(288), &json!(true))
    );
}

#[test]
fn pretty_sets_givens_off_with_brackets_or_with_colour() {
    let expected = "\
╭──────┬──────╮
│[1] 3 │ 2 [4]│
│ 2  4 │[1] 3 │
├──────┼──────┤
│ 3 [1]│ 4  2 │
│[4] 2 │[3] 1 │
╰──────┴──────╯
unique: this is the only solution
";
    assert_eq!(run("check --to pretty", "1..4..1..1..4.3.").out, expected);
    let coloured = run("solve --to pretty --color always", "1..4..1..1..4.3.").out;
    assert_eq!((coloured.matches("\x1b[1;4;38;5;").count(), coloured.matches("\x1b[38;5;").count()), (6, 10));
}

#[test]
fn stats_and_detection_go_to_standard_error() {
    let ran = run("check --stats --verbose --strategy general", lines(&[UNIQUE, CLASH]));
    assert_eq!(ran.out, lines(&[ANSWER, "none"]));
    for part in ["--kind sudoku --from line", "2 (1 unique, 1 none)", "strategy     general", "\nundos "] {
        assert!(ran.err.contains(part), "{}", ran.err);
    }
}

#[test]
fn the_sample_sudokus_are_unique() {
    let ran = run("check --to line examples/puzzles/sudoku.txt examples/puzzles/sudoku-6x6.txt", "");
    assert_eq!(ran.result(), (&*lines(&[ANSWER, "324156156324245613631542413265562431"]), 0));
    let ran = run("count examples/puzzles/sudoku-batch.txt", "");
    assert_eq!(ran.out, "1\n".repeat(5));
}

#[test]
fn judge_prints_a_digit_and_then_the_only_solution() {
    let ran = run("check --to judge", lines(&[CLASH, UNIQUE, ELEVEN_SOLUTIONS, "12"]));
    assert_eq!(ran.out, format!("0\n1\n{}2\ninvalid\n", rows(ANSWER, " ")));
    assert_eq!(run("solve --to csv", UNIQUE).out, rows(ANSWER, ","));
}

#[test]
fn an_answer_is_marked_by_the_rules_that_were_read_only_if_the_rest_is_ignored() {
    let answer = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&answer, ANSWER).unwrap();
    for (flag, result) in [("", ("unknown\n", 3)), ("--ignore-unread", ("correct\n", 0))] {
        let ran = feed(command(&format!("check {flag} --answer")).arg(answer.path()), with_prose(UNIQUE));
        assert_eq!(ran.result(), result);
    }
}
