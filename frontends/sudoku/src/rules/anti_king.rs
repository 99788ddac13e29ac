//! Anti-king: cells that are a king's move apart differ.

use super::common::{Claim, GridRule, Wording};

pub(super) const NAME: &str = "anti-king";

pub(super) static RULE: GridRule = GridRule {
    check: |geometry| (!geometry.rows().is_empty()).then_some(()).ok_or("rows and columns"),
    steps: &[(1, -1), (1, 1)],
    fpuzzles_key: Some("antiking"),
    wording: &[Wording::of(Claim::All(&[NAME]))
        .named("antiking kingsudoku kingssudoku notouchsudoku")
        .loosely_named("untouch touchless")
        .with_terms(&[("king", "king king's kings")])
        .stated(&[
            "2? king move apart? from? other? not same|repeat",
            "2? king move apart? from? other? differ|different",
            "same not king move apart? from? other?",
            "same not touch diagonally",
        ])],
    iss: Some("AntiKing"),
    ..GridRule::new(NAME, "Cells that touch at a corner have different digits.")
};
