//! A batch's rows on their way in, and its answers on their way out.

use crate::limits::StopCause;
use crate::stats::Stats;

#[derive(Clone, Copy, Default)]
pub(super) struct Record {
    pub count: u64,
    pub stats: Stats,
    pub stopped: Option<StopCause>,
}

#[derive(Default)]
pub(super) struct Results {
    pub records: Vec<Record>,
    /// `kept` slots for each instance, of `stride` bytes each.
    pub solutions: Vec<u8>,
    pub stride: usize,
    pub kept: usize,
    pub wanted: u64,
}

impl Results {
    /// Where solution number `index` of an instance goes, if it is one to keep.
    #[inline(always)]
    pub fn slot(&mut self, instance: usize, index: u64) -> Option<&mut [u8]> {
        let at = (index < self.kept as u64).then(|| instance * self.kept + index as usize)?;
        Some(&mut self.solutions[at * self.stride..][..self.stride])
    }
}

/// The instances of one call.
#[derive(Clone, Copy)]
pub(super) struct Instances<'a> {
    pub givens: &'a [u8],
    pub avoided: &'a [(usize, u8)],
    pub cells: usize,
}
