//! Every rule beyond rows, columns and boxes. A rule's file holds all that is known about it, and the rest of the
//! crate finds it through the lists here.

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

/// Each list is in the order in which messages and written files name its rules.
static GRID_RULES: &[&GridRule] = &[
    &diagonal::DOWN,
    &diagonal::UP,
    &windoku::RULE,
    &disjoint_groups::RULE,
    &anti_knight::RULE,
    &anti_king::RULE,
    &non_consecutive::RULE,
    &negative_ratio::RULE,
    &negative_xv::RULE,
    &global_entropy::ENTROPY,
    &global_entropy::MOD,
    &dutch_flatmates::RULE,
    &anti_taxicab::RULE,
    &full_rank::DISTINCT,
];
static CLASSIC_MARKS: &[&MarkKind] = &[
    &cage::KIND,
    &extra_region::KIND,
    &odd::KIND,
    &even::KIND,
    &thermometer::KIND,
    &arrow::KIND,
    &palindrome::KIND,
    &renban::KIND,
    &whispers::KIND,
    &difference::KIND,
    &ratio::KIND,
    &xv::KIND,
    &little_killer::KIND,
    &sandwich::KIND,
];
const MODERN_MARKS: &[&MarkKind] = &[
    &sum::KIND,
    &look_and_say::KIND,
    &contains::AT_LEAST,
    &contains::EXACTLY,
    &rellik::KIND,
    &equality_cage::KIND,
    &lunchbox::KIND,
    &quadruple::KIND,
    &clone::KIND,
    &same_digits::KIND,
    &equal_sums::KIND,
    &extremes::MINIMUM,
    &extremes::MAXIMUM,
    &greater_than::KIND,
    &slow_thermometer::KIND,
    &between::KIND,
    &lockout::KIND,
    &region_sum::KIND,
    &entropic::KIND,
    &modular::KIND,
    &nabner::KIND,
    &zipper::KIND,
    &ten_line::KIND,
    &double_arrow::KIND,
    &sequence::KIND,
    &x_sum::KIND,
    &skyscraper::KIND,
    &hidden_skyscraper::KIND,
    &numbered_room::KIND,
    &full_rank::KIND,
    &full_rank::SHARED,
    &indexing::COLUMN,
    &indexing::ROW,
    &indexing::BOX,
    &value_index::KIND,
    &counting_circles::KIND,
    &count_distinct::KIND,
    &among::KIND,
    &connected::KIND,
    &region_count::COUNT,
    &region_count::ARROW,
    &own::pairs::NEIGHBOURS,
    &own::pairs::ALL_PAIRS,
    &own::follows::PATTERN,
    &own::follows::FOLLOWS,
    &own::require::KIND,
];

/// A title that names a modern mark counts as unread even in a program that has none.
static MODERN_WORDINGS: [&[Wording]; MODERN_MARKS.len()] = {
    let (mut wordings, mut at): ([&[Wording]; MODERN_MARKS.len()], _) = ([&[]; MODERN_MARKS.len()], 0);
    while at < wordings.len() {
        wordings[at] = MODERN_MARKS[at].wording;
        at += 1;
    }
    wordings
};

pub(crate) fn grid_rules() -> impl Iterator<Item = &'static GridRule> {
    GRID_RULES.iter().copied()
}

pub(crate) fn mark_kinds() -> impl Iterator<Item = &'static MarkKind> {
    CLASSIC_MARKS.iter().chain(if crate::modern::IS_ON { MODERN_MARKS } else { &[] }).copied()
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
    let classic = grid_rules().map(|rule| rule.wording).chain(CLASSIC_MARKS.iter().map(|kind| kind.wording));
    classic.chain(MODERN_WORDINGS).flatten()
}
