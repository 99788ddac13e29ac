//! All the names and statements that are known: each rule's own, and those of the grid itself.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::rules;
use crate::rules::common::{Claim, Wording};

const GENERAL: &[Wording] = &[
    Wording::of(Claim::Nothing).stated(&[
        "if given",
        "if allowed|permitted other rules",
        "some already? given",
        "from? 1 through? N empty",
    ]),
    Wording::of(Claim::Boxes).stated(&[
        "row column box all? from? 1 through? N once?",
        "all? from? 1 through? N once? row column box once?",
        "row column box all? from? 1 through? N not repeat",
        "not repeat same? row column or? box",
    ]),
    Wording::of(Claim::Regions).stated(&[
        "row column N? region all? from? 1 through? N once?",
        "all? from? 1 through? N once? row column region once?",
    ]),
    Wording::of(Claim::Jigsaw)
        .loosely_named("jigsaw irregular irregularregion squiggly")
        .stated(&["1 N once? row column irregular|irregularly shaped? region"]),
    Wording::of(Claim::Latin).named("latinsquare noboxes boxless"),
    Wording::of(Claim::NoNegative).stated(&["not negative constraint"]),
    Wording::of(Claim::UnknownRegions).named("chaosconstruction"),
    Wording::of(Claim::Overlapping).loosely_named("samurai"),
    Wording::of(Claim::Unsupported)
        .named(
            "antiqueen antidiagonalsudoku antiwindoku antikropki antixv kenken calcudoku girandola centerdotsudoku \
             centredotsudoku squishdoku",
        )
        .loosely_named("argyle asterisk toroidal"),
];

/// The rules' own come first, so that a name is unsupported only while no rule has it.
pub(super) fn all() -> impl Iterator<Item = &'static Wording> {
    rules::wordings().chain(GENERAL)
}

/// What a name claims, and whether it can mean nothing else.
pub(super) fn named(name: &str) -> Option<(Claim, bool)> {
    static NAMES: LazyLock<HashMap<&str, (Claim, bool)>> = LazyLock::new(|| {
        let mut names = HashMap::new();
        for wording in all() {
            for (list, is_sure) in [(wording.names, true), (wording.everyday_names, false)] {
                for name in list.split_whitespace() {
                    names.entry(name).or_insert((wording.claim, is_sure));
                }
            }
        }
        names
    });
    NAMES.get(name).copied()
}
