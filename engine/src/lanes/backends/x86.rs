//! AVX2 and AVX-512, through `pulp`'s safe wrappers.

use std::arch::x86_64::{__m128i, __m256i, __m512i};

use bytemuck::cast;
use pulp::x86::{V3, V4};

use crate::lanes::vector::{POWERS_OF_TWO, Simd};

/// Each shift of this has its own top four bits, from which `POSITIONS` gives the shift back.
const DE_BRUIJN: u16 = 0x09af;
const POSITIONS: [u8; 16] = {
    let (mut positions, mut shift) = ([0; 16], 0);
    while shift < 16 {
        positions[(DE_BRUIJN << shift >> 12) as usize] = shift;
        shift += 1;
    }
    positions
};

macro_rules! instructions {
    ($($name:ident: $set:ident . $instruction:ident;)*) => {
        $(
            #[inline(always)]
            fn $name(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
                self.$set.$instruction(a, b)
            }
        )*

        #[inline(always)]
        fn enable<R>(self, code: impl FnOnce() -> R) -> R {
            self.vectorize(code) }

        #[inline(always)]
        fn masks_of(self, values: [u8; 16], origin: u8) -> [u16; 16] {
            let (sse, values) = (self.sse2, cast(values));
            let blank = sse._mm_cmpeq_epi8(values, cast([0_u8; 16]));
            // A look-up gives 0 for an index whose high bit is set, as this sets for positions past 15.
            let index = sse._mm_adds_epu8(sse._mm_sub_epi8(values, cast([origin; 16])), cast([0x70_u8; 16]));
            let low = sse._mm_or_si128(blank, self.ssse3._mm_shuffle_epi8(cast([POWERS_OF_TWO, [0; 8]]), index));
            let high = sse._mm_or_si128(blank, self.ssse3._mm_shuffle_epi8(cast([[0; 8], POWERS_OF_TWO]), index));
            cast([sse._mm_unpacklo_epi8(low, high), sse._mm_unpackhi_epi8(low, high)])
        }

        #[inline(always)]
        fn values_of(self, masks: [u16; 16], origin: u8) -> [u8; 16] {
            let (sse, [low, high]) = (self.sse2, cast::<_, [__m128i; 2]>(masks));
            let low = sse._mm_srli_epi16::<12>(sse._mm_mullo_epi16(low, cast([DE_BRUIJN; 8])));
            let high = sse._mm_srli_epi16::<12>(sse._mm_mullo_epi16(high, cast([DE_BRUIJN; 8])));
            let positions = self.ssse3._mm_shuffle_epi8(cast(POSITIONS), sse._mm_packus_epi16(low, high));
            cast(sse._mm_add_epi8(positions, cast([origin; 16])))
        }
    };
}

impl Simd for V3 {
    const LANES: usize = 16;
    type Vector = __m256i;

    instructions! {
        and: avx2._mm256_and_si256;
        or: avx2._mm256_or_si256;
        xor: avx2._mm256_xor_si256;
        add: avx2._mm256_add_epi16;
        sub: avx2._mm256_sub_epi16;
        min: avx2._mm256_min_epu16;
        max: avx2._mm256_max_epu16;
    }

    #[inline(always)]
    fn splat(self, value: u16) -> __m256i {
        self.avx._mm256_set1_epi16(value as i16)
    }

    #[inline(always)]
    fn without(self, a: __m256i, b: __m256i) -> __m256i {
        self.avx2._mm256_andnot_si256(b, a)
    }

    #[inline(always)]
    fn where_zero(self, test: __m256i, value: __m256i) -> __m256i {
        Simd::and(self, self.avx2._mm256_cmpeq_epi16(test, Simd::splat(self, 0)), value)
    }

    #[inline(always)]
    fn shift_left(self, a: __m256i, bits: u8) -> __m256i {
        self.avx2._mm256_sll_epi16(a, cast(u128::from(bits)))
    }

    #[inline(always)]
    fn shift_right(self, a: __m256i, bits: u8) -> __m256i {
        self.avx2._mm256_srl_epi16(a, cast(u128::from(bits)))
    }

    #[inline(always)]
    fn look_up(self, table: [u8; 16], indices: __m256i) -> __m256i {
        self.avx2._mm256_shuffle_epi8(cast([table; 2]), indices)
    }

    #[inline(always)]
    fn zero_lanes(self, a: __m256i) -> u32 {
        let zero = self.avx2._mm256_cmpeq_epi16(a, Simd::splat(self, 0));
        // Packing works within each half, so lanes 0-7 land in bits 0-7, and lanes 8-15 in bits 16-23.
        let bits = self.avx2._mm256_movemask_epi8(self.avx2._mm256_packs_epi16(zero, zero)) as u32;
        bits & 0xff | bits >> 8 & 0xff00
    }

    #[inline(always)]
    fn interleave(self, a: __m256i, b: __m256i) -> [__m256i; 2] {
        [self.avx2._mm256_unpacklo_epi16(a, b), self.avx2._mm256_unpackhi_epi16(a, b)]
    }
}

impl Simd for V4 {
    const LANES: usize = 32;
    type Vector = __m512i;

    instructions! {
        and: avx512f._mm512_and_si512;
        or: avx512f._mm512_or_si512;
        xor: avx512f._mm512_xor_si512;
        add: avx512bw._mm512_add_epi16;
        sub: avx512bw._mm512_sub_epi16;
        min: avx512bw._mm512_min_epu16;
        max: avx512bw._mm512_max_epu16;
    }

    #[inline(always)]
    fn splat(self, value: u16) -> __m512i {
        self.avx512f._mm512_set1_epi16(value as i16)
    }

    #[inline(always)]
    fn without(self, a: __m512i, b: __m512i) -> __m512i {
        self.avx512f._mm512_andnot_si512(b, a)
    }

    #[inline(always)]
    fn where_zero(self, test: __m512i, value: __m512i) -> __m512i {
        self.avx512bw._mm512_maskz_mov_epi16(self.zero_lanes(test), value)
    }

    #[inline(always)]
    fn shift_left(self, a: __m512i, bits: u8) -> __m512i {
        self.avx512bw._mm512_sll_epi16(a, cast(u128::from(bits)))
    }

    #[inline(always)]
    fn shift_right(self, a: __m512i, bits: u8) -> __m512i {
        self.avx512bw._mm512_srl_epi16(a, cast(u128::from(bits)))
    }

    #[inline(always)]
    fn look_up(self, table: [u8; 16], indices: __m512i) -> __m512i {
        self.avx512bw._mm512_shuffle_epi8(cast([table; 4]), indices)
    }

    #[inline(always)]
    fn zero_lanes(self, a: __m512i) -> u32 {
        self.avx512bw._mm512_testn_epi16_mask(a, a)
    }

    #[inline(always)]
    fn interleave(self, a: __m512i, b: __m512i) -> [__m512i; 2] {
        [self.avx512bw._mm512_unpacklo_epi16(a, b), self.avx512bw._mm512_unpackhi_epi16(a, b)]
    }
}
