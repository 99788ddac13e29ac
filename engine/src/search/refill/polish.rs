//! Solution polishing: a small, fixed effort raises the worst score among the tables' rows, and then the others.
//!
//! It goes up a ladder of scores. At each, every table that is below it gets attempts to reach it, in ever larger
//! neighbourhoods, and no other may fall below it meanwhile.

use super::{ATTEMPTS, Refilled, Refiller};
use crate::limits::StopCause;
use crate::solution::Solution;
use crate::store::Lit;

/// The runs of propagators that polishing may take, for each table and in all.
const EFFORT_A_TABLE: u64 = 4_000;
const MOST_EFFORT: u64 = 1_500_000;
/// A score that fewer than one row in this many reach is a luxury. Those together get one part in this many of the effort.
const LUXURY: usize = 3;
const LUXURY_PARTS: u64 = 6;
/// The rungs are the scores that so many hundredths of the rows reach.
const RUNGS: [usize; 11] = [97, 90, 80, 70, 60, 50, 40, 30, 20, 10, 4];

impl Refiller<'_> {
    fn levels(&self, table: usize) -> &[(i32, usize)] {
        self.compiled.network.tables[table].rows.levels.as_deref().unwrap_or_default()
    }

    fn score(&self, table: usize, solution: &Solution) -> i32 {
        let (levels, row) = (self.levels(table), solution.internal(self.row(table).var) as usize);
        levels.get(levels.partition_point(|level| level.1 <= row)).map_or(i32::MAX, |level| level.0)
    }

    /// That a table's row has this score or a better one.
    fn reaches(&self, table: usize, score: i32) -> Lit {
        let levels = self.levels(table);
        let rows =
            levels[..levels.partition_point(|level| level.0 >= score)].last().map_or(0, |level| level.1);
        if levels.is_empty() { Lit::TRUE } else { self.row(table).below(rows as i64) }
    }

    /// The scores to aim at, from the least, and whether each is a luxury.
    fn ladder(&self) -> Vec<(i32, bool)> {
        let mut rows = std::collections::BTreeMap::new();
        for levels in self.open.iter().map(|&table| self.levels(table)) {
            let starts = std::iter::once(0).chain(levels.iter().map(|level| level.1));
            starts
                .zip(levels)
                .for_each(|(start, &(score, end))| *rows.entry(score).or_insert(0) += end - start);
        }
        let total: usize = rows.values().sum();
        let reaching = |share: usize| {
            let mut left = total * share / 100;
            rows.iter().rfind(|(_, count)| left.checked_sub(**count).map(|rest| left = rest).is_none())
        };
        let mut ladder = Vec::from_iter(RUNGS.into_iter().filter_map(reaching).map(|(&score, _)| score));
        if rows.len() <= RUNGS.len() {
            ladder = rows.keys().copied().collect();
        }
        ladder.dedup();
        let is_luxury = |score| LUXURY * rows.range(score..).map(|own| own.1).sum::<usize>() < total;
        ladder.into_iter().map(|score| (score, is_luxury(score))).collect()
    }

    /// Improves a solution in which `required` holds. If a limit is reached, it is the best so far.
    pub fn polish(&mut self, solution: &mut Solution, required: &[Lit]) -> Result<(), StopCause> {
        let effort = MOST_EFFORT.min(EFFORT_A_TABLE * (self.open.len() as u64 + 10));
        let (mut end, mut is_level) = (self.stats.propagations + effort, true);
        for (goal, is_luxury) in self.ladder() {
            if is_luxury {
                end = end.min(self.stats.propagations + effort / LUXURY_PARTS);
            }
            // While the worst score may still rise, that is worth most of what is left.
            let left = end.saturating_sub(self.stats.propagations);
            let pause = end - left / if is_level { 6 } else { 2 };
            let attempts = if is_level { &ATTEMPTS[..] } else { &ATTEMPTS[..2] };
            is_level &= self.raise(solution, (goal, is_level), required, attempts, pause)?;
        }
        Ok(())
    }

    /// Returns whether all tables have reached the goal. Unless that `is_urgent`, the total score never falls.
    fn raise(
        &mut self,
        solution: &mut Solution,
        (goal, is_urgent): (i32, bool),
        required: &[Lit],
        attempts: &[(usize, u64)],
        pause: u64,
    ) -> Result<bool, StopCause> {
        let (mut weak, before) = (self.open.clone(), solution.clone());
        let mut is_reached = true;
        for &(count, failures) in attempts.iter().flat_map(|attempt| [attempt; 2]) {
            weak.retain(|&table| self.score(table, solution) < goal);
            weak.sort_by_key(|&table| self.score(table, solution));
            for table in std::mem::take(&mut weak) {
                if self.score(table, solution) >= goal {
                    continue;
                } else if self.stats.propagations >= pause {
                    weak.push(table);
                    continue;
                }
                let freed = self.around(table, count);
                let least = |&own: &usize| {
                    self.reaches(own, if own == table { goal } else { goal.min(self.score(own, solution)) })
                };
                let wanted = Vec::from_iter(freed.iter().map(least).chain(required.iter().copied()));
                match self.refill(solution, &freed, &wanted, failures)? {
                    Refilled::Solved(new)
                        if is_urgent || self.total(&freed, &new) >= self.total(&freed, solution) =>
                    {
                        *solution = new
                    }
                    Refilled::Impossible if freed.len() < count => is_reached = false,
                    _ => weak.push(table),
                }
            }
        }
        // What was given up for the worst score is taken back if that has not risen.
        let merit = |own: &Solution| {
            (self.open.iter().map(|&table| self.score(table, own)).min(), self.total(&self.open, own))
        };
        if merit(&before) > merit(solution) {
            *solution = before;
        }
        Ok(is_reached && self.open.iter().all(|&table| self.score(table, solution) >= goal))
    }

    fn total(&self, tables: &[usize], solution: &Solution) -> i64 {
        tables.iter().map(|&table| i64::from(self.score(table, solution))).sum()
    }
}
