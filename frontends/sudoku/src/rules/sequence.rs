//! A sequence line: its digits rise or fall by equal steps, which may be 0.

use quandary_engine::{Constraint, Var, table};
use quandary_puzzle::{Board, Ink};

use super::common::{Claim, Encoder, Filled, Iss, Mark, MarkKind, Site, Wording, checks, iss};
use crate::geometry::Geometry;

const NAME: &str = "sequence";

pub(super) static KIND: MarkKind = MarkKind {
    about: |_, _| "The digits along a brown line change by equal steps, which may be 0.".to_owned(),
    weight: |_, digits| digits * digits,
    site: Some(Site::Line(3, 5)),
    iss: Iss::only_written(|mark, geometry| {
        Some(mark.cells.windows(3).map(|cells| iss::item("Sum~0_=_1_-2_1", cells, geometry)).collect())
    }),
    wording: &[Wording::of(Claim::Marks(&[NAME])).named("sequenceline")],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(_: &Mark, line: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    let evenly = encoder.triples(NAME, |a, middle, b| a + b == 2 * middle);
    line.windows(3).map(|cells| table(cells, &evenly)).collect()
}

fn verify(_: &Mark, line: &[i64], _: &Filled<'_>) -> Result<(), String> {
    checks::require(line.windows(2).all(|pair| pair[1] - pair[0] == line[1] - line[0]), "the steps differ")
}

fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    board.add_line(mark.places(geometry), Ink::Brown);
}
