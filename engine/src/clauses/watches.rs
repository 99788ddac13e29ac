//! Where a clause waits for one of its literals to become false.
//!
//! A small variable has two lists for each value: literals that rely on the value being left, and literals that
//! rule out just that value. A large variable has one list for each way in which it can change.

use crate::bits::is_single;
use crate::store::{Domains, Form, Lit, Op};

#[derive(Clone, Copy)]
pub(super) struct Watch {
    /// The watched literal, but for its variable.
    pub data: u64,
    pub op: Op,
    pub clause: u32,
    /// Another literal of the clause. While it holds, the clause need not be read.
    pub blocker: Lit,
}

/// The lists of a large variable.
pub(super) const ON_MIN: usize = 0;
pub(super) const ON_MAX: usize = 1;
pub(super) const ON_ANY: usize = 2;
pub(super) const ON_FIXED: usize = 3;

#[derive(Clone, Default)]
pub(super) struct Watches {
    pub lists: Vec<Vec<Watch>>,
    /// For each variable, its first list, and its declared values if it is small.
    starts: Vec<(usize, u64)>,
}

impl Watches {
    pub fn new(declared: &Domains) -> Self {
        let mut count = 0;
        let starts = declared.forms.iter().zip(&declared.cells).map(|(form, &word)| {
            let start = count;
            count += if matches!(form, Form::Small) { 2 * (word.ilog2() as usize + 1) } else { ON_FIXED + 1 };
            (start, word)
        });
        let starts = starts.collect();
        Watches { lists: vec![Vec::new(); count], starts }
    }

    #[inline]
    pub fn start(&self, var: u32) -> (usize, u64) {
        self.starts[var as usize]
    }

    /// Watches `lit`. If it is a mask, it must accept one of `values`, on which it then relies.
    #[inline]
    pub fn add(&mut self, lit: Lit, values: u64, clause: u32, blocker: Lit) {
        let (start, declared) = self.start(lit.var);
        let list = match lit.op {
            Op::In if is_single(declared & !lit.data) => {
                2 * (declared & !lit.data).trailing_zeros() as usize + 1
            }
            // Bounds move inwards, so the far end of a bound's mask is the last to go.
            Op::In if lit.data & 1 == 1 => 2 * (values & lit.data).trailing_zeros() as usize,
            Op::In => 2 * (values & lit.data).ilog2() as usize,
            Op::AtMost => ON_MIN,
            Op::AtLeast => ON_MAX,
            Op::Is => ON_ANY,
            Op::IsNot => ON_FIXED,
        };
        self.lists[start + list].push(Watch { data: lit.data, op: lit.op, clause, blocker });
    }
}
