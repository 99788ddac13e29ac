//! Anti-knight: cells that are a knight's move apart differ.

use super::common::{Claim, GridRule, Wording};

pub(super) const NAME: &str = "anti-knight";

pub(super) static RULE: GridRule = GridRule {
    steps: &[(1, -2), (1, 2), (2, -1), (2, 1)],
    fpuzzles_key: Some("antiknight"),
    wording: &[Wording::of(Claim::All(&[NAME]))
        .named("antiknight knightsudoku knightssudoku knightsmovesudoku")
        .loosely_named("knightsmove")
        .with_terms(&[("knight", "knight knight's knights")])
        .stated(&[
            "2? knight move apart? from? other? not same|repeat",
            "2? knight move apart? from? other? differ|different",
            "same not knight move apart? from? other?",
            "not repeat knight move apart?",
            "not may see itself knight move",
        ])],
    iss: Some("AntiKnight"),
    ..GridRule::new(NAME, "Cells that are a knight's move apart have different digits.")
};
