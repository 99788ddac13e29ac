//! Words as sets of up to 64 positions.

/// The mask of one position, or 0 if it lies outside a word.
#[inline]
pub(crate) fn bit(position: i64) -> u64 {
    if (position as u64) < 64 { 1 << position } else { 0 }
}

/// The mask of all positions from `position` up.
#[inline]
pub(crate) fn bits_from(position: i64) -> u64 {
    if position >= 64 { 0 } else { !0 << position.max(0) }
}

/// `word` moved down by `distance` positions (up, if that is negative).
#[inline]
pub(crate) fn shift_down(word: u64, distance: i64) -> u64 {
    match distance {
        0..64 => word >> distance,
        -63..0 => word << -distance,
        _ => 0,
    }
}

/// The positions of a word's set bits, ascending.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// Whether a word has at most one bit set.
#[inline]
pub(crate) fn is_single(word: u64) -> bool {
    word & word.wrapping_sub(1) == 0
}
