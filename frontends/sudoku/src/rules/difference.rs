//! A white Kropki dot: two cells differ by the number.

use quandary_engine::{Constraint, Var};
use quandary_puzzle::{Board, Shape};

use super::common::{
    Claim, Encoder, Filled, Fpuzzles, Iss, Mark, MarkKind, Site, Wording, between_neighbours, checks, iss,
    placement,
};
use crate::geometry::Geometry;

pub(super) const NAME: &str = "difference";
const EDGES: Iss = Iss::edges("WhiteDot");

pub(super) static KIND: MarkKind = MarkKind {
    numbers: 1..=1,
    usual_number: |_| Some(1),
    check: placement::on_an_edge,
    shows_in_terminal: true,
    fpuzzles: Some(Fpuzzles::cells(NAME)),
    about: |dot, geometry| match dot.is_usual(geometry) {
        true => "The digits on either side of a white dot are consecutive.".to_owned(),
        false => "The digits on either side of ± differ by the number there.".to_owned(),
    },
    site: Some(Site::Edge),
    iss: Iss { write: write_iss, ..EDGES },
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

fn verify(dot: &Mark, pair: &[i64], _: &Filled<'_>) -> Result<(), String> {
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

fn write_iss(dot: &Mark, geometry: &Geometry) -> iss::Items {
    match dot.is_usual(geometry) {
        true => (EDGES.write)(dot, geometry),
        false => iss::relation("Pair", dot, geometry, &|a, b| (a - b).abs() == dot.value()),
    }
}
