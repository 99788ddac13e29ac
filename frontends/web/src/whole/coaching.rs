//! What a player or a learner asks of the puzzle in front of them.

use std::cell::RefCell;

use quandary_puzzle::{Board, Puzzle, Written};
use quandary_steps::{Coach, Coaches, Mark, Overlay, Part, Stage, Step};
use serde::Deserialize;
use serde_json::{Value, json};

use super::progress;
use crate::reply::Reply;
use crate::sheet::{Kind, Sheet, place, texts};

/// No puzzle of the page has more symbols.
const MOST_VALUES: i64 = 1024;

thread_local! {
    static LATEST: RefCell<Option<(Sheet, Lesson)>> = const { RefCell::new(None) };
}

/// A cell of a player's grid: a symbol or nothing, or pencil marks.
#[derive(Deserialize)]
#[serde(untagged)]
pub(super) enum Entry {
    Symbol(String),
    Marks(Vec<String>),
}

pub(super) struct Lesson {
    coach: Coach,
    board: Board,
    /// By value, in capitals.
    symbols: Vec<String>,
    /// The whole way to the solution, once it has been asked for.
    steps: Vec<Step>,
    solution: Vec<String>,
}

/// Checking a puzzle may take long, so that of the last call is kept.
pub(super) fn with_lesson<T>(sheet: &Sheet, ask: impl FnOnce(&mut Lesson) -> Reply<T>) -> Reply<T> {
    let mut lesson = match (LATEST.take(), sheet.kind) {
        (Some((own, lesson)), _) if own == *sheet => lesson,
        (_, Kind::Sudoku) => Lesson::of(&sheet.sudoku()?, sheet.ignores_unread)?,
        _ => Lesson::of(&sheet.crossword()?, false)?,
    };
    let reply = ask(&mut lesson);
    LATEST.set(Some((sheet.clone(), lesson)));
    reply
}

fn words(error: quandary_steps::Error) -> String {
    match error {
        quandary_steps::Error::Unread(_) => "the puzzle may have a rule that was not read".to_owned(),
        error => error.to_string(),
    }
}

impl Lesson {
    pub(super) fn of<P: Puzzle>(puzzle: &P, ignores_unread: bool) -> Reply<Self> {
        let mut coaches = if ignores_unread { Coaches::new().ignoring_unread() } else { Coaches::new() };
        let board = puzzle.board();
        Ok(Self {
            coach: coaches.coach(puzzle).map_err(words)?,
            symbols: (0..MOST_VALUES).map(|value| (P::PARTS.symbol)(puzzle, value).to_uppercase()).collect(),
            steps: Vec::new(),
            solution: texts(puzzle, &board, |cell| board.given(cell)),
            board,
        })
    }

    pub(super) fn coach(&self) -> &Coach {
        &self.coach
    }

    fn written(&self, grid: &[Entry]) -> Vec<Written> {
        let value = |symbol: &String| {
            let capitals = symbol.to_uppercase();
            self.symbols.iter().position(|own| *own == capitals).map(|at| at as i64)
        };
        let written = |cell| match grid.get(place(&self.board, cell)) {
            Some(Entry::Marks(marks)) => Written::Marks(marks.iter().filter_map(value).collect()),
            Some(Entry::Symbol(symbol)) if !symbol.is_empty() => {
                value(symbol).map_or_else(|| Written::Other(symbol.clone()), Written::Entry)
            }
            _ => Written::Blank,
        };
        self.board.open_cells().map(written).collect()
    }

    pub(super) fn mistakes(&self, grid: &[Entry]) -> Reply<Vec<usize>> {
        let cells = self.coach.mistakes(&self.written(grid)).map_err(words)?;
        Ok(cells.into_iter().map(|cell| place(&self.board, cell)).collect())
    }

    pub(super) fn pencil(&self, grid: &[Entry]) -> Reply<Vec<Value>> {
        Ok(self.marks(self.coach.pencil_marks(&self.written(grid)).map_err(words)?))
    }

    /// The three stages, or none if the puzzle is solved.
    pub(super) fn hint(&self, grid: &[Entry]) -> Reply<Vec<Value>> {
        let Some(hint) = self.coach.hint_from(&self.written(grid)).map_err(words)? else {
            return Ok(Vec::new());
        };
        let scene = |stage| self.scene(hint.steps(), hint.text(stage), hint.to_overlay(stage));
        Ok([Stage::Where, Stage::Technique, Stage::Step].map(scene).into())
    }

    /// A step of the whole way, counted from 0. After the last comes the solution alone.
    pub(super) fn step(&mut self, number: usize) -> Reply<Value> {
        if self.steps.is_empty() {
            for step in self.coach.steps().map_err(words)? {
                let step = step.map_err(words).inspect_err(|_| self.steps.clear())?;
                step.place()
                    .into_iter()
                    .for_each(|mark| self.solution[place(&self.board, mark.cell)] = mark.symbol);
                self.steps.push(step);
                progress::report(&json!(self.steps.len()));
            }
        }
        let scene = self.steps.get(number).map(|step| self.whole_scene(step));
        Ok(json!({ "scene": scene, "count": self.steps.len(), "solution": self.solution }))
    }

    pub(super) fn whole_scene(&self, step: &Step) -> Value {
        self.scene(std::slice::from_ref(step), step.text(), step.to_overlay(Stage::Step))
    }

    fn mark(&self, mark: Mark) -> Value {
        json!({ "place": place(&self.board, mark.cell), "symbol": mark.symbol })
    }

    fn marks(&self, marks: impl IntoIterator<Item = Mark>) -> Vec<Value> {
        marks.into_iter().map(|mark| self.mark(mark)).collect()
    }

    fn scene(&self, steps: &[Step], text: String, overlay: Overlay) -> Value {
        let candidate = |(mark, part)| {
            let mut mark = self.mark(mark);
            mark["part"] = json!(match part {
                Part::Bystander => "",
                Part::Pattern => "pattern",
                Part::Exception => "exception",
                Part::Removed => "removed",
                Part::Placed => "placed",
            });
            mark
        };
        let link = |(from, to, is_strong)| json!({ "from": self.mark(from), "to": self.mark(to), "isStrong": is_strong });
        let hardest = steps.iter().max_by_key(|step| step.rating());
        json!({
            "text": text,
            "technique": hardest.map(|step| step.technique().name()),
            "about": hardest.map(|step| step.technique().about()),
            "rating": hardest.map(|step| step.rating().to_string()),
            "known": self.marks(overlay.placed),
            "tinted": Vec::from_iter(overlay.tinted.into_iter().map(|cell| place(&self.board, cell))),
            "marks": Vec::from_iter(overlay.candidates.into_iter().map(candidate)),
            "links": Vec::from_iter(overlay.links.into_iter().map(link)),
            "place": self.marks(steps.iter().flat_map(Step::place)),
            "remove": self.marks(steps.iter().flat_map(Step::remove)),
        })
    }
}
