//! The usual ways to state each rule, as patterns over the terms of [`words`](super::words).
//!
//! In a pattern, `a|b` is either term, `?` after it makes it optional, and `*` lets it come any number of times.
//! `N` is the greatest value.

use super::claim::Claim::{self, All, Boxes, Diagonal, Jigsaw, Marks, NoneOf, Nothing, Numbered, Regions};
use super::claim::Facts;
use crate::mark::Kind;
use crate::rule::Rule;

const KROPKI: &[Rule] = &[Rule::NonConsecutive, Rule::NegativeRatio];

const STATEMENTS: &[(Claim, &[&str])] = &[
    (
        Nothing,
        &["if given", "if allowed|permitted other rules", "some already? given", "from? 1 through? N empty"],
    ),
    (
        Boxes,
        &[
            "row column box all? from? 1 through? N once?",
            "all? from? 1 through? N once? row column box once?",
            "row column box all? from? 1 through? N not repeat",
            "not repeat same? row column or? box",
        ],
    ),
    (
        Regions,
        &[
            "row column N? region all? from? 1 through? N once?",
            "all? from? 1 through? N once? row column region once?",
        ],
    ),
    (Jigsaw, &["1 N once? row column irregular|irregularly shaped? region"]),
    (
        All(&[Rule::AntiKnight]),
        &[
            "2? knight move apart? from? other? not same|repeat",
            "2? knight move apart? from? other? differ|different",
            "same not knight move apart? from? other?",
            "not repeat knight move apart?",
            "not may see itself knight move",
        ],
    ),
    (
        All(&[Rule::AntiKing]),
        &[
            "2? king move apart? from? other? not same|repeat",
            "2? king move apart? from? other? differ|different",
            "same not king move apart? from? other?",
            "same not touch diagonally",
        ],
    ),
    (All(&[Rule::NonConsecutive]), &["2? orthogonally adjacent not consecutive"]),
    (
        All(&[Rule::DisjointGroups]),
        &[
            "same relative? position different? box not same|repeat",
            "not repeat same relative? position different? box",
        ],
    ),
    (
        All(&Rule::DIAGONALS),
        &[
            "not repeat both|2? colour? main? diagonals colour?",
            "not repeat either main? diagonal colour?",
            "both|2? colour? main? diagonals colour? not repeat",
            "both|2? main? diagonals all? from? 1 N once|well?",
        ],
    ),
    (Diagonal, &["not repeat colour? main? diagonal colour?", "colour? main? diagonal colour? not repeat"]),
    (
        Marks(&[Kind::Cage]),
        &[
            "killer? cage not repeat",
            "not repeat killer? cage sum?",
            "killer? cage sum clue|given|sum* cage?",
            "killer? cage not repeat sum clue|given|sum* cage?",
            "killer? cage sum clue|given|sum* cage? not repeat",
            "clue? cage? sum killer? cage",
            "sum killer? cage given|clue cage?",
        ],
    ),
    (
        Marks(&[Kind::Arrow]),
        &[
            "arrow sum arrow? circle",
            "circle sum arrow",
            "sum arrow arrow? circle",
            "may repeat arrow",
            "arrow may repeat",
        ],
    ),
    (
        Marks(&[Kind::Thermometer]),
        &["colour? thermo increase from bulb end*", "increase thermo? from bulb end* thermo?"],
    ),
    (
        Marks(&[Kind::LittleKiller]),
        &[
            "clue|arrow? outside sum pointed? diagonal|diagonals",
            "clue|arrow? outside sum pointed? diagonal|diagonals may repeat",
            "killer clue sum diagonal|diagonals",
            "pointed? diagonal|diagonals arrow? outside? sum given|clue* next? arrow?",
            "may repeat diagonal|diagonals",
        ],
    ),
    (Marks(&[Kind::Sandwich]), &["clue? outside sum sum? sandwiched? between 1 N row or? column"]),
    (Marks(&[Kind::Odd]), &["colour? circle odd", "odd colour circle"]),
    (Marks(&[Kind::Even]), &["colour? square even", "even colour square"]),
    (
        Marks(&[Kind::Palindrome]),
        &[
            "colour? line form|forms? palindrome",
            "colour? line form|forms? palindrome read same way* from? both? end|way*",
            "colour? line read same way* from? both? end|way*",
        ],
    ),
    (
        Marks(&[Kind::Renban]),
        &[
            "colour|renban line form|forms? run not repeat consecutive order",
            "colour|renban line form|forms? run? consecutive not repeat order",
            "colour|renban line form|forms? run different? consecutive order",
        ],
    ),
    (
        Numbered(Kind::Whispers, 5),
        &["adjacent colour? line differ least 5", "adjacent colour? line differ 5 or more"],
    ),
    (
        Numbered(Kind::Difference, 1),
        &["2? white kropki? dot between? 2? consecutive", "2? white kropki? dot between? 2? differ 1"],
    ),
    (
        Numbered(Kind::Ratio, 2),
        &[
            "2? black kropki? dot between? 2? ratio 1 2 between? 2?",
            "2? black kropki? dot between? 2? ratio 2 1 between? 2?",
            "2? black kropki? dot between? 2? 1 2 ratio between? 2?",
            "2? black kropki? dot between? 2? 2 1 ratio between? 2?",
            "2? black kropki? dot 1 double|twice other",
        ],
    ),
    (Marks(&[Kind::Xv]), &["2? x between? 2? sum 10", "2? v between? 2? sum 5"]),
    (All(KROPKI), &["all possible? kropki? dot given"]),
    (All(&[Rule::NonConsecutive]), &["all possible? white kropki? dot given"]),
    (All(&[Rule::NegativeRatio]), &["all possible? black kropki? dot given"]),
    (All(&[Rule::NegativeXv]), &["all possible? x v given", "all possible? v x given"]),
    (NoneOf(KROPKI), &["not all possible? kropki? dot necessarily? given"]),
    (NoneOf(&[Rule::NonConsecutive]), &["not all possible? white kropki? dot necessarily? given"]),
    (NoneOf(&[Rule::NegativeRatio]), &["not all possible? black kropki? dot necessarily? given"]),
    (NoneOf(&[Rule::NegativeXv]), &["not all possible? x|v x|v? necessarily? given"]),
    (NoneOf(&[Rule::NonConsecutive, Rule::NegativeRatio, Rule::NegativeXv]), &["not negative constraint"]),
];

/// Whether some terms are a usual statement of something that holds.
pub(super) fn is_true(terms: &[&str], facts: &Facts) -> bool {
    let greatest = facts.values().to_string();
    STATEMENTS.iter().any(|&(claim, patterns)| {
        patterns.iter().any(|pattern| matches(pattern, terms, &greatest)) && facts.bear_out(claim)
    })
}

fn matches(pattern: &str, terms: &[&str], greatest: &str) -> bool {
    if pattern.is_empty() {
        return terms.is_empty();
    }
    let (item, later) = pattern.split_once(' ').unwrap_or((pattern, ""));
    let mut choices = item.trim_end_matches(['?', '*']).split('|');
    let takes_first = terms.split_first().is_some_and(|(&first, rest)| {
        choices.any(|choice| first == if choice == "N" { greatest } else { choice })
            && matches(if item.ends_with('*') { pattern } else { later }, rest, greatest)
    });
    takes_first || item.ends_with(['?', '*']) && matches(later, terms, greatest)
}
