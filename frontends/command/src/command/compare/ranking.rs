//! Ranks a file's configurations, and tells which differences are larger than chance would make.

use std::cmp::Ordering;

use quandary_puzzle::Status;

use super::figures::Measure;
use super::runs::{Row, Run, Section};

/// A difference of this many standard deviations arises by chance about once in a hundred times.
const CLEAR: f64 = 2.576;

/// A row's place among its file's.
pub(super) struct Standing {
    pub(super) row: usize,
    /// From 1. Equals share the better one. It is `None` if the measure does not apply to the row, or no run of any
    /// row finished.
    pub(super) rank: Option<usize>,
    /// The places, from 1, of the rows of lower rank that it is clearly better than.
    pub(super) beats: Vec<usize>,
}

/// The rows from the best: by how few runs hit the limit, and then by the median, the 90th percentile and the total.
pub(super) fn standings(section: &Section, measure: Measure) -> Vec<Standing> {
    let key = |row: &Row| {
        let (median, p90) = row.percentile(measure, 50).zip(row.percentile(measure, 90))?;
        let (unknown, total) =
            (row.count(Status::Unknown), row.attempts().map(|attempt| measure.of(attempt)).sum());
        // The effort of runs that all hit the limit says nothing.
        Some::<[f64; 4]>(if unknown == row.attempts().count() {
            [unknown as f64, 0.0, 0.0, 0.0]
        } else {
            [unknown as f64, median.value, p90.value, total]
        })
    };
    let mut keyed = Vec::from_iter(section.rows.iter().map(key).enumerate());
    keyed.sort_by(|a, b| (a.1.is_none(), a.1).partial_cmp(&(b.1.is_none(), b.1)).unwrap_or(Ordering::Equal));
    let rank =
        |own: Option<[f64; 4]>| own.and(keyed.iter().position(|other| other.1 == own)).map(|first| first + 1);
    let has_finished = section.rows.iter().any(|row| row.count(Status::Unknown) < row.attempts().count());
    let standing = |&(row, own): &(usize, Option<[f64; 4]>)| {
        let is_beaten = |other: &&(usize, Option<[f64; 4]>)| {
            advantage(&section.rows[row], &section.rows[other.0], measure) > CLEAR
        };
        let lower = (1..).zip(&keyed).filter(|(_, other)| own.is_some() && rank(other.1) > rank(own));
        Standing {
            row,
            rank: rank(own).filter(|_| has_finished),
            beats: lower.filter(|(_, other)| is_beaten(other)).map(|(place, _)| place).collect(),
        }
    };
    keyed.iter().map(standing).collect()
}

/// By how many standard deviations one row's runs rank before the other's on the same puzzles. It is Wilcoxon's rank-sum
/// test within each puzzle, added up. A run that hit the limit ranks behind every one that finished.
///
/// Seeds that change nothing are no further evidence, so where the puzzles disagree, such repeats count as one run.
fn advantage(own: &Row, other: &Row, measure: Measure) -> f64 {
    let effort = |run: &Run| {
        run.attempt.map(|own| if own.status == Status::Unknown { f64::INFINITY } else { measure.of(&own) })
    };
    let [own, other] = [own, other].map(|row| {
        row.runs
            .chunk_by(|a, b| a.puzzle == b.puzzle)
            .map(|runs| Vec::from_iter(runs.iter().filter_map(effort)))
    });
    let pairs = Vec::from_iter(own.zip(other));
    let is_disputed = pairs.iter().any(|(own, other)| rank_sum(own, other).0 < 0.0);
    let is_repeated = |runs: &[f64]| runs.len() > 1 && runs.iter().all(|&run| run == runs[0]);
    let (lead, variance) = pairs
        .iter()
        .map(|(own, other)| match is_disputed && is_repeated(own) && is_repeated(other) {
            true => rank_sum(&own[..1], &other[..1]),
            false => rank_sum(own, other),
        })
        .fold((0.0, 0.0), |all, own| (all.0 + own.0, all.1 + own.1));
    if variance > 0.0 { lead / variance.sqrt() } else { 0.0 }
}

/// How far the first sample's ranks add up to less than chance gives, and the variance of that under chance.
fn rank_sum(own: &[f64], other: &[f64]) -> (f64, f64) {
    let mut all = [own, other].concat();
    all.sort_unstable_by(f64::total_cmp);
    let count = all.len() as f64;
    let lead = |&effort: &f64| {
        (count - (all.partition_point(|&x| x < effort) + all.partition_point(|&x| x <= effort)) as f64) / 2.0
    };
    let spread: f64 = all.iter().map(|effort| lead(effort).powi(2)).sum();
    (own.iter().map(lead).sum(), (own.len() * other.len()) as f64 / (count * (count - 1.0)).max(1.0) * spread)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_variance_is_that_over_all_ways_to_deal_the_runs() {
        let runs = [1.0, 4.0, 4.0, 9.0, f64::INFINITY, f64::INFINITY];
        let deals = (0..64_u32).filter(|deal| deal.count_ones() == 3).map(|deal| {
            let [own, other] = [1, 0]
                .map(|side| Vec::from_iter((0..6).filter(|at| deal >> at & 1 == side).map(|at| runs[at])));
            rank_sum(&own, &other).0
        });
        let (lead, variance) = rank_sum(&runs[..3], &runs[3..]);
        assert!(lead == 4.5 && (deals.map(|lead| lead * lead).sum::<f64>() / 20.0 - variance).abs() < 1e-9);
    }
}
