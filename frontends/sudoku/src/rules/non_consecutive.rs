//! Non-consecutive: cells side by side do not differ by 1, unless a dot stands between them.

use super::common::{Claim, GridRule, Negative, Wording, placement};
use super::{anti_king, anti_knight, difference, ratio};

pub(crate) const NAME: &str = "non-consecutive";

pub(super) static RULE: GridRule = GridRule {
    steps: placement::ORTHOGONAL,
    negative: Some(Negative {
        suspended_by: ratio::KROPKI,
        relation: |_, _| Box::new(|a, b| (a - b).abs() != 1),
    }),
    fpuzzles_key: Some("nonconsecutive"),
    fpuzzles_negative: Some(difference::NAME),
    wording: &[
        Wording::of(Claim::All(&[NAME]))
            .named("nonconsecutive anticonsecutive")
            .stated(&["2? orthogonally adjacent not consecutive", "all possible? white kropki? dot given"]),
        Wording::of(Claim::NoneOf(&[NAME]))
            .stated(&["not all possible? white kropki? dot necessarily? given"]),
        Wording::of(Claim::All(&[anti_knight::NAME, anti_king::NAME, NAME])).named("miraclesudoku"),
    ],
    ..GridRule::new(NAME, "Cells side by side do not have consecutive digits, unless a dot is between them.")
};
