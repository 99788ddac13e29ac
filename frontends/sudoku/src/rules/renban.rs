//! A renban line: the values are a run of consecutive ones, in any order.

use quandary_engine::{Constraint, Var, all_different, any_of, table};
use quandary_puzzle::{Board, Ink};

use super::common::{
    Claim, Encoder, Filled, Fpuzzles, Iss, Mark, MarkKind, Site, Stroke, Wording, between_neighbours, checks,
    iss,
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
    let places = mark.distinct_cells();
    let (cells, length) = (encoder.vars(&places), places.len() as i64);
    if length > encoder.greatest - encoder.least {
        return vec![all_different(cells)];
    }
    if length <= 2 {
        return between_neighbours(&cells, &encoder.pairs(NAME, 1, |a, b, gap| (a - b).abs() == gap));
    }
    let least = encoder.model.var(encoder.least..=encoder.greatest + 1 - length);
    let rows = encoder.pairs(NAME, length, |least, digit, length| (least..least + length).contains(&digit));
    let mut constraints = Vec::from_iter(cells.iter().map(|&cell| table([least, cell], &rows)));
    constraints.push(all_different(&cells));
    for digit in encoder.digits().filter(|_| cells.len() <= SHORT) {
        let lacks_it = [least.is_at_most(digit - length), least.is_at_least(digit + 1)];
        constraints.push(any_of(cells.iter().map(|cell| cell.is(digit)).chain(lacks_it)));
        encoder.point(&places, digit, &lacks_it);
    }
    constraints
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
