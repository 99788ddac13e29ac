//! A rellik cage: its digits differ, and no one or more of them add up to the number.

use std::collections::BTreeSet;

use quandary_engine::{Constraint, Var, all_different, any_of, sum};
use quandary_puzzle::Board;

use super::common::{Claim, Encoder, Filled, Iss, Mark, MarkKind, Wording, checks};
use crate::geometry::Geometry;

const NAME: &str = "rellik";

pub(super) static KIND: MarkKind = MarkKind {
    about: |_, _| {
        "No digit repeats in a cage marked ≠, and no one or more of its digits add up to its number."
            .to_owned()
    },
    numbers: 1..=1,
    is_unordered: true,
    check: |mark, geometry| {
        (geometry.values() <= 16 && mark.value() > 0)
            .then_some(())
            .ok_or("a number above 0, and at most 16 digits")
    },
    weight: |_, digits| 1 << digits.saturating_sub(5),
    shows_in_terminal: true,
    iss: Iss::numbered("RellikCage"),
    wording: &[Wording::of(Claim::Marks(&[NAME])).named("rellik rellikcage")],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(cage: &Mark, cells: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    let (used, mut constraints) = encoder.used_digits(cells);
    let mut sets: Vec<(Vec<Var>, i64)> = vec![(Vec::new(), 0)];
    for (digit, &is_used) in encoder.digits().zip(&used).filter(|&(digit, _)| digit > 0) {
        let have_room =
            sets.iter().filter(|(set, total)| set.len() < cells.len() && total + digit <= cage.value());
        sets.extend(Vec::from_iter(
            have_room.map(|(set, total)| ([&set[..], &[is_used]].concat(), total + digit)),
        ));
    }
    let barred = sets.into_iter().filter(|&(_, total)| total == cage.value());
    constraints.extend(barred.map(|(set, _)| any_of(set.into_iter().map(|is_used| !is_used))));
    constraints.extend([all_different(cells), sum(used).equals(cells.len() as i64)]);
    constraints
}

fn verify(cage: &Mark, digits: &[i64], _: &Filled<'_>) -> Result<(), String> {
    checks::all_differ(cage, digits)?;
    let with = |sums: BTreeSet<i64>, digit: &i64| sums.iter().flat_map(|sum| [*sum, sum + digit]).collect();
    checks::require(
        !digits.iter().fold([0].into(), with).contains(&cage.value()),
        "some of the digits add up to it",
    )
}

fn draw(cage: &Mark, geometry: &Geometry, board: &mut Board) {
    board.add_cage(cage.places(geometry), format!("≠{}", cage.value()));
}
