//! One lane's own state, and the transposed cells in which its row can be read and written.

use super::plan::Chunk;
use super::vector::Simd;
use crate::bits::ones;
use crate::stats::{Stats, Strategy};

pub(super) const MOST_LANES: usize = 32;

#[derive(Default)]
pub(super) struct Lane {
    pub job: usize,
    /// The rows of the subtrees that are still to be searched, shallowest first.
    pub stack: Vec<Chunk>,
    pub decisions: u64,
    pub failures: u64,
    /// The lane's rounds, less the kernel's clock while it runs, so that only starting and stopping cost anything.
    pub rounds: u64,
    /// The decisions that had been made when the lane's budget began.
    pub budget_start: u64,
    /// How many of the latest guesses stand for their opposites too.
    pub doublings: u32,
}

impl Lane {
    #[inline(always)]
    pub fn begin(&mut self, job: usize, clock: u64) {
        self.stack.clear();
        (self.job, self.decisions, self.failures, self.budget_start) = (job, 0, 0, 0);
        (self.rounds, self.doublings) = (clock.wrapping_neg(), 0);
    }

    /// `clock` is 0 unless the lane is running.
    #[inline(always)]
    pub fn effort(&self, chunks: usize, clock: u64) -> Stats {
        let depth = if self.stack.is_empty() { 0 } else { (self.stack.len() as u32 / chunks as u32).into() };
        let (decisions, failures, propagations) =
            (self.decisions, self.failures, self.rounds.wrapping_add(clock));
        Stats {
            strategy: Strategy::Lanes,
            decisions,
            undos: decisions - depth,
            failures,
            propagations,
            ..Stats::default()
        }
    }
}

/// The set of all lanes.
#[inline(always)]
pub(super) fn all<S: Simd>() -> u32 {
    u32::MAX >> (MOST_LANES - S::LANES)
}

/// The lanes of a set that has one bit for each.
#[inline(always)]
pub(super) fn each(set: u32) -> impl Iterator<Item = usize> {
    ones(set.into()).map(|lane| lane % MOST_LANES)
}

/// The lane with the deepest stack, unless all are empty.
#[inline(always)]
pub(super) fn richest(lanes: &mut [Lane; MOST_LANES], busy: u32) -> Option<&mut Lane> {
    let richest = each(busy).max_by_key(|&at| lanes[at].stack.len())?;
    Some(&mut lanes[richest]).filter(|lane| !lane.stack.is_empty())
}

/// The cells in tiles of eight variables. While they are transposed, each lane has one chunk in each tile.
pub(super) struct Rows<'a, S: Simd> {
    pub tiles: &'a mut [[S::Vector; 8]],
}

impl<S: Simd> Rows<'_, S> {
    /// Doing this twice restores the cells.
    #[inline(always)]
    pub fn transpose(&mut self, simd: S) {
        for tile in self.tiles.iter_mut() {
            simd.transpose(tile);
        }
    }

    #[inline(always)]
    fn position(lane: usize) -> usize {
        (lane % 8 * (S::LANES / 8) + lane / 8) % S::LANES
    }

    #[inline(always)]
    pub fn chunks(&mut self, lane: usize) -> impl ExactSizeIterator<Item = &mut Chunk> {
        self.tiles.iter_mut().map(move |tile| &mut bytemuck::cast_slice_mut(tile)[Self::position(lane)])
    }

    #[inline(always)]
    pub fn read(&mut self, lane: usize, row: &mut [Chunk]) {
        self.chunks(lane).zip(row).for_each(|(chunk, copy)| *copy = *chunk);
    }

    #[inline(always)]
    pub fn write(&mut self, lane: usize, row: &[Chunk]) {
        self.chunks(lane).zip(row).for_each(|(chunk, copy)| *chunk = *copy);
    }

    #[inline(always)]
    pub fn mask(&mut self, lane: usize, var: usize) -> &mut u16 {
        &mut bytemuck::cast_slice_mut::<_, Chunk>(&mut self.tiles[var / 8])[Self::position(lane)][var % 8]
    }
}
