//! A sign between two cells: the first has the greater digit.

use quandary_engine::{Constraint, Var};
use quandary_puzzle::Board;

use super::common::{Claim, Encoder, Filled, Iss, Mark, MarkKind, Site, Wording, checks, placement};
use crate::geometry::Geometry;

const NAME: &str = "greater-than";

pub(crate) static KIND: MarkKind = MarkKind {
    about: |_, _| "A sign between two cells opens towards the greater digit.".to_owned(),
    check: placement::on_an_edge,
    shows_in_terminal: true,
    site: Some(Site::Edge),
    iss: Iss::edges("GreaterThan"),
    wording: &[Wording::of(Claim::Marks(&[NAME])).named("greaterthan futoshiki").loosely_named("inequality")],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(_: &Mark, pair: &[Var], _: &mut Encoder<'_>) -> Vec<Constraint> {
    vec![pair[0].greater_than(pair[1])]
}

fn verify(_: &Mark, pair: &[i64], _: &Filled<'_>) -> Result<(), String> {
    checks::require(pair[0] > pair[1], &format!("{} is not greater than {}", pair[0], pair[1]))
}

fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    board.add_sign(geometry.cell(mark.cells[0]), geometry.cell(mark.cells[1]));
}
