//! All Xs and Vs are given: cells side by side with neither do not add up to 10 or 5.

use super::common::fpuzzles;
use super::common::{Claim, GridRule, Negative, Wording, placement};
use super::xv;
use crate::text::Fault;
use crate::text::json::Json;

const NAME: &str = "negative-xv";

pub(super) static RULE: GridRule = GridRule {
    steps: placement::ORTHOGONAL,
    negative: Some(Negative {
        suspended_by: &[xv::NAME],
        relation: |_, _| Box::new(|a, b| a + b != 5 && a + b != 10),
    }),
    fpuzzles_negative: Some(xv::NAME),
    check_fpuzzles: refuse_empty_marks,
    wording: &[
        Wording::of(Claim::All(&[NAME]))
            .named("negativexv")
            .stated(&["all possible? x v given", "all possible? v x given"]),
        Wording::of(Claim::NoneOf(&[NAME])).stated(&["not all possible? x|v x|v? necessarily? given"]),
    ],
    iss: Some("StrictXV"),
    ..GridRule::new(NAME, "Cells side by side with no X or V between them add up to neither 10 nor 5.")
};

fn refuse_empty_marks(document: Json<'_>) -> Result<(), Fault<'_>> {
    let entries = document.field(xv::NAME).and_then(Json::list).unwrap_or_default();
    let message = "expected `X` or `V`; programs differ on whether an empty mark suspends the negative rule";
    match entries.into_iter().find(|&entry| !matches!(fpuzzles::value(entry), Ok(Some(_)))) {
        Some(empty) => Err((empty.0, message.to_owned())),
        None => Ok(()),
    }
}
