//! The search: forward checking on the tries, with the smallest domain first.
//!
//! One step is a chain of loads that each wait for the last, and ends in a branch that cannot be predicted. So the
//! search takes many of its newest frames at once, puts them all through each phase of a step, and keeps or drops them
//! by arithmetic.

use super::Searching;
use super::frame::{DONE, Frame};
use super::query::Query;
use super::trie::{Node, Tries, UNMADE};
use crate::processor::with_bit_instructions;
use crate::stats::Stats;

/// How many frames take a step together.
const WIDTH: usize = 32;
/// The passes between two updates of the costs.
const PASSES_AT_A_TIME: usize = 256;
/// The search pauses while so many solutions are waiting.
const MOST_SOLVED: usize = 256;
/// The cost of the variable that has failed least.
const GREATEST_COST: u64 = 1 << 12;
/// The tries are made anew when they take this many words.
const MOST_WORDS: usize = 1 << 24;

pub(super) struct Kernel<const VARS: usize, const SLOTS: usize> {
    tries: Tries,
    frames: Vec<Frame<VARS, SLOTS>>,
    /// Indices of frames: those that are unused, those with values left to try, and those that are solutions.
    free: Vec<u32>,
    stack: Vec<u32>,
    solved: Vec<u32>,
    /// Parts of the search that have not been started, as the domains of the variables.
    waiting: Vec<Vec<u32>>,
    failures: [u64; VARS],
    /// What each value beyond the first counts against a variable, which is less the more it has failed.
    costs: [u32; VARS],
    decisions: u64,
    steps: u64,
}

impl<const VARS: usize, const SLOTS: usize> Kernel<VARS, SLOTS> {
    pub fn new(query: &Query) -> Self {
        let (frames, free, stack, solved, waiting, decisions, steps) = Default::default();
        let (tries, failures, costs) = (Tries::new(&query.relations), [0; VARS], [1 << 8; VARS]);
        Kernel { tries, frames, free, stack, solved, waiting, failures, costs, decisions, steps }
    }

    #[inline(always)]
    fn search(&mut self, query: &Query) -> bool {
        if self.tries.size() > MOST_WORDS && self.solved.is_empty() {
            let parts = Vec::from_iter(std::iter::from_fn(|| self.take_oldest(query)));
            self.waiting.extend(parts);
            self.tries = Tries::new(&query.relations);
        }
        if self.stack.is_empty() {
            let Some(domains) = self.waiting.pop() else { return !self.solved.is_empty() };
            self.start(query, &domains);
        }
        for _ in 0..PASSES_AT_A_TIME {
            if self.stack.is_empty() || self.solved.len() >= MOST_SOLVED {
                break;
            }
            self.pass(query);
        }
        let least = self.failures[..query.columns.len()].iter().min().map_or(0, |least| least + 1);
        self.costs = self
            .failures
            .map(|own| ((GREATEST_COST * least / (own + 1)).clamp(1, GREATEST_COST) as u32) << 8);
        true
    }

    fn take_oldest(&mut self, query: &Query) -> Option<Vec<u32>> {
        let index = (!self.stack.is_empty()).then(|| self.stack.remove(0))?;
        self.free.push(index);
        Some(self.frames[index as usize].domains[..query.columns.len()].to_vec())
    }

    fn start(&mut self, query: &Query, domains: &[u32]) {
        let (nodes, classes) = ([UNMADE; SLOTS], [0; SLOTS]);
        let (sizes, done) =
            ([0; VARS], std::array::from_fn(|var| if var < domains.len() { 0 } else { DONE }));
        let mut frame = Frame { domains: [0; VARS], nodes, classes, sizes, done, var: 0 };
        frame.domains[..domains.len()].copy_from_slice(domains);
        for (at, slot) in query.slots.iter().enumerate() {
            let root = self.tries.roots[slot.relation];
            frame.enter(at, (root, self.tries.class(root)), query, &self.tries);
        }
        self.push(frame);
        let index = self.stack.pop();
        self.file(index.as_slice());
    }

    /// Each of the newest frames gives its variable a value.
    #[inline(always)]
    fn pass(&mut self, query: &Query) {
        let (mut buffer, width) = ([0; WIDTH], self.stack.len().min(WIDTH));
        let batch = &mut buffer[..width];
        batch.copy_from_slice(&self.stack[self.stack.len() - width..]);
        self.stack.truncate(self.stack.len() - width);
        self.branch(batch);
        self.descend(batch, query);
        self.file(batch);
        self.steps += width as u64;
    }

    /// Leaves each frame one value of its variable. A copy keeps the others.
    #[inline(always)]
    fn branch(&mut self, batch: &[u32]) {
        let mut forks = Sieve::<u32, WIDTH>::new();
        for &index in batch {
            let frame = &self.frames[index as usize];
            forks.keep_if(index, !frame.domains[frame.var()].is_power_of_two());
        }
        for &index in &*forks.kept() {
            let frame = &mut self.frames[index as usize];
            let (mut rest, var) = (*frame, frame.var());
            rest.domains[var] &= rest.domains[var] - 1;
            frame.domains[var] ^= rest.domains[var];
            self.push(rest);
        }
        self.decisions += forks.kept().len() as u64;
    }

