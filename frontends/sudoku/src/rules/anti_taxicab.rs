//! Anti-taxicab: two cells with the digit X are never exactly X steps apart, along rows and columns.

use quandary_engine::any_of;

use super::common::{Claim, GridRule, Windows, Wording};
use crate::geometry::Geometry;

const NAME: &str = "anti-taxicab";

pub(super) static RULE: GridRule = GridRule {
    check: |geometry| {
        (*geometry.digits().start() == 1 && geometry.grid_size() <= 625)
            .then_some(())
            .ok_or("digits from 1, and at most 625 cells")
    },
    windows: Some(Windows {
        cells,
        constraints: |pair, digits, encoder| {
            vec![any_of(digits.iter().map(|digit| digit.is_not(steps(pair, encoder.geometry))))]
        },
        holds: |pair, digits, geometry| digits != [steps(pair, geometry); 2],
    }),
    iss: Some("AntiTaxicab"),
    wording: &[Wording::of(Claim::All(&[NAME])).named("antitaxicab")],
    ..GridRule::new(
        NAME,
        "Two cells with the digit X are never exactly X steps apart, along rows and columns.",
    )
};

fn steps(pair: &[usize], geometry: &Geometry) -> i64 {
    let (a, b) = (geometry.cell(pair[0]), geometry.cell(pair[1]));
    (a.row().abs_diff(b.row()) + a.column().abs_diff(b.column())) as i64
}

fn cells(geometry: &Geometry) -> Vec<Vec<usize>> {
    let pairs = (0..geometry.grid_size()).flat_map(|b| (0..b).map(move |a| vec![a, b]));
    pairs.filter(|pair| steps(pair, geometry) <= *geometry.digits().end()).collect()
}
