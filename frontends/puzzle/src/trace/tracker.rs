//! Turns the engine's steps into events, and keeps what each cell holds and why.

use std::sync::Arc;

use indexmap::IndexMap;
use quandary_engine::{Literal, Program, Relation, State, Step, Var};

use super::{Action, Entry, Event, Role};
use crate::{Board, Cell};

struct Square {
    cell: Cell,
    var: Var,
    /// With the depth at which it was filled.
    held: Option<(Entry, usize)>,
}

pub(crate) struct Tracker {
    program: Program,
    board: Arc<Board>,
    /// The open cells, in reading order.
    squares: Vec<Square>,
    /// The first square of each variable.
    positions: IndexMap<Var, usize>,
    /// The guesses in force, each with its name.
    path: Vec<(Literal, String)>,
    /// What the latest event took back or rejected.
    passing: Vec<(usize, Entry)>,
}

type Symbol<'a> = &'a dyn Fn(i64) -> String;

impl Tracker {
    pub(crate) fn new(program: &Program, board: &Board, vars: &[Var]) -> Self {
        let square = |(cell, &var)| {
            let held = board.given(cell).map(|value| (Entry { value, role: Role::Given }, 0));
            Square { cell, var, held }
        };
        Self {
            program: program.clone(),
            board: Arc::new(board.clone()),
            squares: board.open_cells().zip(vars).map(square).collect(),
            positions: vars.iter().enumerate().rev().map(|(position, &var)| (var, position)).collect(),
            path: Vec::new(),
            passing: Vec::new(),
        }
    }

    pub(crate) fn entry(&self, cell: Cell) -> Option<Entry> {
        let position = self.squares.binary_search_by_key(&cell, |square| square.cell).ok()?;
        let passing = self.passing.iter().find(|passing| passing.0 == position).map(|passing| passing.1);
        self.squares[position].held.map(|held| held.0).or(passing)
    }

    /// The event of a step.
    pub(crate) fn follow(&mut self, step: Step, state: &State<'_>, symbol: Symbol<'_>) -> Event {
        let action = match step {
            Step::Decided(_) => Action::Guess,
            Step::Rejected(_) => Action::Reject,
            Step::Failed => Action::Fail,
            Step::Undone(_) => Action::Undo,
            Step::Restarted => Action::Restart,
            Step::Solved => Action::Solve,
            _ => Action::Force,
        };
        let mut event = Event::new(action, state.depth(), String::new());
        event.board = self.board.has_names().then(|| self.board.clone());
        self.passing.clear();
        self.take_back(state, &mut event);
        for guess in state.decisions().skip(self.path.len()) {
            let letters = self.letters(guess);
            self.path.push((guess, self.name(guess, &letters, symbol)));
            for (position, value) in letters {
                self.fill(position, Entry { value, role: Role::Guessed }, symbol, &mut event);
            }
        }
        match step {
            Step::Decided(_) => {
                event.subject = self.path.last().map(|guess| guess.1.clone()).unwrap_or_default()
            }
            Step::Rejected(literal) => {
                let letters = self.letters(literal);
                event.subject = self.name(literal, &letters, symbol);
                self.passing
                    .extend(letters.iter().map(|&(at, value)| (at, Entry { value, role: Role::Rejected })));
            }
            _ => {}
        }
        // What a guess's opposite forces waits for the next event, so that the emptied cells can be seen.
        if !matches!(action, Action::Undo | Action::Restart) {
            let role = if action == Action::Guess { Role::Guessed } else { Role::Forced };
            for position in 0..self.squares.len() {
                if let Some(value) = state.value(self.squares[position].var) {
                    self.fill(position, Entry { value, role }, symbol, &mut event);
                }
            }
        }
        event
    }

    /// Drops the guesses that are no longer in force, and empties the cells that no longer hold.
    fn take_back(&mut self, state: &State<'_>, event: &mut Event) {
        let kept = self.path.iter().zip(state.decisions()).take_while(|(own, guess)| own.0 == *guess).count();
        if let Some((_, oldest)) = self.path.drain(kept..).next().filter(|_| event.action == Action::Undo) {
            event.subject = oldest;
        }
        for (position, square) in self.squares.iter_mut().enumerate() {
            // Forced values also go when a shard moves on to its next part.
            let is_gone = |&mut (entry, depth): &mut (Entry, usize)| {
                depth > kept || entry.role == Role::Forced && state.value(square.var) != Some(entry.value)
            };
            if let Some((entry, _)) = square.held.take_if(is_gone) {
                event.cleared.push(square.cell);
                self.passing.push((position, Entry { role: Role::Undone, ..entry }));
            }
        }
    }

    fn fill(&mut self, position: usize, entry: Entry, symbol: Symbol<'_>, event: &mut Event) {
        let square = &mut self.squares[position];
        if square.held.is_none() {
            square.held = Some((entry, self.path.len()));
            event.filled.push((square.cell, symbol(entry.value)));
        }
    }

    /// The squares that a literal fills, with their values: one cell, or a word's cells.
    fn letters(&self, literal: Literal) -> Vec<(usize, i64)> {
        let is_cell = self.positions.contains_key(&literal.var());
        let literals = if is_cell { vec![literal] } else { self.program.row_literals(literal) };
        let values = literals.into_iter().filter(|literal| literal.relation() == Relation::Is);
        values.filter_map(|literal| Some((*self.positions.get(&literal.var())?, literal.value()))).collect()
    }

    fn name(&self, literal: Literal, letters: &[(usize, i64)], symbol: Symbol<'_>) -> String {
        let cell = |position: usize| self.board.name(self.squares[position].cell);
        let word: String = letters.iter().map(|letter| symbol(letter.1)).collect();
        let sign = match literal.relation() {
            Relation::Is => "=",
            Relation::IsNot => "!=",
            Relation::AtMost => "<=",
            Relation::AtLeast => ">=",
        };
        match (letters, self.positions.get(&literal.var())) {
            (_, Some(&position)) => format!("{}{sign}{}", cell(position), symbol(literal.value())),
            ([only], _) => format!("{}={word}", cell(only.0)),
            ([first, .., last], _) => format!("{}..{}={word}", cell(first.0), cell(last.0)),
            // One of the model's own variables, which is no cell.
            ([], None) => format!("{:?}{sign}{}", literal.var(), literal.value()),
        }
    }
}
