//! Lazy tries: the rows of a table that agree with some fixed columns, in whatever order those were fixed.
//!
//! A node stands for a set of rows, and knows the values that they leave to each column. A child is made when it is
//! first asked for, and all ways to one set of rows lead to one node.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

/// Distinct rows of values below 32.
#[derive(Default)]
pub(super) struct Relation {
    pub arity: usize,
    /// Row by row.
    pub cells: Vec<u8>,
    /// For each row, a number that it shares with all that it may clash with, or 0 if there are none.
    pub classes: Vec<u32>,
}

/// Where a node's words start.
pub(super) type Node = u32;

/// A node's words: the class of its row if it has just one, where its rows are listed and how many they are. Then each
/// column has the mask of its values, and where their children are listed.
const CLASS: usize = 0;
const FIRST_ROW: usize = 1;
const ROWS: usize = 2;
const COLUMNS: usize = 3;

/// Stands for a child that has not been made. The first words are all this, and list the children of a new node.
pub(super) const UNMADE: Node = 0;
const MOST_CHILDREN: usize = 32;

pub(super) struct Tries {
    words: Vec<u32>,
    rows: Vec<u32>,
    /// By a hash of the root and the masks, which settle the rows.
    nodes: FxHashMap<u64, Node>,
    pub roots: Vec<Node>,
}

impl Tries {
    pub fn new(relations: &[Relation]) -> Self {
        let (words, (rows, nodes, roots)) = (vec![UNMADE; MOST_CHILDREN], Default::default());
        let mut tries = Tries { words, rows, nodes, roots };
        for (index, relation) in relations.iter().enumerate() {
            let first = tries.rows.len();
            tries.rows.extend(0..relation.classes.len() as u32);
            let root = tries.node_of_rows_from(first, index, relation);
            tries.roots.push(root);
        }
        tries
    }

    /// About the memory that they take, in words.
    pub fn size(&self) -> usize {
        self.words.len() + self.rows.len() + 4 * self.nodes.len()
    }

    #[inline(always)]
    pub fn class(&self, node: Node) -> u32 {
        self.words[node as usize + CLASS]
    }

    pub fn first_row(&self, node: Node) -> usize {
        self.rows[self.words[node as usize + FIRST_ROW] as usize] as usize
    }

    /// For each column, first the mask of its values.
    #[inline(always)]
    pub fn columns(&self, node: Node, arity: usize) -> &[[u32; 2]] {
        self.words[node as usize + COLUMNS..][..2 * arity].as_chunks().0
    }

    /// A column's mask, and the edge for one of its values.
    #[inline(always)]
    pub fn edge(&self, node: Node, column: usize, bit: u32) -> (u32, u32) {
        let at = node as usize + COLUMNS + 2 * column;
        let (first, mask) = (self.words[at + 1], self.words[at]);
        (mask, first + (mask & (bit - 1)).count_ones())
    }

    /// The child at the end of an edge, or [`UNMADE`].
    #[inline(always)]
    pub fn follow(&self, edge: u32) -> Node {
        self.words[edge as usize]
    }

    /// The node of the rows that have this value in this column. It is made if need be.
    #[inline(never)]
    pub fn child(&mut self, node: Node, column: usize, bit: u32, root: usize, relation: &Relation) -> Node {
        let at = node as usize + COLUMNS + 2 * column;
        if self.words[at + 1] == 0 {
            self.words[at + 1] = self.words.len() as u32;
            self.words.resize(self.words.len() + self.words[at].count_ones() as usize, UNMADE);
        }
        let edge = self.edge(node, column, bit).1;
        if self.follow(edge) != UNMADE {
            return self.follow(edge);
        }
        let [start, count] = [FIRST_ROW, ROWS].map(|field| self.words[node as usize + field] as usize);
        let (first, value) = (self.rows.len(), bit.trailing_zeros() as u8);
        self.rows.resize(first + count, 0);
        let (old, new) = self.rows.split_at_mut(first);
        let mut kept = 0;
        for &row in &old[start..start + count] {
            new[kept] = row;
            kept += usize::from(relation.cells[row as usize * relation.arity + column] == value);
        }
        self.rows.truncate(first + kept);
        let child = self.node_of_rows_from(first, root, relation);
        self.words[edge as usize] = child;
        child
    }

    /// The node of the rows that end the list. They are dropped from it if they have a node already.
    fn node_of_rows_from(&mut self, first: usize, root: usize, relation: &Relation) -> Node {
        let (rows, arity) = (&self.rows[first..], relation.arity);
        let mut masks: SmallVec<[u32; 16]> = smallvec::smallvec![0; arity];
        for &row in rows {
            let values = &relation.cells[row as usize * arity..];
            masks.iter_mut().zip(values).for_each(|(mask, &value)| *mask |= 1 << (value % 32));
        }
        // The root is part of the key itself, so only the masks need to be compared.
        let key = FxBuildHasher.hash_one(&masks[..]) << 8 | root as u64;
        let has_masks = |&&node: &&Node| self.columns(node, arity).iter().map(|own| &own[0]).eq(&masks);
        if let Some(&known) = self.nodes.get(&key).filter(has_masks) {
            self.rows.truncate(first);
            return known;
        }
        let (node, class) =
            (self.words.len() as Node, if let &[row] = rows { relation.classes[row as usize] } else { 0 });
        self.words.extend([class, first as u32, rows.len() as u32]);
        self.words.extend(masks.iter().flat_map(|&mask| [mask, 0]));
        self.nodes.insert(key, node);
        node
    }
}
