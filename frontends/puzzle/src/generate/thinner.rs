//! Takes clues away from solved grids for as long as their solutions stay unique.

use quandary_engine::{Batch, Limits, Literal, Solver, Var};

use super::draft::Draft;
use crate::task::budget::Budget;
use crate::task::compile::{compile_within, model_of, refuse_objective};
use crate::{Error, Puzzle, Random, Task};

/// Turns answers into puzzles with exactly one solution, by taking givens away in a random order.
///
/// Each group of cells is tried once, and stays only if the puzzle would have a second solution without it.
/// So by default the result is minimal: no group can be dropped. Cells are named by their positions in an
/// answer. For other clues than givens, see [`needed_clues`](Self::needed_clues).
///
/// Where the puzzle has no clues of its own and the values are from 1 to 255, all the answers of one call
/// go through the engine's [`Batch`] in step, which is far quicker than one at a time.
pub struct Thinner {
    solver: Solver,
    batch: Option<Batch>,
    cells: Vec<Var>,
    fixed: Vec<Literal>,
    groups: Vec<Vec<usize>>,
    target: usize,
    effort: Option<u64>,
    limits: Limits,
}

impl Thinner {
    /// A thinner for answers to this puzzle, which is usually an empty grid. Its own clues always stay.
    ///
    /// # Errors
    /// If the model is faulty or has an objective, the task's settings cannot serve it, or its limits
    /// are reached while it is compiled.
    pub fn new(puzzle: &impl Puzzle, task: &Task) -> Result<Self, Error> {
        let budget = Budget::start(&task.limits);
        let (model, cells) = model_of(puzzle)?;
        let program = compile_within(&model, &budget)?;
        refuse_objective(&program)?;
        let clues = puzzle.clues(&cells);
        let fixed: Vec<Literal> = clues.iter().flat_map(|clue| clue.literals()).copied().collect();
        let has_rows = fixed.is_empty() && !cells.is_empty();
        Ok(Self {
            solver: program.solver_with(&task.settings)?,
            batch: has_rows.then(|| Batch::new(&program, &task.settings, &cells).ok()).flatten(),
            groups: (0..cells.len()).map(|cell| vec![cell]).collect(),
            cells,
            fixed,
            target: 0,
            effort: None,
            limits: task.limits.clone(),
        })
    }

    /// Sets the disjoint groups of cells that stay or go together, as for a symmetry. A cell in no group
    /// stays. By default each cell is a group.
    #[must_use]
    pub fn with_groups(mut self, groups: Vec<Vec<usize>>) -> Self {
        self.groups = groups;
        self
    }

    /// Never goes below this many givens. A minimal puzzle may have more, so check the result.
    #[must_use]
    pub fn with_target(mut self, givens: usize) -> Self {
        self.target = givens;
        self
    }

    /// Keeps a group if so many decisions do not show that it can go. The solution is still unique, but
    /// the puzzle may not be minimal. This bounds the work on large grids.
    #[must_use]
    pub fn with_effort(mut self, decisions: u64) -> Self {
        self.effort = Some(decisions);
        self
    }

    /// For each answer, the cells that stay given, in rising order; or [`Error::Stopped`] if the task's
    /// limits came first. Each result depends only on its answer and its own of `randoms`. Answers that
    /// go in step share one timeout.
    ///
    /// # Panics
    /// If the slices differ in length, or an answer has not one value for each cell.
    pub fn thin(&mut self, answers: &[Vec<i64>], randoms: &mut [Random]) -> Vec<Result<Vec<usize>, Error>> {
        let drafts = self.drafts(answers, randoms);
        self.thin_under(&self.limits.clone(), drafts).into_iter().map(Draft::finish).collect()
    }

    /// Like [`thin`](Self::thin), but with what is left of a budget in place of the task's limits. The
    /// budget is charged for the decisions.
    ///
    /// # Panics
    /// As for [`thin`](Self::thin).
    pub fn thin_within(
        &mut self,
        budget: &Budget,
        answers: &[Vec<i64>],
        randoms: &mut [Random],
    ) -> Vec<Result<Vec<usize>, Error>> {
        self.thin_charging(budget, self.drafts(answers, randoms))
    }

    /// For each of `randoms`, a near neighbour of a puzzle that has this one answer and these cells given: a few more
    /// groups are given, and then all that can go are taken away, the old ones first.
    ///
    /// # Panics
    /// If the answer has not one value for each cell.
    pub fn vary(
        &mut self,
        answer: &[i64],
        givens: &[usize],
        randoms: &mut [Random],
    ) -> Vec<Result<Vec<usize>, Error>> {
        assert!(answer.len() == self.cells.len());
        let near = |random| Draft::new(answer, self.groups.len(), random).near(&self.groups, givens);
        let drafts = randoms.iter_mut().map(near).collect();
        self.thin_charging(&Budget::start(&self.limits), drafts)
    }

