//! What propagation shows through several rules: with no assumption, or by refuting one.

use quandary_engine::Solver;

use super::offer;
use super::proof::{Proof, using};
use super::words::{named, some_of};
use crate::candidate::{Candidate, Set};
use crate::finding::{Finding, Finds, Flow, GO_ON, Technique, Wanted};
use crate::position::Position;
use crate::rating::Rating;

pub(super) static TOGETHER: Technique = Technique {
    name: "rules-together",
    about: "A few rules rule a value out together, though none does alone.",
    find: |position, finds| {
        linked(position, finds)?;
        contradictions(position, finds)
    },
};
pub(super) static CONTRADICTION: Technique = Technique {
    name: "contradiction",
    about: "A value leads, from one rule to the next, to a rule that cannot be met.",
    find: contradictions,
};

/// A refutation that applies no more rules than this is seen at a glance.
const FEW: usize = 3;
/// The shortest of so many refutations will do, if it is no harder than an earlier step.
const ENOUGH: usize = 8;

fn solver(position: &Position, finds: &Finds<'_>) -> Option<Solver> {
    let (limits, mut model) = (finds.budget.left(None).ok()?, position.structure.model.clone());
    position.restrict(&mut model);
    let mut solver = model.solver().ok()?;
    solver.set_limits(&limits);
    Some(solver)
}

/// The candidates that may be wrong, those of the cells with the fewest first.
pub(super) fn suspects(position: &Position, finds: &Finds<'_>) -> Vec<Candidate> {
    let mut cells = Vec::from_iter(position.empty_cells());
    cells.sort_by_key(|&cell| position.count(cell));
    let all = cells.into_iter().flat_map(|cell| position.members(Set::Cell(cell)));
    all.filter(|own| finds.solution.is_none_or(|solution| solution[own.cell] != own.value)).collect()
}

/// What follows through variables that rules share and that are no cells.
pub(super) fn linked(position: &Position, finds: &mut Finds<'_>) -> Flow {
    let structure = &*position.structure;
    let Some(mut solver) = structure.book.is_linked.then(|| solver(position, finds)).flatten() else {
        return GO_ON;
    };
    let Ok(deduced) = solver.propagate([true; 0]) else { return GO_ON };
    let (mut proofs, mut most) = (Vec::new(), usize::MAX);
    for candidate in suspects(position, finds).into_iter().take_while(|_| !finds.is_stopped()) {
        let goal = deduced.why(!position.literal(candidate));
        // What one rule gives is that rule's step.
        if let Some(proof) = goal
            .and_then(|goal| Proof::of(structure, &deduced, goal, most))
            .filter(|own| own.units.len() != 1)
        {
            most = if finds.wanted == Wanted::All { most } else { proof.units.len() };
            proofs.push((candidate, proof.units));
        }
    }
    let mut steps: Vec<(Finding, _)> = Vec::new();
    for (_, units) in proofs.iter().filter(|own| own.1.len() <= most) {
        if steps.iter().all(|step| step.1 != units) {
            let mut lost = Vec::from_iter(proofs.iter().filter(|own| own.1 == *units).map(|own| own.0));
            lost.sort_unstable();
            let cells = lost.chunk_by(|a, b| a.cell == b.cell).map(|own| own[0].cell);
            let finding = position.step(&TOGETHER, cells, |own| lost.binary_search(&own).is_ok());
            steps.extend(finding.map(|own| (own.rated(30 + 2 * units.len().min(20)), units)));
        }
    }
    offer(finds, steps, |finding, units| {
        let mut reason = using(structure, units).at(finding.changed().map(|own| own.cell));
        let names = Vec::from_iter(reason.rules.iter().map(|label| named(label)));
        reason.text = match names.len() {
            0 => "These cells stand or fall with others that are known".to_owned(),
            1 => format!("Taken as a whole, {} leaves no other way", names[0]),
            _ => format!("Taken together, {} leave no other way", some_of(names, 6, "and", "rules")),
        };
        reason
    })
}

/// Assumes each candidate in turn, and keeps the refutation that applies the fewest rules.
pub(super) fn contradictions(position: &Position, finds: &mut Finds<'_>) -> Flow {
    let structure = &*position.structure;
    let Some(mut solver) = solver(position, finds) else { return GO_ON };
    let (mut steps, mut most, mut refuted) = (Vec::<(Finding, _)>::new(), usize::MAX, 0);
    for candidate in suspects(position, finds) {
        if let (Wanted::Easiest(hardest), Some((latest, _))) = (finds.wanted, steps.last())
            && (refuted >= ENOUGH && latest.rating <= hardest)
        {
            break;
        }
        let Ok(deduced) = solver.propagate([position.literal(candidate)]) else { return GO_ON };
        let Some(conflict) = deduced.conflict() else { continue };
        refuted += 1;
        let Some(proof) = Proof::of(structure, &deduced, conflict, most) else { continue };
        let size = proof.units.len();
        let (technique, rating) =
            match proof.units.iter().any(|unit| structure.rules.binary_search(unit).is_ok()) {
                true if size <= FEW => (&TOGETHER, Rating(36 + 4 * size.max(2))),
                true => (&CONTRADICTION, Rating(70).for_length(2 * size)),
                // This is a dynamic chain, and must not be rated below one.
                false => (&CONTRADICTION, Rating(85).for_length(2 * size)),
            };
        let finding = position.step(technique, [candidate.cell], |own| own == candidate);
        steps.extend(finding.map(|own| (own.rated(rating.0), (candidate, proof))));
        if finds.wanted != Wanted::All && rating.0 < 85 {
            most = size - 1;
            if size <= 2 {
                break;
            }
        }
    }
    steps.sort_by_key(|step| step.1.1.units.len());
    offer(finds, steps, |_, (candidate, proof)| proof.refuting(position, candidate))
}
