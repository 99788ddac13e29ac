//! Every rule beyond rows, columns and boxes. A rule's file holds all that is known about it, and the rest of the
//! crate finds it through [`RULES`].

pub(crate) mod common;

mod anti_king;
mod anti_knight;
mod arrow;
pub(crate) mod cage;
pub(crate) mod diagonal;
mod difference;
mod disjoint_groups;
pub(crate) mod even;
pub(crate) mod extra_region;
mod little_killer;
mod negative_ratio;
mod negative_xv;
mod non_consecutive;
pub(crate) mod odd;
mod palindrome;
mod ratio;
mod renban;
mod sandwich;
mod thermometer;
mod whispers;
pub(crate) mod windoku;
mod xv;

use common::{GridRule, MarkKind, Wording};

enum Rule {
    Grid(&'static GridRule),
    Mark(&'static MarkKind),
}

/// In the order in which messages and written files name them.
static RULES: &[Rule] = &[
    Rule::Grid(&diagonal::DOWN),
    Rule::Grid(&diagonal::UP),
    Rule::Grid(&windoku::RULE),
    Rule::Grid(&disjoint_groups::RULE),
    Rule::Grid(&anti_knight::RULE),
    Rule::Grid(&anti_king::RULE),
    Rule::Grid(&non_consecutive::RULE),
    Rule::Grid(&negative_ratio::RULE),
    Rule::Grid(&negative_xv::RULE),
    Rule::Mark(&cage::KIND),
    Rule::Mark(&extra_region::KIND),
    Rule::Mark(&odd::KIND),
    Rule::Mark(&even::KIND),
    Rule::Mark(&thermometer::KIND),
    Rule::Mark(&arrow::KIND),
    Rule::Mark(&palindrome::KIND),
    Rule::Mark(&renban::KIND),
    Rule::Mark(&whispers::KIND),
    Rule::Mark(&difference::KIND),
    Rule::Mark(&ratio::KIND),
    Rule::Mark(&xv::KIND),
    Rule::Mark(&little_killer::KIND),
    Rule::Mark(&sandwich::KIND),
];

pub(crate) fn grid_rules() -> impl Iterator<Item = &'static GridRule> {
    RULES.iter().filter_map(|rule| if let Rule::Grid(rule) = rule { Some(*rule) } else { None })
}

pub(crate) fn mark_kinds() -> impl Iterator<Item = &'static MarkKind> {
    RULES.iter().filter_map(|rule| if let Rule::Mark(kind) = rule { Some(*kind) } else { None })
}

/// What setters write of all the rules.
pub(crate) fn wordings() -> impl Iterator<Item = &'static Wording> {
    RULES.iter().flat_map(|rule| match rule {
        Rule::Grid(rule) => rule.wording,
        Rule::Mark(kind) => kind.wording,
    })
}
