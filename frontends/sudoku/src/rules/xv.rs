//! An X or a V: two cells add up to the number, 10 or 5.

use quandary_engine::{Constraint, Var};
use quandary_puzzle::Board;
use serde_json::json;

use super::common::fpuzzles::{self, Drafts, Entries};
use super::common::{
    Claim, Draft, Encoder, Filled, Fpuzzles, Iss, Mark, MarkKind, Site, Wording, between_neighbours, checks,
    iss, placement,
};
use crate::geometry::Geometry;
use crate::text::json::Json;

pub(super) const NAME: &str = "xv";

pub(super) static KIND: MarkKind = MarkKind {
    numbers: 1..=1,
    check,
    shows_in_terminal: true,
    fpuzzles: Some(Fpuzzles::new(NAME, read, write)),
    about: |_, _| "The digits on either side of an X add up to 10, and those of a V to 5.".to_owned(),
    site: Some(Site::Edge),
    iss: Iss {
        names: "X V",
        read: |item| item.on_edges(Some(if item.name == "X" { 10 } else { 5 })),
        write: |mark, geometry| Some(vec![iss::item(letter(mark), &mark.cells, geometry)]),
    },
    wording: &[Wording::of(Claim::Marks(&[NAME]))
        .named("xvpair xvsudoku sudokuxv")
        .loosely_named("xv")
        .with_terms(&[("x", "x xs x's"), ("v", "v vs v's")])
        .stated(&["2? x between? 2? sum 10", "2? v between? 2? sum 5"])],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn letter(mark: &Mark) -> &'static str {
    if mark.value() == 10 { "X" } else { "V" }
}

fn check(mark: &Mark, geometry: &Geometry) -> Result<(), &'static str> {
    match mark.value() {
        5 | 10 => placement::on_an_edge(mark, geometry),
        _ => Err("the number 5 or 10"),
    }
}

fn constraints(mark: &Mark, pair: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    between_neighbours(pair, &encoder.pairs(NAME, mark.value(), |a, b, total| a + b == total))
}

fn verify(mark: &Mark, pair: &[i64], _: &Filled<'_>) -> Result<(), String> {
    checks::adds_up(pair, mark.value())
}

fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    board.add_text(placement::edge(mark, geometry), letter(mark));
}

fn read<'a>(entry: Json<'a>, geometry: &Geometry) -> Drafts<'a> {
    // The setter may have placed the mark and written nothing in it.
    let Some(letter) = fpuzzles::value(entry)? else { return Ok(Vec::new()) };
    let total = match letter.text() {
        "X" | "x" => 10,
        "V" | "v" => 5,
        _ => return Err(letter.expected("`X` or `V`")),
    };
    Ok(vec![Draft::new(Some(total), fpuzzles::cells(entry.field("cells")?, geometry)?)])
}

fn write(mark: &Mark, geometry: &Geometry) -> Entries {
    Ok(vec![json!({"cells": fpuzzles::names(&mark.cells, geometry), "value": letter(mark)})])
}
