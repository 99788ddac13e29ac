//! Matches the terms of a sentence against the [usual statements](crate::rules::common::Wording::stated) of rules.

use super::facts::Facts;
use super::wordings;

/// Whether some terms are a usual statement of something that holds.
pub(super) fn is_true(terms: &[&str], facts: &Facts) -> bool {
    let greatest = facts.values().to_string();
    wordings::all().any(|wording| {
        wording.statements.iter().any(|pattern| matches(pattern, terms, &greatest))
            && facts.satisfy(wording.claim)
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
