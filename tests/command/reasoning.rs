//! `hint`, `steps`, `rate` and `generate --difficulty`.

use std::collections::BTreeMap;
use std::fs;

use serde_json::{Value, json};

use crate::support::{ANSWER, CLASH, ELEVEN_SOLUTIONS, UNIQUE, lines, rows, run, with_prose};

/// It needs a unique rectangle.
const HARD: &str = "........1.7.3..58....875..4..1..9.2.34.....57.2.6..8..2..567....65..1.7.4........";

fn names<'a>(record: &'a Value, key: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
    let marks =
        record["steps"].as_array().unwrap().iter().flat_map(move |step| step[key].as_array().unwrap());
    marks.map(|mark| mark.as_str().unwrap().split_once('=').unwrap())
}

/// The steps write the solution that the search found, in the order of its open cells, and never rule a part of it out.
#[track_caller]
fn assert_sound(record: &Value) {
    let place = |cell: &str| {
        let (row, column) = cell[1..].split_once('c').unwrap();
        (row.parse::<usize>().unwrap(), column.parse::<usize>().unwrap())
    };
    assert_eq!(record["status"], "unique", "{}", record["puzzle"]);
    let placed = BTreeMap::from_iter(names(record, "place").map(|(cell, symbol)| (place(cell), symbol)));
    let solution = record["solutions"][0].as_str().unwrap();
    let symbols = match solution.contains(',') {
        true => Vec::from_iter(solution.split(',')),
        false => Vec::from_iter(solution.matches(|symbol| symbol != '/')),
    };
    let width = solution.find('/').unwrap_or(symbols.len().isqrt());
    let solved = |(row, column): (usize, usize)| symbols[(row - 1) * width + column - 1];
    assert!(placed.iter().all(|(&cell, symbol)| solved(cell).eq_ignore_ascii_case(symbol)), "{record}");
    assert!(names(record, "remove").all(|(cell, symbol)| !solved(place(cell)).eq_ignore_ascii_case(symbol)));
    assert!(!placed.is_empty());
}

fn hint_from(grid: &str, flags: &str) -> crate::support::Ran {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.txt");
    fs::write(&file, grid).unwrap();
    run(&format!("hint --answer {} {flags}", file.display()), UNIQUE)
}

#[test]
fn steps_fill_every_blank_with_its_value() {
    for puzzle in [UNIQUE, HARD] {
        let record = &run("steps --to json", puzzle).json()[0];
        assert_sound(record);
        assert_eq!(names(record, "place").count(), puzzle.matches('.').count());
    }
    for file in ["sudoku-killer", "sudoku-jigsaw", "crossword"] {
        assert_sound(&run(&format!("steps examples/puzzles/{file}.txt --to json"), "").json()[0]);
    }
}

#[test]
fn a_hint_is_revealed_in_three_stages() {
    let stages =
        ["where", "technique", "step"].map(|stage| run(&format!("hint --stage {stage}"), UNIQUE).out);
    assert_eq!(stages[0], "Look at box 1.\n");
    assert!(stages[1].contains("hidden-single") && !stages[1].contains("r3c3"));
    assert_eq!(stages[2], "In box 1, 2 has only one place, so r3c3 is 2.\n");
    let record = &run("hint --stage where --to json", UNIQUE).json()[0];
    assert_eq!(record["steps"], json!([{"rules": ["box 1"], "text": "Look at box 1."}]));
    assert_eq!(record["solutions"], json!([]));
}

#[test]
fn a_mistake_comes_before_any_step() {
    let wrong = hint_from(&UNIQUE.replacen('.', "3", 1), "");
    assert_eq!(wrong.result(), ("The 3 in r1c4 is wrong: row 1 has one already, in r1c2.\n", 1));
    let marked = hint_from(&rows(UNIQUE, " ").replacen('.', "45", 1), "");
    assert_eq!(marked.result(), ("The pencil marks in r1c4 have lost its value.\n", 1));
}

