//! The messages of "so many of these hold": a value's odds are lowered by the weight of its rivals, for each place left.

use std::ops::Range;

use super::TEMPER;
use super::aligned::{self, leading};
use super::odds::{Octet, Odds, bits, lanes, send, sum};
use crate::bits::{is_single, ones};
use crate::compile::CountedGroup;
use crate::constraints::common_window;
use crate::store::Domains;

/// A number for each value of a group, with room for a member's last octet to stick out.
type ByValue = [f32; 72];

#[inline(always)]
fn octet(by_value: &mut ByValue, first: usize) -> &mut Octet {
    by_value[first % 64..].first_chunk_mut().expect("there are eight more after any of the first 64")
}

/// Updates the rule that a variable takes one of the values in `word`.
#[inline(always)]
pub(super) fn choose_one(word: u64, odds: &mut [Octet], inverses: &mut [Octet]) {
    if is_single(word) {
        return;
    }
    let mut weights = [0.0; 8];
    for (byte, (odds, inverses)) in odds.iter().zip(&*inverses).enumerate() {
        let open = bits(word, byte);
        weights = lanes(|at| weights[at] + odds[at] * inverses[at] * open[at]);
    }
    // The compiler would otherwise do all of the sum above lane by lane.
    let total = sum(std::hint::black_box(weights));
    match odds.len() {
        2 => return aligned::send(word, leading(odds), leading(inverses), [total; 16]),
        4 => return aligned::send(word, leading(odds), leading(inverses), [total; 32]),
        _ => {}
    }
    for (byte, (odds, inverses)) in odds.iter_mut().zip(inverses).enumerate() {
        let wanted = lanes(|at| total - TEMPER * odds[at] * inverses[at]);
        send(odds, inverses, bits(word, byte), wanted);
    }
}

#[derive(Clone)]
struct Member {
    var: u32,
    /// The group's number for the variable's internal value 0.
    shift: usize,
    odds: Range<usize>,
    inverses: Box<[Octet]>,
}

#[derive(Clone)]
pub(super) struct CountFactor {
    /// Those that are open at the root.
    members: Vec<Member>,
    /// The position and the domain of each member that is open now.
    open: Vec<(usize, u64)>,
    /// How many of the members may take each value.
    places: ByValue,
    /// The weight of leaving a place unused: 1, or 0 if the count is exact.
    slack: ByValue,
    has_repeats: bool,
    /// The octets of each member, if all have as many and none is shifted.
    common_width: Option<usize>,
}

impl CountFactor {
    pub fn accepts(group: &CountedGroup, declared: &Domains) -> bool {
        group.views.is_empty() || common_window(declared, &group.views).is_some()
    }

    pub fn new(group: &CountedGroup, root: &Domains, odds: &Odds) -> Self {
        let start = common_window(root, &group.views).unwrap_or(0);
        let values = group.views.iter().fold(0, |values, &view| values | root.window(view, start));
        let (mut members, mut places, mut slack) = (Vec::new(), [0.0; 72], [0.0; 72]);
        for at in ones(values) {
            let (least, most) = group.limits_of(start + at as i64, values.count_ones() as usize);
            (places[at], slack[at]) = (most.min(group.views.len()) as f32, f32::from(least < most));
        }
        for &view in &group.views {
            match root.value(view) {
                Some(value) => places[(value - start) as usize] -= 1.0,
                None => members.push(Member {
                    var: view.var,
                    shift: (view.offset - start) as usize,
                    odds: odds.range(view.var),
                    inverses: odds.of(view.var).into(),
                }),
            }
        }
        let is_common = |&width: &usize| members.iter().all(|own| own.shift == 0 && own.odds.len() == width);
        CountFactor {
            common_width: members.first().map(|first| first.odds.len()).filter(is_common),
            open: vec![(0, 0); members.len()],
            members,
            has_repeats: places.iter().any(|&places| places > 1.0),
            places,
            slack,
        }
    }

    #[inline(always)]
    pub fn update(&mut self, domains: &Domains, odds: &mut Odds) {
        if !self.has_repeats {
            return match self.common_width {
                Some(2) => self.update_aligned::<16>(domains, odds),
                Some(4) => self.update_aligned::<32>(domains, odds),
                _ => self.update_with(
                    domains,
                    odds,
                    #[inline(always)]
                    |_, _, weights| weights,
                ),
            };
        }
        let mut left = self.places;
        for member in &self.members {
            let word = domains.word(member.var);
            left[(member.shift + word.trailing_zeros() as usize) % 64] -= f32::from(is_single(word));
        }
        let mut shares = left.map(|left| 1.0 / if left > 1.0 { left } else { 1.0 });
        // A rival counts only as far as it is not in one of the other places already.
        self.update_with(
            domains,
            odds,
            #[inline(always)]
            |first, odds, weights| {
                let share = *octet(&mut shares, first);
                lanes(|at| weights[at] * share[at] * (1.0 + share[at] * odds[at]) / (1.0 + odds[at]))
            },
        );
    }

    /// Returns how many there are.
    #[inline(always)]
    fn list_open(&mut self, domains: &Domains) -> usize {
        let (open, mut count) = (&mut self.open[..], 0);
        for (at, member) in self.members.iter().enumerate() {
            let word = domains.word(member.var);
            open[count] = (at, word);
            count += usize::from(!is_single(word));
        }
        count
    }

    /// As [`update_with`](Self::update_with), for the usual all-different of `N` values, whose totals fit in registers.
    #[inline(always)]
    fn update_aligned<const N: usize>(&mut self, domains: &Domains, odds: &mut Odds) {
        let mut totals = *leading::<N>(self.slack.as_chunks_mut().0);
        let (count, members, odds) = (self.list_open(domains), &mut self.members[..], &mut odds.octets[..]);
        for &(member, word) in &self.open[..count] {
            let Member { odds: range, inverses, .. } = &mut members[member];
            aligned::add(word, *leading(&mut odds[range.start..]), *leading(inverses), &mut totals);
        }
        for &(member, word) in &self.open[..count] {
            let Member { odds: range, inverses, .. } = &mut members[member];
            aligned::send(word, leading(&mut odds[range.start..]), leading(inverses), totals);
        }
    }

    /// `rivalry` gets the number of an octet's first value, its odds and its weights.
    #[inline(always)]
    fn update_with(
        &mut self,
        domains: &Domains,
        odds: &mut Odds,
        mut rivalry: impl FnMut(usize, Octet, Octet) -> Octet,
    ) {
        let mut totals = self.slack;
        let count = self.list_open(domains);
        for &(member, word) in &self.open[..count] {
            let Member { shift, odds: range, inverses, .. } = &self.members[member];
            for (byte, (odds, inverses)) in odds.octets[range.clone()].iter().zip(inverses).enumerate() {
                let (first, open) = (shift + 8 * byte, bits(word, byte));
                let (own, total) =
                    (rivalry(first, *odds, lanes(|at| odds[at] * inverses[at])), octet(&mut totals, first));
                *total = lanes(|at| total[at] + own[at] * open[at]);
            }
        }
        for &(member, word) in &self.open[..count] {
            let Member { shift, odds: range, inverses, .. } = &mut self.members[member];
            for (byte, (odds, inverses)) in odds.octets[range.clone()].iter_mut().zip(inverses).enumerate() {
                let first = *shift + 8 * byte;
                let (own, total) =
                    (rivalry(first, *odds, lanes(|at| odds[at] * inverses[at])), *octet(&mut totals, first));
                send(odds, inverses, bits(word, byte), lanes(|at| total[at] - TEMPER * own[at]));
            }
        }
    }
}