    fn thin_charging(&mut self, budget: &Budget, drafts: Vec<Draft<'_>>) -> Vec<Result<Vec<usize>, Error>> {
        let drafts = match budget.left(None) {
            Ok(limits) => self.thin_under(&limits, drafts),
            Err(cause) => return drafts.iter().map(|_| Err(Error::Stopped(cause))).collect(),
        };
        budget.spend(drafts.iter().map(|draft| draft.decisions).sum());
        drafts.into_iter().map(Draft::finish).collect()
    }

    fn drafts<'a>(&self, answers: &'a [Vec<i64>], randoms: &mut [Random]) -> Vec<Draft<'a>> {
        assert!(
            answers.len() == randoms.len() && answers.iter().all(|answer| answer.len() == self.cells.len())
        );
        answers
            .iter()
            .zip(randoms)
            .map(|(answer, random)| Draft::new(answer, self.groups.len(), random))
            .collect()
    }

    fn thin_under<'a>(&mut self, limits: &Limits, mut drafts: Vec<Draft<'a>>) -> Vec<Draft<'a>> {
        let in_step = self.batch.is_some();
        let (mut rows, others): (Vec<_>, Vec<_>) =
            drafts.iter_mut().partition(|draft| in_step && draft.fits_bytes);
        self.thin_in_step(&mut rows, limits);
        others.into_iter().for_each(|draft| self.thin_alone(draft, limits));
        drafts
    }

    fn thin_in_step(&mut self, drafts: &mut Vec<&mut Draft<'_>>, whole: &Limits) {
        let Some(batch) = &mut self.batch else { return };
        let (budget, mut rows, mut avoided) = (Budget::start(whole), Vec::new(), Vec::new());
        while !drafts.is_empty() {
            drafts.retain_mut(|draft| draft.propose(&self.groups, self.target));
            let lone = lone_cells_first(drafts);
            for alike in
                <[_; 2]>::from(drafts.split_at_mut(lone)).into_iter().filter(|alike| !alike.is_empty())
            {
                let limits = match budget.left(self.effort) {
                    Ok(limits) => limits,
                    Err(cause) => {
                        alike.iter_mut().for_each(|draft| draft.stopped = Some(cause));
                        continue;
                    }
                };
                rows.clear();
                avoided.clear();
                for draft in &*alike {
                    rows.extend_from_slice(&draft.row);
                    avoided.extend(draft.lone_cell.map(|cell| (cell, draft.answer[cell] as u8)));
                }
                let too_many = alike[0].too_many();
                if avoided.is_empty() {
                    batch.solve(&rows, too_many, 0, &limits);
                } else {
                    batch.solve_avoiding(&rows, &avoided, too_many, 0, &limits);
                }
                for (draft, outcome) in alike.iter_mut().zip(batch.outcomes()) {
                    let is_unique = outcome.stopped().map_or(Ok(outcome.count() < too_many), Err);
                    draft.settle(
                        &self.groups,
                        is_unique,
                        outcome.stats().decisions,
                        (self.effort, whole.decisions),
                    );
                }
            }
        }
    }

    fn thin_alone(&mut self, draft: &mut Draft<'_>, whole: &Limits) {
        let budget = Budget::start(whole);
        while draft.propose(&self.groups, self.target) {
            let limits = match budget.left(self.effort) {
                Ok(limits) => limits,
                Err(cause) => return draft.stopped = Some(cause),
            };
            let givens = draft.givens().map(|cell| self.cells[cell].is(draft.answer[cell]));
            let avoided = draft.lone_cell.map(|cell| self.cells[cell].is_not(draft.answer[cell]));
            self.solver.assume(self.fixed.iter().copied().chain(givens).chain(avoided));
            let count = self.solver.search().limits(&limits).count_up_to(draft.too_many());
            let is_unique = count.map(|count| count < draft.too_many()).map_err(|stop| stop.cause());
            draft.settle(
                &self.groups,
                is_unique,
                self.solver.stats().decisions,
                (self.effort, whole.decisions),
            );
        }
    }
}

/// Returns how many have one.
fn lone_cells_first(drafts: &mut [&mut Draft<'_>]) -> usize {
    let mut lone = 0;
    for at in 0..drafts.len() {
        drafts.swap(lone, at);
        lone += usize::from(drafts[lone].lone_cell.is_some());
    }
    lone
}
