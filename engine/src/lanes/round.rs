//! One round of propagation in every lane. It updates in place, so later groups see what earlier ones removed.

use super::blocks::{Block, Blocks};
use super::plan::{MOST_VARS, Plan};
use super::rules::Group;
use super::sums::{Bounds, sums_pass};
use super::vector::Simd;

pub(super) type Cells<S> = [<S as Simd>::Vector; MOST_VARS];

/// What a round has seen so far, lane by lane.
pub(super) struct Tally<S: Simd> {
    /// Not zero where a domain changed.
    changed: S::Vector,
    /// Not zero where a value was fixed twice or has no place, or a sum is out of reach.
    pub broken: S::Vector,
}

impl<S: Simd> Tally<S> {
    #[inline(always)]
    pub fn update(&mut self, s: S, cell: &mut S::Vector, new: S::Vector) {
        self.changed = s.or(self.changed, s.xor(*cell, new));
        *cell = new;
    }
}

/// Returns the lanes that did not change, and those that failed. A lane with an empty domain may be among the first.
#[inline(never)]
pub(super) fn round<S: Simd>(s: S, plan: &Plan, cells: &mut Cells<S>, bounds: &mut Bounds<S>) -> (u32, u32) {
    s.enable(
        #[inline(always)]
        || {
            let mut tally = Tally { changed: s.splat(0), broken: s.splat(0) };
            blocks_pass(s, &plan.blocks_of_3, s.splat(plan.values), cells, &mut tally);
            blocks_pass(s, &plan.blocks_of_4, s.splat(plan.values), cells, &mut tally);
            for group in &plan.groups {
                group_pass(s, group, cells, &mut tally);
            }
            if plan.has_sums() {
                sums_pass(s, plan, cells, bounds, &mut tally);
            }
            (s.zero_lanes(tally.changed), !s.zero_lanes(tally.broken))
        },
    )
}

/// Removes fixed values from the rest of the group, and fixes each required value that has one place.
#[inline(always)]
fn group_pass<S: Simd>(s: S, group: &Group, cells: &mut Cells<S>, tally: &mut Tally<S>) {
    let [mut once, mut twice, mut taken] = [s.splat(0); 3];
    for &var in &group.vars {
        let cell = cells[usize::from(var)];
        let fixed = s.fixed(cell);
        tally.broken = s.or(tally.broken, s.and(taken, fixed));
        (once, twice, taken) = (s.or(once, cell), s.or(twice, s.and(once, cell)), s.or(taken, fixed));
    }
    let [possible, required] = match &*group.combinations {
        [] => [s.splat(u16::MAX), s.splat(group.required)],
        _ => combine(s, &group.combinations, once, taken),
    };
    tally.broken = s.or(tally.broken, s.without(required, once));
    let hidden_singles = s.without(required, twice);
    for &var in &group.vars {
        let cell = &mut cells[usize::from(var)];
        let left = s.and(s.or(s.without(*cell, taken), s.fixed(*cell)), possible);
        tally.update(s, cell, s.or_else(s.and(left, hidden_singles), left));
    }
}

/// The values of some combination that is left, and those of all. One is left if it has the `taken` values, and only
/// values that are `present`.
#[inline(always)]
fn combine<S: Simd>(s: S, combinations: &[u16], present: S::Vector, taken: S::Vector) -> [S::Vector; 2] {
    let [mut possible, mut spared] = [s.splat(0); 2];
    for &values in combinations {
        let (values, others) = (s.splat(values), s.splat(!values));
        let misfit = s.or(s.without(values, present), s.and(taken, others));
        (possible, spared) =
            (s.or(possible, s.where_zero(misfit, values)), s.or(spared, s.where_zero(misfit, others)));
    }
    [possible, s.without(s.splat(u16::MAX), spared)]
}

/// The union of all `N` items but one.
#[inline(always)]
fn others<S: Simd, const N: usize>(s: S, skipped: usize, item: impl Fn(usize) -> S::Vector) -> S::Vector {
    let mut union = s.splat(0);
    for at in 1..N {
        union = s.or(union, item((skipped + at) % N));
    }
    union
}

#[inline(always)]
fn blocks_pass<S: Simd, const N: usize>(
    s: S,
    blocks: &Blocks<N>,
    values: S::Vector,
    cells: &mut Cells<S>,
    tally: &mut Tally<S>,
) {
    for block in &blocks.leading {
        block_pass::<S, N, false>(s, block, values, cells, tally);
    }
    for block in &blocks.crossing {
        block_pass::<S, N, true>(s, block, values, cells, tally);
    }
}

/// A value *must* be in a segment if it is fixed there, or missing from the rest of either group that the segment
/// is in. It then leaves the rest of both groups. If the pass `PLACES`, it also goes to its only place in the segment.
#[inline(always)]
fn block_pass<S: Simd, const N: usize, const PLACES: bool>(
    s: S,
    block: &Block<N>,
    values: S::Vector,
    cells: &mut Cells<S>,
    tally: &mut Tally<S>,
) {
    let [mut present, mut must] = [[[s.splat(0); N]; N]; 2];
    for line in 0..N {
        for at in 0..N {
            for &var in &block[line][at] {
                let cell = cells[usize::from(var)];
                present[line][at] = s.or(present[line][at], cell);
                must[line][at] = s.or(must[line][at], s.fixed(cell));
            }
        }
    }
    for line in 0..N {
        for at in 0..N {
            let along = others::<S, N>(s, at, |other| present[line][other]);
            let across = others::<S, N>(s, line, |other| present[other][at]);
            must[line][at] = s.or(must[line][at], s.without(values, s.and(along, across)));
        }
    }
    // Written out, because only constant indices let the masks stay in registers.
    macro_rules! each_segment {
        ($($line:literal $at:literal,)*) => {$(
            if usize::max($line, $at) < N {
                segment_pass::<S, N, PLACES>(s, block, &must, ($line, $at), cells, tally);
            }
        )*};
    }
    each_segment!(0 0, 0 1, 0 2, 0 3, 1 0, 1 1, 1 2, 1 3, 2 0, 2 1, 2 2, 2 3, 3 0, 3 1, 3 2, 3 3,);
}

#[inline(always)]
fn segment_pass<S: Simd, const N: usize, const PLACES: bool>(
    s: S,
    block: &Block<N>,
    must: &[[S::Vector; N]; N],
    (line, at): (usize, usize),
    cells: &mut Cells<S>,
    tally: &mut Tally<S>,
) {
    let along = others::<S, N>(s, at, |other| must[line][other]);
    let barred = s.or(along, others::<S, N>(s, line, |other| must[other][at]));
    let (vars, must) = (&block[line][at], must[line][at]);
    let (mut left, mut present) = ([s.splat(0); N], s.splat(0));
    for at in 0..N {
        left[at] = s.without(cells[usize::from(vars[at])], barred);
        present = s.or(present, left[at]);
    }
    if PLACES {
        tally.broken = s.or(tally.broken, s.without(must, present));
    }
    for at in 0..N {
        let hidden_singles = s.without(must, others::<S, N>(s, at, |other| left[other]));
        let new = if PLACES { s.or_else(hidden_singles, left[at]) } else { left[at] };
        tally.update(s, &mut cells[usize::from(vars[at])], new);
    }
}
