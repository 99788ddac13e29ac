//! One search in all lanes, with the solutions, order and counters that it would have in one.
//!
//! What becomes of a node depends on that node alone. So the lanes work ahead on the open nodes that come first in
//! depth-first order, and note their fates in a tree. A *reader* follows through that tree, and only it tells the host.

use super::choose;
use super::host::{HandOver, Host, Next};
use super::lane::{MOST_LANES, Rows, each};
use super::plan::{Chunk, Plan};
use super::vector::Simd;
use crate::stats::{Stats, Strategy};

/// The node that stands before the first open one and after the last.
const ENDS: usize = 0;

#[derive(Clone, Copy, Default)]
enum Fate {
    #[default]
    Waiting,
    Running,
    Failed,
    /// The solution is the row of this spare node.
    Solved(usize),
    /// `var` has `value` on the left, and its other values on the right.
    Guessed {
        left: usize,
        right: usize,
        var: u8,
        value: u16,
    },
}

#[derive(Clone, Copy, Default)]
struct Node {
    fate: Fate,
    rounds: u64,
    /// Its neighbours among the nodes that are waiting or running.
    before: usize,
    after: usize,
}

#[derive(Default)]
pub(super) struct Ahead {
    nodes: Vec<Node>,
    /// A row for each node. A left one needs none, since it stays in its parent's lane.
    rows: Vec<Chunk>,
    chunks: usize,
    free: Vec<usize>,
    in_lane: [usize; MOST_LANES],
    /// The node that the reader is at, while there is a job.
    cursor: Option<usize>,
    /// The right nodes that it has yet to read, shallowest first.
    stack: Vec<usize>,
    /// Whether the host has heard of the solution at the cursor.
    is_paused: bool,
    job: usize,
    effort: Stats,
    budget_start: u64,
}

impl Ahead {
    pub fn is_busy(&self) -> bool {
        self.cursor.is_some()
    }

    pub fn clear(&mut self) {
        (self.cursor, self.is_paused, self.budget_start) = (None, false, 0);
        self.effort = Stats::default();
        self.nodes.clear();
        self.free.clear();
        self.stack.clear();
    }

    pub fn begin(&mut self, job: usize, row: &[Chunk]) {
        (self.job, self.chunks, self.effort.strategy) = (job, row.len(), Strategy::Lanes);
        let [_ends, root] = [self.add(), self.add()];
        self.row_mut(root).copy_from_slice(row);
        self.insert(root, ENDS);
        self.cursor = Some(root);
    }

    /// The effort as far as the reader has come.
    pub fn effort(&self) -> Stats {
        Stats { undos: self.effort.decisions - self.stack.len() as u64, ..self.effort }
    }

    #[inline(always)]
    fn add(&mut self) -> usize {
        if let Some(node) = self.free.pop() {
            return node;
        }
        self.nodes.push(Node::default());
        self.rows.resize(self.rows.len().max(self.nodes.len() * self.chunks), [0; 8]);
        self.nodes.len() - 1
    }

    #[inline(always)]
    fn row_mut(&mut self, node: usize) -> &mut [Chunk] {
        &mut self.rows[node * self.chunks..][..self.chunks]
    }

    #[inline(always)]
    fn insert(&mut self, node: usize, before: usize) {
        let after = std::mem::replace(&mut self.nodes[before].after, node);
        self.nodes[after].before = node;
        self.nodes[node] = Node { fate: Fate::Waiting, rounds: 0, before, after };
    }

    /// Gives the node in a lane its fate, and takes it from among the open ones.
    #[inline(always)]
    fn close(&mut self, lane: usize, rounds: u64, fate: Fate) {
        let node = &mut self.nodes[self.in_lane[lane]];
        let Node { before, after, .. } = std::mem::replace(node, Node { fate, rounds, ..*node });
        (self.nodes[before].after, self.nodes[after].before) = (after, before);
    }

    #[inline(always)]
    pub fn fail(&mut self, lane: usize, rounds: u64) {
        self.close(lane, rounds, Fate::Failed);
    }

    #[inline(always)]
    pub fn solve<S: Simd>(&mut self, lane: usize, rounds: u64, rows: &mut Rows<'_, S>) {
        let spare = self.add();
        rows.read(lane, self.row_mut(spare));
        self.close(lane, rounds, Fate::Solved(spare));
    }

