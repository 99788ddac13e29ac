//! Disjoint groups: the cells that have the same place in their boxes hold every value.

use super::common::{Claim, GridRule, Wording};
use crate::geometry::{Geometry, Group};

const NAME: &str = "disjoint-groups";

pub(super) static RULE: GridRule = GridRule {
    check: |geometry| match geometry {
        Geometry::Boxes { .. } => Ok(()),
        _ => Err("boxes, not jigsaw regions"),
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
    ..GridRule::new(NAME)
};

fn groups(geometry: &Geometry) -> Vec<Group> {
    let Geometry::Boxes { height, width } = geometry else { return Vec::new() };
    geometry.grouped("disjoint group", |cell| Some(cell.row() % height * width + cell.column() % width))
}
