//! What the page shows of a sheet while it is typed: its borders, its marks and its clashes.

use quandary_engine::{Limits, Model, Settings, Solver, Strategy};
use quandary_puzzle::{Cell, Clue, Error, Extra, Puzzle, Sketch, Status, Task};
use serde::Serialize;

use crate::reply::{Reply, sentence};
use crate::sheet::{self, Sheet};

#[derive(Default, Serialize)]
pub(crate) struct Review {
    pub(crate) regions: Vec<usize>,
    pub(crate) symbols: Vec<String>,
    /// The SVG of the empty grid, if the puzzle is a variant.
    pub(crate) backdrop: Option<String>,
    /// The names of the rules that hold all over the grid, since most have no picture.
    pub(crate) rules: Option<String>,
    /// Each further rule in words.
    pub(crate) about: Vec<String>,
    /// For each cell, the labels of the cages, lines and other marks on it.
    pub(crate) labels: Vec<Vec<String>>,
    pub(crate) clashes: Vec<usize>,
    /// The labels of the rules that the clashes break.
    pub(crate) broken: Vec<String>,
    /// Why a fill-in cannot be solved as it stands.
    pub(crate) obstacle: Option<String>,
    /// A fill-in's words.
    pub(crate) words: Vec<String>,
    pub(crate) slots: Vec<Slot>,
    /// A codeword's number for each cell.
    pub(crate) codes: Vec<String>,
    /// How a constructor's grid stands to the usual rules.
    pub(crate) report: String,
    /// The parts of the puzzle's file that may state a rule.
    pub(crate) unread: Vec<String>,
    /// The rules as the file puts them in words.
    pub(crate) prose: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Slot {
    pub(crate) number: usize,
    pub(crate) is_down: bool,
    pub(crate) cells: Vec<usize>,
}

pub(crate) fn sudoku(sheet: &Sheet) -> Reply<Review> {
    let puzzle = sheet.sudoku()?;
    let board = puzzle.board();
    let (unread, do_clashes_stand) = doubts(&puzzle).map_err(sentence)?;
    let clashes = if do_clashes_stand || sheet.ignores_unread { clashes(&puzzle) } else { Ok(Vec::new()) };
    let (broken, cells): (_, Vec<Vec<Cell>>) = clashes.map_err(sentence)?.into_iter().unzip();
    Ok(Review {
        regions: board.cells().map(|cell| board.region(cell)).collect(),
        symbols: sheet::symbols(&puzzle),
        backdrop: backdrop(sheet)?,
        rules: sheet.rules.lines().find_map(|line| line.strip_prefix("rules: ")).map(str::to_owned),
        clashes: cells.into_iter().flatten().map(|cell| sheet::place(&board, cell)).collect(),
        broken,
        about: puzzle.rules_in_words(),
        labels: labels(&puzzle),
        unread,
        prose: sheet.prose(),
        ..Review::default()
    })
}

/// What was not read, and whether a clash is one whatever that says. Prose may take a rule away.
fn doubts<P: Puzzle>(puzzle: &P) -> Result<(Vec<String>, bool), Error> {
    let notes = (P::PARTS.notes)(puzzle);
    if !notes.extras.iter().any(Extra::is_unread) && notes.solution.is_none() {
        return Ok((Vec::new(), true));
    }
    let outcome = puzzle.run(&Task::check().with_limits(one_guess()))?;
    Ok((outcome.unread().to_vec(), outcome.unread().is_empty() || outcome.status() == Status::None))
}

fn labels(puzzle: &impl Puzzle) -> Vec<Vec<String>> {
    let (board, cells) = (puzzle.board(), puzzle.model(&mut Model::new()));
    let mut labels = vec![Vec::new(); board.rows() * board.columns()];
    for clue in puzzle.clues(&cells).iter().filter(|clue| clue.is_rule()) {
        let cells = clue.cells().iter().filter(|cell| cell.column() < board.columns());
        for own in cells.map(|&cell| sheet::place(&board, cell)) {
            labels.get_mut(own).into_iter().for_each(|labels| labels.push(clue.label().to_owned()));
        }
    }
    labels
}

fn backdrop(sheet: &Sheet) -> Reply<Option<String>> {
    if !sheet.is_variant() {
        return Ok(None);
    }
    Ok(Some(Sketch::of(&sheet.bare().sudoku()?, None).to_svg()))
}

/// Each rule that the clues break outright, with the cells of the clues that break it. The engine is asked about
/// one rule at a time, so this knows none of them.
fn clashes(puzzle: &impl Puzzle) -> Result<Vec<(String, Vec<Cell>)>, Error> {
    let mut model = Model::new();
    let cells = puzzle.model(&mut model);
    let clues = puzzle.clues(&cells);
    let clues: Vec<&Clue> = clues.iter().collect();
    if !refutes(&mut solver(&model)?, &clues) {
        return Ok(Vec::new());
    }
    let mut found = Vec::new();
    for rule in model.labels() {
        let mut alone = model.clone();
        alone.retain(|label| label.is_none_or(|label| label == rule));
        let cells = culprits(&mut solver(&alone)?, clues.clone());
        found.extend((!cells.is_empty()).then(|| (rule.to_owned(), cells)));
    }
    Ok(found)
}

/// The cells of one minimal clash after another, each time without a clue of the last.
fn culprits(solver: &mut Solver, mut clues: Vec<&Clue>) -> Vec<Cell> {
    let mut cells = Vec::new();
    while refutes(solver, &clues) {
        let mut clash = clues.clone();
        for position in (0..clash.len()).rev() {
            let clue = clash.remove(position);
            if !refutes(solver, &clash) {
                clash.insert(position, clue);
            }
        }
        let Some(&first) = clash.first() else { break };
        cells.extend(clash.iter().flat_map(|clue| clue.cells()));
        clues.retain(|&clue| !std::ptr::eq(clue, first));
    }
    cells
}

fn solver(model: &Model) -> Result<Solver, Error> {
    let mut settings = Settings::default();
    settings.strategy = Strategy::General;
    Ok(model.compile()?.solver_with(&settings)?)
}

fn one_guess() -> Limits {
    let mut limits = Limits::default();
    limits.decisions = Some(1);
    limits
}

/// Whether one guess at most shows that these clues cannot hold together.
fn refutes(solver: &mut Solver, clues: &[&Clue]) -> bool {
    solver.assume(clues.iter().flat_map(|clue| clue.literals().iter().copied()));
    solver.search().limits(&one_guess()).solutions().next().is_none()
}
