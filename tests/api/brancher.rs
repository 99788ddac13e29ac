//! A heuristic of one's own.

use quandary::{Brancher, Literal, State, Var};

use crate::model::queens;

/// Tries the upper half of the first open variable's values.
struct UpperHalf(Vec<Var>);

impl Brancher for UpperHalf {
    fn decide(&mut self, state: &State) -> Option<Literal> {
        let &open = self.0.iter().find(|&&var| state.size(var) > 1)?;
        Some(open.is_at_least(state.min(open).midpoint(state.max(open)) + 1))
    }
}

#[test]
fn a_brancher_sets_the_order_and_loses_no_solution() -> Result<(), Box<dyn std::error::Error>> {
    let (model, queens) = queens(8);
    let (mut solver, mut brancher) = (model.solver()?, UpperHalf(queens.clone()));
    let last_in_dictionary_order = solver.search().brancher(&mut brancher).solve()?.unwrap();
    assert_eq!(last_in_dictionary_order.values(&queens), [7, 3, 0, 2, 5, 1, 6, 4]);
    assert_eq!(solver.search().brancher(&mut brancher).count()?, 92);
    let mut no_opinion = |_: &State| None;
    assert_eq!(solver.search().brancher(&mut no_opinion).count()?, 92);
    Ok(())
}
