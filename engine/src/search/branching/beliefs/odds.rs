//! The odds of all values, and arithmetic on eight at a time.
//!
//! Each operation is spelled out lane by lane, so that it becomes a vector instruction where there is one and gives the
//! same bits where there is not.

use std::ops::Range;

use crate::bits::is_single;
use crate::store::Domains;

/// One number for each of eight values in a row.
pub(super) type Octet = [f32; 8];

/// An inverse message stays within this factor of 1, so that no one constraint rules a value out for good.
const GREATEST_INVERSE: f32 = 1e5;

/// For each byte, its bits as 0 and 1.
static BITS: [Octet; 256] = {
    let (mut table, mut at) = ([[0.0; 8]; 256], 0);
    while at < 256 * 8 {
        table[at / 8][at % 8] = ((at / 8) >> (at % 8) & 1) as f32;
        at += 1;
    }
    table
};

/// The bits of one byte of a word, as 0 and 1.
#[inline(always)]
pub(super) fn bits(word: u64, byte: usize) -> Octet {
    BITS[usize::from(word.wrapping_shr(8 * byte as u32) as u8)]
}

#[inline(always)]
pub(super) fn lanes(lane: impl Fn(usize) -> f32) -> Octet {
    [lane(0), lane(1), lane(2), lane(3), lane(4), lane(5), lane(6), lane(7)]
}

#[inline(always)]
pub(super) fn sum(own: Octet) -> f32 {
    ((own[0] + own[4]) + (own[2] + own[6])) + ((own[1] + own[5]) + (own[3] + own[7]))
}

/// Whether any value in `word` has odds above `least`.
#[inline(always)]
pub(super) fn any_above(odds: &[Octet], word: u64, least: f32) -> bool {
    let mut greatest = [0.0; 8];
    for (byte, odds) in odds.iter().enumerate() {
        let open = bits(word, byte);
        greatest =
            lanes(|at| if odds[at] * open[at] > greatest[at] { odds[at] * open[at] } else { greatest[at] });
    }
    greatest.iter().fold(false, |any, &own| any | (own > least))
}

/// The nearest inverse that is allowed. It is a number even if `inverse` is not.
#[inline(always)]
pub(super) fn bounded(inverse: f32) -> f32 {
    let inverse = if inverse < GREATEST_INVERSE { inverse } else { GREATEST_INVERSE };
    if inverse > 1.0 / GREATEST_INVERSE { inverse } else { 1.0 / GREATEST_INVERSE }
}

/// Changes a constraint's inverses of the `open` values to those `wanted`, and their odds with them.
#[inline(always)]
pub(super) fn send(odds: &mut Octet, inverses: &mut Octet, open: Octet, wanted: Octet) {
    let (before, old) = (*odds, *inverses);
    let new = lanes(|at| open[at] * bounded(wanted[at]) + (1.0 - open[at]) * old[at]);
    (*odds, *inverses) = (lanes(|at| before[at] * old[at] / new[at]), new);
}

/// By variable and internal value. Only the small variables that are open at the root have any.
#[derive(Clone)]
pub(super) struct Odds {
    pub octets: Vec<Octet>,
    starts: Vec<u32>,
}

impl Odds {
    /// Variables that were declared alike get as many octets, which makes the loops over them predictable.
    pub fn new(declared: &Domains, root: &Domains) -> Self {
        let (mut starts, mut end) = (vec![0], 0);
        for var in 0..root.forms.len() as u32 {
            if root.plain(var).is_small() && !is_single(root.word(var)) {
                end += declared.word(var).ilog2() / 8 + 1;
            }
            starts.push(end);
        }
        Odds { octets: vec![[1.0; 8]; end as usize], starts }
    }

    /// Where a variable's octets are.
    #[inline(always)]
    pub fn range(&self, var: u32) -> Range<usize> {
        self.starts[var as usize] as usize..self.starts[var as usize + 1] as usize
    }

    #[inline(always)]
    pub fn of(&self, var: u32) -> &[Octet] {
        &self.octets[self.range(var)]
    }

    #[inline(always)]
    pub fn of_mut(&mut self, var: u32) -> &mut [Octet] {
        let range = self.range(var);
        &mut self.octets[range]
    }
}
