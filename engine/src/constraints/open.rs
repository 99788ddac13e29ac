//! A trailed set of positions, with which a propagator skips the members of its scope that are settled.

use crate::bits::{bits_from, ones};
use crate::propagator::{Memo, Narrowing, Scope};
use crate::store::Domains;

#[derive(Clone, Copy)]
pub(super) struct OpenSet {
    first: Memo,
    words: usize,
}

impl OpenSet {
    /// The set of `0..count`.
    pub fn new(scope: &mut Scope, count: usize) -> Self {
        let mut word = |start: usize| scope.memo(!bits_from((count - start) as i64));
        let first = word(0);
        (64..count).step_by(64).for_each(|start| _ = word(start));
        OpenSet { first, words: count.div_ceil(64) }
    }

    /// The memo of each 64 positions.
    #[inline(always)]
    pub fn words(self) -> impl Iterator<Item = (usize, Memo)> {
        (0..self.words).map(move |index| (index * 64, self.first.offset(index)))
    }

    /// Drops each position that `keep` rejects.
    #[inline(always)]
    pub fn retain(self, domains: &mut Narrowing, mut keep: impl FnMut(&Domains, usize) -> bool) {
        for (start, memo) in self.words() {
            let old = domains.recall(memo);
            let new = ones(old).fold(0, |new, at| new | u64::from(keep(domains, start + at)) << at);
            if new != old {
                domains.remember(memo, new);
            }
        }
    }

    #[inline(always)]
    pub fn try_for_each<E>(
        self,
        domains: &mut Narrowing,
        mut visit: impl FnMut(&mut Narrowing, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        self.words().try_for_each(|(start, memo)| {
            ones(domains.recall(memo)).try_for_each(|at| visit(domains, start + at))
        })
    }
}
