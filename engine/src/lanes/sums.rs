//! Bounds of sums, in every lane. Masks become bounds once a round, and bounds become masks again at its end.

use super::plan::Plan;
use super::round::{Cells, Tally};
use super::rules::Sum;
use super::vector::Simd;

/// For each variable, the positions of its least and greatest values.
pub(super) type Bounds<S> = [[<S as Simd>::Vector; 2]; 256];

const SIGN: u16 = 1 << 15;

#[inline(always)]
pub(super) fn sums_pass<S: Simd>(
    s: S,
    plan: &Plan,
    cells: &mut Cells<S>,
    bounds: &mut Bounds<S>,
    tally: &mut Tally<S>,
) {
    for (own, &cell) in bounds.iter_mut().zip(&cells[..plan.vars]) {
        *own = [s.highest(s.xor(cell, s.rest(cell))), s.highest(cell)];
    }
    for sum in &plan.sums {
        tighten(s, sum, bounds, tally);
    }
    for (&[least, greatest], cell) in bounds.iter().zip(&mut cells[..plan.vars]) {
        let greatest = s.power(greatest);
        let between = s.sub(s.add(greatest, greatest), s.power(least));
        tally.update(s, cell, s.and(*cell, between));
    }
}

/// A lane that breaks the sum is left with bounds that mean nothing.
#[inline(always)]
fn tighten<S: Simd>(s: S, sum: &Sum, bounds: &mut Bounds<S>, tally: &mut Tally<S>) {
    // How far the total is above the least that the terms can make, and below the greatest.
    let (mut above, mut below) = (s.splat(sum.total as u16), s.splat(-sum.total as u16));
    for &var in &sum.added {
        let [least, greatest] = bounds[usize::from(var)];
        (above, below) = (s.sub(above, least), s.add(below, greatest));
    }
    for &var in &sum.taken {
        let [least, greatest] = bounds[usize::from(var)];
        (above, below) = (s.add(above, greatest), s.sub(below, least));
    }
    tally.broken = s.or(tally.broken, s.and(s.or(above, below), s.splat(SIGN)));
    for (vars, rise, fall) in [(&sum.added, above, below), (&sum.taken, below, above)] {
        for &var in vars {
            let own = &mut bounds[usize::from(var)];
            let width = s.sub(own[1], own[0]);
            *own = [s.sub(own[1], s.min(width, fall)), s.add(own[0], s.min(width, rise))];
        }
    }
}
