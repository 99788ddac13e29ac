//! Global entropy and global mod: each 2×2 block has a digit of each of three classes.

use quandary_engine::{Constraint, Table, Var, table};

use super::common::{Claim, Encoder, GridRule, Windows, Wording, placement};
use super::entropic;
use crate::geometry::Geometry;

const ENTROPY_NAME: &str = "global-entropy";
const MOD_NAME: &str = "global-mod";

/// The classes are the low, the middle and the high digits.
pub(super) static ENTROPY: GridRule = GridRule {
    check: entropic::has_thirds,
    windows: Some(Windows {
        cells: blocks,
        constraints: |_, block, encoder| {
            let geometry = encoder.geometry;
            has_each_class(block, (ENTROPY_NAME, &|digit| entropic::third(digit, geometry)), encoder)
        },
        holds: |_, block, geometry| {
            crate::set_of(block.iter().map(|&digit| entropic::third(digit, geometry))).len() == 3
        },
    }),
    fpuzzles_key: Some("globalentropy"),
    iss: Some("GlobalEntropy"),
    wording: &[Wording::of(Claim::All(&[ENTROPY_NAME])).named("globalentropy")],
    ..GridRule::new(ENTROPY_NAME, "Each 2×2 block has a low, a middle and a high digit.")
};

/// The classes are the remainders by 3.
pub(super) static MOD: GridRule = GridRule {
    windows: Some(Windows {
        cells: blocks,
        constraints: |_, block, encoder| has_each_class(block, (MOD_NAME, &|digit| digit % 3), encoder),
        holds: |_, block, _| crate::set_of(block.iter().map(|digit| digit % 3)).len() == 3,
    }),
    iss: Some("GlobalMod"),
    wording: &[Wording::of(Claim::All(&[MOD_NAME])).named("globalmod globalmod3")],
    ..GridRule::new(MOD_NAME, "The digits of each 2×2 block leave all three remainders when divided by 3.")
};

fn blocks(geometry: &Geometry) -> Vec<Vec<usize>> {
    (0..geometry.grid_size()).filter_map(|first| placement::square_from(first, geometry)).collect()
}

fn has_each_class(
    block: &[Var],
    (name, class_of): (&str, &dyn Fn(i64) -> i64),
    encoder: &mut Encoder<'_>,
) -> Vec<Constraint> {
    let classes = Vec::from_iter(block.iter().map(|&cell| encoder.class_of(cell, name, class_of)));
    let mixed = encoder.shared_table("three classes".to_owned(), &|| {
        let rows = (0..81).map(|number| [number % 3, number / 3 % 3, number / 9 % 3, number / 27]);
        Table::new(4, rows.filter(|row| (0..3).all(|class| row.contains(&class))))
    });
    vec![table(classes, &mixed)]
}
