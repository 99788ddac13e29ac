//! A black Kropki dot: one of two cells is the number times the other.

use quandary_engine::{Constraint, Var};
use quandary_puzzle::{Board, Shape};

use super::common::{
    Claim, Encoder, Filled, Fpuzzles, Iss, Mark, MarkKind, Site, Wording, between_neighbours, checks, iss,
    placement,
};
use super::difference;
use crate::geometry::Geometry;

pub(super) const NAME: &str = "ratio";
/// Dots of both colours. They go together in a negative constraint, since 1 and 2 may have either.
pub(crate) const KROPKI: &[&str] = &[difference::NAME, NAME];
const EDGES: Iss = Iss::edges("BlackDot");

pub(super) static KIND: MarkKind = MarkKind {
    numbers: 1..=1,
    usual_number: |_| Some(2),
    check: placement::on_an_edge,
    shows_in_terminal: true,
    fpuzzles: Some(Fpuzzles::cells(NAME)),
    about: |dot, geometry| match dot.is_usual(geometry) {
        true => "Of the digits on either side of a black dot, one is twice the other.".to_owned(),
        false => "Of the digits on either side of ×, one is so many times the other.".to_owned(),
    },
    site: Some(Site::Edge),
    iss: Iss { write: write_iss, ..EDGES },
    wording: &[
        Wording::of(Claim::Marks(KROPKI)).named("kropki kropkidot kropkipair"),
        Wording::of(Claim::Numbered(NAME, 2)).stated(&[
            "2? black kropki? dot between? 2? ratio 1 2 between? 2?",
            "2? black kropki? dot between? 2? ratio 2 1 between? 2?",
            "2? black kropki? dot between? 2? 1 2 ratio between? 2?",
            "2? black kropki? dot between? 2? 2 1 ratio between? 2?",
            "2? black kropki? dot 1 double|twice other",
        ]),
    ],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(dot: &Mark, pair: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    between_neighbours(
        pair,
        &encoder.pairs(NAME, dot.value(), |a, b, ratio| a * ratio == b || b * ratio == a),
    )
}

fn verify(dot: &Mark, pair: &[i64], _: &Filled<'_>) -> Result<(), String> {
    let ratio = dot.value();
    checks::require(
        pair[0] == pair[1] * ratio || pair[1] == pair[0] * ratio,
        &format!("neither value is {ratio} times the other"),
    )
}

fn draw(dot: &Mark, geometry: &Geometry, board: &mut Board) {
    let edge = placement::edge(dot, geometry);
    match dot.is_usual(geometry) {
        true => board.add_shape(edge, Shape::BlackDot),
        false => board.add_text(edge, format!("×{}", dot.value())),
    }
}

fn write_iss(dot: &Mark, geometry: &Geometry) -> iss::Items {
    match dot.is_usual(geometry) {
        true => (EDGES.write)(dot, geometry),
        false => iss::relation("Pair", dot, geometry, &|a, b| a * dot.value() == b || b * dot.value() == a),
    }
}
