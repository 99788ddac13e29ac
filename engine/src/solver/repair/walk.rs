//! The breakout method over an [exact cover](super::groups): options that do not overlap, and weights on the items.
//!
//! A move takes an uncovered item at random, and its best option, which ejects those that it overlaps. If that would
//! lose weight, the item gets heavier instead, until it is worth the loss.

use smallvec::SmallVec;

use super::groups::Groups;
use crate::bits::{is_single, ones};
use crate::random::Random;
use crate::store::Domains;

#[derive(Clone, Default)]
struct Variable {
    /// The values that it may take, and the one that it has or last had.
    domain: u64,
    value: u32,
    /// Its first item in each group that applies.
    firsts: SmallVec<[u32; 4]>,
}

#[derive(Clone, Copy)]
struct Item {
    /// The variable whose option covers it, or the number of variables if none does.
    holder: u32,
    /// 0 unless it is primary.
    weight: i32,
    /// Its place among the uncovered items.
    position: u32,
}

/// A variable's option, as its rivals see it.
#[derive(Clone, Copy, Default)]
struct Holding {
    /// The weight of its items, which does not change while they are covered.
    weight: i32,
    /// The last option that was found to eject it, so that it counts once.
    rival: u64,
}

pub(super) struct Walk {
    vars: Vec<Variable>,
    items: Vec<Item>,
    /// One for each variable, and an empty one for the items that have no holder.
    holdings: Vec<Holding>,
    /// The primary items that have no holder.
    uncovered: Vec<u32>,
    /// How many options have been weighed.
    weighed: u64,
    random: Random,
}

impl Walk {
    pub fn new(groups: &Groups, seed: u64) -> Self {
        Walk {
            vars: vec![Variable::default(); groups.vars],
            items: vec![Item { holder: 0, weight: 0, position: 0 }; groups.items()],
            holdings: vec![Holding::default(); groups.vars + 1],
            uncovered: Vec::new(),
            weighed: 0,
            random: Random::seeded(seed),
        }
    }

    fn nobody(&self) -> u32 {
        self.vars.len() as u32
    }

    /// Takes the values of a solution as the last ones.
    pub fn adopt(&mut self, domains: &Domains) {
        (0..).zip(&mut self.vars).for_each(|(var, own)| own.value = domains.word(var).trailing_zeros());
    }

    /// Keeps as many of the last values as fit these domains and each other. Returns how many variables are open.
    pub fn start(&mut self, groups: &Groups, domains: &Domains) -> usize {
        let blank = Item { holder: self.nobody(), weight: 0, position: 0 };
        self.items.fill(blank);
        for ((var, own), item) in (0..).zip(&mut self.vars).zip(&mut self.items) {
            (own.domain, item.weight) = (domains.word(var), 1);
            own.firsts.clear();
        }
        for group in &groups.all {
            if let Some(guard) = group.guard {
                // A guard that is still open is settled here, as false if it can be.
                let domain = &mut self.vars[guard.var as usize].domain;
                if *domain & !guard.data != 0 {
                    *domain &= !guard.data;
                    continue;
                }
            }
            group.members.iter().for_each(|member| self.vars[member.var as usize].firsts.push(member.first));
            group.primary.iter().for_each(|&item| self.items[item as usize].weight = 1);
        }
        for (var, own) in (0..).zip(&mut self.vars) {
            own.value = if is_single(own.domain) { own.domain.trailing_zeros() } else { own.value };
            let is_free = |item: u32| self.items[item as usize].holder == blank.holder;
            if own.domain >> own.value & 1 == 1 && own.items(var, own.value).all(is_free) {
                let cover = |item: u32| {
                    self.items[item as usize].holder = var;
                    self.items[item as usize].weight
                };
                self.holdings[var as usize].weight = own.items(var, own.value).map(cover).sum();
            }
        }
        self.uncovered.clear();
        for (item, own) in
            (0..).zip(&mut self.items).filter(|(_, own)| own.holder == blank.holder && own.weight > 0)
        {
            own.position = self.uncovered.len() as u32;
            self.uncovered.push(item);
        }
        self.vars.iter().filter(|own| !is_single(own.domain)).count()
    }

