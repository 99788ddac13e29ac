//! The part of an undirected graph that some literals choose, and its shape.

mod acyclic;
mod connected;

use std::sync::Arc;

use smallvec::SmallVec;

use super::constraint::{Comparisons, Constraint, Kind};
use super::weighted_count;
use crate::compile::Compiler;
use crate::propagator::Scope;
use crate::store::{Event, Handle, Lit};
use crate::variable::{Literal, ModelError, Var};

/// An undirected graph, of which literals choose a part, for [`connected`], [`tree`] and [`path`].
///
/// A node is chosen when its literal is true. An edge is chosen when its literal is true and both its ends are
/// chosen. Give `true` for what is not a matter of choice.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    nodes: Vec<Literal>,
    edges: Vec<Literal>,
    ends: Vec<[usize; 2]>,
}

impl Graph {
    /// A graph with no edges. Its nodes count from 0.
    pub fn new(nodes: impl IntoIterator<Item: Into<Literal>>) -> Self {
        Graph { nodes: nodes.into_iter().map(Into::into).collect(), ..Graph::default() }
    }

    /// Adds an edge between two nodes.
    pub fn add_edge(&mut self, a: usize, b: usize, is_chosen: impl Into<Literal>) -> &mut Self {
        self.edges.push(is_chosen.into());
        self.ends.push([a, b]);
        self
    }

    fn constraint(&self, kind: fn(Topology) -> Kind, more: &[Var]) -> Constraint {
        let literals = self.nodes.iter().chain(&self.edges);
        let comparisons = literals.clone().map(|literal| (literal.relation(), literal.value())).collect();
        let vars = literals.map(|literal| literal.var()).chain(more.iter().copied());
        Constraint::new(kind(Topology { comparisons, ends: self.ends[..].into() }), Vec::from_iter(vars))
    }
}

/// A [`Graph`] without its variables, which are those of the nodes and then of the edges.
#[derive(Clone, Debug)]
pub struct Topology {
    pub(crate) comparisons: Comparisons,
    ends: Arc<[[usize; 2]]>,
}

impl Topology {
    /// The two nodes of each edge.
    pub fn edges(&self) -> &[[usize; 2]] {
        &self.ends
    }
}

/// The chosen edges lead from any chosen node to any other.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let mut row = Graph::new(model.bools(4));
/// (1..4).for_each(|node| _ = row.add_edge(node - 1, node, true));
/// model.post(connected(&row));
/// assert_eq!(model.solver()?.count(), 1 + 10);
/// # Ok::<(), ModelError>(())
/// ```
pub fn connected(graph: &Graph) -> Constraint {
    graph.constraint(Kind::Connected, &[])
}

/// What is chosen is connected, has a node, and has no cycle.
///
/// ```
/// # use quandary_engine::*;
/// let (mut model, mut square) = (Model::new(), Graph::new([true; 4]));
/// for (a, b) in [(0, 1), (1, 2), (2, 3), (3, 0), (0, 2)] {
///     square.add_edge(a, b, model.bool());
/// }
/// model.post(tree(&square));
/// assert_eq!(model.solver()?.count(), 8);
/// # Ok::<(), ModelError>(())
/// ```
pub fn tree(graph: &Graph) -> Constraint {
    graph.constraint(Kind::Tree, &[])
}

/// What is chosen is one path, with the nodes `from` and `to` at its ends. If they are equal, it is that node alone.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let mut square = Graph::new(model.bools(4));
/// for (a, b) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
///     square.add_edge(a, b, true);
/// }
/// model.post(path(&square, 0, 2));
/// assert_eq!(model.solver()?.count(), 2);
/// # Ok::<(), ModelError>(())
/// ```
pub fn path(graph: &Graph, from: impl Into<Var>, to: impl Into<Var>) -> Constraint {
    graph.constraint(Kind::Path, &[from.into(), to.into()])
}

/// A graph as its propagators see it.
struct Links {
    nodes: Vec<Lit>,
    edges: Vec<Lit>,
    subjects: Vec<Handle>,
    ends: Arc<[[usize; 2]]>,
    /// For each node, its edges with their other ends.
    around: Vec<SmallVec<[(u32, u32); 4]>>,
}

impl Links {
    fn new(views: &[Handle], Topology { comparisons, ends }: &Topology) -> Result<Self, ModelError> {
        let mut nodes = Vec::from_iter(super::post::lits(views, comparisons));
        let edges = nodes.split_off(nodes.len() - ends.len());
        if let Some(node) = ends.iter().flatten().find(|&&node| node >= nodes.len()) {
            let advice =
                format!("an edge ends at node {node}, but there are {} and they count from 0", nodes.len());
            return Err(ModelError::bad_argument(advice));
        }
        let mut around = vec![SmallVec::new(); nodes.len()];
        for (edge, &[a, b]) in (0..).zip(&**ends) {
            around[a].push((edge, b as u32));
            around[b].push((edge, a as u32));
        }
        Ok(Links { nodes, edges, subjects: views[..comparisons.len()].into(), ends: ends.clone(), around })
    }

    fn watch(&self, scope: &mut Scope) {
        scope.wake_on(&self.subjects, Event::Domain);
    }

    /// Gives each edge a literal that is true exactly when it is chosen.
    fn reify_edges(&mut self, compiler: &mut Compiler) -> Result<(), ModelError> {
        for (edge, &[a, b]) in self.edges.iter_mut().zip(&*self.ends) {
            if compiler.holds(self.nodes[a]) && compiler.holds(self.nodes[b]) {
                continue;
            }
            let (parts, chosen) = ([*edge, self.nodes[a], self.nodes[b]], compiler.hidden(0..=1)?);
            parts.iter().for_each(|&part| compiler.clause([chosen.is(0), part]));
            compiler.clause(parts.iter().map(|&part| !part).chain([chosen.is(1)]));
            *edge = chosen.is(1);
            self.subjects.push(chosen);
        }
        Ok(())
    }
}

pub(super) fn post_connected(
    compiler: &mut Compiler,
    views: &[Handle],
    topology: &Topology,
) -> Result<(), ModelError> {
    compiler.add(connected::Connected(Arc::new(Links::new(views, topology)?)));
    Ok(())
}

/// A path is a tree with the right degrees, so `views` may end with the two ends of one.
pub(super) fn post_tree(
    compiler: &mut Compiler,
    views: &[Handle],
    topology: &Topology,
) -> Result<(), ModelError> {
    let (mut links, tips) = (Links::new(views, topology)?, &views[topology.comparisons.len()..]);
    links.reify_edges(compiler)?;
    let left_out = links.nodes.iter().map(|&node| !node);
    let edges_of_all = Handle::constant(links.nodes.len() as i64 - 1);
    weighted_count::post(
        compiler,
        links.edges.iter().copied().chain(left_out).map(|lit| (lit, 1)),
        edges_of_all,
    );
    tips.iter().for_each(|&tip| compiler.index_into(tip, links.nodes.len()));
    for (node, around) in links.around.iter().enumerate().filter(|_| !tips.is_empty()) {
        let edges = around.iter().map(|&(edge, _)| links.edges[edge as usize]);
        let degree = edges.chain(tips.iter().map(|tip| tip.is(node as i64))).map(|lit| (lit, 1));
        weighted_count::post(compiler, degree.chain([(!links.nodes[node], 2)]), Handle::constant(2));
    }
    let links = Arc::new(links);
    compiler.add(acyclic::Acyclic(links.clone()));
    compiler.add(connected::Connected(links));
    Ok(())
}
