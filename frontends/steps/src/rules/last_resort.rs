//! The last resort: a small set of rules and known facts that forces a value, or rules one out.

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
    about: "A set of rules and known cells, with none to spare, forces a value or rules one out, whichever case is tried.",
    find,
};

/// The decisions for each candidate in the first round, and how they grow from round to round.
const FIRST_EFFORT: u64 = 32;
const EFFORT_GROWTH: u64 = 4;
/// Where the solution is known: how many wrong candidates get a first round, and how many cores are enough.
const MOST_TRIED: usize = 24;
const ENOUGH_CORES: usize = 4;
/// The decisions that making one core minimal may take. Nobody could follow a core that needs more.
const SHRINKING_EFFORT: u64 = 2_000;

/// That a candidate is true, or that it is false. A step shows that this cannot be.
#[derive(Clone, Copy)]
struct Supposition {
    candidate: Candidate,
    is_true: bool,
}

impl Supposition {
    fn literal(self, position: &Position) -> Literal {
        if self.is_true { position.literal(self.candidate) } else { !position.literal(self.candidate) }
    }
}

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
    fn ask<T>(&mut self, effort: Option<u64>, question: impl FnOnce(&mut Solver) -> T) -> Option<T> {
        let answer = question(self.solver.set_limits(&self.budget.left(effort).ok()?));
        self.budget.spend(self.solver.stats().decisions).then_some(answer)
    }

    fn suppose(&mut self, literal: Literal, effort: Option<u64>) -> Option<Answer> {
        let assumed = Vec::from_iter(self.units.keys().copied().chain([literal]));
        self.ask(effort, |solver| solver.solve_assuming(assumed))
    }

    /// Tries candidates until it has the `wanted` number of cores. Those that take more effort stay `open`.
    fn round(
        &mut self,
        position: &Position,
        open: &mut Vec<Candidate>,
        (effort, wanted): (u64, usize),
    ) -> Option<Vec<(Supposition, Core)>> {
        let (mut cores, mut round) = (Vec::new(), Vec::from_iter(open.drain(..).rev()));
        while let Some(candidate) = round.pop().filter(|_| cores.len() < wanted) {
            match self.suppose(position.literal(candidate), Some(effort))? {
                Answer::Impossible(core) => cores.push((Supposition { candidate, is_true: true }, core)),
                Answer::Stopped(_) => open.push(candidate),
                Answer::Solved(solution) => {
                    for rest in [&mut *open, &mut round] {
                        rest.retain(|&own| !solution.holds(position.literal(own)));
                    }
                }
            }
        }
        Some(cores)
    }

    /// The cores of the candidates that are quickest to refute, or of all that are wrong.
    fn cores(&mut self, position: &Position, finds: &Finds<'_>) -> Option<Vec<(Supposition, Core)>> {
        let (mut open, wants_all) = (suspects(position, finds), finds.wanted == Wanted::All);
        let wanted = if wants_all { usize::MAX } else { ENOUGH_CORES };
        let (mut cores, mut effort) = (Vec::new(), FIRST_EFFORT);
        if let (Some(solution), Some(&Candidate { cell, .. }), false) =
            (finds.solution, open.first(), wants_all)
        {
            open.truncate(MOST_TRIED);
            cores = self.round(position, &mut open, (effort, wanted))?;
            // Long searches are worth a whole cell: one for each candidate would take minutes.
            let denial = Supposition { candidate: Candidate { cell, value: solution[cell] }, is_true: false };
            if cores.is_empty()
                && let Answer::Impossible(core) = self.suppose(denial.literal(position), None)?
            {
                cores.push((denial, core));
            }
            return Some(cores);
        }
        while !open.is_empty() && (cores.is_empty() || wants_all) {
            cores.extend(self.round(position, &mut open, (effort, wanted))?);
            effort = effort.saturating_mul(EFFORT_GROWTH);
        }
        Some(cores)
    }
}

pub(super) fn find(position: &Position, finds: &mut Finds<'_>) -> Flow {
    let budget = finds.budget;
    let Some(mut switched) = Switched::new(position, budget) else { return GO_ON };
    let Some(mut cores) = switched.cores(position, finds) else { return GO_ON };
    cores.sort_by_key(|own| own.1.literals().len());
    cores.truncate(if finds.wanted == Wanted::All { usize::MAX } else { 1 });
    let mut steps = Vec::new();
    for (supposed @ Supposition { candidate, is_true }, core) in cores {
        let Some(core) = switched.ask(Some(SHRINKING_EFFORT), |solver| solver.shrink(&core)) else {
            return GO_ON;
        };
        let units =
            IndexSet::from_iter(core.literals().iter().filter_map(|own| switched.units.get(own).copied()));
        let rating = Rating(if is_true { 86 } else { 96 }).for_length(2 * units.len());
        let finding = position.step(&LAST_RESORT, [candidate.cell], |own| (own == candidate) == is_true);
        steps.extend(finding.map(|own| (own.rated(rating.0), (supposed, units))));
    }
    offer(finds, steps, |_, (supposed, units)| reason(position, supposed, &units, budget))
}

fn reason(position: &Position, supposed: Supposition, units: &IndexSet<usize>, budget: &Budget) -> Reason {
    let (structure, Supposition { candidate, is_true }) = (&*position.structure, supposed);
    let mut reason = using(structure, units).marking(Role::Exception, [candidate]);
    let names = some_of(reason.rules.iter().map(|label| named(label)).collect(), 8, "and", "rules");
    let known = needed_cells(position, supposed.literal(position), units, budget)
        .unwrap_or_else(|| reason.cells.clone());
    let given = match known.len() {
        0 => String::new(),
        1..=4 => format!(", given what is known of {}", structure.cell_names(known.iter().copied())),
        count => format!(", given what is known of {count} cells"),
    };
    reason.text = format!(
        "If {}, then no way is left to satisfy {names}{given}",
        structure.statement(candidate, is_true)
    );
    let marks =
        known.iter().flat_map(|&cell| position.values(cell).map(move |value| Candidate { cell, value }));
    reason.marking(Role::Pattern, marks.filter(|&own| own != candidate))
}

/// The cells of a minimal set of facts with which these rules refute a literal.
fn needed_cells(
    position: &Position,
    supposed: Literal,
    units: &IndexSet<usize>,
    budget: &Budget,
) -> Option<Vec<usize>> {
    let (structure, constraints) = (&*position.structure, position.structure.constraints_of(units));
    let mut excerpt = Excerpt::new(structure, &constraints, &[])?;
    let [assumed] = excerpt.literals([supposed])[..] else { return None };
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
