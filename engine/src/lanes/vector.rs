//! The few operations that the kernel asks of a vector of 16-bit lanes.

use bytemuck::Pod;

pub(super) const POWERS_OF_TWO: [u8; 8] = [1, 2, 4, 8, 16, 32, 64, 128];
/// For each four bits, the position of the highest.
const HIGHEST: [u8; 16] = [0, 0, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3];

/// An instruction set. A value of the type is proof that the processor has it.
pub(crate) trait Simd: Copy {
    /// A multiple of 8.
    const LANES: usize;
    type Vector: Pod;

    /// Runs `code` compiled for this instruction set. All that it calls must be inlined into it.
    fn enable<R>(self, code: impl FnOnce() -> R) -> R;

    fn splat(self, value: u16) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a & !b`
    fn without(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// These two wrap around.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn shift_left(self, a: Self::Vector, bits: u8) -> Self::Vector;
    fn shift_right(self, a: Self::Vector, bits: u8) -> Self::Vector;
    /// For each *byte* that is below 16, its entry. The other bytes may become anything.
    fn look_up(self, table: [u8; 16], indices: Self::Vector) -> Self::Vector;
    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn max(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `value` in the lanes where `test` is 0, and 0 in the others.
    fn where_zero(self, test: Self::Vector, value: Self::Vector) -> Self::Vector;
    /// One bit for each lane that is 0.
    fn zero_lanes(self, a: Self::Vector) -> u32;
    /// Within each eight lanes: the first halves of `a` and `b` interleaved, and their second halves.
    fn interleave(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];

    /// For each value, the mask with bit `value - origin` (empty if there is no such bit), or a full mask for 0.
    fn masks_of(self, values: [u8; 16], origin: u8) -> [u16; 16];
    /// For each mask of one bit, its position plus `origin`.
    fn values_of(self, masks: [u16; 16], origin: u8) -> [u8; 16];

    /// Each mask without its lowest bit.
    #[inline(always)]
    fn rest(self, a: Self::Vector) -> Self::Vector {
        self.and(a, self.add(a, self.splat(u16::MAX)))
    }

    /// The masks that have one bit, and 0 for the others.
    #[inline(always)]
    fn fixed(self, a: Self::Vector) -> Self::Vector {
        self.where_zero(self.rest(a), a)
    }

    /// `value` in the lanes where `test` is not 0, and 0 in the others.
    #[inline(always)]
    fn unless_zero(self, test: Self::Vector, value: Self::Vector) -> Self::Vector {
        self.without(value, self.where_zero(test, self.splat(u16::MAX)))
    }

    /// `a`, or `b` in the lanes where `a` is 0.
    #[inline(always)]
    fn or_else(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        self.or(a, self.where_zero(a, b))
    }

    /// The position of each mask's highest bit, or 0 if it has none.
    #[inline(always)]
    fn highest(self, a: Self::Vector) -> Self::Vector {
        let high_byte = self.shift_right(a, 8);
        let byte = self.or_else(high_byte, a);
        let high_half = self.shift_right(byte, 4);
        let passed =
            self.or(self.unless_zero(high_byte, self.splat(8)), self.unless_zero(high_half, self.splat(4)));
        self.or(passed, self.look_up(HIGHEST, self.or_else(high_half, byte)))
    }

    /// For each position below 16, the mask with that bit.
    #[inline(always)]
    fn power(self, positions: Self::Vector) -> Self::Vector {
        let in_both_bytes = self.or(positions, self.shift_left(positions, 8));
        self.look_up(bytemuck::cast([POWERS_OF_TWO, [0; 8]]), self.xor(in_both_bytes, self.splat(8 << 8)))
    }

    /// Transposes each 8×8 square of eight vectors. Three perfect shuffles do it.
    #[inline(always)]
    fn transpose(self, tile: &mut [Self::Vector; 8]) {
        let mut rows = *tile;
        for _ in 0..3 {
            let before = rows;
            for at in 0..4 {
                [rows[2 * at], rows[2 * at + 1]] = self.interleave(before[at], before[at + 4]);
            }
        }
        *tile = rows;
    }
}
