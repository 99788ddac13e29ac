//! Where a clause waits for one of its literals to become false, so that a change visits only those that it falsifies.
//!
//! A small variable has two lists for each value: literals that rely on the value being left, and literals that
//! rule out just that value. A large variable has a list for each literal that is watched, in order of their constants.

use std::ops::RangeInclusive;

use crate::bits::is_single;
use crate::store::{Domains, Form, Lit, Op};

#[derive(Clone, Copy)]
pub(super) struct Watch {
    /// The watched literal, but for its variable.
    pub data: u64,
    pub op: Op,
    /// Whether the blocker is all the rest of the clause, and about another variable.
    pub is_binary: bool,
    pub clause: u32,
    /// Another literal of the clause. While it holds, the clause need not be read.
    pub blocker: Lit,
}

/// For one large variable and one comparison, each constant that is watched and its list, ascending.
type ByConstant = Vec<(i64, usize)>;

#[derive(Clone, Default)]
pub(super) struct Watches {
    pub lists: Vec<Vec<Watch>>,
    /// For a small variable, its first list and its declared values. For a large one, its place in `large`.
    starts: Vec<(usize, u64)>,
    large: Vec<[ByConstant; 4]>,
    /// Lists that no literal has now.
    free: Vec<usize>,
}

impl Watches {
    pub fn new(declared: &Domains) -> Self {
        let (mut lists, mut large) = (0, 0);
        let starts = declared.forms.iter().zip(&declared.cells).map(|(form, &word)| {
            let (count, more) = if matches!(form, Form::Small) {
                (&mut lists, 2 * (word.ilog2() as usize + 1))
            } else {
                (&mut large, 1)
            };
            (std::mem::replace(count, *count + more), word)
        });
        let starts = starts.collect();
        Watches {
            lists: vec![Vec::new(); lists],
            starts,
            large: vec![Default::default(); large],
            free: Vec::new(),
        }
    }

    /// The first list of a small variable.
    #[inline]
    pub fn start(&self, var: u32) -> usize {
        self.starts[var as usize].0
    }

    /// The constants in a range, and their lists, with which a large variable is watched under one comparison.
    #[inline]
    pub fn between(
        &self,
        var: u32,
        op: Op,
        range: RangeInclusive<i64>,
    ) -> impl Iterator<Item = (i64, usize)> {
        let all = &self.large[self.start(var)][op as usize - 1];
        let from = all.partition_point(|entry| entry.0 < *range.start());
        all[from..].iter().copied().take_while(move |entry| entry.0 <= *range.end())
    }

    /// Watches `lit`. If it is a mask, it must accept one of `values`, on which it then relies.
    #[inline]
    pub fn add(&mut self, lit: Lit, values: u64, (clause, is_binary): (u32, bool), blocker: Lit) {
        let (start, declared) = self.starts[lit.var as usize];
        let list = match lit.op {
            Op::In if is_single(declared & !lit.data) => {
                start + 2 * (declared & !lit.data).trailing_zeros() as usize + 1
            }
            // Bounds move inwards, so the far end of a bound's mask is the last to go.
            Op::In if lit.data & 1 == 1 => start + 2 * (values & lit.data).trailing_zeros() as usize,
            Op::In => start + 2 * (values & lit.data).ilog2() as usize,
            _ => self.list_of(lit),
        };
        self.lists[list].push(Watch { data: lit.data, op: lit.op, is_binary, clause, blocker });
    }

    #[inline(never)]
    fn list_of(&mut self, lit: Lit) -> usize {
        let all = &mut self.large[self.starts[lit.var as usize].0][lit.op as usize - 1];
        let at = all.binary_search_by_key(&lit.value(), |entry| entry.0).unwrap_or_else(|at| {
            let list = self.free.pop().unwrap_or_else(|| {
                self.lists.push(Vec::new());
                self.lists.len() - 1
            });
            all.insert(at, (lit.value(), list));
            at
        });
        all[at].1
    }

    /// Drops the watches of the clauses that `keep` rejects, and the literals that are left with none.
    pub fn retain(&mut self, keep: impl Fn(u32) -> bool) {
        self.lists.iter_mut().for_each(|list| list.retain(|watch| keep(watch.clause)));
        for all in self.large.as_flattened_mut() {
            self.free.extend(all.extract_if(.., |entry| self.lists[entry.1].is_empty()).map(|entry| entry.1));
        }
    }
}
