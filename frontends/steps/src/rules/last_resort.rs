//! The last resort: a small set of rules and known facts that no solution with some candidate can meet.

use indexmap::{IndexMap, IndexSet};
use quandary_engine::{Answer, Core, Literal, Solver};
use quandary_puzzle::Budget;

use super::offer;
use super::proof::using;
use super::together::suspects;
use super::words::{named, some_of};
use crate::candidate::Candidate;
use crate::finding::{Finds, Flow, GO_ON, Reason, Role, Technique, Wanted};
use crate::position::Position;
use crate::rating::Rating;
use crate::structure::Excerpt;

pub(super) static LAST_RESORT: Technique = Technique {
    name: "last-resort",
    about: "A set of rules and known cells, with none to spare, cannot be met with a value, whichever case is tried.",
    find,
};

/// The decisions for each candidate in the first round, and how they grow from round to round.
const FIRST_EFFORT: u64 = 32;
const EFFORT_GROWTH: u64 = 4;
/// How many candidates that are known to be wrong are tried, and how many of their cores are made minimal.
const MOST_TRIED: usize = 24;
const MOST_SHRUNK: usize = 3;
/// The decisions that making one core minimal may take.
const SHRINKING_EFFORT: u64 = 20_000;

/// The position's model, with a switch for each rule.
struct Switched<'a> {
    solver: Solver,
    units: IndexMap<Literal, usize>,
    budget: &'a Budget,
}

impl<'a> Switched<'a> {
    fn new(position: &Position, budget: &'a Budget) -> Option<Self> {
        let (structure, mut model) = (&*position.structure, position.structure.model.clone());
        model.retain(|_| false);
        for at in 0..structure.model.constraints().len() {
            model.post(structure.constraint(at).clone()).label(structure.unit_of(at).to_string());
        }
        position.restrict(&mut model);
        let units =
            model.add_switches(|_| true).into_iter().map(|(unit, switch)| Some((switch, unit.parse().ok()?)));
        Some(Switched { units: units.collect::<Option<_>>()?, solver: model.solver().ok()?, budget })
    }

    /// Asks a question with so much effort. There is no answer once the budget is spent.
    fn ask<T>(&mut self, effort: u64, question: impl FnOnce(&mut Solver) -> T) -> Option<T> {
        let answer = question(self.solver.set_limits(&self.budget.left(Some(effort)).ok()?));
        self.budget.spend(self.solver.stats().decisions).then_some(answer)
    }

    /// The cores of the candidates that are quickest to refute. If no candidate is wrong, there are none.
    fn cores(
        &mut self,
        position: &Position,
        mut open: Vec<Candidate>,
        wanted: usize,
    ) -> Option<Vec<(Candidate, Core)>> {
        let (mut cores, mut effort) = (Vec::new(), FIRST_EFFORT);
        while !open.is_empty() && (cores.is_empty() || wanted == usize::MAX) {
            let mut round = std::mem::take(&mut open);
            round.reverse();
            while let Some(candidate) = round.pop().filter(|_| cores.len() < wanted) {
                let assumed = Vec::from_iter(self.units.keys().copied().chain([position.literal(candidate)]));
                match self.ask(effort, |solver| solver.solve_assuming(assumed))? {
                    Answer::Impossible(core) => cores.push((candidate, core)),
                    Answer::Stopped(_) => open.push(candidate),
                    Answer::Solved(solution) => {
                        for rest in [&mut open, &mut round] {
                            rest.retain(|&own| !solution.holds(position.literal(own)));
                        }
                    }
                }
            }
            effort = effort.saturating_mul(EFFORT_GROWTH);
        }
        Some(cores)
    }
}

pub(super) fn find(position: &Position, finds: &mut Finds<'_>) -> Flow {
    let (budget, wants_all) = (finds.budget, finds.wanted == Wanted::All);
    let mut open = suspects(position, finds);
    if finds.solution.is_some() && !wants_all {
        open.truncate(MOST_TRIED);
    }
    let Some(mut switched) = Switched::new(position, budget) else { return GO_ON };
    let Some(mut cores) = switched.cores(position, open, if wants_all { usize::MAX } else { MOST_TRIED })
    else {
        return GO_ON;
    };
    if !wants_all {
        cores.sort_by_key(|own| own.1.literals().len());
        cores.truncate(MOST_SHRUNK);
    }
    let mut steps = Vec::new();
    for (candidate, core) in cores {
        let Some(core) = switched.ask(SHRINKING_EFFORT, |solver| solver.shrink(&core)) else { return GO_ON };
        let units =
            IndexSet::from_iter(core.literals().iter().filter_map(|own| switched.units.get(own).copied()));
        let rating = Rating(86).for_length(2 * units.len());
        let finding = position.step(&LAST_RESORT, [candidate.cell], |own| own == candidate);
        steps.extend(finding.map(|own| (own.rated(rating.0), (candidate, units))));
    }
    steps.sort_by_key(|step| step.1.1.len());
    offer(finds, steps, |_, (candidate, units)| reason(position, candidate, &units, budget))
}

fn reason(position: &Position, candidate: Candidate, units: &IndexSet<usize>, budget: &Budget) -> Reason {
    let structure = &*position.structure;
    let mut reason = using(structure, units).marking(Role::Exception, [candidate]);
    let names = some_of(reason.rules.iter().map(|label| named(label)).collect(), 8, "and", "rules");
    let known = needed_cells(position, candidate, units, budget).unwrap_or_else(|| reason.cells.clone());
    let given = match known.len() {
        0 => String::new(),
        1..=4 => format!(", given what is known of {}", structure.cell_names(known.iter().copied())),
        count => format!(", given what is known of {count} cells"),
    };
    reason.text =
        format!("If {}, then no way is left to satisfy {names}{given}", structure.statement(candidate, true));
    let marks =
        known.iter().flat_map(|&cell| position.values(cell).map(move |value| Candidate { cell, value }));
    reason.marking(Role::Pattern, marks.filter(|&own| own != candidate))
}

/// The cells of a minimal set of facts with which these rules refute the candidate.
fn needed_cells(
    position: &Position,
    candidate: Candidate,
    units: &IndexSet<usize>,
    budget: &Budget,
) -> Option<Vec<usize>> {
    let (structure, constraints) = (&*position.structure, position.structure.constraints_of(units));
    let mut excerpt = Excerpt::new(structure, &constraints, &[])?;
    let [assumed] = excerpt.literals([position.literal(candidate)])[..] else { return None };
    let facts = excerpt.literals(position.facts(&structure.cells_in(&constraints)));
    // Words cost no decisions of the budget, so that they do not change the way to the solution.
    let mut limits = budget.left(None).ok()?;
    limits.decisions = Some(SHRINKING_EFFORT);
    let Answer::Impossible(core) = excerpt.solver.set_limits(&limits).assume([assumed]).solve_assuming(facts)
    else {
        return None;
    };
    let core = excerpt.solver.shrink(&core);
    let bases =
        core.literals().iter().filter(|&&own| own != assumed).filter_map(|&own| excerpt.original(own));
    let cells: IndexSet<usize> =
        bases.filter_map(|base| structure.cells_over.get(&base)?.first().copied()).collect();
    Some(cells.into_iter().collect())
}
