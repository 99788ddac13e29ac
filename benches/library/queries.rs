//! A thousand questions that each change one given, on one solver, beside solving each afresh.

use std::process::Command;

use quandary::puzzle::Puzzle;
use quandary::sudoku::Sudoku;
use quandary::{Answer, Literal, Model, Random};

use crate::{Failure, Times, timed};

const QUERIES: usize = 1000;
const PUZZLES: usize = 3;
const DATA: &str = "../shared/data/sudoku";

/// The total times for the first few puzzles of a text that has one on each line.
fn compare(lines: &str) -> Times {
    lines.lines().take(PUZZLES).zip(0..).try_fold((0.0, 0.0), |total, (line, index)| {
        let (ours, theirs) = ask(&Sudoku::read(line.as_bytes())?, &mut Random::new(1, index))?;
        Ok((total.0 + ours, total.1 + theirs))
    })
}

/// In each question a random given has another value. A puzzle with no givens gets one, in a random cell.
fn ask(puzzle: &Sudoku, random: &mut Random) -> Times {
    let mut model = Model::new();
    let cells = puzzle.model(&mut model);
    model.distinguish(&cells);
    let givens: Vec<Literal> =
        puzzle.clues(&cells).iter().flat_map(|clue| clue.literals()).copied().collect();
    let side = cells.len().isqrt();
    let questions = Vec::from_iter((0..QUERIES).map(|_| {
        let (mut question, step) = (givens.clone(), 1 + random.below(side - 1) as i64);
        match question.get_mut(random.below(givens.len())) {
            Some(given) => *given = given.var().is((given.value() - 1 + step) % side as i64 + 1),
            None => question.push(cells[random.below(cells.len())].is(1 + random.below(side) as i64)),
        }
        question
    }));
    let (mut solver, mut afresh) = (model.solver()?, model.solver()?);
    let is_solved = |answer| matches!(answer, Answer::Solved(_));
    let ours = timed(|| Vec::from_iter(questions.iter().map(|own| is_solved(solver.solve_assuming(own)))));
    let theirs = timed(|| Vec::from_iter(questions.iter().map(|own| afresh.assume(own).solve().is_some())));
    if ours.0 == theirs.0 { Ok((ours.1, theirs.1)) } else { Err("the answers differ".into()) }
}

pub fn read(name: &str) -> Result<String, Failure> {
    std::fs::read_to_string(format!("{DATA}/{name}"))
        .map_err(|error| format!("{DATA}/{name}: {error}").into())
}

/// Puzzles with one solution, and no given to spare.
pub fn minimal_sixteens() -> Times {
    let arguments = format!("generate sudoku --size 16 --seed 1 --count {PUZZLES} --to line");
    let generated = Command::new(env!("CARGO_BIN_EXE_quandary")).args(arguments.split(' ')).output()?;
    compare(&String::from_utf8(generated.stdout)?)
}

/// Grids with 40% of their cells given, and many solutions.
pub fn public_sixteens() -> Times {
    compare(&read("big/16-40.txt")?)
}

pub fn killers() -> Times {
    compare(&read("variants/hard-killers.jsonl")?)
}
