//! A numbered room: the first digit of a row or column says at which place the number stands.

use quandary_engine::{Constraint, Var};
use quandary_puzzle::{Board, Shape};

use super::common::{
    Claim, Encoder, Filled, Fpuzzles, Iss, Mark, MarkKind, Site, Wording, checks, placement,
};
use super::indexing;
use crate::geometry::Geometry;

const NAME: &str = "numbered-room";

pub(super) static KIND: MarkKind = MarkKind {
    about: |_, _| {
        "A number in a diamond outside is the Xth digit from there, where X is the first.".to_owned()
    },
    numbers: 1..=1,
    check: placement::along_a_row_or_column,
    site: Some(Site::Outside),
    fpuzzles: Some(Fpuzzles::outside("numberedroom")),
    iss: Iss::outside("NumberedRoom"),
    wording: &[Wording::of(Claim::Marks(&[NAME])).named("numberedroom")],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(clue: &Mark, line: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    indexing::points_at(line[0], line, clue.value(), encoder)
}

fn verify(clue: &Mark, line: &[i64], _: &Filled<'_>) -> Result<(), String> {
    checks::points_at(line, line[0], clue.value())
}

fn draw(clue: &Mark, geometry: &Geometry, board: &mut Board) {
    placement::draw_outside(clue, clue.value().to_string(), Some(Shape::Diamond), geometry, board);
}
