//! Sequences that an automaton or a decision diagram accepts, as a chain of tables between hidden states.

use std::borrow::Borrow;

use indexmap::IndexSet;

use super::constraint::{Constraint, Kind};
use super::table;
use crate::compile::Compiler;
use crate::store::Handle;
use crate::table::{Automaton, Table};
use crate::variable::{ModelError, Var, collect};

/// The automaton accepts the variables' values, read in order.
///
/// ```
/// # use quandary_engine::*;
/// let no_two_ones = Automaton::new(0, [(0, 0, 0), (0, 1, 1), (1, 0, 0)], [0, 1]);
/// let mut model = Model::new();
/// let bits = model.bools(5);
/// model.post(regular(&bits, &no_two_ones));
/// assert_eq!(model.solver()?.count(), 13);
/// # Ok::<(), ModelError>(())
/// ```
pub fn regular(vars: impl IntoIterator<Item: Borrow<Var>>, automaton: &Automaton) -> Constraint {
    Constraint::new(Kind::Regular(automaton.clone()), collect(vars))
}

/// The variables' values, read in order, lead along the `edges` of a multi-valued decision diagram from node 0 to a
/// node that no edge leaves. Each edge is `(from, value, to)`.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let pair = model.vars(2, 1..=9);
/// model.post(mdd(&pair, [(0, 1, 1), (0, 2, 1), (0, 3, 2), (1, 5, 3), (1, 6, 3), (2, 7, 3)]));
/// assert_eq!(model.solver()?.count(), 5);
/// # Ok::<(), ModelError>(())
/// ```
pub fn mdd(
    vars: impl IntoIterator<Item: Borrow<Var>>,
    edges: impl IntoIterator<Item = (usize, i64, usize)>,
) -> Constraint {
    let edges = Vec::from_iter(edges);
    let inner: IndexSet<usize> = edges.iter().map(|edge| edge.0).collect();
    let ends = edges.iter().map(|edge| edge.2).chain([0]).filter(|node| !inner.contains(node));
    regular(vars, &Automaton::new(0, edges.iter().copied(), ends))
}

/// If the states lie in layers, as a decision diagram's do: each layer's states, and the moves from it by their
/// positions. Each table then has only its own layer's rows.
fn layers(automaton: &Automaton, length: usize) -> Option<Vec<(IndexSet<i64>, Table)>> {
    let mut moves = vec![Vec::new(); automaton.states];
    automaton.transitions.rows().for_each(|row| moves[row[0] as usize].push((row[1], row[2])));
    let (mut layers, mut states, mut seen) = (Vec::new(), IndexSet::from([0]), 1);
    for _ in 0..length {
        let mut next = IndexSet::new();
        let own = (0..)
            .zip(&states)
            .flat_map(|(from, &state)| moves[state as usize].iter().map(move |own| (from, own)));
        let table =
            Table::new(3, own.map(|(from, &(value, to))| [from, value, next.insert_full(to).0 as i64]));
        seen += next.len();
        if next.is_empty() || seen > automaton.states {
            return None;
        }
        states.clone_from(&next);
        layers.push((next, table));
    }
    Some(layers)
}

pub(super) fn post(
    compiler: &mut Compiler,
    views: &[Handle],
    automaton: &Automaton,
) -> Result<(), ModelError> {
    let layers = (automaton.states > views.len()).then(|| layers(automaton, views.len())).flatten();
    let layers = layers.unwrap_or_default();
    let all = ((0..automaton.states as i64).collect(), automaton.transitions.clone());
    let mut state = Handle::constant(0);
    for (at, &view) in views.iter().enumerate() {
        let (states, moves) = layers.get(at).unwrap_or(&all);
        let next = compiler.hidden(0..states.len() as i64)?;
        table::post(compiler, &[state, view, next], moves, None)?;
        state = next;
    }
    let accepting: IndexSet<i64> = automaton.accepting.iter().copied().collect();
    for (number, _) in
        (0..).zip(&layers.last().unwrap_or(&all).0).filter(|(_, state)| !accepting.contains(*state))
    {
        compiler.clause([state.is_not(number)]);
    }
    Ok(())
}
