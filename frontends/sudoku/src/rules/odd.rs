//! Odd cells.

use quandary_engine::{Constraint, Var};
use quandary_puzzle::{Board, Shape};

use super::common::{
    Claim, Encoder, Filled, Fpuzzles, Iss, Mark, MarkKind, Site, Wording, checks, each_among, iss,
};
use crate::geometry::Geometry;

pub(super) const NAME: &str = "odd";

pub(crate) static KIND: MarkKind = MarkKind {
    is_unordered: true,
    fpuzzles: Some(Fpuzzles::each_cell(NAME)),
    about: |_, _| "A digit on a grey disc is odd.".to_owned(),
    site: Some(Site::Cell),
    iss: Iss::only_written(|mark, geometry| iss::only_digits(mark, geometry, &|digit| digit % 2 == 1)),
    wording: &[Wording::of(Claim::Marks(&[NAME])).stated(&["colour? circle odd", "odd colour circle"])],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(_: &Mark, cells: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    each_among(cells, &mut encoder.digits().filter(|digit| digit % 2 == 1))
}

fn verify(_: &Mark, values: &[i64], _: &Filled<'_>) -> Result<(), String> {
    checks::require(values.iter().all(|value| value % 2 == 1), "a value is even")
}

fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    mark.places(geometry).into_iter().for_each(|cell| board.add_shape(cell, Shape::Disc));
}
