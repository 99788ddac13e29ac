//! A position's candidates and the links between them, in flat arrays.

use std::ops::Not;

use crate::bits::size;
use crate::candidate::{Candidate, Set};
use crate::position::Position;

/// A search keeps a word for each two statements, so a position with more candidates has no chains.
const MOST_NODES: usize = 2500;

/// That a node, which is a candidate's index in the graph, is true or that it is false.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Statement(u16);

impl Statement {
    #[inline]
    pub fn new(node: usize, is_true: bool) -> Self {
        Statement((node * 2 + usize::from(is_true)) as u16)
    }

    #[inline]
    pub fn node(self) -> usize {
        self.index() / 2
    }

    #[inline]
    pub fn is_true(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl Not for Statement {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Statement(self.0 ^ 1)
    }
}

/// The links that a chain may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Links {
    /// Those between the places of one value.
    OneValue,
    /// Any weak link, and the strong ones within cells.
    InCells,
    All,
}

/// A list of numbers for each index.
struct Lists {
    items: Vec<u16>,
    starts: Vec<u32>,
}

impl Lists {
    fn with_room(lists: usize, items: usize) -> Self {
        let mut starts = Vec::with_capacity(lists + 1);
        starts.push(0);
        Lists { items: Vec::with_capacity(items), starts }
    }

    fn close(&mut self) {
        self.starts.push(self.items.len() as u32);
    }

    #[inline]
    fn range(&self, from: usize, to: usize) -> &[u16] {
        &self.items[self.starts[from] as usize..self.starts[to] as usize]
    }
}

/// How many of a set's nodes are left, and their exclusive or, which is the last of them once there is one.
#[derive(Clone, Copy, Default)]
pub(super) struct Remainder {
    pub count: u16,
    pub nodes: u16,
}

pub(super) struct Graph<'a> {
    pub position: &'a Position,
    /// In order. A cell with one candidate has no node, as nothing can follow from that.
    pub candidates: Vec<Candidate>,
    /// The sets that must have a true node.
    pub sets: Vec<Set>,
    pub remainders: Vec<Remainder>,
    members: Lists,
    /// For each node, its cell and then its groups.
    sets_of: Lists,
    /// For each node two lists of those that have just one other node: its cell, if that does; its groups.
    pairs_of: Lists,
    /// For each node two lists of the nodes that it excludes: all but those of the next; those that share a group.
    weak: Lists,
}

impl<'a> Graph<'a> {
    pub fn new(position: &'a Position) -> Option<Self> {
        let open = || position.empty_cells().map(|cell| (cell, position.count(cell))).filter(|own| own.1 > 1);
        let nodes = Some(open().map(|own| own.1).sum()).filter(|&nodes| nodes <= MOST_NODES)?;
        let mut graph = Graph {
            position,
            candidates: Vec::with_capacity(nodes),
            sets: Vec::with_capacity(2 * nodes),
            remainders: Vec::new(),
            members: Lists::with_room(2 * nodes, 4 * nodes),
            sets_of: Lists::with_room(nodes, 4 * nodes),
            pairs_of: Lists::with_room(2 * nodes, 4 * nodes),
            weak: Lists::with_room(2 * nodes, 12 * nodes),
        };
        let mut firsts = vec![u16::MAX; position.placed.len()];
        for (cell, _) in open() {
            firsts[cell] = graph.candidates.len() as u16;
            graph.candidates.extend(position.values(cell).map(|value| Candidate { cell, value }));
            graph.members.items.extend(firsts[cell]..graph.candidates.len() as u16);
            graph.members.close();
            graph.sets.push(Set::Cell(cell));
        }
        graph.link(&firsts)?;
        let remainder = |nodes: &[u16]| Remainder {
            count: nodes.len() as u16,
            nodes: nodes.iter().fold(0, |a, b| a ^ b),
        };
        graph.remainders = (0..graph.sets.len()).map(|set| remainder(graph.members(set))).collect();
        for node in 0..nodes {
            let (cell, groups) = graph.sets_of.range(node, node + 1).split_at(1);
            for sets in [cell, groups] {
                let is_pair = |&&set: &&u16| graph.remainders[usize::from(set)].count == 2;
                graph.pairs_of.items.extend(sets.iter().filter(is_pair));
                graph.pairs_of.close();
            }
        }
        Some(graph)
    }

