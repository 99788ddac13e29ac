//! Min-conflicts as a task's search.

use quandary_engine::{Limits, Literal, MinConflicts, Program, Refusal, Solution, Stats, Stopped};

/// With no limit of its own, the search gives up after this many repairs.
const MOST_REPAIRS: u64 = 1_000_000;

/// Takes the assumptions and the seed. As a pointer, it is linked only into the programs that ask for it.
pub(crate) type Local =
    fn(&Program, Vec<Literal>, u64, Limits) -> Result<(Result<Solution, Stopped>, Stats), Refusal>;

pub(super) const MIN_CONFLICTS: Local = |program, assumptions, seed, mut limits| {
    if limits.timeout.is_none() {
        limits.decisions.get_or_insert(MOST_REPAIRS + program.model().variables().len() as u64);
    }
    let mut search = MinConflicts::new(program, assumptions, seed)?;
    Ok((search.solve(&limits), search.stats()))
};
