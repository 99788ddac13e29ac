//! The choice of a guess in every lane at once: the two-value variable whose groups hold the most open variables.

use super::plan::{Chunk, Plan};
use super::round::Cells;
use super::vector::Simd;

/// A score stands in the high byte of a key, above the complement of its variable.
const OPEN: u16 = 1 << 8;
const TWO_VALUES: u16 = 2 << 8;

/// Work space, one vector for each variable and for each scored group.
pub(super) struct Scores<S: Simd> {
    weights: Cells<S>,
    sums: Cells<S>,
}

impl<S: Simd> Scores<S> {
    pub fn new() -> Box<Self> {
        let zero = bytemuck::Zeroable::zeroed();
        Box::new(Scores { weights: [zero; 256], sums: [zero; 256] })
    }
}

/// The lanes in which every variable has one value, and those in which some variable has none.
#[inline(always)]
pub(super) fn survey<S: Simd>(s: S, plan: &Plan, cells: &Cells<S>) -> (u32, u32) {
    let (mut open, mut smallest) = (s.splat(0), s.splat(u16::MAX));
    for &cell in &cells[..plan.vars] {
        (open, smallest) = (s.or(open, s.rest(cell)), s.min(smallest, cell));
    }
    (s.zero_lanes(open), s.zero_lanes(smallest))
}

/// For each lane a key, which is 0 if no variable has two values.
#[inline(never)]
pub(super) fn keys<S: Simd>(s: S, plan: &Plan, cells: &Cells<S>, scores: &mut Scores<S>) -> S::Vector {
    s.enable(
        #[inline(always)]
        || {
            let Scores { weights, sums } = scores;
            for (weight, &cell) in weights.iter_mut().zip(&cells[..plan.vars]) {
                let rest = s.rest(cell);
                let if_open = s.or(s.splat(OPEN), s.where_zero(s.rest(rest), s.splat(TWO_VALUES)));
                *weight = s.without(if_open, s.where_zero(rest, s.splat(u16::MAX)));
            }
            for (sum, group) in sums.iter_mut().zip(&plan.scored) {
                *sum = s.splat(0);
                for &var in group {
                    *sum = s.add(*sum, weights[usize::from(var)]);
                }
            }
            let (mut best, mut tag) = (s.splat(0), s.splat(OPEN | 255));
            for (&weight, groups) in weights.iter().zip(&plan.scored_of) {
                let [a, b, c] = groups.map(usize::from);
                let key = s.add(s.add(sums[a], sums[b]), s.add(sums[c], tag));
                best = s.max(best, s.where_zero(s.xor(weight, s.splat(OPEN | TWO_VALUES)), key));
                tag = s.add(tag, s.splat(u16::MAX));
            }
            best
        },
    )
}

/// Keys that name the first variable with two values.
#[inline(always)]
pub(super) fn unscored_keys<S: Simd>(s: S, plan: &Plan, cells: &Cells<S>) -> S::Vector {
    let (mut best, mut tag) = (s.splat(0), s.splat(OPEN | 255));
    for &cell in &cells[..plan.vars] {
        // This is 0 unless the cell has exactly two values.
        let second = s.fixed(s.rest(cell));
        best = s.max(best, s.without(tag, s.where_zero(second, tag)));
        tag = s.add(tag, s.splat(u16::MAX));
    }
    best
}

/// The variable that a key names, or else the first with the fewest values.
#[inline(always)]
pub(super) fn variable(key: u16, plan: &Plan, row: &[Chunk]) -> usize {
    if key != 0 {
        return usize::from(!key as u8);
    }
    let sizes = row.as_flattened()[..plan.vars].iter().map(|mask| mask.count_ones()).enumerate();
    sizes.filter(|&(_, size)| size > 1).min_by_key(|&(_, size)| size).map_or(0, |(var, _)| var)
}
