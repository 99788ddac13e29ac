//! The arithmetic that verifiers share. Each check fails with the cause.

use super::mark::Mark;

pub(crate) fn require(holds: bool, cause: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(cause.to_owned()) }
}

pub(crate) fn adds_up(values: &[i64], wanted: i64) -> Result<(), String> {
    let total: i64 = values.iter().sum();
    if total == wanted { Ok(()) } else { Err(format!("the sum is {total}, not {wanted}")) }
}

/// No two of a mark's cells have the same value.
pub(crate) fn all_differ(mark: &Mark, values: &[i64]) -> Result<(), String> {
    let mut distinct = values.to_vec();
    distinct.sort_unstable();
    distinct.dedup();
    require(distinct.len() == mark.distinct_cells().len(), "a value appears twice")
}

/// How many of the digits are this one.
pub(crate) fn times(digits: &[i64], digit: i64) -> i64 {
    digits.iter().filter(|&&own| own == digit).count() as i64
}

pub(crate) fn sums_agree<'a>(mut sets: impl Iterator<Item = &'a [i64]>) -> Result<(), String> {
    let first = sets.next().map_or(0, |set| set.iter().sum());
    sets.try_for_each(|set| adds_up(set, first))
}

/// The digit at a position of a line, counted from 1, is the one that is wanted.
pub(crate) fn points_at(line: &[i64], position: i64, wanted: i64) -> Result<(), String> {
    match line.get((position as usize).wrapping_sub(1)) {
        Some(&digit) => require(digit == wanted, &format!("place {position} has {digit}, not {wanted}")),
        None => Err(format!("there is no place {position}")),
    }
}

/// No two of any `period` digits in a row are of one class.
pub(crate) fn take_turns(
    line: &[i64],
    period: usize,
    class_of: &dyn Fn(i64) -> i64,
    alike: &str,
) -> Result<(), String> {
    let mut pairs = line
        .iter()
        .enumerate()
        .flat_map(|(at, &a)| line[at + 1..].iter().take(period - 1).map(move |&b| (a, b)));
    pairs
        .find(|&(a, b)| class_of(a) == class_of(b))
        .map_or(Ok(()), |(a, b)| Err(format!("{a} and {b} {alike}")))
}
