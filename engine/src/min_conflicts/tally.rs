//! The conflicts in an assignment that may break constraints, kept up to date as values come and go.

use smallvec::SmallVec;

use crate::compile::Space;
use crate::program::Program;
use crate::store::{Cause, Handle};

/// An `all_different` is counted by value if its range is no wider than this many times its length, or than the least.
const WIDEST_PER_VARIABLE: u64 = 16;
const WIDEST_AT_LEAST: u64 = 4096;

/// Who has one value of an `all_different`. With one holder, the exclusive or of their numbers is that holder.
#[derive(Clone, Copy, Default)]
struct Holders {
    count: u32,
    numbers: u32,
}

/// A variable's place in an `all_different`: its internal value is counted at `base + scale × value`.
#[derive(Clone, Copy)]
struct Seat {
    base: i64,
    scale: i64,
}

impl Seat {
    fn of(self, value: i64) -> usize {
        self.base.wrapping_add(self.scale.wrapping_mul(value)) as usize
    }
}

/// A conflict is two variables of an `all_different` with one value, or any other constraint that is broken.
pub(super) struct Tally {
    /// Internal ones. A variable that has none is in no conflict.
    pub values: Vec<Option<i64>>,
    pub checks: u64,
    holders: Vec<Holders>,
    seats: Vec<SmallVec<[Seat; 3]>>,
    /// For each variable, its other constraints.
    others: Vec<Vec<u32>>,
    /// Where those are tried, unless there are none.
    scratch: Option<Space>,
    /// Whether a constraint about constants alone is broken.
    pub is_hopeless: bool,
}

impl Tally {
    pub fn new(program: &Program) -> Self {
        let (compiled, count) = (program.usual(), program.usual().vars().end as usize);
        let (mut holders, mut seats) = (Vec::new(), vec![SmallVec::new(); count]);
        let (mut others, mut rest) = (vec![Vec::new(); count], Vec::new());
        for (index, posted) in (0..).zip(program.model().constraints()) {
            let range = |views: &[Handle]| {
                let low = views.iter().map(|&view| compiled.declared.min(view)).min()?;
                let width = views.iter().map(|&view| compiled.declared.max(view)).max()?.abs_diff(low);
                (width < WIDEST_AT_LEAST.max(WIDEST_PER_VARIABLE * views.len() as u64))
                    .then_some((low, width as usize + 1))
            };
            let views = posted.constraint().differing_views(compiled).unwrap_or_default();
            let Some((low, width)) = range(&views) else {
                let scope = &compiled.network.constraints[index as usize].scope;
                scope.iter().for_each(|&var| others[var as usize].push(index));
                rest.push((index, scope.is_empty()));
                continue;
            };
            let start = (holders.len() as i64).wrapping_sub(low);
            holders.resize(holders.len() + width, Holders::default());
            for view in views {
                seats[view.var as usize]
                    .push(Seat { base: start.wrapping_add(view.offset), scale: view.scale });
            }
        }
        seats[0].iter().for_each(|seat: &Seat| holders[seat.of(0)].count += 1);
        let scratch = (!rest.is_empty()).then(|| Space::new(compiled.clone()));
        let mut tally = Tally {
            values: vec![None; count],
            checks: 0,
            holders,
            seats,
            others,
            scratch,
            is_hopeless: false,
        };
        tally.scratch.iter_mut().for_each(Space::clear);
        tally.is_hopeless =
            rest.into_iter().any(|(index, is_constant)| is_constant && tally.is_broken(index));
        tally
    }

    /// How many conflicts a variable that has no value would be in with this one.
    #[inline]
    pub fn cost(&mut self, var: u32, value: i64) -> u32 {
        let seats = &self.seats[var as usize];
        self.checks += seats.len() as u64;
        let shared: u32 = seats.iter().map(|seat| self.holders[seat.of(value)].count).sum();
        if self.others[var as usize].is_empty() {
            return shared;
        }
        self.values[var as usize] = Some(value);
        let broken = self.broken_by(var).len() as u32;
        self.values[var as usize] = None;
        shared + broken
    }

    pub fn is_in_conflict(&mut self, var: u32) -> bool {
        let shares =
            |value| self.seats[var as usize].iter().any(|seat| self.holders[seat.of(value)].count > 1);
        self.values[var as usize].is_some_and(shares) || !self.broken_by(var).is_empty()
    }

    /// Gives a variable a value, and tells `hurt` of at least those that this brings into conflict.
    pub fn put(&mut self, var: u32, value: i64, mut hurt: impl FnMut(u32)) {
        self.values[var as usize] = Some(value);
        for seat in &self.seats[var as usize] {
            let holders = &mut self.holders[seat.of(value)];
            match holders.count {
                0 => {}
                1 => [holders.numbers, var].into_iter().for_each(&mut hurt),
                _ => hurt(var),
            }
            *holders = Holders { count: holders.count + 1, numbers: holders.numbers ^ var };
        }
        for constraint in self.broken_by(var) {
            let scopes =
                self.scratch.iter().map(|own| &own.compiled.network.constraints[constraint as usize].scope);
            scopes.flatten().copied().for_each(&mut hurt);
        }
    }

    pub fn lift(&mut self, var: u32) {
        let Some(value) = self.values[var as usize].take() else { return };
        for seat in &self.seats[var as usize] {
            let holders = &mut self.holders[seat.of(value)];
            *holders = Holders { count: holders.count - 1, numbers: holders.numbers ^ var };
        }
    }

    fn broken_by(&mut self, var: u32) -> SmallVec<[u32; 8]> {
        let others = std::mem::take(&mut self.others[var as usize]);
        let broken = others.iter().copied().filter(|&constraint| self.is_broken(constraint)).collect();
        self.others[var as usize] = others;
        broken
    }

    /// Whether all of a constraint's variables have values, and those break it.
    fn is_broken(&mut self, constraint: u32) -> bool {
        let Some(scratch) = &mut self.scratch else { return false };
        let compiled = scratch.compiled.clone();
        let scope = &compiled.network.constraints[constraint as usize].scope;
        let values = || scope.iter().map(|&var| Some((var, self.values[var as usize]?)));
        if values().any(|value| value.is_none()) {
            return false;
        }
        self.checks += 1;
        scratch.store.push_level();
        for (var, value) in values().flatten() {
            scratch.store.assert(scratch.store.plain(var).is(value), Cause::Decision);
        }
        let is_broken = scratch.losses(constraint as usize, |_| false, &mut Vec::new()).is_err();
        scratch.store.undo_to(0);
        is_broken
    }
}
