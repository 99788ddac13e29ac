//! Narrowing domains: each change is trailed, logged under learning, and wakes its listeners.

use std::hint::select_unpredictable;

use super::form::{Bits, Form};
use super::{Cause, Change, Changed, Conflict, Event, Failure, Handle, Lit, Narrowed, Op, Store};
use crate::bits::{bits_from, is_single, ones, shift_down};

/// A domain with more values than this is not gone through one value at a time.
const LONGEST_WALK: u64 = 4096;

impl Store {
    /// Makes `lit` true. The running propagator gets `hint` back when it is asked to explain.
    #[inline]
    pub fn imply(&mut self, lit: Lit, hint: u64) -> Narrowed {
        if lit.op != Op::In {
            return self.imply_comparison(lit, hint);
        }
        let old = self.word(lit.var);
        if old & !lit.data == 0 { Ok(()) } else { self.narrow_word(lit.var, lit.data, old, hint) }
    }

    /// Reports that the running propagator's constraint cannot hold.
    pub fn fail(&mut self, hint: u64) -> Conflict {
        self.fail_on(Lit::FALSE, hint)
    }

    /// Makes `lit` true from outside any propagator. A failure waits for the next propagation.
    pub fn assert(&mut self, lit: Lit, cause: Cause) {
        self.assert_with(lit, cause, 0);
    }

    /// Makes the assumption at this position of their list true, as [`assert`](Self::assert) does.
    pub fn assume(&mut self, lit: Lit, position: usize) {
        self.assert_with(lit, Cause::Decision, position as u64);
    }

    #[inline]
    fn assert_with(&mut self, lit: Lit, cause: Cause, hint: u64) {
        if self.failure.is_none() {
            self.cause = cause;
            let _kept_as_failure = self.imply(lit, hint);
        }
    }

    /// Passes on the failure of an earlier [`assert`](Self::assert).
    #[inline]
    pub fn check(&self) -> Narrowed {
        if self.failure.is_some() { Err(Conflict(())) } else { Ok(()) }
    }

    /// Removes the values `start + i` for each bit `i` of `mask`.
    #[inline]
    pub fn remove_window(&mut self, view: Handle, start: i64, mask: u64, hint: u64) -> Narrowed {
        if view.is_word() {
            return self
                .imply(Lit::within(view.var, !shift_down(mask, view.offset.saturating_sub(start))), hint);
        }
        ones(mask)
            .filter_map(|at| start.checked_add(at as i64))
            .try_for_each(|gone| self.imply(view.is_not(gone), hint))
    }

    /// Leaves the view only values of the ascending list `allowed`. A wide domain is just cut to bounds in it.
    ///
    /// The explanation must include the view's own domain.
    pub fn restrict(&mut self, view: Handle, allowed: &[i64], hint: u64) -> Narrowed {
        let (Some(&low), Some(&high)) = (
            allowed.iter().find(|&&v| self.contains(view, v)),
            allowed.iter().rfind(|&&v| self.contains(view, v)),
        ) else {
            return Err(self.fail(hint));
        };
        self.imply(view.at_least(low), hint)?;
        self.imply(view.at_most(high), hint)?;
        if self.size(view) <= LONGEST_WALK {
            let mut value = low;
            while let Some(next) = self.next_above(view, value) {
                value = next;
                if allowed.binary_search(&value).is_err() {
                    self.imply(view.is_not(value), hint)?;
                }
            }
        }
        Ok(())
    }

    #[cold]
    fn fail_on(&mut self, lit: Lit, hint: u64) -> Conflict {
        self.failure = Some(Failure { lit, cause: self.cause, hint });
        Conflict(())
    }

    #[inline(always)]
    fn record(&mut self, lit: Lit, old: u64, cause: Cause, hint: u64) {
        if self.is_logging() {
            self.log_change(lit, old, cause, hint);
        }
    }

    #[inline(never)]
    fn log_change(&mut self, lit: Lit, old: u64, cause: Cause, hint: u64) {
        self.log.push(Change { lit, old, hint, cause, level: self.level() as u32, previous: 0 });
    }

