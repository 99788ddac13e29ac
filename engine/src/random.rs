//! Random choices that depend on the seed alone, on every machine and in every version of the generator's crate.

use rand_core::RngCore;
use rand_pcg::Pcg32;

/// The random choices for one item of a run, such as a generated puzzle.
///
/// ```
/// let mut digits = [1, 2, 3, 4];
/// quandary_engine::Random::new(7, 0).shuffle(&mut digits);
/// assert_eq!(digits.iter().sum::<i32>(), 10);
/// ```
#[derive(Clone, Debug)]
pub struct Random {
    stream: Pcg32,
    index: u64,
}

impl Random {
    /// The choices for the item that has `index` others before it in the run of this seed.
    pub fn new(seed: u64, index: u64) -> Self {
        // Streams that start from neighbouring states are alike, so the states are scattered first.
        let scatter = |state| Self::seeded(state).number();
        Self { stream: Pcg32::new(scatter(scatter(seed).wrapping_add(index)), index), index }
    }

    /// The choices for a search, which is no part of a run.
    pub(crate) fn seeded(seed: u64) -> Self {
        Self { stream: Pcg32::new(seed, 0), index: 0 }
    }

    /// How many items come before this one.
    pub fn index(&self) -> u64 {
        self.index
    }

    /// Any number, such as a seed for a search.
    #[inline]
    pub fn number(&mut self) -> u64 {
        self.stream.next_u64()
    }

    /// A number from 0 up to, and without, `bound`; 0 if that is 0.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        self.below_u64(bound as u64) as usize
    }

    #[inline]
    pub(crate) fn below_u64(&mut self, bound: u64) -> u64 {
        ((u128::from(self.number()) * u128::from(bound)) >> 64) as u64
    }

    /// A number in `0.0..1.0`.
    pub(crate) fn fraction(&mut self) -> f64 {
        f64::from(self.stream.next_u32()) / (1_u64 << 32) as f64
    }

    /// Puts items in an order of which each is as likely as any other.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
