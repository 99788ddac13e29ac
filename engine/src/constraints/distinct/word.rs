//! All-different over values that fit in one word: each deduction is a few mask operations.
//!
//! One filter removes fixed values from the other members. In a permutation a second, which runs after all of the
//! first kind, puts each value that has one place there.

use std::sync::Arc;

use crate::compile::{Compiler, Rerun};
use crate::filter::Filter;
use crate::processor::with_bit_instructions;
use crate::store::{Event, Lit, Narrowed, Past, Priority, Store, View, bits_from, is_single, ones};

/// A variable, and how far its word is shifted to line up with the others.
#[derive(Clone, Copy)]
struct Member<const IS_SHIFTED: bool> {
    var: u32,
    shift: u32,
}

impl<const IS_SHIFTED: bool> Member<IS_SHIFTED> {
    #[inline(always)]
    fn shift(self) -> u32 {
        if IS_SHIFTED { self.shift } else { 0 }
    }

    #[inline(always)]
    fn values(self, store: &Store) -> u64 {
        store.word(self.var) << self.shift()
    }

    #[inline(always)]
    fn within(self, values: u64) -> Lit {
        Lit::within(self.var, values >> self.shift())
    }
}

#[derive(Clone)]
struct Group<const IS_SHIFTED: bool> {
    members: Arc<[Member<IS_SHIFTED>]>,
    /// The cell of the members whose value has yet to be removed from the others.
    open: usize,
    /// The cell of the other members' values.
    used: usize,
}

impl<const IS_SHIFTED: bool> Group<IS_SHIFTED> {
    /// Those of the `open` members whose values pass the test.
    #[inline(always)]
    fn select(&self, store: &Store, open: u64, test: impl Fn(u64) -> bool) -> u64 {
        let passes = |member: &Member<IS_SHIFTED>| u64::from(test(member.values(store)));
        if self.members.len() <= MOST_REREAD {
            open & self.members.iter().rfold(0, |mask, member| mask << 1 | passes(member))
        } else {
            ones(open).fold(0, |mask, at| mask | passes(&self.members[at]) << at)
        }
    }
}

/// A loop over all of a short group is quicker than one over its open members, whose end cannot be predicted.
const MOST_REREAD: usize = 12;

pub(super) fn post(compiler: &mut Compiler, views: &[View], start: i64) {
    let is_shifted = views.iter().any(|view| view.offset != start);
    if is_shifted {
        post_as::<true>(compiler, views, start)
    } else {
        post_as::<false>(compiler, views, start)
    }
}

fn post_as<const IS_SHIFTED: bool>(compiler: &mut Compiler, views: &[View], start: i64) {
    let values = views.iter().fold(0, |values, &view| values | compiler.window(view, start));
    if (values.count_ones() as usize) < views.len() {
        return compiler.clause([]);
    }
    let members =
        views.iter().map(|view| Member { var: view.var, shift: (view.offset - start) as u32 }).collect();
    let group = Group::<IS_SHIFTED> {
        members,
        open: compiler.cell(!bits_from(views.len() as i64)),
        used: compiler.cell(0),
    };
    compiler.add(
        Taken { group: group.clone(), holders: [0; 64] },
        views,
        Event::Fixed,
        Priority::High,
        Rerun::No,
    );
    if values.count_ones() as usize == views.len() {
        compiler.add(Lonely { group, required: values }, views, Event::Domain, Priority::Normal, Rerun::Yes);
    }
}

/// A hint is a member and a value, a byte each.
fn hint(member: usize, values: u64) -> u64 {
    member as u64 | u64::from(values.trailing_zeros()) << 8
}

#[derive(Clone)]
struct Taken<const IS_SHIFTED: bool> {
    group: Group<IS_SHIFTED>,
    /// Which member took each used value.
    holders: [u8; 64],
}

impl<const IS_SHIFTED: bool> Taken<IS_SHIFTED> {
    #[inline(always)]
    fn filter(&mut self, store: &mut Store) -> Narrowed {
        let members = &self.group.members[..];
        let (mut open, mut used) = (store.cells[self.group.open], store.cells[self.group.used]);
        let mut fixed = self.group.select(store, open, is_single);
        while fixed != 0 {
            let mut taken = 0;
            for at in ones(fixed) {
                let value = members[at].values(store);
                if taken & value != 0 {
                    return Err(store.fail(hint(at, value)));
                }
                taken |= value;
                self.holders[value.trailing_zeros() as usize % 64] = at as u8;
            }
            (open, used) = (open & !fixed, used | taken);
            let losers = self.group.select(store, open, |values| values & taken != 0);
            fixed = 0;
            for at in ones(losers) {
                store.imply(!members[at].within(taken), hint(at, 0))?;
                fixed |= u64::from(is_single(members[at].values(store))) << at;
            }
        }
        store.set(self.group.open, open);
        store.set(self.group.used, used);
        Ok(())
    }
}

impl<const IS_SHIFTED: bool> Filter for Taken<IS_SHIFTED> {
    fn propagate(&mut self, store: &mut Store) -> Narrowed {
        with_bit_instructions(
            #[inline(always)]
            || self.filter(store),
        )
    }

    fn explain(&mut self, lit: Lit, hint: u64, _: Past, reason: &mut Vec<Lit>) {
        let [at, value, ..] = hint.to_le_bytes().map(usize::from);
        let members = &self.group.members;
        let held = |value: usize| members[usize::from(self.holders[value])].within(1 << value);
        if value < 64 {
            reason.extend([held(value), members[at].within(1 << value)]);
        } else {
            reason.extend(ones(!lit.data << members[at].shift).map(held));
        }
    }
}

#[derive(Clone)]
struct Lonely<const IS_SHIFTED: bool> {
    group: Group<IS_SHIFTED>,
    required: u64,
}

const NO_MEMBER: usize = 255;

impl<const IS_SHIFTED: bool> Lonely<IS_SHIFTED> {
    #[inline(always)]
    fn filter(&self, store: &mut Store) -> Narrowed {
        let (members, open) = (&self.group.members[..], store.cells[self.group.open]);
        let (mut once, mut twice) = (0, 0);
        let mut count = |member: &Member<IS_SHIFTED>| {
            let values = member.values(store);
            (once, twice) = (once | values, twice | once & values);
        };
        if members.len() <= MOST_REREAD {
            members.iter().for_each(count);
        } else {
            ones(open).for_each(|at| count(&members[at]));
        }
        let scarce = self.required & !(twice | store.cells[self.group.used]);
        if scarce == 0 {
            return Ok(());
        } else if scarce & !once != 0 {
            return Err(store.fail(hint(NO_MEMBER, scarce & !once)));
        }
        for at in ones(self.group.select(store, open, |values| values & scarce != 0)) {
            let own = members[at].values(store) & scarce;
            if own != 0 {
                store.imply(members[at].within(own & own.wrapping_neg()), hint(at, own))?;
            }
        }
        Ok(())
    }
}

impl<const IS_SHIFTED: bool> Filter for Lonely<IS_SHIFTED> {
    fn propagate(&mut self, store: &mut Store) -> Narrowed {
        with_bit_instructions(
            #[inline(always)]
            || self.filter(store),
        )
    }

    fn explain(&mut self, _: Lit, hint: u64, _: Past, reason: &mut Vec<Lit>) {
        let [at, value, ..] = hint.to_le_bytes().map(usize::from);
        let others = self.group.members.iter().enumerate().filter(|&(other, _)| other != at);
        reason.extend(others.map(|(_, member)| !member.within(1 << value)));
    }
}
