//! Disjoint groups: the cells that have the same place in their boxes hold every value.

use super::common::{Claim, GridRule, Wording};
use crate::geometry::{Geometry, Group};

const NAME: &str = "disjoint-groups";

pub(super) static RULE: GridRule = GridRule {
    check: |geometry| match geometry.box_shape() {
        Some(_) if geometry.has_whole_lines() => Ok(()),
        _ if geometry.is_jigsaw() => Err("boxes, not jigsaw regions"),
        _ => Err("one grid with boxes"),
    },
    groups,
    fpuzzles_key: Some("disjointgroups"),
    wording: &[Wording::of(Claim::All(&[NAME]))
        .named("disjointgroup disjointset")
        .loosely_named("disjoint")
        .stated(&[
            "same relative? position different? box not same|repeat",
            "not repeat same relative? position different? box",
        ])],
    ..GridRule::new(NAME, "Cells that have the same place in their boxes have different digits.")
};

fn groups(geometry: &Geometry) -> Vec<Group> {
    let Some((height, width)) = geometry.box_shape() else { return Vec::new() };
    geometry.grouped("disjoint group", |cell| Some(cell.row() % height * width + cell.column() % width))
}
