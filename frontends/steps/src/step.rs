//! A step as the library hands it over: what it changes, and why, in a player's words.

use std::fmt;
use std::sync::Arc;

use indexmap::IndexMap;
use quandary_puzzle::{Board, Cell};

use crate::candidate::Candidate;
use crate::finding::{Finding, Reason, Technique};
use crate::position::Position;
use crate::rating::Rating;
use crate::structure::Structure;
use crate::wording::list;

/// A conclusion names no more cells or values than this in one list, and no more lists.
const MOST_NAMED: usize = 8;

/// A value in a cell. It displays as `r3c4=7`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mark {
    /// The cell.
    pub cell: Cell,
    /// The value, as in the model.
    pub value: i64,
    /// How the value is written.
    pub symbol: String,
}

impl fmt::Display for Mark {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}={}", self.cell, self.symbol)
    }
}

/// One deduction. It displays as its [`text`](Self::text).
#[derive(Clone)]
pub struct Step {
    pub(crate) finding: Finding,
    pub(crate) reason: Reason,
    /// The grid before the step.
    pub(crate) position: Position,
    pub(crate) board: Arc<Board>,
}

impl Step {
    pub(crate) fn new(mut finding: Finding, position: &Position, board: &Arc<Board>) -> Self {
        let reason = *finding.reason.take().unwrap_or_default();
        for list in [&mut finding.place as &mut [Candidate], &mut finding.remove] {
            list.sort_unstable();
        }
        finding.remove.dedup();
        Step { finding, reason, position: position.clone(), board: board.clone() }
    }

    /// The way of reasoning.
    pub fn technique(&self) -> &'static Technique {
        self.finding.technique
    }

    /// How hard it is.
    pub fn rating(&self) -> Rating {
        self.finding.rating
    }

    /// The values that it places, in reading order.
    pub fn place(&self) -> Vec<Mark> {
        self.marks(&self.finding.place)
    }

    /// The candidates that it removes, in reading order, apart from those that go with a placement.
    pub fn remove(&self) -> Vec<Mark> {
        self.marks(&self.finding.remove)
    }

    /// The labels of the rules that it uses.
    pub fn rules(&self) -> &[String] {
        &self.reason.rules
    }

    /// The reason and the conclusion, in a sentence.
    pub fn text(&self) -> String {
        let listed = || conclusion(&self.position.structure, &self.finding);
        format!("{}, so {}.", self.reason.text, self.reason.conclusion.clone().unwrap_or_else(listed))
    }

    fn marks(&self, candidates: &[Candidate]) -> Vec<Mark> {
        let structure = &*self.position.structure;
        let mark = |&Candidate { cell, value }: &Candidate| Mark {
            cell: structure.cells[cell],
            value: structure.values[value],
            symbol: structure.symbol(value).to_owned(),
        };
        candidates.iter().map(mark).collect()
    }
}

impl fmt::Display for Step {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text())
    }
}

impl fmt::Debug for Step {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {:?}: {self}", self.rating(), self.technique())
    }
}

fn conclusion(structure: &Structure, finding: &Finding) -> String {
    let mut lost = IndexMap::<usize, Vec<usize>>::new();
    finding.remove.iter().for_each(|own| lost.entry(own.cell).or_default().push(own.value));
    let mut losers = IndexMap::<Vec<usize>, Vec<usize>>::new();
    lost.into_iter().for_each(|(cell, values)| losers.entry(values).or_default().push(cell));
    let placed = finding.place.iter().map(|&candidate| structure.statement(candidate, true));
    let removed = losers.iter().map(|(values, cells)| {
        let values = list(values.iter().take(MOST_NAMED).map(|&value| structure.symbol(value)), "or");
        let verb = if cells.len() == 1 { "is" } else { "are" };
        format!("{} {verb} not {values}", structure.cell_names(cells.iter().copied()))
    });
    list(placed.chain(removed), "and")
}
