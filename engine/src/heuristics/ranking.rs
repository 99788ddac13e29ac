//! A knockout tournament among the variables of a long group, so that an order need not look at each for each guess.

use std::ops::Range;

use super::VarOrder;
use crate::compile::Compiled;
use crate::store::{Digest, Domains, Followers, View};

/// The best of some variables, and how many of them are open.
#[derive(Clone, Copy, Default)]
struct Heat {
    winner: Option<View>,
    open: usize,
}

#[derive(Clone)]
pub(super) struct Ranking(Box<Digest<Heat>>);

impl Ranking {
    /// A ranking, if the group is long and the order compares its variables.
    pub fn new(
        order: VarOrder,
        vars: &[View],
        compiled: &Compiled,
        followers: &mut Followers,
    ) -> Option<Self> {
        if matches!(order, VarOrder::Input | VarOrder::Neighbour) {
            return None;
        }
        let dependencies = vars.iter().enumerate().flat_map(|(at, view)| {
            let columns = if order == VarOrder::Support { compiled.network.columns(view.var) } else { &[] };
            columns.iter().map(|column| column.row).chain([view.var]).map(move |var| (var, at))
        });
        Digest::new(followers, (vars.len(), compiled.longest_reread), dependencies).map(Ranking)
    }

    /// The open variable that `best` would pick from all, and how many are open. `best` is given a few at a time.
    pub fn refresh(
        &mut self,
        vars: &[View],
        (domains, followers): (&Domains, &mut Followers),
        best: impl Fn(&[View]) -> View,
    ) -> (Option<View>, usize) {
        let read = |run: Range<usize>| {
            let mut open = run.clone().filter(|&at| !domains.is_fixed(vars[at]));
            open.next().map_or(Heat::default(), |first| Heat {
                winner: Some(best(&vars[first..run.end])),
                open: 1 + open.count(),
            })
        };
        let join = |a: Heat, b: Heat| Heat {
            winner: a.winner.zip(b.winner).map(|(a, b)| best(&[a, b])).or(a.winner).or(b.winner),
            open: a.open + b.open,
        };
        let Heat { winner, open } = self.0.refresh(followers, read, join);
        (winner, open)
    }

    /// The open variable that has `skipped` others before it, as of the last refresh.
    pub fn nth(&self, vars: &[View], domains: &Domains, mut skipped: usize) -> Option<View> {
        let run = self.0.next_run(0, |heat| {
            let is_within = skipped < heat.open;
            skipped -= if is_within { 0 } else { heat.open };
            is_within
        })?;
        vars[run].iter().copied().filter(|&view| !domains.is_fixed(view)).nth(skipped)
    }
}
