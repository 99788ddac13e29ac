//! A value-indexing arrow: its first digit comes again, as many cells past the second as the second says.

use quandary_engine::{Constraint, Var, element};
use quandary_puzzle::{Board, Ink, Shape};

use super::common::{Encoder, Filled, Iss, Mark, MarkKind, checks};
use crate::geometry::Geometry;

const NAME: &str = "value-index";

pub(super) static KIND: MarkKind = MarkKind {
    about: |_, _| {
        "The digit in the yellow circle of an arrow comes again X cells past the next one, where X is that next digit.".to_owned()
    },
    check: |mark, _| (mark.cells.len() > 2).then_some(()).ok_or("three or more cells"),
    may_repeat: true,
    weight: |_, digits| digits,
    iss: Iss::cells("ValueIndexing"),
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(_: &Mark, line: &[Var], _: &mut Encoder<'_>) -> Vec<Constraint> {
    vec![element(line[1] - 1, &line[2..], line[0])]
}

fn verify(_: &Mark, line: &[i64], _: &Filled<'_>) -> Result<(), String> {
    checks::points_at(&line[2..], line[1], line[0])
}

fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    board.add_shape(geometry.cell(mark.cells[0]), Shape::Bulb(Ink::Yellow));
    board.add_arrow(mark.places(geometry));
}
