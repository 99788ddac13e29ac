//! Every rule beyond rows, columns and boxes. A rule's file holds all that is known about it, and the rest of the
//! crate finds it through [`RULES`].

pub(crate) mod common;
pub(crate) mod own;

pub(crate) mod among;
mod anti_king;
mod anti_knight;
mod anti_taxicab;
mod arrow;
mod between;
pub(crate) mod cage;
mod clone;
pub(crate) mod connected;
mod contains;
mod count_distinct;
mod counting_circles;
pub(crate) mod diagonal;
mod difference;
mod disjoint_groups;
mod double_arrow;
mod dutch_flatmates;
mod entropic;
mod equal_sums;
mod equality_cage;
pub(crate) mod even;
pub(crate) mod extra_region;
mod extremes;
pub(crate) mod full_rank;
mod global_entropy;
pub(crate) mod greater_than;
mod hidden_skyscraper;
mod indexing;
mod little_killer;
mod lockout;
mod look_and_say;
mod lunchbox;
mod modular;
mod nabner;
pub(crate) mod negative_ratio;
mod negative_xv;
pub(crate) mod non_consecutive;
mod numbered_room;
pub(crate) mod odd;
mod palindrome;
mod quadruple;
pub(crate) mod ratio;
mod region_count;
mod region_sum;
mod rellik;
mod renban;
pub(crate) mod same_digits;
mod sandwich;
mod sequence;
mod skyscraper;
mod slow_thermometer;
mod sum;
mod ten_line;
mod thermometer;
mod value_index;
mod whispers;
pub(crate) mod windoku;
mod x_sum;
mod xv;
mod zipper;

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
    Rule::Grid(&global_entropy::ENTROPY),
    Rule::Grid(&global_entropy::MOD),
    Rule::Grid(&dutch_flatmates::RULE),
    Rule::Grid(&anti_taxicab::RULE),
    Rule::Grid(&full_rank::DISTINCT),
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
    Rule::Mark(&sum::KIND),
    Rule::Mark(&look_and_say::KIND),
    Rule::Mark(&contains::AT_LEAST),
    Rule::Mark(&contains::EXACTLY),
    Rule::Mark(&rellik::KIND),
    Rule::Mark(&equality_cage::KIND),
    Rule::Mark(&lunchbox::KIND),
    Rule::Mark(&quadruple::KIND),
    Rule::Mark(&clone::KIND),
    Rule::Mark(&same_digits::KIND),
    Rule::Mark(&equal_sums::KIND),
    Rule::Mark(&extremes::MINIMUM),
    Rule::Mark(&extremes::MAXIMUM),
    Rule::Mark(&greater_than::KIND),
    Rule::Mark(&slow_thermometer::KIND),
    Rule::Mark(&between::KIND),
    Rule::Mark(&lockout::KIND),
    Rule::Mark(&region_sum::KIND),
    Rule::Mark(&entropic::KIND),
    Rule::Mark(&modular::KIND),
    Rule::Mark(&nabner::KIND),
    Rule::Mark(&zipper::KIND),
    Rule::Mark(&ten_line::KIND),
    Rule::Mark(&double_arrow::KIND),
    Rule::Mark(&sequence::KIND),
    Rule::Mark(&x_sum::KIND),
    Rule::Mark(&skyscraper::KIND),
    Rule::Mark(&hidden_skyscraper::KIND),
    Rule::Mark(&numbered_room::KIND),
    Rule::Mark(&full_rank::KIND),
    Rule::Mark(&full_rank::SHARED),
    Rule::Mark(&indexing::COLUMN),
    Rule::Mark(&indexing::ROW),
    Rule::Mark(&indexing::BOX),
    Rule::Mark(&value_index::KIND),
    Rule::Mark(&counting_circles::KIND),
    Rule::Mark(&count_distinct::KIND),
    Rule::Mark(&among::KIND),
    Rule::Mark(&connected::KIND),
    Rule::Mark(&region_count::COUNT),
    Rule::Mark(&region_count::ARROW),
    Rule::Mark(&own::pairs::NEIGHBOURS),
    Rule::Mark(&own::pairs::ALL_PAIRS),
    Rule::Mark(&own::follows::PATTERN),
    Rule::Mark(&own::follows::FOLLOWS),
    Rule::Mark(&own::require::KIND),
];

pub(crate) fn grid_rules() -> impl Iterator<Item = &'static GridRule> {
    RULES.iter().filter_map(|rule| if let Rule::Grid(rule) = rule { Some(*rule) } else { None })
}

pub(crate) fn mark_kinds() -> impl Iterator<Item = &'static MarkKind> {
    RULES.iter().filter_map(|rule| if let Rule::Mark(kind) = rule { Some(*kind) } else { None })
}

/// The kind of mark that has a heading, and the number that a shorthand stands for.
pub(crate) fn kind_named(name: &str) -> Option<(&'static MarkKind, Option<i64>)> {
    mark_kinds().find_map(|kind| {
        let shorthand = kind.shorthands.iter().find(|own| own.0.eq_ignore_ascii_case(name));
        (shorthand.is_some() || kind.name.eq_ignore_ascii_case(name))
            .then_some((kind, shorthand.map(|own| own.1)))
    })
}

/// What setters write of all the rules.
pub(crate) fn wordings() -> impl Iterator<Item = &'static Wording> {
    RULES.iter().flat_map(|rule| match rule {
        Rule::Grid(rule) => rule.wording,
        Rule::Mark(kind) => kind.wording,
    })
}
