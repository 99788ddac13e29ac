//! Reading domains: every question about the values that variables have left.

use std::sync::Arc;

use indexmap::IndexSet;

use super::form::{Bits, Form, Interval};
use super::handle::{Handle, Mask};
use super::lit::{Lit, Op};
use crate::bits::{bit, bits_from, is_single, ones, shift_down};
use crate::variable::Domain;

/// The values that a propagator's variables have left. No domain is ever empty.
// All domains, and the propagators' memos, are one array of words.
#[derive(Clone, Debug, Default)]
pub struct Domains {
    pub(crate) forms: Arc<[Form]>,
    pub(crate) cells: Vec<u64>,
    /// For each interval, the values removed from inside it, oldest first.
    pub(crate) holes: Vec<IndexSet<i64, rustc_hash::FxBuildHasher>>,
}

/// Questions in a variable's internal values.
impl Domains {
    pub(crate) fn copy_from(&mut self, other: &Domains) {
        self.cells.clone_from(&other.cells);
        self.holes.clone_from(&other.holes);
    }

    /// The domain of a small variable.
    #[inline]
    pub(crate) fn word(&self, var: u32) -> u64 {
        self.cells[var as usize]
    }

    /// The view that shows a variable's internal values.
    #[inline]
    pub(crate) fn plain(&self, var: u32) -> Handle {
        Handle { var, tag: u32::from(!matches!(self.forms[var as usize], Form::Small)), scale: 1, offset: 0 }
    }

    #[inline]
    pub(crate) fn max_slot(&self, var: u32) -> usize {
        self.forms.len() + var as usize
    }

    #[inline]
    pub(crate) fn internal_min(&self, view: Handle) -> i64 {
        let word = self.word(view.var);
        if view.is_small() { word.trailing_zeros().into() } else { word as i64 }
    }

    #[inline]
    pub(crate) fn internal_max(&self, view: Handle) -> i64 {
        if view.is_small() {
            (self.word(view.var) | 1).ilog2().into()
        } else {
            self.cells[self.max_slot(view.var)] as i64
        }
    }

    /// The least and greatest internal value of a large variable.
    #[inline]
    pub(crate) fn large_bounds(&self, var: u32) -> (i64, i64) {
        (self.word(var) as i64, self.cells[self.max_slot(var)] as i64)
    }

    #[inline]
    pub(crate) fn has(&self, var: u32, value: i64) -> bool {
        match &self.forms[var as usize] {
            Form::Small => self.word(var) & bit(value) != 0,
            Form::Bits(bits) => self.bitset_word(*bits, value >> 6) & bit(value & 63) != 0,
            Form::Interval(interval) => self.interval_has(var, interval, value),
        }
    }

    /// Whether an interval has every value between its bounds.
    #[inline]
    pub(crate) fn is_solid(&self, interval: &Interval) -> bool {
        interval.declared.is_none() && self.cells[interval.holes_slot] == 0
    }

    #[inline]
    fn interval_has(&self, var: u32, interval: &Interval, value: i64) -> bool {
        let (min, max) = self.large_bounds(var);
        (min..=max).contains(&value) && (self.is_solid(interval) || !self.is_gap(interval, value))
    }

    #[inline]
    fn bitset_word(&self, bits: Bits, index: i64) -> u64 {
        if (0..i64::from(bits.words)).contains(&index) {
            self.cells[bits.first_word() + index as usize]
        } else {
            0
        }
    }

    #[inline(never)]
    fn is_gap(&self, interval: &Interval, value: i64) -> bool {
        interval.declared.as_ref().is_some_and(|declared| !declared.contains(value))
            || self.is_hole(interval, value)
    }

    fn is_hole(&self, interval: &Interval, value: i64) -> bool {
        let in_force = self.cells[interval.holes_slot] as usize;
        in_force > 0
            && self.holes[interval.holes as usize].get_index_of(&value).is_some_and(|at| at < in_force)
    }

    /// The least internal value that is at least `from`.
    pub(crate) fn next_up(&self, var: u32, from: i64) -> Option<i64> {
        let lowest = |word: u64, base: i64| (word != 0).then(|| base + i64::from(word.trailing_zeros()));
        match &self.forms[var as usize] {
            Form::Small => lowest(self.word(var) & bits_from(from), 0),
            Form::Bits(bits) => {
                let (min, max) = self.large_bounds(var);
                let from = from.max(min);
                (from >> 6..=max >> 6)
                    .find_map(|at| lowest(self.bitset_word(*bits, at) & bits_from(from - at * 64), at * 64))
            }
            Form::Interval(interval) => {
                let (min, max) = self.large_bounds(var);
                let declared_from =
                    |value| interval.declared.as_ref().map_or(Some(value), |own| own.at_or_above(value));
                let mut value = declared_from(from.max(min))?;
                while value <= max && self.is_hole(interval, value) {
                    value = declared_from(value + 1)?;
                }
                (value <= max).then_some(value)
            }
        }
    }

