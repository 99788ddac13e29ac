//! All-different over values that fit in one word: each deduction is a few mask operations.
//!
//! One propagator removes fixed values from the other members. In a permutation a second, which runs after all of
//! the first kind, puts each value that has one place there.

use std::cell::Cell;
use std::sync::Arc;

use crate::bits::{bits_from, is_single, ones};
use crate::compile::Compiler;
use crate::propagator::{Memo, Narrowing, Propagator, Reason, Scope};
use crate::store::{Domains, Event, Handle, Mask, Narrowed, Priority};

/// A loop over all of a short group is quicker than one over its open members, whose end cannot be predicted.
const MOST_REREAD: usize = 12;
const NO_MEMBER: usize = 255;

/// Unless it `IS_SHIFTED`, each member's word lines up with the others as it is stored.
#[derive(Clone)]
struct Group<const IS_SHIFTED: bool> {
    members: Arc<[Mask]>,
    /// The members whose value has yet to be removed from the others.
    open: Memo,
    /// The other members' values.
    used: Memo,
    views: Arc<[Handle]>,
}

impl<const IS_SHIFTED: bool> Group<IS_SHIFTED> {
    /// Lets the compiler drop a shift that is known to be 0.
    #[inline(always)]
    fn aligned(member: Mask) -> Mask {
        if IS_SHIFTED { member } else { Mask { shift: 0, ..member } }
    }

    /// Those of the `open` members whose values pass the test.
    #[inline(always)]
    fn select(&self, domains: &Domains, open: u64, test: impl Fn(u64) -> bool) -> u64 {
        let passes = |member: Mask| u64::from(test(domains.mask(Self::aligned(member))));
        if self.members.len() <= MOST_REREAD {
            open & self.members.iter().rfold(0, |mask, &member| mask << 1 | passes(member))
        } else {
            ones(open).fold(0, |mask, at| mask | passes(self.members[at]) << at)
        }
    }
}

pub(super) fn post(compiler: &mut Compiler, views: &[Handle], start: i64) {
    match views.iter().any(|view| view.offset != start) {
        true => post_as::<true>(compiler, views, start),
        false => post_as::<false>(compiler, views, start),
    }
}

fn post_as<const IS_SHIFTED: bool>(compiler: &mut Compiler, views: &[Handle], start: i64) {
    let values = views.iter().fold(0, |values, &view| values | compiler.window(view, start));
    if (values.count_ones() as usize) < views.len() {
        return compiler.clause([]);
    }
    let group = Group::<IS_SHIFTED> {
        members: views.iter().map(|&view| Mask::new(view, start)).collect(),
        open: compiler.memo(!bits_from(views.len() as i64)),
        used: compiler.memo(0),
        views: views.into(),
    };
    compiler.add(Elimination(group.clone()));
    if values.count_ones() as usize == views.len() {
        compiler.add(HiddenSingles { group, required: values });
    }
}

/// A hint is a member and a value, a byte each.
fn hint(member: usize, values: u64) -> usize {
    member | (values.trailing_zeros() as usize) << 8
}

#[derive(Clone)]
struct Elimination<const IS_SHIFTED: bool>(Group<IS_SHIFTED>);

/// Which member took each used value.
type Holders = [Cell<u8>; 64];

impl<const IS_SHIFTED: bool> Elimination<IS_SHIFTED> {
    #[inline(always)]
    fn filter(&self, holders: &Holders, domains: &mut Narrowing) -> Narrowed {
        let (group, members) = (&self.0, &self.0.members[..]);
        let (mut open, mut used) = (domains.recall(group.open), domains.recall(group.used));
        let mut fixed = group.select(domains, open, is_single);
        while fixed != 0 {
            let mut taken = 0;
            for at in ones(fixed) {
                let value = domains.mask(members[at]);
                if taken & value != 0 {
                    return Err(domains.fail_with(hint(at, value)));
                }
                taken |= value;
                holders[value.trailing_zeros() as usize % 64].set(at as u8);
            }
            (open, used) = (open & !fixed, used | taken);
            let losers = group.select(domains, open, |values| values & taken != 0);
            fixed = 0;
            for at in ones(losers) {
                domains.imply(!members[at].within(taken), hint(at, 0))?;
                fixed |= u64::from(is_single(domains.mask(members[at]))) << at;
            }
        }
        domains.remember(group.open, open);
        domains.remember(group.used, used);
        Ok(())
    }
}

impl<const IS_SHIFTED: bool> Propagator for Elimination<IS_SHIFTED> {
    type Handles = Holders;

    fn attach(&self, scope: &mut Scope) -> Self::Handles {
        scope.wake_on(&self.0.views, Event::Fixed);
        scope.set_priority(Priority::High);
        scope.set_idempotent();
        [const { Cell::new(0) }; 64]
    }

    #[inline(always)]
    fn propagate(&self, holders: &Holders, domains: &mut Narrowing) -> Narrowed {
        domains.with_bit_instructions(
            #[inline(always)]
            |domains| self.filter(holders, domains),
        )
    }

    fn explain(&self, holders: &Holders, reason: &mut Reason) {
        let (members, [at, value, ..]) = (&self.0.members, reason.hint().to_le_bytes().map(usize::from));
        let held = |value: usize| members[usize::from(holders[value].get())].within(1 << value);
        if value < 64 {
            reason.cite_all([held(value), members[at].within(1 << value)]);
        } else {
            reason.cite_all(ones(reason.ruled_out(members[at])).map(held));
        }
    }
}

#[derive(Clone)]
struct HiddenSingles<const IS_SHIFTED: bool> {
    group: Group<IS_SHIFTED>,
    required: u64,
}

impl<const IS_SHIFTED: bool> HiddenSingles<IS_SHIFTED> {
    #[inline(always)]
    fn filter(&self, domains: &mut Narrowing) -> Narrowed {
        let (members, open) = (&self.group.members[..], domains.recall(self.group.open));
        let (mut once, mut twice) = (0, 0);
        let mut count = |&member: &Mask| {
            let values = domains.mask(Group::<IS_SHIFTED>::aligned(member));
            (once, twice) = (once | values, twice | once & values);
        };
        if members.len() <= MOST_REREAD {
            members.iter().for_each(count);
        } else {
            ones(open).for_each(|at| count(&members[at]));
        }
        let scarce = self.required & !(twice | domains.recall(self.group.used));
        if scarce == 0 {
            return Ok(());
        } else if scarce & !once != 0 {
            return Err(domains.fail_with(hint(NO_MEMBER, scarce & !once)));
        }
        for at in ones(self.group.select(domains, open, |values| values & scarce != 0)) {
            let own = domains.mask(members[at]) & scarce;
            if own != 0 {
                domains.imply(members[at].within(own & own.wrapping_neg()), hint(at, own))?;
            }
        }
        Ok(())
    }
}

impl<const IS_SHIFTED: bool> Propagator for HiddenSingles<IS_SHIFTED> {
    type Handles = ();

    fn attach(&self, scope: &mut Scope) {
        scope.wake_on(&self.group.views, Event::Domain);
    }

    #[inline(always)]
    fn propagate(&self, _: &(), domains: &mut Narrowing) -> Narrowed {
        domains.with_bit_instructions(
            #[inline(always)]
            |domains| self.filter(domains),
        )
    }

    fn explain(&self, _: &(), reason: &mut Reason) {
        let [at, value, ..] = reason.hint().to_le_bytes().map(usize::from);
        let others = self.group.members.iter().enumerate().filter(|&(other, _)| other != at);
        reason.cite_all(others.map(|(_, member)| !member.within(1 << value)));
    }
}
