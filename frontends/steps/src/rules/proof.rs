//! What a deduction rests on, read back from the engine's log of causes and told as a chain.

use indexmap::{IndexMap, IndexSet};
use quandary_engine::{Deduced, Deduction, Literal, Origin};

use super::words::{named, some_of};
use crate::candidate::{Candidate, Set};
use crate::finding::{Reason, Role};
use crate::position::Position;
use crate::structure::Structure;

/// A sentence spells out no more links of a chain than this.
const MOST_LINKS: usize = 12;

pub(super) struct Proof {
    /// Each after its premises.
    steps: Vec<Deduction>,
    /// The rules that it applies, each as the first of its constraints.
    pub units: IndexSet<usize>,
}

impl Proof {
    /// The proof of a goal, unless it applies more than `most` rules.
    pub fn of(structure: &Structure, deduced: &Deduced<'_>, goal: Deduction, most: usize) -> Option<Self> {
        let (mut steps, mut units) = (Vec::new(), IndexSet::new());
        let (mut seen, mut open) = (IndexSet::new(), vec![(goal, 0)]);
        let mut met = IndexSet::new();
        while let Some((step, done)) = open.pop() {
            met.extend(unit(structure, &step));
            if met.len() > most {
                return None;
            }
            let Some(&premise) = step.premises.get(done) else {
                units.extend(unit(structure, &step));
                steps.push(step);
                continue;
            };
            open.push((step, done + 1));
            open.extend(seen.insert(premise).then(|| deduced.why(premise)).flatten().map(|step| (step, 0)));
        }
        Some(Proof { steps, units })
    }

    /// The proof of a conflict, as in "If r1c1 is 5, then r1c2 is 3 by row 1, and cage 8 at r1c2 cannot be met".
    pub fn refuting(&self, position: &Position, assumed: Candidate) -> Reason {
        let structure = &*position.structure;
        let (mut left, mut links) = (IndexMap::from([(assumed.cell, vec![assumed.value])]), Vec::new());
        let mut reason = using(structure, &self.units).marking(Role::Pattern, [assumed]);
        let Some((conflict, steps)) = self.steps.split_last() else { return reason };
        let mut labels = IndexSet::new();
        for (unit, literals) in runs(structure, steps) {
            labels.extend(unit.map(|unit| named(&structure.label_of(unit))));
            let lost = narrow(position, &mut left, &literals);
            let said = statements(structure, &left, lost, &mut reason.marks);
            if !said.is_empty() && !labels.is_empty() {
                let by = some_of(labels.drain(..).collect(), 3, "and", "rules");
                links.push(format!("{} (by {by})", some_of(said, 4, "and", "such things")));
            }
        }
        if links.len() > MOST_LINKS {
            let skipped = links.drain(MOST_LINKS / 2..links.len() - MOST_LINKS / 2 + 2).count();
            links.insert(MOST_LINKS / 2, format!("{skipped} more steps follow"));
        }
        labels.extend(unit(structure, conflict).map(|unit| named(&structure.label_of(unit))));
        links.push(match labels.len() {
            0 => "a cell has no value left".to_owned(),
            1 => format!("{} cannot be met", labels[0]),
            _ => format!("{} cannot all be met", some_of(labels.into_iter().collect(), 3, "and", "rules")),
        });
        if let [_, .., last] = &mut links[..] {
            last.insert_str(0, "and then ");
        }
        reason.text = format!("If {}, then {}", structure.statement(assumed, true), links.join("; "));
        reason
    }
}

/// A reason with no words yet, which points at these rules.
pub(super) fn using(structure: &Structure, units: &IndexSet<usize>) -> Reason {
    let rules = IndexSet::<String>::from_iter(units.iter().map(|&unit| structure.label_of(unit)));
    let cells = structure.cells_in(&structure.constraints_of(units));
    Reason { rules: rules.into_iter().collect(), cells, ..Reason::default() }
}

impl Structure {
    /// The first of the constraints that are taken in together with this one.
    pub(super) fn unit_of(&self, position: usize) -> usize {
        self.book.units.get(position).copied().unwrap_or(position)
    }

    pub(super) fn constraints_of(&self, units: &IndexSet<usize>) -> Vec<usize> {
        (0..self.model.constraints().len()).filter(|&at| units.contains(&self.unit_of(at))).collect()
    }
}

/// The clues come after the model's own constraints, and are no rule.
fn unit(structure: &Structure, step: &Deduction) -> Option<usize> {
    let Origin::Constraint(position) = step.origin else { return None };
    (position < structure.model.constraints().len()).then(|| structure.unit_of(position))
}

/// The steps' literals, in runs that one rule gives.
fn runs(structure: &Structure, steps: &[Deduction]) -> Vec<(Option<usize>, Vec<Literal>)> {
    let mut runs: Vec<(Option<usize>, Vec<Literal>)> = Vec::new();
    for step in steps {
        match (runs.last_mut(), unit(structure, step)) {
            (Some(run), own) if own.is_none() || own == run.0 => run.1.push(step.literal),
            (_, own) => runs.push((own, vec![step.literal])),
        }
    }
    runs
}

/// Takes what the literals deny from the values that are `left`, and gives what each cell loses.
fn narrow(
    position: &Position,
    left: &mut IndexMap<usize, Vec<usize>>,
    literals: &[Literal],
) -> IndexMap<usize, Vec<usize>> {
    let (structure, mut lost) = (&*position.structure, IndexMap::<usize, Vec<usize>>::new());
    for literal in literals {
        let Some(&[cell, ..]) = structure.cells_over.get(&literal.var()).map(|cells| &cells[..]) else {
            continue;
        };
        let (_, scale, offset) = structure.vars[cell].parts();
        let values = left
            .entry(cell)
            .or_insert_with(|| position.members(Set::Cell(cell)).map(|own| own.value).collect());
        let is_denied = |value: &mut usize| !literal.accepts((structure.values[*value] - offset) / scale);
        values.extract_if(.., is_denied).for_each(|value| lost.entry(cell).or_default().push(value));
    }
    lost.values_mut().for_each(|values| values.sort_unstable());
    lost
}

/// What has become of the cells that `lost` values, as in "r1c1 is 4" and "r1c2 and r1c3 are not 4/5". It marks them too.
fn statements(
    structure: &Structure,
    left: &IndexMap<usize, Vec<usize>>,
    lost: IndexMap<usize, Vec<usize>>,
    marks: &mut Vec<(Candidate, Role)>,
) -> Vec<String> {
    let mut alike = IndexMap::<(bool, Vec<usize>), Vec<String>>::new();
    for (cell, lost) in lost {
        let is_filled = left[&cell].len() == 1;
        let (values, role) =
            if is_filled { (left[&cell].clone(), Role::Pattern) } else { (lost, Role::Exception) };
        marks.extend(values.iter().map(|&value| (Candidate { cell, value }, role)));
        alike.entry((is_filled, values)).or_default().push(structure.cells[cell].to_string());
    }
    let statement = |((is_filled, values), cells): ((bool, Vec<usize>), Vec<String>)| {
        let (verb, not) = (if cells.len() == 1 { "is" } else { "are" }, if is_filled { "" } else { "not " });
        let symbols = Vec::from_iter(values.into_iter().map(|value| structure.symbol(value))).join("/");
        format!("{} {verb} {not}{symbols}", some_of(cells, 5, "and", "cells"))
    };
    alike.into_iter().map(statement).collect()
}
