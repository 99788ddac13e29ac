//! What a JSON record says of its puzzle.

use quandary::puzzle::{Format, Input, Kinds, Options, Puzzle, Run, Task};
use quandary::sudoku::Sudoku;
use serde_json::{Value, json};

use crate::latin::{Latin, Transcript};

fn printed<P: Puzzle>(text: &str, options: &Options, task: Task, format: Format) -> String {
    let mut sink = Transcript::default();
    let mut run = Run::new(Kinds::new().with::<P>(), options.clone(), task).unwrap().with_format(format);
    run.solve(Input::new("test", text.as_bytes()), &mut sink).unwrap();
    String::from_utf8(sink.0).unwrap()
}

fn subjects(json: &str) -> Vec<[Value; 2]> {
    let records = json.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    records.map(|record| ["puzzle", "title"].map(|key| record.get(key).unwrap().clone())).collect()
}

#[test]
fn the_puzzle_is_in_line_form_on_the_bulk_path_and_off_it() {
    let puzzle = "639..1.....8..7.1....8.....5.3.....72...3...67.....4.3.....5....2.9..6.....6..524";
    let lines = [
        puzzle.to_owned(),
        puzzle.replace('.', "0"),
        format!("{} 7.2 # hard", puzzle.replace('6', ".")),
        "1..4..1..1..4.3.".to_owned(),
        format!("{puzzle} rules=anti-king"),
        format!("{:.<256}", "12G"),
        format!("{:.<256}", "5"),
        ".".repeat(81),
    ];
    for options in [Options::new(), Options::new().with_value("rules", "diagonal")] {
        for first in [0, 3, 5] {
            let batch =
                lines.iter().cycle().skip(first).take(20).map(|line| format!("{line}\n")).collect::<String>();
            let print = |task, format| printed::<Sudoku>(&batch, &options, task, format);
            // A listing never takes the bulk path.
            let listed = subjects(&print(Task::solve_up_to(1), Format::Json));
            assert_eq!(subjects(&print(Task::solve(), Format::Json)), listed);
            let puzzles: Vec<_> = listed.iter().map(|[puzzle, _]| puzzle.as_str().unwrap()).collect();
            assert_eq!(puzzles, print(Task::convert(), Format::Line).lines().collect::<Vec<_>>());
        }
    }
}

#[test]
fn a_puzzle_that_no_line_holds_is_given_as_it_came() {
    let (text, titled) = ("1_______________\n12\n", Options::new().with_value("title", "First"));
    let print = |options| subjects(&printed::<Latin>(text, options, Task::solve(), Format::Json));
    let (plain, bad) = (Options::new(), [json!("12"), Value::Null]);
    assert_eq!(print(&plain), [[json!("1..............."), Value::Null], bad.clone()]);
    assert_eq!(print(&titled), [[json!("1_______________"), json!("First")], bad]);
}

#[test]
fn what_a_terminal_would_obey_is_escaped() {
    let title = "é\u{7f}\u{9b}2J\u{1b}\u{202e}";
    for task in [Task::solve(), Task::solve_up_to(2), Task::check().explained()] {
        let json = printed::<Latin>(
            "1..............\u{9b}",
            &Options::new().with_value("title", title),
            task,
            Format::Json,
        );
        assert!(json.trim_end().chars().all(|c| c == 'é' || (' '..='~').contains(&c)), "{json}");
        assert_eq!(subjects(&json), [[json!("1..............\u{9b}"), json!(title)]]);
    }
}
