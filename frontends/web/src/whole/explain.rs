//! Why a puzzle has no solution, and what a setter's draft allows.

use quandary_puzzle::{Candidates, Cell, Clue, Puzzle, Session, Status, Task};
use quandary_sudoku::Sudoku;
use serde::Serialize;
use serde_json::{Value, json};

use super::coaching::Lesson;
use super::progress;
use crate::reply::{Reply, sentence};
use crate::sheet::{Kind, Sheet, place, symbols};

/// More typos than this are no help.
const MOST_TYPOS: usize = 4;
/// The decisions for one way of mending a clue.
const EFFORT: u64 = 2_000;

#[derive(Default, Serialize)]
pub(super) struct Explanation {
    clashes: Vec<usize>,
    clues: Vec<String>,
    rules: Vec<String>,
    advice: Vec<String>,
    suspects: Vec<usize>,
    typos: Vec<Typo>,
}

/// A given without which there is a solution.
#[derive(Serialize)]
struct Typo {
    place: usize,
    /// The other symbols with which there is just one.
    meant: Vec<String>,
}

pub(super) fn explanation(sheet: &Sheet) -> Reply<Explanation> {
    if sheet.kind != Kind::Sudoku {
        return clash(&sheet.crossword()?, sheet);
    }
    let explanation = clash(&sheet.sudoku()?, sheet)?;
    Ok(Explanation { typos: typos(sheet, &explanation.clashes)?, ..explanation })
}

fn clash(puzzle: &impl Puzzle, sheet: &Sheet) -> Reply<Explanation> {
    let (board, outcome) =
        (puzzle.board(), puzzle.run(&sheet.task(Task::solve().explained())).map_err(sentence)?);
    let Some(diagnosis) = outcome.diagnosis() else { return Ok(Explanation::default()) };
    Ok(Explanation {
        clashes: diagnosis.cells().map(|cell| place(&board, cell)).collect(),
        clues: diagnosis
            .clash()
            .iter()
            .chain(diagnosis.rule_clues())
            .map(Clue::label)
            .map(str::to_owned)
            .collect(),
        rules: diagnosis.rules().to_vec(),
        advice: outcome.advice().lines.clone(),
        suspects: outcome.advice().cells.iter().map(|&cell| place(&board, cell)).collect(),
        typos: Vec::new(),
    })
}

/// A single wrong given is in every clash. A puzzle was meant to have one solution, so those come first that another
/// symbol makes unique, or no symbol at all.
fn typos(sheet: &Sheet, clash: &[usize]) -> Reply<Vec<Typo>> {
    let mut limits = quandary_engine::Limits::default();
    limits.decisions = Some(EFFORT);
    let mut session = Session::<Sudoku>::new(Task::check().ignoring_unread().with_limits(limits));
    let (mut others, mut typos) =
        (Sheet { rules: sheet.rules_without_solution(), ..sheet.clone() }, Vec::new());
    for &place in clash.iter().filter(|&&place| !sheet.cells[place].is_empty()) {
        let given = std::mem::take(&mut others.cells[place]);
        let without = others.sudoku()?;
        others.cells[place] = given;
        let mut status = |puzzle: &Sudoku| session.run(puzzle).map(|outcome| outcome.status()).ok();
        let Some(own @ (Status::Unique | Status::Multiple)) = status(&without) else { continue };
        let cell = Cell::new(place / sheet.columns, place % sheet.columns);
        let mends = |&(_, value): &(String, i64)| {
            without.with_givens(&[(cell, value)]).and_then(|mended| status(&mended)) == Some(Status::Unique)
        };
        let meant = Vec::from_iter(symbols(&without).into_iter().zip(1..).filter(mends).map(|own| own.0));
        typos.push(((meant.is_empty(), own != Status::Unique), Typo { place, meant }));
    }
    typos.sort_by_key(|own| own.0);
    let best = typos.first().map(|own| own.0.0);
    Ok(typos.into_iter().filter(|own| Some(own.0.0) == best).take(MOST_TYPOS).map(|own| own.1).collect())
}

/// A draft's verdict is reported at once, and then its true candidates. Its rating or its clash is the reply.
pub(super) fn assess(sheet: &Sheet) -> Reply<Value> {
    let (puzzle, task) = (sheet.sudoku()?, sheet.task(Task::check()));
    let outcome = puzzle.run(&task).map_err(sentence)?;
    progress::report(&json!({ "status": outcome.status().to_string() }));
    let values = match outcome.status() {
        Status::None => return Ok(json!({ "explanation": clash(&puzzle, sheet)? })),
        Status::Unique => outcome.answers()[0].iter().map(|&value| vec![value]).collect(),
        Status::Multiple => Candidates::of(&puzzle, &task).map_err(sentence)?.values().to_vec(),
        _ => return Ok(json!({})),
    };
    let board = puzzle.board();
    let cells = board.open_cells().zip(&values).filter(|&(cell, _)| board.given(cell).is_none());
    let marks = cells.flat_map(|(cell, values)| values.iter().map(move |&value| (cell, value)));
    let marks =
        marks.map(|(cell, value)| json!({ "place": place(&board, cell), "symbol": puzzle.symbol(value) }));
    progress::report(&json!({ "marks": Vec::from_iter(marks) }));
    if outcome.status() == Status::Multiple {
        return Ok(json!({}));
    }
    let lesson = Lesson::of(&puzzle, sheet.ignores_unread)?;
    let rating = lesson.coach().rate().map_err(|error| error.to_string())?.rating;
    Ok(json!({ "rating": format!("{} ({rating})", rating.grade()) }))
}
