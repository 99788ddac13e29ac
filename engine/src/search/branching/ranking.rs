//! A knockout tournament among the variables of a long group, so that an order need not look at each for each guess.

use std::ops::Range;

use crate::compile::Compiled;
use crate::orders::VarOrder;
use crate::store::{Domains, Handle, NoticeBoard, SegmentTree};

/// The best of some variables, and how many of them are open.
#[derive(Clone, Copy, Default)]
struct Best {
    winner: Option<Handle>,
    open: usize,
}

#[derive(Clone)]
pub(super) struct Ranking(SegmentTree<Best>);

impl Ranking {
    /// A ranking, if the group is long and the order compares its variables.
    pub fn new(
        order: VarOrder,
        vars: &[Handle],
        compiled: &Compiled,
        notices: &mut NoticeBoard,
    ) -> Option<Self> {
        if matches!(order, VarOrder::Input | VarOrder::Neighbour) {
            return None;
        }
        let dependencies = vars.iter().enumerate().flat_map(|(at, view)| {
            let columns = if order == VarOrder::Support { compiled.network.columns(view.var) } else { &[] };
            columns.iter().map(|column| column.row).chain([view.var]).map(move |var| (var, at))
        });
        let subscribe = |runs, run| notices.add(runs, dependencies.map(|(var, at)| (var, at / run)));
        SegmentTree::new(vars.len(), compiled.longest_reread, subscribe).map(Ranking)
    }

    /// The open variable that `best` would pick from all, and how many are open. `best` is given a few at a time.
    pub fn refresh(
        &mut self,
        vars: &[Handle],
        (domains, notices): (&Domains, &mut NoticeBoard),
        best: impl Fn(&[Handle]) -> Handle,
    ) -> (Option<Handle>, usize) {
        let read = |run: Range<usize>| {
            let mut open = run.clone().filter(|&at| !domains.is_fixed(vars[at]));
            open.next().map_or(Best::default(), |first| Best {
                winner: Some(best(&vars[first..run.end])),
                open: 1 + open.count(),
            })
        };
        let join = |a: Best, b: Best| Best {
            winner: a.winner.zip(b.winner).map(|(a, b)| best(&[a, b])).or(a.winner).or(b.winner),
            open: a.open + b.open,
        };
        let Best { winner, open } = self.0.refresh(notices, read, join);
        (winner, open)
    }

    /// The open variable that has `skipped` others before it, as of the last refresh.
    pub fn nth(&self, vars: &[Handle], domains: &Domains, mut skipped: usize) -> Option<Handle> {
        let run = self.0.next_run(0, |best| {
            let is_within = skipped < best.open;
            skipped -= if is_within { 0 } else { best.open };
            is_within
        })?;
        vars[run].iter().copied().filter(|&view| !domains.is_fixed(view)).nth(skipped)
    }
}
