//! An assignment of variables to nodes that keeps each node's load within limits, repaired as edges go.

use std::sync::Arc;

use super::graph::Matrix;

const NOWHERE: usize = usize::MAX;

#[derive(Clone, Debug)]
pub(super) struct Flow<const IS_WORD: bool> {
    /// Each node's least and greatest load. One more node, the sink, has none.
    limits: Arc<[(usize, usize)]>,
    nodes: Vec<usize>,
    loads: Vec<usize>,
    /// After a failure: nodes that the variables in them, and `stranded`, cannot leave.
    obstacle: Matrix<IS_WORD>,
    stranded: usize,
}

impl<const IS_WORD: bool> Flow<IS_WORD> {
    pub fn new(variables: usize, limits: impl Iterator<Item = (usize, usize)>) -> Self {
        let limits: Arc<[_]> = limits.collect();
        let (loads, obstacle) = (vec![0; limits.len()], Matrix::new(1, limits.len() + 1));
        Flow { limits, nodes: vec![NOWHERE; variables], loads, obstacle, stranded: NOWHERE }
    }

    pub fn clear(&mut self) {
        self.nodes.fill(NOWHERE);
        self.loads.fill(0);
    }

    pub fn node_of(&self, variable: usize) -> usize {
        self.nodes[variable]
    }

    pub fn obstacle(&self) -> &Matrix<IS_WORD> {
        &self.obstacle
    }

    pub fn is_within(&self, variable: usize, nodes: &Matrix<IS_WORD>) -> bool {
        variable == self.stranded
            || self.nodes[variable] != NOWHERE && nodes.contains(0, self.nodes[variable])
    }

    /// Moves a variable, and returns the node that it left.
    fn assign(&mut self, variable: usize, node: usize) -> usize {
        let old = std::mem::replace(&mut self.nodes[variable], node);
        if old != NOWHERE {
            self.loads[old] -= 1;
        }
        if node != NOWHERE {
            self.loads[node] += 1;
        }
        old
    }

    /// Makes the flow complete and within its limits, if that is possible.
    pub fn repair(&mut self, edges: &Matrix<IS_WORD>) -> bool {
        self.stranded = NOWHERE;
        for variable in 0..self.nodes.len() {
            if self.nodes[variable] != NOWHERE && !edges.contains(variable, self.nodes[variable]) {
                self.assign(variable, NOWHERE);
            }
        }
        (0..self.nodes.len()).all(|variable| self.nodes[variable] != NOWHERE || self.place(variable, edges))
            && (0..self.loads.len())
                .all(|node| (self.loads[node]..self.limits[node].0).all(|_| self.supply(node, edges)))
    }

    /// Finds room for a variable, moving others along a shortest path.
    fn place(&mut self, variable: usize, edges: &Matrix<IS_WORD>) -> bool {
        self.obstacle.clear();
        // Each node reached, and the variable that would move to it.
        let mut reached = smallvec::SmallVec::<[(usize, usize); 64]>::new();
        self.obstacle.absorb(edges.row(variable), |node| reached.push((node, variable)));
        let (mut tested, mut expanded) = (0, 0);
        while let Some(&(full, _)) = reached.get(expanded) {
            if let Some(&free) =
                reached[tested..].iter().find(|&&(node, _)| self.loads[node] < self.limits[node].1)
            {
                let mut step = Some(free);
                while let Some((node, mover)) = step {
                    let left = self.assign(mover, node);
                    step = reached.iter().copied().find(|&(node, _)| node == left);
                }
                return true;
            }
            (tested, expanded) = (reached.len(), expanded + 1);
            for mover in (0..self.nodes.len()).filter(|&mover| self.nodes[mover] == full) {
                self.obstacle.absorb(edges.row(mover), |node| reached.push((node, mover)));
            }
        }
        self.stranded = variable;
        false
    }

    /// Raises a node's load by one, at the expense of a node that can spare a variable.
    fn supply(&mut self, wanting: usize, edges: &Matrix<IS_WORD>) -> bool {
        self.obstacle.clear();
        self.obstacle.insert(0, wanting);
        // Each node reached, the variable that would leave it, and the position of the node that it would go to.
        let mut reached = vec![(wanting, NOWHERE, 0)];
        let mut expanded = 0;
        while let Some(&(node, ..)) = reached.get(expanded) {
            if self.loads[node] > self.limits[node].0 {
                while expanded > 0 {
                    let (_, mover, to) = reached[expanded];
                    self.assign(mover, reached[to].0);
                    expanded = to;
                }
                return true;
            }
            for (mover, &from) in self.nodes.iter().enumerate() {
                if edges.contains(mover, node) && !self.obstacle.contains(0, from) {
                    self.obstacle.insert(0, from);
                    reached.push((from, mover, expanded));
                }
            }
            expanded += 1;
        }
        self.obstacle.invert();
        false
    }

    /// The graph in which an edge says that a variable can move from one node to another, or that a node can gain
    /// (to the sink) or lose (from the sink) a variable.
    pub fn moves(&self, edges: &Matrix<IS_WORD>, moves: &mut Matrix<IS_WORD>) {
        moves.clear();
        for (variable, &node) in self.nodes.iter().enumerate() {
            moves.row_mut(node).iter_mut().zip(edges.row(variable)).for_each(|(own, word)| *own |= word);
        }
        let sink = self.loads.len();
        for (node, (&load, &(least, most))) in self.loads.iter().zip(self.limits.iter()).enumerate() {
            if load < most {
                moves.insert(node, sink);
            }
            if load > least {
                moves.insert(sink, node);
            }
        }
    }
}
