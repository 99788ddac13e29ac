//! Clones: groups of cells that have the same digits in the same order.

use quandary_engine::{Constraint, Var};
use quandary_puzzle::{Board, Ink};
use serde_json::json;

use super::common::fpuzzles::{self, Drafts, Entries};
use super::common::{
    Claim, Draft, Encoder, Filled, Fpuzzles, Iss, MANY, Mark, MarkKind, Wording, checks, iss, placement,
};
use crate::geometry::Geometry;
use crate::text::json::Json;

const NAME: &str = "clone";
const INKS: [Ink; 8] =
    [Ink::Azure, Ink::Yellow, Ink::Green, Ink::Purple, Ink::Orange, Ink::Teal, Ink::Red, Ink::Brown];

pub(super) static KIND: MarkKind = MarkKind {
    about: |_, _| {
        "Coloured shapes with ≡ and the same cell in their corners have the same digits in the same places."
            .to_owned()
    },
    groups: 2..=MANY,
    check: placement::in_equal_groups,
    survives_relabelling: |_| true,
    fpuzzles: Some(Fpuzzles::new(NAME, read, write)),
    iss: Iss { names: "SameValues", read: read_iss, write: write_iss },
    wording: &[Wording::of(Claim::Marks(&[NAME]))
        .loosely_named("clone")
        .stated(&["2? colour region clones", "cage same color|colour same"])],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(mark: &Mark, _: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    let length = mark.cells.len() / mark.groups().count();
    mark.cells.iter().zip(&mark.cells[length..]).map(|(&cell, &copy)| encoder.equal(cell, copy)).collect()
}

fn verify(mark: &Mark, digits: &[i64], _: &Filled<'_>) -> Result<(), String> {
    checks::require(mark.in_groups(digits).all(|copy| digits.starts_with(copy)), "the copies differ")
}

fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    let (first, ink) = (geometry.name(mark.cells[0]), INKS[mark.cells[0] % 11 % INKS.len()]);
    mark.places(geometry).into_iter().for_each(|cell| board.tint(cell, ink));
    mark.groups().for_each(|cells| board.set_corner_text(geometry.cell(cells[0]), format!("≡{first}")));
}

fn read<'a>(entry: Json<'a>, geometry: &Geometry) -> Drafts<'a> {
    let cells = |key| fpuzzles::cells(entry.field(key)?, geometry);
    Ok(vec![Draft::of_groups(Vec::new(), vec![cells("cells")?, cells("cloneCells")?])])
}

fn write(mark: &Mark, geometry: &Geometry) -> Entries {
    let groups = Vec::from_iter(mark.groups().map(|cells| fpuzzles::names(cells, geometry)));
    Ok(groups[1..].iter().map(|copy| json!({"cells": groups[0], "cloneCells": copy})).collect())
}

/// Only sets of one cell are clones.
fn read_iss(item: &iss::Item<'_>) -> iss::Drafts {
    let (sets, cells) = (item.number(0)?, item.cells(1)?);
    let each_alone = || Draft::of_groups(Vec::new(), cells.iter().map(|&cell| vec![cell]).collect());
    Ok(Vec::from_iter((sets >= cells.len() as i64).then(each_alone)))
}

fn write_iss(mark: &Mark, geometry: &Geometry) -> iss::Items {
    let copies = mark.groups().count();
    let place = |at| Vec::from_iter(mark.groups().map(|cells| cells[at]));
    Some(
        (0..mark.cells.len() / copies)
            .map(|at| iss::item(format!("SameValues~{copies}"), &place(at), geometry))
            .collect(),
    )
}