    /// The lane goes on with the chosen variable's least value.
    #[inline(always)]
    pub fn guess<S: Simd>(
        &mut self,
        lane: usize,
        rounds: u64,
        rows: &mut Rows<'_, S>,
        plan: &Plan,
        key: u16,
    ) {
        let (left, right) = (self.add(), self.add());
        let row = self.row_mut(right);
        rows.read(lane, row);
        let var = choose::variable(key, plan, row);
        let mask = &mut row[var / 8][var % 8];
        let value = *mask & mask.wrapping_neg();
        (*mask, *rows.mask(lane, var)) = (*mask ^ value, value);
        self.insert(right, self.in_lane[lane]);
        self.insert(left, self.in_lane[lane]);
        self.close(lane, rounds, Fate::Guessed { left, right, var: var as u8, value });
        (self.in_lane[lane], self.nodes[left].fate) = (left, Fate::Running);
    }

    /// Gives the first waiting nodes to the `idle` lanes. Returns those that got one.
    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, idle: u32, rows: &mut Rows<'_, S>) -> u32 {
        let (mut node, mut filled) = (self.nodes[ENDS].after, 0);
        for lane in each(idle) {
            while matches!(self.nodes[node].fate, Fate::Running) {
                node = self.nodes[node].after;
            }
            if node == ENDS {
                break;
            }
            rows.write(lane, self.row_mut(node));
            (self.in_lane[lane], self.nodes[node].fate) = (node, Fate::Running);
            filled |= 1 << lane;
        }
        filled
    }

    /// Reads as far as fates are known. Says whether the lanes should go on, as they do unless the job pauses or ends.
    #[inline(always)]
    pub fn read(&mut self, simd: impl Simd, host: &mut impl Host, row: &mut [Chunk]) -> bool {
        let (budget, most_decisions) = host.budgets();
        while let Some(at) = self.cursor {
            let Node { fate, rounds, .. } = self.nodes[at];
            self.effort.propagations += if self.is_paused { 0 } else { rounds };
            let next = match fate {
                Fate::Waiting | Fate::Running => return true,
                Fate::Guessed { left, right, var, value } => {
                    let decisions = self.effort.decisions;
                    if decisions - self.budget_start >= budget || decisions >= most_decisions {
                        self.row_mut(right).as_flattened_mut()[usize::from(var)] |= value;
                        self.stack.push(right);
                        self.hand_over(host, decisions >= most_decisions);
                        break;
                    }
                    self.stack.push(right);
                    self.free.push(at);
                    (self.cursor, self.effort.decisions) = (Some(left), decisions + 1);
                    continue;
                }
                Fate::Failed => {
                    self.effort.failures += 1;
                    Next::Continue
                }
                Fate::Solved(_) if std::mem::take(&mut self.is_paused) => host.after_pause(),
                Fate::Solved(spare) => {
                    row[..self.chunks].copy_from_slice(self.row_mut(spare));
                    self.free.push(spare);
                    host.solved(simd, self.job, row, 1)
                }
            };
            if next == Next::ContinueAfresh {
                self.budget_start = self.effort.decisions;
            }
            match next {
                Next::Pause => {
                    self.is_paused = true;
                    break;
                }
                Next::HandOver => self.hand_over(host, false),
                Next::Continue | Next::ContinueAfresh if !self.stack.is_empty() => {
                    self.free.push(at);
                    self.cursor = self.stack.pop();
                }
                _ => {
                    host.ended(self.job, self.effort(), None);
                    self.clear();
                }
            }
        }
        false
    }

    /// What the lanes have found out beyond the cursor is dropped, since it depends on how many they are.
    fn hand_over(&mut self, host: &mut impl Host, is_out_of_decisions: bool) {
        let stack = std::mem::take(&mut self.stack);
        let rows = stack.iter().flat_map(|node| &self.rows[node * self.chunks..][..self.chunks]);
        host.ended(
            self.job,
            self.effort(),
            Some(HandOver { rows: rows.copied().collect(), is_out_of_decisions }),
        );
        self.clear();
    }
}
