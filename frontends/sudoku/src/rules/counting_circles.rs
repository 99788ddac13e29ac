//! Counting circles: a digit in one of them is in exactly that many of them.

use quandary_engine::{Constraint, Var, count, sum};
use quandary_puzzle::{Board, Shape};

use super::common::{Claim, Encoder, Filled, Iss, Mark, MarkKind, Wording, checks};
use crate::geometry::Geometry;

const NAME: &str = "counting-circles";

pub(super) static KIND: MarkKind = MarkKind {
    about: |_, _| {
        "A digit in a circle that has no line tells how many such circles hold that digit.".to_owned()
    },
    is_unordered: true,
    weight: |_, digits| digits,
    iss: Iss::cells("CountingCircles"),
    wording: &[Wording::of(Claim::Marks(&[NAME]))
        .named("countingcircle")
        .stated(&["circle how many circle"])],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(_: &Mark, cells: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    let tallies = Vec::from_iter(encoder.digits().map(|digit| encoder.model.bool() * digit));
    let counts = encoder.digits().zip(&tallies).map(|(digit, &times)| count(cells, digit, times));
    counts.chain([sum(&tallies).equals(cells.len() as i64)]).collect()
}

fn verify(_: &Mark, digits: &[i64], _: &Filled<'_>) -> Result<(), String> {
    digits.iter().try_for_each(|&digit| {
        let found = checks::times(digits, digit);
        checks::require(found == digit, &format!("{found} of the circles have {digit}"))
    })
}

fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    mark.places(geometry).into_iter().for_each(|cell| board.add_shape(cell, Shape::Ring));
}
