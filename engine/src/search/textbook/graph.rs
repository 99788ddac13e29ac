//! The constraint graph as the textbook draws it: one arc each way between two variables that constrain each other.

use std::ops::Range;

use crate::compile::Compiled;
use crate::model::Model;
use crate::refusal::Refusal;
use crate::store::Handle;

/// An `all_different` has a test for each two of its variables, so the graph can be far larger than the model.
const MOST_TESTS: usize = 4_000_000;
/// Nothing interrupts the revision of an arc, so a variable with more values than this has none.
const MOST_VALUES: u64 = 1 << 12;

/// One constraint's part in an arc.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Test {
    ends: [u32; 2],
    pub constraint: u32,
    /// In an `all_different`, the positions of the two ends.
    pub members: [u32; 2],
}

/// Revising it removes the values of `from` that no value of `to` supports.
pub(super) struct Arc {
    pub from: u32,
    pub to: u32,
    tests: Range<u32>,
}

/// Variable 0 stands for the constants.
pub(crate) struct Graph {
    /// By `from`, and then by `to`.
    pub(super) arcs: Vec<Arc>,
    /// Where each variable's arcs start.
    starts: Vec<u32>,
    tests: Vec<Test>,
    /// For each constraint, its views if it is an `all_different` in the graph.
    pub(super) differing: Vec<Box<[Handle]>>,
    /// For each constraint, whether the arcs say all that it does.
    pub(super) is_covered: Vec<bool>,
}

impl Graph {
    /// Takes the binary constraints and the `all_different`s that are about `branching` variables alone.
    pub fn new(model: &Model, compiled: &Compiled, branching: &[u32]) -> Result<Self, Refusal> {
        let mut is_node = vec![false; compiled.declared.forms.len()];
        branching.iter().for_each(|&var| is_node[var as usize] = compiled.declared.count(var) <= MOST_VALUES);
        let (mut tests, mut differing, mut is_covered) = (Vec::new(), Vec::new(), Vec::new());
        for (constraint, (posted, info)) in
            (0..).zip(model.constraints().iter().zip(&compiled.network.constraints))
        {
            let (before, has_nodes) = (tests.len(), info.scope.iter().all(|&var| is_node[var as usize]));
            let views = posted.constraint().differing_views(compiled).filter(|_| has_nodes);
            if let Some(views) = &views {
                if before + views.len().saturating_pow(2) > MOST_TESTS {
                    return Err(Refusal(format!(
                        "the textbook's algorithms take up to {MOST_TESTS} arcs, and this model has more"
                    )));
                }
                for (at, a) in (0..).zip(views) {
                    let others = (0..).zip(views).filter(|(_, b)| a.var != b.var);
                    tests.extend(others.map(|(to, b)| Test {
                        ends: [a.var, b.var],
                        constraint,
                        members: [at, to],
                    }));
                }
            } else if let (&[a, b], true) = (&info.scope[..], has_nodes) {
                tests.extend([[a, b], [b, a]].map(|ends| Test { ends, constraint, members: [0; 2] }));
            }
            is_covered.push(tests.len() > before);
            differing.push(views.unwrap_or_default().into());
        }
        tests.sort_unstable();
        let mut end = 0;
        let arcs = Vec::from_iter(tests.chunk_by(|a, b| a.ends == b.ends).map(|own| {
            end += own.len() as u32;
            Arc { from: own[0].ends[0], to: own[0].ends[1], tests: end - own.len() as u32..end }
        }));
        let start = |var| arcs.partition_point(|arc| arc.from < var) as u32;
        let starts = (0..=is_node.len() as u32).map(start).collect();
        Ok(Graph { arcs, starts, tests, differing, is_covered })
    }

    /// The numbers of a variable's arcs.
    pub(super) fn arcs_from(&self, var: u32) -> Range<usize> {
        self.starts[var as usize] as usize..self.starts[var as usize + 1] as usize
    }

    /// The number of the arc that runs the other way.
    pub(super) fn reverse(&self, arc: usize) -> usize {
        let Arc { from, to, .. } = self.arcs[arc];
        let own = self.arcs_from(to);
        own.start + self.arcs[own].partition_point(|other| other.to < from)
    }

    pub(super) fn tests(&self, arc: usize) -> &[Test] {
        let Range { start, end } = self.arcs[arc].tests;
        &self.tests[start as usize..end as usize]
    }

    /// Each neighbour of a variable, with the first constraint between them.
    pub fn neighbours(&self, var: u32) -> impl Iterator<Item = (u32, usize)> {
        self.arcs_from(var).map(|arc| (self.arcs[arc].to, self.tests(arc)[0].constraint as usize))
    }

    pub fn covers(&self, constraint: usize) -> bool {
        self.is_covered[constraint]
    }
}
