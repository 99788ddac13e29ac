//! Random full grids: a few scattered givens, completed by the engine.

use quandary_engine::{Batch, Model, StopCause};
use quandary_puzzle::{Budget, Error, Puzzle, Random, Task};

use super::scatter::Scatter;
use super::shuffle::shuffled;
use crate::Sudoku;
use crate::geometry::Geometry;

/// Up to this side, scattered givens are soon completed or refuted.
pub(super) const QUICK_SIDE: usize = 16;
/// The decisions that a first try may take, for each cell. Later tries get more.
const EFFORT: u64 = 4;
/// The last of these tries has no givens, so that it shows whether any grid obeys the rules.
const TRIES: u64 = 24;
/// How often, for each band, three values of a large grid are taken out and put back by the engine.
const PERTURBATIONS: usize = 8;

pub(super) struct GridFiller {
    empty: Sudoku,
    scatter: Scatter,
    batch: Batch,
}

impl GridFiller {
    pub(super) fn new(empty: &Sudoku, task: &Task) -> Result<Self, Error> {
        let mut model = Model::new();
        let cells = empty.model(&mut model);
        let batch = Batch::new(&model.compile()?, task.settings(), &cells)?;
        Ok(Self { empty: empty.clone(), scatter: Scatter::new(empty), batch })
    }

    /// One grid from each of `randoms`.
    pub(super) fn grids(&mut self, randoms: &mut [Random], budget: &Budget) -> Result<Vec<Vec<u8>>, Error> {
        let grids = match self.empty.geometry {
            Geometry::Boxes { height, width }
                if height * width > QUICK_SIDE && self.empty.rules.is_empty() =>
            {
                randoms.iter_mut().map(|random| self.perturbed(height, width, random, budget)).collect()
            }
            _ => self.completed(randoms, budget),
        };
        // The engine prefers some values and cells; shuffling hides that.
        let is_movable = !self.empty.geometry.is_blocked() && self.empty.rules.is_empty();
        let finish = |(grid, random)| if is_movable { self.shuffled(grid, random) } else { grid };
        Ok(grids?.into_iter().zip(randoms).map(finish).collect())
    }

    fn shuffled(&self, givens: Vec<u8>, random: &mut Random) -> Vec<u8> {
        shuffled(&Sudoku { givens, ..self.empty.clone() }, random).givens
    }

    /// Looks for one solution of each row. Running out of `effort` is no error, and the user's limits are.
    fn solve(&mut self, rows: &[u8], effort: u64, budget: &Budget) -> Result<(), Error> {
        let mut limits = budget.left(None).map_err(Error::Stopped)?;
        let is_own_limit = limits.decisions.is_none_or(|most| effort < most);
        limits.decisions = if is_own_limit { Some(effort) } else { limits.decisions };
        self.batch.solve(rows, 1, 1, &limits);
        let mut causes = self.batch.outcomes().filter_map(|outcome| outcome.stopped());
        let cause = causes.find(|&cause| cause != StopCause::Decisions || !is_own_limit);
        cause.map_or(Ok(()), |cause| Err(Error::Stopped(cause)))
    }

    /// Each try that fails is followed by one with fewer givens.
    fn completed(&mut self, randoms: &mut [Random], budget: &Budget) -> Result<Vec<Vec<u8>>, Error> {
        let size = self.empty.geometry.size();
        let (mut grids, mut givens) = (vec![Vec::new(); randoms.len()], size / 5);
        for tries in 1..=TRIES {
            let waiting: Vec<usize> = (0..grids.len()).filter(|&number| grids[number].is_empty()).collect();
            let rows: Vec<u8> =
                waiting.iter().flat_map(|&number| self.scatter.grid(givens, &mut randoms[number])).collect();
            self.solve(&rows, EFFORT * size as u64 * if givens == 0 { 1000 } else { tries * tries }, budget)?;
            for (&number, outcome) in waiting.iter().zip(self.batch.outcomes()) {
                if givens == 0 && outcome.count() == 0 {
                    let verdict = if outcome.stopped().is_some() { "was found that obeys" } else { "obeys" };
                    let (side, rules) = (self.empty.side(), self.empty.rule_names().join(", "));
                    return Err(Error::Usage(format!("no {side}×{side} grid {verdict} the rules {rules}")));
                }
                grids[number].extend(outcome.solution(0).unwrap_or_default());
            }
            if grids.iter().all(|grid| !grid.is_empty()) {
                break;
            }
            givens = if tries + 1 == TRIES { 0 } else { (givens * 3 / 4).max(2) };
        }
        Ok(grids)
    }

    /// A grid that is too large to complete from scattered givens: a regular one, changed many times.
    fn perturbed(
        &mut self,
        height: usize,
        width: usize,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Vec<u8>, Error> {
        let side = height * width;
        let value =
            |row: usize, column: usize| ((row % height * width + row / height + column) % side + 1) as u8;
        let mut grid: Vec<u8> = (0..side * side).map(|index| value(index / side, index % side)).collect();
        for _ in 0..PERTURBATIONS * side.isqrt() {
            grid = self.shuffled(grid, random);
            let row: Vec<u8> = grid.iter().map(|&value| if value <= 3 { 0 } else { value }).collect();
            self.solve(&row, EFFORT * side as u64, budget)?;
            budget.spend(self.batch.outcomes().map(|outcome| outcome.stats().decisions).sum());
            if let Some(solution) =
                self.batch.outcomes().next().as_ref().and_then(|outcome| outcome.solution(0))
            {
                grid = solution.to_vec();
            }
        }
        Ok(grid)
    }
}
