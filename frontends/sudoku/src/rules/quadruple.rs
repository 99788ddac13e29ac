//! A quadruple: its numbers are among the four digits round a corner.

use quandary_puzzle::{Board, Place};
use serde_json::json;

use super::common::fpuzzles::{self, Drafts, Entries};
use super::common::{Claim, Draft, Fpuzzles, Iss, Mark, MarkKind, Site, Wording, iss, placement};
use super::contains;
use crate::geometry::Geometry;
use crate::text::json::Json;

const NAME: &str = "quadruple";

pub(super) static KIND: MarkKind = MarkKind {
    about: |_, _| "The digits in a circle on a corner are among those of the four cells round it.".to_owned(),
    numbers: 1..=4,
    is_unordered: true,
    check: |mark, geometry| {
        let is_square =
            placement::square_from(mark.cells[0], geometry).is_some_and(|cells| cells == mark.cells);
        is_square.then_some(()).ok_or("four cells round a corner")
    },
    site: Some(Site::Corner),
    fpuzzles: Some(Fpuzzles::new(NAME, read, write)),
    iss: Iss { names: "Quad", read: read_iss, write: write_iss },
    wording: &[Wording::of(Claim::Marks(&[NAME])).loosely_named("quadruple quad").stated(&[
        "white? circle least? once? surrounding? 4 surrounding? around? circle?",
        "white? circle quads? if? circle? given? somewhere? clue? touching",
    ])],
    ..MarkKind::new(NAME, contains::at_least, contains::verify_at_least, draw)
};

fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    let corner = Place::between(geometry.cell(mark.cells[0]), geometry.cell(mark.cells[3]));
    board.add_text(corner, iss::joined(mark.numbers.iter().copied(), " "));
}

/// The setter may have placed the circle and written nothing in it.
fn read<'a>(entry: Json<'a>, geometry: &Geometry) -> Drafts<'a> {
    let digits = entry.field("values").and_then(Json::list).unwrap_or_default();
    let digits: Vec<i64> = digits.into_iter().map(Json::number).collect::<Result<_, _>>()?;
    let cells = fpuzzles::cells(entry.field("cells")?, geometry)?;
    Ok(Vec::from_iter((!digits.is_empty()).then(|| Draft::of_groups(digits, vec![cells]))))
}

fn write(mark: &Mark, geometry: &Geometry) -> Entries {
    Ok(vec![json!({"cells": fpuzzles::names(&mark.cells, geometry), "values": mark.numbers})])
}

fn read_iss(item: &iss::Item<'_>) -> iss::Drafts {
    let cells =
        placement::square_from(item.cell(item.word(0)?)?, item.geometry).ok_or("`Quad` needs four cells")?;
    let digits = (1..item.words.len()).map(|at| item.number(at)).collect::<Result<_, _>>()?;
    Ok(vec![Draft::of_groups(digits, vec![cells])])
}

fn write_iss(mark: &Mark, geometry: &Geometry) -> iss::Items {
    Some(vec![
        iss::item("Quad", &mark.cells[..1], geometry) + "~" + &iss::joined(mark.numbers.iter().copied(), "~"),
    ])
}