    #[inline(always)]
    fn announce(&mut self, var: u32, event: Event, news: u64) {
        self.changed.push(var, news);
        self.notices.touch(var);
        self.queue.wake(&self.domains.cells, var, event);
    }

    fn narrow_word(&mut self, var: u32, kept: u64, old: u64, hint: u64) -> Narrowed {
        let (lit, new) = (Lit::within(var, kept), old & kept);
        if new == 0 {
            return Err(self.fail_on(lit, hint));
        }
        self.set(lit.var as usize, new);
        self.record(lit, old, self.cause, hint);
        let gone = old ^ new;
        let bound_moved = (gone > new) | (gone & old.wrapping_neg() & old != 0);
        let event = select_unpredictable(
            is_single(new),
            Event::Fixed,
            select_unpredictable(bound_moved, Event::Bounds, Event::Domain),
        );
        self.announce(lit.var, event, gone);
        Ok(())
    }

    fn imply_comparison(&mut self, lit: Lit, hint: u64) -> Narrowed {
        if self.holds(lit) {
            return Ok(());
        }
        if self.fails(lit) {
            return Err(self.fail_on(lit, hint));
        }
        self.record(lit, 0, self.cause, hint);
        let (min, max) = self.large_bounds(lit.var);
        match lit.op {
            Op::AtLeast => self.settle(lit.var, lit.value(), max, Changed::BOUNDS),
            Op::AtMost => self.settle(lit.var, min, lit.value(), Changed::BOUNDS),
            Op::Is => self.settle(lit.var, lit.value(), lit.value(), Changed::BOUNDS),
            // A bound that moves past the value leaves no hole to remember.
            _ if matches!(self.forms[lit.var as usize], Form::Interval(_))
                && [min, max].contains(&lit.value()) =>
            {
                let (above, below) =
                    (min + i64::from(lit.value() == min), max - i64::from(lit.value() == max));
                let bounds = (
                    self.next_up(lit.var, above).unwrap_or(max),
                    self.next_down(lit.var, below).unwrap_or(min),
                );
                self.move_bounds(lit.var, (min, max), bounds, Changed::BOUNDS);
            }
            _ => {
                self.punch_hole(lit.var, lit.value());
                self.settle(lit.var, min, max, Changed::HOLES);
            }
        }
        Ok(())
    }

    fn punch_hole(&mut self, var: u32, value: i64) {
        match &self.domains.forms[var as usize] {
            &Form::Bits(bits) => self.keep_in_word(bits, value as usize / 64, !(1 << (value % 64))),
            Form::Interval(interval) => {
                let (slot, holes) = (interval.holes_slot, &mut self.domains.holes[interval.holes as usize]);
                let in_force = self.domains.cells[slot];
                holes.truncate(in_force as usize);
                holes.insert(value);
                self.set(slot, in_force + 1);
            }
            Form::Small => unreachable!("a small variable's literals are masks"),
        }
    }

    fn keep_in_word(&mut self, bits: Bits, index: usize, mask: u64) {
        let old = self.cells[bits.first_word() + index];
        if old & !mask != 0 {
            self.set(bits.first_word() + index, old & mask);
            self.set(bits.size_slot(), self.cells[bits.size_slot()] - u64::from((old & !mask).count_ones()));
        }
    }

    /// Ends a change to a large variable that has a value in `low..=high`, by moving its bounds onto such values.
    fn settle(&mut self, var: u32, low: i64, high: i64, news: u64) {
        let bounds = match &self.forms[var as usize] {
            Form::Interval(interval) if self.is_solid(interval) => (low, high),
            &Form::Bits(bits)
                if [low, high]
                    .iter()
                    .all(|&end| self.cells[bits.first_word() + end as usize / 64] >> (end & 63) & 1 == 1) =>
            {
                (low, high)
            }
            _ => (self.next_up(var, low).unwrap_or(high), self.next_down(var, high).unwrap_or(low)),
        };
        self.move_bounds(var, (low, high), bounds, news);
    }

