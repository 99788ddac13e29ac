//! A model of all-different groups as an exact cover problem, in Knuth's terms.
//!
//! An *item* is a variable, or one value of a group. An *option* gives a variable a value, and covers the variable's
//! item and one in each of its groups. No item may be covered twice. The *primary* ones must be covered: the
//! variables, and the values of a group that has no more of them than members.

use std::ops::Range;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::bits::{is_single, ones};
use crate::compile::Compiled;
use crate::constraints::{Constraint, Kind};
use crate::model::Model;
use crate::store::{Handle, Lit};

/// The values of a group may span this many for each member.
const WIDEST_SPAN: u64 = 64;

/// A variable's place in a group: its internal value `i` covers the item `first + i`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Member {
    pub var: u32,
    pub first: u32,
}

pub(super) struct Group {
    /// The group applies only where this holds.
    pub guard: Option<Lit>,
    pub members: Vec<Member>,
    pub items: Range<u32>,
    pub primary: Vec<u32>,
}

pub(super) struct Groups {
    pub all: Vec<Group>,
    /// The stored variables, the constant included. They are the first items.
    pub vars: usize,
    /// For each item that is no variable, its group.
    group_of: Vec<u32>,
    /// For each variable, its declared values, and its first items in the groups that have no guard.
    declared: Vec<u64>,
    unguarded: Vec<SmallVec<[u32; 4]>>,
    /// For each item, the position of the literal that took it in [`repeated_value`](Self::repeated_value), or a
    /// stale one.
    takers: Vec<u32>,
}

impl Groups {
    pub fn new(model: &Model, compiled: &Compiled) -> Option<Self> {
        let (domains, vars) = (&compiled.declared, compiled.vars().end);
        let word = |var| domains.plain(var).is_small().then(|| domains.word(var));
        let declared = (0..vars).map(word).collect::<Option<Vec<u64>>>()?;
        let (mut all, mut group_of) = (Vec::new(), Vec::new());
        let mut unguarded = vec![SmallVec::new(); vars as usize];
        for posted in model.constraints() {
            let first = vars.checked_add(u32::try_from(group_of.len()).ok()?)?;
            let group = Group::new(posted.constraint(), compiled, first)?;
            for member in group.members.iter().filter(|_| group.guard.is_none()) {
                unguarded[member.var as usize].push(member.first);
            }
            group_of.extend(group.items.clone().map(|_| all.len() as u32));
            all.push(group);
        }
        let takers = vec![0; vars as usize + group_of.len()];
        Some(Groups { all, vars: vars as usize, group_of, declared, unguarded, takers })
    }

    pub fn items(&self) -> usize {
        self.takers.len()
    }

    /// The members of the group that has this item; `None` if it is a variable.
    #[inline]
    pub fn members(&self, item: u32) -> Option<&[Member]> {
        Some(&self.all[self.group_of[(item as usize).checked_sub(self.vars)?] as usize].members)
    }

    /// Two of these literals that put one value in a group twice.
    pub fn repeated_value(&mut self, lits: &[Lit]) -> Option<[Lit; 2]> {
        let Groups { declared, unguarded, takers, .. } = self;
        let items = |lit: Lit| {
            let values = lit.data & declared[lit.var as usize];
            let firsts =
                if values != 0 && is_single(values) { &unguarded[lit.var as usize][..] } else { &[] };
            firsts.iter().map(move |first| (first + values.trailing_zeros()) as usize)
        };
        for (position, &lit) in lits.iter().enumerate() {
            for item in items(lit) {
                let taker = lits[..position].get(takers[item] as usize);
                if let Some(&taker) =
                    taker.filter(|own| own.var != lit.var && items(**own).any(|own| own == item))
                {
                    return Some([taker, lit]);
                }
                takers[item] = position as u32;
            }
        }
        None
    }
}

impl Group {
    /// The group whose items start at `first`, if the constraint is one.
    fn new(constraint: &Constraint, compiled: &Compiled, first: u32) -> Option<Self> {
        let (Compiled { variables, declared, .. }, vars) = (compiled, constraint.vars());
        let (vars, guard) = match constraint.kind() {
            Kind::AllDifferent(_) => (vars, None),
            Kind::OnlyIf(kind, relation, value) if matches!(**kind, Kind::AllDifferent(_)) => {
                let (guard, vars) = vars.split_last()?;
                (vars, Some(variables.expect_lit(guard.compare(*relation, *value))))
            }
            _ => return None,
        };
        let view = |&var| Some(variables.expect(var)).filter(|view| view.is_word());
        let views: Vec<Handle> = vars.iter().map(view).collect::<Option<_>>()?;
        let least = views.iter().map(|view| view.offset).min().unwrap_or(0);
        let span = views.iter().map(|&view| declared.max(view).abs_diff(least)).max().unwrap_or(0);
        if span > WIDEST_SPAN * views.len() as u64 {
            return None;
        }
        let items = first..first.checked_add(u32::try_from(span + 1).ok()?)?;
        let member = |view: &Handle| Member { var: view.var, first: first + (view.offset - least) as u32 };
        let members: Vec<Member> = views.iter().map(member).collect();
        let mut is_reached = vec![false; items.len()];
        for member in &members {
            ones(declared.word(member.var))
                .for_each(|at| is_reached[(member.first - first) as usize + at] = true);
        }
        let mut primary = Vec::from_iter(items.clone().filter(|item| is_reached[(item - first) as usize]));
        if primary.len() > members.len() {
            primary.clear();
        }
        // An option must not cover an item twice.
        let are_distinct = FxHashSet::from_iter(&members).len() == members.len();
        are_distinct.then_some(Group { guard, members, items, primary })
    }
}
