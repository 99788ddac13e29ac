//! Directed graphs as bit matrices: reachability, and strongly connected components.

use crate::bits::ones;

/// Rows of bits. A set of nodes is a matrix of one row. `IS_WORD` says that a row is one word, which makes every loop
/// over a row vanish.
#[derive(Clone, Debug, Default)]
pub(super) struct Matrix<const IS_WORD: bool> {
    words: Vec<u64>,
    stride: usize,
    pub rows: usize,
}

impl<const IS_WORD: bool> Matrix<IS_WORD> {
    pub fn new(rows: usize, columns: usize) -> Self {
        let stride = columns.div_ceil(64);
        Matrix { words: vec![0; rows * stride], stride, rows }
    }

    fn stride(&self) -> usize {
        if IS_WORD { 1 } else { self.stride }
    }

    pub fn clear(&mut self) {
        self.words.fill(0);
    }

    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.stride()..][..self.stride()]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        let stride = self.stride();
        &mut self.words[row * stride..][..stride]
    }

    pub fn contains(&self, row: usize, column: usize) -> bool {
        self.row(row)[if IS_WORD { 0 } else { column / 64 }] >> (column % 64) & 1 != 0
    }

    pub fn insert(&mut self, row: usize, column: usize) {
        self.row_mut(row)[if IS_WORD { 0 } else { column / 64 }] |= 1 << (column % 64);
    }

    /// Adds `nodes` to the set, and tells `fresh` of each that was not in it.
    pub fn absorb(&mut self, nodes: &[u64], mut fresh: impl FnMut(usize)) {
        for (chunk, (own, &word)) in self.row_mut(0).iter_mut().zip(nodes).enumerate() {
            ones(word & !*own).for_each(|at| fresh(chunk * 64 + at));
            *own |= word;
        }
    }

    pub fn invert(&mut self) {
        self.words.iter_mut().for_each(|word| *word = !*word);
    }

    /// The set of the nodes that can be reached from `starts`, themselves included.
    pub fn reach(&self, starts: impl IntoIterator<Item = usize>) -> Self {
        let mut reached = Self::new(1, self.rows);
        let mut waiting: Vec<usize> = starts.into_iter().collect();
        waiting.iter().for_each(|&node| reached.insert(0, node));
        while let Some(node) = waiting.pop() {
            reached.absorb(self.row(node), |next| waiting.push(next));
        }
        reached
    }
}

/// Gabow's path-based algorithm. With sets as bits it takes a step for each node, not for each edge.
#[derive(Clone, Debug, Default)]
pub(super) struct Components<const IS_WORD: bool> {
    /// For each node, the nodes of its component.
    pub of: Matrix<IS_WORD>,
    /// The nodes that have been met, and those of them that are in no finished component.
    sets: Matrix<IS_WORD>,
    /// The nodes being explored.
    path: Vec<usize>,
    /// Those of them that may each be the first of a component. Until that is finished, a node's row in `of` holds
    /// the unfinished nodes that came before it.
    firsts: Vec<usize>,
}

const MET: usize = 0;
const UNFINISHED: usize = 1;

impl<const IS_WORD: bool> Components<IS_WORD> {
    pub fn new(nodes: usize) -> Self {
        Components {
            of: Matrix::new(nodes, nodes),
            sets: Matrix::new(2, nodes),
            path: Vec::new(),
            firsts: Vec::new(),
        }
    }

    /// Finds the components of the nodes that can be reached from `roots`.
    #[inline(always)]
    pub fn find(&mut self, graph: &Matrix<IS_WORD>, roots: impl Iterator<Item = usize>) {
        self.sets.clear();
        for root in roots {
            if !self.sets.contains(MET, root) {
                self.enter(root, graph);
            }
            while let Some(&node) = self.path.last() {
                let fresh = graph.row(node).iter().zip(self.sets.row(MET)).map(|(next, met)| next & !met);
                match fresh.enumerate().find(|&(_, word)| word != 0) {
                    Some((chunk, word)) => self.enter(chunk * 64 + word.trailing_zeros() as usize, graph),
                    None => self.leave(node),
                }
            }
        }
    }

    #[inline(always)]
    fn enter(&mut self, node: usize, graph: &Matrix<IS_WORD>) {
        self.of.row_mut(node).copy_from_slice(self.sets.row(UNFINISHED));
        self.sets.insert(MET, node);
        self.sets.insert(UNFINISHED, node);
        self.path.push(node);
        self.firsts.push(node);
        let leads_before =
            |first: &mut usize| graph.row(node).iter().zip(self.of.row(*first)).any(|(a, b)| a & b != 0);
        while self.firsts.pop_if(leads_before).is_some() {}
    }

    #[inline(always)]
    fn leave(&mut self, node: usize) {
        self.path.pop();
        if self.firsts.pop_if(|first| *first == node).is_none() {
            return;
        }
        for (own, unfinished) in self.of.row_mut(node).iter_mut().zip(self.sets.row_mut(UNFINISHED)) {
            (*own, *unfinished) = (*unfinished & !*own, *own);
        }
        let stride = self.of.stride();
        for chunk in 0..stride {
            for member in ones(self.of.row(node)[chunk]).map(|at| chunk * 64 + at) {
                self.of.words.copy_within(node * stride..(node + 1) * stride, member * stride);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    fn check<const IS_WORD: bool>(nodes: usize, random: &mut Random) {
        let (mut graph, mut components) = (Matrix::<IS_WORD>::new(nodes, nodes), Components::new(nodes));
        for _ in 0..random.below_u64(3 * nodes as u64) {
            graph.insert(random.below_u64(nodes as u64) as usize, random.below_u64(nodes as u64) as usize);
        }
        components.find(&graph, 0..nodes);
        let reached: Vec<_> = (0..nodes).map(|node| graph.reach([node])).collect();
        for (a, b) in (0..nodes).flat_map(|a| (0..nodes).map(move |b| (a, b))) {
            assert_eq!(components.of.contains(a, b), reached[a].contains(0, b) && reached[b].contains(0, a));
        }
    }

    #[test]
    fn a_component_is_the_nodes_that_reach_each_other() {
        let mut random = Random::seeded(1);
        for nodes in 1..=64 {
            check::<true>(nodes, &mut random);
            check::<false>(3 * nodes, &mut random);
        }
    }
}
