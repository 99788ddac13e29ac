//! Arm's NEON, through `pulp`'s safe wrappers.

use std::arch::aarch64::{uint8x16_t, uint16x8_t};

use bytemuck::cast;
use pulp::aarch64::Neon;

use crate::lanes::vector::{POWERS_OF_TWO, Simd};

macro_rules! instructions {
    ($($name:ident: $instruction:ident;)*) => {$(
        #[inline(always)]
        fn $name(self, a: uint16x8_t, b: uint16x8_t) -> uint16x8_t {
            self.neon.$instruction(a, b)
        }
    )*};
}

impl Simd for Neon {
    const LANES: usize = 8;
    type Vector = uint16x8_t;

    instructions! {
        and: vandq_u16;
        or: vorrq_u16;
        xor: veorq_u16;
        without: vbicq_u16;
        add: vaddq_u16;
        sub: vsubq_u16;
        min: vminq_u16;
        max: vmaxq_u16;
    }

    #[inline(always)]
    fn enable<R>(self, code: impl FnOnce() -> R) -> R {
        self.vectorize(code)
    }

    #[inline(always)]
    fn splat(self, value: u16) -> uint16x8_t {
        cast([value; 8])
    }

    #[inline(always)]
    fn where_zero(self, test: uint16x8_t, value: uint16x8_t) -> uint16x8_t {
        self.neon.vbicq_u16(value, self.neon.vtstq_u16(test, test))
    }

    #[inline(always)]
    fn shift_left(self, a: uint16x8_t, bits: u8) -> uint16x8_t {
        self.neon.vshlq_u16(a, cast([i16::from(bits); 8]))
    }

    #[inline(always)]
    fn shift_right(self, a: uint16x8_t, bits: u8) -> uint16x8_t {
        self.neon.vshlq_u16(a, cast([-i16::from(bits); 8]))
    }

    #[inline(always)]
    fn look_up(self, table: [u8; 16], indices: uint16x8_t) -> uint16x8_t {
        cast(self.neon.vqtbl1q_u8(cast(table), cast(indices)))
    }

    #[inline(always)]
    fn zero_lanes(self, a: uint16x8_t) -> u32 {
        self.neon.vaddvq_u16(self.where_zero(a, cast(POWERS_OF_TWO.map(u16::from)))).into()
    }

    #[inline(always)]
    fn interleave(self, a: uint16x8_t, b: uint16x8_t) -> [uint16x8_t; 2] {
        [self.neon.vzip1q_u16(a, b), self.neon.vzip2q_u16(a, b)]
    }

    #[inline(always)]
    fn masks_of(self, values: [u8; 16], origin: u8) -> [u16; 16] {
        let (neon, values) = (self.neon, cast::<_, uint8x16_t>(values));
        let (blank, index) =
            (neon.vceqq_u8(values, cast([0_u8; 16])), neon.vsubq_u8(values, cast([origin; 16])));
        // A look-up gives 0 for an index past 15.
        let low = neon.vorrq_u8(blank, neon.vqtbl1q_u8(cast([POWERS_OF_TWO, [0; 8]]), index));
        let high = neon.vorrq_u8(blank, neon.vqtbl1q_u8(cast([[0; 8], POWERS_OF_TWO]), index));
        cast([neon.vzip1q_u8(low, high), neon.vzip2q_u8(low, high)])
    }

    #[inline(always)]
    fn values_of(self, masks: [u16; 16], origin: u8) -> [u8; 16] {
        let (neon, [low, high]) = (self.neon, cast::<_, [uint16x8_t; 2]>(masks));
        let zeros = neon.vuzp1q_u8(cast(neon.vclzq_u16(low)), cast(neon.vclzq_u16(high)));
        cast(neon.vsubq_u8(cast([origin.wrapping_add(15); 16]), zeros))
    }
}
