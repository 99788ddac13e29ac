//! The exclusive or of literals.

use super::constraint::{Constraint, Kind};
use super::logic::over_literals;
use crate::compile::Compiler;
use crate::store::Lit;
use crate::variable::{Literal, ModelError};

/// Each literal doubles the clauses, so a longer chain is cut by hidden Booleans.
const LONGEST_LINK: usize = 4;

/// An odd number of the literals are true. `!odd(literals)` says that the number is even.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let presses = model.bools(5);
/// model.post(odd(&presses));
/// assert_eq!(model.solver()?.count(), 16);
/// # Ok::<(), ModelError>(())
/// ```
pub fn odd(literals: impl IntoIterator<Item: Into<Literal>>) -> Constraint {
    over_literals(Kind::Odd, literals)
}

pub(super) fn post(
    compiler: &mut Compiler,
    lits: impl Iterator<Item = Lit>,
    is_odd: bool,
) -> Result<(), ModelError> {
    let (mut link, mut lits) = (Vec::new(), lits.peekable());
    while let Some(lit) = lits.next() {
        if link.len() == LONGEST_LINK - 1 && lits.peek().is_some() {
            let so_far = compiler.hidden(0..=1)?.is(1);
            link.push(so_far);
            post_link(compiler, &link, false);
            link = vec![so_far];
        }
        link.push(lit);
    }
    post_link(compiler, &link, is_odd);
    Ok(())
}

/// A clause against each assignment of the wrong parity.
fn post_link(compiler: &mut Compiler, lits: &[Lit], is_odd: bool) {
    for wrong in (0..1_u32 << lits.len()).filter(|truths| (truths.count_ones() % 2 == 1) != is_odd) {
        compiler
            .clause(lits.iter().enumerate().map(|(at, &lit)| if wrong >> at & 1 == 1 { !lit } else { lit }));
    }
}
