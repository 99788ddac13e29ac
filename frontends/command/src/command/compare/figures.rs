//! Medians and percentiles of runs, some of which hit a limit.

use quandary_puzzle::Attempt;
use quandary_puzzle::Status;

use super::runs::Row;

/// A quantity that every attempt has.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Measure {
    Undos,
    Decisions,
    Checks,
    Revisions,
    Seconds,
}

impl Measure {
    pub(super) const ALL: [Self; 5] =
        [Self::Undos, Self::Decisions, Self::Checks, Self::Revisions, Self::Seconds];

    /// Its name for people.
    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Undos => "undos",
            Self::Decisions => "decisions",
            Self::Checks => "checks",
            Self::Revisions => "revisions",
            Self::Seconds => "time",
        }
    }

    pub(super) fn of(self, attempt: &Attempt) -> f64 {
        match self {
            Self::Undos => attempt.stats.undos as f64,
            Self::Decisions => attempt.stats.decisions as f64,
            Self::Checks => attempt.stats.checks as f64,
            Self::Revisions => attempt.stats.revisions as f64,
            Self::Seconds => attempt.time.as_secs_f64(),
        }
    }
}

/// A percentile. It is only a lower bound if the runs that hit a limit could have raised it by going on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Figure {
    pub(super) value: f64,
    pub(super) is_bound: bool,
}

impl Figure {
    /// The least value that `percent` of all the runs stay within. Each run says whether it hit a limit.
    fn percentile(mut runs: Vec<(f64, bool)>, percent: usize) -> Option<Self> {
        runs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let rank = (runs.len() * percent).div_ceil(100).checked_sub(1)?;
        let of_finished = runs.iter().filter(|run| !run.1).nth(rank);
        Some(Self { value: runs[rank].0, is_bound: of_finished.is_none_or(|run| run.0 > runs[rank].0) })
    }
}

impl Row {
    pub(super) fn attempts(&self) -> impl Iterator<Item = &Attempt> {
        self.runs.iter().filter_map(|run| run.attempt.as_ref())
    }

    pub(super) fn count(&self, status: Status) -> usize {
        self.runs.iter().filter(|run| run.status() == status).count()
    }

    /// `None` if there are no runs, or the measure is checks or revisions and this search makes none.
    pub(super) fn percentile(&self, measure: Measure, percent: usize) -> Option<Figure> {
        let applies = !matches!(measure, Measure::Checks | Measure::Revisions)
            || self.attempts().any(|attempt| measure.of(attempt) > 0.0);
        let runs = self.attempts().map(|attempt| (measure.of(attempt), attempt.status == Status::Unknown));
        Figure::percentile(runs.collect(), percent).filter(|_| applies)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn percentile(finished: &[u32], stopped: &[u32], percent: usize) -> Option<(f64, bool)> {
        let runs = finished
            .iter()
            .map(|&run| (run.into(), false))
            .chain(stopped.iter().map(|&run| (run.into(), true)));
        Figure::percentile(runs.collect(), percent).map(|figure| (figure.value, figure.is_bound))
    }

    #[test]
    fn a_percentile_is_the_run_of_the_nearest_rank() {
        assert_eq!(percentile(&[9, 1, 5], &[], 50), Some((5.0, false)));
        assert_eq!(percentile(&[1, 2, 3, 4, 5, 6, 7, 8, 9, 10], &[], 90), Some((9.0, false)));
        assert_eq!(percentile(&[], &[], 50), None);
    }

    #[test]
    fn runs_that_hit_a_limit_are_neither_left_out_nor_taken_as_finished() {
        assert_eq!(percentile(&[1, 2, 3], &[100, 100], 50), Some((3.0, false)));
        assert_eq!(percentile(&[1, 2], &[100, 100, 100], 50), Some((100.0, true)));
        // A timeout can stop a run before it has made as many guesses as a finished one.
        assert_eq!(percentile(&[10, 20], &[5], 50), Some((10.0, true)));
    }
}
