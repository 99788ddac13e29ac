//! A cage whose digits add up to the number, and may repeat.

use quandary_engine::{Constraint, Var};
use quandary_puzzle::Board;

use super::common::{Draft, Encoder, Filled, Iss, Mark, MarkKind, checks, iss};
use crate::geometry::Geometry;

const NAME: &str = "sum";

pub(crate) static KIND: MarkKind = MarkKind {
    about: |_, _| "The digits in a cage marked Σ add up to its number, and may repeat.".to_owned(),
    numbers: 1..=1,
    is_unordered: true,
    shows_in_terminal: true,
    iss: Iss { read: read_iss, ..Iss::numbered("Sum") },
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(cage: &Mark, _: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    vec![encoder.adds_up(&cage.cells, cage.value())]
}

fn verify(cage: &Mark, digits: &[i64], _: &Filled<'_>) -> Result<(), String> {
    checks::adds_up(digits, cage.value())
}

fn draw(cage: &Mark, geometry: &Geometry, board: &mut Board) {
    board.add_cage(cage.places(geometry), format!("Σ{}", cage.value()));
}

/// A sum with coefficients, or with a cell twice, is a setter's own rule.
fn read_iss(item: &iss::Item<'_>) -> iss::Drafts {
    let cells = item.cells(1)?;
    let are_distinct = indexmap::IndexSet::<&usize>::from_iter(&cells).len() == cells.len();
    let total = item.number(0).ok().filter(|&total| total >= 0 && are_distinct);
    Ok(Vec::from_iter(total.map(|total| Draft::new(Some(total), cells))))
}
