//! A finite automaton, as a table of its transitions.

use indexmap::IndexSet;

use super::shared::Table;

/// A finite automaton over integers, for [`regular`](crate::regular). It need not be deterministic, and clones are cheap.
#[derive(Clone, Debug)]
pub struct Automaton {
    /// States are renumbered from 0, which is the start.
    pub(crate) states: usize,
    pub(crate) transitions: Table,
    pub(crate) accepting: Vec<i64>,
}

impl Automaton {
    /// An automaton whose transitions are `(from, value, to)`. States are any numbers.
    pub fn new(
        start: usize,
        transitions: impl IntoIterator<Item = (usize, i64, usize)>,
        accepting: impl IntoIterator<Item = usize>,
    ) -> Self {
        let mut states = IndexSet::from([start]);
        let mut number = |state: usize| states.insert_full(state).0 as i64;
        let transitions =
            Table::new(3, transitions.into_iter().map(|(from, value, to)| [number(from), value, number(to)]));
        let accepting = accepting.into_iter().map(number).collect();
        Automaton { states: states.len(), transitions, accepting }
    }
}
