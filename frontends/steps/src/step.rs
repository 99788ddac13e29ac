//! A step as the library hands it over: what it changes, and why, in a player's words.

use std::fmt;
use std::sync::Arc;

use quandary_puzzle::{Board, Cell};

use crate::candidate::Candidate;
use crate::conclusion::conclusion;
use crate::finding::{Finding, Reason, Technique};
use crate::mistakes::MISTAKE;
use crate::position::Position;
use crate::rating::Rating;
use crate::stage::Stage;
use crate::structure::Structure;
use crate::techniques::singles;

/// A step with no rule sends the player to no more cells than this.
const MOST_NAMED: usize = 4;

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

impl Mark {
    pub(crate) fn of(structure: &Structure, Candidate { cell, value }: Candidate) -> Self {
        let symbol = structure.symbol(value).to_owned();
        Mark { cell: structure.cells[cell], value: structure.values[value], symbol }
    }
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
        if self.is_mistake() {
            return format!("{}.", self.reason.text);
        }
        let listed = || conclusion(&self.position, &self.finding.place, &self.finding.remove);
        format!("{}, so {}.", self.reason.text, self.reason.conclusion.clone().unwrap_or_else(listed))
    }

    /// As much of the step as a stage gives away, in a sentence.
    pub fn text_at(&self, stage: Stage) -> String {
        let structure = &*self.position.structure;
        let Technique { name, about, .. } = self.technique();
        let place = match self.reason.rules.first() {
            _ if stage == Stage::Step => return self.text(),
            _ if self.is_mistake() => format!("row {}", structure.cells[self.reason.cells[0]].row() + 1),
            Some(rule) => rule.clone(),
            None => structure.cell_names(self.cells_to_look_at()),
        };
        match stage {
            Stage::Where => format!("Look at {place}."),
            _ if self.is_mistake() => format!("Look at {place}, which has a mistake."),
            _ => format!("Look at {place}, and try {name}. {about}"),
        }
    }

    /// The cells of the first stage.
    pub(crate) fn cells_to_look_at(&self) -> Vec<usize> {
        let (structure, Reason { rules, cells, .. }) = (&*self.position.structure, &self.reason);
        if self.is_mistake() {
            let row = structure.cells[cells[0]].row();
            return (0..structure.cells.len()).filter(|&cell| structure.cells[cell].row() == row).collect();
        }
        let Some(rule) = rules.first() else {
            let changed = self.finding.place.iter().chain(&self.finding.remove).map(|own| own.cell);
            let all = indexmap::IndexSet::<usize>::from_iter(cells.iter().copied().chain(changed));
            return all.into_iter().take(MOST_NAMED).collect();
        };
        structure.groups.iter().find(|group| group.label == *rule).map_or(cells, |group| &group.cells).clone()
    }

    pub(crate) fn is_mistake(&self) -> bool {
        self.technique() == &MISTAKE
    }

    pub(crate) fn is_single(&self) -> bool {
        [&singles::HIDDEN, &singles::NAKED].contains(&self.technique()) && self.finding.bases.len() == 1
    }

    fn marks(&self, candidates: &[Candidate]) -> Vec<Mark> {
        candidates.iter().map(|&candidate| Mark::of(&self.position.structure, candidate)).collect()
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
