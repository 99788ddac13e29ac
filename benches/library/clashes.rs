//! `check --why` on 25×25 grids with one wrong given, beside another build of the command.

use std::process::Command;

use quandary::puzzle::{Puzzle, Status, Task};
use quandary::sudoku::Sudoku;
use quandary::{Limits, Random};

use crate::queries::read;
use crate::{Failure, Times, timed};

const SETS: [&str; 2] = ["big/25-45.txt", "big/25-50.txt"];
const PUZZLES: usize = 3;
const SYMBOLS: &[u8; 25] = b"123456789ABCDEFGHIJKLMNOP";
/// A change is of no use if so many decisions do not show that it leaves no solution.
const MOST_DECISIONS: u64 = 2000;
const MOST_TRIES: usize = 200;

/// What it takes to see that a grid has no solution.
#[derive(Clone, Copy, PartialEq)]
enum Proof {
    /// A value is in a row, a column or a box twice.
    Repeat,
    Propagation,
    Search,
}

pub fn repeats() -> Times {
    compare(Proof::Repeat)
}

pub fn by_propagation() -> Times {
    compare(Proof::Propagation)
}

pub fn by_search() -> Times {
    compare(Proof::Search)
}

/// The total times. Each grid's own go to the standard error, with whether its clash was proved minimal.
fn compare(proof: Proof) -> Times {
    let other = std::env::var("QUANDARY_BESIDE").map_err(|_| "set QUANDARY_BESIDE to another `quandary`")?;
    let (file, mut total) = (tempfile::NamedTempFile::new()?, (0.0, 0.0));
    let explain = |command: &str| -> Result<(f64, bool), Failure> {
        let mut command = Command::new(command);
        let (output, time) =
            timed(|| command.args(["check", "--why", "--to", "json"]).arg(file.path()).output());
        let verdict: serde_json::Value = serde_json::from_slice(&output?.stdout)?;
        (verdict["status"] == "none")
            .then_some((time, verdict["minimal"] == true))
            .ok_or("the answers differ".into())
    };
    for set in SETS {
        for (line, index) in read(set)?.lines().take(PUZZLES).zip(0..) {
            let Some(grid) = spoil(line.as_bytes(), proof, &mut Random::new(1, index))? else { continue };
            std::fs::write(&file, grid)?;
            let (ours, theirs) = (explain(env!("CARGO_BIN_EXE_quandary"))?, explain(&other)?);
            let show =
                |(time, is_minimal)| format!("{time:.3} s{}", if is_minimal { "" } else { ", not minimal" });
            eprintln!("{set}:{}: {}; beside {}", index + 1, show(ours), show(theirs));
            total = (total.0 + ours.0, total.1 + theirs.0);
        }
    }
    Ok(total)
}

/// The grid with a random given changed, so that it has no solution and that takes this kind of proof.
fn spoil(grid: &[u8], wanted: Proof, random: &mut Random) -> Result<Option<Vec<u8>>, Failure> {
    let givens = Vec::from_iter((0..grid.len()).filter(|&cell| SYMBOLS.contains(&grid[cell])));
    let groups = |cell: usize| [cell / 25, cell % 25, cell / 125 * 5 + cell % 25 / 5];
    let meet = |a: usize, b: usize| a != b && std::iter::zip(groups(a), groups(b)).any(|(a, b)| a == b);
    let mut limits = Limits::default();
    limits.decisions = Some(MOST_DECISIONS);
    let check = Task::check().with_limits(limits);
    for _ in 0..MOST_TRIES {
        let (cell, mut grid) = (givens[random.below(givens.len())], grid.to_vec());
        grid[cell] = SYMBOLS[random.below(SYMBOLS.len())];
        let puzzle = Sudoku::read(&grid[..])?;
        let outcome = puzzle.run(&check)?;
        let proof = match outcome.stats().decisions {
            _ if givens.iter().any(|&other| meet(cell, other) && grid[other] == grid[cell]) => Proof::Repeat,
            0 => Proof::Propagation,
            _ => Proof::Search,
        };
        if outcome.status() == Status::None && proof == wanted {
            return Ok(Some(grid));
        }
    }
    Ok(None)
}
