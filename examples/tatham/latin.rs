//! What the examples on Latin squares share.

use quandary::puzzle::{InputError, Record, Violation};
use quandary::{Model, Var, all_different};

use crate::id::{lines, pick, split};
use crate::tatham::cell;

/// Like [`split`], for a square grid.
pub fn split_square<'a>(record: &Record<'a>) -> Result<(usize, &'a str), InputError> {
    match split(record)? {
        (rows, columns, description) if rows == columns => Ok((rows, description)),
        _ => Err(record.error(record.text(), "expected a square grid")),
    }
}

/// Cells that hold 1 to `side` once in each row and column.
pub fn square(model: &mut Model, side: usize) -> Vec<Var> {
    let cells = model.vars(side * side, 1..=side as i64);
    for (name, line) in lines(side, side) {
        model.post(all_different(pick(&cells, &line))).label(name);
    }
    cells
}

/// Checks a [`square`] and its givens, of which there may be none.
pub fn verify(answer: &[i64], side: usize, givens: &[Option<i64>]) -> Result<(), Violation> {
    if let Some(changed) =
        givens.iter().zip(answer).position(|(given, &value)| given.is_some_and(|given| given != value))
    {
        return Err(Violation::new("the givens", "one was changed").at([cell(changed, side)]));
    }
    for (name, line) in lines(side, side) {
        if let Some(missing) = (1..=side as i64).find(|value| !pick(answer, &line).contains(value)) {
            let cells = line.iter().map(|&position| cell(position, side));
            return Err(Violation::new(name, format!("{missing} is missing")).at(cells));
        }
    }
    Ok(())
}
