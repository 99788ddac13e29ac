//! A state machine, unrolled along one line into the least decision diagram.

use std::ops::RangeInclusive;

use indexmap::{IndexMap, IndexSet};
use quandary_engine::{Automaton, Constraint, Table, Var, regular, table};

/// A table is quicker than a chain of states while it has no more rows than this.
const MOST_ROWS: usize = 256;

/// What a machine remembers.
pub(crate) type State = [i64; 4];
/// The states that may follow one, given the position on the line and its digit.
type Step<'a> = &'a dyn Fn(usize, State, i64) -> Vec<State>;
/// A digit, and the node of the next layer that it leads to.
type Edge = (i64, usize);

/// The lines of one length that a machine accepts.
#[derive(Clone)]
pub(crate) enum Diagram {
    Rows(Table),
    Nodes(Automaton),
}

impl Diagram {
    pub(crate) fn new(
        (length, digits): (usize, RangeInclusive<i64>),
        start: State,
        step: Step<'_>,
        accepts: &dyn Fn(State) -> bool,
    ) -> Self {
        let (mut states, mut layers) = (IndexSet::from([start]), Vec::new());
        for position in 0..length {
            let mut next = IndexSet::new();
            let mut edges_of = |&state: &State| -> Vec<Edge> {
                let moves = digits
                    .clone()
                    .flat_map(|digit| step(position, state, digit).into_iter().map(move |to| (digit, to)));
                moves.map(|(digit, to)| (digit, next.insert_full(to).0)).collect()
            };
            layers.push(states.iter().map(&mut edges_of).collect());
            states = next;
        }
        let layers = reduced(layers, states.into_iter().map(|state| accepts(state).then_some(0)).collect());
        match rows(&layers) {
            Some(rows) => Self::Rows(Table::new(length, rows)),
            None => Self::Nodes(automaton(&layers)),
        }
    }

    pub(crate) fn on(&self, line: &[Var]) -> Constraint {
        match self {
            Self::Rows(rows) => table(line, rows),
            Self::Nodes(nodes) => regular(line, nodes),
        }
    }
}

/// Drops the nodes that lead to no acceptance, and merges those with the same edges. `classes` are the last layer's.
fn reduced(mut layers: Vec<Vec<Vec<Edge>>>, mut classes: Vec<Option<usize>>) -> Vec<Vec<Vec<Edge>>> {
    for layer in layers.iter_mut().rev() {
        let mut distinct = IndexMap::<Vec<Edge>, ()>::new();
        let class_of = |edges: &Vec<Edge>| {
            let mut alive =
                Vec::from_iter(edges.iter().filter_map(|&(digit, to)| Some((digit, classes[to]?))));
            alive.sort_unstable();
            alive.dedup();
            (!alive.is_empty()).then(|| distinct.insert_full(alive, ()).0)
        };
        classes = layer.iter().map(class_of).collect();
        *layer = distinct.into_keys().collect();
    }
    layers
}

/// Every path, if there are few.
fn rows(layers: &[Vec<Vec<Edge>>]) -> Option<Vec<Vec<i64>>> {
    let mut paths = vec![(Vec::new(), 0)];
    for layer in layers {
        let longer = |(row, node): &(Vec<i64>, usize)| {
            Vec::from_iter(
                layer
                    .get(*node)
                    .into_iter()
                    .flatten()
                    .map(|&(digit, to)| ([&row[..], &[digit]].concat(), to)),
            )
        };
        paths = paths.iter().flat_map(longer).take(MOST_ROWS + 1).collect();
        if paths.len() > MOST_ROWS {
            return None;
        }
    }
    Some(paths.into_iter().map(|(row, _)| row).collect())
}

fn automaton(layers: &[Vec<Vec<Edge>>]) -> Automaton {
    let (mut moves, mut first) = (Vec::new(), 0);
    for layer in layers {
        let next = first + layer.len();
        for (node, edges) in (first..).zip(layer) {
            moves.extend(edges.iter().map(|&(digit, to)| (node, digit, next + to)));
        }
        first = next;
    }
    Automaton::new(0, moves, [first])
}
