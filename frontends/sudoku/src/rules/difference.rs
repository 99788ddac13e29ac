//! A white Kropki dot: two cells differ by the number.

use quandary_engine::{Constraint, Var};
use quandary_puzzle::{Board, Shape};

use super::common::{
    Claim, Encoder, Fpuzzles, Mark, MarkKind, Wording, between_neighbours, checks, placement,
};
use crate::geometry::Geometry;

pub(super) const NAME: &str = "difference";

pub(super) static KIND: MarkKind = MarkKind {
    numbers: 1..=1,
    usual_number: |_| Some(1),
    check: placement::on_an_edge,
    shows_in_terminal: true,
    fpuzzles: Some(Fpuzzles::cells(NAME)),
    wording: &[
        Wording::of(Claim::Marks(&[NAME])).named("consecutivepair").loosely_named("consecutive"),
        Wording::of(Claim::Numbered(NAME, 1)).stated(&[
            "2? white kropki? dot between? 2? consecutive",
            "2? white kropki? dot between? 2? differ 1",
        ]),
    ],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(dot: &Mark, pair: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    between_neighbours(pair, &encoder.pairs(NAME, dot.value(), |a, b, gap| (a - b).abs() == gap))
}

fn verify(dot: &Mark, pair: &[i64], _: i64) -> Result<(), String> {
    let gap = dot.value();
    checks::require((pair[0] - pair[1]).abs() == gap, &format!("the values do not differ by {gap}"))
}

fn draw(dot: &Mark, geometry: &Geometry, board: &mut Board) {
    let edge = placement::edge(dot, geometry);
    match dot.is_usual(geometry) {
        true => board.add_shape(edge, Shape::WhiteDot),
        false => board.add_text(edge, format!("±{}", dot.value())),
    }
}
