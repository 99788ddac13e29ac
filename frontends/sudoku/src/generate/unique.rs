//! Puzzles with exactly one solution: full grids, thinned out.

use quandary_engine::Limits;
use quandary_puzzle::{Budget, Error, Random, Task, Thinner};

use super::fill::{GridFiller, QUICK_SIDE};
use crate::Sudoku;

/// In a large grid, a given stays if this many decisions do not show that it can go.
const LARGE_EFFORT: u64 = 20;
/// The most grids that are tried at once for one number of clues.
const WIDEST_ROUND: usize = 256;

pub(super) struct Unique {
    empty: Sudoku,
    filler: GridFiller,
    thinner: Thinner,
    orbits: Vec<Vec<usize>>,
    clues: Option<usize>,
    limits: Limits,
}

impl Unique {
    /// `orbits` are the sets of cells that are given together.
    pub(super) fn new(
        empty: Sudoku,
        orbits: Vec<Vec<usize>>,
        clues: Option<usize>,
        task: &Task,
    ) -> Result<Self, Error> {
        let mut thinner =
            Thinner::new(&empty, task)?.with_groups(orbits.clone()).with_target(clues.unwrap_or(0));
        if empty.side() > QUICK_SIDE {
            thinner = thinner.with_effort(LARGE_EFFORT);
        }
        Ok(Self {
            filler: GridFiller::new(&empty, task)?,
            thinner,
            orbits,
            empty,
            clues,
            limits: task.limits().clone(),
        })
    }

    /// The puzzles up to and with the first that cannot be made.
    pub(super) fn puzzles(&mut self, randoms: &mut [Random]) -> Vec<Result<Sudoku, Error>> {
        let budget = Budget::start(&self.limits);
        let drafts = match self.drafts(randoms, &budget) {
            Ok(drafts) => drafts,
            Err(error) => return vec![Err(error)],
        };
        // The drafts were made in step, so each puzzle has used the time of them all.
        let mut rest = self.limits.clone();
        rest.timeout =
            rest.timeout.map(|_| budget.left(None).ok().and_then(|left| left.timeout).unwrap_or_default());
        let mut puzzles = Vec::new();
        for (draft, random) in drafts.into_iter().zip(randoms) {
            puzzles.push(draft.and_then(|givens| self.finish(givens, random, &Budget::start(&rest))));
            if puzzles.last().is_some_and(Result::is_err) {
                break;
            }
        }
        puzzles
    }

    /// The puzzle with the orbit of this cell given too, unless the number of clues is fixed.
    pub(super) fn with_given(&self, puzzle: &Sudoku, answer: &[i64], cell: usize) -> Option<Sudoku> {
        let orbit = self.orbits.iter().find(|orbit| self.clues.is_none() && orbit.contains(&cell))?;
        let mut puzzle = puzzle.clone();
        orbit.iter().for_each(|&cell| puzzle.givens[cell] = answer[cell] as u8);
        Some(puzzle)
    }

    /// Other puzzles with the same answer and most of the same givens, unless the number of clues is fixed.
    pub(super) fn variations(
        &mut self,
        puzzle: &Sudoku,
        answer: &[i64],
        randoms: &mut [Random],
    ) -> Vec<Result<Sudoku, Error>> {
        if self.clues.is_some() {
            return self.puzzles(randoms);
        }
        let givens = Vec::from_iter((0..answer.len()).filter(|&cell| puzzle.givens[cell] != 0));
        let varied = self.thinner.vary(answer, &givens, randoms).into_iter();
        varied.map(|kept| Ok(Sudoku { givens: only(answer, &kept?), ..puzzle.clone() })).collect()
    }

    fn drafts(
        &mut self,
        randoms: &mut [Random],
        budget: &Budget,
    ) -> Result<Vec<Result<Vec<u8>, Error>>, Error> {
        let grids = self.filler.grids(randoms, budget)?;
        let answers: Vec<Vec<i64>> =
            grids.iter().map(|grid| grid.iter().map(|&value| value.into()).collect()).collect();
        let kept = self.thinner.thin_within(budget, &answers, randoms);
        Ok(answers.iter().zip(kept).map(|(answer, kept)| Ok(only(answer, &kept?))).collect())
    }

    /// Takes a draft, or else tries further grids for the wanted number of clues.
    fn finish(&mut self, mut best: Vec<u8>, random: &mut Random, budget: &Budget) -> Result<Sudoku, Error> {
        let count = |givens: &[u8]| givens.iter().filter(|&&given| given != 0).count();
        let mut tried = 1;
        while let Some(clues) = self.clues.filter(|&clues| count(&best) != clues) {
            if tried >= self.max_grids() {
                let fewest = count(&best);
                return Err(Error::Usage(format!(
                    "--clues {clues}: no such puzzle came of {tried} grids; the nearest had {fewest} clues"
                )));
            }
            let seed = random.number();
            let mut round: Vec<Random> =
                (0..tried.min(WIDEST_ROUND) as u64).map(|n| Random::new(seed, n)).collect();
            for draft in self.drafts(&mut round, budget)? {
                best = std::cmp::min_by_key(best, draft?, |givens| count(givens));
            }
            tried += round.len();
        }
        let mut puzzle = Sudoku { givens: best, ..self.empty.clone() };
        if self.clues.is_none() && puzzle.side() > QUICK_SIDE && random.index() == 0 {
            puzzle
                .origin
                .warnings
                .push("above 16×16 a puzzle has one solution, but may not be minimal".to_owned());
        }
        Ok(puzzle)
    }

    /// How many grids to try: some seconds' worth. A count, unlike a time, gives the same on any machine.
    fn max_grids(&self) -> usize {
        match (self.empty.geometry.values(), self.empty.rules.is_empty()) {
            (..=9, true) if !self.empty.geometry.is_blocked() => 1 << 15,
            (..=9, true) => 1 << 11,
            (..=9, false) => 1 << 7,
            (..=12, _) => 1 << 5,
            (..=QUICK_SIDE, _) => 4,
            _ => 1,
        }
    }
}

/// The answer with only these cells given.
fn only(answer: &[i64], kept: &[usize]) -> Vec<u8> {
    let mut givens = vec![0; answer.len()];
    kept.iter().for_each(|&cell| givens[cell] = answer[cell] as u8);
    givens
}