    /// The greatest internal value that is at most `from`.
    pub(crate) fn next_down(&self, var: u32, from: i64) -> Option<i64> {
        let highest = |word: u64, base: i64| word.checked_ilog2().map(|top| base + i64::from(top));
        match &self.forms[var as usize] {
            Form::Small => highest(self.word(var) & !bits_from(from.saturating_add(1)), 0),
            Form::Bits(bits) => {
                let (min, max) = self.large_bounds(var);
                let from = from.min(max);
                (min >> 6..=from >> 6).rev().find_map(|at| {
                    highest(self.bitset_word(*bits, at) & !bits_from(from + 1 - at * 64), at * 64)
                })
            }
            Form::Interval(interval) => {
                let (min, max) = self.large_bounds(var);
                let declared_from =
                    |value| interval.declared.as_ref().map_or(Some(value), |own| own.at_or_below(value));
                let mut value = declared_from(from.min(max))?;
                while value >= min && self.is_hole(interval, value) {
                    value = declared_from(value - 1)?;
                }
                (value >= min).then_some(value)
            }
        }
    }

    /// How many values a variable has left.
    #[inline(always)]
    pub(crate) fn count(&self, var: u32) -> u64 {
        match &self.forms[var as usize] {
            Form::Small => self.word(var).count_ones().into(),
            Form::Bits(bits) => self.cells[bits.size_slot()],
            Form::Interval(interval) => self.interval_size(var, interval),
        }
    }

    fn interval_size(&self, var: u32, interval: &Interval) -> u64 {
        let (min, max) = self.large_bounds(var);
        let holes = self.holes[interval.holes as usize].iter().take(self.cells[interval.holes_slot] as usize);
        interval.declared.as_ref().map_or(max.abs_diff(min) + 1, |declared| declared.count_between(min, max))
            - holes.filter(|hole| (min..=max).contains(hole)).count() as u64
    }

    /// The internal values that a variable has left.
    pub(crate) fn domain(&self, var: u32) -> Domain {
        let view = self.plain(var);
        let Form::Interval(interval) = &self.forms[var as usize] else { return self.values(view).collect() };
        let (min, max) = self.large_bounds(var);
        let holes = self.holes[interval.holes as usize].iter().take(self.cells[interval.holes_slot] as usize);
        let gone: Domain = holes.copied().collect();
        let left = gone.complement().intersection(&(min..=max).into());
        interval.declared.as_ref().map_or(left.clone(), |declared| declared.intersection(&left))
    }

    /// The words of a small or bitset variable, and the positions of those that may be non-zero.
    #[inline]
    pub(crate) fn bitset(&self, var: u32) -> (&[u64], &[u64]) {
        match self.forms[var as usize] {
            Form::Bits(bits) => {
                let live = self.cells[bits.live_slot()] as usize;
                (
                    &self.cells[bits.first_word()..bits.first_index()],
                    &self.cells[bits.first_index()..][..live],
                )
            }
            _ => (std::slice::from_ref(&self.cells[var as usize]), &[0]),
        }
    }

    /// Whether every value that the variable has left satisfies `lit`.
    #[inline(always)]
    pub fn holds(&self, lit: Lit) -> bool {
        if lit.op == Op::In {
            return self.word(lit.var) & !lit.data == 0;
        }
        match lit.op {
            Op::AtLeast => self.word(lit.var) as i64 >= lit.value(),
            Op::AtMost => self.cells[self.max_slot(lit.var)] as i64 <= lit.value(),
            Op::Is => self.large_bounds(lit.var) == (lit.value(), lit.value()),
            _ => !self.has(lit.var, lit.value()),
        }
    }

    /// Whether no value that the variable has left satisfies `lit`.
    #[inline(always)]
    pub fn fails(&self, lit: Lit) -> bool {
        if lit.op == Op::In {
            return self.word(lit.var) & lit.data == 0;
        }
        match lit.op {
            Op::AtLeast => (self.cells[self.max_slot(lit.var)] as i64) < lit.value(),
            Op::AtMost => self.word(lit.var) as i64 > lit.value(),
            Op::IsNot => self.large_bounds(lit.var) == (lit.value(), lit.value()),
            _ => !self.has(lit.var, lit.value()),
        }
    }
}

