//! An extra region: its cells differ.

use quandary_engine::{Constraint, Var, all_different};
use quandary_puzzle::Board;

use super::common::{Claim, Encoder, Filled, Fpuzzles, Iss, Mark, MarkKind, Wording, checks};
use crate::geometry::Geometry;

const NAME: &str = "extra-region";
pub(crate) const FPUZZLES_KEY: &str = "extraregion";

pub(crate) static KIND: MarkKind = MarkKind {
    is_unordered: true,
    survives_relabelling: |_| true,
    fpuzzles: Some(Fpuzzles::cells(FPUZZLES_KEY)),
    about: |_, _| "No digit repeats in a shaded region.".to_owned(),
    iss: Iss::cells("AllDifferent"),
    wording: &[Wording::of(Claim::Marks(&[NAME])).named("extraregion")],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(_: &Mark, cells: &[Var], _: &mut Encoder<'_>) -> Vec<Constraint> {
    vec![all_different(cells)]
}

fn verify(region: &Mark, values: &[i64], _: &Filled<'_>) -> Result<(), String> {
    checks::all_differ(region, values)
}

fn draw(region: &Mark, geometry: &Geometry, board: &mut Board) {
    region.places(geometry).into_iter().for_each(|cell| board.shade(cell));
}
