//! Takes clues away from solved grids for as long as their solutions stay unique.

use std::ops::Range;

use quandary_engine::{Batch, Limits, Literal, Solver, StopCause, Var};

use crate::task::budget::Budget;
use crate::task::compile::{compile_within, model_of, refuse_objective};
use crate::{Error, Puzzle, Random, Task};

/// How many groups a variation is given before it is thinned again.
const ADDED_GROUPS: usize = 3;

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
        let near = |random| Draft::new(answer, self, random).near(&self.groups, givens);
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
        answers.iter().zip(randoms).map(|(answer, random)| Draft::new(answer, self, random)).collect()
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
            drafts.sort_by_cached_key(|draft| draft.lone_cell.is_none());
            for alike in drafts.chunk_by_mut(|a, b| a.lone_cell.is_some() == b.lone_cell.is_some()) {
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
                    avoided.extend(draft.lone_cell.map(|cell| (cell, byte(draft.answer[cell]))));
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

/// One answer on its way to a puzzle.
///
/// While most groups can go, a run of them is tried at once. That changes no result: if the solution is
/// unique without the whole run, it is so without each group in turn.
struct Draft<'a> {
    answer: &'a [i64],
    fits_bytes: bool,
    /// 0 for a blank, and for a given its value, if that fits.
    row: Vec<u8>,
    givens: usize,
    /// The groups, in the order of their trial.
    order: Vec<usize>,
    /// The part of `order` that is on trial, whose cells are blank.
    trial: Range<usize>,
    /// The cell on trial, if it is only one. A second solution must differ there, so its value is ruled out.
    lone_cell: Option<usize>,
    /// How many groups to try next.
    stride: usize,
    /// How many groups have gone since one had to stay.
    streak: usize,
    decisions: u64,
    stopped: Option<StopCause>,
}

impl<'a> Draft<'a> {
    fn new(answer: &'a [i64], thinner: &Thinner, random: &mut Random) -> Self {
        let mut order: Vec<usize> = (0..thinner.groups.len()).collect();
        random.shuffle(&mut order);
        Self {
            answer,
            fits_bytes: answer.iter().all(|value| (1..=255).contains(value)),
            row: answer.iter().map(|&value| byte(value)).collect(),
            givens: answer.len(),
            stride: (order.len() * 2 / 5).max(1),
            order,
            trial: 0..0,
            lone_cell: None,
            streak: 0,
            decisions: 0,
            stopped: None,
        }
    }

    /// Starts from these givens and a few more groups, which are tried last.
    fn near(mut self, groups: &[Vec<usize>], givens: &[usize]) -> Self {
        let is_old = |&group: &usize| groups[group].iter().any(|cell| givens.contains(cell));
        let (old, others): (Vec<usize>, Vec<usize>) = self.order.iter().copied().partition(is_old);
        let (added, blank) = others.split_at(others.len().min(ADDED_GROUPS));
        for &cell in blank.iter().flat_map(|&group| &groups[group]) {
            self.row[cell] = 0;
            self.givens -= 1;
        }
        Self { order: [&old, added].concat(), stride: 1, ..self }
    }

    fn givens(&self) -> impl Iterator<Item = usize> {
        (0..self.row.len()).filter(|&cell| self.row[cell] != 0)
    }

    /// The number of solutions that shows the run on trial to be needed.
    fn too_many(&self) -> u64 {
        if self.lone_cell.is_some() { 1 } else { 2 }
    }

    /// Blanks the next run of groups. Returns false if there is nothing left to try.
    fn propose(&mut self, groups: &[Vec<usize>], target: usize) -> bool {
        while let Some(&group) = self.order.get(self.trial.end).filter(|_| self.trial.len() < self.stride) {
            if self.givens >= target + groups[group].len() {
                groups[group].iter().for_each(|&cell| self.row[cell] = 0);
                self.givens -= groups[group].len();
            } else if self.trial.is_empty() {
                self.trial.start += 1;
            } else {
                break;
            }
            self.trial.end += 1;
        }
        self.lone_cell = match self.order[self.trial.clone()] {
            [group] if groups[group].len() == 1 => Some(groups[group][0]),
            _ => None,
        };
        !self.trial.is_empty() && self.stopped.is_none()
    }

    /// Lets the run on trial go if the solution is unique without it, and else puts it back.
    fn settle(
        &mut self,
        groups: &[Vec<usize>],
        is_unique: Result<bool, StopCause>,
        spent: u64,
        (effort, most): (Option<u64>, Option<u64>),
    ) {
        self.decisions += spent;
        // Running out of effort only keeps a group; running out of the task's decisions ends the work.
        let is_own_limit = effort.is_some_and(|effort| most.is_none_or(|most| effort < most));
        self.stopped = match is_unique {
            _ if most.is_some_and(|most| self.decisions > most) => Some(StopCause::Decisions),
            Err(StopCause::Decisions) if is_own_limit => None,
            _ => is_unique.err(),
        };
        let length = self.trial.len();
        if is_unique == Ok(true) {
            self.streak += length;
            (self.trial.start, self.stride) = (self.trial.end, (self.streak / 8).max(1));
            return;
        }
        for &cell in self.order[self.trial.clone()].iter().flat_map(|&group| &groups[group]) {
            self.row[cell] = byte(self.answer[cell]);
            self.givens += 1;
        }
        let next = self.trial.start + usize::from(length == 1);
        (self.trial, self.stride) = (next..next, (length / 3).max(1));
        self.streak = if length == 1 { 0 } else { self.streak.min(length) };
    }

    fn finish(self) -> Result<Vec<usize>, Error> {
        self.stopped.map_or_else(|| Ok(self.givens().collect()), |cause| Err(Error::Stopped(cause)))
    }
}

fn byte(value: i64) -> u8 {
    value.clamp(1, 255) as u8
}
