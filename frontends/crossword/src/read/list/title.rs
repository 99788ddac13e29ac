//! Whether a list's first line may be its title.

use super::heading;
use super::notation::{is_score, is_separator, pair, without_marker};
use crate::read::{content, is_blank, text_after, trimmed};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Title {
    /// The first line is written like the rest. It is never dropped, even if it has just the words that are too many.
    #[default]
    None,
    /// It is a title only if the slots have no room for it.
    Possible,
    /// It is a title unless the slots need it.
    Likely,
}

impl Title {
    pub(super) fn of(text: &str) -> Self {
        let Some(first) = content(text).next() else { return Self::None };
        let rest = text_after(text, first);
        let body = || content(rest).take(1_000);
        let Some(second) = body().next() else { return Self::None };
        let is_item = without_marker(first).len() < trimmed(first).len();
        let is_a_list = first.split([',', ';']).skip(1).any(|item| !item.trim().contains(' '));
        let are_labelled = pair(first).is_some() && body().any(|line| pair(line).is_some());
        let both = |has: fn(&str) -> bool| has(first) && has(second) && !has_heading(second);
        let have_numbers = both(|line| line.split_whitespace().next().is_some_and(is_score))
            || both(|line| line.split_whitespace().next_back().is_some_and(is_score));
        let has_gap = rest.lines().nth(1).is_some_and(is_blank);
        let have_columns = !has_gap && !is_rule(second) && both(|line| line.contains(is_separator));
        let is_a_label = first.contains(char::is_alphabetic) && heading::is_label(first);
        if is_item && body().any(has_marker)
            || is_a_list
            || are_labelled
            || have_numbers
            || have_columns
            || has_heading(first)
        {
            return Self::None;
        }
        let has_words = trimmed(first).contains(' ');
        let stands_alone = has_gap && !rest.trim().lines().any(is_blank);
        let is_set_apart = stands_alone || has_heading(second) || has_marker(second) || is_rule(second);
        let has_phrases = body().any(is_phrase);
        let entries = || body().filter(|line| !has_heading(line));
        let lacks =
            |case: fn(char) -> bool| first.contains(case) && !entries().any(|line| line.contains(case));
        let has_own_case = lacks(char::is_lowercase) || lacks(char::is_uppercase);
        match () {
            _ if has_words && (has_own_case || has_heading(second) || is_set_apart && !has_phrases) => {
                Self::Likely
            }
            _ if has_own_case && is_a_label => Self::Likely,
            _ if is_set_apart || has_words && !has_phrases || has_own_case || is_a_label => Self::Possible,
            _ => Self::None,
        }
    }
}

/// Whether a line is a rule, such as underlines a heading.
pub(in crate::read) fn is_rule(line: &str) -> bool {
    trimmed(line).len() > 2 && line.chars().all(|c| "-=–—─━═~|: \t".contains(c))
}

pub(super) fn has_marker(line: &str) -> bool {
    without_marker(line).len() < trimmed(line).len()
}

pub(super) fn has_heading(line: &str) -> bool {
    match pair(line) {
        Some((label, words)) => words.is_empty() || heading::lengths(label).is_some(),
        None => heading::lengths(line).is_some(),
    }
}

fn is_phrase(line: &str) -> bool {
    without_marker(line).contains(' ') && !line.contains(is_separator) && !has_heading(line)
}