    #[inline(always)]
    fn push(&mut self, frame: Frame<VARS, SLOTS>) {
        let index = self.free.pop().unwrap_or(self.frames.len() as u32);
        match self.frames.get_mut(index as usize) {
            Some(unused) => *unused = frame,
            None => self.frames.push(frame),
        }
        self.stack.push(index);
    }

    /// Moves the slots of each frame's variable down their tries.
    #[inline(always)]
    fn descend(&mut self, batch: &[u32], query: &Query) {
        let mut moves = Sieve::<Move, { 2 * WIDTH }>::new();
        for &index in batch {
            let frame = &mut self.frames[index as usize];
            let (var, bit) = (frame.var(), frame.domains[frame.var()]);
            frame.done[var] = DONE;
            for (slot, column) in query.columns[var] {
                let (mask, edge) =
                    self.tries.edge(frame.nodes[usize::from(slot) % SLOTS], column.into(), bit);
                moves.keep_if(Move { frame: index, slot, column, node: edge, class: 0 }, mask != bit);
            }
        }
        let moves = moves.kept();
        moves.iter_mut().for_each(|own| own.node = self.tries.follow(own.node));
        moves.iter_mut().for_each(|own| own.class = self.tries.class(own.node));
        for &Move { frame, slot, column, mut node, mut class } in &*moves {
            let (frame, slot) = (&mut self.frames[frame as usize], usize::from(slot));
            if node == UNMADE {
                let (root, bit) = (query.slots[slot].relation, frame.domains[frame.var()]);
                node = self.tries.child(frame.nodes[slot], column.into(), bit, root, &query.relations[root]);
                class = self.tries.class(node);
            }
            frame.enter(slot, (node, class), query, &self.tries);
        }
    }

    /// Puts each frame among those that go on, those that have failed, or the solutions.
    #[inline(always)]
    fn file(&mut self, batch: &[u32]) {
        let [mut open, mut failed, mut solved] = [(); 3].map(|()| Sieve::<u32, WIDTH>::new());
        for &index in batch {
            let frame = &mut self.frames[index as usize];
            let (last, rank) = (frame.var(), frame.choose(&self.costs));
            let (has_failed, is_done) = (rank >> 8 == 0, rank >> 31 == 1);
            self.failures[last] += u64::from(has_failed);
            failed.keep_if(index, has_failed);
            solved.keep_if(index, is_done);
            open.keep_if(index, !has_failed & !is_done);
        }
        self.stack.extend_from_slice(open.kept());
        self.free.extend_from_slice(failed.kept());
        self.solved.extend_from_slice(solved.kept());
    }
}

impl<const VARS: usize, const SLOTS: usize> Searching for Kernel<VARS, SLOTS> {
    fn run(&mut self, query: &Query) -> bool {
        with_bit_instructions(
            #[inline(always)]
            || self.search(query),
        )
    }

    fn take_solution(&mut self, query: &Query, rows: &mut Vec<usize>) -> bool {
        let Some(index) = self.solved.pop() else { return false };
        self.free.push(index);
        let nodes = &self.frames[index as usize].nodes[..query.slots.len()];
        rows.clear();
        rows.extend(nodes.iter().map(|&node| self.tries.first_row(node)));
        true
    }

    fn add(&mut self, domains: Vec<u32>) {
        self.waiting.push(domains);
    }

    fn split(&mut self, query: &Query) -> Option<Vec<u32>> {
        match self.waiting.len() {
            _ if self.stack.len() + self.waiting.len() < 2 => None,
            0 => self.take_oldest(query),
            _ => Some(self.waiting.remove(0)),
        }
    }

    fn stats(&self) -> Stats {
        let (decisions, failures) = (self.decisions, self.failures.iter().sum());
        Stats { decisions, undos: decisions, failures, propagations: self.steps, ..Stats::default() }
    }
}

/// A slot's way down its trie. Its node is first the edge that leads there.
#[derive(Clone, Copy, Default)]
struct Move {
    frame: u32,
    slot: u8,
    column: u8,
    node: Node,
    class: u32,
}

/// Takes up to `MOST` items, and keeps some with no branch.
struct Sieve<T, const MOST: usize> {
    items: [T; MOST],
    length: usize,
}

impl<T: Copy + Default, const MOST: usize> Sieve<T, MOST> {
    #[inline(always)]
    fn new() -> Self {
        Sieve { items: [T::default(); MOST], length: 0 }
    }

    #[inline(always)]
    fn keep_if(&mut self, item: T, is_kept: bool) {
        self.items[self.length % MOST] = item;
        self.length += usize::from(is_kept);
    }

    #[inline(always)]
    fn kept(&mut self) -> &mut [T] {
        &mut self.items[..self.length]
    }
}
