//! A segment tree: a summary of a long list, which follows the search at a cost that depends on what changed and not on the length.
//!
//! The list is cut into *runs*. Their summaries are the leaves of a binary tree, in which each node joins two.

use std::ops::Range;

use super::notices::{NoticeBoard, Notices};

/// A list with no more members than this is quicker to read again than to follow.
pub(crate) const LONGEST_REREAD: usize = 256;

#[derive(Clone, Debug)]
pub(crate) struct SegmentTree<S> {
    list: Notices,
    length: usize,
    run: usize,
    /// The root is node 1, and the children of node `i` are `2i` and `2i + 1`. The second half are the leaves.
    nodes: Vec<S>,
    /// The nodes of one depth that are being brought up to date.
    stale: Vec<usize>,
}

impl<S: Copy + Default> SegmentTree<S> {
    /// A tree, if the list is longer than `longest_reread`. `subscribe` is told how many runs there are and how long
    /// each is, and returns notices of the runs that change.
    pub fn new(
        length: usize,
        longest_reread: usize,
        subscribe: impl FnOnce(usize, usize) -> Notices,
    ) -> Option<Self> {
        (length > longest_reread).then(|| {
            let run = longest_reread.isqrt().max(1);
            let leaves = length.div_ceil(run).next_power_of_two();
            let list = subscribe(leaves, run);
            SegmentTree { list, length, run, nodes: vec![S::default(); 2 * leaves], stale: Vec::new() }
        })
    }

    /// The summary of the whole list. `read` summarises a run, which may be empty, and `join` two in their order.
    pub fn refresh(
        &mut self,
        notices: &mut NoticeBoard,
        read: impl Fn(Range<usize>) -> S,
        join: impl Fn(S, S) -> S,
    ) -> S {
        let leaves = self.nodes.len() / 2;
        self.stale.clear();
        self.stale.extend(notices.drain(self.list).map(|leaf| leaves + leaf));
        for &leaf in &self.stale {
            self.nodes[leaf] = read(self.positions(leaf));
        }
        while self.stale.first().is_some_and(|&node| node > 1) {
            self.stale.iter_mut().for_each(|node| *node /= 2);
            self.stale.dedup();
            for &node in &self.stale {
                self.nodes[node] = join(self.nodes[2 * node], self.nodes[2 * node + 1]);
            }
        }
        self.nodes[1]
    }

    /// The positions from `from` of the first run that is `wanted`, as of the last refresh.
    ///
    /// `wanted` is asked about stretches from left to right, and of those that it wants, about their halves.
    pub fn next_run(&self, from: usize, mut wanted: impl FnMut(S) -> bool) -> Option<Range<usize>> {
        let leaves = self.nodes.len() / 2;
        let mut node = (from < self.length).then_some(leaves + from / self.run)?;
        loop {
            node >>= node.trailing_zeros();
            while node < 2 * leaves && wanted(self.nodes[node]) {
                node *= 2;
            }
            if node >= 2 * leaves {
                let Range { start, end } = self.positions(node / 2);
                return (start < end).then_some(start.max(from)..end);
            }
            node = Some(node + 1).filter(|next| !next.is_power_of_two())?;
        }
    }

    /// The positions of all the runs that are `wanted`.
    pub fn positions_where(&self, wanted: impl Fn(S) -> bool + Copy) -> impl Iterator<Item = usize> {
        std::iter::successors(self.next_run(0, wanted), move |run| self.next_run(run.end, wanted)).flatten()
    }

    fn positions(&self, leaf: usize) -> Range<usize> {
        let start = (leaf - self.nodes.len() / 2) * self.run;
        start.min(self.length)..(start + self.run).min(self.length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn a_tree_agrees_with_reading_the_list_and_reads_only_what_changed() {
        let mut random = Random::seeded(1);
        for (length, longest_reread) in [(1, 0), (2, 1), (7, 0), (8, 4), (33, 9), (257, 256), (1000, 256)] {
            let (mut notices, mut values) = (NoticeBoard::default(), vec![0; length]);
            let subscribe = |runs, run| notices.add(runs, (0..length).map(|at| (at as u32, at / run)));
            let mut tree = SegmentTree::new(length, longest_reread, subscribe).unwrap();
            for round in 0..200 {
                let changes = random.below_u64(4) as usize;
                for _ in 0..changes {
                    let at = random.below_u64(length as u64) as usize;
                    values[at] = random.below_u64(100);
                    notices.touch(at as u32);
                }
                let runs_read = std::cell::Cell::new(0);
                let read = |run: Range<usize>| {
                    runs_read.set(runs_read.get() + 1);
                    values[run].iter().copied().max().unwrap_or(0)
                };
                assert_eq!(Some(&tree.refresh(&mut notices, read, u64::max)), values.iter().max());
                assert!(round == 0 || runs_read.get() <= changes);

                let (from, bound) = (random.below_u64(length as u64 + 1) as usize, random.below_u64(100));
                let (mut next, mut found) = (from, Vec::new());
                while let Some(run) = tree.next_run(next, |greatest| greatest > bound) {
                    assert!(run.start == from || values[run.clone()].iter().any(|&value| value > bound));
                    next = run.end;
                    found.extend(run.filter(|&at| values[at] > bound));
                }
                assert_eq!(found, (from..length).filter(|&at| values[at] > bound).collect::<Vec<_>>());
            }
        }
    }
}
