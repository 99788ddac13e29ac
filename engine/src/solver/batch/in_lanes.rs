//! Feeds a batch's rows to the lane kernel, and takes their solutions.

use super::results::{Instances, Results};
use crate::lanes::{Chunk, HandOver, Host, Next, Plan, Simd};
use crate::search::Policy;
use crate::stats::Stats;

/// After this many guesses an instance starts again on its own, where it has all the lanes.
const MOST_GUESSES: u64 = 1000;

pub(super) struct InLanes<'a> {
    policy: &'a Policy,
    plan: &'a Plan,
    instances: Instances<'a>,
    results: &'a mut Results,
    most_decisions: u64,
    next: usize,
    pub unfinished: Vec<(usize, Option<HandOver>)>,
}

impl<'a> InLanes<'a> {
    pub fn new(
        policy: &'a Policy,
        instances: Instances<'a>,
        results: &'a mut Results,
        most_decisions: u64,
    ) -> Self {
        let plan = policy.plan.as_ref().expect("a batch has a kernel only if there is a plan");
        InLanes { policy, plan, instances, results, most_decisions, next: 0, unfinished: Vec::new() }
    }

    /// Converts whole groups of 16 cells. What lies past the row's end lands in padding that nothing reads.
    #[inline(always)]
    fn narrow(&self, simd: impl Simd, givens: &[u8], row: &mut [Chunk]) {
        let (origin, declared) =
            (self.plan.origin as u8, self.plan.declared.as_flattened().as_chunks::<16>().0);
        let masks = row.as_flattened_mut().as_chunks_mut::<16>().0;
        for ((masks, declared), givens) in masks.iter_mut().zip(declared).zip(givens.as_chunks::<16>().0) {
            let mut narrowed = simd.masks_of(*givens, origin);
            narrowed.iter_mut().zip(*declared).for_each(|(mask, declared)| *mask &= declared);
            *masks = narrowed;
        }
    }
}

impl Host for InLanes<'_> {
    const IS_BATCH: bool = true;

    #[inline(always)]
    fn budgets(&self) -> (u64, u64) {
        (self.policy.budgets.lane_guesses.min(MOST_GUESSES), self.most_decisions)
    }

    #[inline(always)]
    fn load(&mut self, simd: impl Simd, row: &mut [Chunk]) -> Option<usize> {
        let (instance, Instances { givens, avoided, cells }) = (self.next, self.instances);
        let givens = givens.get(instance * cells..).filter(|givens| !givens.is_empty())?;
        self.next += 1;
        if givens.len() >= self.results.stride {
            self.narrow(simd, givens, row);
        } else {
            self.narrow(simd, &[givens, &[0; 16]].concat(), row);
        }
        if let Some(&(cell, value)) = avoided.get(instance) {
            row[cell / 8][cell % 8] &= !(1_u32 << value.wrapping_sub(self.plan.origin as u8).min(16)) as u16;
        }
        Some(instance)
    }

    #[inline(always)]
    fn wants_rows(&self) -> bool {
        self.results.kept > 0
    }

    #[inline(always)]
    fn solved(&mut self, simd: impl Simd, instance: usize, row: &[Chunk], _: u64) -> Next {
        let (count, origin) = (self.results.records[instance].count + 1, self.plan.origin as u8);
        self.results.records[instance].count = count;
        if let Some(slot) = self.results.slot(instance, count - 1) {
            for (values, &masks) in
                slot.as_chunks_mut::<16>().0.iter_mut().zip(row.as_flattened().as_chunks::<16>().0)
            {
                *values = simd.values_of(masks, origin);
            }
        }
        match count {
            _ if count >= self.results.wanted => Next::Finish,
            _ if count >= self.policy.budgets.lane_solutions => Next::HandOver,
            _ => Next::Continue,
        }
    }

    #[inline(always)]
    fn ended(&mut self, instance: usize, effort: Stats, rest: Option<HandOver>) {
        self.results.records[instance].stats = effort;
        if let Some(rest) = rest {
            let has_many = self.results.records[instance].count >= self.policy.budgets.lane_solutions;
            self.unfinished.push((instance, (has_many || rest.is_out_of_decisions).then_some(rest)));
        }
    }
}
