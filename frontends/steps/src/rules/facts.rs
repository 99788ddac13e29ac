//! From a position to the engine's literals, and from what the engine has left to a step.

use quandary_engine::{Domain, Literal, Model};

use crate::candidate::{Candidate, Set};
use crate::finding::{Finding, Technique};
use crate::position::Position;
use crate::rating::Rating;

impl Position {
    /// What is known of these cells beyond their declared values, and of variables that are no cells.
    pub(super) fn facts(&self, cells: &[usize]) -> Vec<Literal> {
        let (structure, mut facts) = (&*self.structure, self.assumed.to_vec());
        for &cell in cells {
            let (var, declared) = (structure.vars[cell], &structure.domains[cell]);
            if let Some(value) = self.placed[cell] {
                facts.push(var.is(structure.values[value]));
            } else if self.is_narrowed(cell) {
                let has = |value| {
                    structure.index_of(value).is_some_and(|value| self.has(Candidate { cell, value }))
                };
                facts.extend(declared.values().filter(|&value| !has(value)).map(|value| var.is_not(value)));
            }
        }
        facts
    }

    /// Whether a cell is empty, and has lost a candidate.
    pub(super) fn is_narrowed(&self, cell: usize) -> bool {
        self.placed[cell].is_none() && (self.count(cell) as u64) < self.structure.domains[cell].size()
    }

    /// How many of these cells are empty.
    pub(super) fn open(&self, cells: &[usize]) -> usize {
        cells.iter().filter(|&&cell| self.placed[cell].is_none()).count()
    }

    pub(super) fn literal(&self, Candidate { cell, value }: Candidate) -> Literal {
        self.structure.vars[cell].is(self.structure.values[value])
    }

    /// Narrows a copy of the model to this position, so that the engine takes its facts for granted.
    pub(super) fn restrict(&self, model: &mut Model) {
        let structure = &*self.structure;
        for (cell, &var) in structure.vars.iter().enumerate() {
            let values = self.values(cell).chain(self.placed[cell]);
            model.restrict(var, &Domain::from_iter(values.map(|value| structure.values[value])));
        }
        self.assumed.iter().for_each(|&literal| _ = model.post(literal));
    }

    /// The step that takes the candidates that are `lost` from these cells, and fills each that has one left.
    pub(super) fn step(
        &self,
        technique: &'static Technique,
        cells: impl IntoIterator<Item = usize>,
        is_lost: impl Fn(Candidate) -> bool,
    ) -> Option<Finding> {
        let mut finding = Finding::removing(technique, Rating(0), []);
        for cell in cells {
            let members = || self.members(Set::Cell(cell));
            let mut kept = members().filter(|&own| !is_lost(own));
            match (kept.next(), kept.next()) {
                (Some(only), None) if self.count(cell) > 1 => finding.place.push(only),
                _ => finding.remove.extend(members().filter(|&own| is_lost(own))),
            }
        }
        (!finding.place.is_empty() || !finding.remove.is_empty()).then_some(finding)
    }
}

impl Finding {
    pub(super) fn rated(self, tenths: usize) -> Self {
        Finding { rating: Rating(tenths), ..self }
    }

    pub(super) fn changed(&self) -> impl Iterator<Item = Candidate> {
        self.place.iter().chain(&self.remove).copied()
    }
}
