//! Vectors as plain arrays, which the compiler maps to whatever the target has.

use crate::lanes::vector::Simd;

#[derive(Clone, Copy)]
pub(super) struct Portable;

type Vector = [u16; 8];

#[inline(always)]
fn each(a: Vector, b: Vector, operation: impl Fn(u16, u16) -> u16) -> Vector {
    let mut result = [0; 8];
    for lane in 0..8 {
        result[lane] = operation(a[lane], b[lane]);
    }
    result
}

macro_rules! lane_by_lane {
    ($($name:ident: $operation:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, a: Vector, b: Vector) -> Vector {
            each(a, b, $operation)
        }
    )*};
}

impl Simd for Portable {
    const LANES: usize = 8;
    type Vector = Vector;

    lane_by_lane! {
        and: |a, b| a & b;
        or: |a, b| a | b;
        xor: |a, b| a ^ b;
        without: |a, b| a & !b;
        add: u16::wrapping_add;
        sub: u16::wrapping_sub;
        min: u16::min;
        max: u16::max;
        where_zero: |test, value| if test == 0 { value } else { 0 };
    }

    #[inline(always)]
    fn enable<R>(self, code: impl FnOnce() -> R) -> R {
        code()
    }

    #[inline(always)]
    fn splat(self, value: u16) -> Vector {
        [value; 8]
    }

    #[inline(always)]
    fn shift_left(self, a: Vector, bits: u8) -> Vector {
        a.map(|lane| lane << bits)
    }

    #[inline(always)]
    fn shift_right(self, a: Vector, bits: u8) -> Vector {
        a.map(|lane| lane >> bits)
    }

    #[inline(always)]
    fn look_up(self, table: [u8; 16], indices: Vector) -> Vector {
        indices.map(|lane| u16::from_le_bytes(lane.to_le_bytes().map(|index| table[usize::from(index % 16)])))
    }

    #[inline(always)]
    fn zero_lanes(self, a: Vector) -> u32 {
        a.iter().rfold(0, |lanes, &lane| lanes << 1 | u32::from(lane == 0))
    }

    #[inline(always)]
    fn masks_of(self, values: [u8; 16], origin: u8) -> [u16; 16] {
        values.map(
            |value| if value == 0 { u16::MAX } else { (1_u32 << value.wrapping_sub(origin).min(16)) as u16 },
        )
    }

    #[inline(always)]
    fn values_of(self, masks: [u16; 16], origin: u8) -> [u8; 16] {
        masks.map(|mask| origin.wrapping_add(mask.trailing_zeros() as u8))
    }

    #[inline(always)]
    fn interleave(self, a: Vector, b: Vector) -> [Vector; 2] {
        [0, 4].map(|at| [a[at], b[at], a[at + 1], b[at + 1], a[at + 2], b[at + 2], a[at + 3], b[at + 3]])
    }
}