    /// Sets the bounds to `min` and `max`, where only `low` and `high` have been logged.
    fn move_bounds(&mut self, var: u32, (low, high): (i64, i64), (min, max): (i64, i64), news: u64) {
        let (old_min, old_max) = self.large_bounds(var);
        if min > low {
            self.record(Lit::compare(var, Op::AtLeast, min), 0, Cause::Gap, 0);
        }
        if max < high {
            self.record(Lit::compare(var, Op::AtMost, max), 0, Cause::Gap, 0);
        }
        if let Form::Bits(bits) = self.forms[var as usize] {
            for index in old_min as usize / 64..(low as usize).div_ceil(64) * usize::from(low > old_min) {
                self.keep_in_word(bits, index, bits_from(low - index as i64 * 64));
            }
            for index in high as usize / 64..(old_max as usize / 64 + 1) * usize::from(high < old_max) {
                self.keep_in_word(bits, index, !bits_from(high + 1 - index as i64 * 64));
            }
        }
        self.set_bounds(var, min, max);
        let event = match (min == max, (min, max) != (old_min, old_max)) {
            (true, _) => Event::Fixed,
            (_, true) => Event::Bounds,
            _ => Event::Domain,
        };
        self.changed.note_bounds(var, (old_min, old_max));
        self.announce(var, event, news);
    }

    /// Intersects each live word of a table's row variable with `mask(index)`.
    #[inline(always)]
    pub fn keep_rows(&mut self, var: u32, hint: u64, mask: impl Fn(usize) -> u64) -> Narrowed {
        let (&Form::Bits(bits), Cause::Propagator(table)) = (&self.forms[var as usize], self.cause) else {
            return self.imply(Lit::within(var, mask(0)), hint);
        };
        let (words, live) = self.bitset(var);
        if live.iter().all(|&index| words[index as usize] & mask(index as usize) == 0) {
            return Err(self.fail(hint));
        }
        // Whether a word changes or empties cannot be predicted, so neither is branched on: each word is trailed,
        // and the entry is kept only if it changed.
        let (count, start, is_root) = (live.len(), self.trail.len(), self.marks.is_empty());
        self.trail.resize(start + count, (0, 0));
        let (words, index) = self.domains.cells[bits.first_word()..].split_at_mut(bits.words as usize);
        let (index, entries) = (&mut index[..count], &mut self.trail[start..]);
        let (mut live, mut changed, mut gone, mut first, mut last) = (0, 0, 0, usize::MAX, 0);
        for at in 0..count {
            let word = index[at] as usize;
            let (old, new) = (words[word], words[word] & mask(word));
            (words[word], entries[changed]) = (new, ((bits.first_word() + word) as u32, old));
            changed += usize::from(new != old);
            gone += u64::from((old ^ new).count_ones());
            index.swap(at, live);
            live += usize::from(new != 0);
            let if_empty = usize::from(new != 0).wrapping_sub(1);
            (first, last) = (first.min(word | if_empty), last.max(word & !if_empty));
        }
        self.trail.truncate(if is_root { start } else { start + changed });
        for at in if self.is_logging() { start..self.trail.len() } else { 0..0 } {
            let (slot, old) = self.trail[at];
            let dropped = Lit { var, op: Op::IsNot, data: old ^ self.cells[slot as usize] };
            self.record(dropped, (slot as usize - bits.first_word()) as u64, Cause::Rows(table), hint);
        }
        self.set(bits.live_slot(), live as u64);
        if gone > 0 {
            self.set(bits.size_slot(), self.cells[bits.size_slot()] - gone);
            let min = first as i64 * 64 + i64::from(self.cells[bits.first_word() + first].trailing_zeros());
            let max = last as i64 * 64 + i64::from(self.cells[bits.first_word() + last].ilog2());
            self.move_bounds(var, self.large_bounds(var), (min, max), Changed::HOLES);
        }
        Ok(())
    }
}
