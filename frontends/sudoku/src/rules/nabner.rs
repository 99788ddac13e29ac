//! A nabner line: no two of its digits are equal or consecutive.

use quandary_engine::{Constraint, Table, Var, all_different, table};
use quandary_puzzle::{Board, Ink};

use super::common::{
    Claim, Encoder, Filled, Fpuzzles, Iss, Mark, MarkKind, Site, Stroke, Wording, between_all, checks, iss,
};
use crate::geometry::Geometry;

const NAME: &str = "nabner";
const STROKE: Stroke = Stroke { name: "Nabner Line", colour: "#C9C883", width: 0.25 };

pub(super) static KIND: MarkKind = MarkKind {
    about: |_, _| "No two digits anywhere on a yellow line are equal or consecutive.".to_owned(),
    weight: |mark, _| mark.cells.len(),
    compares: true,
    site: Some(Site::Line(3, 5)),
    fpuzzles: Some(Fpuzzles::lines(NAME).drawn_as(STROKE)),
    iss: Iss::only_written(|mark, geometry| {
        let is_open = mark.distinct_cells().len() == mark.cells.len();
        iss::relation("PairX", mark, geometry, &|a, b| (a - b).abs() > 1).filter(|_| is_open)
    }),
    wording: &[Wording::of(Claim::Marks(&[NAME])).named("nabner nabnerline")],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(mark: &Mark, _: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    let cells = encoder.vars(&mark.distinct_cells());
    let mut constraints = between_all(&cells, &encoder.pairs(NAME, 1, |a, b, gap| (a - b).abs() > gap));
    // Each digit takes up the room of two, which is what makes a long line so tight.
    if cells.len() > 2 && encoder.greatest <= 16 {
        for first in [0, 1] {
            let halves = encoder.model.vars(cells.len(), 0..=(encoder.greatest - encoder.least + first) / 2);
            let rows =
                Table::new(2, encoder.digits().map(|digit| [digit, (digit - encoder.least + first) / 2]));
            constraints.extend(cells.iter().zip(&halves).map(|(&cell, &half)| table([cell, half], &rows)));
            constraints.push(all_different(halves));
        }
    }
    constraints
}

fn verify(mark: &Mark, line: &[i64], _: &Filled<'_>) -> Result<(), String> {
    checks::all_differ(mark, line)?;
    checks::require(line.iter().all(|digit| !line.contains(&(digit + 1))), "two digits are consecutive")
}

fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    board.add_line(mark.places(geometry), Ink::Yellow);
}
