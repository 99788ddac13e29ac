//! Even cells.

use quandary_engine::{Constraint, Var};
use quandary_puzzle::{Board, Shape};

use super::common::{
    Claim, Encoder, Filled, Fpuzzles, Iss, Mark, MarkKind, Site, Wording, checks, each_among, iss,
};
use super::odd;
use crate::geometry::Geometry;

const NAME: &str = "even";

pub(crate) static KIND: MarkKind = MarkKind {
    is_unordered: true,
    fpuzzles: Some(Fpuzzles::each_cell(NAME)),
    about: |_, _| "A digit on a grey square is even.".to_owned(),
    site: Some(Site::Cell),
    iss: Iss::only_written(|mark, geometry| iss::only_digits(mark, geometry, &|digit| digit % 2 == 0)),
    wording: &[
        Wording::of(Claim::Marks(&[NAME])).stated(&["colour? square even", "even colour square"]),
        Wording::of(Claim::Marks(&[odd::NAME, NAME])).named("oddeven evenodd").loosely_named("odd even"),
    ],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(_: &Mark, cells: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    each_among(cells, &mut encoder.digits().filter(|digit| digit % 2 == 0))
}

fn verify(_: &Mark, values: &[i64], _: &Filled<'_>) -> Result<(), String> {
    checks::require(values.iter().all(|value| value % 2 == 0), "a value is odd")
}

fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    mark.places(geometry).into_iter().for_each(|cell| board.add_shape(cell, Shape::Square));
}
