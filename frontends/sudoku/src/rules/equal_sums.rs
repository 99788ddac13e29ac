//! Sets of cells that all have the same sum.

use quandary_engine::{Constraint, Var};
use quandary_puzzle::Board;

use super::common::{Encoder, Filled, Iss, MANY, Mark, MarkKind, checks, placement};
use crate::geometry::Geometry;

const NAME: &str = "equal-sums";

pub(super) static KIND: MarkKind = MarkKind {
    about: |_, _| {
        "Cages with = and the same cell in their corners have the same sum. Digits may repeat.".to_owned()
    },
    groups: 2..=MANY,
    iss: Iss::cells("EqualSum"),
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(mark: &Mark, _: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    encoder.balance(&Vec::from_iter(mark.groups()))
}

fn verify(mark: &Mark, digits: &[i64], _: &Filled<'_>) -> Result<(), String> {
    checks::sums_agree(mark.in_groups(digits))
}

fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    placement::draw_sets(mark, "=", geometry, board);
}
