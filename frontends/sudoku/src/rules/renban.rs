//! A renban line: the values are a run of consecutive ones, in any order.

use quandary_engine::{Constraint, Var, all_different};
use quandary_puzzle::{Board, Ink};

use super::common::{
    Claim, Encoder, Filled, Fpuzzles, Iss, Mark, MarkKind, Site, Stroke, Wording, between_all, checks, iss,
};
use crate::geometry::Geometry;

const NAME: &str = "renban";
/// Up to this many cells, a line gets a model that prunes more but grows faster.
const SHORT: usize = 16;

pub(super) static KIND: MarkKind = MarkKind {
    fpuzzles: Some(Fpuzzles::lines(NAME).drawn_as(Stroke { name: "Renban", colour: "#F067F0", width: 0.4 })),
    about: |_, _| "The digits on a purple line are a run of consecutive ones, in any order.".to_owned(),
    site: Some(Site::Line(3, 6)),
    iss: Iss { write: write_iss, ..Iss::cells("Renban") },
    wording: &[Wording::of(Claim::Marks(&[NAME])).named("renban renbanline").stated(&[
        "colour|renban line form|forms? run not repeat consecutive order",
        "colour|renban line form|forms? run? consecutive not repeat order",
        "colour|renban line form|forms? run different? consecutive order",
    ])],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(mark: &Mark, _: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    let cells = &encoder.vars(&mark.distinct_cells())[..];
    let length = cells.len() as i64;
    if length > encoder.greatest - encoder.least {
        return vec![all_different(cells)];
    }
    if cells.len() > SHORT {
        let least = encoder.model.var(encoder.digits());
        let near = |&cell: &Var| [cell.at_least(least), cell.less_than(least + length)];
        return cells.iter().flat_map(near).chain([all_different(cells)]).collect();
    }
    // Different values that are all less than their number apart are a run.
    let near = encoder.pairs(NAME, length, |a, b, length| a != b && (a - b).abs() < length);
    [between_all(cells, &near), vec![all_different(cells)]].concat()
}

fn verify(mark: &Mark, line: &[i64], _: &Filled<'_>) -> Result<(), String> {
    checks::all_differ(mark, line)?;
    let span = line.iter().max().zip(line.iter().min()).map(|(most, least)| most - least + 1);
    checks::require(span == Some(mark.distinct_cells().len() as i64), "the values are not a run")
}

fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    board.add_line(mark.places(geometry), Ink::Purple);
}

/// There a line that closes a loop has no solution.
fn write_iss(mark: &Mark, geometry: &Geometry) -> iss::Items {
    let cells = Vec::from_iter(indexmap::IndexSet::<usize>::from_iter(mark.cells.iter().copied()));
    Some(vec![iss::item("Renban", &cells, geometry)])
}
