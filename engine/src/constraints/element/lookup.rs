//! An index into a list of constants. Each distinct value has a bitset of its places, so whole words of the index are
//! tested and removed at once.

use std::cell::RefCell;
use std::sync::Arc;

use smallvec::SmallVec;

use crate::bits::ones;
use crate::compile::Compiler;
use crate::constraints::open::OpenSet;
use crate::propagator::{Narrowing, Propagator, Reason, Scope};
use crate::store::{Domains, Event, Form, Handle, Lit, Narrowed, Op};

/// A reason names up to this many places one by one, and beyond that all that the index has lost.
const MOST_PLACES_CITED: u32 = 32;

/// A value, and for some words of the index's domain, the bits that give it.
type Entry = (i64, SmallVec<[(u32, u64); 1]>);

#[derive(Clone)]
struct Lookup {
    index: Handle,
    result: Handle,
    /// Ascending.
    entries: Arc<[Entry]>,
    /// Whether only the result's bounds follow the index.
    is_wide: bool,
}

/// A hint is one of these, or else says which of the result's values took places from the index.
const RESULT: usize = 0;
const BELOW: usize = 1;
const ABOVE: usize = 2;
const BETWEEN: usize = 4;

/// Says whether it could: the index must be a bitset, and the items constants.
pub(super) fn post(compiler: &mut Compiler, index: Handle, items: &[Handle], result: Handle) -> bool {
    let is_interval = |view: Handle| matches!(compiler.forms[view.var as usize], Form::Interval(_));
    if is_interval(index) || index.var == result.var || !items.iter().all(|&item| compiler.is_fixed(item)) {
        return false;
    }
    let possible = (0..).zip(items).filter(|&(at, _)| compiler.contains(index, at));
    let mut places =
        Vec::from_iter(possible.filter_map(|(at, &item)| Some((compiler.min(item), index.internal(at)?))));
    places.sort_unstable();
    let entry = |same: &[(i64, i64)]| -> Entry {
        let words = same.chunk_by(|a, b| a.1 / 64 == b.1 / 64);
        (
            same[0].0,
            words.map(|own| (own[0].1 as u32 / 64, own.iter().map(|own| 1 << (own.1 % 64)).sum())).collect(),
        )
    };
    let (entries, is_wide): (Arc<[Entry]>, _) =
        (places.chunk_by(|a, b| a.0 == b.0).map(entry).collect(), is_interval(result));
    let unlisted = |value: &i64| entries.binary_search_by_key(value, |entry| entry.0).is_err();
    if !is_wide {
        Vec::from_iter(compiler.values(result).filter(unlisted))
            .into_iter()
            .for_each(|value| compiler.clause([result.is_not(value)]));
    }
    compiler.add(Lookup { index, result, entries, is_wide });
    true
}

impl Lookup {
    fn is_possible(&self, domains: &Domains, entry: usize) -> bool {
        let words = domains.bitset(self.index.var).0;
        self.entries[entry].1.iter().any(|&(word, bits)| words[word as usize] & bits != 0)
    }

    /// Cites why the result had none of the values at these places of a small index.
    fn explain_places(&self, places: u64, reason: &mut Reason) {
        let (min, max) = (reason.min(self.result), reason.max(self.result));
        let (mut below, mut above) = (None, None);
        for &(value, _) in self.entries.iter().filter(|entry| entry.1[0].1 & places != 0) {
            match value {
                _ if self.result.is_small() || (min..=max).contains(&value) => {
                    reason.cite(self.result.is_not(value))
                }
                _ if value < min => below = Some(self.result.above(value)),
                _ => above = above.or(Some(self.result.below(value))),
            }
        }
        reason.cite_all(below.into_iter().chain(above));
    }

    fn explain_result(&self, reason: &mut Reason) {
        let (index, lit, past) = (self.index, reason.lit(), **reason);
        let span = match lit.op {
            Op::IsNot => {
                let at = self.entries.partition_point(|entry| entry.0 < self.result.external(lit.value()));
                at..self.entries.len().min(at + 1)
            }
            _ => 0..self.entries.len(),
        };
        let is_refused = |entry: &&Entry| {
            self.result.is_refused_by(lit, entry.0) && past.root().contains(self.result, entry.0)
        };
        let places = self.entries[span].iter().filter(is_refused).flat_map(|entry| entry.1.iter().copied());
        if index.is_small() {
            reason.cite(Lit::within(index.var, !places.fold(0, |all, own| all | own.1)));
        } else if past.min(index) == past.max(index) {
            reason.cite(index.is(past.min(index)));
        } else if places.clone().map(|own| own.1.count_ones()).sum::<u32>() > MOST_PLACES_CITED {
            reason.blame(index);
        } else {
            let places =
                places.flat_map(|(word, bits)| ones(bits).map(move |at| i64::from(word) * 64 + at as i64));
            reason.cite_all(places.map(|place| Lit::compare(index.var, Op::IsNot, place)));
        }
    }
}

impl Propagator for Lookup {
    /// The entries that were possible when last seen, and room for a mask of the index.
    type Handles = (OpenSet, RefCell<Vec<u64>>);

    fn attach(&self, scope: &mut Scope) -> Self::Handles {
        scope.wake_on(&[self.index, self.result], Event::Domain);
        (OpenSet::new(scope, self.entries.len()), RefCell::default())
    }

    fn propagate(&self, (open, gone): &Self::Handles, domains: &mut Narrowing) -> Narrowed {
        let (index, result, gone) = (self.index, self.result, &mut *gone.borrow_mut());
        let (min, max, mut sides) = (domains.min(result), domains.max(result), 0);
        let (mut least, mut greatest, mut lost) = (i64::MAX, i64::MIN, SmallVec::<[i64; 16]>::new());
        gone.clear();
        open.retain(domains, |domains, at| {
            let (value, places) = &self.entries[at];
            if !self.is_possible(domains, at) {
                lost.extend((!self.is_wide).then_some(*value));
                return false;
            } else if domains.contains(result, *value) {
                (least, greatest) = (least.min(*value), *value);
                return true;
            }
            sides |= if *value < min {
                BELOW
            } else if *value > max {
                ABOVE
            } else {
                BETWEEN
            };
            gone.resize(domains.bitset(index.var).0.len(), 0);
            places.iter().for_each(|&(word, bits)| gone[word as usize] |= bits);
            false
        });
        if sides != 0 {
            domains.keep_rows(index, sides, |word| !gone[word])?;
        }
        // With no entry left, the index has only places beyond the list, which its own clauses rule out.
        if least <= greatest {
            domains.imply(result.at_least(least), RESULT)?;
            domains.imply(result.at_most(greatest), RESULT)?;
        }
        lost.into_iter().try_for_each(|value| domains.imply(result.is_not(value), RESULT))
    }

    fn explain(&self, _: &Self::Handles, reason: &mut Reason) {
        match reason.hint() {
            RESULT => self.explain_result(reason),
            _ if self.index.is_small() => {
                self.explain_places(reason.root().word(self.index.var) & !reason.lit().data, reason)
            }
            BELOW => reason.blame_min(self.result),
            ABOVE => reason.blame_max(self.result),
            _ => reason.blame(self.result),
        }
        if !self.index.is_small() && reason.lit() == Lit::FALSE && reason.hint() != RESULT {
            reason.blame(self.index);
        }
    }
}
