//! Minimum and maximum cells: each is less, or greater, than the cells beside it that are not marked so too.

use quandary_engine::{Constraint, Var};
use quandary_puzzle::{Board, Shape};

use super::common::{Claim, Encoder, Filled, Fpuzzles, Iss, Mark, MarkKind, Site, Wording, checks, iss};
use crate::geometry::Geometry;

const LEAST: &str = "minimum";
const GREATEST: &str = "maximum";

const fn kind(
    name: &'static str,
    about: fn(&Mark, &Geometry) -> String,
    wording: &'static [Wording],
) -> MarkKind {
    MarkKind {
        about,
        is_unordered: true,
        merges: true,
        site: Some(Site::Cell),
        fpuzzles: Some(Fpuzzles::each_cell(name)),
        iss: Iss::only_written(|mark, geometry| {
            Some(slopes(mark, geometry).iter().map(|pair| iss::item("GreaterThan", pair, geometry)).collect())
        }),
        wording,
        ..MarkKind::new(name, constraints, verify, draw)
    }
}

pub(super) static MINIMUM: MarkKind = kind(
    LEAST,
    |_, _| "A cell with angles that point in is less than each cell beside it that has none.".to_owned(),
    &[Wording::of(Claim::Marks(&[LEAST, GREATEST]))
        .named("minmax minimummaximum")
        .loosely_named(LEAST)
        .stated(&[
            "square? arrow pointing inward|inwards needs? smaller|less|lower than all around|adjacent",
        ])],
);

pub(super) static MAXIMUM: MarkKind = kind(
    GREATEST,
    |_, _| "A cell with angles that point out is greater than each cell beside it that has none.".to_owned(),
    &[Wording::of(Claim::Marks(&[GREATEST])).loosely_named("maximum fortress").stated(&[
        "square? arrow pointing outward|outwards needs? larger|greater|higher than all around|adjacent",
    ])],
);

/// Each greater cell, with a lesser one beside it.
fn slopes(mark: &Mark, geometry: &Geometry) -> Vec<[usize; 2]> {
    let round = |&cell: &usize| {
        let others = geometry.neighbours(cell).filter(|other| mark.cells.binary_search(other).is_err());
        others.map(move |other| if mark.kind.name == GREATEST { [cell, other] } else { [other, cell] })
    };
    mark.cells.iter().flat_map(round).collect()
}

fn constraints(mark: &Mark, _: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    let falls = |[high, low]: [usize; 2]| encoder.cells[high].greater_than(encoder.cells[low]);
    slopes(mark, encoder.geometry).into_iter().map(falls).collect()
}

fn verify(mark: &Mark, digits: &[i64], grid: &Filled<'_>) -> Result<(), String> {
    for (&cell, &digit) in mark.cells.iter().zip(digits) {
        for other in grid.geometry.neighbours(cell).filter(|other| mark.cells.binary_search(other).is_err()) {
            let beside = grid.digits[other];
            let stands_out = if mark.kind.name == GREATEST { digit > beside } else { digit < beside };
            checks::require(stands_out, &format!("{digit} is beside {beside}"))?;
        }
    }
    Ok(())
}

fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    for cell in mark.places(geometry) {
        board.shade(cell);
        board.add_shape(cell, if mark.kind.name == GREATEST { Shape::Peak } else { Shape::Pit });
    }
}
