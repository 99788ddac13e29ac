//! The long diagonals: each holds every value.

use quandary_puzzle::{Cell, Ink};

use super::common::{Claim, GridRule, Wording};
use crate::geometry::{Geometry, Group};

const FAMILY: &str = "diagonal";
const DOWN_NAME: &str = "diagonal-down";
const UP_NAME: &str = "diagonal-up";

pub(crate) static BOTH: [&GridRule; 2] = [&DOWN, &UP];

/// From the top left.
pub(super) static DOWN: GridRule = GridRule {
    family: Some(FAMILY),
    check,
    groups: |geometry| {
        let side = geometry.side();
        vec![Group::new(DOWN_NAME, (0..side).map(|row| row * side + row).collect())]
    },
    draw: |geometry, board| {
        let last = geometry.side() - 1;
        board.add_line([Cell::new(0, 0), Cell::new(last, last)], Ink::Blue);
    },
    mirror_image: Some(UP_NAME),
    fpuzzles_key: Some("diagonal-"),
    wording: &[
        Wording::of(Claim::All(&[DOWN_NAME])).named("diagonaldown"),
        Wording::of(Claim::All(&[DOWN_NAME, UP_NAME]))
            .named("sudokux xsudoku")
            .loosely_named("diagonals")
            .stated(&[
                "not repeat both|2? colour? main? diagonals colour?",
                "not repeat either main? diagonal colour?",
                "both|2? colour? main? diagonals colour? not repeat",
                "both|2? main? diagonals all? from? 1 N once|well?",
            ]),
        Wording::of(Claim::AnyOf(&[DOWN_NAME, UP_NAME])).loosely_named("diagonal").stated(&[
            "not repeat colour? main? diagonal colour?",
            "colour? main? diagonal colour? not repeat",
        ]),
    ],
    iss: Some("Diagonal~-1"),
    ..GridRule::new(DOWN_NAME, "No digit repeats along a blue diagonal.")
};

/// From the bottom left.
pub(super) static UP: GridRule = GridRule {
    family: Some(FAMILY),
    check,
    groups: |geometry| {
        let side = geometry.side();
        vec![Group::new(UP_NAME, (1..=side).map(|row| row * (side - 1)).collect())]
    },
    draw: |geometry, board| {
        let last = geometry.side() - 1;
        board.add_line([Cell::new(last, 0), Cell::new(0, last)], Ink::Blue);
    },
    mirror_image: Some(DOWN_NAME),
    fpuzzles_key: Some("diagonal+"),
    wording: &[Wording::of(Claim::All(&[UP_NAME])).named("diagonalup")],
    iss: Some("Diagonal~1"),
    ..GridRule::new(UP_NAME, "No digit repeats along a blue diagonal.")
};

pub(super) fn check(geometry: &Geometry) -> Result<(), &'static str> {
    (geometry.has_whole_lines() && geometry.height() == geometry.side())
        .then_some(())
        .ok_or("one square grid")
}
