//! A double arrow: the two ends add up to the same as the cells between them.

use quandary_engine::{Constraint, Var};
use quandary_puzzle::{Board, Ink, Shape};

use super::common::{
    Claim, Encoder, Filled, Fpuzzles, Iss, Mark, MarkKind, Site, Stroke, Wording, checks, placement,
};
use crate::geometry::Geometry;

const NAME: &str = "double-arrow";
const STROKE: Stroke = Stroke { name: "Double Arrow", colour: "#F58F8F", width: 0.1 };

pub(super) static KIND: MarkKind = MarkKind {
    about: |_, _| "The digits along a red line add up to the sum of the two in its circles.".to_owned(),
    check: |mark, _| (mark.cells.len() > 2).then_some(()).ok_or("cells between its two ends"),
    site: Some(Site::Line(4, 5)),
    fpuzzles: Some(Fpuzzles::lines("doublearrow").drawn_as(STROKE)),
    iss: Iss::cells("DoubleArrow"),
    wording: &[Wording::of(Claim::Marks(&[NAME])).named("doublearrow")],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(mark: &Mark, _: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    let last = mark.cells.len() - 1;
    encoder.balance(&[&[mark.cells[0], mark.cells[last]], &mark.cells[1..last]])
}

fn verify(_: &Mark, line: &[i64], _: &Filled<'_>) -> Result<(), String> {
    checks::adds_up(&line[1..line.len() - 1], line[0] + line[line.len() - 1])
}

fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    board.add_line(mark.places(geometry), Ink::Red);
    placement::draw_ends(mark, Shape::Bead, geometry, board);
}
