//! Turns the steps of min-conflicts into events.

use indexmap::IndexMap;
use quandary_engine::{MinConflicts, Step, Var};

use super::{Action, Event};
use crate::{Board, Cell};

/// Behind this trait, min-conflicts is linked only into the programs that ask for it.
pub(crate) trait LocalSearch {
    /// The next step's event, unless there is nothing to try.
    fn next(&mut self, board: &Board, symbol: &dyn Fn(i64) -> String) -> Option<Event>;
    fn search(&self) -> &MinConflicts;
    fn is_in_conflict(&mut self, var: Var) -> bool;
}

pub(crate) struct Repairs {
    pub(crate) search: MinConflicts,
    pub(crate) vars: IndexMap<Cell, Var>,
}

impl LocalSearch for Repairs {
    fn search(&self) -> &MinConflicts {
        &self.search
    }

    fn is_in_conflict(&mut self, var: Var) -> bool {
        self.search.is_in_conflict(var)
    }

    fn next(&mut self, board: &Board, symbol: &dyn Fn(i64) -> String) -> Option<Event> {
        let (before, step) = (self.search.stats(), self.search.step());
        let stats = self.search.stats();
        let event = |action, subject| Event::new(action, (stats.decisions - stats.undos) as usize, subject);
        match step {
            Step::Decided(literal) => {
                let cell = self.vars.iter().find(|(_, var)| **var == literal.var()).map(|(&cell, _)| cell);
                let value = cell.map_or_else(|| literal.value().to_string(), |_| symbol(literal.value()));
                let name = cell.map_or_else(|| format!("{:?}", literal.var()), |cell| board.name(cell));
                let action = if stats.undos > before.undos { Action::Repair } else { Action::Guess };
                let (subject, cleared) =
                    (format!("{name}={value}"), Vec::from_iter(cell.filter(|_| action == Action::Repair)));
                Some(Event {
                    filled: Vec::from_iter(cell.map(|cell| (cell, value))),
                    cleared,
                    ..event(action, subject)
                })
            }
            Step::Restarted => Some(Event {
                cleared: self.vars.keys().copied().collect(),
                ..event(Action::Restart, String::new())
            }),
            Step::Solved => Some(event(Action::Solve, String::new())),
            _ => None,
        }
    }
}
