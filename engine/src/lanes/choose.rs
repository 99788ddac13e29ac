//! The choice of a guess in every lane at once: the two-value variable whose groups hold the most open variables.
//!
//! It scores more if other two-value variables there share both of its values, as either guess then starts a chain.

use super::plan::{Chunk, Plan};
use super::round::Cells;
use super::vector::Simd;

/// A score stands in the high byte of a key, above the complement of its variable.
const OPEN: u16 = 1 << 8;
const LINKED: u16 = 5 << 8;
/// A variable's rank is its number of values less two, or this.
const FIXED: u32 = 16;

/// Work space, which a round may borrow. For each variable: its score, and its values if it has two. For each scored
/// group: its score, and the values that several of its two-value variables have.
pub(super) struct Scores<S: Simd> {
    pub vars: [[S::Vector; 2]; 256],
    groups: [[S::Vector; 2]; 256],
}

impl<S: Simd> Scores<S> {
    pub fn new() -> Box<Self> {
        let zero = bytemuck::Zeroable::zeroed();
        Box::new(Scores { vars: [zero; 256], groups: [zero; 256] })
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

/// The lanes in which no variable has more than two values.
#[inline(always)]
pub(super) fn binary<S: Simd>(s: S, plan: &Plan, cells: &Cells<S>) -> u32 {
    let mut wide = s.splat(0);
    for &cell in &cells[..plan.vars] {
        wide = s.or(wide, s.rest(s.rest(cell)));
    }
    s.zero_lanes(wide)
}

/// For each lane a key, which is 0 if no variable has two values.
#[inline(never)]
pub(super) fn keys<S: Simd>(s: S, plan: &Plan, cells: &Cells<S>, scores: &mut Scores<S>) -> S::Vector {
    s.enable(
        #[inline(always)]
        || {
            let Scores { vars, groups } = scores;
            for (own, &cell) in vars.iter_mut().zip(&cells[..plan.vars]) {
                let rest = s.rest(cell);
                *own = [s.unless_zero(rest, s.splat(OPEN)), s.unless_zero(s.fixed(rest), cell)];
            }
            for (own, group) in groups.iter_mut().zip(&plan.scored) {
                let [mut open, mut once, mut twice] = [s.splat(0); 3];
                for &var in group {
                    let [score, pair] = vars[usize::from(var)];
                    (open, once, twice) =
                        (s.add(open, score), s.or(once, pair), s.or(twice, s.and(once, pair)));
                }
                *own = [open, twice];
            }
            let (mut best, mut tag) = (s.splat(0), s.splat(OPEN | 255));
            for (&[_, pair], &[a, b, c]) in vars.iter().zip(&plan.scored_of) {
                let [a, b, c] = [groups[usize::from(a)], groups[usize::from(b)], groups[usize::from(c)]];
                let bonus = s.where_zero(s.without(pair, s.or(s.or(a[1], b[1]), c[1])), s.splat(LINKED));
                let key = s.add(s.add(s.add(a[0], b[0]), s.add(c[0], tag)), bonus);
                best = s.max(best, s.unless_zero(pair, key));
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
        best = s.max(best, s.unless_zero(second, tag));
        tag = s.add(tag, s.splat(u16::MAX));
    }
    best
}

/// The variable of a key that is not 0.
#[inline(always)]
pub(super) fn named_by(key: u16) -> usize {
    usize::from(!key as u8)
}

/// The next variable of the model's own search, or else the one that a key names, or else the first with the fewest
/// values.
#[inline(always)]
pub(super) fn variable(key: u16, plan: &Plan, row: &[Chunk]) -> usize {
    let masks = row.as_flattened();
    // Fixed variables wrap around to the greatest rank.
    let rank = |var: usize| masks[var].count_ones().wrapping_sub(2).min(FIXED);
    for phase in &plan.phases {
        let ranks = phase.vars.iter().map(|&var| rank(var.into()));
        let ranks = ranks.map(|rank| if phase.is_by_size || rank == FIXED { rank } else { 0 });
        let first = ranks.zip(0..).fold(u32::MAX, |first, (rank, at)| first.min(rank << 8 | at));
        if first >> 8 < FIXED {
            return phase.vars[first as usize % 256].into();
        }
    }
    if key != 0 {
        return named_by(key);
    }
    (0..plan.vars).fold(u32::MAX, |first, var| first.min(rank(var) << 8 | var as u32)) as usize % 256
}
