//! A little killer clue: the cells of a diagonal add up to the number.

use quandary_engine::{Constraint, Var};
use quandary_puzzle::Board;
use serde_json::json;

use super::common::fpuzzles::{self, Drafts, Entries};
use super::common::{
    Claim, Draft, Encoder, Filled, Fpuzzles, Iss, Mark, MarkKind, Site, Wording, checks, iss, placement,
};
use crate::geometry::Geometry;
use crate::text::json::Json;

const NAME: &str = "little-killer";
/// The directions of f-puzzles, each with its step (down, right).
const DIRECTIONS: [(&str, (isize, isize)); 4] =
    [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))];

pub(super) static KIND: MarkKind = MarkKind {
    numbers: 1..=1,
    check: placement::along_a_diagonal,
    fpuzzles: Some(Fpuzzles::new("littlekillersum", read, write)),
    about: |_, _| {
        "The digits along the diagonal that an arrow outside points into add up to its number, and may repeat.".to_owned()
    },
    site: Some(Site::Diagonal),
    iss: Iss { names: "LittleKiller", read: read_iss, write: write_iss },
    wording: &[Wording::of(Claim::Marks(&[NAME])).named("littlekiller littlekillersum").stated(&[
        "clue|arrow? outside sum pointed? diagonal|diagonals",
        "clue|arrow? outside sum pointed? diagonal|diagonals may repeat",
        "killer clue sum diagonal|diagonals",
        "pointed? diagonal|diagonals arrow? outside? sum given|clue* next? arrow?",
        "may repeat diagonal|diagonals",
    ])],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(clue: &Mark, _: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    vec![encoder.adds_up(&clue.cells, clue.value())]
}

fn verify(clue: &Mark, diagonal: &[i64], _: &Filled<'_>) -> Result<(), String> {
    checks::adds_up(diagonal, clue.value())
}

fn draw(clue: &Mark, geometry: &Geometry, board: &mut Board) {
    let outside = placement::write_outside(clue, clue.value().to_string(), geometry, board);
    let (down, right) = placement::inward_step(clue, geometry);
    board.add_arrow([outside, outside.toward(down, right)]);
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

/// There a diagonal goes by its first cell, and each side of the grid has one direction.
fn step_from(first: usize, geometry: &Geometry) -> Option<(isize, isize)> {
    let (cell, last_row, last_column) = (geometry.cell(first), geometry.height() - 1, geometry.side() - 1);
    match (cell.row(), cell.column()) {
        (row, 0) if row < last_row => Some((1, 1)),
        (0, _) => Some((1, -1)),
        (row, column) if column == last_column && row < last_row => Some((-1, -1)),
        (row, column) if row == last_row && (1..last_column).contains(&column) => Some((-1, 1)),
        _ => None,
    }
}

fn read_iss(item: &iss::Item<'_>) -> iss::Drafts {
    let first = item.cell(item.word(1)?)?;
    let step =
        step_from(first, item.geometry).ok_or("`LittleKiller` needs a cell where a diagonal starts")?;
    Ok(vec![Draft::new(Some(item.number(0)?), item.geometry.ray(first, step))])
}

fn write_iss(clue: &Mark, geometry: &Geometry) -> iss::Items {
    let is_square = geometry.has_whole_lines() && geometry.height() == geometry.side();
    let starts_it = |&&end: &&usize| {
        let own = step_from(end, geometry).map(|step| geometry.ray(end, step)).unwrap_or_default();
        is_square
            && own.len() > 1
            && own.len() == clue.cells.len()
            && own.iter().all(|cell| clue.cells.contains(cell))
    };
    Some(vec![match [clue.cells[0], clue.cells[clue.cells.len() - 1]].iter().find(starts_it) {
        Some(&end) => iss::item(format!("LittleKiller~{}", clue.value()), &[end], geometry),
        None => iss::item(format!("Sum~{}", clue.value()), &clue.cells, geometry),
    }])
}
