//! Two views that are equal, value by value.

use crate::bits::shift_down;
use crate::compile::Compiler;
use crate::propagator::{Hint, Narrowing, Propagator, Reason, Scope};
use crate::store::{Domains, Event, Form, Handle, Lit, Narrowed, Priority};

/// Whether the view was declared too wide for more than its bounds to follow another view.
fn is_wide(domains: &Domains, view: Handle) -> bool {
    match domains.forms[view.var as usize] {
        Form::Small => false,
        Form::Bits(bits) => bits.words > 4,
        Form::Interval(_) => true,
    }
}

#[derive(Clone)]
struct Equal([Handle; 2], Event);

pub(in crate::constraints) fn post_equal(compiler: &mut Compiler, a: Handle, b: Handle) {
    let event = if is_wide(compiler, a) && is_wide(compiler, b) { Event::Bounds } else { Event::Domain };
    compiler.add(Equal([a, b], event));
}

/// Removes from `follower` the values that `leader` lacks. `Past::translate` explains it.
pub(in crate::constraints) fn follow(
    domains: &mut Narrowing,
    follower: Handle,
    leader: Handle,
    hint: usize,
) -> Narrowed {
    if follower.is_small() {
        let kept = domains.shared(follower, leader) | !domains.word(follower.var);
        return domains.imply(Lit::within(follower.var, kept), hint);
    }
    domains.imply(follower.at_least(domains.min(leader)), hint)?;
    domains.imply(follower.at_most(domains.max(leader)), hint)?;
    if !is_wide(domains, follower) {
        let mut next = Some(domains.min(follower));
        while let Some(value) = next {
            next = domains.next_above(follower, value);
            if !domains.contains(leader, value) {
                domains.imply(follower.is_not(value), hint)?;
            }
        }
    }
    Ok(())
}

/// Two true literals that keep the views from being equal, if such are quick to find.
#[inline]
pub(in crate::constraints) fn apart(domains: &Domains, a: Handle, b: Handle) -> Option<[Lit; 2]> {
    for (one, other) in [(a, b), (b, a)] {
        if let Some(value) = domains.value(one) {
            return (!domains.contains(other, value)).then(|| [one.is(value), other.is_not(value)]);
        }
    }
    if a.is_word() && b.is_word() {
        let own = domains.word(a.var);
        let shared = |to: Handle| shift_down(own, to.offset.saturating_sub(a.offset));
        return (shared(b) & domains.word(b.var) == 0)
            .then(|| [Lit::within(a.var, own), Lit::within(b.var, !shared(b))]);
    }
    let (low, high) = if domains.min(a) < domains.min(b) { (a, b) } else { (b, a) };
    let max = domains.max(low);
    (max < domains.min(high)).then(|| [low.at_most(max), high.above(max)])
}

impl Propagator for Equal {
    type Handles = ();

    fn attach(&self, scope: &mut Scope) {
        scope.wake_on(&self.0, self.1);
        scope.set_priority(Priority::High);
        if self.0.iter().all(|view| view.is_small()) {
            scope.set_idempotent();
        }
    }

    fn propagate(&self, _: &(), domains: &mut Narrowing) -> Narrowed {
        follow(domains, self.0[0], self.0[1], 0)?;
        follow(domains, self.0[1], self.0[0], 1)
    }

    fn refute(&self, _: &(), domains: &mut Narrowing) -> Option<Hint> {
        apart(domains, self.0[0], self.0[1]).map(|lits| domains.note(|_, reason| reason.extend(lits)))
    }

    fn explain(&self, _: &(), reason: &mut Reason) {
        let (lit, follower) = (reason.lit(), reason.hint());
        let (past, reason) = reason.split();
        past.translate(lit, self.0[follower], self.0[1 - follower], reason);
    }
}
