//! Totalisers: clauses that count true literals in unary, built only as far as a count is asked for.

use std::ops::Range;

use crate::search::tree::Tree;
use crate::store::Lit;

struct Node {
    children: Option<[usize; 2]>,
    inputs: usize,
    /// Literal `k` is true if more than `k` of the inputs are.
    outputs: Vec<Lit>,
}

pub(super) struct Totalisers {
    nodes: Vec<Node>,
    /// The Booleans that are still free to be outputs.
    spare: Range<u32>,
}

impl Totalisers {
    pub fn new(spare: Range<u32>) -> Self {
        Totalisers { nodes: Vec::new(), spare }
    }

    /// Adds one for some literals, of which there is one at least, and returns its number.
    pub fn add(&mut self, inputs: &[Lit]) -> usize {
        let node = match inputs.split_at(inputs.len() / 2) {
            ([], only) => Node { children: None, inputs: 1, outputs: only.to_vec() },
            (left, right) => Node {
                children: Some([self.add(left), self.add(right)]),
                inputs: inputs.len(),
                outputs: Vec::new(),
            },
        };
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// A literal that is true if more than `count` inputs are, unless the spare Booleans have run out.
    pub fn more_than(&mut self, node: usize, count: usize, tree: &mut Tree) -> Option<Lit> {
        if count >= self.nodes[node].inputs {
            return Some(Lit::FALSE);
        }
        while let (known, Some([left, right])) = (self.nodes[node].outputs.len(), self.nodes[node].children)
            && known <= count
        {
            let output = tree.store().plain(self.spare.next()?).is(1);
            for from_left in 0..=known + 1 {
                let mut at_least = |child, count: usize| match count {
                    0 => Some(Lit::TRUE),
                    _ => self.more_than(child, count - 1, tree),
                };
                let premises = [at_least(left, from_left)?, at_least(right, known + 1 - from_left)?];
                tree.add_clause([!premises[0], !premises[1], output].into_iter());
            }
            self.nodes[node].outputs.push(output);
        }
        Some(self.nodes[node].outputs[count])
    }
}