    pub fn is_solved(&self) -> bool {
        self.uncovered.is_empty()
    }

    /// The values of the variables from 1.
    pub fn values(&self) -> impl Iterator<Item = i64> {
        self.vars[1..].iter().map(|own| own.value.into())
    }

    /// Makes so many moves, or fewer if they solve it.
    pub fn advance(&mut self, groups: &Groups, moves: u64) {
        for _ in 0..moves {
            let Some(&item) = self.uncovered.get(self.random.below(self.uncovered.len())) else { return };
            match self.best_option(groups, item) {
                Some((var, value)) => self.choose(var, value),
                None => self.items[item as usize].weight += 1,
            }
        }
    }

    /// The option for an item that gains most weight, unless all lose some. Ties are broken at random.
    #[inline]
    fn best_option(&mut self, groups: &Groups, item: u32) -> Option<(u32, u32)> {
        let (mut best, mut best_score, mut lot) = ((0, 0), -1, self.random.number() | 1);
        let mut weigh = |walk: &mut Self, var: u32, value: u32| {
            lot = lot.wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let score = i64::from(walk.gain(var, value)) << 16 | (lot >> 48) as i64;
            if score > best_score {
                (best, best_score) = ((var, value), score);
            }
        };
        match groups.members(item) {
            None => ones(self.vars[item as usize].domain).for_each(|value| weigh(self, item, value as u32)),
            Some(members) => {
                for members in members.chunks(64) {
                    let able = members.iter().rfold(0, |able, member| {
                        let value = item.wrapping_sub(member.first);
                        able << 1 | self.vars[member.var as usize].domain.unbounded_shr(value) & 1
                    });
                    ones(able).for_each(|at| weigh(self, members[at].var, item - members[at].first));
                }
            }
        }
        (best_score >= 0).then_some(best)
    }

    /// The weight that an option covers, less that of the options that it ejects.
    #[inline(always)]
    fn gain(&mut self, var: u32, value: u32) -> i32 {
        self.weighed += 1;
        self.vars[var as usize].items(var, value).fold(0, |gain, item| {
            let Item { holder, weight, .. } = self.items[item as usize];
            let holding = &mut self.holdings[holder as usize];
            let is_new = std::mem::replace(&mut holding.rival, self.weighed) != self.weighed;
            gain + weight - holding.weight * i32::from(is_new)
        })
    }

    fn choose(&mut self, var: u32, value: u32) {
        let (nobody, Walk { vars, items, holdings, uncovered, .. }) = (self.nobody(), &mut *self);
        for item in vars[var as usize].items(var, value) {
            let holder = items[item as usize].holder;
            let Some(ejected) = vars.get(holder as usize) else { continue };
            for item in ejected.items(holder, ejected.value) {
                let own = &mut items[item as usize];
                (own.holder, own.position) = (nobody, uncovered.len() as u32);
                uncovered.extend((own.weight > 0).then_some(item));
            }
        }
        (vars[var as usize].value, holdings[var as usize].weight) = (value, 0);
        for item in vars[var as usize].items(var, value) {
            let Item { weight, position, .. } = items[item as usize];
            items[item as usize].holder = var;
            holdings[var as usize].weight += weight;
            if weight > 0 {
                items[uncovered[uncovered.len() - 1] as usize].position = position;
                uncovered.swap_remove(position as usize);
            }
        }
    }
}

impl Variable {
    /// What it covers with this value, if it is variable number `var`.
    #[inline(always)]
    fn items(&self, var: u32, value: u32) -> impl Iterator<Item = u32> {
        std::iter::once(var).chain(self.firsts.iter().map(move |first| first + value))
    }
}