#[test]
fn a_hint_goes_on_from_the_players_grid() {
    assert_eq!(
        hint_from(&ANSWER.replacen('2', ".", 1), "--to json").json()[0]["steps"][0]["place"],
        json!(["r1c4=2"])
    );
    assert_eq!(hint_from(ANSWER, "").result(), ("The puzzle is solved.\n", 0));
}

#[test]
fn a_rating_comes_with_its_grade_technique_and_effort() {
    assert_eq!(
        run("rate", lines(&[UNIQUE, HARD, CLASH, ELEVEN_SOLUTIONS])).result(),
        ("1.5\n4.5\nnone\nmultiple\n", 1)
    );
    let records = run("rate --to json", lines(&[UNIQUE, HARD])).json();
    assert_eq!((&records[1]["grade"], &records[1]["hardest"]), (&json!("hard"), &json!("unique-rectangle")));
    assert!(records[0]["effort"].as_f64() < records[1]["effort"].as_f64());
    let table = run("rate --to table", UNIQUE).out;
    let start =
        format!("puzzle,solution,status,clues,rating,grade,effort\n{UNIQUE},{ANSWER},unique,25,1.5,easy,");
    assert!(table.starts_with(&start), "{table}");
}

#[test]
fn uniqueness_is_not_assumed_where_there_are_several_solutions() {
    let ran =
        run("hint --technique unique-rectangle,unique-loop,bivalue-universal-grave --all", ELEVEN_SOLUTIONS);
    assert_eq!(ran.out, "");
    assert_eq!(run("steps", ELEVEN_SOLUTIONS).result(), ("multiple\n", 1));
}

#[test]
fn an_unread_rule_leaves_no_hint() {
    for verb in ["hint", "steps", "rate"] {
        assert_eq!(run(verb, with_prose(UNIQUE)).result(), ("unknown\n", 3), "{verb}");
    }
}

#[test]
fn a_title_stays_text_in_a_walkthrough() {
    let page =
        run("steps --to html", format!("puzzle: <script>x</script>\ngrid:\n{}box: 3x3\n", rows(UNIQUE, " ")))
            .out;
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script>x"), "{page}");
    assert!(page.contains("r3c3 is 2"));
}

#[test]
fn puzzles_are_made_to_a_grade() {
    let made = run("generate sudoku --difficulty hard --count 3 --seed 1", "").out;
    let records = run("rate --to json", &made).json();
    assert!(records.len() == 3 && records.iter().all(|record| record["grade"] == "hard"), "{made}");
    let refused = run("generate sudoku --size 4 --difficulty 9", "");
    assert!(refused.code == 2 && refused.err.contains("the hardest was rated"), "{}", refused.err);
}

#[test]
#[ignore = "needs ../shared/data"]
fn ratings_are_those_of_sudoku_explainer() {
    let table =
        fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data/sudoku/rated/ser.tsv"))
            .unwrap();
    let (puzzles, known): (Vec<&str>, Vec<&str>) =
        table.lines().flat_map(|line| line.split_once('\t')).unzip();
    let rated = run("rate", lines(&puzzles)).out;
    let equal = rated.lines().zip(&known).filter(|(ours, theirs)| ours == *theirs).count();
    assert!(100 * equal >= 99 * known.len(), "{equal} of {}", known.len());
    run("steps --to json", lines(&puzzles)).json().iter().for_each(assert_sound);
}

#[test]
#[ignore = "needs ../shared/data"]
fn steps_solve_the_public_variants_and_fill_ins() {
    let data = "../shared/data";
    let sudokus =
        ["2x3", "4x4", "jigsaw", "killer", "x"].map(|set| format!("{data}/sudoku/variants/solo-{set}.txt"));
    let fill_ins = ["15.01-base10", "15.01-base4", "23.01-base10"]
        .map(|name| format!("{data}/crossword/hard/{name}.txt --words {data}/crossword/hard/{name}.words"));
    for file in sudokus.iter().chain(&fill_ins).chain([&format!("{data}/sudoku/variants/hard-killers.jsonl")])
    {
        let records = run(&format!("steps {file} --to json"), "").json();
        assert!(!records.is_empty(), "{file}");
        records.iter().for_each(assert_sound);
    }
}
