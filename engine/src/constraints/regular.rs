//! Sequences that an automaton accepts, as a chain of tables between hidden states.

use std::borrow::Borrow;

use super::constraint::{Constraint, Kind};
use super::table;
use crate::compile::Compiler;
use crate::store::Handle;
use crate::table::Automaton;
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

pub(super) fn post(
    compiler: &mut Compiler,
    views: &[Handle],
    automaton: &Automaton,
) -> Result<(), ModelError> {
    let mut state = Handle::constant(0);
    for &view in views {
        let next = compiler.hidden(0..automaton.states as i64)?;
        table::post(compiler, &[state, view, next], &automaton.transitions, None)?;
        state = next;
    }
    for rejecting in (0..automaton.states as i64).filter(|state| !automaton.accepting.contains(state)) {
        compiler.clause([state.is_not(rejecting)]);
    }
    Ok(())
}
