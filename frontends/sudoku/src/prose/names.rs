//! The names that rules go by, in titles and in lists such as "Normal Sudoku, killer cages, anti-knight".

use super::facts::Facts;
use super::wordings;
use super::words::{Sentence, is_among, is_size};
use crate::Sudoku;
use crate::rules::common::Claim;

/// Words that may stand beside a name in a list.
const PLAIN: &str = "normal standard classic regular default usual ordinary basic traditional sudoku sudokus \
    rule rules constraint constraints apply applies also plus with for the variant";
/// Words for a Sudoku with no further rule.
const CLASSIC: &str = "normal standard classic regular ordinary traditional";
/// Further words that leave a title nothing but the names in it.
const CATALOGUE: &str = "a puzzle puzzles grid no nr number daily weekly of day very easy medium moderate hard \
    expert difficult tough extreme evil level";

/// The longest name at the start of some words: its claim, its number of words, and whether it is sure to be one.
fn name_at(words: &[String]) -> Option<(Claim, usize, bool)> {
    (1..=words.len().min(3)).rev().find_map(|length| {
        let joined = words[..length].concat().replace('\'', "");
        let (claim, is_sure) =
            wordings::named(&joined).or_else(|| wordings::named(joined.strip_suffix('s')?))?;
        Some((claim, length, is_sure))
    })
}

/// The names among some words, each with whether it is surely meant as a rule, and the other words.
fn split(words: &[String]) -> (Vec<(Claim, bool)>, Vec<&str>) {
    let (mut names, mut others, mut start) = (Vec::new(), Vec::new(), 0);
    while let Some(word) = words.get(start) {
        let Some((claim, length, is_sure)) = name_at(&words[start..]) else {
            others.push(&**word);
            start += 1;
            continue;
        };
        start += length;
        names.push((claim, is_sure || words.get(start).is_some_and(|next| next.starts_with("sudoku"))));
    }
    (names, others)
}

/// The claims of a phrase that is nothing but names, as "standard killer rules apply" is.
pub(super) fn listed(phrase: &[String]) -> Option<Vec<Claim>> {
    let (names, others) = split(phrase);
    let is_plain = |word: &&str| is_among(word, PLAIN) || is_size(word);
    others.iter().all(is_plain).then(|| names.into_iter().map(|(claim, _)| claim).collect())
}

/// A title or a comment. Unlike prose, it is taken to state no rule unless it names one.
pub(crate) struct Title {
    claims: Vec<Claim>,
    /// It is nothing but names, numbers and the like, as "Anti-knight Sudoku no. 3 (hard)" is.
    is_explicit: bool,
    /// It says that there is no further rule, as "Classic Sudoku" does.
    is_classic: bool,
}

impl Title {
    pub(crate) fn new(text: &str) -> Self {
        let words: Vec<String> = Sentence::new(text).phrases().flatten().cloned().collect();
        let (names, others) = split(&words);
        let is_plain = |place: usize| match others[place] {
            // "No anti-knight" is no catalogue number.
            "no" => others.get(place + 1).is_some_and(|next| next.starts_with(char::is_numeric)),
            word => {
                is_among(word, PLAIN) || is_among(word, CATALOGUE) || !word.starts_with(char::is_alphabetic)
            }
        };
        let is_explicit = (0..others.len()).all(is_plain);
        let is_classic = is_explicit && others.iter().any(|word| is_among(word, CLASSIC));
        // Alone, "Killer" may be a grade and "Odd" a name.
        let is_meant = |&(claim, is_sure): &(Claim, bool)| {
            is_sure || is_explicit && matches!(claim, Claim::All(_) | Claim::AnyOf(_))
        };
        Self {
            claims: names.into_iter().filter(is_meant).map(|(claim, _)| claim).collect(),
            is_explicit,
            is_classic,
        }
    }

    /// Whether it names any rule.
    pub(crate) fn names_a_rule(&self) -> bool {
        !self.claims.is_empty()
    }

    /// Whether it names a rule and says nothing else.
    pub(crate) fn is_a_bare_name(&self) -> bool {
        self.is_explicit && self.names_a_rule()
    }

    /// Whether it says what kind of Sudoku a puzzle is, if only a classic one.
    pub(crate) fn names_a_variant(&self) -> bool {
        self.is_classic || self.names_a_rule()
    }

    /// Whether the puzzle has every rule that it names.
    pub(crate) fn fits(&self, puzzle: &Sudoku) -> bool {
        self.claims.is_empty() || {
            let facts = Facts::of(puzzle);
            self.claims.iter().all(|&claim| facts.satisfy(claim))
        }
    }

    /// The claims that are beyond doubt.
    pub(super) fn explicit_claims(self) -> Vec<Claim> {
        if self.is_explicit { self.claims } else { Vec::new() }
    }
}
