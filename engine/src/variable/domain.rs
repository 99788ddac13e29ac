//! The set of values that a variable is declared with.

use std::fmt;
use std::ops::{Range, RangeInclusive};

use smallvec::SmallVec;

use super::{Literal, Relation, Var};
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
#[derive(Debug, Default, PartialEq, Eq)]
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
        if let ([a], [b]) = (&self.runs[..], &other.runs[..]) {
            return (a.0.max(b.0)..=a.1.min(b.1)).into();
        }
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

    /// The values of the variable under a view that put the view in this set. A set that reaches an end of `i64`
    /// counts as having no bound on that side.
    ///
    /// ```
    /// # use quandary_engine::*;
    /// let x = Model::new().var(0..100);
    /// assert_eq!(Domain::from(0..=9).preimage(2 * x + 1), Domain::from(0..=4));
    /// ```
    #[must_use]
    pub fn preimage(&self, view: Var) -> Domain {
        if view.is_plain() {
            return self.clone();
        } else if view.index == 0 {
            return if self.contains(view.offset) { (i64::MIN..=i64::MAX).into() } else { Domain::default() };
        }
        let (sign, step) = (i128::from(view.scale.signum()), i128::from(view.scale).abs());
        let distance = |end: i64, endless: i64| match end == endless {
            true => (sign * i128::from(end.signum())) << 126,
            false => sign * (i128::from(end) - i128::from(view.offset)),
        };
        let steps = |distance: i128| if step == 1 { distance } else { distance.div_euclid(step) };
        Domain::from_runs(self.runs.iter().filter_map(|&(low, high)| {
            let (a, b) = (distance(low, i64::MIN), distance(high, i64::MAX));
            let (low, high) = (-steps(-a.min(b)), steps(a.max(b)));
            Some((low.max(i64::MIN.into()).try_into().ok()?, high.min(i64::MAX.into()).try_into().ok()?))
        }))
    }

    /// The values of a literal's view that make it true.
    pub(crate) fn accepted_by(literal: Literal) -> Domain {
        let value = literal.value();
        match literal.relation() {
            Relation::Is => (value..=value).into(),
            Relation::IsNot => Domain::from(value..=value).complement(),
            Relation::AtMost => (i64::MIN..=value).into(),
            Relation::AtLeast => (value..=i64::MAX).into(),
        }
    }

    pub(crate) fn from_runs(runs: impl IntoIterator<Item = (i64, i64)>) -> Self {
        let mut runs: SmallVec<[_; 1]> = runs.into_iter().filter(|(low, high)| low <= high).collect();
        if runs.len() > 1 {
            runs.sort_unstable();
            runs.dedup_by(|next, kept| {
                let touches = next.0 <= kept.1.saturating_add(1);
                kept.1 = if touches { kept.1.max(next.1) } else { kept.1 };
                touches
            });
            runs.shrink_to_fit();
        }
        Domain { runs }
    }

    /// The longest ranges that make up the set, ascending.
    pub fn ranges(&self) -> impl ExactSizeIterator<Item = RangeInclusive<i64>> + '_ {
        self.runs.iter().map(|&(low, high)| low..=high)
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

impl Clone for Domain {
    /// One copy of memory, where the derived code would push run by run.
    fn clone(&self) -> Self {
        Domain { runs: SmallVec::from_slice(&self.runs) }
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
        if range.is_empty() { Domain::default() } else { Domain { runs: [range.into_inner()].into() } }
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
