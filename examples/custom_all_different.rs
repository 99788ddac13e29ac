//! `all_different` on the public trait, by the algorithm that is built in and about as fast, used for Latin squares.
//!
//! A [`Mask`] reads a whole domain as one word, so each deduction is a few bit operations.

use std::cell::Cell;

use quandary::{
    Conflict, Event, Mask, Memo, Model, ModelError, Narrowing, Priority, Propagator, Reason, Scope, Var,
};

/// The positions of a word's set bits.
fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// A bit for each member whose values pass the test.
fn select(members: &[Mask], domains: &Narrowing, test: impl Fn(u64) -> bool) -> u64 {
    members.iter().rfold(0, |found, &member| found << 1 | u64::from(test(domains.mask(member))))
}

fn is_single(values: u64) -> bool {
    values & values.wrapping_sub(1) == 0
}

/// A hint is a member and a value, a byte each. A value of 64 stands for none.
fn hint(member: usize, values: u64) -> usize {
    member | (values.trailing_zeros() as usize) << 8
}

/// A fixed value leaves the other variables. There are at most 64, with values among the 64 from `start`.
pub struct Elimination {
    vars: Vec<Var>,
    start: i64,
}

/// The members; those whose values have yet to leave the others; and which member took each value.
type Taken = (Box<[Mask]>, Memo, [Cell<u8>; 64]);

impl Propagator for Elimination {
    type Handles = Taken;

    fn attach(&self, scope: &mut Scope) -> Taken {
        scope.set_priority(Priority::High);
        scope.set_idempotent();
        let members = self.vars.iter().map(|&var| scope.watch_mask(var, self.start, Event::Fixed)).collect();
        (members, scope.memo(u64::MAX), [const { Cell::new(0) }; 64])
    }

    fn propagate(
        &self,
        (members, waiting, holders): &Taken,
        domains: &mut Narrowing,
    ) -> Result<(), Conflict> {
        let mut open = domains.recall(*waiting);
        let mut fixed = open & select(members, domains, is_single);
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
            (open, fixed) = (open & !fixed, 0);
            for at in ones(open & select(members, domains, |values| values & taken != 0)) {
                domains.imply(!members[at].within(taken), hint(at, 0))?;
                fixed |= u64::from(is_single(domains.mask(members[at]))) << at;
            }
        }
        domains.remember(*waiting, open);
        Ok(())
    }

    /// A value's holder is not trailed, but stays right for as long as the removal is in force.
    fn explain(&self, (members, _, holders): &Taken, reason: &mut Reason) {
        let (at, value) = (reason.hint() % 256, reason.hint() / 256);
        let held = |value: usize| members[usize::from(holders[value].get())].within(1 << value);
        if value < 64 {
            reason.cite_all([held(value), members[at].within(1 << value)]);
        } else {
            reason.cite_all(ones(reason.ruled_out(members[at])).map(held));
        }
    }
}

/// Where the variables take each of as many values from `start`, a value with one place left goes there.
pub struct HiddenSingles {
    vars: Vec<Var>,
    start: i64,
}

impl Propagator for HiddenSingles {
    type Handles = (Box<[Mask]>, u64);

    fn attach(&self, scope: &mut Scope) -> Self::Handles {
        let members = self.vars.iter().map(|&var| scope.watch_mask(var, self.start, Event::Domain)).collect();
        (members, u64::MAX.unbounded_shr(64 - self.vars.len() as u32))
    }

    fn propagate(
        &self,
        (members, required): &Self::Handles,
        domains: &mut Narrowing,
    ) -> Result<(), Conflict> {
        let (mut once, mut twice, mut placed) = (0, 0, 0);
        for values in members.iter().map(|&member| domains.mask(member)) {
            (once, twice) = (once | values, twice | once & values);
            placed |= if is_single(values) { values } else { 0 };
        }
        let scarce = required & !(twice | placed);
        if scarce == 0 {
            return Ok(());
        } else if scarce & !once != 0 {
            return Err(domains.fail_with(hint(255, scarce & !once)));
        }
        for at in ones(select(members, domains, |values| values & scarce != 0)) {
            let own = domains.mask(members[at]) & scarce;
            if own != 0 {
                domains.imply(members[at].within(own & own.wrapping_neg()), hint(at, own))?;
            }
        }
        Ok(())
    }

    fn explain(&self, (members, _): &Self::Handles, reason: &mut Reason) {
        let (at, value) = (reason.hint() % 256, reason.hint() / 256);
        let others = members.iter().enumerate().filter(|&(other, _)| other != at);
        reason.cite_all(others.map(|(_, member)| !member.within(1 << value)));
    }
}

/// Requires that the variables, whose values are among these, all differ.
pub fn post_all_different(model: &mut Model, vars: &[Var], values: std::ops::Range<i64>) {
    model.post(Elimination { vars: vars.to_vec(), start: values.start });
    if values.end - values.start == vars.len() as i64 {
        model.post(HiddenSingles { vars: vars.to_vec(), start: values.start });
    }
}

fn latin_squares(side: usize) -> Result<u64, ModelError> {
    let (mut model, values) = (Model::new(), 1..side as i64 + 1);
    let cells = model.vars(side * side, values.clone());
    for at in 0..side {
        post_all_different(&mut model, &cells[at * side..][..side], values.clone());
        post_all_different(
            &mut model,
            &Vec::from_iter(cells[at..].iter().copied().step_by(side)),
            values.clone(),
        );
    }
    Ok(model.solver()?.count())
}

fn main() -> Result<(), ModelError> {
    println!("{} Latin squares of order 5", latin_squares(5)?);
    Ok(())
}

#[test]
fn the_counts_are_the_known_ones() {
    assert_eq!([1, 2, 3, 4].map(|side| latin_squares(side).unwrap()), [1, 2, 12, 576]);
}

#[test]
fn the_kit_finds_no_flaw() {
    let differ = |values: &[i64]| (0..values.len()).all(|at| !values[..at].contains(&values[at]));
    quandary::TestKit::new(0..=5, |vars| Elimination { vars: vars.to_vec(), start: -10 }, differ)
        .claims(quandary::Consistency::Forward)
        .run()
        .unwrap();
}
