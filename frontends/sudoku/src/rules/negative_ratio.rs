//! All black dots are given: cells side by side with no dot are not in the ratio of any black dot, or else of 2.

use super::common::{Claim, GridRule, Mark, Negative, Relation, Wording, placement};
use super::{non_consecutive, ratio};

pub(crate) const NAME: &str = "negative-ratio";
const BOTH_COLOURS: &[&str] = &[non_consecutive::NAME, NAME];

pub(super) static RULE: GridRule = GridRule {
    steps: placement::ORTHOGONAL,
    negative: Some(Negative { suspended_by: ratio::KROPKI, relation }),
    fpuzzles_negative: Some(ratio::NAME),
    wording: &[
        Wording::of(Claim::All(&[NAME]))
            .named("negativeratio")
            .stated(&["all possible? black kropki? dot given"]),
        Wording::of(Claim::NoneOf(&[NAME]))
            .stated(&["not all possible? black kropki? dot necessarily? given"]),
        Wording::of(Claim::All(BOTH_COLOURS)).stated(&["all possible? kropki? dot given"]),
        Wording::of(Claim::NoneOf(BOTH_COLOURS))
            .stated(&["not all possible? kropki? dot necessarily? given"]),
    ],
    ..GridRule::new(NAME, "Cells side by side with no dot between them are not in the ratio of a black dot.")
};

fn relation(marks: &[Mark], greatest: i64) -> Relation {
    let dots = marks.iter().filter(|mark| mark.kind == &ratio::KIND);
    // No two values are in a greater ratio, so those all forbid the same: nothing.
    let mut ratios = crate::set_of(dots.map(|dot| dot.value().min(greatest + 1)));
    if ratios.is_empty() {
        ratios.insert(2);
    }
    Box::new(move |a, b| ratios.iter().all(|ratio| a.max(b) != a.min(b) * ratio))
}
