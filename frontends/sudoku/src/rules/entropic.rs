//! An entropic line: any three cells in a row on it have a low, a middle and a high digit.

use quandary_engine::{Constraint, Var};
use quandary_puzzle::{Board, Ink};

use super::common::{
    Claim, Encoder, Filled, Fpuzzles, Iss, Mark, MarkKind, Site, Stroke, Wording, checks, iss,
};
use super::modular;
use crate::geometry::Geometry;

const NAME: &str = "entropic";
const STROKE: Stroke = Stroke { name: "Entropic Line", colour: "#FFCCAA", width: 0.25 };

pub(super) static KIND: MarkKind = MarkKind {
    about: |_, _| {
        "Any three cells in a row on a peach line have a low, a middle and a high digit.".to_owned()
    },
    check: |_, geometry| has_thirds(geometry),
    site: Some(Site::Line(4, 7)),
    fpuzzles: Some(Fpuzzles::lines("entropicline").drawn_as(STROKE)),
    iss: Iss { write: write_iss, ..Iss::cells("Entropic") },
    wording: &[Wording::of(Claim::Marks(&[NAME]))
        .named("entropicline entropyline")
        .loosely_named("entropic entropy")],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

pub(super) fn has_thirds(geometry: &Geometry) -> Result<(), &'static str> {
    geometry
        .values()
        .is_multiple_of(3)
        .then_some(())
        .ok_or("6, 9, 12 or another number of digits that has thirds")
}

/// 0 for a low digit, 1 for a middle one and 2 for a high one.
pub(super) fn third(digit: i64, geometry: &Geometry) -> i64 {
    (digit - geometry.digits().start()) * 3 / geometry.values() as i64
}

fn constraints(_: &Mark, line: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    let geometry = encoder.geometry;
    modular::in_turn(line, (NAME, 3), &|digit| third(digit, geometry), encoder)
}

fn verify(_: &Mark, line: &[i64], grid: &Filled<'_>) -> Result<(), String> {
    checks::take_turns(line, 3, &|digit| third(digit, grid.geometry), "are both low, middle or high")
}

fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    board.add_line(mark.places(geometry), Ink::Peach);
}

/// There the line is only for 1 to 9.
fn write_iss(mark: &Mark, geometry: &Geometry) -> iss::Items {
    if geometry.digits() == (1..=9) {
        return iss::plain(mark, geometry);
    }
    let head = format!("PairX~{}~_", iss::key(geometry, &|a, b| third(a, geometry) != third(b, geometry)));
    Some(mark.cells.windows(mark.cells.len().min(3)).map(|cells| iss::item(&head, cells, geometry)).collect())
}
