//! The tests that each of Tatham's puzzles goes through.

use std::collections::BTreeSet;
use std::process::Command;
use std::{fs, io};

use quandary::puzzle::{Format, Input, InputError, Kinds, Options, Puzzle, Run, Sink, Status, Task};
use quandary::steps::{Coach, Step, Technique};

use crate::tatham::testing::{refuses, solved};

const REFERENCE_SETS: [&str; 5] = ["keen", "pattern", "tents", "towers", "unequal"];

/// Defines the tests from a small ID with its only solution, the values of a cell, and the game's name with
/// parameters for its generator.
macro_rules! tests {
    ($puzzle:ty, $id:literal => $solution:literal, $values:expr, $game:literal => $parameters:expr) => {
        #[test]
        fn a_small_puzzle_has_its_known_solution() {
            $crate::known::solves::<$puzzle>($id, $solution);
            assert_eq!($crate::known::agrees_with_verifier::<$puzzle>($id, &Vec::from_iter($values)), 1);
        }

        #[test]
        #[ignore = "needs ../shared/data and sgt-puzzles"]
        fn puzzles_from_elsewhere_are_solved_and_unique() {
            for parameters in $parameters {
                $crate::known::agrees_with_tatham::<$puzzle>($game, parameters);
            }
        }
    };
}
pub(crate) use tests;

struct Results(Vec<u8>);

impl Sink for Results {
    fn results(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.extend(bytes);
        Ok(())
    }

    fn error(&mut self, error: &InputError) {
        panic!("{error}");
    }
}

/// What `check --to line` prints, and how many puzzles are unique.
fn check<P: Puzzle>(text: &[u8]) -> (String, u64) {
    let mut run =
        Run::new(Kinds::new().with::<P>(), Options::new(), Task::check()).unwrap().with_format(Format::Line);
    let mut results = Results(Vec::new());
    run.solve(Input::new(P::KIND, text), &mut results).unwrap();
    (String::from_utf8(results.0).unwrap(), run.summary().count(Status::Unique))
}

/// The ID has this one solution, the verifier rejects each change to it, and damage causes no panic.
pub fn solves<P: Puzzle>(id: &str, solution: &str) {
    assert_eq!(check::<P>(id.as_bytes()).0.trim_end(), solution);
    assert_eq!(solved::<P>(id, Format::Line).trim_end(), solution);
    refuses::<P>("?", "1:1", "expected");
    let puzzle = P::read(id.as_bytes()).unwrap();
    let answer = puzzle.solve().unwrap().answers()[0].clone();
    steps_lead_to(&puzzle, &answer);
    for position in 0..answer.len() {
        let mut changed = answer.clone();
        changed[position] = i64::from(answer[position] != 1);
        assert!(puzzle.verify(&changed).is_err(), "{changed:?}");
    }
    for (position, piece) in (0..id.len())
        .flat_map(|position| ["", "0", "3", "99", "z", "é", ",", "/", "U"].map(|piece| (position, piece)))
    {
        let damaged = format!("{}{piece}{}", &id[..position], &id[position + 1..]);
        if let Ok(puzzle) = P::read(damaged.as_bytes()) {
            puzzle.run(&Task::check()).expect(&damaged).write(io::sink(), Format::Pretty).unwrap();
        }
    }
}

/// The model's solutions are those that the verifier accepts, of all the ways to give the cells these values.
/// Returns their number.
pub fn agrees_with_verifier<P: Puzzle>(text: &str, values: &[i64]) -> u64 {
    let puzzle = P::read(text.as_bytes()).unwrap();
    let (cells, base) = (puzzle.board().open_cells().count() as u32, values.len());
    let answer = |code: usize| Vec::from_iter((0..cells).map(|cell| values[code / base.pow(cell) % base]));
    let accepted = Vec::from_iter((0..base.pow(cells)).map(answer).filter(|it| puzzle.verify(it).is_ok()));
    let outcome = puzzle.run(&Task::solve_all()).unwrap();
    assert_eq!(BTreeSet::from_iter(outcome.answers()), BTreeSet::from_iter(&accepted), "{text}");
    assert_eq!(outcome.answers().len(), accepted.len(), "{text}");
    if !accepted.is_empty() {
        let steps = Coach::new(&puzzle).unwrap().find_all(&Vec::from_iter(Technique::all())).unwrap();
        steps.iter().for_each(|step| accepted.iter().for_each(|answer| keeps(&puzzle, step, answer)));
    }
    accepted.len() as u64
}

/// The step places only this answer's values, and removes none of them.
fn keeps(puzzle: &impl Puzzle, step: &Step, answer: &[i64]) {
    for (cell, &value) in puzzle.board().open_cells().zip(answer) {
        assert!(step.place().iter().all(|mark| mark.cell != cell || mark.value == value), "{step}");
        assert!(step.remove().iter().all(|mark| mark.cell != cell || mark.value != value), "{step}");
    }
}

/// The steps fill each cell that is not given with this answer's value.
fn steps_lead_to(puzzle: &impl Puzzle, answer: &[i64]) {
    let board = puzzle.board();
    let mut empty = Vec::from_iter(board.open_cells().filter(|&cell| board.given(cell).is_none()));
    for step in Coach::new(puzzle).unwrap().steps().unwrap().map(Result::unwrap) {
        println!("{step:?}");
        keeps(puzzle, &step, answer);
        empty.retain(|&cell| step.place().iter().all(|mark| mark.cell != cell));
    }
    assert_eq!(empty, []);
}

/// Steps solve the first five of these puzzles, one to a line.
fn steps_solve<P: Puzzle>(text: &[u8]) {
    for line in str::from_utf8(text).unwrap().lines().take(5) {
        let puzzle = P::read(line.as_bytes()).unwrap();
        steps_lead_to(&puzzle, &puzzle.solve().unwrap().answers()[0]);
    }
}

/// The game's reference set, if it has one, is reproduced, and 50 puzzles from its own generator are unique.
/// Steps solve some of each.
pub fn agrees_with_tatham<P: Puzzle>(game: &str, parameters: &str) {
    if REFERENCE_SETS.contains(&game) {
        let data = format!("{}/../shared/data/logic/{game}", env!("CARGO_MANIFEST_DIR"));
        let expected = fs::read_to_string(format!("{data}.expected")).unwrap();
        assert_eq!(check::<P>(&fs::read(format!("{data}.txt")).unwrap()).0, expected);
        steps_solve::<P>(&fs::read(format!("{data}.txt")).unwrap());
    }
    let path = format!("{}:/usr/games", std::env::var("PATH").unwrap());
    let arguments = ["300", &format!("sgt-{game}"), "--generate", "50", &format!("{parameters}#quandary")];
    let fresh = Command::new("timeout").args(arguments).env("PATH", path).output().unwrap();
    assert_eq!(check::<P>(&fresh.stdout).1, 50);
    steps_solve::<P>(&fresh.stdout);
}
