//! WebAssembly's vectors. A module cannot ask for them as it runs, so it is built with `simd128` or without.

use std::arch::wasm32::*;

use bytemuck::cast;

use crate::lanes::vector::{POWERS_OF_TWO, Simd};

#[derive(Clone, Copy)]
pub(super) struct Simd128;

macro_rules! instructions {
    ($($name:ident: $instruction:ident;)*) => {$(
        #[inline(always)]
        fn $name(self, a: v128, b: v128) -> v128 {
            $instruction(a, b)
        }
    )*};
}

impl Simd for Simd128 {
    const LANES: usize = 8;
    type Vector = v128;

    instructions! {
        and: v128_and;
        or: v128_or;
        xor: v128_xor;
        without: v128_andnot;
        add: u16x8_add;
        sub: u16x8_sub;
        min: u16x8_min;
        max: u16x8_max;
    }

    #[inline(always)]
    fn enable<R>(self, code: impl FnOnce() -> R) -> R {
        code()
    }

    #[inline(always)]
    fn splat(self, value: u16) -> v128 {
        u16x8_splat(value)
    }

    #[inline(always)]
    fn where_zero(self, test: v128, value: v128) -> v128 {
        v128_and(u16x8_eq(test, u16x8_splat(0)), value)
    }

    #[inline(always)]
    fn shift_left(self, a: v128, bits: u8) -> v128 {
        u16x8_shl(a, bits.into())
    }

    #[inline(always)]
    fn shift_right(self, a: v128, bits: u8) -> v128 {
        u16x8_shr(a, bits.into())
    }

    #[inline(always)]
    fn look_up(self, table: [u8; 16], indices: v128) -> v128 {
        u8x16_swizzle(cast(table), indices)
    }

    #[inline(always)]
    fn zero_lanes(self, a: v128) -> u32 {
        u16x8_bitmask(u16x8_eq(a, u16x8_splat(0))).into()
    }

    #[inline(always)]
    fn interleave(self, a: v128, b: v128) -> [v128; 2] {
        [u16x8_shuffle::<0, 8, 1, 9, 2, 10, 3, 11>(a, b), u16x8_shuffle::<4, 12, 5, 13, 6, 14, 7, 15>(a, b)]
    }

    #[inline(always)]
    fn masks_of(self, values: [u8; 16], origin: u8) -> [u16; 16] {
        let (blank, index) =
            (u8x16_eq(cast(values), u8x16_splat(0)), u8x16_sub(cast(values), u8x16_splat(origin)));
        // A look-up gives 0 for an index past 15.
        let low = v128_or(blank, u8x16_swizzle(cast([POWERS_OF_TWO, [0; 8]]), index));
        let high = v128_or(blank, u8x16_swizzle(cast([[0; 8], POWERS_OF_TWO]), index));
        cast([
            u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(low, high),
            u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(low, high),
        ])
    }

    #[inline(always)]
    fn values_of(self, masks: [u16; 16], origin: u8) -> [u8; 16] {
        let [low, high] = cast::<_, [v128; 2]>(masks);
        let below = |masks| u16x8_extadd_pairwise_u8x16(u8x16_popcnt(u16x8_sub(masks, u16x8_splat(1))));
        cast(u8x16_add(u8x16_narrow_i16x8(below(low), below(high)), u8x16_splat(origin)))
    }
}
