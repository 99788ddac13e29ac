//! The set of values that a variable is declared with.

use std::fmt;
use std::ops::{Range, RangeInclusive};

use smallvec::SmallVec;

use crate::bits::bits_from;

/// A set of integers: the values that a variable may take.
///
/// Ranges, arrays, vectors and slices all convert to one, so the type seldom needs naming.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let digit = model.var(1..=9);
/// let coin = model.var([-5, 10, 50]);
/// let even = model.var((0..10).step_by(2).collect::<Domain>());
/// assert_eq!(model.solver()?.count(), 9 * 3 * 5);
/// # Ok::<(), ModelError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Domain {
    /// Inclusive runs, ascending, with a gap between neighbours.
    runs: SmallVec<[(i64, i64); 1]>,
}

impl Domain {
    /// Whether `value` is in the set.
    pub fn contains(&self, value: i64) -> bool {
        self.at_or_above(value) == Some(value)
    }

    /// How many values the set has, or `u64::MAX` if it is all of `i64`.
    pub fn size(&self) -> u64 {
        self.count_between(i64::MIN, i64::MAX)
    }

    /// The values, ascending.
    pub fn values(&self) -> impl Iterator<Item = i64> + Clone + '_ {
        self.runs.iter().flat_map(|&(low, high)| low..=high)
    }

    /// The values that are in both sets.
    #[must_use]
    pub fn intersection(&self, other: &Domain) -> Domain {
        let overlaps = self.runs.iter().flat_map(|&(low, high)| {
            let rest = other.runs[other.runs.partition_point(|run| run.1 < low)..].iter();
            rest.take_while(move |run| run.0 <= high).map(move |run| (run.0.max(low), run.1.min(high)))
        });
        Domain { runs: overlaps.collect() }
    }

    /// The integers that are not in the set.
    #[must_use]
    pub fn complement(&self) -> Domain {
        let starts = [Some(i64::MIN)].into_iter().chain(self.runs.iter().map(|run| run.1.checked_add(1)));
        let ends = self.runs.iter().map(|run| run.0.checked_sub(1)).chain([Some(i64::MAX)]);
        Domain { runs: starts.zip(ends).filter_map(|(start, end)| start.zip(end)).collect() }
    }

    pub(crate) fn from_runs(runs: impl IntoIterator<Item = (i64, i64)>) -> Self {
        let mut sorted: Vec<(i64, i64)> = runs.into_iter().filter(|(low, high)| low <= high).collect();
        sorted.sort_unstable();
        let mut runs = SmallVec::<[(i64, i64); 1]>::new();
        for (low, high) in sorted {
            match runs.last_mut() {
                Some(last) if low <= last.1.saturating_add(1) => last.1 = last.1.max(high),
                _ => runs.push((low, high)),
            }
        }
        Domain { runs }
    }

    pub(crate) fn runs(&self) -> &[(i64, i64)] {
        &self.runs
    }

    /// The least and greatest value, unless the set is empty.
    pub fn bounds(&self) -> Option<(i64, i64)> {
        Some((self.runs.first()?.0, self.runs.last()?.1))
    }

    /// Which of the 64 values from `start` are in the set: bit `i` stands for `start + i`.
    pub(crate) fn window(&self, start: i64) -> u64 {
        let runs = self.runs[self.runs.partition_point(|run| run.1 < start)..].iter();
        let place = |value: i64| value.saturating_sub(start);
        runs.take_while(|run| place(run.0) < 64).fold(0, |window, run| {
            window | bits_from(place(run.0)) & !bits_from(place(run.1).saturating_add(1))
        })
    }

    /// How many values lie in `low..=high`.
    pub(crate) fn count_between(&self, low: i64, high: i64) -> u64 {
        let overlaps = self.runs.iter().map(|run| (run.0.max(low), run.1.min(high)));
        overlaps.filter(|(from, to)| from <= to).map(|(from, to)| to.abs_diff(from).saturating_add(1)).sum()
    }

    pub(crate) fn at_or_above(&self, value: i64) -> Option<i64> {
        self.runs.get(self.runs.partition_point(|run| run.1 < value)).map(|run| run.0.max(value))
    }

    pub(crate) fn at_or_below(&self, value: i64) -> Option<i64> {
        self.runs[..self.runs.partition_point(|run| run.0 <= value)].last().map(|run| run.1.min(value))
    }
}

impl fmt::Display for Domain {
    /// As in `1..=9` or `{1, 4..=6}`.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let run =
            |&(low, high): &(i64, i64)| if low == high { low.to_string() } else { format!("{low}..={high}") };
        match &self.runs[..] {
            [only] if only.0 < only.1 => out.write_str(&run(only)),
            runs => write!(out, "{{{}}}", Vec::from_iter(runs.iter().map(run)).join(", ")),
        }
    }
}

impl From<RangeInclusive<i64>> for Domain {
    fn from(range: RangeInclusive<i64>) -> Self {
        Domain { runs: (!range.is_empty()).then(|| range.into_inner()).into_iter().collect() }
    }
}

impl From<Range<i64>> for Domain {
    fn from(range: Range<i64>) -> Self {
        if range.is_empty() { Domain::default() } else { (range.start..=range.end - 1).into() }
    }
}

impl FromIterator<i64> for Domain {
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Self {
        Domain::from_runs(values.into_iter().map(|value| (value, value)))
    }
}

impl FromIterator<RangeInclusive<i64>> for Domain {
    fn from_iter<I: IntoIterator<Item = RangeInclusive<i64>>>(ranges: I) -> Self {
        Domain::from_runs(ranges.into_iter().map(RangeInclusive::into_inner))
    }
}

impl<const N: usize> From<[i64; N]> for Domain {
    fn from(values: [i64; N]) -> Self {
        values.into_iter().collect()
    }
}

impl From<&[i64]> for Domain {
    fn from(values: &[i64]) -> Self {
        values.iter().copied().collect()
    }
}

impl From<Vec<i64>> for Domain {
    fn from(values: Vec<i64>) -> Self {
        values.into_iter().collect()
    }
}

impl From<&Vec<i64>> for Domain {
    fn from(values: &Vec<i64>) -> Self {
        values.as_slice().into()
    }
}

impl From<&Domain> for Domain {
    fn from(domain: &Domain) -> Self {
        domain.clone()
    }
}
