//! Finds the reasons for a verdict in the same way for every puzzle: by asking the engine about the same
//! model under other assumptions, or with some of its rules left out.

mod ambiguity;
mod answer;
mod clash;

use std::cell::Cell as Shared;

use quandary_engine::{Literal, Model, Settings, Solver, StopCause, Strategy, Var};

pub(crate) use self::answer::check_answer;
use crate::budget::Budget;
use crate::compile::model_of;
use crate::{Cell, Clue, Error, Puzzle, Task};

/// The decisions that a question gets at first. Those left open are asked again with [`GROWTH`] times as
/// many, by when the easy ones have made them smaller.
const FIRST_EFFORT: u64 = 16;
const GROWTH: u64 = 16;
/// The work that is allowed if the task sets no limit: about a dead end's worth each, so some seconds.
const DEFAULT_WORK: u64 = 300_000;

pub(crate) struct Inquiry<'p, P> {
    puzzle: &'p P,
    model: Model,
    cells: Vec<Var>,
    /// Where each of `cells` is.
    places: Vec<Cell>,
    clues: Vec<Clue>,
    settings: Settings,
    budget: Budget,
    work_left: Shared<u64>,
    /// Set when the budget has run out. Every question is left open from then on.
    stopped: Shared<Option<StopCause>>,
}

impl<'p, P: Puzzle> Inquiry<'p, P> {
    pub(crate) fn new(puzzle: &'p P, task: &Task, budget: Budget) -> Result<Self, Error> {
        let (model, cells) = model_of(puzzle)?;
        // A forced strategy may not serve a model with rules left out.
        let mut settings = Settings::default();
        (settings.strategy, settings.seed) = (Strategy::Auto, task.settings.seed);
        let has_limit = task.limits.timeout.is_some() || task.limits.decisions.is_some();
        Ok(Self {
            puzzle,
            places: puzzle.board().open_cells().collect(),
            clues: puzzle.clues(&cells),
            model,
            cells,
            settings,
            budget,
            work_left: if has_limit { u64::MAX } else { DEFAULT_WORK }.into(),
            stopped: None.into(),
        })
    }

    fn is_stopped(&self) -> bool {
        self.stopped.get().is_some()
    }

    /// Lowers the work that is left.
    fn allow_at_most(&self, work: u64) {
        self.work_left.set(self.work_left.get().min(work));
    }

    /// A solver for the rules whose labels `keep` accepts, and the unlabelled ones.
    fn solver(&self, keep: impl Fn(&str) -> bool) -> Result<Solver, Error> {
        let mut model = self.model.clone();
        model.retain(|label| label.is_none_or(&keep));
        Ok(model.compile()?.solver_with(&self.settings)?)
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
        let allowed = self.work_left.get().saturating_add(self.cells.len() as u64);
        let limits = match self.budget.left(Some(effort.min(allowed))) {
            _ if self.is_stopped() => return None,
            limits => limits.map_err(|cause| self.stopped.set(Some(cause))).ok()?,
        };
        solver.assume(assumed);
        let solutions = solver.search().limits(&limits).solutions().take(wanted);
        let found: Result<_, _> =
            solutions.map(|next| next.map(|solution| solution.values(&self.cells))).collect();

        let stats = solver.stats();
        let work = 1 + stats.failures + (stats.decisions + self.cells.len() as u64) / 16;
        self.work_left.set(self.work_left.get().saturating_sub(work));
        if !self.budget.spend(stats.decisions) || self.work_left.get() == 0 {
            self.stopped.set(Some(StopCause::Decisions));
        }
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
