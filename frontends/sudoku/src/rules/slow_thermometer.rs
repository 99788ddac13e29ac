//! A slow thermometer: the digits never fall from the first cell.

use quandary_engine::{Constraint, Var};
use quandary_puzzle::{Board, Ink, Shape};

use super::common::{
    Claim, Encoder, Filled, Fpuzzles, Iss, Mark, MarkKind, Site, Stroke, Wording, checks, iss,
};
use crate::geometry::Geometry;

const NAME: &str = "slow-thermometer";
const STROKE: Stroke = Stroke { name: "Slow Thermometer", colour: "#6495ED", width: 0.25 };

pub(super) static KIND: MarkKind = MarkKind {
    about: |_, _| "The digits rise or stay the same along a blue thermometer from its bulb.".to_owned(),
    compares: true,
    site: Some(Site::Line(4, 8)),
    fpuzzles: Some(Fpuzzles::lines("slowthermometer").drawn_as(STROKE)),
    iss: Iss::only_written(|mark, geometry| iss::relation("Pair", mark, geometry, &|a, b| a <= b)),
    wording: &[Wording::of(Claim::Marks(&[NAME])).named("slowthermo slowthermometer")],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(_: &Mark, line: &[Var], _: &mut Encoder<'_>) -> Vec<Constraint> {
    line.windows(2).map(|pair| pair[0].at_most(pair[1])).collect()
}

fn verify(_: &Mark, line: &[i64], _: &Filled<'_>) -> Result<(), String> {
    checks::require(line.is_sorted(), "the digits fall somewhere after the bulb")
}

fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    board.add_shape(geometry.cell(mark.cells[0]), Shape::Bulb(Ink::Azure));
    board.add_line(mark.places(geometry), Ink::Azure);
}
