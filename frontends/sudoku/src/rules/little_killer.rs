//! A little killer clue: the cells of a diagonal add up to the number.

use quandary_engine::{Constraint, Var, sum};
use quandary_puzzle::{Board, Place};
use serde_json::json;

use super::common::fpuzzles::{self, Drafts, Entries};
use super::common::{Claim, Draft, Encoder, Fpuzzles, Mark, MarkKind, Wording, checks, placement};
use crate::geometry::Geometry;
use crate::text::json::Json;

const NAME: &str = "little-killer";
/// The directions of f-puzzles, each with its step (down, right).
const DIRECTIONS: [(&str, (isize, isize)); 4] =
    [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))];

pub(super) static KIND: MarkKind = MarkKind {
    numbers: 1..=1,
    check: placement::along_a_diagonal,
    fpuzzles: Some(Fpuzzles { key: "littlekillersum", read, write, stroke: None }),
    wording: &[Wording::of(Claim::Marks(&[NAME])).named("littlekiller littlekillersum").stated(&[
        "clue|arrow? outside sum pointed? diagonal|diagonals",
        "clue|arrow? outside sum pointed? diagonal|diagonals may repeat",
        "killer clue sum diagonal|diagonals",
        "pointed? diagonal|diagonals arrow? outside? sum given|clue* next? arrow?",
        "may repeat diagonal|diagonals",
    ])],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(clue: &Mark, diagonal: &[Var], _: &mut Encoder<'_>) -> Vec<Constraint> {
    vec![sum(diagonal).equals(clue.value())]
}

fn verify(clue: &Mark, diagonal: &[i64], _: i64) -> Result<(), String> {
    checks::adds_up(diagonal, clue.value())
}

fn draw(clue: &Mark, geometry: &Geometry, board: &mut Board) {
    let (row, column) = placement::outside(clue, geometry);
    let outside = Place::at(row, column);
    board.add_text(outside, clue.value().to_string());
    board.add_arrow([outside, Place::between(outside, geometry.cell(clue.cells[0]))]);
}

fn read<'a>(entry: Json<'a>, geometry: &Geometry) -> Drafts<'a> {
    // The setter may have placed the clue and written nothing in it.
    let Some(total) = fpuzzles::number(entry)?.filter(|&total| total != 0) else { return Ok(Vec::new()) };
    let direction = entry.field("direction")?;
    let Some(&(_, step)) = DIRECTIONS.iter().find(|(name, _)| *name == direction.text()) else {
        return Err(direction.expected("`UL`, `UR`, `DL` or `DR`"));
    };
    Ok(vec![Draft::new(Some(total), fpuzzles::from_outside(entry, Some(step), geometry)?)])
}

fn write(clue: &Mark, geometry: &Geometry) -> Entries {
    fpuzzles::refuse_zero(clue, geometry)?;
    let step = placement::inward_step(clue, geometry);
    let direction = DIRECTIONS.iter().find(|(_, own)| *own == step).map(|(name, _)| name);
    let (cell, cells) = (fpuzzles::outside_name(clue, geometry), fpuzzles::names(&clue.cells, geometry));
    fpuzzles::valued(json!({"cell": cell, "cells": cells, "direction": direction}), clue, geometry)
}
