//! Manners in pipes: order, promptness, a closed pipe, and Ctrl-C. A fault here shows as a hang.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout};

use crate::support::*;

fn start(arguments: &str) -> (Child, BufReader<ChildStdout>) {
    let mut child = command(arguments).spawn().unwrap();
    let out = BufReader::new(child.stdout.take().unwrap());
    (child, out)
}

fn send(child: &mut Child, text: &str) {
    child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
}

fn next_line(out: &mut impl BufRead) -> String {
    out.lines().next().unwrap().unwrap()
}

#[test]
fn results_and_messages_keep_their_order_on_any_number_of_threads() {
    let zeros = format!("{} 4.5", ANSWER.replacen('6', "0", 1));
    let cases = [
        (&*zeros, ANSWER),
        (CLASH, "none"),
        (ANSWER, ANSWER),
        ("1..4..1..1..4.3.", "1324241331424231"),
        ("12", "invalid"),
    ];
    let mut below = random(1);
    let (puzzles, answers): (Vec<_>, Vec<_>) =
        (0..9000).map(|n| cases[below(if n % 50 == 49 { 5 } else { 3 })]).unzip();
    let bad_lines: Vec<String> =
        (1..).zip(&puzzles).filter(|(_, p)| **p == "12").map(|(n, _)| n.to_string()).collect();
    for threads in [1, 2, 7] {
        let ran = run(&format!("check --threads {threads}"), lines(&puzzles));
        assert!(ran.out == lines(&answers), "{threads} threads");
        let reported =
            ran.err.lines().filter_map(|line| line.strip_prefix("error: <stdin>:")?.split(':').next());
        assert_eq!(reported.collect::<Vec<_>>(), bad_lines);
    }
}

#[test]
fn long_listings_keep_their_order_on_many_threads() {
    let input = lines(&[EMPTY, CLASH, EMPTY, UNIQUE]);
    let alone = run("solve --limit 3500 --threads 1", &input).out;
    assert_eq!(alone.split("\n\n").map(|part| part.lines().count()).collect::<Vec<_>>(), [3500, 1, 3500, 1]);
    assert!(run("solve --limit 3500 --threads 4", &input).out == alone);
}

#[test]
fn a_slow_pipe_gets_each_answer_before_it_sends_the_next_puzzle() {
    for (puzzle, threads) in [(lines(&[UNIQUE]), 1), (lines(&[UNIQUE]), 3), (rows(UNIQUE, " ") + "\n", 2)] {
        let (mut child, mut out) = start(&format!("solve --to line --threads {threads}"));
        for _ in 0..4 {
            send(&mut child, &puzzle);
            assert_eq!(next_line(&mut out), ANSWER);
        }
        assert_eq!(finish(child).code, 0);
    }
}

#[test]
fn a_rule_that_arrives_after_its_grid_was_answered_is_an_error() {
    for puzzle in [lines(&[UNIQUE]), rows(UNIQUE, " ") + "\n"] {
        let (mut child, mut out) = start("solve --to line");
        send(&mut child, &puzzle);
        assert_eq!(next_line(&mut out), ANSWER);
        send(&mut child, "thermometer: r1c1 r1c2\n");
        let ran = finish(child);
        assert!(ran.code == 2 && ran.err.contains("no earlier answer obeys"), "{}", ran.err);
    }
}

#[test]
fn a_closed_pipe_ends_an_endless_listing_quietly() {
    let (mut child, mut out) = start("solve --all --from line --kind sudoku --threads 2");
    send(&mut child, &lines(&[EMPTY, EMPTY, EMPTY]));
    assert_eq!(next_line(&mut out).len(), 81);
    drop(out);
    let ran = finish(child);
    assert_eq!((&*ran.err, ran.code), ("", 0));
}

#[test]
#[cfg(unix)]
fn ctrl_c_keeps_the_results_so_far_whether_searching_or_waiting() {
    for rest in [lines(&[EMPTY, UNIQUE]), String::new()] {
        let (mut child, mut out) = start("count --threads 2");
        send(&mut child, &(lines(&[UNIQUE]) + &rest));
        assert_eq!(next_line(&mut out), "1");
        let _still_open = child.stdin.take();
        let kill =
            std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status();
        assert!(kill.unwrap().success());
        // The last puzzle's count would stand on the line of the one that was cut short.
        assert_eq!((out.lines().count(), finish(child).code), (0, 130));
    }
}
