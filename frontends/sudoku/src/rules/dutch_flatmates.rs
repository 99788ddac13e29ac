//! Dutch flatmates: each 5 has a 1 just above it or a 9 just below it.

use quandary_engine::{Constraint, Var, any_of};

use super::common::{Claim, Encoder, GridRule, Windows, Wording};
use crate::geometry::Geometry;

const NAME: &str = "dutch-flatmates";

pub(super) static RULE: GridRule = GridRule {
    check: |geometry| (geometry.digits() == (1..=9)).then_some(()).ok_or("the digits 1 to 9"),
    windows: Some(Windows { cells, constraints, holds }),
    mirror_image: None,
    iss: Some("DutchFlatmates"),
    wording: &[Wording::of(Claim::All(&[NAME])).named("dutchflatmate")],
    ..GridRule::new(NAME, "Each 5 has a 1 just above it or a 9 just below it.")
};

/// Each cell, and then those above and below it.
fn cells(geometry: &Geometry) -> Vec<Vec<usize>> {
    let window =
        |index| [(0, 0), (-1, 0), (1, 0)].into_iter().filter_map(|step| geometry.step(index, step)).collect();
    (0..geometry.grid_size()).map(window).collect()
}

fn constraints(cells: &[usize], digits: &[Var], _: &mut Encoder<'_>) -> Vec<Constraint> {
    let mates =
        cells.iter().zip(digits).skip(1).map(|(&cell, digit)| digit.is(if cell < cells[0] { 1 } else { 9 }));
    vec![any_of(mates.chain([digits[0].is_not(5)]))]
}

fn holds(cells: &[usize], digits: &[i64], _: &Geometry) -> bool {
    digits[0] != 5
        || cells
            .iter()
            .zip(digits)
            .any(|(&cell, &digit)| cell < cells[0] && digit == 1 || cell > cells[0] && digit == 9)
}