    /// Adds the groups' sets and the weak links. Each cell's set is there, and has its first node in `firsts`.
    fn link(&mut self, firsts: &[u16]) -> Option<()> {
        let (position, structure) = (self.position, &*self.position.structure);
        let mut set_of = vec![u16::MAX; structure.groups.len() * structure.values.len()];
        let (mut last_linked_to, mut own_set) = (vec![usize::MAX; self.candidates.len()], 0);
        for (node, &candidate @ Candidate { cell, value }) in self.candidates.iter().enumerate() {
            own_set += usize::from(self.sets[own_set] != Set::Cell(cell));
            self.sets_of.items.push(own_set as u16);
            let mates = self.members.range(own_set, own_set + 1).iter().copied();
            self.weak.items.extend(mates.filter(|&mate| usize::from(mate) != node));
            let excluded = structure.excluded_by(candidate).iter();
            let excluded = excluded.filter_map(|other| self.candidates.binary_search(other).ok());
            self.weak.items.extend(excluded.map(|other| other as u16));
            self.weak.close();

            last_linked_to[node] = node;
            let node_in =
                |cell: usize| firsts[cell].checked_add(size(position.mask(cell) & ((1 << value) - 1)) as u16);
            let node_in = |cell: usize| node_in(cell).filter(|&node| node != u16::MAX);
            for group in structure.groups_of[cell].iter().map(|own| own.group) {
                let (own, places) = (&structure.groups[group], position.places(group, value));
                let set = &mut set_of[group * structure.values.len() + value];
                let (start, mut count) = (self.members.items.len(), 0);
                for other in own.cells_at(places).filter_map(node_in) {
                    count += 1;
                    self.members.items.push(other);
                    if std::mem::replace(&mut last_linked_to[usize::from(other)], node) != node {
                        self.weak.items.push(other);
                    }
                }
                if *set == u16::MAX && own.is_full && count == size(places) && count > 1 {
                    *set = u16::try_from(self.sets.len()).ok().filter(|&set| set < u16::MAX / 2)?;
                    self.sets.push(Set::Places { group, value });
                    self.members.close();
                } else {
                    self.members.items.truncate(start);
                }
                self.sets_of.items.extend((*set != u16::MAX).then_some(*set));
            }
            self.weak.close();
            self.sets_of.close();
        }
        Some(())
    }

    #[inline]
    pub fn members(&self, set: usize) -> &[u16] {
        self.members.range(set, set + 1)
    }

    /// The nodes that are false if this one is true.
    #[inline]
    pub fn excluded(&self, node: usize, links: Links) -> &[u16] {
        self.weak.range(2 * node + usize::from(links == Links::OneValue), 2 * node + 2)
    }

    #[inline]
    pub fn sets_of(&self, node: usize, links: Links) -> &[u16] {
        let all = self.sets_of.range(node, node + 1);
        match links {
            Links::OneValue => &all[1..],
            Links::InCells => &all[..1],
            Links::All => all,
        }
    }

    /// Those of [`sets_of`](Self::sets_of) that are strong links.
    #[inline]
    pub fn pairs_of(&self, node: usize, links: Links) -> &[u16] {
        let (first, last) = (usize::from(links == Links::OneValue), usize::from(links != Links::InCells));
        self.pairs_of.range(2 * node + first, 2 * node + last + 1)
    }

    /// The nodes that are true if this one is false, each with the set of the two.
    pub fn partners(&self, node: usize, links: Links) -> impl Iterator<Item = (usize, usize)> {
        let sets = self.pairs_of(node, links).iter().map(|&set| usize::from(set));
        sets.map(move |set| (usize::from(self.remainders[set].nodes) ^ node, set))
    }
}
