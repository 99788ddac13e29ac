//! Messages over all of a variable's `N` values at once, which is the usual case: its numbers then stay in registers.

use super::TEMPER;
use super::odds::{Octet, bounded};

#[inline(always)]
pub(super) fn leading<const N: usize>(octets: &mut [Octet]) -> &mut [f32; N] {
    octets.as_flattened_mut().first_chunk_mut().expect("the number of octets has been checked")
}

#[inline(always)]
fn has(word: u64, at: usize) -> bool {
    word as u32 & 1 << at != 0
}

/// Adds the weights of the values in `word` to their totals.
#[inline(always)]
pub(super) fn add<const N: usize>(word: u64, odds: [f32; N], inverses: [f32; N], totals: &mut [f32; N]) {
    for at in 0..N {
        totals[at] += if has(word, at) { odds[at] * inverses[at] } else { 0.0 };
    }
}

/// Changes the inverses and odds of the values in `word`, given the total weight of each and its rivals.
#[inline(always)]
pub(super) fn send<const N: usize>(
    word: u64,
    odds: &mut [f32; N],
    inverses: &mut [f32; N],
    totals: [f32; N],
) {
    let (mut new_odds, mut new_inverses) = (*odds, *inverses);
    for at in 0..N {
        let weight = new_odds[at] * new_inverses[at];
        new_inverses[at] =
            if has(word, at) { bounded(totals[at] - TEMPER * weight) } else { new_inverses[at] };
        new_odds[at] = weight / new_inverses[at];
    }
    (*odds, *inverses) = (new_odds, new_inverses);
}
