//! Finds the reasons for a verdict in the same way for every puzzle: by asking the engine about the same
//! model under other assumptions, or with some of its rules left out.

mod ambiguity;
mod answer;
mod clash;
mod work;

use std::cell::Cell as Shared;

use quandary_engine::{Literal, Model, Program, Settings, Solver, Strategy, Var};

pub(crate) use self::answer::check_answer;
use self::work::Work;
use crate::compile::{compile_within, model_of};
use crate::search::Question;
use crate::verdict::Verdict;
use crate::{Budget, Cell, Clue, Error, Puzzle, Status};

/// The decisions that a question gets at first. Those left open are asked again with [`GROWTH`] times as
/// many, by when the easy ones have made them smaller.
const FIRST_EFFORT: u64 = 16;
const GROWTH: u64 = 16;

/// Adds the reasons for the verdict `none`, or for `multiple` with two of its answers.
pub(crate) fn diagnose(
    question: Question<'_, impl Puzzle>,
    verdict: &mut Verdict,
    answers: &[Vec<i64>],
) -> Result<(), Error> {
    let has_obstacle = verdict.reason.is_some();
    let diagnosis = Inquiry::new(question).and_then(|inquiry| match (verdict.status, answers) {
        (Status::Multiple, [first, second]) => inquiry.ambiguity(first, second).map(Some),
        _ => inquiry.clash(!has_obstacle),
    });
    // A puzzle with an obstacle need not have a model that compiles.
    verdict.diagnosis = if has_obstacle { diagnosis.unwrap_or(None) } else { diagnosis? }.map(Box::new);
    Ok(())
}

struct Inquiry<'p, P> {
    puzzle: &'p P,
    model: Model,
    /// How many labels the model has.
    rules: usize,
    cells: Vec<Var>,
    /// Where each of `cells` is.
    places: Vec<Cell>,
    clues: Vec<Clue>,
    settings: Settings,
    budget: &'p Budget,
    work: Work,
    /// Set when the budget has run out. Every question is left open from then on.
    stopped: Shared<bool>,
}

impl<'p, P: Puzzle> Inquiry<'p, P> {
    fn new(Question { puzzle, task, budget, .. }: Question<'p, P>) -> Result<Self, Error> {
        let (model, cells) = model_of(puzzle)?;
        // A forced strategy may not serve a model with rules left out.
        let mut settings = Settings::default();
        (settings.strategy, settings.seed) = (Strategy::Auto, task.settings.seed);
        Ok(Self {
            puzzle,
            places: puzzle.board().open_cells().collect(),
            clues: puzzle.clues(&cells),
            rules: model.labels().count(),
            work: Work::within(&task.limits, cells.len()),
            model,
            cells,
            settings,
            budget,
            stopped: false.into(),
        })
    }

    fn is_stopped(&self) -> bool {
        self.stopped.get() || self.work.is_spent()
    }

    /// A solver for the rules whose labels `keep` accepts, and the unlabelled ones; `None` if time ran out.
    fn solver(&self, keep: impl Fn(&str) -> bool) -> Result<Option<Solver>, Error> {
        let mut model = self.model.clone();
        model.retain(|label| label.is_none_or(&keep));
        let Some(program) = self.compile(&model)? else { return Ok(None) };
        let solver = program.solver_with(&self.settings)?;
        self.work.pay_for_compiling(&solver, self.rules);
        Ok(Some(solver))
    }

    fn compile(&self, model: &Model) -> Result<Option<Program>, Error> {
        match compile_within(model, self.budget) {
            Err(Error::Stopped(_)) => {
                self.stopped.set(true);
                Ok(None)
            }
            program => program.map(Some),
        }
    }

    /// The clue that the cell at this position of an answer has this value.
    fn clue(&self, position: usize, value: i64) -> Clue {
        Clue::given(self.places[position], &self.puzzle.symbol(value), self.cells[position].is(value))
    }

    /// Up to `wanted` solutions under some assumptions, or `None` if `effort` decisions did not settle that.
    fn solutions(
        &self,
        solver: &mut Solver,
        assumed: impl IntoIterator<Item = Literal>,
        (wanted, effort): (usize, u64),
    ) -> Option<Vec<Vec<i64>>> {
        let allowed = self.work.decisions_left(solver).saturating_add(FIRST_EFFORT);
        let limits = match self.budget.left(Some(effort.min(allowed))) {
            _ if self.is_stopped() => return None,
            limits => limits.map_err(|_| self.stopped.set(true)).ok()?,
        };
        solver.assume(assumed);
        let solutions = solver.search().limits(&limits).solutions().take(wanted);
        let found: Result<_, _> =
            solutions.map(|next| next.map(|solution| solution.values(&self.cells))).collect();

        self.work.pay_for_search(solver);
        self.stopped.set(!self.budget.spend(solver.stats().decisions));
        found.ok()
    }

    /// Whether some clues cannot hold together, if `effort` decisions settle that.
    fn refutes<'c>(
        &self,
        solver: &mut Solver,
        clues: impl IntoIterator<Item = &'c Clue>,
        effort: u64,
    ) -> Option<bool> {
        self.solutions(solver, literals(clues), (1, effort)).map(|found| found.is_empty())
    }

    /// Ever greater efforts, for as long as the budget lasts.
    fn efforts(&self) -> impl Iterator<Item = u64> {
        let efforts = std::iter::successors(Some(FIRST_EFFORT), |effort| effort.checked_mul(GROWTH));
        efforts.take_while(|_| !self.is_stopped())
    }

    /// Drops items for as long as those left are `enough`, which all of them are, as is any superset of
    /// items that are. Unless the budget runs out, none of the result can be dropped.
    fn minimise<T: Copy>(&self, items: Vec<T>, enough: impl FnMut(&[T], u64) -> Option<bool>) -> Vec<T> {
        self.shrink(items, self.efforts(), enough)
    }

    /// Like [`minimise`](Self::minimise), but keeps the items that these efforts do not settle.
    fn shrink<T: Copy>(
        &self,
        mut items: Vec<T>,
        efforts: impl Iterator<Item = u64>,
        mut enough: impl FnMut(&[T], u64) -> Option<bool>,
    ) -> Vec<T> {
        let mut is_needed = vec![false; items.len()];
        for effort in efforts {
            // Runs of items are tried at once, so that a few needed ones among many cost few questions.
            let (mut start, mut stride) = (0, items.len().div_ceil(2));
            while start < items.len() && !self.is_stopped() {
                let length = is_needed[start..].iter().take(stride).take_while(|&&needed| !needed).count();
                let run = start..start + length;
                let rest = || [&items[..run.start], &items[run.end..]].concat();
                match if run.is_empty() { Some(false) } else { enough(&rest(), effort) } {
                    Some(true) => {
                        items.drain(run.clone());
                        is_needed.drain(run);
                        stride = 2 * length;
                    }
                    _ if length > 1 => stride = length / 2,
                    verdict => (is_needed[start], start) = (verdict.is_some(), start + 1),
                }
            }
            if is_needed.iter().all(|&needed| needed) {
                break;
            }
        }
        items
    }
}

fn literals<'c>(clues: impl IntoIterator<Item = &'c Clue>) -> impl Iterator<Item = Literal> {
    clues.into_iter().flat_map(Clue::literals).copied()
}