/// Questions in the values that a view shows.
impl Domains {
    /// How many values are left.
    #[inline(always)]
    pub fn size(&self, view: Handle) -> u64 {
        self.count(view.var)
    }

    /// The values left, as bits that count from the mask's start.
    #[inline(always)]
    pub fn mask(&self, mask: Mask) -> u64 {
        self.word(mask.var).wrapping_shl(mask.shift)
    }

    /// The least value left.
    #[inline]
    pub fn min(&self, view: Handle) -> i64 {
        view.external(if view.scale > 0 { self.internal_min(view) } else { self.internal_max(view) })
    }

    /// The greatest value left.
    #[inline]
    pub fn max(&self, view: Handle) -> i64 {
        view.external(if view.scale > 0 { self.internal_max(view) } else { self.internal_min(view) })
    }

    /// Whether only one value is left.
    #[inline]
    pub fn is_fixed(&self, view: Handle) -> bool {
        let word = self.word(view.var);
        if view.is_small() { is_single(word) } else { word == self.cells[self.max_slot(view.var)] }
    }

    /// The view's value, once it has only one.
    #[inline]
    pub fn value(&self, view: Handle) -> Option<i64> {
        self.is_fixed(view).then(|| view.external(self.internal_min(view)))
    }

    /// Whether `value` is left.
    #[inline]
    pub fn contains(&self, view: Handle, value: i64) -> bool {
        view.internal(value).is_some_and(|internal| self.has(view.var, internal))
    }

    /// Halfway between the view's bounds, rounded down.
    pub(crate) fn middle(&self, view: Handle) -> i64 {
        ((i128::from(self.min(view)) + i128::from(self.max(view))) >> 1) as i64
    }

    /// The literal that the view is at least its present minimum.
    #[inline]
    pub fn lower(&self, view: Handle) -> Lit {
        view.at_least(self.min(view))
    }

    /// The literal that the view is at most its present maximum.
    #[inline]
    pub fn upper(&self, view: Handle) -> Lit {
        view.at_most(self.max(view))
    }

    /// The least value above `value`. Unlike [`values`](Self::values), this lets a caller remove as it goes.
    pub fn next_above(&self, view: Handle, value: i64) -> Option<i64> {
        let lit = view.above(value);
        let internal = match lit.op {
            Op::In => {
                let left = self.word(view.var) & lit.data;
                if view.scale > 0 {
                    ones(left).next().map(|at| at as i64)
                } else {
                    left.checked_ilog2().map(i64::from)
                }
            }
            Op::AtLeast => self.next_up(view.var, lit.value()),
            _ => self.next_down(view.var, lit.value()),
        };
        internal.map(|internal| view.external(internal))
    }

    /// The view's values, ascending.
    pub fn values(&self, view: Handle) -> impl Iterator<Item = i64> + '_ {
        std::iter::successors(Some(self.min(view)), move |&value| self.next_above(view, value))
    }

    /// Which of the 64 values from `start` the view has left: bit `i` stands for `start + i`.
    #[inline]
    pub fn window(&self, view: Handle, start: i64) -> u64 {
        if view.is_word() {
            shift_down(self.word(view.var), start.saturating_sub(view.offset))
        } else {
            self.large_window(view, start)
        }
    }

    /// Which of the small view `own`'s internal values are values that `other` has left.
    #[inline]
    pub(crate) fn shared(&self, own: Handle, other: Handle) -> u64 {
        if own.scale == 1 {
            return self.window(other, own.offset);
        }
        ones(self.word(own.var))
            .fold(0, |mask, at| mask | u64::from(self.contains(other, own.external(at as i64))) << at)
    }

    fn large_window(&self, view: Handle, start: i64) -> u64 {
        if let (Form::Bits(bits), 1) = (&self.forms[view.var as usize], view.scale) {
            let from = start.saturating_sub(view.offset);
            let (low, high) = (self.bitset_word(*bits, from >> 6), self.bitset_word(*bits, (from >> 6) + 1));
            return shift_down(low, from & 63) | shift_down(high, (from & 63) - 64);
        }
        if let (Form::Interval(interval), 1 | -1) = (&self.forms[view.var as usize], view.scale)
            && self.is_solid(interval)
        {
            let [min, max] = [self.min(view), self.max(view)].map(|bound| bound.saturating_sub(start));
            return bits_from(min) & !bits_from(max.saturating_add(1));
        }
        let first = if self.contains(view, start) { Some(start) } else { self.next_above(view, start) };
        std::iter::successors(first, |&value| self.next_above(view, value))
            .map(|value| bit(value.saturating_sub(start)))
            .take_while(|&mask| mask != 0)
            .fold(0, |window, mask| window | mask)
    }
}
