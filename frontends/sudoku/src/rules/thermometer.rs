//! A thermometer: the values rise from the first cell.

use quandary_engine::{Constraint, Var};
use quandary_puzzle::{Board, Ink, Shape};

use super::common::{Claim, Encoder, Filled, Fpuzzles, Iss, Mark, MarkKind, Site, Wording, checks};
use crate::geometry::Geometry;

const NAME: &str = "thermometer";

pub(super) static KIND: MarkKind = MarkKind {
    fpuzzles: Some(Fpuzzles::lines(NAME)),
    about: |_, _| "The digits rise along a grey thermometer from its bulb.".to_owned(),
    compares: true,
    site: Some(Site::Line(3, 6)),
    iss: Iss::cells("Thermo"),
    wording: &[Wording::of(Claim::Marks(&[NAME]))
        .named("thermo")
        .loosely_named("thermometer")
        .with_terms(&[("thermo", "thermo thermos thermometer thermometers"), ("bulb", "bulb bulbs")])
        .stated(&["colour? thermo increase from bulb end*", "increase thermo? from bulb end* thermo?"])],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(_: &Mark, line: &[Var], _: &mut Encoder<'_>) -> Vec<Constraint> {
    line.windows(2).map(|pair| pair[0].less_than(pair[1])).collect()
}

fn verify(_: &Mark, line: &[i64], _: &Filled<'_>) -> Result<(), String> {
    checks::require(line.is_sorted_by(|a, b| a < b), "the values do not rise from the bulb")
}

fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    board.add_shape(geometry.cell(mark.cells[0]), Shape::Disc);
    board.add_line(mark.places(geometry), Ink::Grey);
}
